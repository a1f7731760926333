"""A long text, a page at a time, for a reader who turns the pages."""

from functools import lru_cache

from msgspec import Struct

from bodyparts.gamekit import Canvas
from bodyparts.gamekit.typesetting import paged
from bodyparts.screens.frame import AnyGame

_BOX = (0, 2, 127, 54)
TURN = "turn the dial >"


class Page(Struct, frozen=True):
    lines: tuple[str, ...]
    # Its place among the pages, from 0, and how many there are.
    index: int
    count: int

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        canvas.write(_BOX, "\n".join(self.lines))
        if self.index == 0 and self.count > 1:
            canvas.write((0, 56, 127, 63), TURN, "small", align="right")
            return
        canvas.pen.point([(x, 61) for x in range(0, 128, 3)], 1)
        canvas.pen.rectangle((0, 60, 127 * (self.index + 1) // self.count, 62), fill=1)


@lru_cache(maxsize=2)
def pages(*passages: str) -> tuple[Page, ...]:
    """Each passage starts a page."""
    left, top, right, bottom = _BOX
    blocks = (
        paged(each.replace("\n\n", "\n"), "bold", right - left + 1, bottom - top + 1) for each in passages if each
    )
    all_lines = [lines for block in blocks for lines in block.pages]
    return tuple(Page(lines, n, len(all_lines)) for n, lines in enumerate(all_lines))
