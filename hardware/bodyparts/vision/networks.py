"""The two networks: one proposes where dice are, and the other says what each one shows."""

from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np

from bodyparts.vision.pixels import FINDER_WIDTH, KINDS, STRIDE, Array, Kind, classifier_input, crop, finder_input

PROPOSE_ABOVE = 0.3
MOST_PROPOSALS = 24  # at one scale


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


def _load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open a path with accents on Windows.
    weights = (files("bodyparts.vision") / "weights" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def _run(network: cv2.dnn.Net, batch: Array) -> Array:
    network.setInput(np.ascontiguousarray(batch))
    return np.array(network.forward())


class Networks:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._finder, self._classifier = _load("finder"), _load("classifier")

    def find(self, level: Array, scale: float) -> tuple[list[Spot], Array]:
        """The spots in a picture that was shrunk by `scale`, and a map of how much each cell looks like a hand."""
        maps = _run(self._finder, finder_input(level)[None])[0]
        die, hand = 1 / (1 + np.exp(-np.clip(maps[[0, 4]], -30, 30)))
        peaks = np.argwhere((die > PROPOSE_ABOVE) & (die == cv2.dilate(die, np.ones((3, 3), np.uint8))))
        spots = []
        for row, column in sorted(peaks.tolist(), key=lambda peak: -die[peak[0], peak[1]])[:MOST_PROPOSALS]:
            dx, dy, size = maps[1:4, row, column].tolist()
            x, y = ((column + dx) * STRIDE + 0.5) / scale - 0.5, ((row + dy) * STRIDE + 0.5) / scale - 0.5
            if 0 <= x * scale < level.shape[1] and 0 <= y * scale < level.shape[0]:
                spots.append(Spot(x, y, FINDER_WIDTH * float(np.exp(size)) / scale, float(die[row, column])))
        return spots, hand

    def classify(self, cut: Array, views: int = 4) -> tuple[Array, tuple[float, float]]:
        """The odds of each kind, in a row for each quarter turn, and the mean tilt."""
        batch = classifier_input(cut[None])
        odds, tilts = [], []
        for turns in range(views):
            # One at a time: OpenCV plans the network afresh whenever the batch changes size.
            output = _run(self._classifier, np.rot90(batch, turns, (2, 3))).ravel()
            scores = np.exp(output[:KINDS] - output[:KINDS].max())
            odds.append(scores / scores.sum())
            tilts.append(complex(*output[KINDS:]) * 1j**turns)
            if odds[0][Kind.NOTHING] > 0.98:
                break
        tilt = sum(tilts) / len(tilts)
        return np.array(odds), (tilt.real, tilt.imag)
