"""The part of the picture that the GM marked as the tray."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bodyparts.vision.pixels import Array

Fraction = Annotated[float, Meta(ge=0, le=1)]


class Axis(NamedTuple):
    """The point straight below the lens, in an area's pixels, and the whole picture's long side."""

    x: float
    y: float
    span: int


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """Edges as fractions of the picture, so that a mark outlives a change of resolution."""

    left: Fraction = 0
    top: Fraction = 0
    right: Fraction = 1
    bottom: Fraction = 1

    def __post_init__(self) -> None:
        if min(self.right - self.left, self.bottom - self.top) < 0.15:
            raise ValueError("The tray must span at least 15% of the picture each way. Mark a larger area.")

    def corner(self, picture: Array) -> tuple[int, int]:
        return round(self.left * picture.shape[1]), round(self.top * picture.shape[0])

    def of(self, picture: Array) -> Array:
        left, top = self.corner(picture)
        return picture[top : round(self.bottom * picture.shape[0]), left : round(self.right * picture.shape[1])]

    def axis(self, picture: Array) -> Axis:
        left, top = self.corner(picture)
        return Axis(picture.shape[1] / 2 - left, picture.shape[0] / 2 - top, max(picture.shape[:2]))
