"""Exact odds, by playing the real rules through every face."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from bodyparts.gamekit import Dice, Odds, chance, expected_steps, outcomes
from bodyparts.games.droids import building, salvage, saves
from bodyparts.games.droids.parts import CONDITIONS, SCORES, Part
from bodyparts.games.droids.rolls import SAVE_DIE
from bodyparts.games.droids.setup import House, Options
from bodyparts.games.droids.specials import EVENS
from bodyparts.games.droids.state import Droid, Player, State

_PLAYER = "player-1"
_EMPTY = State({_PLAYER: Player("Player 1", building.BLANK)}, Options(), House())


def _table(attribute: int, die: int, special: str = "") -> State:
    part = _EMPTY.admit(Part("PART", "arm", None, 0, die, special))
    return _EMPTY.with_droid(_PLAYER, Droid("Droid", dict.fromkeys(SCORES, attribute)).with_part(part))


def _saved(state: State, face: int, dice: Dice) -> State:
    """After a save that shows that face, and a retry if it fails."""
    state = saves.save(state, saves.Save(_PLAYER, "body")).state
    assert state.attempt
    state = saves.save_rolled(state, state.attempt, [face]).state
    if state.attempt is None:
        return state
    state = saves.retry(state, saves.Retry("arm")).state
    assert state.attempt
    return saves.retry_rolled(state, state.attempt, [dice(state.in_use(state.attempt).die)]).state


def _passed(state: State, dice: Dice) -> bool:
    result = _saved(state, dice(SAVE_DIE), dice).result
    return result is not None and result.tone == "good"


def _after_a_retry(special: str, die: int) -> dict[int | None, Fraction]:
    state = _table(9, die, special)
    return outcomes(lambda dice: _saved(state, SAVE_DIE, dice).droid(_PLAYER).part("arm").die or None)


def table() -> Iterator[Odds]:
    attributes = outcomes(partial(building.rolled_score, "body"))
    for die in CONDITIONS[:-1]:
        total = sum((p * chance(partial(_passed, _table(score, die))) for score, p in attributes.items()), Fraction(0))
        yield Odds(f"Save plus a d{die} retry, over a 2d6 attribute", total)
    yield Odds("At attribute 9, mean retries from d4 to Scrap", expected_steps(4, partial(_after_a_retry, "")))
    yield Odds(
        "At attribute 9, mean retries from d4 to Scrap, wearing on evens only",
        expected_steps(4, partial(_after_a_retry, EVENS)),
    )
    plain = replace(_EMPTY, house=House(specials=False))
    sizes = outcomes(lambda dice: salvage.random_part(plain, dice, "arm", "PART").size)
    for size in sorted(sizes, reverse=True):
        yield Odds(f"A rolled mod is +{size}", sizes[size])
