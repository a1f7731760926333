"""The bottom line, which says what a button does now."""

from functools import cache

from PIL import Image

from bodyparts.gamekit import Canvas, lettering
from bodyparts.gamekit.canvas import turn_page

# Pairs such as ("HOLD", "force it").
Hints = tuple[tuple[str, str], ...]

# The top of the tall line's capitals.
_TEXT = Canvas.TALL_FOOT + 2
_GAP = 3


def draw_tall(canvas: Canvas, hints: Hints) -> None:
    """Hints stand side by side where they fit, and otherwise take turns."""
    canvas.pen.rectangle((0, _TEXT - 1, 127, 63), fill=0)
    spare = Canvas.WIDTH + 1 - sum(_width(hint) for hint in hints)
    if len(hints) > 1 and spare < _GAP * (len(hints) - 1):
        hints = (hints[turn_page(canvas, [" ".join(hint) for hint in hints])],)
        spare = Canvas.WIDTH + 1 - _width(hints[0])
    # The words stand further from their verbs where there is room.
    pad = 2 if spare >= 2 * len(hints) + _GAP * (len(hints) - 1) else 0
    spare -= pad * len(hints)
    gap = min(10, spare // max(1, len(hints) - 1))
    x = max(0, spare - gap * (len(hints) - 1)) // 2
    for verb, words in hints:
        _pill(canvas, x, verb)
        canvas.write((x + _verb(verb).width + 5 + pad, _TEXT, 127, _TEXT + 9), words)
        x += _width((verb, words)) + pad + gap


def draw_narrow(canvas: Canvas, left: int, hints: Hints) -> None:
    """In the right half of the line, where the hints take turns and have room for four letters each."""
    verb, words = hints[turn_page(canvas, [" ".join(hint) for hint in hints])]
    _pill(canvas, left, verb)
    canvas.write((left + _verb(verb).width + 4, _TEXT, 127, _TEXT + 9), words)


def _pill(canvas: Canvas, x: int, verb: str) -> None:
    letters = _verb(verb)
    canvas.pen.rounded_rectangle((x, _TEXT - 1, x + letters.width + 2, _TEXT + 10), 2, fill=1)
    canvas.pen.bitmap((x + 2, _TEXT), letters, fill=0)


def fits_alone(words: str) -> bool:
    """Whether the tall line has room for them, after any verb."""
    return _width(("HOLD", words)) <= Canvas.WIDTH + 1


def _width(hint: tuple[str, str]) -> int:
    return _verb(hint[0]).width + 5 + lettering.width(hint[1], "bold")


@cache
def _verb(verb: str) -> Image.Image:
    """Narrow capitals as tall as the bold ones: the small face, with two of its upright rows doubled."""
    small, top = lettering.stamp(verb, "small"), lettering.FACES["small"].headroom
    image = Image.new("1", (small.width, lettering.FACES["bold"].capital))
    for y, row in enumerate((0, 1, 1, 2, 3, 4, 5, 6, 6, 7)):
        image.paste(small.crop((0, top + row, small.width, top + row + 1)), (0, y))
    return image


def draw_short(canvas: Canvas, hints: Hints) -> None:
    """For a game without `large_type`, whose drawing reaches down to `Canvas.FOOT`."""
    top = Canvas.FOOT
    canvas.pen.rectangle((0, top, 127, 63), fill=0)
    room = Canvas.WIDTH - sum(len(verb) * 5 + 5 for verb, _ in hints) - 7 * (len(hints) - 1)
    letters = sum(len(words) for _, words in hints)
    small = letters * 6 <= room
    x = max(0, room - letters * (6 if small else 5)) // 2
    for verb, words in hints:
        pill = len(verb) * 5 + 2
        canvas.pen.rounded_rectangle((x, top + 1, x + pill, top + 8), 2, fill=1)
        canvas.text(x + 2, top + 2, verb, "tiny", ink=0)
        x += pill + 3
        share = room * len(words) // max(1, letters)
        x += canvas.text(x, top + (0 if small else 2), words, "small" if small else "tiny", width=share) + 7


def draw_hold(canvas: Canvas, top: int, held: int) -> None:
    """The bar of a hold: it inverts the line from the left."""
    box = (0, top, held, 64)
    canvas.image.paste(canvas.image.crop(box).point(lambda lit: not lit), box)
