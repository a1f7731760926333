"""The dial's menu, one row to a screen."""

from msgspec import Struct

from bodyparts.gamekit import Canvas
from bodyparts.screens.frame import AnyGame
from bodyparts.screens.station import CHEVRON, draw_label


def _heading(canvas: Canvas, words: str) -> None:
    canvas.pen.rounded_rectangle((0, 0, 127, 13), 2, fill=1)
    canvas.write((0, 2, 127, 11), words, align="centre", ink=0)


class Cover(Struct, frozen=True):
    """The menu with no row under the cursor, so that a push can do no harm."""

    heading: str
    words: str

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        _heading(canvas, self.heading)
        canvas.pen.ellipse((2, 18, 29, 45), outline=1, width=3)
        canvas.pen.line((16, 31, 22, 24), fill=1, width=3)
        canvas.write((34, 18, 127, 45), self.words, align="centre")


class Row(Struct, frozen=True):
    heading: str
    label: str
    # Its place among the rows, from 0, and how many there are.
    index: int
    count: int
    cost: str = ""
    opens: bool = False
    house: bool = False
    number: bool = False
    # The answer before this one, such as whose number it is.
    about: str = ""

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        _heading(canvas, self.heading)
        if self.cost:
            canvas.write((0, 17, 127, 53), f"{self.label}\n{self.cost}", align="centre")
        elif self.number and self.about:
            canvas.write((0, 17, 127, 26), self.about, align="centre")
            draw_label(canvas, (0, 31, 127, 54), self.label, number=True)
        else:
            draw_label(canvas, (0, 17, 127, 53), self.label, number=self.number)
        self._scrollbar(canvas)
        if self.house:
            canvas.house(0, 58)
        if self.opens:
            canvas.sprite(120, 59, CHEVRON)
            canvas.sprite(124, 59, CHEVRON)

    def _scrollbar(self, canvas: Canvas) -> None:
        left, length = 14, 100
        thumb = max(6, length // self.count)
        x = left + (length - thumb) * self.index // max(1, self.count - 1)
        canvas.pen.point([(dot, 61) for dot in range(left, left + length, 3)], 1)
        canvas.pen.rounded_rectangle((x, 59, x + thumb - 1, 63), 1, fill=1)


class YesOrNo(Struct, frozen=True):
    words: str
    yes: bool

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        canvas.write((0, 2, 127, 38), self.words, align="centre")
        for left, answer, chosen in ((2, "No", not self.yes), (66, "Yes", self.yes)):
            if chosen:
                canvas.pen.rounded_rectangle((left, 43, left + 59, 63), 5, fill=1)
            canvas.write((left, 46, left + 59, 60), answer, "large", align="centre", ink=int(not chosen))
