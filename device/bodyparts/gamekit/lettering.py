"""Text as one-bit stamps, in any script.

Latin, Greek and Cyrillic are set in the panel's own fonts, whose letters are all one width. Other text needs `shaping`,
which is imported only then, since it takes several megabytes.
"""

import textwrap
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bodyparts.gamekit.words import characters

Size = Literal["tiny", "small", "bold", "large"]

FONTS = Path(__file__).with_name("fonts")
# Other scripts cannot be read any smaller.
SHAPED_PIXELS = 16

_NO_CHARACTER = "\U0010ffff"


class Face(NamedTuple):
    file: str
    pixels: int
    advance: int
    # Rows above a capital letter, kept for accents.
    headroom: int
    line: int
    capital: int


FACES: dict[Size, Face] = {
    "large": Face("terminus-bold.otb", 24, 12, 4, 20, 15),
    "bold": Face("terminus-bold.otb", 14, 8, 2, 13, 10),
    "small": Face("terminus-bold.otb", 12, 6, 2, 11, 8),
    "tiny": Face("fixed-5x8.pcf", 8, 5, 1, 8, 6),
}


class _Line(NamedTuple):
    # Images, each with its corner's place from the start of the line and the top of its capitals.
    pieces: list[tuple[Image.Image, int, int]]
    width: int
    top: int
    bottom: int


@cache
def _font(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / file, pixels, layout_engine=ImageFont.Layout.BASIC)


def _monospaced(words: str, size: Size) -> Image.Image:
    face = FACES[size]
    image = Image.new("1", (max(1, len(words) * face.advance), face.pixels))
    ImageDraw.Draw(image).text((0, 0), words, font=_font(face.file, face.pixels), fill=1)
    return image


@lru_cache(maxsize=2048)
def _has(size: Size, character: str) -> bool:
    """Whether the face draws it as a letter by itself. Pillow tells of a missing one only by drawing the stand-in."""
    if character.isascii():
        return True
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return False
    return _monospaced(character, size).tobytes() != _monospaced(_NO_CHARACTER, size).tobytes()


def _is_plain(words: str, size: Size) -> bool:
    return words.isascii() or all(_has(size, c) and unicodedata.bidirectional(c) not in ("R", "AL") for c in words)


@lru_cache(maxsize=512)
def _shaped(words: str, size: Size) -> _Line:
    from bodyparts.gamekit import shaping

    face, pieces, x = FACES[size], [], 0
    for run in shaping.runs(words, partial(_has, size)):
        if run.font is None:
            pieces.append((_monospaced(run.text, size), x, -face.headroom))
            x += len(run.text) * face.advance
            continue
        glyphs, advance = shaping.shape(run, max(SHAPED_PIXELS, face.line))
        # A square glyph's middle is 6 rows above its baseline.
        baseline = face.capital // 2 + 6 if run.square else face.capital
        pieces += [(glyph.image, x + glyph.x, baseline + glyph.y) for glyph in glyphs]
        x += advance
    inked = [(x + box[0], y + box[1], x + box[2], y + box[3]) for image, x, y in pieces if (box := image.getbbox())]
    lefts, tops, rights, bottoms = zip((0, 0, 0, face.capital), *inked, strict=True)
    left = min(lefts)
    pieces = [(image, at - left, y) for image, at, y in pieces]
    return _Line(pieces, max(x, max(rights) + 1) - left, min(tops), max(bottoms))


def width(words: str, size: Size) -> int:
    """The pixels that the words take on one line, with the blank column after the last letter."""
    return len(words) * FACES[size].advance if _is_plain(words, size) else _shaped(words, size).width


def top(words: str, size: Size, y: int) -> int:
    """The row for the words' stamp, given the row for the top of capitals. A tall script is kept on the glass."""
    if _is_plain(words, size):
        return y - FACES[size].headroom
    return max(0, y + _shaped(words, size).top)


def line_height(words: str, size: Size) -> int:
    """The rows from one line of these words to the next."""
    face = FACES[size]
    if _is_plain(words, size):
        return face.line
    line = _shaped(words, size)
    return max(face.line, line.bottom - line.top + 1)


