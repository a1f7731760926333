"""Batches for the three networks, drawn from the rendered shards."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.numbered.pixels import (
    CELL_CENTRES,
    D4_SIDE,
    FACE_CROP,
    POSE_CELLS,
    POSE_CROP,
    POSE_WIDTHS,
    Map,
    Shape,
    d4_sides,
    network_input,
    sample,
)
from bodyparts.vision.pixels import FINDER_WIDTH, STRIDE, Array, finder_input
from bodyparts.vision.render.paint import soften
from training.numbered.scenes import SCENES
from training.scenes import SIDE

MOSAIC = 96  # pixels across the finder's pictures
D4 = 0
CROP = np.dtype([("scene", "i"), ("centre", "f", 2), ("axes", "f", (2, 2)), ("shape", "i"), ("value", "i")])


class Scenes:
    def __init__(self, folder: Path) -> None:
        shards = [path.name.removesuffix("labels.npy") for path in sorted(folder.glob("*-labels.npy"))]
        self.pictures = [p for s in shards for p in np.asarray(np.load(folder / f"{s}pictures.npy", "r"))]
        self.hands = np.concatenate([np.load(folder / f"{shard}hands.npy") for shard in shards])
        labels = [np.load(folder / f"{shard}labels.npy") for shard in shards]
        for number, each in enumerate(labels):
            each["scene"] += number * SCENES
        every = np.concatenate(labels)
        self.dice = every[every["shape"] != Shape.NOTHING]
        self.trinkets = every[every["shape"] == Shape.NOTHING]
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self.pictures) + 1))

    def dice_in(self, scene: int) -> Array:
        dice: Array = self.dice[self._starts[scene] : self._starts[scene + 1]]
        return dice


def _turns(angles: Array) -> Array:
    return np.moveaxis(np.array([[np.cos(angles), -np.sin(angles)], [np.sin(angles), np.cos(angles)]]), 2, 0)


def _skews(rng: Generator, size: int, spread: float) -> Array:
    a, b = rng.normal(0, spread, (2, size))
    return np.moveaxis(np.array([[1 + a, b], [b, 1 - a]]), 2, 0)


def _developed(rng: Generator, cut: Array) -> Array:
    """As another camera might have taken it, of a die in other colours."""
    chance = rng.random()
    if chance < 0.12:
        # So much contrast that the shadows are black and the colours burn out.
        gain = rng.uniform(1.2, 2.5) * 128 / (float(cut.mean()) + 50)
        cut = cv2.addWeighted(cut, gain, cut, 0, -gain * float(cut.mean()) * rng.uniform(0.1, 0.7))
    elif chance < 0.24:
        cut = soften(cut, rng.uniform(0.4, 0.9))
    elif chance < 0.42:
        amount = rng.uniform(0.4, 1.5)
        cut = cv2.addWeighted(cut, 1 + amount, soften(cut, 1), -amount, 0)
    if rng.random() < 0.3:
        # Fresh grain, so that a hard example cannot be learnt by heart.
        grain = rng.standard_normal(cut.shape, np.float32)
        cut = cv2.addWeighted(cut, 1, grain, rng.uniform(0.02, 0.1) * float(cut.std()), 0, dtype=cv2.CV_8U)
    cut = cut[..., rng.permutation(3)]
    return 255 - cut if rng.random() < 0.07 else cut


def _mosaic(scenes: Scenes, rng: Generator) -> tuple[Array, Array, list[tuple[float, float, float, float]]]:
    """Four scenes at the finder's scale, or one so near that a numeral is as large as a die should be."""
    picture, hand, dice = np.zeros((MOSAIC, MOSAIC, 3), np.uint8), np.zeros((MOSAIC, MOSAIC), np.uint8), []
    whole = rng.random() < 0.22
    x, y = (MOSAIC, MOSAIC) if whole else rng.choice([32, 40, 48, 56, 64], 2).tolist()
    for left, top, right, bottom in ((0, 0, x, y), (x, 0, MOSAIC, y), (0, y, x, MOSAIC), (x, y, MOSAIC, MOSAIC)):
        wide, tall, index = right - left, bottom - top, int(rng.integers(len(scenes.pictures)))
        if not (wide and tall):
            continue
        side = max(wide, tall, int(SIDE * (rng.uniform(0.5, 1.2) if whole else rng.uniform(0.2, 0.42))))
        across, down = rng.integers([side - wide + 1, side - tall + 1]).tolist()
        for layer, source in ((picture, scenes.pictures[index]), (hand, scenes.hands[index])):
            resized = cv2.resize(source, (side, side), interpolation=cv2.INTER_AREA)
            layer[top:bottom, left:right] = resized[down : down + tall, across : across + wide]
        if not scenes.hands[index].any():
            picture[top:bottom, left:right] = _developed(rng, picture[top:bottom, left:right].copy())
        for die in scenes.dice_in(index):
            u, v = ((die["centre"] + 0.5) * side / SIDE - 0.5 - (across, down)).tolist()
            width = float(die["width"]) * side / SIDE
            # A die that is cut off or covered need not be found, but it is no mistake to find it.
            inset = min(u, v, wide - u, tall - v) / width
            if inset > -0.3:
                clear = inset > 0.25 and die["faces"]["hidden"][0] < 0.6
                dice.append((u + left, v + top, width, float(clear)))
    return picture, hand, dice


