"""A camera that films the rendered tray."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bodyparts.vision.cameras import CameraError
from bodyparts.vision.pixels import Array
from bodyparts.vision.render.makes import Make
from bodyparts.vision.render.numerals import Lettering
from bodyparts.vision.render.paint import hsv
from bodyparts.vision.render.polyhedra import polyhedron
from bodyparts.vision.render.styles import Style, any_style
from bodyparts.vision.render.tray import Conditions, Tray

FRAME_SECONDS = 1 / 15
WHITE, BLACK = hsv(0.12, 0.05, 0.95), hsv(0, 0, 0.06)
COLOURS = [
    (hsv(0.12, 0.12, 0.92), BLACK),
    (hsv(0.99, 0.85, 0.78), WHITE),
    (hsv(0.6, 0.75, 0.78), WHITE),
    (hsv(0.13, 0.8, 0.92), BLACK),
]


def shop_die(number: int) -> Style:
    """A plain die, in one of a few colours."""
    body, ink = COLOURS[number % len(COLOURS)]
    plain = replace(any_style(np.random.default_rng(number)), panel_radius=0, marbling=0, ghost=0, hollow=False)
    shaped = replace(plain, ball=0.76, bevel=0.07, pip=0.09, ace=0.1, spacing=0.25, six=(0.95, 1.05))
    return replace(shaped, body=body, ink=ink, inks={}, glint=0.15, glint_size=0.3, rim=0, relief=0.4, gloss=0.4)


def shop_make(sides: int, number: int = 0) -> Make:
    """A plain numbered die, in one of the same colours."""
    body, ink = COLOURS[number % len(COLOURS)]
    lettering = Lettering(height={4: 0.95, 6: 1.1, 8: 1.45, 12: 1.1}.get(sides, 1.3))
    return Make(sides, body, ink, lettering, vein=body * 0.8, marbling=0.5, gloss=0.3, seed=number)


class EmulatedCamera:
    def __init__(self, seed: int | None = None) -> None:
        self.plugged_in = True
        self._rng = np.random.default_rng(seed)
        self._tray = Tray(np.random.default_rng(seed), Conditions(), zoom=2)
        self._tray.luck = self._rng
        self._due = 0.0

    def drop(self, faces: Sequence[int], cocked: bool = False, sides: int = 6) -> None:
        """Dice leave the tower now, and show `faces` from left to right. If `cocked`, one ends up leaning on a wall."""
        old, thrown = self._tray.throws, []
        lean = 0.8 if sides == 6 else polyhedron(sides).edge[1]
        for index, face in enumerate(faces):
            colour = int(self._rng.integers(len(COLOURS)))
            style = shop_die(colour) if sides == 6 else shop_make(sides, colour)
            thrown.append(self._tray.throw(style, face, time.monotonic(), tilt=lean if cocked and index == 0 else 0))
        placed = zip(sorted(thrown, key=lambda throw: throw.rest.x), faces, strict=True)
        self._tray.throws = [*old, *(replace(throw, rest=replace(throw.rest, face=face)) for throw, face in placed)]

    def clear(self) -> None:
        """Someone picks up the dice."""
        self._tray.throws = []

    def open(self) -> None:
        if not self.plugged_in:
            raise CameraError("The emulated camera is unplugged. Plug it in again.")

    def frame(self) -> Array:
        self.idle()
        return self._tray.picture(time.monotonic())

    def idle(self) -> None:
        self.open()
        time.sleep(max(0.005, self._due - time.monotonic()))
        self._due = time.monotonic() + FRAME_SECONDS

    def close(self) -> None:
        pass
