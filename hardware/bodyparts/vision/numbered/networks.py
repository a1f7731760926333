"""The three networks for numbered dice: one proposes dice, one finds their faces, and one reads a face."""

import numpy as np

from bodyparts.vision.networks import Finder, load, run
from bodyparts.vision.numbered.pixels import answer_columns, network_input
from bodyparts.vision.pixels import Array

# OpenCV plans a network afresh whenever its batch changes size, so every batch has this many crops.
VIEWS = 4


def quarter_turns(cut: Array) -> Array:
    batch = network_input(cut[None])
    return np.concatenate([np.rot90(batch, turns, (2, 3)) for turns in range(VIEWS)])


def log_odds(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True)
    normalised: Array = scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))
    return normalised


class NumberedNetworks:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.finder, self._pose, self._face = Finder("numbered-finder"), load("pose"), load("face")

    def maps(self, batch: Array) -> Array:
        """A `Map` at each cell of each crop."""
        return run(self._pose, batch)

    def faces(self, batch: Array, shape: int) -> Array:
        """For each crop, the logarithm of the odds of no numeral, and then of each face."""
        output, (shared, own) = run(self._face, batch).reshape(len(batch), -1), answer_columns(shape)
        return log_odds(output[:, shared] + output[:, own])
