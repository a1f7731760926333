"""Making a droid: scores, then parts, then a name. Software rolls whatever the player leaves to it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Dice, Moment, Name, Offer, Offers, Refusal, Rules, Step, its_player, same_name
from bodyparts.games.droids import content, notation, salvage
from bodyparts.games.droids.parts import ATTRIBUTES, SCORES, SLOTS, Part, Score, Slot, listed
from bodyparts.games.droids.setup import DroidName
from bodyparts.games.droids.state import Droid, ForDroid, State, event, on_station

rules = Rules[State]()

BLANK = Droid("New droid", building=True)

TwoDice = Annotated[int, Meta(ge=2, le=12)]
Face = Annotated[int, Meta(ge=1, le=6)]


def empty_slots(droid: Droid) -> list[Slot]:
    return [slot for slot in SLOTS if slot not in droid.parts]


def unused_names(state: State) -> list[str]:
    taken = {droid.name.casefold() for droid in state.all_droids().values()}
    return [name for name in content.DROID_NAMES if name.casefold() not in taken]


def random_name(state: State, dice: Dice) -> str:
    names = unused_names(state)
    return names[dice(len(names)) - 1]


def rolled_score(score: Score, dice: Dice) -> int:
    return dice(6) if score == "hp" else dice(6) + dice(6)


def with_rolled_parts(state: State, droid: Droid, dice: Dice) -> Droid:
    while len(droid.parts) < state.house.starting_parts:
        droid = droid.with_part(salvage.random_part(state, dice, _random_slot(droid, dice)))
    return droid


def installed(droid: Droid, parts: Sequence[Part]) -> Droid:
    """The droid with those parts added, each in a slot that was empty."""
    for part in parts:
        _require_empty(droid, part.slot, part.name)
        droid = droid.with_part(part)
    return droid


class NewDroid(ForDroid, frozen=True):
    """Start building a droid in place of the present one."""


@rules.on(NewDroid, by=its_player)
def new_droid(state: State, command: NewDroid) -> Step[State]:
    old = state.free(command.player)
    label = f"{state.players[command.player].name} began a new droid"
    if remains := _remains(state, old):
        state, overflow = salvage.heaped(state, remains)
        label += f", and what was left of {old.name} went on the heap{overflow}"
    elif not old.building:
        label += f" in place of {old.name}"
    return Step(state.with_droid(command.player, BLANK), label, event(command.player, "build", "curious"))


def _remains(state: State, droid: Droid) -> list[Part]:
    """What goes on the heap when the droid is replaced. Only a wreck leaves anything."""
    if droid.status != "destroyed" or not state.house.salvage:
        return []
    return [part for part in (*droid.parts.values(), *droid.spares) if not part.scrap]


class RollScores(ForDroid, frozen=True):
    """Have software roll a new droid's scores."""


@rules.on(RollScores, by=its_player)
def roll_scores(state: State, command: RollScores, moment: Moment) -> Step[State]:
    return _scored(state, command.player, {score: rolled_score(score, moment.dice) for score in SCORES})


class EnterScores(ForDroid, frozen=True):
    """Give a new droid the scores that real dice rolled."""

    body: TwoDice
    mind: TwoDice
    spark: TwoDice
    hp: Face | None = None


@rules.on(EnterScores, by=its_player)
def enter_scores(state: State, command: EnterScores, moment: Moment) -> Step[State]:
    own = {score: getattr(command, score) or rolled_score(score, moment.dice) for score in SCORES}
    return _scored(state, command.player, own)


class RollPart(ForDroid, frozen=True):
    """Give a new droid a part. Software rolls whatever is left out; `kind`, `size` and `condition` are d6 faces."""

    slot: Slot | None = None
    name: Annotated[str, Meta(max_length=notation.LONGEST_NAME, title="Its name, or none for a random one")] = ""
    kind: Annotated[Face, Meta(title="Mod's kind (d6)")] | None = None
    size: Annotated[Face, Meta(title="Mod's size (d6)")] | None = None
    condition: Annotated[Face, Meta(title="Condition (d6)")] | None = None


@rules.on(RollPart, by=its_player)
def roll_part(state: State, command: RollPart, moment: Moment) -> Step[State]:
    droid = _wanting(state, command.player, 1)
    try:
        name = notation.name(command.name) if command.name else ""
    except Refusal as fault:
        raise Refusal(f"Cannot make that part: {fault}") from None
    slot = command.slot or _random_slot(droid, moment.dice)
    part = salvage.random_part(state, moment.dice, slot, name, (command.kind, command.size, command.condition))
    return _equipped(state, command.player, droid, [part])


class WriteParts(ForDroid, frozen=True):
    """Give a new droid parts in the notation."""

    parts: notation.PartList


@rules.on(WriteParts, by=its_player)
def write_parts(state: State, command: WriteParts) -> Step[State]:
    parts = salvage.written(state, command.parts)
    return _equipped(state, command.player, _wanting(state, command.player, len(parts)), parts)


class Finish(ForDroid, frozen=True):
    """Roll whatever a new droid still lacks, and switch it on."""

    name: Annotated[DroidName, Meta(title="Its name, or none for a random one")] = ""


@rules.on(Finish, by=its_player)
def finish(state: State, command: Finish, moment: Moment) -> Step[State]:
    droid = state.free(command.player, "building")
    own = droid.own or {score: rolled_score(score, moment.dice) for score in SCORES}
    droid = with_rolled_parts(state, replace(droid, own=own), moment.dice)
    _require_unused(state, command.player, command.name)
    name = command.name or (random_name(state, moment.dice) if droid.name == BLANK.name else droid.name)
    label = f"{state.players[command.player].name} switched on {name}"
    done = state.with_droid(command.player, replace(droid, name=name, building=False))
    return Step(done, label, event(command.player, "built", "proud"))


