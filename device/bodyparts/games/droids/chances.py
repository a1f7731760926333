"""What a choice risks, worked out exactly from the rules that will judge it."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bodyparts.gamekit import Dice, chance
from bodyparts.games.droids import rolls
from bodyparts.games.droids.parts import Attribute, Part, condition
from bodyparts.games.droids.specials import Effect
from bodyparts.games.droids.state import Droid, Stage, State

_WHEN: dict[Effect, str] = {"evens": " if even", "odds": " if odd", "frail": " always", "one-mends": " if not 1"}


class Chance(NamedTuple):
    value: float
    percent: str


class Gamble(NamedTuple):
    """A retry with one part."""

    passing: Chance
    # The worst that it can do to the part, such as "d10 if even".
    becomes: str
    scraps: bool
    # The mod that it would lose as Scrap is the last of an attribute.
    fatal: bool


def percent(p: Fraction) -> str:
    """To the nearest point, but never 0% or 100% unless it is certain."""
    return f"{min(max(int(p * 100 + Fraction(1, 2)), int(p > 0)), 100 - int(p < 1))}%"


@cache
def _roll(die: int, target: int, strictly_under: bool, effect: Effect) -> Chance:
    def play(dice: Dice) -> bool:
        face = rolls.kept([dice(die) for _ in range(rolls.dice_for(effect))], effect)
        return rolls.passes(face, target, strictly_under)

    exact = chance(play)
    return Chance(float(exact), percent(exact))


def of_save(state: State, droid: Droid, attribute: Attribute) -> Chance:
    return _roll(rolls.SAVE_DIE, droid.score(attribute), state.options.strictly_under, "story")


def of_retry(state: State, droid: Droid, attribute: Attribute, part: Part) -> Gamble:
    target = rolls.retry_target(droid, attribute, part)
    passing = _roll(part.die, target, state.options.strictly_under, part.effect)
    # The worst that a pass can do, whether its face is even or odd.
    worn = part.worn(max(rolls.wear(face, True, part.effect) for face in (2, 3)))
    becomes = condition(worn.die) + _WHEN.get(part.effect, "")
    return Gamble(passing, becomes, worn.scrap, worn.scrap and not droid.with_part(worn).in_play)


def of_fading(droid: Droid, part: Part) -> str:
    """That blowing out the part stops the droid."""
    after = droid.with_part(part.worn(1))
    return percent(chance(lambda dice: not after.in_play or dice(rolls.BLOW_OUT_DIE) >= after.score("spark")))


@cache
def _past_hp(die: int, guard: int, hp: int) -> str:
    return percent(chance(lambda dice: rolls.split(dice(die), guard, hp)[1] > 0))


def past_hp(state: State, droid: Droid, attack: Stage) -> dict[rolls.Force, str]:
    guard, hp = state.guard(droid, rolls.DEFENCES[attack][0]), droid.score("hp")
    return {force: _past_hp(die, guard, hp) for force, die in rolls.DAMAGE.items()}


@cache
def highest_pass(target: int, strictly_under: bool) -> int:
    """The highest face of a d20 that passes, or 0."""
    return sum(rolls.passes(face, target, strictly_under) for face in range(1, rolls.SAVE_DIE + 1))
