"""What the chest shows to newcomers: the way in, and a rule."""

from msgspec import Struct

from bodyparts.gamekit import Canvas, Tip
from bodyparts.gamekit.canvas import Readable, turn_page
from bodyparts.gamekit.first_evening import draw_tip
from bodyparts.gamekit.typesetting import fits
from bodyparts.screens import footer
from bodyparts.screens.frame import AnyGame
from bodyparts.screens.qr import draw_qr


class Welcome(Struct, frozen=True):
    """The lobby: the QR code, the join code and who is in. A bottom line would cover the first, so it has its own."""

    url: str | None
    code: str
    # Shown in turn.
    names: tuple[str, ...]
    hints: footer.Hints

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        left = draw_qr(canvas, self.url) - 2 if self.url else 0
        canvas.write((left, 1, 127, 10), self.code, align="centre")
        canvas.pen.line((left + 1, 14, 127, 14), fill=1)
        if self.names:
            name = self.names[turn_page(canvas, self.names)]
            size: Readable = "bold" if fits(name, "bold", Canvas.WIDTH - left) else "small"
            canvas.write((left, 18, 127, 27), f"{len(self.names)} in", align="centre")
            canvas.write_name((left, 34, 127, 43), name, size, align="centre")
        else:
            canvas.write((left, 18, 127, 47), "Scan, or tap a station", "small", align="centre")
        if self.hints:
            footer.draw_narrow(canvas, left + 1, self.hints)


class RuleCard(Struct, frozen=True):
    tip: Tip

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        draw_tip(canvas, self.tip.title, self.tip.gist)
