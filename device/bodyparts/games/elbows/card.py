"""The payload of a station or a soft key."""

from collections.abc import Iterable
from typing import Literal

from bodyparts.gamekit import Station, shorten
from bodyparts.games.elbows.anatomy import PIECES, Piece
from bodyparts.games.elbows.state import Fighter

# In bytes, so that the whole stays under 512.
LONGEST_TEXT = 48


class Card(Station, frozen=True, kw_only=True):
    """A fighter. A set of pieces is a number, with a bit for each in the order of `PIECES`."""

    off: int = 0
    broken: int = 0
    struck: int = 0
    sturdy: bool = False
    enemy: bool = False
    facing: str = ""
    # The kind of gear in each slot.
    gear: dict[str, str] = {}  # noqa: RUF012 (msgspec copies an empty default)
    # Name, shots and capacity. With none, `detail` takes their place.
    lines: tuple[tuple[str, int, int], ...] = ()
    face: int = 0
    doing: Literal["", "turn", "out", "key"] = ""


def packed(pieces: Iterable[Piece]) -> int:
    return sum(1 << PIECES.index(piece) for piece in set(pieces))


def unpacked(bits: int) -> list[Piece]:
    return [piece for at, piece in enumerate(PIECES) if bits >> at & 1]


def portrait(fighter: Fighter, value: str, detail: str, *, enemy: bool = False, n: int = 0) -> Card:
    return Card(
        n=n,
        title=shorten(fighter.name, LONGEST_TEXT),
        value=shorten(value, LONGEST_TEXT),
        detail=shorten(detail, LONGEST_TEXT),
        off=packed(fighter.off),
        broken=packed(fighter.broken),
        sturdy=fighter.build.frame == "sturdy",
        enemy=enemy,
        facing=fighter.facing or "",
        gear={slot: item.gear.kind for slot, item in fighter.carried().items()},
    )
