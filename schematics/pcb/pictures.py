"""Pictures of the boards, drawn by gerbv from the very files that a board maker gets."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from schematics.tools import call

DOTS_PER_MM = 9
# Drawn at this many times the size, then reduced.
FINE = 3
MASK, COVERED_COPPER, PAD = "#14532d", "#1f7a42", "#d9c27a"


def _layer(gerbers: Mapping[str, str], name: str, window: tuple[float, float, float, float]) -> Image.Image:
    left, bottom, right, top = (edge / 25.4 for edge in window)
    with tempfile.TemporaryDirectory() as folder:
        ((file, text),) = ((file, text) for file, text in gerbers.items() if f"-{name}." in file)
        source, target = Path(folder, file), Path(folder, "layer.png")
        source.write_text(text, "utf-8")
        view = (f"--origin={left:f}x{bottom:f}", f"--window_inch={right - left:f}x{top - bottom:f}", "--border=0")
        style = (f"--dpi={DOTS_PER_MM * FINE * 25.4:.0f}", "--background=#000000", "--foreground=#ffffffff")
        call("gerbv", "--export=png", *view, *style, f"--output={target}", source)
        with Image.open(target) as image:
            return image.convert("L")


def side(gerbers: Mapping[str, str], outline: list[tuple[float, float]], letter: str) -> Image.Image:
    """The front ("F") or the back ("B"), as it looks in the hand."""
    xs, ys = zip(*outline, strict=True)
    window = min(xs), min(ys), max(xs), max(ys)
    copper = _layer(gerbers, f"{letter}_Cu", window)
    image = Image.new("RGB", copper.size, "white")
    scale = DOTS_PER_MM * FINE
    ImageDraw.Draw(image).polygon([((x - min(xs)) * scale, (max(ys) - y) * scale) for x, y in outline], MASK)
    image.paste(COVERED_COPPER, mask=copper)
    for name, colour in ((f"{letter}_Mask", PAD), (f"{letter}_SilkS", "white"), ("PTH", "black"), ("NPTH", "white")):
        # gerbv refuses a drill file that has no holes.
        if name != "NPTH" or any("-NPTH." in file and "T1" in text for file, text in gerbers.items()):
            image.paste(colour, mask=_layer(gerbers, name, window))
    return (ImageOps.mirror(image) if letter == "B" else image).reduce(FINE)


def both_sides(name: str, gerbers: Mapping[str, str], outline: list[tuple[float, float]]) -> Image.Image:
    front, back = (side(gerbers, outline, letter) for letter in "FB")
    page = Image.new("RGB", (2 * front.width + 60, front.height + 70), "white")
    for column, (image, words) in enumerate(((front, "front"), (back, "back"))):
        x = 20 + column * (front.width + 20)
        page.paste(image, (x, 50))
        ImageDraw.Draw(page).text((x, 14), f"{name}: {words}", "#1c2633", ImageFont.load_default(24))
    return page
