"""Batches for both networks, drawn from the rendered shards."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.networks import Networks, shrunk
from bodyparts.vision.pixels import (
    CROP,
    FINDER_WIDTH,
    KINDS,
    STRIDE,
    Array,
    Kind,
    classifier_input,
    crop,
    finder_input,
    turning,
)
from bodyparts.vision.render.paint import soften
from training.scenes import SIDE, nothing

CELLS = SIDE // 2 // STRIDE


class Scenes:
    def __init__(self, folder: Path) -> None:
        shards = [path.name.removesuffix("labels.npy") for path in sorted(folder.glob("*-labels.npy"))]
        self.pictures = [p for s in shards for p in np.asarray(np.load(folder / f"{s}pictures.npy", "r"))]
        self.hands = np.concatenate([np.load(folder / f"{shard}hands.npy") for shard in shards])
        self.labels = np.concatenate([np.load(folder / f"{shard}labels.npy") for shard in shards])


def examples(scenes: Scenes) -> Array:
    """What the classifier learns from, as rows of a scene's number and a label.

    They are the labelled things that can be seen at all, and the packaged finder's mistakes: places with no die,
    and dice that it frames badly. It often frames one face of a cocked die, which then looks flat.
    """
    networks, rows = Networks(), []
    for index, (picture, labels) in enumerate(zip(scenes.pictures, scenes.labels, strict=True)):
        labels = labels[labels[:, 2] > 0]
        visible = [label for label in labels.tolist() if _shows(crop(picture, *label[:3]))]
        rows += [[index, *label] for label in visible]
        for spot in networks.finder.find(shrunk(picture, 0.5), 0.5)[0]:
            if not _is_labelled(labels, spot.x, spot.y, spot.width):
                rows.append([index, *nothing(spot.x, spot.y, spot.width)])
            for x, y, width, *answer in visible:
                aside, zoom = np.hypot(spot.x - x, spot.y - y) / width, abs(np.log(spot.width / width))
                if aside < 0.42 and zoom < 0.45 and (aside > 0.12 or zoom > 0.18):
                    rows.append([index, spot.x, spot.y, spot.width, *answer])
    return np.array(rows)


def _shows(cut: Array) -> bool:
    return bool(np.ptp(cv2.cvtColor(cut[15:-15, 15:-15], cv2.COLOR_BGR2GRAY)) > 14)


def _is_labelled(rows: Array, x: float, y: float, width: float) -> bool:
    close = np.hypot(rows[:, 0] - x, rows[:, 1] - y) < 0.42 * rows[:, 2]
    return bool((close & (abs(np.log(rows[:, 2] / width)) < 0.6)).any())


def _recoloured(rng: Generator, picture: Array) -> Array:
    picture = picture[..., rng.permutation(3)]
    return np.ascontiguousarray(255 - picture if rng.random() < 0.06 else picture)


def finder_batch(scenes: Scenes, rng: Generator, size: int) -> tuple[Array, Array]:
    """Pictures, and for each cell: die, how much that counts, offset x and y, log width, and hand."""
    inputs, targets = [], np.zeros((size, 6, CELLS, CELLS), np.float32)
    grid = np.indices((CELLS, CELLS))[::-1]
    for target, index in zip(targets, rng.integers(len(scenes.labels), size=size), strict=True):
        picture = cv2.resize(scenes.pictures[index], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        rows, hand = scenes.labels[index].copy(), scenes.hands[index]
        for axis in (0, 1):
            if rng.random() < 0.5:
                picture, hand = np.flip(picture, 1 - axis), np.flip(hand, 1 - axis)
                rows[:, axis] = SIDE - 1 - rows[:, axis]
        if rng.random() < 0.5:
            picture, hand, rows[:, :2] = picture.swapaxes(0, 1), hand.T, rows[:, 1::-1].copy()
        inputs.append(finder_input(np.ascontiguousarray(picture) if hand.any() else _recoloured(rng, picture)))
        target[1] = 1
        target[5] = cv2.resize(np.ascontiguousarray(hand), (CELLS, CELLS), interpolation=cv2.INTER_AREA) / 255
        for x, y, width, kind in rows[(rows[:, 2] > 0) & (rows[:, 2] < 76), :4].tolist():
            offset = np.array([x - 0.5, y - 0.5])[:, None, None] / 2 / STRIDE - grid
            distance = np.hypot(*offset)
            # At this size a faint die looks like a blank tile. Proposing a tile costs less than missing a die.
            target[1][distance < width / 2 / STRIDE * 0.4] = 0.3 if kind == Kind.NOTHING else 0
            if kind != Kind.NOTHING and width < 58:
                core = distance < 0.9
                target[0][core], target[1][core] = 1, 0.3 if kind in (Kind.BLURRED, Kind.COVERED) else 1
                target[2:4, core], target[4][core] = offset[:, core], np.log(width / 2 / FINDER_WIDTH)
    return np.array(inputs), targets


def _no_die(scenes: Scenes, rng: Generator) -> Array:
    """Background, a gap between dice, one pip, or a whole group: whatever a finder might propose in error."""
    while True:
        index = rng.integers(len(scenes.labels))
        rows = scenes.labels[index][scenes.labels[index][:, 2] > 0]
        centre, width = rng.uniform(10, SIDE - 10, 2), np.exp(rng.uniform(np.log(16), np.log(60)))
        if len(rows) and rng.random() < 0.55:
            x, y, near = rows[rng.integers(len(rows)), :3]
            factor, reach = [(1, 0.6), (0.35, 0.25), (2.6, 0.4)][rng.choice(3, p=[0.5, 0.35, 0.15])]
            centre, width = rng.normal((x, y), reach * near), near * factor * rng.uniform(0.8, 1.25)
        inside = centre.min() > 0 and centre.max() < SIDE
        if inside and 10 < width < 110 and not _is_labelled(rows, centre[0], centre[1], width):
            return crop(scenes.pictures[index], centre[0], centre[1], width, rng.uniform(0, 360))


def _stretched(rng: Generator, cut: Array, tilt: Array) -> tuple[Array, Array]:
    """As in a photo that was resized to other proportions."""
    along, factor = turning(rng.uniform(0, np.pi)), rng.uniform(1.05, 1.22)
    stretch, middle = along @ np.diag([factor, 1 / factor]) @ along.T, np.full(2, (CROP - 1) / 2)
    matrix = np.column_stack([stretch, middle - stretch @ middle])
    return cv2.warpAffine(cut, matrix, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE), stretch @ tilt


def _degraded(rng: Generator, cut: Array) -> Array:
    """Cheap cameras smooth away noise and detail alike, and a distant die has few pixels, often sharpened."""
    luck = rng.random()
    if luck < 0.22:
        return soften(cut, rng.uniform(0.5, 1.1))
    if luck < 0.3:
        small, sharpening = shrunk(cut, rng.integers(28, 40) / CROP), rng.uniform(0, 1.5)
        return cv2.resize(cv2.addWeighted(small, 1 + sharpening, soften(small, 1), -sharpening, 0), (CROP, CROP))
    return cut


def classifier_batch(scenes: Scenes, rng: Generator, size: int, picks: Array) -> tuple[Array, Array, Array]:
    """Crops of the examples in `picks`, then of no die, with the answers that are fair to each, and their tilts."""
    crops, fair, tilts = [], np.full(size, 1 << Kind.NOTHING), np.zeros((size, 2), np.float32)
    for place, row in enumerate(picks.tolist()):
        index, x, y, width, kind, *tilt, fair[place] = row
        dx, dy, zoom = np.clip(rng.normal(0, (0.055, 0.055, 0.11)), (-0.2, -0.2, -0.3), (0.2, 0.2, 0.3))
        turn = rng.uniform(0, 360)
        cut = crop(scenes.pictures[int(index)], x + dx * width, y + dy * width, width * np.exp(zoom), turn)
        tilts[place] = turning(-np.radians(turn)) @ tilt
        # In the dark, squashed pips may be the only sign of a cocked die, so there they must keep that meaning.
        if rng.random() < 0.15 and cut.mean() > 60:
            cut, tilts[place] = _stretched(rng, cut, tilts[place])
        if kind != Kind.NOT_PIPPED and rng.random() < 0.5:
            cut, tilts[place, 0] = cut[:, ::-1], -tilts[place, 0]
        crops.append(_degraded(rng, np.ascontiguousarray(cut)))
    crops += [_no_die(scenes, rng) for _ in range(size - len(picks))]
    inputs = classifier_input(np.array([_recoloured(rng, cut) for cut in crops]))
    return inputs, (fair[:, None] >> np.arange(KINDS)) % 2 == 1, tilts
