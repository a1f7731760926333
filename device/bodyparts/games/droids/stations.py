"""What the stations and the chest show: a droid on each, or the five slots after a failed save."""

from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from bodyparts.gamekit import Banner, Light, Station, shorten
from bodyparts.games.droids import chances, rolls
from bodyparts.games.droids.parts import ATTRIBUTES, SLOTS, Attribute, Part, Slot
from bodyparts.games.droids.state import Attempt, Droid, State, station

Face = Literal["droid", "building", "down", "roll", "result", "save", "slot", "blow-out", "no-retry", "scene"]

EMPTY = "-"
NO_RETRY = 6
# A payload holds two names at most, in this many bytes each.
_NAME_SIZE = 80
# The bold letters in one line.
_LINE = 16

_DOWN = {"disabled": ("DISABLED", "Needs a short rest"), "out": ("OFFLINE", "Needs a week's rest")}


class Panel(Station, frozen=True, kw_only=True):
    face: Face
    # A character for each slot: its wear from 0 (d4) to 6 (Scrap), or "-" when it is empty.
    wear: str = EMPTY * len(SLOTS)
    # BODY, MIND and SPARK, and the first letter of each that is harmed.
    scores: tuple[int, ...] = ()
    harmed: str = ""
    # HP now, full HP, Armor and Firewall.
    guard: tuple[int, ...] = ()
    slot: Slot | None = None
    die: int = 0
    rolled: int = 0
    # A save's chance, a blow-out's risk, what no retry means, or the harm that called for a save.
    note: str = ""
    # The number that the awaited dice are set against, and what it is.
    against: int | None = None
    unit: str = ""
    # The damage that called for the awaited save.
    blow: str = ""


class Awaited(NamedTuple):
    sides: int
    how_many: int
    purpose: str
    # What they need or do, in words. Where that is a number, the next two have it.
    terms: str
    against: int | None = None
    unit: str = ""


def _short(name: str) -> str:
    return shorten(name, _NAME_SIZE)


def panels(state: State) -> list[Panel]:
    attempt = state.attempt
    if attempt and attempt.stage == "failed":
        return [*(slot_key(state, attempt, slot) for slot in SLOTS), no_retry_key(state, attempt)]
    droids = [_panel(state, player, droid) for player, droid in state.droids().items()]
    if not (state.telling and state.scene) or attempt:
        return droids
    told = enumerate(asdict(state.scene).items(), 1)
    scene = [Panel(n=n, face="scene", title=title.upper(), value="", detail=words) for n, (title, words) in told]
    return scene + [panel for panel in droids if panel.n > len(scene)]


def save_key(state: State, player: str, attribute: Attribute) -> Panel:
    droid = state.droid(player)
    return Panel(
        n=station(player),
        face="save",
        title=attribute.upper(),
        value=str(chances.highest_pass(droid.score(attribute), state.options.strictly_under)),
        detail=_short(droid.name),
        note=chances.of_save(state, droid, attribute).percent,
    )


def slot_key(state: State, attempt: Attempt, slot: Slot) -> Panel:
    droid = state.droid(attempt.player)
    part, n = droid.parts.get(slot), SLOTS.index(slot) + 1
    if part is None or part.scrap:
        word = "SCRAP" if part else "EMPTY"
        title = _short(part.name) if part else slot.upper()
        return Panel(
            n=n, face="slot", title=title, value=word, detail="", light="off", excuse=word, wear=_wear(droid), slot=slot
        )
    gamble = chances.of_retry(state, droid, attempt.attribute, part)
    wear = f"d{part.die}→{'FATAL' if gamble.fatal else gamble.becomes}"
    return Panel(
        n=n,
        face="slot",
        title=_short(part.name),
        value=gamble.passing.percent,
        detail=wear if len(wear) <= _LINE else f"→{gamble.becomes}",
        light="slow",
        wear=_wear(droid),
        slot=slot,
        die=part.die,
    )


def blow_out_key(state: State, attempt: Attempt, part: Part) -> Panel:
    risk = chances.of_fading(state.droid(attempt.player), part)
    return Panel(n=NO_RETRY, face="blow-out", title="BLOW OUT", value="100%", detail="Scrap, d4 SPARK", note=risk)


def no_retry_key(state: State, attempt: Attempt) -> Panel:
    detail = f"{_short(state.droid(attempt.player).name)} {'is disabled' if attempt.critical else 'fails'}"
    return Panel(
        n=NO_RETRY,
        face="no-retry",
        title="NO RETRY",
        value="",
        detail=detail,
        light="slow",
        die=rolls.SAVE_DIE,
        rolled=attempt.face,
        note="You are disabled" if attempt.critical else "The save fails",
    )


