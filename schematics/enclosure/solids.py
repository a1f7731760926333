"""Measures the exported meshes, so that the checks see what a printer would be sent."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np
import trimesh
from manifold3d import CrossSection, JoinType, Manifold, Mesh

from schematics.enclosure.scad import Item, Model, is_printed

BED = 180
# STL files round to six digits, so faces that merely touch can overlap by a few thousandths.
TOUCHING = 0.02
# The diameter of the ball that holds each die however it tumbles. A d20's size is from face to face.
DICE = {"16 mm d6": 16 * math.sqrt(3), "22 mm d20": 22 * math.sqrt(15 - 6 * math.sqrt(5))}
# For the bends, the plugs, and a hand to reach them.
SLACK = 50

Named = tuple[str, Manifold]


def mesh(model: Model, name: str) -> Any:
    return trimesh.load_mesh(model.file(name))


def closed(name: str, shape: Any) -> Manifold:
    body = Manifold(Mesh(np.array(shape.vertices, np.float32), np.array(shape.faces, np.uint32)))
    if body.is_empty():
        raise ValueError(f"{name} is not a closed solid")
    return body


def solid(model: Model, name: str) -> Manifold:
    """A piece as it lies in use, rather than on the bed."""
    return closed(name, mesh(model, name)).rotate([-angle for angle in model.print_turn(name)])


def print_faults(name: str, shape: Any) -> list[str]:
    faults = []
    if not shape.is_volume:
        faults.append(f"{name} is not watertight")
    if max(shape.extents) > BED:
        faults.append(f"{name} is {max(shape.extents):.0f} mm long, and the bed is {BED}")
    return faults


def place(model: Model, items: Sequence[Item]) -> list[Named]:
    solids = {name: solid(model, name) for name in {item.name for item in items}}
    return [(item.name, solids[item.name].rotate(item.rotation).translate(item.position)) for item in items]


def tube(points: Sequence[Sequence[float]], diameter: float) -> Manifold:
    balls = [Manifold.sphere(diameter / 2, 12).translate(point) for point in points]
    return sum((Manifold.batch_hull(list(pair)) for pair in pairwise(balls)), Manifold())


def clashes(model: Model, items: Sequence[Item]) -> list[str]:
    return overlaps(combinations(place(model, items), 2))


def short_leads(ways: Mapping[str, Sequence[Sequence[float]]], lengths: Mapping[str, float]) -> list[str]:
    return [
        f"the lead to {label} needs {needed:.0f} mm, and has {lengths[label]:.0f}"
        for label, points in ways.items()
        if (needed := lead_length(points)) > lengths[label]
    ]


def lead_faults(model: Model, board: str, lengths: Mapping[str, float]) -> list[str]:
    """Each lead must be long enough for its way, and that way must not cut through a printed piece."""
    ways = model.leads(board)
    printed = place(model, [item for item in model.layout(board) if is_printed(item.name)])
    tubes = [(f"the lead to {label}", tube(way, 3)) for label, way in ways.items()]
    return short_leads(ways, lengths) + overlaps(product(tubes, printed))


def lead_length(points: Sequence[Sequence[float]]) -> float:
    return sum(math.dist(*pair) for pair in pairwise(points)) + SLACK


def overlaps(pairs: Iterable[tuple[Named, Named]]) -> list[str]:
    faults = []
    for (first, one), (second, other) in pairs:
        for lump in (one ^ other).decompose():
            if lump.volume() > max(TOUCHING * lump.surface_area() / 2, 0.001):
                where = [round(value) for value in lump.bounding_box()[:3]]
                faults.append(f"{first} and {second} share {lump.volume():.1f} mm³ near {where}")
    return faults


def _box(width: float, height: float) -> CrossSection:
    return CrossSection.square((width, height), center=True)


def _disc(diameter: float) -> CrossSection:
    return CrossSection.circle(diameter / 2, 128)


def _fit(name: str, cut: CrossSection, module: CrossSection, slack: float) -> list[str]:
    """The module must pass through the cut, and must no longer do so when it has grown by the slack."""
    if (cut ^ module).area() > 0.01:
        return [f"{name} is too small"]
    if (cut ^ module.offset(slack, JoinType.Miter)).area() < 0.01:
        return [f"{name} is more than {slack} mm too wide on every side"]
    return []


def face_faults(model: Model, part: str) -> list[str]:
    facts = model.facts
    height, panel, button = next(face[1:] for face in facts["faces"] if face[0] == part)
    shell = solid(model, part)
    face, behind = (shell.slice(height - facts["wall"] + step) for step in (0.2, -2))

    def at(spot: Sequence[float], shape: CrossSection) -> CrossSection:
        return shape.rotate(spot[2]).translate(spot[:2])

    board = _box(*facts["panel_board"]).translate((0, -facts["panel_offset"]))
    faults = [
        *_fit(f"{part}: the window", face, at(panel, _box(*facts["panel_picture"])), 2),
        *_fit(f"{part}: the panel's fence", behind, at(panel, board), 0.5),
        *_fit(f"{part}: the button's hole", face, at(button, _disc(facts["button_barrel"])), 0.5),
    ]
    if part == "torso":
        faults += _fit("the dial's hole", face, at(facts["dial_spot"], _disc(facts["dial_bush"])), 0.5)
    return faults


def _side_view(body: Manifold, y: float) -> CrossSection:
    return body.translate((0, -y, 0)).rotate((-90, 0, 0)).slice(0)


def _holes(cut: CrossSection, diameter: float) -> list[tuple[float, float]]:
    """The centres of the holes that take a part of this diameter, with at most 0.5 mm to spare each side."""
    boxes = [hole.bounds() for hole in (cut.hull().offset(-0.1) - cut).decompose()]
    return sorted(
        ((x0 + x1) / 2, (y0 + y1) / 2)
        for x0, y0, x1, y1 in boxes
        if diameter + 0.1 < min(x1 - x0, y1 - y0) and max(x1 - x0, y1 - y0) < diameter + 1
    )


def beam_faults(model: Model) -> list[str]:
    facts = model.facts
    tower, outside = solid(model, "tower"), facts["tower_width"] / 2 + 1
    inside = _side_view(tower, 0)
    near, far = (
        # The cover's bolt holes are as wide as a lens, but they lead into solid plastic.
        [spot for spot in _holes(cut, facts["beam_lens"]) if (inside ^ _disc(4).translate(spot)).is_empty()]
        for cut in (_side_view(solid(model, "tower-cover"), -outside), _side_view(tower, outside))
    )
    if len(far) != len(facts["beam_heights"]) or len(near) != len(far):
        return ["the tower lacks a hole that fits a beam's lens"]
    heights = []
    for x, z in far:
        below = inside ^ CrossSection.square((0.01, z)).translate((x, 0))
        heights.append(z - below.bounds()[3])
    if not np.allclose(sorted(near, key=sum), sorted(far, key=sum), atol=0.05):
        return ["the beams' holes do not face each other"]
    if not np.allclose(sorted(heights), facts["beam_heights"], atol=0.1):
        return [f"the beams are {heights} mm above the floor"]
    return []


def lamp_faults(model: Model) -> list[str]:
    lamp = solid(model, "lamp")
    holes = _holes(lamp.slice(lamp.bounding_box()[2] + 0.5), model.facts["led_size"])
    return [] if len(holes) == 4 else [f"the lamp has {len(holes)} holes that fit an LED, not 4"]


def narrowest_gap(model: Model) -> float:
    """The diameter of the largest ball that gets from the tower's mouth to the tray."""
    body = solid(model, "tower") + solid(model, "tower-cover") + solid(model, "tray")
    walls = _side_view(body, 0)
    left, _, _, top = walls.bounds()
    front = left + model.facts["tower_depth"] + model.facts["wall"]
    # The ball's centre keeps within the shaft and the height of the tray, or it could go round the outside.
    room = CrossSection.square((front - left, top + 20)).translate((left, 0))
    room += CrossSection.square((-left, top / 3)).translate((left, 0))
    mouth, tray = _disc(1).translate(((left + front) / 2, top + 15)), _disc(1).translate((-1, top / 4))

    def passes(diameter: float) -> bool:
        free = room - walls.offset(diameter / 2, JoinType.Round, quality=128)
        return any(all((way ^ end).area() > 0 for end in (mouth, tray)) for way in free.decompose())

    low, high = 0.0, float(model.facts["tower_depth"])
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (middle, high) if passes(middle) else (low, middle)
    width = solid(model, "tower").slice(top - 1) ^ _box(1, 500).translate(((left + front) / 2, 0))
    return min(low, float(width.bounds()[1] - solid(model, "tower-cover").bounding_box()[4]))


def tower_faults(model: Model) -> list[str]:
    gap = narrowest_gap(model)
    faults = [
        f"a {die} needs {size:.1f} mm, and the tower's narrowest gap is {gap:.1f}"
        for die, size in DICE.items()
        if gap < size + 1
    ]
    # Seen from above, the baffles must leave no slot that a small die could fall straight down.
    tower = solid(model, "tower")
    baffles = tower.trim_by_plane((0, 0, 1), model.facts["tower_height"] / 3).project()
    slots = (baffles.hull() - baffles).offset(-4)
    return faults if slots.is_empty() else [*faults, "an 8 mm die can fall past both baffles"]
