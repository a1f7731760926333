"""The odds that are shown before a choice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from bodyparts.games.elbows import anatomy
from bodyparts.games.elbows.anatomy import D20, Piece
from bodyparts.games.elbows.setup import Articulation, Frame, Kind
from bodyparts.games.elbows.state import Fighter


@lru_cache(maxsize=512)
def misses(kind: Kind, frame: Frame, articulation: Articulation, off: tuple[Piece, ...] = ()) -> int:
    """The faces of one die that knock nothing off."""
    return sum(not anatomy.blow(kind, face, frame, articulation, off).outcomes for face in range(1, D20 + 1))


def to_hit(kinds: Sequence[Kind], target: Fighter) -> Fraction:
    """The chance that at least one of these weapons' dice can knock something off."""
    missed = prod(misses(kind, target.build.frame, target.build.articulation, target.off) for kind in kinds)
    return Fraction(D20 ** len(kinds) - missed, D20 ** len(kinds))


def percent(value: Fraction) -> str:
    """Exact for up to two d20, whose chances are whole quarters of a per cent."""
    return f"{100 * value.numerator / value.denominator:g}%"


def trade_off(frame: Frame, articulation: Articulation) -> str:
    """A build's steps, and the share of blows that it resists."""
    moving, acting = anatomy.steps(articulation, ())
    return f"Steps {moving}/{acting}, safe {percent(Fraction(misses('tool', frame, articulation), D20))}"
