"""What the robot shows: each station's payload, and the chest's banner."""

from typing import Literal

from bodyparts.gamekit import Banner, Light, Station, shorten
from bodyparts.games.aliens import body, powers, story
from bodyparts.games.aliens.state import State

Doing = Literal["", "rolling", "missed", "overload", "donor", "strain", "asleep", "down"]


class Limb(Station, frozen=True, kw_only=True):
    icon: str
    scraps: int
    card: int
    doing: Doing = ""
    face: int = 0
    # A word or two about what is going on, in place of the power.
    note: str = ""


def station(state: State, key: str) -> Limb:
    part, lead = state.parts[key], state.unit(key)[0]
    doing, light, face, note = _doing(state, key, lead)
    excuses = {"down": f"Off until {powers.returns(state, key)}", "asleep": "Resting"}
    return Limb(
        n=part.station,
        title=shorten(state.title(key), 100),
        value=str(part.target),
        detail=shorten(state.parts[lead].power, 140),
        light=light,
        excuse=excuses.get(doing, "WAIT"),
        icon=key[:16],
        scraps=state.players[part.player].scraps,
        card=state.house.scraps,
        doing=doing,
        face=face,
        note=note,
    )


def _doing(state: State, key: str, lead: str) -> tuple[Doing, Light, int, str]:
    """What the station is doing, its light, the face to show, and its note."""
    part, attempt, result = state.parts[key], state.attempt, state.result
    if attempt and attempt.part == lead:
        if attempt.stage == "overload":
            left = state.uncovered(attempt)
            return "overload", "fast", attempt.face, f"{left} OVER" if left else "SAFE"
        return attempt.stage, "slow", attempt.face, "MISS" if attempt.face else ""
    if attempt and attempt.stage == "overload" and lead in state.donors(attempt):
        pledged = attempt.pledges.get(lead, 0)
        if pledged or state.uncovered(attempt):
            return "donor", "slow", 0, f"{part.target}→{part.target + pledged}" if pledged else "HELP?"
    if state.strain and part.pair == state.strain.pair:
        return ("strain", "on", 0, "IN!") if key in state.strain.joined else ("strain", "slow", 0, "HEAVE!")
    if result and not result.face and part.pair == state.parts[result.part].pair:
        return "strain", "on" if part.online else "off", 0, result.word
    if not part.online:
        return "down", "off", 0, "SHUT DOWN"
    if result and result.part == lead:
        return "", "on", result.face, result.word
    return "asleep" if state.resting else "", "on", 0, ""


def banner(state: State) -> Banner:
    if attempt := state.attempt:
        title, part = state.title(attempt.part), state.parts[attempt.part]
        if attempt.stage == "rolling":
            return Banner(f"{title}: roll {part.target}+", shorten(part.power, 32), "curious")
        if attempt.stage == "missed":
            return Banner(f"{title} missed", "Force, or fail?", "worried")
        left = state.uncovered(attempt)
        detail = f"Friends, take {left}!" if left else "Safe: now settle"
        return Banner("OVERLOAD", detail, "strained")
    if state.strain:
        return Banner("Strenuous act", f"Both {state.strain.pair}: tap", "strained")
    if state.resting:
        return Banner(f"Resting {state.resting} h", f"Day {state.day}", "asleep")
    if full := story.full_track(state):
        return Banner(story.ENDINGS[full], "Time to end it", "proud" if full == "home" else "dizzy")
    tracks = ", ".join(f"{track.capitalize()} {value}" for track, value in state.tracks.items() if value)
    down = sum(not part.online for part in state.parts.values())
    return Banner(f"Day {state.day}", tracks or body.race(state).capitalize(), "worried" if down else "calm")
