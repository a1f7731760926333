"""Chooses the examples for each batch."""

import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array

POOL = 2000


class Picker:
    """An example comes round in proportion to its `trouble`, which a loss raises when the example goes badly."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.trouble: Array = np.ones(0)

    def pick(self, count: int) -> Array:
        pool = self.rng.integers(len(self.trouble), size=POOL)
        return self.rng.choice(pool, count, replace=False, p=self.trouble[pool] / self.trouble[pool].sum())
