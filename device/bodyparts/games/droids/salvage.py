"""Salvage, swaps, spares, trades and repair: house rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from bodyparts.gamekit import (
    Ask,
    Command,
    Dice,
    Event,
    Id,
    Moment,
    Offer,
    Offers,
    Picker,
    Refusal,
    Rules,
    Step,
    its_player,
)
from bodyparts.games.droids import content, notation
from bodyparts.games.droids.parts import ATTRIBUTES, KINDS, SIZE_BY_FACE, SLOTS, Part, Slot, listed
from bodyparts.games.droids.state import Droid, ForDroid, State, event, keyed, on_station

rules = Rules[State]()

HEAP = notation.MOST_PARTS


def part_names(state: State, slot: Slot) -> list[str]:
    return [*content.PART_NAMES[slot], *(own.name for own in state.part_names if own.slot == slot)]


def random_part(state: State, dice: Dice, slot: Slot, name: str = "", faces: Sequence[int | None] = ()) -> Part:
    """A part for a slot. `faces` are the d6 already rolled for its mod's kind, its mod's size and its condition."""
    kind, size, die = (face or dice(6) for face in faces or (None, None, None))
    if not name:
        names = part_names(state, slot)
        name = names[dice(len(names)) - 1]
    special = ""
    table = list(state.special_table() if state.house.specials else (own.text for own in state.specials))
    if table and dice(6) > 6 - state.house.special_chance:
        special = table[dice(len(table)) - 1]
    condition = state.house.conditions[die - 1]
    return state.admit(Part(name, slot, list(KINDS)[kind - 1], SIZE_BY_FACE[size - 1], condition, special))


def written(state: State, text: str) -> list[Part]:
    return [state.admit(part) for part in notation.read_all(text)]


def described(parts: Sequence[Part]) -> str:
    """Parts for a label. A mistyped special has no effect, so the label says which ones have none."""
    return ", ".join(
        notation.write(part) + " (a story special)" * bool(part.special and part.effect == "story") for part in parts
    )


def stuck(droid: Droid, slot: Slot) -> str | None:
    """Why what a slot holds cannot come off, if it cannot."""
    part = droid.parts.get(slot)
    if part and part.effect == "welded" and not part.scrap:
        return f"{part.name} is welded on until it is Scrap."
    if part and droid.lost and part.kind in ATTRIBUTES and not droid.without(slot).in_play:
        return f"Without {part.name}, {droid.name} would have no {str(part.kind).upper()} left. Rest a week first."
    return None


def has_room(state: State, droid: Droid) -> bool:
    return len(droid.spares) < state.house.spares


def heaped(state: State, parts: Sequence[Part]) -> tuple[State, str]:
    """Put parts on the heap. The words tell of the oldest ones, if those fell off it."""
    heap = (*state.heap, *parts)
    lost = listed(heap[:-HEAP])
    return replace(state, heap=heap[-HEAP:]), lost and f". The heap is full, so {lost} fell off"


def overflow_warning(state: State, more: int) -> str:
    """For an offer that would put that many parts on the heap."""
    lost = listed(state.heap[: max(0, len(state.heap) + more - HEAP)])
    return lost and f"The heap is full, so {lost} will be lost."


def _list_warning(state: State) -> str:
    """An offer cannot know how long the typed list will be. Any list fits an empty heap."""
    if not state.heap:
        return ""
    room = HEAP - len(state.heap)
    space = f"has room for {room} more" if room else "is full"
    return f"The heap {space}. Each part too many pushes its oldest off for good, starting with {state.heap[0].name}."


class Salvage(Command, frozen=True):
    """Put a random part on the heap."""


@rules.on(Salvage)
def salvage(state: State, _: Salvage, moment: Moment) -> Step[State]:
    state.require_house("salvage")
    return _found(state, [random_part(state, moment.dice, SLOTS[moment.dice(len(SLOTS)) - 1])])


class AddSalvage(Command, frozen=True):
    """Put parts in the notation on the heap."""

    parts: notation.PartList


@rules.on(AddSalvage)
def add_salvage(state: State, command: AddSalvage) -> Step[State]:
    state.require_house("salvage")
    return _found(state, written(state, command.parts))


class ClearHeap(Command, frozen=True):
    """Leave the heap behind."""


@rules.on(ClearHeap)
def clear_heap(state: State, _: ClearHeap) -> Step[State]:
    lost = listed(state.heap)
    return Step(replace(state, heap=()), f"The crew left the heap behind{lost and f', with {lost}'}")


class Fit(ForDroid, frozen=True):
    """Install a spare, or a part from the heap, in place of what its slot holds."""

    part: Id


@rules.on(Fit, by=its_player)
def fit(state: State, command: Fit) -> Step[State]:
    droid = _handy(state, command.player)
    index, part = _loose((*droid.spares, *state.heap), command.part, f"among the spares of {droid.name} or on the heap")
    if reason := stuck(droid, part.slot):
        raise Refusal(reason)
    if index < len(droid.spares):
        droid = replace(droid, spares=_less(droid.spares, index))
    else:
        state = replace(state, heap=_less(state.heap, index - len(droid.spares)))
    label = f"{droid.name} fitted {notation.write(part)}"
    if old := droid.parts.get(part.slot):
        state, droid, where = _stowed(state, droid, old)
        label += f", and {where}"
    return Step(state.with_droid(command.player, droid.with_part(part)), label, event(command.player, "fit", "happy"))


class Remove(ForDroid, frozen=True):
    """Take an installed part off."""

    slot: Slot


@rules.on(Remove, by=its_player)
def remove(state: State, command: Remove) -> Step[State]:
    droid = _handy(state, command.player)
    part = droid.part(command.slot)
    if reason := stuck(droid, command.slot):
        raise Refusal(reason)
    state, droid, where = _stowed(state, droid.without(command.slot), part)
    return Step(state.with_droid(command.player, droid), f"{droid.name} took off a part, and {where}")


class Take(ForDroid, frozen=True):
    """Carry a part from the heap as a spare."""

    part: Id


@rules.on(Take, by=its_player)
def take(state: State, command: Take) -> Step[State]:
    droid = _handy(state, command.player)
    index, part = _loose(state.heap, command.part, "on the heap")
    after = replace(state, heap=_less(state.heap, index)).with_droid(command.player, _carrying(state, droid, part))
    return Step(after, f"{droid.name} picked up {part.name}", event(command.player, "take", "happy"))


class Give(ForDroid, frozen=True):
    """Hand a spare to another player's droid."""

    part: Id
    to: Id


