"""Exact odds, by playing the real rules through every face."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from bodyparts.gamekit import Dice, Odds, Roll, chance, expected_steps, outcomes
from bodyparts.games.aliens import body, overload, powers
from bodyparts.games.aliens.setup import ready_made
from bodyparts.games.aliens.state import FRESH, LIMIT, State

TARGETS = range(FRESH, LIMIT + 1)


def _rolled(target: int, dice: Dice) -> State:
    state = body.start(ready_made(6)).with_targets({"eyes": target})
    return powers.roll(powers.use(state, powers.Use("eyes")).state, Roll((dice(6),))).state


@cache
def success(target: int) -> Fraction:
    return chance(lambda dice: _rolled(target, dice).attempt is None)


def _always_forcing(target: int) -> dict[int | None, Fraction]:
    """The target after one use with no siphon, or None for a shutdown."""

    def play(dice: Dice) -> int | None:
        state = _rolled(target, dice)
        if state.attempt:
            state = powers.force(state, powers.Force()).state
        if state.attempt:
            state = overload.settle(state, overload.Settle()).state
        return state.parts["eyes"].target if state.parts["eyes"].online else None

    return outcomes(play)


def table() -> Iterator[Odds]:
    for target in TARGETS:
        yield Odds(f"Success at target {target}", success(target))
    spread: dict[int | None, Fraction] = {FRESH: Fraction(1)}
    for uses in range(1, 7):
        after: defaultdict[int | None, Fraction] = defaultdict(Fraction)
        for now, weight in spread.items():
            for then, p in (_always_forcing(now) if now else {None: Fraction(1)}).items():
                after[then] += weight * p
        spread = after
        yield Odds(f"Always forcing from 3, shut down by use {uses}", after[None])
    for target in TARGETS:
        yield Odds(
            f"Always forcing from {target}, mean uses with the fatal one",
            expected_steps(target, _always_forcing),
        )
