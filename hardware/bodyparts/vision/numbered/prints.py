"""A face's print: the few numbers by which its glyph is known again, however it is turned.

They are the low harmonics of the ink round eight rings. Nothing beyond the face goes into them.
"""

import cv2
import numpy as np

from bodyparts.vision.numbered.pixels import sample
from bodyparts.vision.pixels import Array

RINGS, HARMONICS, SPOKES, TURNS = 8, 13, 32, 96
PRINT_BYTES = RINGS * HARMONICS * 2
PATCH, PATCH_RADII = 48, 1.5  # pixels across the patch that a print is taken from, and the glyph's radii to its edge
_RADII = (np.arange(RINGS) + 0.5) / RINGS
# Each ring counts by its area, but the outer ones less, since they may catch the face's edges.
_WEIGHTS = np.sqrt(_RADII * np.clip((1.05 - _RADII) * 1.5, 0, 1))[:, None].astype(np.float32)
_CIRCLES = _RADII[:, None] * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)
_STEPS = np.arange(-5, 6) * 0.07
_SHIFTS = np.array([x + 1j * y for x in _STEPS for y in _STEPS if np.hypot(x, y) < 0.37])
# The places and sizes at which a glyph is tried, since no two looks frame it quite alike.
_TRIALS = (_CIRCLES * np.array([0.94, 1, 1.06])[:, None, None, None] + _SHIFTS[:, None, None]).reshape(-1, SPOKES)


def patch(picture: Array, centre: Array, axes: Array) -> Array:
    """The flattened glyph, whose radius is `axes`."""
    return sample(picture, centre, axes * PATCH_RADII, PATCH)


def _harmonics(cut: Array, circles: Array) -> Array:
    grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)
    # What is left is the strokes, without noise, marbling or glare.
    strokes = cv2.GaussianBlur(grey, (0, 0), 0.9) - cv2.GaussianBlur(grey, (0, 0), 2.3)
    places = circles * (PATCH / 2 / PATCH_RADII) + (PATCH - 1) / 2 * (1 + 1j)
    rings = cv2.remap(strokes, places.real.astype(np.float32), places.imag.astype(np.float32), cv2.INTER_LINEAR)
    rings = rings.reshape(-1, RINGS, SPOKES)
    rings -= (rings.mean(axis=2) @ _WEIGHTS**2 / (_WEIGHTS**2).sum())[..., None]
    harmonics: Array = np.fft.rfft(rings)[..., :HARMONICS].astype(np.complex64) * _WEIGHTS
    return harmonics


def _unit(harmonics: Array) -> Array:
    power = (abs(harmonics) ** 2).sum(axis=1)
    scaled: Array = harmonics / np.sqrt(2 * power.sum(axis=1) - power[:, 0] + 1e-9)[:, None, None]
    return scaled


def print_of(cut: Array) -> bytes:
    parts = np.ascontiguousarray(_harmonics(cut, _CIRCLES)[0]).view(np.float32)
    return bytes((parts * 127 / (abs(parts).max() + 1e-9)).round().astype(np.int8).data)


def likenesses(cut: Array, prints: list[bytes], upright: bool) -> Array:
    """The correlation of a patch with each print, at its best. An `upright` patch is hardly turned."""
    stored = np.frombuffer(b"".join(prints), np.int8).astype(np.float32).view(np.complex64)
    known, tried = _unit(stored.reshape(-1, RINGS, HARMONICS)), _unit(_harmonics(cut, _TRIALS))
    products = (tried.transpose(2, 0, 1) @ known.conj().T).reshape(HARMONICS, -1)
    turns = np.arange(-2, 3) if upright else np.arange(TURNS)
    waves = np.exp(2j * np.pi * np.outer(turns, np.arange(HARMONICS)) / TURNS) * np.minimum(np.arange(HARMONICS) + 1, 2)
    scores = np.hstack([waves.real, -waves.imag]).astype(np.float32) @ np.vstack([products.real, products.imag])
    best: Array = scores.reshape(-1, len(prints)).max(axis=0)
    return best


def colour_of(cut: Array) -> tuple[int, int, int]:
    """The die's own colour, as blue, green and red."""
    blue, green, red = np.median(cut[8:-8:2, 8:-8:2].reshape(-1, 3), axis=0).astype(int).tolist()
    return blue, green, red
