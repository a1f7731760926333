"""The marks on numbered dice. They are distance fields, positive in the ink, so that any weight can be cut from one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bodyparts.vision.pixels import Array, turning

TALL, MARGIN = 40, 10  # a glyph's pixels
TEXELS = 72  # across a face
# From a face's centre to its texture's edge, in radii of the largest circle in the face.
EXTENT = {4: 1.7, 6: 1.1, 8: 1.6, 10: 1.5, 12: 1.25, 20: 1.6}
FAR = -0.3


@dataclass(frozen=True)
class Glyph:
    """Lengths are in its own height."""

    field: Array
    width: float
    stroke: float


def traced(mask: Array) -> Glyph:
    left, top, wide, tall = cv2.boundingRect(mask)
    size = (max(2, round(wide / tall * TALL * 2)), TALL * 2)
    inked = np.pad(cv2.resize(mask[top : top + tall, left : left + wide], size) > 127, MARGIN * 2).astype(np.uint8)
    inside, outside = (cv2.distanceTransform(each, cv2.DIST_L2, 5) for each in (inked, 1 - inked))
    distance = np.where(inked, inside - 0.5, 0.5 - outside) / np.float32(TALL * 2)
    halved = cv2.resize(distance, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return Glyph(halved, wide / tall, 2 * float(np.percentile(distance[inked > 0], 95)))


@lru_cache(8192)
def letter(font: str | None, character: str) -> Glyph:
    """From a font's file, or else from the font that comes with Pillow."""
    image = Image.new("L", (256, 256))
    typeface = ImageFont.truetype(font, 110) if font else ImageFont.load_default(110)
    ImageDraw.Draw(image).text((128, 128), character, 255, typeface, anchor="mm")
    return traced(np.asarray(image))


@lru_cache(8192)
def scribble(seed: int) -> Glyph:
    """A rune of a few strokes and rings, which no font has."""
    rng, mask = np.random.default_rng(seed), np.zeros((128, 128), np.uint8)
    points = rng.permutation(np.indices((4, 4)).reshape(2, -1).T)[: rng.integers(6, 9)] * 30 + 19
    cv2.polylines(mask, [points[:-1].astype(np.int32)], bool(rng.random() < 0.5), (255,), 11)
    cv2.circle(mask, (points[-1] * 0.7 + 19).astype(int).tolist(), int(rng.integers(12, 26)), (255,), 10)
    return traced(mask)


BAR = traced(np.full((80, 12), 255, np.uint8))
DASH = traced(np.full((12, 60), 255, np.uint8))
_FOUR = np.array([[(8, 8), (8, 58), (62, 58)], [(46, 22), (46, 58), (46, 88)]], np.int32)
OPEN_FOUR = traced(cv2.polylines(np.zeros((96, 72), np.uint8), list(_FOUR), False, (255,), 12))
DOT = traced(cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 30, (255,), -1))


@dataclass(frozen=True)
class Lettering:
    """How one make of die is numbered. Lengths are in a numeral's height, unless they say otherwise."""

    font: str | None = None
    height: float = 1.25  # in radii of the largest circle in a face
    narrow: float = 0.9
    stroke: float = 0.15
    gap: float = 0.1
    drop: float = 0
    turn: float = 0  # radians
    plain_one: bool = False
    open_four: bool = False
    six: str = "dot"  # what tells 6 from 9: "dot", "bar", "under" for a dot below, or "" for nothing
    six_size: float = 0.19
    zero: bool = True  # a d10 shows 0 for 10
    tens: bool = False  # a percentile die
    bottom_read: bool = False  # a d4 that shows its number along the table, and not at its point
    emblems: Mapping[int, Glyph] = field(default_factory=dict)  # in place of those numerals

    def text(self, sides: int, value: int) -> str:
        if self.tens:
            return f"{value % 10}0"
        return "0" if sides == value == 10 and self.zero else str(value)


# A glyph, its centre, its width and height against its own, and how much bolder it is cut.
Placed = tuple[Glyph, tuple[float, float], tuple[float, float], float]


def _set(lettering: Lettering, sides: int, value: int) -> list[Placed]:
    if emblem := lettering.emblems.get(value):
        size = 1.15 / max(1, emblem.width)
        return [(emblem, (0, 0), (size, size), 0)]
    text = lettering.text(sides, value)
    drawn = {"1": BAR if lettering.plain_one else None, "4": OPEN_FOUR if lettering.open_four else None}
    glyphs = [drawn.get(digit) or letter(lettering.font, digit) for digit in text]
    natural = sum(glyph.width for glyph in glyphs)
    narrow = min(lettering.narrow, (1.65 / lettering.height - lettering.gap) / natural)
    weight = (lettering.stroke - letter(lettering.font, "0").stroke) / 2
    # Thinning a font much would break its hairlines.
    weight = max(weight, -0.012)
    gap = lettering.gap + 2 * max(weight, 0) + (0.08 if text == "11" else 0)
    x = -(natural * narrow + gap * (len(glyphs) - 1)) / 2
    mark = lettering.six if text in ("6", "9") else ""
    size = lettering.six_size
    x, y = x - (size / 3 if mark == "dot" else 0), -0.08 if mark in ("bar", "under") else 0
    placed: list[Placed] = []
    for glyph in glyphs:
        bolder = (lettering.stroke - glyph.stroke) / 2 if glyph is BAR or glyph is OPEN_FOUR else weight
        placed.append((glyph, (x + glyph.width * narrow / 2, y), (narrow, 1), bolder))
        x += glyph.width * narrow + gap
    if mark == "dot":
        placed.append((DOT, (x - gap + 0.07 + size / 2, 0.5 - size / 2), (size, size), 0))
    elif mark == "under":
        placed.append((DOT, (0, y + 0.6 + size / 2), (size, size), 0))
    elif mark == "bar":
        placed.append((DASH, (0, y + 0.6 + size / 3), (natural * narrow / DASH.width, size * 0.65), 0))
    return placed


def _engrave(face: Array, placed: list[Placed], frame: Array, origin: Array) -> None:
    """`frame` and `origin` take a numeral's coordinates to the face's texels."""
    height = float(np.hypot(*frame[:, 1]))
    for glyph, centre, size, bolder in placed:
        linear = frame * size / TALL
        middle = (np.array(glyph.field.shape[::-1]) - 1) / 2
        matrix = np.column_stack([linear, origin + frame @ centre - linear @ middle])
        cut = cv2.warpAffine(glyph.field, matrix, (TEXELS, TEXELS), borderValue=(-9,))
        np.maximum(face, (cut * size[1] + bolder) * (height / TEXELS), out=face)


def face_field(lettering: Lettering, sides: int, values: list[int]) -> Array:
    """One face's distance field, in its own width. A d4's has three values, clockwise from the top corner."""
    face = np.full((TEXELS, TEXELS), FAR / 4, np.float32)
    radius, middle = TEXELS / 2 / EXTENT[sides], np.full(2, (TEXELS - 1) / 2)
    for index, value in enumerate(values):
        frame = turning(lettering.turn + index * 2 * np.pi / 3) * radius
        down = lettering.drop * lettering.height
        if sides == 4:
            down += 0.88 - lettering.height / 2 if lettering.bottom_read else -0.32 - lettering.height / 2
        _engrave(face, _set(lettering, sides, value), frame * lettering.height, middle + frame @ (0, down))
    return face
