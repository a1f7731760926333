"""A frame: a picture, with what the robot lays over it. Frames are values, so an unchanged one is never redrawn."""

import math
from typing import Protocol

from msgspec import Struct

from bodyparts.gamekit import Canvas, Countdown
from bodyparts.gamekit.canvas import written
from bodyparts.screens import footer
from bodyparts.screens.station import AnyGame, GameDrawing

__all__ = ["BADGE", "AnyGame", "Frame", "Picture", "Seconds"]

# The left, top and right of what a countdown covers on a station, down to the bottom line.
BADGE = (0, 14, 37)


class Picture(Protocol):
    def draw(self, canvas: Canvas, game: AnyGame | None) -> None: ...


class Seconds(Struct, frozen=True):
    """A countdown as it is shown."""

    left: int
    running: bool = True

    @classmethod
    def of(cls, countdown: Countdown | None) -> "Seconds | None":
        return cls(math.ceil(countdown.remaining_ms / 1000), countdown.running) if countdown else None


class Frame(Struct, frozen=True):
    picture: Picture
    hints: footer.Hints = ()
    # How far a hold has got, in pixels of its bar.
    held: int = 0
    seconds: Seconds | None = None
    flash: str = ""

    def render(self, game: AnyGame | None = None, age: float = math.inf) -> Canvas:
        """`age` is the seconds since the picture last changed, for its animation."""
        canvas = Canvas(age)
        self.picture.draw(canvas, game)
        # A drawing from before there was large type reaches further down.
        tall = game is None or game.large_type or not isinstance(self.picture, GameDrawing)
        foot = Canvas.TALL_FOOT if tall else Canvas.FOOT
        if self.seconds:
            _badge(canvas, self.seconds, foot)
        if self.flash:
            _flash(canvas, self.flash, foot)
        if self.hints:
            (footer.draw_tall if tall else footer.draw_short)(canvas, self.hints)
        if self.hints and self.held:
            footer.draw_hold(canvas, foot, self.held)
        return canvas


def _badge(canvas: Canvas, seconds: Seconds, foot: int) -> None:
    left, top, right = BADGE
    canvas.pen.rectangle((left, top, right, foot - 1), fill=0)
    canvas.pen.rounded_rectangle((left, top + 1, right - 1, foot - 2), 4, fill=1)
    y = (top + foot) // 2 - (10 if seconds.running else 15)
    # Three figures of that height do not fit, so a long wait is given in minutes.
    if seconds.left < 100:
        canvas.number(19, y, str(seconds.left), 20, align="centre", ink=0)
    else:
        canvas.write((1, y, right - 2, y + 19), f"{seconds.left // 60}m", "large", align="centre", ink=0)
    if not seconds.running:
        for x in (13, 20):
            canvas.pen.rectangle((x, y + 22, x + 3, y + 30), fill=0)


def _flash(canvas: Canvas, words: str, foot: int) -> None:
    canvas.pen.rectangle((0, 0, 127, 63), fill=0)
    written(canvas).clear()
    canvas.pen.rounded_rectangle((0, 0, 127, foot - 2), 6, fill=1)
    canvas.write((4, 3, 123, foot - 6), words, "large", align="centre", ink=0)
