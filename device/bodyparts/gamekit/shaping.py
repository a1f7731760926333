"""Text beyond the panel's own fonts: split into runs, put in reading order, and shaped by HarfBuzz.

Pillow can shape text too, but only with a system library that many laptops lack.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import regex
import uharfbuzz as hb
from bidi import algorithm as bidi
from bidi.mirror import MIRRORED
from PIL import Image

from bodyparts.gamekit.words import characters

FONTS = Path(__file__).with_name("fonts")
UNIFONT, UNIFONT_UPPER = "unifont.otf", "unifont_upper.otf"
# Unifont is a bitmap, and is sharp at this size alone.
UNIFONT_PIXELS = 16

# By ISO 15924 code: the scripts that need a font's shaping rules, which Unifont lacks.
_SHAPED = {
    "Arab": "Arabic", "Bali": "Balinese", "Batk": "Batak", "Beng": "Bengali", "Bugi": "Buginese", "Cham": "Cham",
    "Deva": "Devanagari", "Gujr": "Gujarati", "Guru": "Gurmukhi", "Java": "Javanese", "Kali": "KayahLi",
    "Khmr": "Khmer", "Knda": "Kannada", "Lana": "TaiTham", "Laoo": "Lao", "Lepc": "Lepcha", "Limb": "Limbu",
    "Mand": "Mandaic", "Mlym": "Malayalam", "Mong": "Mongolian", "Mtei": "MeeteiMayek", "Mymr": "Myanmar",
    "Nkoo": "NKo", "Orya": "Oriya", "Saur": "Saurashtra", "Sinh": "Sinhala", "Sund": "Sundanese",
    "Sylo": "SylotiNagri", "Syrc": "Syriac", "Talu": "NewTaiLue", "Taml": "Tamil", "Tavt": "TaiViet",
    "Telu": "Telugu", "Thaa": "Thaana", "Thai": "Thai",
}  # fmt: skip
NOTO = {code: f"noto/NotoSans{name}-Regular.ttf" for code, name in _SHAPED.items()}
NOTO["Tibt"] = "noto/NotoSerifTibetan-Regular.ttf"

# Skin tones need colour. python-bidi does not know isolates, and an override could turn the robot's own words round.
_LEFT_OUT = regex.compile(
    r"(?<=\p{Emoji_Modifier_Base}\ufe0f?)\p{Emoji_Modifier}|[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]"
)
_SQUARE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}\p{Extended_Pictographic}\p{RI}]")
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_UNBROKEN = regex.compile(rf"\s*(?:(?={_IDEOGRAPH})\X[\p{{P}}ー]*|(?:(?!\s|{_IDEOGRAPH})\X)+)")
_STRONG_AND_WEAK = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "WS"}
# HarfBuzz counts in integers, so it is given this many to a pixel.
_UNITS = 64
# A pixel is lit when this much of it, out of 255, is covered. Under half, so that no thin stroke breaks.
_COVERED = 104


class Run(NamedTuple):
    """Characters in one font and one direction. With no font they are the panel's own, and already in drawn order."""

    text: str
    font: str | None
    right_to_left: bool = False
    # Ideographs and emoji fill a square, and are centred on a line rather than stood on it.
    square: bool = False


class Glyph(NamedTuple):
    image: Image.Image
    # From the run's start and its baseline, to the image's top left corner.
    x: int
    y: int


def runs(words: str, is_own: Callable[[str], bool]) -> list[Run]:
    """From left to right. `is_own` says whether the panel's own font has a character."""
    clusters = characters(unicodedata.normalize("NFC", _LEFT_OUT.sub("", words)))
    fonts = list(_fonts(clusters, is_own))

    def kind(placed: tuple[int, int]) -> tuple[str | None, int, bool]:
        n, level = placed
        return fonts[n], level, fonts[n] is not None and _SQUARE.match(clusters[n]) is not None

    found = []
    for (font, level, square), placed in groupby(_in_drawn_order(clusters), kind):
        order, backwards = [n for n, _ in placed], level % 2 == 1
        if font:
            found.append(Run("".join(clusters[n] for n in sorted(order)), font, backwards, square))
        else:
            text = "".join(MIRRORED.get(clusters[n], clusters[n]) if backwards else clusters[n] for n in order)
            found.append(Run(text, None))
    return found


