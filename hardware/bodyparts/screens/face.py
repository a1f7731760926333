"""The robot's face, in the top 33 rows of the chest."""

from collections.abc import Callable
from functools import cache

from PIL import Image

from bodyparts.gamekit import Canvas, Mood

_LEFT, _RIGHT = 30, 97
_FULL, _SMALL = (128, 33), (84, 22)


def _open(canvas: Canvas, x: int, gaze: int, size: int = 13) -> None:
    canvas.pen.rounded_rectangle((x - size, 16 - size, x + size, 16 + size), size - 4, fill=1)
    pupil = x + gaze * 5
    canvas.pen.ellipse((pupil - 6, 10, pupil + 6, 23), fill=0)
    canvas.pen.rectangle((pupil - 3, 13, pupil - 1, 15), fill=1)


def _wide(canvas: Canvas, x: int, gaze: int) -> None:
    _open(canvas, x, gaze, 15 if x == _LEFT else 11)


def _smiling(canvas: Canvas, x: int, gaze: int) -> None:
    canvas.pen.arc((x - 14, 7, x + 14, 39), 185, 355, fill=1, width=6)


def _starry(canvas: Canvas, x: int, gaze: int) -> None:
    points = ((0, -15), (4, -5), (15, -4), (7, 3), (10, 14), (0, 8), (-10, 14), (-7, 3), (-15, -4), (-4, -5))
    canvas.pen.polygon([(x + dx, 16 + dy) for dx, dy in points], fill=1)


def _fretting(canvas: Canvas, x: int, gaze: int) -> None:
    _open(canvas, x, gaze)
    outward = -1 if x == _LEFT else 1
    canvas.pen.polygon([(x - outward * 8, 2), (x + outward * 14, 2), (x + outward * 14, 14)], fill=0)


def _screwed(canvas: Canvas, x: int, gaze: int) -> None:
    inward = 1 if x == _LEFT else -1
    canvas.pen.line(
        [(x - inward * 12, 5), (x + inward * 10, 16), (x - inward * 12, 27)], fill=1, width=5, joint="curve"
    )


def _weeping(canvas: Canvas, x: int, gaze: int) -> None:
    _fretting(canvas, x, 0)
    edge = x + (-19 if x == _LEFT else 19)
    canvas.pen.polygon([(edge, 19), (edge - 3, 27), (edge + 3, 27)], fill=1)
    canvas.pen.ellipse((edge - 3, 25, edge + 3, 31), fill=1)


def _crossed(canvas: Canvas, x: int, gaze: int) -> None:
    canvas.pen.line((x - 11, 5, x + 11, 27), fill=1, width=6)
    canvas.pen.line((x + 11, 5, x - 11, 27), fill=1, width=6)


def _shut(canvas: Canvas, x: int, gaze: int) -> None:
    canvas.pen.arc((x - 14, 1, x + 14, 25), 15, 165, fill=1, width=4)


def _smile(canvas: Canvas) -> None:
    canvas.pen.arc((52, 10, 75, 30), 25, 155, fill=1, width=3)


def _grin(canvas: Canvas) -> None:
    canvas.pen.pieslice((50, 6, 77, 31), 0, 180, fill=1)


def _oh(canvas: Canvas) -> None:
    canvas.pen.ellipse((58, 18, 69, 30), outline=1, width=3)


def _frown(canvas: Canvas) -> None:
    canvas.pen.arc((52, 22, 75, 42), 205, 335, fill=1, width=3)


def _teeth(canvas: Canvas) -> None:
    canvas.pen.rounded_rectangle((48, 17, 79, 30), 3, fill=1)
    canvas.pen.line((48, 24, 79, 24), fill=0)
    for x in range(54, 79, 6):
        canvas.pen.line((x, 17, x, 30), fill=0)


def _wobble(canvas: Canvas) -> None:
    canvas.pen.line([(49 + 5 * n, 23 + 5 * (n % 2)) for n in range(7)], fill=1, width=2)


def _snore(canvas: Canvas) -> None:
    canvas.pen.ellipse((61, 24, 67, 30), outline=1, width=2)
    for x, y, size in ((113, 10, 4), (120, 2, 6)):
        canvas.pen.line([(x, y), (x + size, y), (x, y + size), (x + size, y + size)], fill=1, width=size // 3)


def _speech(canvas: Canvas) -> None:
    for n, height in enumerate((2, 5, 8, 4, 7, 2)):
        canvas.pen.rectangle((50 + 5 * n, 23 - height, 52 + 5 * n, 23 + height), fill=1)


_LOOKS: dict[Mood, tuple[Callable[[Canvas, int, int], None], Callable[[Canvas], None]]] = {
    "calm": (_open, _smile),
    "curious": (_wide, _oh),
    "happy": (_smiling, _grin),
    "proud": (_starry, _grin),
    "worried": (_fretting, _wobble),
    "strained": (_screwed, _teeth),
    "hurt": (_weeping, _frown),
    "dizzy": (_crossed, _wobble),
    "asleep": (_shut, _snore),
    "talking": (_open, _speech),
}


def draw_face(canvas: Canvas, mood: Mood, gaze: int = 0) -> None:
    """`gaze` is -1, 0 or 1, for looking left, ahead or right."""
    eye, mouth = _LOOKS[mood]
    eye(canvas, _LEFT, gaze)
    eye(canvas, _RIGHT, gaze)
    mouth(canvas)


def draw_small_face(canvas: Canvas, mood: Mood, gaze: int = 0) -> None:
    """At two thirds of the size, which leaves room for one more line of words."""
    canvas.pen.bitmap(((Canvas.WIDTH - _SMALL[0]) // 2, 0), _small(mood, gaze), fill=1)


@cache
def _small(mood: Mood, gaze: int) -> Image.Image:
    draw_face(full := Canvas(), mood, gaze)
    grey = full.image.crop((0, 0, *_FULL)).point(lambda lit: 255 * bool(lit)).convert("L")
    return grey.resize(_SMALL, Image.Resampling.BOX).convert("1", dither=Image.Dither.NONE)
