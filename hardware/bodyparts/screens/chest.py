"""What the chest shows in play."""

from msgspec import Struct

from bodyparts.gamekit import Canvas, Mood
from bodyparts.gamekit.canvas import page_seconds
from bodyparts.gamekit.typesetting import Block, paged
from bodyparts.screens.face import draw_face, draw_small_face
from bodyparts.screens.frame import AnyGame, Seconds
from bodyparts.screens.qr import Invitation
from bodyparts.screens.station import draw_die

__all__ = ["Clock", "DialEntry", "Face", "Invitation", "Message"]

Box = tuple[int, int, int, int]


def _block(box: Box, words: str) -> Block:
    return paged(words, "bold", box[2] - box[0] + 1, box[3] - box[1] + 1)


def _holds(box: Box, words: str) -> bool:
    return len(_block(box, words).pages) == 1


def _reading_seconds(box: Box, words: str) -> float:
    pages = _block(box, words).pages
    return sum(page_seconds(" ".join(page)) for page in pages) if len(pages) > 1 else 0


class Face(Struct, frozen=True):
    """The face shrinks to make room for words that would otherwise take a second page."""

    mood: Mood
    title: str
    detail: str = ""
    gaze: int = 0
    # The bottom line is taken by hints.
    hinted: bool = False

    @property
    def _words(self) -> str:
        return f"{self.title}\n{self.detail}"

    def _under(self, top: int) -> Box:
        return 0, top, 127, 47 if self.hinted else 60

    @property
    def seconds(self) -> float:
        """How long its pages take, if it has several."""
        return _reading_seconds(self._under(25), self._words)

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        roomy = _holds(self._under(37), self._words)
        (draw_face if roomy else draw_small_face)(canvas, self.mood, self.gaze)
        canvas.write(self._under(37 if roomy else 25), self._words, align="centre")


class Clock(Struct, frozen=True):
    seconds: Seconds
    # What the countdown is for.
    caption: str
    paused: str = "Paused until the GM resumes it"

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        left, running = self.seconds.left, self.seconds.running
        words, beside = self.caption if running else self.paused, (0, 12, 62, 47)
        if running and _holds(beside, words) and not _block(beside, words).broken:
            canvas.number(128, 6 if left < 100 else 12, str(left), 35 if left < 100 else 23, align="right")
            canvas.write(beside, words)
            _hourglass(canvas, 0, 0, 1, left)
            return
        canvas.number(52, 0, str(left), 21)
        canvas.write((0, 25, 127, 47), words, align="centre")
        if running:
            _hourglass(canvas, 30, 1, 2, left)
        else:
            canvas.sprite(30, 1, "##.## " * 6, scale=3)


def _hourglass(canvas: Canvas, x: int, y: int, scale: int, left: int) -> None:
    """The sand runs out at the buzzer's two warnings."""
    upper = (".#####. ..###..", ".#...#. ..###..", ".#...#. ..#.#..")[(left <= 10) + (left <= 3)]
    lower = ("..#.#.. .#...#.", "..#.#.. .#####.", "..###.. .#####.")[(left <= 10) + (left <= 3)]
    canvas.sprite(x, y, f"####### .#...#. {upper} ...#... {lower} #######", scale=scale)


class DialEntry(Struct, frozen=True):
    """A roll that the dial can answer. `face` is 0 until the dial is turned."""

    why: str
    sides: int
    face: int
    # Such as "2 of 3".
    which: str = ""

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        beside = (0, 14, 79, 47)
        if _holds(beside, self.why) and not _block(beside, self.why).broken and not self.which:
            canvas.write((0, 1, 79, 10), f"Roll d{self.sides}")
            canvas.write(beside, self.why)
            draw_die(canvas, 104, 3, 43, self.face, self.sides)
            return
        canvas.write((0, 1, 127, 10), self.why)
        canvas.write((0, 17, 79, 31 if self.which else 46), f"d{self.sides}", "large")
        canvas.write((0, 37, 79, 46), self.which)
        draw_die(canvas, 104, 14, 35, self.face, self.sides)


_MESSAGE = (0, 6, 127, 56)


class Message(Struct, frozen=True):
    words: str

    @property
    def seconds(self) -> float:
        """How long its pages take, if it has several."""
        return _reading_seconds(_MESSAGE, self.words)

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        for y in (0, 62):
            canvas.pen.rectangle((0, y, 127, y + 1), fill=1)
        canvas.write(_MESSAGE, self.words, "large", align="centre")