class NameDroid(ForDroid, frozen=True):
    """Rename a droid."""

    name: Name


@rules.on(NameDroid, by=its_player)
def name_droid(state: State, command: NameDroid) -> Step[State]:
    droid = state.droid(command.player)
    _require_unused(state, command.player, command.name)
    renamed = state.with_droid(command.player, replace(droid, name=command.name))
    return Step(renamed, f"{droid.name} is now {command.name}")


@rules.offers
def offers(state: State) -> Offers:
    for player, droid in state.droids().items():
        if not state.rolling(player):
            yield from _on_the_bench(state, player, droid) if droid.building else _built(state, player, droid)


def _built(state: State, player: str, droid: Droid) -> Offers:
    rebuild = Offer("Build a new droid", NewDroid(player), hint="new droid", subject=player)
    if droid.status == "destroyed":
        warning = salvage.overflow_warning(state, len(_remains(state, droid)))
        yield replace(rebuild, warning=warning, tone="good", group="Droid", **on_station(state, player, "tap"))
        return
    # A disabled droid will be back, so its station does not suggest replacing it.
    where = on_station(state, player, None if droid.status == "disabled" else "hold")
    yield replace(
        rebuild, warning=f"{droid.name} and all its parts will be lost.", tone="danger", group="Parts", **where
    )
    yield Offer("Rename the droid", NameDroid(player, droid.name), ["name"], owner=player, group="Droid")


def _on_the_bench(state: State, player: str, droid: Droid) -> Offers:
    tap, hold, page = (on_station(state, player, gesture) for gesture in ("tap", "hold", None))
    step = state.next_step(droid)
    if step == "scores":
        yield Offer("Roll the scores", RollScores(player), cost="2d6 each", group="Build", **tap)
        asks = [Ask(attribute, f"{attribute.upper()} (2d6)") for attribute in ATTRIBUTES]
        asks += [Ask("hp", "HP (d6)")] * state.house.harm
        scores = EnterScores(player, 7, 7, 7, 3 if state.house.harm else None)
        yield Offer("Use my own dice", scores, asks, group="Build", **tap)
    elif step == "parts":
        slots = empty_slots(droid)
        asks = [Ask("slot", options={slot: slot.capitalize() for slot in slots}), Ask("name")]
        cost = f"{len(droid.parts) + 1} of {state.house.starting_parts}"
        yield Offer("Roll a part", RollPart(player), cost=cost, house=True, group="Build", **tap)
        yield Offer("Choose a slot", RollPart(player, slots[0]), asks, group="Build", **tap)
        rolled = RollPart(player, slots[0], "", 1, 1, 1)
        yield Offer("Use my own dice", rolled, [*asks, "kind", "size", "condition"], group="Build", **tap)
        yield Offer("Type or paste parts", WriteParts(player, ""), ["parts"], group="Build", **page)
    else:
        yield Offer("Switch it on", Finish(player), hint="switch on", tone="good", group="Build", **tap)
        ask = Ask("name", suggestions=unused_names(state))
        yield Offer("Name it and switch it on", Finish(player), [ask], tone="good", group="Build", **page)
    if step != "name":
        yield Offer("Roll all the rest", Finish(player), hint="random", group="Build", **hold)
    if droid.own or droid.parts:
        lost = ", with ".join(filter(None, ["This droid will be lost", listed(droid.parts.values())]))
        yield Offer("Start again", NewDroid(player), warning=f"{lost}.", tone="danger", group="Build", **page)


def _require_unused(state: State, player: str, name: str) -> None:
    others = (droid.name for key, droid in state.all_droids().items() if key != player)
    if name != state.droid(player).name and any(same_name(name, other) for other in others):
        raise Refusal(f"Another droid is already called {name}. Add a number, or pick another name.")


def _scored(state: State, player: str, own: dict[Score, int]) -> Step[State]:
    droid = state.free(player, "building")
    if droid.own:
        raise Refusal("This droid already has its scores. Start a new droid to roll again.")
    told = ", ".join(f"{score.upper()} {value}" for score, value in own.items() if score != "hp" or state.house.harm)
    label = f"{state.players[player].name} rolled {told}"
    return Step(state.with_droid(player, replace(droid, own=own)), label, event(player, "build", "curious"))


def _wanting(state: State, player: str, more: int) -> Droid:
    droid = state.free(player, "building")
    if (total := len(droid.parts) + more) > state.house.starting_parts:
        raise Refusal(f"That makes {total} parts, and a new droid has {state.house.starting_parts} at this table.")
    return droid


def _equipped(state: State, player: str, droid: Droid, parts: Sequence[Part]) -> Step[State]:
    label = f"{state.players[player].name} bolted on {salvage.described(parts)}"
    return Step(state.with_droid(player, installed(droid, parts)), label, event(player, "fit", "happy"))


def _random_slot(droid: Droid, dice: Dice) -> Slot:
    slots = empty_slots(droid)
    return slots[dice(len(slots)) - 1]


def _require_empty(droid: Droid, slot: Slot, name: str) -> None:
    if slot in droid.parts:
        free = ", ".join(slot.capitalize() for slot in empty_slots(droid)) or "none"
        raise Refusal(
            f"{name} and {droid.parts[slot].name} both need the {slot.capitalize()} slot, and a droid has one of each."
            f" Free slots: {free}."
        )
