"""Turns a design into a KiCad board, and has KiCad check and plot one."""

import json
import os
import re
import tempfile
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from schematics.pcb import routing
from schematics.pcb.model import Design
from schematics.tools import call

KICAD_PYTHON = os.environ.get("KICAD_PYTHON", "/usr/bin/python3")
LIBRARIES = Path(os.environ.get("KICAD_LIBRARIES", "/usr/share/kicad"))
# Within what the cheap makers offer on two layers at their lowest price.
RULES = {
    "min_clearance": 0.15,
    "min_track_width": 0.2,
    "min_via_diameter": 0.6,
    "min_via_annular_width": 0.15,
    "min_through_hole_diameter": 0.3,
    "min_hole_to_hole": 0.5,
    "min_hole_clearance": 0.25,
    "min_copper_edge_clearance": 0.5,
}


class Inspection(NamedTuple):
    # Every entry of the rules report, warnings too.
    faults: list[str]
    # The outline, parts and tracks, as KiCad reads them from the file.
    facts: dict[str, Any]
    gerbers: dict[str, str]


def symbol_id(design: Design, name: str) -> str:
    """Links a footprint to its symbol in the schematic."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{design.name}/{name}"))


def project(design: Design) -> str:
    default = {"name": "Default", "clearance": RULES["min_clearance"], "track_width": design.signal_width}
    settings = {
        "board": {"design_settings": {"meta": {"version": 2}, "rules": RULES}},
        "meta": {"filename": f"{design.name}.kicad_pro", "version": 1},
        "net_settings": {"classes": [default | {"via_diameter": 0.6, "via_drill": 0.3}], "meta": {"version": 2}},
    }
    return json.dumps(settings, indent=2) + "\n"


def _job(name: str, **arguments: object) -> Any:
    script = Path(__file__).with_name("inside_kicad.py")
    return json.loads(call(KICAD_PYTHON, "-I", script, name, stdin=json.dumps(arguments)).stdout)


def board_file(design: Design) -> str:
    """Places, routes and pours."""
    data = asdict(design)
    for ref, part in data["parts"].items():
        part["symbol_id"] = symbol_id(design, ref)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{design.name}.kicad_pcb")
        path.with_suffix(".kicad_pro").write_text(project(design), "utf-8")
        common = {"design": data, "path": str(path), "footprints": str(LIBRARIES / "footprints")}
        tracks, vias = routing.route(design, _job("place", **common))
        _job("finish", **common, tracks=[asdict(track) for track in tracks], vias=vias)
        return path.read_text("utf-8")


def inspect(design: Design, board: str) -> Inspection:
    with tempfile.TemporaryDirectory() as folder:
        path, plots = Path(folder, f"{design.name}.kicad_pcb"), Path(folder, "plots")
        path.write_text(board, "utf-8")
        path.with_suffix(".kicad_pro").write_text(project(design), "utf-8")
        facts = _job("inspect", path=str(path), folder=str(plots))
        # Without its date, an unchanged board gives the same archive.
        dated = re.compile(r"^.*(CreationDate|Created by KiCad|DRILL file).*\n", re.MULTILINE)
        files = {file.name: dated.sub("", file.read_text("utf-8")) for file in sorted(plots.iterdir())}
    entries = re.findall(r"^\[.*(?:\n +.*)*", files.pop("rules.txt"), re.MULTILINE)
    return Inspection(sorted({" ".join(entry.split()) for entry in entries}), facts, files)