def finder_batch(scenes: Scenes, rng: Generator, size: int) -> tuple[Array, Array]:
    """Pictures, and for each cell: die, how much that counts, offset x and y, log width, and hand."""
    cells = MOSAIC // STRIDE
    inputs, targets, grid = [], np.zeros((size, 6, cells, cells), np.float32), np.indices((cells, cells))[::-1]
    for target in targets:
        picture, hand, dice = _mosaic(scenes, rng)
        inputs.append(finder_input(picture))
        target[1] = 1
        target[5] = cv2.resize(hand, (cells, cells), interpolation=cv2.INTER_AREA) / 255
        for x, y, width, clear in dice:
            offset = np.array([x, y])[:, None, None] / STRIDE - grid
            distance = np.hypot(*offset)
            if width < 38:
                target[1][distance < max(1.3, width / STRIDE * 0.35)] = 0
            if clear and 11 < width < 29:
                core = distance < 0.9
                target[0][core] = target[1][core] = 1
                target[2:4, core], target[4][core] = offset[:, core], np.log(width / FINDER_WIDTH)
    return np.array(inputs), targets


def _no_die(scenes: Scenes, rng: Generator) -> tuple[int, Array, float]:
    """A trinket, the table, a gap between dice, one numeral, or a whole group."""
    if rng.random() < 0.2:
        trinket = scenes.trinkets[rng.integers(len(scenes.trinkets))]
        return trinket["scene"], trinket["centre"], trinket["width"]
    while True:
        index = int(rng.integers(len(scenes.pictures)))
        dice = scenes.dice_in(index)
        centre, width = rng.uniform(10, SIDE - 10, 2), np.exp(rng.uniform(np.log(20), np.log(90)))
        if len(dice) and rng.random() < 0.55:
            near = dice[rng.integers(len(dice))]
            factor, reach = [(1, 0.6), (0.38, 0.22), (2.6, 0.3)][rng.choice(3, p=[0.35, 0.5, 0.15])]
            centre = rng.normal(near["centre"], reach * near["width"])
            width = near["width"] * factor * rng.uniform(0.8, 1.25)
        close = np.hypot(*(dice["centre"] - centre).T) < 0.45 * dice["width"]
        if centre.min() > 0 and centre.max() < SIDE and not (close & (abs(np.log(dice["width"] / width)) < 0.62)).any():
            return index, centre, width


def _stretch_of(axes: Array) -> Array:
    """The logarithm of the size, and the two skews, of matrices whose turn does not matter."""
    square = axes @ axes.swapaxes(-1, -2) + 1e-6 * np.eye(2)
    a, b, c = square[..., 0, 0], square[..., 0, 1], square[..., 1, 1]
    uneven = np.hypot((a - c) / 2, b) + 1e-9
    skew = np.arctanh(np.minimum(uneven / ((a + c) / 2), 0.99)) / 2 / uneven
    return np.stack([np.log(np.maximum(a * c - b * b, 1e-12)) / 4, skew * (a - c) / 2, skew * b], axis=-1)