def unbroken(words: str) -> list[str]:
    """The pieces between which a line may break, each with the space before it."""
    return _UNBROKEN.findall(" ".join(words.split()))


def letters(word: str) -> list[str]:
    """Where a word may break if it must. Thai and Lao write some vowels before their consonant, and keep it."""
    return regex.findall(r"\p{Logical_Order_Exception}?\X", word)


def _in_drawn_order(clusters: list[str]) -> list[tuple[int, int]]:
    """Each cluster's index and level, by Unicode's bidirectional algorithm. An odd level runs from right to left."""
    kinds = [unicodedata.bidirectional(cluster[0]) for cluster in clusters]
    if not {"R", "AL", "AN"} & set(kinds):
        return [(n, 0) for n in range(len(clusters))]
    # `get_display` gives only reordered code points, from which neither clusters nor levels can be recovered.
    storage = bidi.get_empty_storage()
    # The robot's own sentences are English, though one may begin with a name that is not.
    storage["base_level"] = level = int("L" not in kinds)
    storage["base_dir"] = "LR"[level]
    for n, kind in enumerate(each if each in _STRONG_AND_WEAK else "ON" for each in kinds):
        storage["chars"].append({"ch": n, "level": level, "type": kind, "orig": kind})
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    return [(each["ch"], each["level"]) for each in storage["chars"]]


def _fonts(clusters: list[str], is_own: Callable[[str], bool]) -> Iterator[str | None]:
    own = [all(map(is_own, cluster)) for cluster in clusters]
    scripts = [_script(cluster) for cluster in clusters]
    # One missing letter moves its whole alphabet, so that no word is set in two fonts.
    moved = {script for script, has in zip(scripts, own, strict=True) if script and not has}
    font = None
    for cluster, script, has in zip(clusters, scripts, own, strict=True):
        if has and script not in moved:
            font = None
        else:
            # Signs that scripts share, such as Arabic's tatweel, stay in the font of their word.
            choices = [NOTO.get(script) if script else font, UNIFONT, UNIFONT_UPPER]
            font = next((each for each in choices if each and has_glyph(each, cluster[0])), UNIFONT)
        yield font


@lru_cache(maxsize=1024)
def _script(cluster: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(cluster)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def has_glyph(font: str, character: str) -> bool:
    return bool(_font(font, UNIFONT_PIXELS).get_nominal_glyph(ord(character)))


@cache
def _font(file: str, pixels: int) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(FONTS / file))))
    font.scale = (pixels * _UNITS, pixels * _UNITS)
    return font


def shape(run: Run, pixels: int) -> tuple[list[Glyph], int]:
    """The run's glyphs, and its width."""
    assert run.font
    pixels = UNIFONT_PIXELS if run.font in (UNIFONT, UNIFONT_UPPER) else pixels
    buffer = hb.Buffer()
    buffer.add_str(run.text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if run.right_to_left else "ltr"
    hb.shape(_font(run.font, pixels), buffer)
    glyphs, pen = [], 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if glyph := _glyph(run.font, pixels, info.codepoint):
            x, y = round((pen + place.x_offset) / _UNITS), round(place.y_offset / _UNITS)
            glyphs.append(Glyph(glyph.image, glyph.x + x, glyph.y - y))
        pen += place.x_advance
    return glyphs, round(pen / _UNITS)


@lru_cache(maxsize=1024)
def _glyph(file: str, pixels: int, number: int) -> Glyph | None:
    pen = hb.RasterDraw()
    pen.scale_factor = (_UNITS, _UNITS)
    pen.draw_glyph(_font(file, pixels), number)
    raster = pen.render()
    box = raster and raster.extents
    if not (box and box.width and box.height):
        return None
    # Its rows run from the bottom up.
    grey = Image.frombytes("L", (box.width, box.height), raster.buffer, "raw", "L", box.stride, -1)
    return Glyph(grey.point(lambda cover: 255 * (cover >= _COVERED), "1"), box.x_origin, -box.y_origin - box.height)
