"""Text as one-bit stamps, in fonts that cover Latin, Greek and Cyrillic."""

import textwrap
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

Size = Literal["tiny", "small", "bold", "large"]

FONTS = Path(__file__).with_name("fonts")


class Face(NamedTuple):
    file: str
    pixels: int
    advance: int
    # Rows above a capital letter, kept for accents.
    headroom: int
    line: int


FACES: dict[Size, Face] = {
    "large": Face("terminus-bold.otb", 24, 12, 4, 20),
    "bold": Face("terminus-bold.otb", 14, 8, 2, 13),
    "small": Face("terminus-bold.otb", 12, 6, 2, 11),
    "tiny": Face("fixed-5x8.pcf", 8, 5, 1, 8),
}


@cache
def _font(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / file, pixels, layout_engine=ImageFont.Layout.BASIC)


def _from(size: Size) -> list[Size]:
    sizes = list(FACES)
    return sizes[sizes.index(size) :]


def width(words: str, size: Size) -> int:
    """The pixels that the words take on one line, with the blank column after the last letter."""
    return len(words) * FACES[size].advance


def fit(words: str, size: Size, width: int) -> tuple[str, Size]:
    """The words in the largest size up to `size` that fits, cut short if none does."""
    for smaller in _from(size):
        if len(words) * FACES[smaller].advance <= width + 1:
            return words, smaller
    return words[: max(0, (width + 1) // FACES["tiny"].advance - 1)].rstrip() + "…", "tiny"


def wrap(words: str, size: Size, width: int, height: int) -> tuple[list[str], Size]:
    """Lines in the largest size up to `size` that fits the box with no word broken."""
    longest = max(map(len, words.split()), default=0)
    for smaller in _from(size):
        columns, rows = (width + 1) // FACES[smaller].advance, (height + 2) // FACES[smaller].line
        lines = textwrap.wrap(words, max(1, columns))
        if longest <= columns and len(lines) <= rows:
            return lines, smaller
    return textwrap.wrap(words, max(2, columns), max_lines=max(1, rows), placeholder="…"), "tiny"


@lru_cache(maxsize=512)
def stamp(words: str, size: Size) -> Image.Image:
    face = FACES[size]
    image = Image.new("1", (max(1, len(words) * face.advance), face.pixels))
    ImageDraw.Draw(image).text((0, 0), words, font=_font(face.file, face.pixels), fill=1)
    return image


@lru_cache(maxsize=256)
def numeral(digits: str, height: int) -> Image.Image:
    """Round, heavy figures of exactly that height, all of one width so that a countdown stands still."""
    font = _font("nunito-black-latin.ttf", round(height * 1.4))
    image = Image.new("L", (max(1, round(font.getlength(digits))), height))
    ImageDraw.Draw(image).text((0, height), digits, font=font, fill=255, anchor="ls")
    # Thresholding smooth outlines avoids the stray pixels of FreeType's one-bit mode.
    return image.convert("1", dither=Image.Dither.NONE)