@rules.on(Give, by=its_player)
def give(state: State, command: Give) -> Step[State]:
    droid, friend = _handy(state, command.player), state.droid(command.to)
    index, part = _loose(droid.spares, command.part, f"among the spares of {droid.name}")
    if command.to == command.player or not friend.in_play:
        raise Refusal("Give the spare to another droid that is in play.")
    state = state.with_droid(command.player, replace(droid, spares=_less(droid.spares, index)))
    state = state.with_droid(command.to, _carrying(state, friend, part))
    return Step(state, f"{droid.name} gave {part.name} to {friend.name}", event(command.to, "take", "happy"))


class Drop(ForDroid, frozen=True):
    """Put a spare on the heap."""

    part: Id


@rules.on(Drop, by=its_player)
def drop(state: State, command: Drop) -> Step[State]:
    droid = _handy(state, command.player)
    index, part = _loose(droid.spares, command.part, f"among the spares of {droid.name}")
    state, overflow = heaped(state, [part])
    after = state.with_droid(command.player, replace(droid, spares=_less(droid.spares, index)))
    return Step(after, f"{droid.name} left {part.name} on the heap{overflow}")


@rules.offers
def offer_swaps(state: State) -> Offers:
    for player, droid in state.idle_droids("working").items() if state.house.salvage else ():
        for offer in _swaps(state, player, droid):
            yield replace(offer, group="Parts", house=True, **on_station(state, player, "hold"))


def _swaps(state: State, player: str, droid: Droid) -> Offers:
    fixed = {slot for slot in droid.parts if stuck(droid, slot)}
    # A spare that is fitted makes room for the part that it replaces, and so does a part that leaves the heap.
    fitting = [
        Offer(
            notation.write(part),
            Fit(player, key),
            warning=_stowing_warning(droid.parts.get(part.slot), n < len(droid.spares) or has_room(state, droid)),
        )
        for n, (key, part) in enumerate(keyed((*droid.spares, *state.heap)).items())
        if part.slot not in fixed
    ]
    yield Picker("Fit a part", "part", fitting)
    if has_room(state, droid):
        heap = keyed(state.heap).items()
        yield Picker("Take a spare", "part", [Offer(notation.write(part), Take(player, key)) for key, part in heap])
    overflow, room = overflow_warning(state, 1), has_room(state, droid)
    loose = [
        Offer(notation.write(part), Remove(player, slot), warning=_stowing_warning(part, room, overflow))
        for slot, part in droid.parts.items()
        if slot not in fixed
    ]
    yield Picker("Take a part off", Ask("slot", "Part"), loose)
    if spares := {key: notation.write(part) for key, part in keyed(droid.spares).items()}:
        friends = {k: d.name for k, d in state.droids().items() if k != player and d.in_play and has_room(state, d)}
        giving = [
            Picker(words, "to", [Offer(name, Give(player, key, to)) for to, name in friends.items()])
            for key, words in spares.items()
        ]
        yield Picker("Give a spare", "part", giving)
        dropping = [Offer(words, Drop(player, key)) for key, words in spares.items()]
        yield Picker("Drop a spare", "part", dropping, warning=overflow)


