"""The GM's edits to a droid."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Offer, Offers, Picker, Rules, Step
from bodyparts.games.droids import building, notation, salvage
from bodyparts.games.droids.parts import CONDITIONS, SCORES, Part, Score, Slot, condition, listed
from bodyparts.games.droids.setup import HIGHEST_SCORE, HIGHEST_TOTAL
from bodyparts.games.droids.state import Droid, ForDroid, State, Status

rules = Rules[State]()

GROUP = "Set a value"
Condition = Literal["d4", "d6", "d8", "d10", "d12", "d20", "scrap"]

_BUILT: tuple[Status, ...] = ("working", "disabled", "out", "destroyed")
# In the order of `Part.wear`.
_CONDITIONS: tuple[Condition, ...] = ("d4", "d6", "d8", "d10", "d12", "d20", "scrap")
_WHICH_DIE = Ask("condition", options=dict(zip(_CONDITIONS, map(condition, CONDITIONS), strict=True)))


def _set(state: State, player: str, droid: Droid, what: str) -> Step[State]:
    return Step(state.with_droid(player, droid), f"{droid.name}: {what}{droid.fate}")


class SetScore(ForDroid, frozen=True):
    """Set a score as it stands now, mods included. It stops at the full score."""

    score: Score
    value: Annotated[int, Meta(ge=0, le=HIGHEST_TOTAL, title="Now")]


@rules.on(SetScore)
def set_score(state: State, command: SetScore) -> Step[State]:
    droid = state.free(command.player, *_BUILT).at(command.score, command.value)
    now = f"{droid.score(command.score)} of {droid.full(command.score)}"
    return _set(state, command.player, droid, f"{command.score.upper()} set to {now}")


class SetOwnScore(ForDroid, frozen=True):
    """Set a score as it is before mods, and undo any harm to it."""

    score: Score
    value: Annotated[int, Meta(ge=1, le=HIGHEST_SCORE, title="Before mods")]


@rules.on(SetOwnScore)
def set_own_score(state: State, command: SetOwnScore) -> Step[State]:
    droid = state.free(command.player, *_BUILT)
    droid = replace(droid, own={**droid.own, command.score: command.value})
    droid = droid.at(command.score, droid.full(command.score))
    return _set(state, command.player, droid, f"{command.score.upper()} set to {command.value} before mods")


class SetDisabled(ForDroid, frozen=True):
    disabled: bool


@rules.on(SetDisabled)
def set_disabled(state: State, command: SetDisabled) -> Step[State]:
    droid = replace(state.free(command.player, *_BUILT), disabled=command.disabled)
    label = f"{droid.name} is {'disabled' if command.disabled else 'no longer disabled'}"
    return Step(state.with_droid(command.player, droid), label)


class SetParts(ForDroid, frozen=True):
    """Install parts in the notation, in place of whatever their slots hold."""

    parts: notation.PartList


@rules.on(SetParts)
def set_parts(state: State, command: SetParts) -> Step[State]:
    droid, parts = state.free(command.player, *_BUILT), salvage.written(state, command.parts)
    old = listed(each for each in droid.parts.values() if each.slot in {part.slot for part in parts})
    for part in parts:
        droid = droid.without(part.slot)
    what = f"now has {salvage.described(parts)}{old and f', in place of {old}'}"
    return _set(state, command.player, building.installed(droid, parts), what)


class SetCondition(ForDroid, frozen=True):
    slot: Slot
    condition: Condition


@rules.on(SetCondition)
def set_condition(state: State, command: SetCondition) -> Step[State]:
    droid = state.free(command.player, *_BUILT)
    part = replace(droid.part(command.slot), die=CONDITIONS[_CONDITIONS.index(command.condition)])
    return _set(state, command.player, droid.with_part(part), f"{part.name} set to {condition(part.die)}")


class ClearSlot(ForDroid, frozen=True):
    """Delete an installed part."""

    slot: Slot


@rules.on(ClearSlot)
def clear_slot(state: State, command: ClearSlot) -> Step[State]:
    droid = state.free(command.player, *_BUILT)
    return _set(state, command.player, droid.without(command.slot), f"lost {droid.part(command.slot).name}")


@rules.edits
def edits(state: State) -> Offers:
    droids = state.idle_droids(*_BUILT).items()
    scores = [score for score in SCORES if score != "hp" or state.house.harm]
    who, which = Ask("player", "Droid"), Ask("slot", "Part")

    def by_score(label: str, offer: Callable[[str, Droid, Score], Offer]) -> Picker:
        each = [Picker(droid.name, "score", [offer(key, droid, score) for score in scores]) for key, droid in droids]
        return Picker(label, who, each, group=GROUP)

    def by_part(label: str, offer: Callable[[str, Droid, Part], Offer]) -> Picker:
        each = [Picker(d.name, which, [offer(key, d, part) for part in d.parts.values()]) for key, d in droids]
        return Picker(label, who, each, group=GROUP)

    yield by_score("Set a score", _offer_score)
    yield by_score("Set a full score", _offer_own_score)
    switches = [Offer(droid.name, SetDisabled(key, droid.disabled), ["disabled"]) for key, droid in droids]
    yield Picker("Disable or restart", who, switches, group=GROUP)
    yield Picker("Install parts", who, [_offer_parts(key, droid) for key, droid in droids], group=GROUP)
    yield by_part("Set a part's die", _offer_condition)
    yield replace(by_part("Delete a part", _offer_clearing), tone="danger")


def _offer_score(player: str, droid: Droid, score: Score) -> Offer:
    return Offer(score.upper(), SetScore(player, score, droid.score(score)), [Ask("value", max=droid.full(score))])


def _offer_own_score(player: str, droid: Droid, score: Score) -> Offer:
    return Offer(score.upper(), SetOwnScore(player, score, droid.own[score]), ["value"])


def _offer_parts(player: str, droid: Droid) -> Offer:
    old = listed(droid.parts.values())
    warning = old and f"A new part deletes the one in its slot. {droid.name} has {old}."
    return Offer(droid.name, SetParts(player, ""), ["parts"], warning=warning)


def _offer_condition(player: str, _: Droid, part: Part) -> Offer:
    return Offer(part.name, SetCondition(player, part.slot, _CONDITIONS[part.wear]), [_WHICH_DIE])


def _offer_clearing(player: str, droid: Droid, part: Part) -> Offer:
    stops = ", and stops" if droid.lost and droid.in_play and not droid.without(part.slot).in_play else ""
    return Offer(part.name, ClearSlot(player, part.slot), warning=f"{droid.name} loses {part.name} for good{stops}.")
