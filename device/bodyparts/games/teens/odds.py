"""Exact odds, by playing the real rules through every face."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from bodyparts.gamekit import Dice, Odds, chance, count, outcomes
from bodyparts.games.teens import rolls, scoring
from bodyparts.games.teens.setup import BEST_SCORE, POWERS, STATS, Content, House, Options
from bodyparts.games.teens.state import Check, Result, Side, State, Teen, Verdict

_NOBODY = Teen("", 1)
_ENDS: tuple[Verdict, ...] = ("win", "tie", "lose")


def _table(house: House) -> State:
    return State({}, Options(), house, Content())


def _played(house: House, scores: tuple[int, ...], difficulty: int, dice: Dice) -> Result:
    sides = tuple(Side(None, "cool", score) for score in scores)
    state = replace(_table(house), check=Check(sides, "rolling", difficulty))
    while state.check:
        state = scoring.roll(state, state.check, dice(6)).state
    return state.results[0]


@cache
def success(score: int, difficulty: int) -> Fraction:
    return chance(lambda dice: _played(House(), (score,), difficulty, dice).verdict == "pass")


@cache
def backfire(score: int, at: int) -> Fraction:
    return chance(lambda dice: bool(_played(House(backfire_at=at), (score,), 2, dice).backfire))


@cache
def contest(lead: int) -> Mapping[Verdict, Fraction]:
    """How an opposed check ends for the side whose score is that much higher."""
    ends = outcomes(lambda dice: _played(House(), (BEST_SCORE + lead, BEST_SCORE), 0, dice).verdict)
    return {verdict: ends.get(verdict, Fraction(0)) for verdict in _ENDS}


@cache
def second_ability(at: int) -> Fraction:
    state = _table(House(ability_at=at))
    return chance(lambda dice: rolls.gifts(state, _NOBODY, rolls.software(dice)).stage == "ability")


@cache
def powers(at: int) -> Mapping[int, Fraction]:
    state, alien = _table(House(power_at=at)), replace(_NOBODY, type="near-human")
    # The d10s choose which powers and never how many, so they stay on one face, which is also the worst for repeats.
    return outcomes(
        lambda dice: len(rolls.gifts(state, alien, rolls.software(lambda sides: dice(6) if sides == 6 else 1)).powers)
    )


def stat_totals(plain: bool = False) -> dict[int, Fraction]:
    """A die at a time. A discard changes nothing, so only the faces that are kept share out the chance."""
    hands: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}
    for _ in STATS:
        after: defaultdict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for scores, weight in hands.items():
            kept = [more for face in range(1, 7) if (more := rolls.record(scores, face, plain)) != scores]
            for more in kept:
                after[tuple(sorted(more))] += weight / len(kept)
        hands = after
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    for scores, weight in hands.items():
        totals[sum(scores)] += weight
    return dict(totals)


def _mean(spread: Mapping[int, Fraction], power: int = 1) -> Fraction:
    return sum((p * value**power for value, p in spread.items()), Fraction(0))


def table() -> Iterator[Odds]:
    house, totals = House(), stat_totals()
    yield Odds("Stat total, least", Fraction(min(totals)))
    yield Odds("Stat total, most", Fraction(max(totals)))
    yield Odds("Stat total, mean", _mean(totals))
    yield Odds("Stat total, variance", _mean(totals, 2) - _mean(totals) ** 2)
    yield Odds("Stat total of exactly 30", totals[30])
    yield Odds("Stat total with plain 8d6, mean", _mean(stat_totals(plain=True)))
    cash = outcomes(lambda dice: rolls.money(_table(house), _NOBODY, rolls.software(dice)).cash)
    yield Odds("Starting cash, mean", _mean(cash))
    yield Odds("A human rolls a second ability", second_ability(house.ability_at))
    for number in range(POWERS + 1):
        yield Odds(f"An alien rolls {count(number, 'power')}", powers(house.power_at)[number])
    for score in range(1, BEST_SCORE + 1):
        if risk := backfire(score, house.backfire_at):
            yield Odds(f"Backfire at a score of {score}", risk)
    for difficulty in house.difficulties:
        for score in range(1, BEST_SCORE + 1):
            if 0 < success(score, difficulty) < 1:
                yield Odds(f"A score of {score} passes {difficulty}", success(score, difficulty))
    for lead in range(6):
        yield Odds(f"Opposed with a lead of {lead}, win", contest(lead)["win"])
        yield Odds(f"Opposed with a lead of {lead}, tie", contest(lead)["tie"])