def awaited(state: State, attempt: Attempt) -> Awaited:
    droid, strictly_under = state.droid(attempt.player), state.options.strictly_under
    if attempt.stage in rolls.DEFENCES:
        kind = rolls.DEFENCES[attempt.stage][0]
        guard, unit = state.guard(droid, kind), kind.capitalize()
        return Awaited(attempt.die, 1, attempt.stage.upper(), f"less {guard} {unit}", guard, unit)
    if attempt.stage == "strike":
        return Awaited(attempt.die, 1, "DAMAGE", "to deal")
    if attempt.stage == "blow-out":
        return Awaited(rolls.BLOW_OUT_DIE, 1, "BLOW-OUT", "SPARK lost")
    if attempt.stage == "save":
        need = chances.highest_pass(droid.score(attempt.attribute), strictly_under)
        return Awaited(rolls.SAVE_DIE, 1, f"{attempt.attribute.upper()} save", f"{need} or less", need, "or less")
    part = state.in_use(attempt)
    need = chances.highest_pass(rolls.retry_target(droid, attempt.attribute, part), strictly_under)
    return Awaited(part.die, rolls.dice_for(part.effect), part.name, f"{need} or less", need, "or less")


def _wear(droid: Droid) -> str:
    return "".join(str(droid.parts[slot].wear) if slot in droid.parts else EMPTY for slot in SLOTS)


def _panel(state: State, player: str, droid: Droid) -> Panel:
    scores = tuple(droid.score(attribute) for attribute in ATTRIBUTES) if droid.own else ()
    guard = (droid.score("hp"), droid.full("hp"), state.guard(droid, "armor"), state.guard(droid, "firewall"))
    light: Light = "slow" if droid.building else "on" if droid.status == "working" else "off"
    panel = Panel(
        n=station(player),
        face="droid",
        title=_short(droid.name),
        value="/".join(map(str, scores)),
        detail=f"HP {guard[0]} of {guard[1]}" if state.house.harm else "",
        light=light,
        wear=_wear(droid),
        scores=scores,
        harmed="".join(attribute[0] for attribute in ATTRIBUTES if droid.lost.get(attribute)),
        guard=guard if state.house.harm else (),
    )
    attempt, result = state.attempt, state.result_of(player)
    if attempt and attempt.player == player:
        dice = awaited(state, attempt)
        panel = replace(panel, face="roll", value=_short(dice.purpose), detail=dice.terms, light="slow")
        if result and attempt.critical:
            # The hit that called for this save would otherwise never be seen.
            panel = replace(panel, note=f"{result.word}: {result.note}", blow=result.word)
        return replace(panel, die=dice.sides, slot=attempt.slot, against=dice.against, unit=dice.unit)
    if droid.building:
        return replace(panel, face="building", detail=_next(state, droid))
    if droid.status != "working":
        word, cure = _DOWN.get(droid.status, ("DESTROYED", "Build a new droid"))
        return replace(panel, face="down", value=word, detail=cure, excuse=cure)
    if result:
        shown = replace(panel, face="result", value=result.word, detail=result.note)
        return replace(shown, die=result.die, rolled=result.face, slot=result.slot)
    return panel


def _next(state: State, droid: Droid) -> str:
    part = f"Part {len(droid.parts) + 1} of {state.house.starting_parts}"
    return {"scores": "Roll scores", "parts": part, "name": "Ready"}[state.next_step(droid)]


def banner(state: State) -> Banner:
    if attempt := state.attempt:
        droid = state.droid(attempt.player)
        if attempt.stage == "failed":
            against = f"{attempt.attribute.upper()} {droid.score(attempt.attribute)}"
            return Banner(f"{attempt.face} fails {against}", "Spend a part?", "worried")
        if attempt.stage == "weighing":
            return Banner(state.in_use(attempt).name, "Roll or blow it?", "strained")
        dice = awaited(state, attempt)
        title = f"{dice.purpose}: {dice.how_many if dice.how_many > 1 else ''}d{dice.sides}"
        return Banner(title, dice.terms, "worried" if attempt.critical else "curious")
    droids = state.droids().values()
    if new := sum(droid.building for droid in droids):
        return Banner("Workshop", f"{new} on the bench", "curious")
    if not any(droid.status == "working" for droid in droids):
        return Banner("All systems down", "Rest, or rebuild", "dizzy")
    if state.heap:
        return Banner(f"Salvage: {len(state.heap)}", state.heap[-1].name, "curious")
    parts = [part for droid in droids for part in droid.parts.values()]
    sound = sum(not part.scrap for part in parts)
    return Banner(
        f"Week {state.week}", f"{sound}/{len(parts)} parts work", "calm" if sound == len(parts) else "worried"
    )
