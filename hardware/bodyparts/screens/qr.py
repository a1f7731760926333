"""QR codes, and the address for whoever cannot scan one."""

import re

from msgspec import Struct

from bodyparts.gamekit import Canvas
from bodyparts.gamekit.typesetting import fits
from bodyparts.screens.frame import AnyGame

_WIDTH = 68


def draw_qr(canvas: Canvas, text: str) -> int:
    """At the left of the panel. Returns the first column that is free."""
    import segno

    code = segno.make_qr(text, error="L")
    modules = len(code.matrix)
    scale = max(1, 62 // modules)
    # Dark on light, as scanners expect, with all the margin that the panel can spare.
    canvas.pen.rectangle((0, 0, _WIDTH - 1, 63), fill=1)
    art = " ".join("".join(".#"[module] for module in row) for row in code.matrix)
    canvas.sprite((_WIDTH - modules * scale) // 2, (64 - modules * scale) // 2, art, scale=scale, ink=0)
    return _WIDTH + 3


class Invitation(Struct, frozen=True):
    """A QR code, with what it is for and the join code beside it."""

    url: str
    title: str
    code: str = ""

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        left = draw_qr(canvas, self.url)
        canvas.write((left, 2, 127, 38 if self.code else 61), self.title, "large", align="centre")
        if self.code:
            canvas.write((left, 44, 127, 58), self.code, "large", align="centre")


class Address(Struct, frozen=True):
    """The same for typing."""

    url: str
    code: str

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        lines = [""]
        # Broken after a dot or before the port, where it is easiest to copy.
        for piece in re.findall(r":?[^.:-]*[.-]?", self.url.split("/")[2]):
            if fits(lines[-1] + piece, "bold", Canvas.WIDTH):
                lines[-1] += piece
            else:
                lines.append(piece)
        canvas.write((0, 2, 127, 38), "\n".join(lines), align="centre")
        canvas.pen.rounded_rectangle((0, 43, 127, 63), 4, fill=1)
        canvas.write((2, 46, 125, 60), f"Code {self.code}", "large", align="centre", ink=0)
