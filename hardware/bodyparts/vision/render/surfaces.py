"""Tables, the things that lie on them, and hands."""

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array, turning
from bodyparts.vision.render.paint import Sprite, any_colour, hsv, mix, noise, soften, spread, tint
from bodyparts.vision.render.styles import glyph


def _pattern(rng: Generator, side: int) -> Array:
    """The grain of one material, about zero."""
    shape, kind = (
        (side, side),
        rng.choice(["plain", "felt", "carpet", "loops", "loops", "wood", "weave", "dots", "stone"]),
    )
    grain: Array = noise(rng, shape, rng.uniform(1, 2)) * rng.uniform(0, 0.05)
    if kind == "felt":
        grain += noise(rng, shape, rng.uniform(1, 4)) * rng.uniform(0.03, 0.15)
    elif kind == "carpet":
        tufts = noise(rng, shape, rng.uniform(1.5, 9), rng.uniform(1, 2))
        grain += np.tanh(tufts * rng.uniform(0.5, 3) - rng.uniform(-1, 2)) * rng.uniform(0.1, 0.6)
    elif kind == "loops":
        # Pile, gravel or foam: rounded cells with dark gaps, lit from one side.
        size = rng.uniform(4, 26)
        gaps = cv2.distanceTransform((rng.random(shape) > 1 / size**2).astype(np.uint8), cv2.DIST_L2, 3) / size
        cells = soften(-gaps * gaps + noise(rng, shape, size / 3) * 0.08, size / 14)
        relief = cv2.Sobel(cells, cv2.CV_32F, 1, 0) * float(size * rng.uniform(0, 0.05))
        grain += (cells + 0.3 + relief) * rng.uniform(0.2, 0.9) + noise(rng, shape, 2) * 0.04
    elif kind == "wood":
        rings = np.sin(noise(rng, shape, rng.uniform(20, 70), 6) * rng.uniform(3, 14))
        grain += rings * rng.uniform(0, 0.15) + noise(rng, shape, rng.uniform(1, 4), 15) * rng.uniform(0.03, 0.2)
    elif kind in ("weave", "dots"):
        down, across = np.sin(
            np.arange(side, dtype=np.float32) * rng.uniform(0.2, 1.8) * [[1], [rng.uniform(0.7, 1.3)]]
        )
        weave = np.outer(down, across) if kind == "weave" else np.add.outer(down, across) - 1.2
        weave = weave.astype(np.float32) + noise(rng, shape, 3) * rng.uniform(0, 0.6)
        grain += np.tanh(weave * rng.uniform(1, 5)) * rng.uniform(-0.6, 0.6)
    elif kind == "stone":
        grain += sum(noise(rng, shape, size) for size in (3, 9, 27)) * rng.uniform(0.03, 0.2)
    return grain


def surface(rng: Generator, side: int) -> Array:
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
    grain = cv2.warpAffine(_pattern(rng, side), matrix, (side, side), borderMode=cv2.BORDER_REFLECT)
    # Wood, card and carpet are often the colour of skin, and must not be taken for a hand.
    brown = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.2, 0.95))
    colour = brown if rng.random() < 0.3 else any_colour(rng)
    return tint(np.maximum(1 + grain, 0.05), colour * 0.9 + 0.02)


def outline(rng: Generator, side: int, size: float) -> Array:
    """The mask of a disc, box, polygon or cable, somewhere in the picture."""
    mask, centre, kind = np.zeros((side, side), np.uint8), rng.uniform(0, side, 2), rng.random()
    angles = np.linspace(0, 2 * np.pi, 32 if kind < 0.3 else int(rng.choice([4, 4, 4, 3, 6])), endpoint=False)
    points = np.column_stack([np.cos(angles + np.pi / 4), np.sin(angles + np.pi / 4)]) * size * 0.65
    points = (points * (1, rng.choice([1, rng.uniform(0.3, 2)]))) @ turning(rng.uniform(0, 7)) + centre
    if kind > 0.8:
        bend = np.linspace(-1, 1, 16)[:, None]
        points = centre + bend * rng.normal(0, side, 2) + bend**2 * rng.normal(0, side / 4, 2)
        cv2.polylines(mask, [points.astype(np.int32)], False, (255,), int(rng.integers(1, 12)), cv2.LINE_AA)
    elif rng.random() < 0.2:
        cv2.polylines(mask, [points.astype(np.int32)], True, (255,), int(rng.integers(1, 9)), cv2.LINE_AA)
    else:
        cv2.fillPoly(mask, [points.astype(np.int32)], (255,), cv2.LINE_AA)
    return mask.astype(np.float32) / 255