def _fits(words: str, size: Size, room: int) -> bool:
    return width(words, size) <= room + 1


def cut(words: str, size: Size, width: int) -> str:
    """The words in that size, ending in an ellipsis if they are too wide. No character is cut in half."""
    return words if _fits(words, size, width) else _ellipsis(words, size, width)


def _ellipsis(words: str, size: Size, room: int) -> str:
    clusters = characters(words)
    return "".join(clusters[: _fitting(clusters, size, room, "…")]).rstrip() + "…"


def _fitting(pieces: list[str], size: Size, room: int, ending: str = "") -> int:
    """How many of the first pieces fit on a line."""
    counts = range(1, len(pieces) + 1)
    return bisect_right(counts, room + 1, key=lambda n: width("".join(pieces[:n]).lstrip() + ending, size))


def _sizes(words: str, largest: Size) -> list[Size]:
    sizes = list(FACES)
    sizes = sizes[sizes.index(largest) :]
    # Beside letters 16 pixels high, tiny ones would look lost.
    return sizes if _is_plain(words, "tiny") else sizes[:-1] or sizes


def fit(words: str, size: Size, width: int) -> tuple[str, Size]:
    """The words in the largest size up to `size` that fits, cut short if none does."""
    for smaller in _sizes(words, size):
        if _fits(words, smaller, width):
            return words, smaller
    if _is_plain(words, smaller):
        return words[: max(0, (width + 1) // FACES[smaller].advance - 1)].rstrip() + "…", smaller
    return _ellipsis(words, smaller, width), smaller


def wrap(words: str, size: Size, width: int, height: int) -> tuple[list[str], Size]:
    """Lines in the largest size up to `size` that fits the box with no word broken."""
    longest = max(map(len, words.split()), default=0)
    for smaller in _sizes(words, size):
        columns = (width + 1) // FACES[smaller].advance
        if _is_plain(words, smaller):
            lines, whole = textwrap.wrap(words, max(1, columns)), longest <= columns
        else:
            lines, whole = _wrap_shaped(words, smaller, width)
        rows = (height + 2) // max(line_height(line, smaller) for line in lines or [""])
        if whole and len(lines) <= rows:
            return lines, smaller
    rows = max(1, rows)
    if _is_plain(words, smaller):
        return textwrap.wrap(words, max(2, columns), max_lines=rows, placeholder="…"), smaller
    if len(lines) > rows:
        lines[rows - 1 :] = [_ellipsis(lines[rows - 1], smaller, width)]
    return lines, smaller


def _wrap_shaped(words: str, size: Size, room: int) -> tuple[list[str], bool]:
    """The lines, and whether every word is whole."""
    from bodyparts.gamekit import shaping

    pieces, lines, whole = shaping.unbroken(words), [], True
    while pieces:
        if count := _fitting(pieces, size, room):
            line, pieces = "".join(pieces[:count]).lstrip(), pieces[count:]
        else:
            clusters, whole = shaping.letters(pieces[0].lstrip()), False
            count = max(1, _fitting(clusters, size, room))
            line, rest = "".join(clusters[:count]), "".join(clusters[count:])
            pieces[:1] = [rest] if rest else []
        lines.append(line)
    return lines, whole


@lru_cache(maxsize=512)
def stamp(words: str, size: Size) -> Image.Image:
    if _is_plain(words, size):
        return _monospaced(words, size)
    line = _shaped(words, size)
    image = Image.new("1", (line.width, line.bottom - line.top))
    for piece, x, y in line.pieces:
        image.paste(255, (x, y - line.top), piece)
    return image


@lru_cache(maxsize=256)
def numeral(digits: str, height: int) -> Image.Image:
    """Round, heavy figures of exactly that height, all of one width so that a countdown stands still."""
    font = _font("nunito-black-latin.ttf", round(height * 1.4))
    image = Image.new("L", (max(1, round(font.getlength(digits))), height))
    ImageDraw.Draw(image).text((0, height), digits, font=font, fill=255, anchor="ls")
    # Thresholding smooth outlines avoids the stray pixels of FreeType's one-bit mode.
    return image.convert("1", dither=Image.Dither.NONE)
