"""What the networks for numbered dice are shown. Training and reading share this file."""

from enum import IntEnum

import cv2
import numpy as np

from bodyparts.vision.pixels import Array

SIDES = (4, 6, 8, 10, 12, 20)
POSE_CROP, POSE_WIDTHS = 48, 1.7  # pixels and die widths across the pose network's crop
POSE_CELLS = 12
FACE_CROP = 32
# From a face's centre to its crop's edge, in radii of the largest circle in the face.
REACH = {6: 1.05, 8: 1.4, 10: 1.35, 12: 1.1, 20: 1.35}
FACE_ANSWERS = 21  # no numeral, then 1 to 20
# The corners of a d4's side in its crop: the point, then the base from left to right.
D4_SIDE = np.array([(0, -1.25), (-1.3, 0.95), (1.3, 0.95)])


class Shape(IntEnum):
    """The pose network's answers, apart from the shapes, which are 0 to 5 in the order of `SIDES`."""

    PIPPED = 6
    NOTHING = 7


class Map(IntEnum):
    """What the pose network says at each cell, of the face that is nearest. Lengths are in half crops."""

    FACE = 0  # a face's centre is here, or a d4's point
    CORNER = 1  # a corner of a d4's base is here
    OFFSET = 2  # x and y, from the cell to that place
    TILT = 4  # x and y: the face's normal, across the line of sight
    SIZE = 6  # the logarithm of its crop's half width
    SKEW = 7  # two values: how much longer it looks along x than along y, and along one diagonal than the other
    HIDDEN = 9  # whether something lies over it
    SHAPE = 10  # a score for each shape, to be averaged over the cells


MAPS = Map.SHAPE + Shape.NOTHING + 1
CELL_CENTRES = (np.indices((POSE_CELLS, POSE_CELLS))[::-1] + 0.5) / (POSE_CELLS / 2) - 1


def sample(picture: Array, centre: Array, axes: Array, side: int) -> Array:
    """A square crop. The columns of `axes` lead from its centre to its right and bottom edges, in the picture."""
    shrink = float(np.hypot(*axes).min()) / side
    if shrink > 1.6:
        # A large die is shrunk by averaging first, or its texture and the sensor's noise would alias.
        reach, size = abs(axes).sum(axis=1) + 2 * shrink, np.array(picture.shape[1::-1])
        left, top = corner = np.clip(centre - reach, 0, np.maximum(size - 2 * shrink, 0)).astype(int)
        right, bottom = np.maximum(centre + reach, corner + 2 * shrink).astype(int)
        part = picture[top:bottom, left:right]
        picture = cv2.resize(part, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        centre, axes = (centre - corner + 0.5) / shrink - 0.5, axes / shrink
    matrix = np.empty((2, 3))
    matrix[:, :2] = axes / side
    matrix[:, 2] = centre - (axes[:, 0] + axes[:, 1]) * (1 - 0.5 / side)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    doubled = cv2.warpAffine(picture, matrix, (2 * side, 2 * side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(doubled, (side, side), interpolation=cv2.INTER_AREA)


def d4_sides(point: Array, base: Array) -> list[tuple[Array, Array]]:
    """The centre and axes of an upright crop of each side of a d4, from its point and the corners of its base."""
    offsets = base - base.mean(axis=0)
    base = base[np.argsort(-np.arctan2(offsets[:, 1], offsets[:, 0]))]
    unit = np.linalg.inv(np.column_stack([D4_SIDE, np.ones(3)]))
    fits = [(unit @ np.array([point, base[index - 1], base[index]])).T for index in range(3)]
    return [(fit[:, 2], fit[:, :2]) for fit in fits]


def network_input(crops: Array) -> Array:
    """Scales each crop by the contrast of its middle."""
    batch, edge = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C"), crops.shape[1] // 5
    middle = batch[..., edge:-edge, edge:-edge]
    batch -= middle.mean(axis=(2, 3), keepdims=True)
    batch /= np.sqrt((middle * middle).mean(axis=(1, 2, 3), keepdims=True)) + 2
    scaled: Array = np.clip(batch, -5, 5, out=batch)
    return scaled


def answer_columns(shape: int) -> tuple[slice, slice]:
    """The face network's score for a face is the sum of one that all shapes share, and one that is the shape's own."""
    first, count = (shape + 1) * FACE_ANSWERS, SIDES[shape] + 1
    return slice(0, count), slice(first, first + count)