def lettering(rng: Generator, side: int, width: float) -> Array:
    """The mask of lines of print, as on a character sheet, beside dice of this width."""
    size = int(np.clip(width * rng.uniform(0.25, 0.9), 8, 48))
    letters = [
        cv2.resize(glyph(letter, 0)[:, 24:72], (size // 2, size), interpolation=cv2.INTER_AREA)
        for letter in "aeostnidg0168.:   "
    ]
    picks = rng.integers(len(letters), size=(side // size + 1, side // (size // 2) + 1))
    page = np.block([[letters[pick] for pick in line] for line in picks])
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(page, matrix, (side, side)).astype(np.float32) / 255


def trinket(rng: Generator, x: float, y: float, width: float) -> Sprite:
    """Something of a die's size that is no die: a coin, a bead, print, stains, or a far tray with dice in it."""
    side = int(width * 1.8)
    mask, marks = np.zeros((2, side, side), np.uint8)
    middle, kind = side // 2, rng.choice(["coin", "bead", "tile", "tray", "print", "stains"])

    def box(layer: Array, centre: Array, size: tuple[float, float]) -> None:
        corners = cv2.boxPoints(((float(centre[0]), float(centre[1])), size, rng.uniform(0, 90)))
        cv2.fillPoly(layer, [(corners * 16).astype(np.int32)], (255,), cv2.LINE_AA, 4)

    if kind in ("coin", "bead") or (kind == "tray" and rng.random() < 0.3):
        cv2.circle(mask, (middle, middle), int(width * 0.55), (255,), -1, cv2.LINE_AA)
    elif kind in ("tile", "tray"):
        box(mask, np.array([middle, middle]), (width, width * rng.uniform(0.7, 1.4)))
    if kind == "bead":
        spot = (middle + rng.normal(0, width * 0.12, 2)).astype(int).tolist()
        cv2.circle(marks, spot, int(width * rng.uniform(0.05, 0.3)), (255,), -1, cv2.LINE_AA)
    elif kind == "tray":
        small = width * rng.uniform(0.08, 0.25)
        for _ in range(rng.choice([1, 1, 2, 3, 5])):
            at = middle + rng.uniform(-0.33, 0.33, 2) * width
            box(marks, at, (small, small))
            cv2.circle(marks, at.astype(int).tolist(), int(small / 5), (60,), -1)
    elif kind == "stains":
        for _ in range(rng.integers(1, 8)):
            spot = (middle + rng.uniform(-0.5, 0.5, 2) * width).astype(int).tolist()
            cv2.circle(marks, spot, int(width * rng.uniform(0.03, 0.13)), (255,), -1, cv2.LINE_AA)
    elif kind == "print" or (kind == "coin" and rng.random() < 0.5):
        text = "".join(rng.choice(list("abegoOQRS80:%#.i"), rng.integers(1, 3)))
        marks[:] = cv2.resize(glyph(text, int(rng.integers(3))), (side, side), interpolation=cv2.INTER_AREA)
    solid, inked = mask.astype(np.float32) / 255, marks.astype(np.float32) / 255
    shading = solid * (1 + noise(rng, solid.shape, width / 2) * rng.uniform(0, 0.2))
    colour = mix(tint(shading, any_colour(rng)), any_colour(rng), inked)
    return Sprite(int(x) - middle, int(y) - middle, colour, np.maximum(solid, inked))


def hand(rng: Generator, shape: tuple[int, ...], tip: tuple[float, float], finger: float) -> Sprite:
    """A hand that reaches for `tip`, as large as the picture. A finger is `finger` pixels wide."""
    heading = turning(rng.uniform(0, 2 * np.pi))
    body, creases, nails = np.zeros((3, *shape[:2]), np.uint8)

    def stroke(layer: Array, start: Array, end: Array, thickness: float, level: int = 255) -> None:
        a, b = ((np.array([start, end]) @ heading) * finger + tip).astype(int).tolist()
        cv2.line(layer, a, b, (level,), max(1, int(thickness * finger)))

    fan, curl = rng.uniform(0, 0.25), rng.uniform(0.45, 1)
    stroke(body, np.array([5.3, 0.4]), np.array([7, 0.4]), 4.1)
    stroke(body, np.array([7, 0.4]), np.array([30, rng.normal(0, 4)]), 3.2)
    for place, length in ((-1, 3.8), (0, 4.2), (1, 3.9), (2, 3), (-2, 3)):
        root = np.array([6.2, -1.3] if place == -2 else [4, place * 1.02])
        angle = -rng.uniform(0.4, 1) if place == -2 else place * fan + rng.normal(0, 0.04)
        step = np.array([-np.cos(angle), np.sin(angle)]) * length * (curl if place else 1)
        stroke(creases, root + step * 0.25, root + step, 1.1)
        stroke(creases, root, root + step, 0.9, 0)
        stroke(body, root, root + step, rng.uniform(0.85, 1.05))
        stroke(nails, root + step * 0.93, root + step * 1.02, 0.55)
        for joint in (0.4, 0.7):
            stroke(creases, root + step * joint - (0, 0.25), root + step * joint + (0, 0.25), 0.05, 110)
    alpha = soften(body.astype(np.float32) / 255, rng.uniform(0.6, 2))
    depth = np.minimum(cv2.distanceTransform(cv2.subtract(body, creases // 255 * 255), cv2.DIST_L2, 3) / finger * 2, 1)
    height = soften(np.sqrt(depth * (2 - depth)), finger * 0.08)
    side_light = cv2.Sobel(height, cv2.CV_32F, 1, 0) * float(finger * rng.normal(0, 0.025))
    shade = 1 - rng.uniform(0.25, 0.6) * (1 - height) + np.clip(side_light, -0.3, 0.3)
    shade += 0.06 * noise(rng, shape, finger) + 0.025 * noise(rng, shape, 2) - soften(creases, 1) * np.float32(0.001)
    skin = hsv(rng.uniform(0, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    nail = soften(nails.astype(np.float32) / 255, 1) * rng.uniform(0, 0.6)
    colour = mix(tint(shade, skin), hsv(0.99, 0.2, float(skin.max())), nail)
    return Sprite(0, 0, colour * spread(alpha), alpha)
