"""What others need of a board: an assembly service's two lists, and its shape for the enclosure."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from schematics.pcb import components
from schematics.pcb.model import Component, Design, Part

THICKNESS = 1.6
# How far a part's legs and their solder stand out on the other side.
LEGS = 2


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def bought(design: Design) -> list[Part]:
    parts = (part for part in design.parts.values() if part.component.number)
    return sorted(parts, key=lambda part: re.sub(r"\d+", lambda number: number[0].zfill(3), part.ref))


def grouped(design: Design) -> dict[Component, list[str]]:
    refs: dict[Component, list[str]] = {}
    for part in bought(design):
        refs.setdefault(part.component, []).append(part.ref)
    return refs


def parts_list(design: Design) -> str:
    """JLCPCB's four columns, then what any other service asks for."""
    header = ["Comment", "Designator", "Footprint", "LCSC Part #", "Quantity", "Manufacturer", "MPN", "Description"]
    rows = (
        [c.value, ",".join(refs), c.footprint.split(":")[1], c.lcsc, len(refs), c.maker, c.number, c.description]
        for c, refs in grouped(design).items()
    )
    return as_csv([header, *rows])


def placement_list(design: Design) -> str:
    """From the same origin as the Gerber files, with KiCad's rotations."""
    rows = (
        [part.ref, f"{part.spot.x:.3f}mm", f"{part.spot.y:.3f}mm", "Bottom" if part.back else "Top", part.spot.turn]
        for part in bought(design)
    )
    return as_csv([["Designator", "Mid X", "Mid Y", "Layer", "Rotation"], *rows])


def _blocks(part: Part, facts: Mapping[str, Any]) -> Iterable[list[object]]:
    def side(height: float, back: bool) -> list[float]:
        return [round(-THICKNESS - height, 2), -THICKNESS] if back else [0, height]

    spot = part.spot.point
    body = [round(edge, 2) for edge in facts["body"]]
    yield [part.label or part.ref, spot, body, side(part.component.height, part.back), part.component.diameter]
    if legs := [pad["box"] for pad in facts["pads"] if pad["drill"] and pad["number"]]:
        box = [round(pick(leg[edge] for leg in legs), 2) for edge, pick in enumerate((min, min, max, max))]
        yield [f"{part.ref} legs", spot, box, side(LEGS, not part.back), 0]


def shapes(designs: Mapping[str, Design], facts: Mapping[str, Any]) -> str:
    """An OpenSCAD file, from each board as KiCad reads it."""
    lines = [
        "// Made by `python -m schematics` from the KiCad boards. Each is [outline, screw holes, parts], and a part is",
        "// [label, centre, [left, bottom, right, top], [lowest z, highest z], diameter if it is round].",
    ]
    for name, design in designs.items():
        holes, blocks = [], list[list[object]]()
        for ref, found in facts[name]["parts"].items():
            if design.parts[ref].component == components.HOLE:
                left, bottom, right, top = found["pads"][0]["box"]
                holes.append([round((left + right) / 2, 2), round((bottom + top) / 2, 2)])
            else:
                blocks += _blocks(design.parts[ref], found)
        lines += ["", f"{name}_pcb = [", f"    {json.dumps(facts[name]['outline'])},", f"    {json.dumps(holes)},"]
        lines += ["    [", *(f"        {json.dumps(block)}," for block in blocks), "    ],", "];"]
    return "\n".join(lines) + "\n"