def _stowing_warning(part: Part | None, room: bool, overflow: str = "") -> str:
    """What `_stowed` would do with a part that comes off, unless it is kept."""
    if part and _is_junk(part):
        return f"{part.name} is Scrap, and will be thrown away."
    return f"There is no room for {part.name}, so it goes on the heap. {overflow}".strip() if part and not room else ""


def repaired(part: Part) -> Part:
    return part.worn(-2 if part.effect == "simple" else -1)


class Repair(ForDroid, frozen=True):
    """Improve an installed part one step."""

    slot: Slot


@rules.on(Repair)
def repair(state: State, command: Repair) -> Step[State]:
    state.require_house("repairs")
    droid = state.free(command.player, "working", "disabled", "out")
    part = droid.part(command.slot)
    if not part.repairable:
        why = "is Scrap, beyond repair" if part.scrap else "cannot be repaired" if part.wear else "is as good as new"
        raise Refusal(f"{part.name} {why}.")
    better = repaired(part)
    label = f"{droid.name} had {part.name} repaired: d{part.die} to d{better.die}"
    return Step(
        state.with_droid(command.player, droid.with_part(better)), label, event(command.player, "repair", "happy")
    )


@rules.offers
def offer_salvage(state: State) -> Offers:
    if not state.house.salvage:
        return
    overflow = overflow_warning(state, 1)
    yield Offer("Find a part", Salvage(), warning=overflow, group="Salvage", house=True)
    ask = Ask("parts", f"Parts, such as {notation.EXAMPLE}")
    yield Offer("Type or paste parts", AddSalvage(""), [ask], warning=_list_warning(state), group="Salvage", house=True)
    if state.heap:
        warning = f"{listed(state.heap)} will be lost."
        yield Offer("Leave the heap behind", ClearHeap(), warning=warning, tone="danger", group="Salvage", house=True)


@rules.offers
def offer_repairs(state: State) -> Offers:
    for player, droid in state.idle_droids("working", "disabled", "out").items() if state.house.repairs else ():
        worn = sorted((part for part in droid.parts.values() if part.repairable), key=lambda part: -part.wear)
        each = [Offer(f"{part.name} d{part.die}→d{repaired(part).die}", Repair(player, part.slot)) for part in worn]
        yield Picker(f"Repair {droid.name}", Ask("slot", "Part"), each, subject=player, group="Repair", house=True)


def _found(state: State, parts: Sequence[Part]) -> Step[State]:
    state, overflow = heaped(state, parts)
    return Step(state, f"Salvage: {described(parts)}{overflow}", (Event("salvage", None, "curious"),))


def _handy(state: State, player: str) -> Droid:
    state.require_house("salvage")
    return state.free(player, "working")


def _loose(parts: Sequence[Part], key: str, where: str) -> tuple[int, Part]:
    keys = list(keyed(parts))
    if key not in keys:
        raise Refusal(f"There is no '{key}' {where}. There is {', '.join(keys) or 'nothing'}.")
    return keys.index(key), parts[keys.index(key)]


def _less(parts: tuple[Part, ...], index: int) -> tuple[Part, ...]:
    return parts[:index] + parts[index + 1 :]


def _carrying(state: State, droid: Droid, part: Part) -> Droid:
    if not has_room(state, droid):
        raise Refusal(f"{droid.name} has no room for another spare: a droid carries {state.house.spares} at most.")
    return replace(droid, spares=(*droid.spares, part))


def _is_junk(part: Part) -> bool:
    return part.scrap and not part.mod


def _stowed(state: State, droid: Droid, part: Part) -> tuple[State, Droid, str]:
    """Find a place for a part that came off."""
    if _is_junk(part):
        return state, droid, f"threw {part.name} away"
    if has_room(state, droid):
        return state, _carrying(state, droid, part), f"kept {part.name} as a spare"
    state, overflow = heaped(state, [part])
    return state, droid, f"left {part.name} on the heap{overflow}"
