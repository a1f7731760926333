"""Makes of numbered dice: their plastic, their ink and their numerals."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array
from bodyparts.vision.render.numerals import Lettering
from bodyparts.vision.render.paint import LUMA, any_colour, hsv

# The least and greatest height of a numeral, in radii of the largest circle in its face.
HEIGHTS = {4: (0.62, 0.98), 6: (0.75, 1.45), 8: (1.05, 1.8), 10: (0.95, 1.7), 12: (0.8, 1.35), 20: (0.98, 1.6)}


@dataclass(frozen=True)
class Make:
    """Lengths are in die widths, and amounts run from 0 to 1."""

    sides: int
    body: Array
    ink: Array
    lettering: Lettering = field(default_factory=Lettering)
    vein: Array = field(default_factory=lambda: np.zeros(3, np.float32))
    marbling: float = 0
    speckle: float = 0
    glitter: float = 0
    clear: float = 0
    border: float = 0  # the width of a frame round each face, as on metal dice
    ornament: float = 0  # scrollwork in the corners of each face
    bevel: float = 0.03
    blunt: float = 0.04  # the share of each corner that is worn away
    squat: float = 0.9
    relief: float = 0.3
    wear: float = 0.05
    gloss: float = 0.4
    seed: int = 0


def _any_lettering(rng: Generator, sides: int, font: str | None) -> Lettering:
    bottom_read = sides == 4 and rng.random() < 0.35
    unmarked = {6: 0.5, 8: 0.4}.get(sides, 0)
    turns = {6: (0.04, np.pi / 4), 12: (0.12, np.pi), 10: (0.04, np.pi)}
    share, turn = turns.get(sides, (0, 0))
    return Lettering(
        font=font,
        height=rng.uniform(*HEIGHTS[sides]) * (0.78 if bottom_read else 1),
        narrow=rng.uniform(0.72, 1.12),
        stroke=rng.uniform(0.09, 0.21),
        gap=rng.uniform(0.04, 0.2),
        drop=rng.normal(-0.03 if sides in (8, 10, 20) else 0, 0.04),
        turn=turn if rng.random() < share else 0,
        plain_one=rng.random() < 0.22,
        open_four=rng.random() < 0.08,
        six="" if rng.random() < unmarked else str(rng.choice(["dot", "bar", "under"], p=[0.55, 0.38, 0.07])),
        six_size=rng.uniform(0.15, 0.25),
        zero=rng.random() < 0.85,
        bottom_read=bottom_read,
    )


def any_make(rng: Generator, sides: int, font: str | None = None, contrast: float = 0.2) -> Make:
    """A make at random, whose ink differs from its body by at least `contrast` in brightness."""

    def sometimes(share: float, low: float, high: float) -> float:
        return rng.uniform(low, high) if rng.random() < share else 0

    ivory = hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.25), rng.uniform(0.75, 1))
    vivid = hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.35, 1))
    body = [ivory, any_colour(rng) * 0.2, any_colour(rng), vivid][rng.choice(4, p=[0.15, 0.15, 0.3, 0.4])]
    while True:
        white, black = hsv(0.12, rng.uniform(0, 0.15), rng.uniform(0.75, 1)), any_colour(rng) * rng.uniform(0, 0.2)
        gold = hsv(0.12, rng.uniform(0.4, 0.85), rng.uniform(0.55, 1))
        ink = [white, black, gold, any_colour(rng)][rng.choice(4, p=[0.36, 0.24, 0.22, 0.18])]
        if abs((ink - body) @ LUMA) > contrast:
            break
    pearl, other = body + (1 - body) * rng.uniform(0.15, 0.55), body * 0.3 + any_colour(rng) * 0.7
    vein = [pearl, body * rng.uniform(0.2, 0.7), other][rng.integers(3)]
    # No maker hides the numerals in a swirl of their own colour.
    while abs((ink - vein) @ LUMA) < contrast * 0.6:
        vein = (vein + body) / 2
    return Make(
        sides=sides,
        body=body,
        ink=ink,
        lettering=_any_lettering(rng, sides, font),
        vein=vein.astype(np.float32),
        marbling=sometimes(0.42, 0.4, 1),
        speckle=sometimes(0.2, 0.4, 1),
        glitter=sometimes(0.12, 0.2, 0.8),
        clear=sometimes(0.2, 0.3, 1),
        border=sometimes(0.08, 0.015, 0.04),
        ornament=sometimes(0.04, 0.5, 1),
        bevel=rng.uniform(0.015, 0.13 if sides == 6 else 0.05),
        blunt=rng.uniform(0, 0.24 if sides == 6 else 0.14 if sides in (4, 8, 10) else 0.06) * rng.random() ** 0.5,
        squat=float(rng.choice([0.8, 0.9, 0.9, 1])),
        relief=rng.random() ** 2,
        wear=rng.uniform(0, 0.5) ** 2,
        gloss=rng.random() ** 1.5,
        seed=int(rng.integers(2**31)),
    )
