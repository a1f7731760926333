"""What the readers of pipped and of numbered dice both give: the things that were seen in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2

from bodyparts.vision.area import Area, Axis
from bodyparts.vision.networks import Spot
from bodyparts.vision.pixels import Array

WORKING_SIDE = 640  # pixels along a camera's picture, for all but the reading of numerals
HAND = "a hand is in the way"
COCKED = "a die is cocked"
COVERED = "a die is partly hidden"
UNCLEAR = "a face is unclear"
TOO_FAR = "the dice are too far away"


class View(NamedTuple):
    """A picture, and the same at the camera's full size. `axis` is known only of a camera that looks straight down."""

    picture: Array
    detail: Array
    axis: Axis | None = None

    @classmethod
    def of_photo(cls, photo: Array) -> "View":
        return cls(photo, photo)

    @classmethod
    def of_tray(cls, frame: Array, area: Area) -> "View":
        small = reduced(frame)
        return cls(area.of(small), area.of(frame), area.axis(small))

    @property
    def zoom(self) -> float:
        return float(self.detail.shape[1] / self.picture.shape[1])


def reduced(frame: Array) -> Array:
    scale = WORKING_SIDE / max(frame.shape)
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else frame


@dataclass(frozen=True, eq=False)
class Thing:
    """A die, or something that may be one."""

    spot: Spot
    cut: Array  # a small picture of it
    presence: float  # how far the networks agree that it is a die of some sort
    kind: int  # the likeliest answer, which tells it from other things even if it is no face
    face: int | None  # the same, if it is a face and the reader is sure of it
    doubt: str  # why it cannot be read, or nothing if it can

    @property
    def surely_there(self) -> bool:
        """Whether it is more than a mark on the table."""
        return self.presence > 0.6


@dataclass(frozen=True)
class Sight:
    things: Sequence[Thing]
    hand: bool
