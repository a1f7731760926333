"""A one-bit panel to draw on."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bodyparts.gamekit import lettering, typesetting
from bodyparts.gamekit.lettering import FACES, Size

Align = Literal["left", "centre", "right"]
Readable = Literal["large", "bold", "small"]

FRAME_SECONDS = 0.08
# How long a page of text stays: this, and a little more for each of its characters.
PAGE_SECONDS = 1.2
CHARACTER_SECONDS = 0.04

# Says that another page follows.
_MORE = "##### .###. ..#.."
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


class Written(NamedTuple):
    """A piece of text on a canvas, kept so that a test can tell whether it can be read."""

    words: str
    size: Size
    # The top left corner of each line's capitals, and the line, on the page that was drawn.
    lines: tuple[tuple[int, int, str], ...]
    pages: int = 1
    # The words that did not come out whole.
    lost: tuple[str, ...] = ()
    users: bool = False


@lru_cache(maxsize=128)
def _sprite(art: str, scale: int) -> Image.Image:
    rows = art.split()
    image = Image.new("1", (max(map(len, rows)), len(rows)))
    ImageDraw.Draw(image).point([(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"], 1)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


class Canvas:
    """128 x 64 pixels. A game draws above row `FOOT`; below it the robot says what the button does.

    A game with `large_type` draws above `TALL_FOOT`, and sets its text with `write` and `write_name`.

    `pen` is Pillow's `ImageDraw`, for lines and shapes. Everywhere, ink 1 is lit and 0 is dark.
    """

    WIDTH = 128
    HEIGHT = 64
    FOOT = 54
    TALL_FOOT = 50

    def __init__(self, age: float = math.inf) -> None:
        self.image = Image.new("1", (self.WIDTH, self.HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self._age = age
        # Seconds until this drawing would come out differently.
        self.stale_in = math.inf
        self._written: list[Written] = []

    def progress(self, seconds: float) -> float:
        """From 0 to 1 over the seconds after the payload last changed. Frames are redrawn until then."""
        if self._age >= seconds:
            return 1.0
        self.stale_in = FRAME_SECONDS
        return self._age / seconds

    def write(
        self, box: Sequence[int], words: str, size: Readable = "bold", *, align: Align = "left", ink: int = 1
    ) -> int:
        """The game's own words, wrapped and centred from top to bottom in (left, top, right, bottom).

        They are never cut: what does not fit is shown in pages, which turn by themselves. "large" gives way to "bold",
        and nothing else shrinks. The box holds the capitals, so tails hang 2 pixels below it. Returns the width taken.
        """
        left, top, right, bottom = box
        block = typesetting.paged(words, size, right - left + 1, bottom - top + 1)
        return self._set(box, words, block, align, ink, users=False)

    def write_name(
        self, box: Sequence[int], words: str, size: Readable = "bold", *, align: Align = "left", ink: int = 1
    ) -> int:
        """As `write`, for text that a user typed. What does not fit gives way to an ellipsis."""
        left, top, right, bottom = box
        block = typesetting.shortened(words, size, right - left + 1, bottom - top + 1)
        return self._set(box, words, block, align, ink, users=True)

    def _set(
        self, box: Sequence[int], words: str, block: typesetting.Block, align: Align, ink: int, *, users: bool
    ) -> int:
        left, top, right, bottom = box
        due = turn_page(self, [" ".join(page) for page in block.pages])
        size, page = block.size, block.pages[due]
        x = {"left": left, "centre": (left + right + 2) // 2, "right": right + 2}[align]
        y = (top + bottom + 1 - block.height(due)) // 2
        lines = tuple(self._line(x, y + row * block.pitch, line, size, align, ink) for row, line in enumerate(page))
        if due + 1 < len(block.pages) and lines[-1][0] + lettering.width(page[-1], size) <= right - 5:
            self.sprite(right - 5, lines[-1][1] + FACES[size].capital - 3, _MORE, ink=ink)
        self._written.append(Written(words, size, lines, len(block.pages), block.broken, users))
        return max((lettering.width(line, size) for line in page), default=0)

    def _line(self, x: int, y: int, words: str, size: Size, align: Align, ink: int) -> tuple[int, int, str]:
        width = self._press(lettering.stamp(words, size), x, lettering.top(words, size, y), align, ink)
        return x - _shift(width, align), y, words

    def text(
        self,
        x: int,
        y: int,
        words: str,
        size: Size = "small",
        *,
        width: int = WIDTH,
        align: Align = "left",
        ink: int = 1,
    ) -> int:
        """One line with the top of its capitals at `y`, shrunk or cut to `width`. Returns the width taken.

        Letters are 5, 6, 8 and 12 pixels wide, and capitals 6, 8, 10 and 15 tall, from tiny to large.
        """
        shown, size = lettering.fit(words, size, width)
        line = self._line(x, y, shown, size, align, ink)
        self._written.append(Written(words, size, (line,), lost=(words,) * (shown != words)))
        return lettering.stamp(shown, size).width

    def paragraph(
        self, box: Sequence[int], words: str, size: Size = "small", *, align: Align = "left", ink: int = 1
    ) -> None:
        """Wrapped text, as large as fits and centred from top to bottom in (left, top, right, bottom)."""
        left, top, right, bottom = box
        lines, size = lettering.wrap(words, size, right - left + 1, bottom - top + 1)
        pitch = max(lettering.line_height(line, size) for line in lines or [""])
        x = {"left": left, "centre": (left + right + 1) // 2, "right": right + 1}[align]
        y = (top + bottom + 1 - len(lines) * pitch + FACES[size].headroom) // 2 + 1
        for row, line in enumerate(lines):
            self.text(x, y + row * pitch, line, size, align=align, ink=ink)

    def number(self, x: int, y: int, digits: str, height: int = 40, *, align: Align = "left", ink: int = 1) -> int:
        """Big figures, each about 0.84 of `height` wide. Returns the width taken."""
        return self._press(lettering.numeral(digits, height), x, y, align, ink)

    def sprite(self, x: int, y: int, art: str, *, scale: int = 1, flip: bool = False, ink: int = 1) -> None:
        """Pixel art, written as rows of `#` and `.` with white space between the rows."""
        image = _sprite(art, scale)
        self._press(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flip else image, x, y, "left", ink)

    def die(self, x: int, y: int, size: int, face: int) -> None:
        """A lit d6 with dark pips."""
        self.pen.rounded_rectangle((x, y, x + size - 1, y + size - 1), size // 6, fill=1)
        pip, inset = max(2, round(size / 5)), max(2, round(size / 7))
        offsets = (inset, (size - pip) // 2, size - inset - pip)
        for cell in _PIPS[face]:
            left, top = x + offsets[int(cell) % 3], y + offsets[int(cell) // 3]
            self.pen.ellipse((left, top, left + pip - 1, top + pip - 1), fill=0)

    def house(self, x: int, y: int, *, ink: int = 1) -> None:
        """The mark of a house rule, 7 pixels by 6, for a soft key that draws itself."""
        self.sprite(x, y, "...#... ..###.. .#####. ####### .##.##. .##.##.", ink=ink)

    def fade(self, box: Sequence[int]) -> None:
        """Darken every other pixel in (left, top, right, bottom), for something spent or switched off."""
        left, top, right, bottom = box
        self.pen.point([(x, y) for y in range(top, bottom + 1) for x in range(left + y % 2, right + 1, 2)], 0)

    def _press(self, stamp: Image.Image, x: int, y: int, align: Align, ink: int) -> int:
        self.pen.bitmap((x - _shift(stamp.width, align), y), stamp, fill=ink)
        return stamp.width


def _shift(width: int, align: Align) -> int:
    return {"left": 0, "centre": width // 2, "right": width}[align]


# These are functions so that they stay out of the class that games are promised.


def page_seconds(words: str) -> float:
    return PAGE_SECONDS + CHARACTER_SECONDS * len(words)


def turn_page(canvas: Canvas, pages: Sequence[str]) -> int:
    """Which of these pages of text is due. They go round, from the moment when the picture last changed."""
    if len(pages) < 2:
        return 0
    seconds = [page_seconds(page) for page in pages]
    # An alarm may ring a hair early.
    left = (canvas._age + 0.02) % sum(seconds) if canvas._age < math.inf else 0
    due = 0
    while left >= seconds[due] and due < len(pages) - 1:
        left, due = left - seconds[due], due + 1
    canvas.stale_in = min(canvas.stale_in, seconds[due] - left + 0.02)
    return due


def written(canvas: Canvas) -> list[Written]:
    """All the text so far, in the order of its drawing."""
    return canvas._written