def pose_batch(scenes: Scenes, rng: Generator, size: int, picks: Array) -> tuple[Array, Array, Array, Array]:
    """Crops of the dice in `picks` and then of no die, their shapes, their maps, and how much each value counts."""
    dice = np.zeros(size, scenes.dice.dtype)
    dice[: len(picks)], dice["shape"][len(picks) :] = scenes.dice[picks], Shape.NOTHING
    for die in dice[len(picks) :]:
        die["scene"], die["centre"], die["width"] = _no_die(scenes, rng)
    turns = _turns(rng.uniform(0, 2 * np.pi, size))
    turns[rng.random(size) < 0.5, :, 0] *= -1
    reach = dice["width"] * POSE_WIDTHS / 2 * np.exp(np.clip(rng.normal(0, 0.1, size), -0.3, 0.3))
    axes = turns @ _skews(rng, size, 0.025) * reach[:, None, None]
    centres = dice["centre"] + rng.normal(0, 0.055, (size, 2)) * dice["width"][:, None]
    crops = [
        _developed(rng, sample(scenes.pictures[index], centre, each, POSE_CROP))
        for index, centre, each in zip(dice["scene"], centres, axes, strict=True)
    ]

    faces, inverse, d4 = dice["faces"], np.linalg.inv(axes), (dice["shape"] == D4)[:, None]
    order = np.arange(faces.shape[1])
    corner, face = d4 & (order > 0) & (order < 4), np.where(d4, order == 0, faces["facing"] > 0.3)
    places = (faces["centre"] - centres[:, None]) @ inverse.swapaxes(1, 2)
    offsets = places[..., None] - CELL_CENTRES.reshape(2, -1)
    distances = np.where((face | corner)[..., None], np.hypot(offsets[:, :, 0], offsets[:, :, 1]), 9)
    rows, nearest, distance = np.arange(size)[:, None], distances.argmin(axis=1), distances.min(axis=1)
    heat = np.clip((0.2 - distance) / 0.08, 0, 1)
    is_corner, hidden = corner[rows, nearest], faces["hidden"][rows, nearest]
    # A face that is seen nearly edge-on may be found or not.
    counts = is_corner | (faces["facing"][rows, nearest] > 0.6)
    maps, weights = np.zeros((2, size, Map.SHAPE, POSE_CELLS**2), np.float32)
    maps[:, Map.FACE], maps[:, Map.CORNER] = heat * ~is_corner, heat * is_corner
    maps[:, Map.OFFSET : Map.TILT] = np.take_along_axis(offsets, nearest[:, None, None], axis=1)[:, 0]
    described = np.concatenate([faces["tilt"] @ turns, _stretch_of(inverse[:, None] @ faces["axes"])], axis=2)
    maps[:, Map.TILT : Map.HIDDEN], maps[:, Map.HIDDEN] = described[rows, nearest].swapaxes(1, 2), hidden > 0.1
    weights[:, : Map.OFFSET] = ((counts | (distance > 0.22)) & (dice["shape"] < Shape.PIPPED)[:, None])[:, None]
    weights[:, Map.OFFSET :] = (heat * counts * np.where(hidden > 0.5, 0.2, 1))[:, None]
    weights[:, Map.TILT : Map.HIDDEN] *= ~is_corner[:, None]
    weights[:, Map.HIDDEN] = heat * counts * ((hidden == 0) | (hidden > 0.18))
    return network_input(np.array(crops)), dice["shape"].astype(np.int64), maps, weights


def face_crops(scenes: Scenes) -> Array:
    """Every face that is seen squarely enough to be a top face, and every side of a d4 that has pixels enough."""
    dice, rows = scenes.dice[scenes.dice["shape"] < Shape.PIPPED], []
    for die in dice:
        faces = die["faces"]
        if die["shape"] == D4:
            if faces["hidden"][:4].max() < 0.6 and faces["hidden"][0] == 0:
                for centre, axes in d4_sides(faces["centre"][0], faces["centre"][1:4]):
                    if np.linalg.det(axes) / np.hypot(*axes[:, 0]) > max(10, 0.14 * die["width"]):
                        rows.append((die["scene"], centre, axes, D4, faces["value"][0]))
            continue
        # A face with only its very edge hidden is left out, as it may fairly be read or refused.
        for face in faces[(faces["facing"] > 0.8) & ((faces["hidden"] < 0.05) | (faces["hidden"] > 0.18))]:
            if face["hidden"] < 0.7:
                value = 0 if face["hidden"] > 0.18 else face["value"]
                rows.append((die["scene"], face["centre"], face["axes"], die["shape"], value))
    return np.array(rows, CROP)


def _misplaced(rng: Generator, sides: Array) -> Array:
    """Crops of d4 sides, as they fall when the die's point and corners are found a little off."""
    edges = np.hypot(*sides["axes"][:, :, 0].T) * np.ptp(D4_SIDE[:, 0])
    corners = sides["centre"][:, None] + D4_SIDE @ sides["axes"].swapaxes(1, 2)
    corners += rng.normal(0, [[0.028], [0.014], [0.014]], corners.shape) * edges[:, None, None]
    fits = np.linalg.solve(np.column_stack([D4_SIDE, np.ones(3)]), corners).swapaxes(1, 2)
    moved = sides.copy()
    moved["centre"], moved["axes"] = fits[..., 2], fits[..., :2]
    return moved


def face_batch(scenes: Scenes, rng: Generator, crops: Array) -> tuple[Array, Array, Array]:
    """Crops, their answers, and which way is up in each. A few miss their face, and so have no numeral."""
    size, d4 = len(crops), crops["shape"] == D4
    crops = crops.copy()
    crops[d4] = _misplaced(rng, crops[d4])
    angles = np.where(d4, 0, rng.uniform(0, 2 * np.pi, size))
    zoom = np.exp(rng.normal(0, 0.065, size))[:, None, None]
    spreads = np.where(d4, 0.02, rng.choice([0.04, 0.04, 0.09], size))[:, None, None]
    shifts, missed = rng.normal(0, spreads, (size, 2, 1)), (rng.random(size) < 0.02) & ~d4
    shifts[missed] = _turns(rng.uniform(0, 7, missed.sum()))[:, :, :1] * rng.uniform(0.65, 0.85)
    centres = crops["centre"] + (crops["axes"] @ shifts)[..., 0]
    axes = crops["axes"] @ _skews(rng, size, 0.035) @ _turns(angles) * zoom
    cuts = [
        _developed(rng, sample(scenes.pictures[index], centre, each, FACE_CROP))
        for index, centre, each in zip(crops["scene"], centres, axes, strict=True)
    ]
    up = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    return network_input(np.array(cuts)), np.where(missed, 0, crops["value"]).astype(np.int64), up
