"""A display in a terminal: the robot's own panels where they fit, and a table of text where they do not."""

import shutil
import textwrap
from collections.abc import Callable, Sequence
from typing import TextIO

from PIL import Image

from bodyparts.gamekit import Canvas
from bodyparts.mqtt import words
from bodyparts.mqtt.follower import Follower
from bodyparts.mqtt.frames import station_frame
from bodyparts.table.setups import Games

_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # A screen of its own, no cursor, no wrapping.
_LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"
_BOLD, _DIM, _ALARM, _LIT, _RESET = "\x1b[1m", "\x1b[2m", "\x1b[1;7m", "\x1b[96;40m", "\x1b[0m"
# Unicode numbers a braille cell's dots down the left, down the right, and then along the bottom.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def half_blocks(image: Image.Image) -> list[str]:
    lit, across = image.convert("L").tobytes(), image.width
    return [
        "".join(" ▀▄█"[bool(lit[y * across + x]) + 2 * bool(lit[(y + 1) * across + x])] for x in range(across))
        for y in range(0, image.height, 2)
    ]


def braille(image: Image.Image) -> list[str]:
    lit, across = image.convert("L").tobytes(), image.width

    def cell(x: int, y: int) -> str:
        return chr(0x2800 + sum(1 << dot for dot, (dx, dy) in enumerate(_DOTS) if lit[(y + dy) * across + x + dx]))

    return ["".join(cell(x, y) for x in range(0, across, 2)) for y in range(0, image.height, 4)]


# Each way to draw a panel, the largest first, with the columns and lines that it takes.
_STYLES: Sequence[tuple[Callable[[Image.Image], list[str]], int, int]] = (
    (half_blocks, Canvas.WIDTH, Canvas.HEIGHT // 2),
    (braille, Canvas.WIDTH // 2, Canvas.HEIGHT // 4),
)


def mosaic(panels: Sequence[Image.Image], columns: int, lines: int, ink: str = _LIT) -> list[str]:
    """The panels in rows, each with a gap after it. Empty if they do not fit."""
    for draw, wide, tall in _STYLES:
        across = min(len(panels), (columns + 2) // (wide + 2))
        if across and (down := -(-len(panels) // across)) * (tall + 1) <= lines:
            across = -(-len(panels) // down)
            drawn, out = [draw(panel) for panel in panels], []
            for first in range(0, len(drawn), across):
                beside = zip(*drawn[first : first + across], strict=True)
                out += [*("  ".join(ink + part + _RESET for part in parts) for parts in beside), ""]
            return out
    return []


class Terminal:
    # It looks again this often, for a window that has been resized.
    refresh_in: float | None = 0.5

    def __init__(self, out: TextIO, games: Games, station: int | None) -> None:
        self._out = out
        self._games = games
        self._station = station
        self._showing: object = None
        out.write(_ENTER)

    def show(self, follower: Follower) -> None:
        columns, lines = size = shutil.get_terminal_size()
        trouble = words.trouble(follower, self._station)
        if self._showing == (showing := (size, trouble, follower.shown, follower.countdown)):
            return
        self._showing = showing
        top = [_BOLD + words.heading(follower) + _RESET] if follower.shown else []
        top += [_ALARM + line + _RESET for line in textwrap.wrap(trouble.sentence, columns)] if trouble else []
        news = words.news(follower)
        panels = [station_frame(follower, each, self._games).image for each in words.stations(follower, self._station)]
        body = mosaic(panels, columns, lines - len(top) - 1 - len(news), _DIM if trouble else _LIT)
        screen = [*top, "", *(body or [*words.rows(follower, self._station), ""]), *news]
        self._out.write("\x1b[H" + "\n".join(f"\x1b[2K{line}" for line in screen[:lines]) + "\x1b[J")
        self._out.flush()

    def close(self) -> None:
        self._out.write(_LEAVE)
        self._out.flush()


class Pipe:
    """A block of plain text at each change, with an empty line after it."""

    refresh_in: float | None = None

    def __init__(self, out: TextIO, station: int | None) -> None:
        self._out = out
        self._station = station
        self._showing = ""

    def show(self, follower: Follower) -> None:
        trouble = words.trouble(follower, self._station)
        lines = [words.heading(follower), trouble.sentence if trouble else ""]
        text = "\n".join(filter(None, [*lines, *words.rows(follower, self._station), *words.news(follower)]))
        if text != self._showing:
            self._showing = text
            print(text, end="\n\n", file=self._out, flush=True)

    def close(self) -> None:
        pass
