"""What a station can show: its game's drawing, a soft key, a question, or nothing."""

from typing import Any

from msgspec import Struct

from bodyparts.gamekit import Canvas, Game, Station

AnyGame = Game[Any, Any, Any]

CHEVRON = "#.. ##. ### ##. #.."


class GameDrawing(Struct, frozen=True):
    payload: Station

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        if game:
            game.draw(self.payload, canvas)
            return
        # A display that lacks the game still has the fields that every station shares. It has no bottom line.
        canvas.write_name((0, 2, 127, 11), self.payload.title)
        canvas.write_name((0, 17, 127, 43), self.payload.value, "large", align="centre")
        canvas.write_name((0, 51, 127, 60), self.payload.detail, align="centre")


class Vacant(Struct, frozen=True):
    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        for x in (54, 62, 70):
            canvas.pen.rectangle((x, 26, x + 2, 28), fill=1)


class DieFace(Struct, frozen=True):
    face: int
    sides: int

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        draw_die(canvas, 64, 0, 49, self.face, self.sides)


def draw_die(canvas: Canvas, x: int, top: int, size: int, face: int, sides: int) -> None:
    """Centred on `x`. A d6 has pips and any other die an outline, so that neither looks like a target. 0 is a "?"."""
    if sides == 6 and face:
        canvas.die(x - size // 2, top, size, face)
        return
    half, slope, bottom = size // 2 + 2, size // 5, top + size - 1
    upper = [(x - half, top + slope), (x, top), (x + half, top + slope)]
    canvas.pen.polygon([*upper, (x + half, bottom - slope), (x, bottom), (x - half, bottom - slope)], fill=1)
    height = max(20, size // 2) if face < 100 else size * 2 // 5
    canvas.number(x + 1, top + (size - height) // 2, str(face or "?"), height, align="centre", ink=0)


def draw_label(canvas: Canvas, box: tuple[int, int, int, int], label: str, *, number: bool) -> None:
    """A key's or a row's words, or its number in big figures."""
    left, top, right, bottom = box
    height = min(30, bottom - top + 1)
    if number and len(label) <= 4:
        canvas.number((left + right + 1) // 2, (top + bottom + 1 - height) // 2, label, height, align="centre")
    else:
        canvas.write(box, label, "large", align="centre")


class SoftKey(Struct, frozen=True):
    label: str
    cost: str = ""
    house: bool = False
    # It leads to more keys.
    opens: bool = False
    number: bool = False

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        canvas.pen.rounded_rectangle((0, 0, 127, 48), 6, outline=1)
        draw_label(canvas, (4, 7, 122, 30 if self.cost else 42), self.label, number=self.number)
        if self.cost:
            canvas.pen.rounded_rectangle((0, 35, 127, 48), 5, fill=1, corners=(False, False, True, True))
            canvas.write((4, 37, 122, 46), self.cost, align="centre", ink=0)
        if self.house:
            canvas.pen.line((58, 0, 68, 0), fill=0)
            canvas.house(60, 0)
        if self.opens:
            canvas.sprite(124, 16 if self.cost else 22, CHEVRON)


class Question(Struct, frozen=True):
    """What is asked before something is destroyed. The bottom line has the answers."""

    words: str

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        canvas.pen.rounded_rectangle((0, 0, 127, 48), 4, fill=1)
        canvas.write((4, 5, 123, 42), self.words, "large", align="centre", ink=0)
