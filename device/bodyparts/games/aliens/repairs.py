"""The GM's hand on the targets: repairs, and setting one."""

from typing import Annotated

from msgspec import Meta

from bodyparts.gamekit import Command, Event, Id, Offer, Offers, Picker, Rules, Step
from bodyparts.games.aliens.state import FRESH, HIGHEST, State

rules = Rules[State]()


def _at_stake(state: State) -> set[str]:
    """The parts whose targets the open attempt is reckoned from."""
    keys = [state.attempt.part, *state.attempt.pledges] if state.attempt else []
    return {twin for key in keys for twin in state.unit(key)}


def _set(state: State, targets: dict[str, int]) -> State:
    if _at_stake(state) & targets.keys():
        state.require_idle()
    return state.with_targets(targets, revive=True)


class Repair(Command, frozen=True):
    """Put a part, or every part, back to work at 3."""

    part: Id | None = None


@rules.on(Repair)
def repair(state: State, command: Repair) -> Step[State]:
    if command.part is None:
        mended = _set(state, dict.fromkeys(state.parts, FRESH))
        return Step(mended, "Repaired every part", (Event("repair", mood="proud"),))
    mended = _set(state, {command.part: FRESH})
    return Step(mended, f"Repaired {state.title(command.part)}", state.event(command.part, "repair", "proud"))


@rules.offers
def offers(state: State) -> Offers:
    worn = [key for key, part in state.units().items() if part.target > FRESH or part.burnt]
    if len(worn) > 1 and not state.attempt:
        yield Offer("Repair every part", Repair(), group="Repair")
    for key in worn:
        if key not in _at_stake(state):
            yield Offer(f"Repair {state.title(key)}", Repair(key), group="Repair", subject=key)


class SetTarget(Command, frozen=True):
    """Set a target. Past 6 the part is shut down; otherwise it works."""

    part: Id
    target: Annotated[int, Meta(ge=FRESH, le=HIGHEST)]


@rules.on(SetTarget)
def set_target(state: State, command: SetTarget) -> Step[State]:
    changed = _set(state, {command.part: command.target})
    return Step(changed, f"Set {state.title(command.part)} to {command.target}")


@rules.edits
def edits(state: State) -> Offers:
    free = {key: part for key, part in state.units().items() if key not in _at_stake(state)}
    targets = [Offer(state.title(key), SetTarget(key, part.target), ["target"]) for key, part in free.items()]
    yield Picker("Set a target", "part", targets, group="Set a value")
