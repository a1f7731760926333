"""The paper template for a cardboard robot, at full size, from the printed one's outlines."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from schematics import IMAGES, OUTPUT
from schematics.enclosure.scad import Model
from schematics.tools import save_picture

PDF, PREVIEW = FILES = [OUTPUT / "cardboard.pdf", IMAGES / "cardboard.png"]
DOTS_PER_MM = 12
# As narrow as A4 and as short as US Letter, so that neither shrinks it.
PAGE = (210, 279)

Ring = list[tuple[float, float]]


class Cutout(NamedTuple):
    name: str
    title: str
    # Where its top left corner lies on the page.
    x: float
    y: float
    mirrored: bool = False


PAGES = (
    [Cutout("torso", "Torso", 25, 50)],
    [Cutout("hair", "Hair", 30, 60)],
    [Cutout("head", "Head", 28, 30), Cutout("tray", "Tray floor", 35, 168)],
    [Cutout("arm", "Arm: cut two", 25, 60)],
    [Cutout("right-leg", "Right leg", 14, 60), Cutout("left-leg", "Left leg", 110, 60)],
    [Cutout("tower", "Tower side", 25, 50), Cutout("tower", "Tower side", 115, 50, mirrored=True)],
)


def rings(model: Model, name: str) -> list[Ring]:
    svg = model.file(name, ".svg").read_text("utf-8")
    number = r"(-?[\d.]+(?:e-?\d+)?)"
    return [
        [(float(x), float(y)) for x, y in re.findall(f"{number},{number}", ring)]
        for ring in re.findall(r"M([^z]+)z", svg)
    ]


def _length(ring: Ring) -> float:
    return sum(map(math.dist, ring, [*ring[1:], ring[0]]))


def _note(model: Model, name: str, outline: list[Ring]) -> str:
    facts = model.facts
    if name == "tower":
        return f"Join with {facts['tower_width']} mm strips along the grey"
    height = next((face[1] for face in facts["faces"] if face[0] == name), facts["tray_height"])
    return f"Wall: a strip {height} x {max(map(_length, outline)) + 10:.0f} mm"


def _write(page: Image.Image, x: float, y: float, words: str, size: float) -> None:
    font = ImageFont.load_default(size * DOTS_PER_MM)
    ImageDraw.Draw(page).text((x * DOTS_PER_MM, y * DOTS_PER_MM), words, 0, font, anchor="ls")


def _cutout(model: Model, page: Image.Image, cutout: Cutout) -> None:
    outline = rings(model, f"{cutout.name}-flat")
    sign = -1 if cutout.mirrored else 1
    left, top = min(sign * x for ring in outline for x, _ in ring), min(y for ring in outline for _, y in ring)

    def placed(ring: Ring) -> Ring:
        return [((sign * x - left + cutout.x) * DOTS_PER_MM, (y - top + cutout.y) * DOTS_PER_MM) for x, y in ring]

    ornament = Image.new("1", page.size)
    for ring in [] if cutout.name == "tray" else rings(model, f"{cutout.name}-ink"):
        layer = Image.new("1", page.size)
        ImageDraw.Draw(layer).polygon(placed(ring), 1)
        ornament = ImageChops.logical_xor(ornament, layer)
    # Upright hatching looks grey, and packs into a PDF far smaller than a dither does.
    hatching = Image.frombytes("1", page.size, b"\xee" * (page.width // 8 * page.height))
    page.paste(hatching, mask=ornament)
    for ring in outline:
        ImageDraw.Draw(page).line(placed([*ring, *ring[:2]]), 0, 6, "curve")
    _write(page, cutout.x, cutout.y - 8, cutout.title, 5)
    _write(page, cutout.x, cutout.y - 3, _note(model, cutout.name, outline), 3.2)


def _page(model: Model, number: int) -> Image.Image:
    page = Image.new("L", (PAGE[0] * DOTS_PER_MM, PAGE[1] * DOTS_PER_MM), 255)
    _write(page, 14, 14, f"Body Parts, sheet {number + 1} of {len(PAGES)}. Cut the black lines.", 3.2)
    _write(page, 110, 11, "Print at actual size: this bar is 80 mm long.", 3.2)
    ImageDraw.Draw(page).rectangle([value * DOTS_PER_MM for value in (110, 12.5, 190, 14)], 0)
    for cutout in PAGES[number]:
        _cutout(model, page, cutout)
    return page


def make(model: Model) -> list[Path]:
    pages = [_page(model, number) for number in range(len(PAGES))]
    first, *rest = (page.convert("1", dither=Image.Dither.NONE) for page in pages)
    first.save(
        PDF,
        save_all=True,
        append_images=rest,
        resolution=DOTS_PER_MM * 25.4,
        title="Body Parts: cardboard template",
        creationDate=None,
        modDate=None,
    )
    small = [ImageOps.expand(ImageOps.expand(page.reduce(8), 1, 150), 8, 245) for page in pages]
    width, height = small[0].size
    sheet = Image.new("L", (3 * width, 2 * height))
    for number, page in enumerate(small):
        sheet.paste(page, (number % 3 * width, number // 3 * height))
    save_picture(sheet, PREVIEW)
    return FILES
