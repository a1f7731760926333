"""Renders pieces of the enclosure, from the same meshes that get printed, and labels them."""

import hashlib
import json
import math
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from trimesh.transformations import euler_matrix

from schematics.enclosure import solids
from schematics.enclosure.scad import Item, Model, run

# A picture is rendered at twice its final size.
WIDEST, TALLEST, MARGIN = 1500, 1400, 30
INK = "#16202e"
FONT = ImageFont.load_default(40)
LINE = 48
# OpenSCAD's lens. Without perspective, it still sets how much the camera's distance takes in.
FIELD_OF_VIEW = math.radians(22.5)
# What the panels show, in the order of the stations, then the chest.
SHOWN = ("2", "4", "3", "5", "3", "6", "0:30")

Point = Sequence[float]


@dataclass
class View:
    # From straight above, the camera tips by the first angle and goes round by the second.
    tip: float
    turn: float
    items: Sequence[Item]
    labels: Sequence[tuple[str, Point]] = ()
    # The colour and the way of each lead.
    leads: Sequence[tuple[str, Sequence[Point]]] = field(default_factory=list)
    lit: bool = False


def on(item: Item, x: float = 0, y: float = 0, z: float = 0) -> Point:
    """Where a point of a piece lies on the table."""
    return list(euler_matrix(*np.radians(item.rotation))[:3, :3] @ (x, y, z) + item.position)


def moved(items: Sequence[Item], x: float = 0, y: float = 0, z: float = 0) -> list[Item]:
    return [item._replace(position=np.add(item.position, (x, y, z)).tolist()) for item in items]


def turned_over(items: Sequence[Item]) -> list[Item]:
    """The robot face down, with its head still away from the builder. It suits pieces that lie flat."""
    return [Item(name, [-x, y, -z], [0, 180, -turn], colour) for name, (x, y, z), (_, _, turn), colour in items]


def _scene(model: Model, view: View) -> str:
    lines = []
    shown = iter(SHOWN)
    for name, position, rotation, colour in view.items:
        place = f"translate({position}) rotate({rotation})"
        file = model.file(name)
        # The mesh's digest is for the cache of renders.
        mesh = (
            f"import({json.dumps(file.as_posix())}, convexity = 12); // {hashlib.sha256(file.read_bytes()).hexdigest()}"
        )
        lines.append(f'color("{colour}") {place} rotate(-{model.print_turn(name)}) {mesh}')
        if view.lit and name.endswith("panel-module"):
            words = next(shown)
            text = f'text("{words}", {12 if len(words) == 1 else 8}, ":bold", halign="center", valign="center")'
            lines.append(f'color("#9fe8ff") {place} translate([0, 0, -2]) linear_extrude(0.2) {text};')
    for colour, way in view.leads:
        for ends in pairwise(way):
            balls = " ".join(f"translate({[float(value) for value in end]}) sphere(2.6, $fn = 10);" for end in ends)
            lines.append(f'color("{colour}") hull() {{ {balls} }}')
    return "\n".join(lines)


def _render(model: Model, scene: str, *options: str) -> Image.Image:
    name = hashlib.sha256(repr((scene, options)).encode()).hexdigest()[:16]
    source, target = model.path(name, ".scad"), model.path(name, ".png")
    if not target.exists():
        source.write_text(scene, "utf-8")
        headless = sys.platform == "linux" and "DISPLAY" not in os.environ
        command = ("xvfb-run", "-a", "openscad") if headless else ("openscad",)
        run(*command, "-o", target, "--projection=ortho", "--colorscheme=Tomorrow", *options, source)
    with Image.open(target) as rendered:
        image = rendered.convert("RGB")
    # Flat shading loses the edges between faces of one colour.
    edges = image.convert("L").filter(ImageFilter.FIND_EDGES).point(lambda level: 200 * (level > 30))
    image.paste(INK, mask=edges.filter(ImageFilter.MaxFilter(3)).point(lambda level: level * 3 // 4))
    return image


def _spread(levels: list[float], heights: list[int], limit: int) -> list[float]:
    """Moves labels apart, down the page and then back up into it."""
    for index in range(1, len(levels)):
        levels[index] = max(levels[index], levels[index - 1] + (heights[index - 1] + heights[index]) / 2)
    floor: float = limit
    for index in reversed(range(len(levels))):
        levels[index] = min(levels[index], floor - heights[index] / 2)
        floor = levels[index] - heights[index] / 2
    return levels


def _label(image: Image.Image, labels: list[tuple[str, Any]]) -> Image.Image:
    """Sets each label in the nearer margin, with a line to its point."""
    sides = [[label for label in labels if (label[1][0] > image.width / 2) == right] for right in (False, True)]
    widths = [
        max((int(FONT.getlength(line)) + 70 for words, _ in side for line in words.split("\n")), default=0)
        for side in sides
    ]
    page = Image.new("RGB", (image.width + sum(widths), image.height), image.getpixel((4, 4)))
    page.paste(image.crop((3, 3, image.width - 3, image.height - 3)), (widths[0] + 3, 3))
    draw = ImageDraw.Draw(page)
    for side, edge, out in zip(sides, (widths[0], widths[0] + image.width), (-1, 1), strict=True):
        side.sort(key=lambda label: label[1][1])
        heights = [LINE * len(words.split("\n")) + 24 for words, _ in side]
        levels = _spread(
            [max(y, height / 2) for (_, (_, y)), height in zip(side, heights, strict=True)], heights, page.height
        )
        for (words, (x, y)), level in zip(side, levels, strict=True):
            x += widths[0]
            line = [(x, y), (edge, level), (edge + 20 * out, level)]
            for colour, width in (("white", 9), (INK, 3)):
                draw.line(line, colour, width)
            draw.ellipse((x - 10, y - 10, x + 10, y + 10), "#d62828", "white", 3)
            anchor, align = ("lm", "left") if out > 0 else ("rm", "right")
            draw.multiline_text((edge + 32 * out, level), words, INK, FONT, anchor, 8, align)
    return page


def draw(model: Model, view: View) -> Image.Image:
    model.export(item.name for item in view.items)
    # Its rows are the picture's right, its up, and the way to the camera.
    axes = euler_matrix(math.radians(view.tip), 0, math.radians(view.turn))[:3, :3].T
    corners = [body.to_mesh().vert_properties[:, :3] for _, body in solids.place(model, view.items)]
    seen = np.vstack([*corners, *(way for _, way in view.leads)]) @ axes.T
    low, high = seen.min(0), seen.max(0)
    scale = min(np.divide((WIDEST, TALLEST), (high - low)[:2]))
    size = ((high - low)[:2] * scale + 2 * MARGIN).astype(int)
    centre = (low + high) / 2
    camera = (*centre @ axes, view.tip, 0, view.turn, size[1] / scale / 2 / math.tan(FIELD_OF_VIEW / 2))
    options = f"--imgsize={size[0]},{size[1]}", f"--camera={','.join(f'{value:.2f}' for value in camera)}"
    image = _render(model, _scene(model, view), *options)
    labels = [(words, (axes @ point - centre)[:2] * (scale, -scale) + size / 2) for words, point in view.labels]
    return _label(image, labels).reduce(2)
