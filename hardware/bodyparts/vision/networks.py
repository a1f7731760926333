"""The two networks for pipped dice: a finder proposes where they are, and a classifier says what each one shows."""

from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from bodyparts.vision.pixels import FINDER_WIDTH, KINDS, STRIDE, Array, Kind, classifier_input, crop, finder_input

PROPOSE_ABOVE = 0.3
MOST_PROPOSALS = 24  # at one scale
# A large picture is searched in tiles, to bound the memory. The finder's answer depends on nothing beyond the margin.
TILE, MARGIN = 320, 48
HAND_AREA = 2.5  # in die faces


@dataclass(frozen=True)
class Spot:
    """Where a die may be, in the picture's pixels."""

    x: float
    y: float
    width: float
    score: float

    def distance(self, other: "Spot") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y))


def cut_out(picture: Array, spot: Spot) -> Array:
    return crop(picture, spot.x, spot.y, spot.width)


def load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open a path with accents on Windows.
    weights = (files("bodyparts.vision") / "weights" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def run(network: cv2.dnn.Net, batch: Array) -> Array:
    network.setInput(np.ascontiguousarray(batch))
    return np.array(network.forward())


def shrunk(picture: Array, by: float) -> Array:
    return cv2.resize(picture, None, fx=by, fy=by, interpolation=cv2.INTER_AREA)


def merged(spots: list[Spot]) -> list[Spot]:
    """One spot for each die that several levels proposed."""
    groups: list[list[Spot]] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        for group in groups:
            if spot.distance(group[0]) < 0.4 * group[0].width and 0.6 < spot.width / group[0].width < 1.67:
                group.append(spot)
                break
        else:
            groups.append([spot])
    means = []
    for group in groups:
        places = [(spot.x, spot.y, spot.width) for spot in group]
        x, y, width = np.average(places, axis=0, weights=[spot.score**4 for spot in group]).tolist()
        means.append(Spot(x, y, width, group[0].score))
    return means


def hand_in(maps: list[Array], widths: list[float], shape: tuple[int, ...]) -> bool:
    """Whether neighbouring levels agree on a patch of skin that is larger than a few dice of those widths."""
    size = maps[0].shape[::-1]
    levels = np.array([cv2.resize(level, size) for level in maps[:4]]) > 0.85
    skin = (levels[:-1] & levels[1:]).any(axis=0)
    return bool(skin.mean() * shape[0] * shape[1] > HAND_AREA * max(widths, default=min(shape[:2]) / 8) ** 2)


class Finder:
    def __init__(self, name: str) -> None:
        self._network = load(name)

    def _maps(self, level: Array) -> Array:
        def tile(top: int, left: int) -> Array:
            above, beside = min(top, MARGIN), min(left, MARGIN)
            part = level[top - above : top + TILE + MARGIN, left - beside : left + TILE + MARGIN]
            maps = run(self._network, finder_input(part)[None])[0, :, above // STRIDE :, beside // STRIDE :]
            return maps[:, : TILE // STRIDE, : TILE // STRIDE]

        rows, columns = level.shape[:2]
        return np.block([[tile(top, left) for left in range(0, columns, TILE)] for top in range(0, rows, TILE)])

    def find(self, level: Array, scale: float) -> tuple[list[Spot], Array]:
        """The spots in a picture that was shrunk by `scale`, and a map of how much each cell looks like a hand."""
        maps = self._maps(level)
        die, hand = 1 / (1 + np.exp(-np.clip(maps[[0, 4]], -30, 30)))
        peaks = np.argwhere((die > PROPOSE_ABOVE) & (die == cv2.dilate(die, np.ones((3, 3), np.uint8))))
        spots = []
        for row, column in sorted(peaks.tolist(), key=lambda peak: -die[peak[0], peak[1]])[:MOST_PROPOSALS]:
            dx, dy, size = maps[1:4, row, column].tolist()
            x, y = ((column + dx) * STRIDE + 0.5) / scale - 0.5, ((row + dy) * STRIDE + 0.5) / scale - 0.5
            if 0 <= x * scale < level.shape[1] and 0 <= y * scale < level.shape[0]:
                spots.append(Spot(x, y, FINDER_WIDTH * float(np.exp(size)) / scale, float(die[row, column])))
        return spots, hand


class Networks:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.finder, self._classifier = Finder("finder"), load("classifier")

    def classify(self, cut: Array, views: int = 4) -> tuple[Array, tuple[float, float]]:
        """The odds of each kind, in a row for each quarter turn, and the mean tilt."""
        batch = classifier_input(cut[None])
        odds, tilts = [], []
        for turns in range(views):
            # One at a time: OpenCV plans the network afresh whenever the batch changes size.
            output = run(self._classifier, np.rot90(batch, turns, (2, 3))).ravel()
            scores = np.exp(output[:KINDS] - output[:KINDS].max())
            odds.append(scores / scores.sum())
            tilts.append(complex(*output[KINDS:]) * 1j**turns)
            if odds[0][Kind.NOTHING] > 0.98:
                break
        tilt = sum(tilts) / len(tilts)
        return np.array(odds), (tilt.real, tilt.imag)
