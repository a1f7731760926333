"""The dice that the table waits for: who rolls them, which rule reads them, and calling them off."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Cancel, Offer, Offers, Prompt, Refusal, Roll, Rules, Step
from bodyparts.games.droids import harm, saves, stations
from bodyparts.games.droids.rolls import DEFENCES
from bodyparts.games.droids.state import Attempt, Stage, State, event, station

rules = Rules[State]()

_READERS: dict[Stage, Callable[[State, Attempt, Sequence[int]], Step[State]]] = {
    "save": saves.save_rolled,
    "retry": saves.retry_rolled,
    "blow-out": saves.blow_out_rolled,
    "hit": harm.attack_rolled,
    "hack": harm.attack_rolled,
    "strike": harm.strike_rolled,
}


def prompt(state: State) -> Prompt | None:
    attempt = state.attempt
    if attempt is None or attempt.stage not in _READERS:
        return None
    dice = stations.awaited(state, attempt)
    return Prompt(
        sides=dice.sides,
        count=dice.how_many,
        # The GM rolls an attack on a droid.
        owner=None if attempt.stage in DEFENCES else attempt.player,
        why=f"{state.droid(attempt.player).name}, {dice.purpose}: {dice.terms}",
        stations=(station(attempt.player),),
    )


@rules.on(Roll)
def roll(state: State, command: Roll) -> Step[State]:
    attempt = _waiting(state)
    return _READERS[attempt.stage](state, attempt, command.faces)


@rules.on(Cancel)
def cancel(state: State, _: Cancel) -> Step[State]:
    attempt = _waiting(state)
    name = state.droid(attempt.player).name
    if not _can_cancel(attempt):
        raise Refusal(f"{name} is harmed and must make this save. The GM can undo the damage.")
    back = replace(attempt, stage="failed", slot=None) if attempt.slot else None
    label = f"The roll for {name} was called off"
    return Step(replace(state, attempt=back), label, event(attempt.player, "cancel", "calm"))


@rules.offers
def offers(state: State) -> Offers:
    if state.attempt and _can_cancel(state.attempt):
        yield Offer("Cancel", Cancel(), hint="cancel", gesture="tap", stations=[CHEST])


def _waiting(state: State) -> Attempt:
    if state.attempt is None or state.attempt.stage not in _READERS:
        raise Refusal("No roll is awaited.")
    return state.attempt


def _can_cancel(attempt: Attempt) -> bool:
    return attempt.stage in _READERS and not (attempt.critical and attempt.stage == "save")
