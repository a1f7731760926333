"""The view's state, as the pages get it."""

from msgspec import Struct

from bodyparts.games.aliens import body, powers, story
from bodyparts.games.aliens.deck import DECK
from bodyparts.games.aliens.setup import SAMPLES, House, Options
from bodyparts.games.aliens.state import State, Strain


class PartView(Struct):
    name: str
    power: str
    player: str
    target: int
    online: bool
    station: int
    # The pair's name, when one player runs both and they share this target.
    joined: str | None
    chance: str
    # How many faces of the die succeed.
    hits: int
    # For a part of the table's own invention: where it sits on the robot, and what it is paired with.
    whereabouts: str


class PlayerView(Struct):
    name: str
    scraps: int
    meal: str


class AttemptView(Struct):
    part: str
    stage: str
    face: int | None
    forced: int | None
    uncovered: int | None
    pledges: dict[str, int]


class ChallengeView(Struct):
    title: str
    scene: str
    # Empty for all but the GM, until it is revealed.
    complication: str
    revealed: bool


class View(Struct):
    race: str
    day: int
    resting_hours: int
    hours_in_hand: int
    parts: dict[str, PartView]
    players: dict[str, PlayerView]
    attempt: AttemptView | None
    strain: Strain | None
    tracks: dict[str, int]
    ending: str | None
    challenge: ChallengeView | None
    options: Options
    house: House


def view(state: State, *, with_secrets: bool) -> View:
    return View(
        race=body.race(state),
        day=state.day,
        resting_hours=state.resting,
        hours_in_hand=state.banked,
        parts={key: _part(state, key) for key in state.parts},
        players={key: PlayerView(p.name, p.scraps, p.meal) for key, p in state.players.items()},
        attempt=_attempt(state),
        strain=state.strain,
        tracks={name: state.tracks.get(name, 0) for name in story.ENDINGS if state.house.track_length},
        ending=story.ENDINGS[track] if (track := story.full_track(state)) else None,
        challenge=_challenge(state, with_secrets),
        options=state.options,
        house=state.house,
    )


def _part(state: State, key: str) -> PartView:
    part, unit = state.parts[key], state.unit(key)
    hits = powers.hits(part.target) if part.online else 0
    where = "" if key in SAMPLES else body.whereabouts(state, key)
    joined = part.pair if len(unit) > 1 else None
    power = state.parts[unit[0]].power
    return PartView(
        part.name, power, part.player, part.target, part.online, part.station, joined, f"{hits}/6", hits, where
    )


def _challenge(state: State, with_secrets: bool) -> ChallengeView | None:
    if not (title := story.challenge(state)):
        return None
    scene, complication = DECK[title]
    return ChallengeView(title, scene, complication if with_secrets or state.revealed else "", state.revealed)


def _attempt(state: State) -> AttemptView | None:
    if not (attempt := state.attempt):
        return None
    forced = state.forced_target(attempt) if attempt.face else None
    uncovered = state.uncovered(attempt) if attempt.stage == "overload" else None
    return AttemptView(attempt.part, attempt.stage, attempt.face or None, forced, uncovered, attempt.pledges)
