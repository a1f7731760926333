"""What the networks are shown. Training and reading share this file, so that they cannot drift apart."""

from enum import IntEnum
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations do not follow element types. Pictures are rows x columns x BGR.
Array = NDArray[Any]

STRIDE = 4  # pixels to one cell of the finder's maps
FINDER_WIDTH = 18.0  # the die width that the finder knows best; it copes with 12 to 27
CROP = 48
CROP_WIDTHS = 1.85  # die widths across a crop


class Kind(IntEnum):
    """The classifier's answers, apart from the faces, which are 1 to 6."""

    NOTHING = 0
    COCKED = 7
    NOT_PIPPED = 8
    BLURRED = 9
    COVERED = 10


KINDS = 11


def turning(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def finder_input(picture: Array) -> Array:
    """Evens out brightness and contrast locally, so that a die in shadow looks like one in the light."""
    colour = picture.astype(np.float32)
    grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    mean = cv2.blur(grey, (33, 33))
    spread = np.sqrt(np.maximum(cv2.blur(grey * grey, (33, 33)) - mean * mean, 0)) + 4 + 0.06 * mean
    evened: Array = np.clip((colour.transpose(2, 0, 1) - mean) / spread, -5, 5)
    return evened


def crop(picture: Array, x: float, y: float, width: float, turn: float = 0) -> Array:
    """The square about a die, turned by `turn` degrees. What lies beyond the picture is black."""
    shrink = float(width * CROP_WIDTHS / CROP / 1.1)
    if shrink > 1.3:
        # A large die is shrunk by averaging first, or its texture and the sensor's noise would alias.
        reach = 1.4 * width + shrink
        left, top = max(0, int(x - reach)), max(0, int(y - reach))
        part = picture[top : int(y + reach), left : int(x + reach)]
        picture = cv2.resize(part, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        x, y, width = (x - left + 0.5) / shrink - 0.5, (y - top + 0.5) / shrink - 0.5, width / shrink
    scale = CROP / (CROP_WIDTHS * width)
    matrix: Array = cv2.getRotationMatrix2D((float(x), float(y)), turn, float(scale))
    matrix[:, 2] += ((CROP - 1) / 2 - x, (CROP - 1) / 2 - y)
    return cv2.warpAffine(picture, matrix, (CROP, CROP), flags=cv2.INTER_LINEAR)


def classifier_input(crops: Array) -> Array:
    """Scales each crop by the contrast of its middle, where the face is."""
    batch = crops.astype(np.float32)
    middle = np.ascontiguousarray(batch[:, 12:-12, 12:-12])
    mean = middle.mean(axis=(1, 2), keepdims=True)
    spread = (middle - mean).std(axis=(1, 2, 3), keepdims=True) + 3
    batch -= np.tile(mean, (1, 1, CROP, 1))
    batch /= spread
    scaled: Array = np.clip(batch, -5, 5, out=batch).transpose(0, 3, 1, 2)
    return scaled
