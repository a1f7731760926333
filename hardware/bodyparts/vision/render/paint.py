"""Colours, noise and layers. A canvas is float32 BGR, with white at 1."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array

LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    return hsv(rng.random(), rng.random() ** rng.choice([0.4, 3]), rng.uniform(0.05, 1))


def noise(rng: Generator, shape: tuple[int, ...], grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels tall and `stretch` times as wide."""
    rows, columns = shape[:2]
    coarse = rng.standard_normal((int(rows / grain) + 2, int(columns / grain / stretch) + 2), np.float32)
    return cv2.resize(coarse, (columns, rows), interpolation=cv2.INTER_CUBIC)


def soften(layer: Array, sigma: float) -> Array:
    if sigma > 3:
        side = int(sigma * 2.4) | 1
        return cv2.blur(cv2.blur(layer, (side, side)), (side, side))
    return cv2.GaussianBlur(layer, (0, 0), sigma) if sigma > 0.25 else layer


def spread(layer: Array) -> Array:
    """One channel as three. NumPy is slow to broadcast along a last axis this short."""
    return cv2.cvtColor(layer.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)


def tint(layer: Array, colour: Array) -> Array:
    return cv2.merge([layer * np.float32(channel) for channel in colour])


def mix(canvas: Array, colour: Array, amount: Array) -> Array:
    mixed: Array = canvas * spread(1 - amount) + tint(amount, colour)
    return mixed


@dataclass(frozen=True)
class Sprite:
    """A cut-out whose colour is already multiplied by its alpha."""

    left: int
    top: int
    colour: Array
    alpha: Array

    def paste(self, canvas: Array) -> None:
        rows, columns = self.alpha.shape
        top, left = max(self.top, 0), max(self.left, 0)
        bottom, right = min(self.top + rows, canvas.shape[0]), min(self.left + columns, canvas.shape[1])
        if top < bottom and left < right:
            part = np.s_[top - self.top : bottom - self.top, left - self.left : right - self.left]
            canvas[top:bottom, left:right] *= spread(1 - self.alpha[part])
            canvas[top:bottom, left:right] += self.colour[part]

    def smeared(self, travel: tuple[float, float], spin: float) -> "Sprite":
        """As it looks after moving `travel` pixels and turning `spin` degrees while the shutter was open."""
        pad = int(max(map(abs, travel)) / 2) + 1
        layers = np.pad(np.dstack([self.colour, self.alpha]), ((pad, pad), (pad, pad), (0, 0)))
        side = len(layers)
        total = np.zeros_like(layers)
        moments = np.linspace(-0.5, 0.5, 11)
        for moment in moments:
            matrix = cv2.getRotationMatrix2D(((side - 1) / 2, (side - 1) / 2), spin * moment, 1)
            matrix[:, 2] += np.multiply(travel, moment)
            total += cv2.warpAffine(layers, matrix, (side, side))
        total /= len(moments)
        return Sprite(self.left - pad, self.top - pad, total[..., :3], total[..., 3])
