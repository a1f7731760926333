"""The files that are slow to make: boards, plates and pictures. Each job runs only when its sources have changed."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from schematics import IMAGES, MEASURED, pcb, stamps
from schematics.enclosure import scad
from schematics.pcb import designs, exports, layout
from schematics.pcb import pictures as board_pictures
from schematics.pcb.model import Design
from schematics.tools import ToolError, save_picture, write_text, write_zip

SHAPES = scad.SOURCES / "pcbs.scad"


class Job(NamedTuple):
    name: str
    # A digest of all that it is made from.
    sources: Callable[[], str]
    make: Callable[[], list[Path]]

    def is_fresh(self) -> bool:
        return stamps.is_fresh(self.name, self.sources())


def _board_path(design: Design) -> Path:
    return pcb.FOLDER / f"{design.name}.kicad_pcb"


def _board_sources(design: Design) -> str:
    data = asdict(design)
    for part in data["parts"].values():
        # A new price or supplier moves no copper.
        part["component"] = [part["component"][key] for key in ("value", "footprint")]
        del part["label"], part["group"]
    return stamps.digest(json.dumps(data), layout.project(design))


def _make_board(design: Design) -> list[Path]:
    board = layout.board_file(design)
    found = layout.inspect(design, board)
    if found.faults:
        raise ToolError("\n".join([f"The {design.name} board breaks KiCad's rules:", *found.faults]))
    path, archive = _board_path(design), pcb.FOLDER / f"{design.name}-gerbers.zip"
    picture = IMAGES / f"board-{design.name}.png"
    write_text(path, board)
    write_zip(archive, found.gerbers)
    save_picture(board_pictures.both_sides(design.name, found.gerbers, list(design.outline)), picture)
    return [path, archive, picture]


def _sheet_sources(design: Design) -> str:
    parts = [[p.ref, p.group, p.nets, asdict(p.component) | {"dollars": 0}] for p in design.parts.values()]
    return stamps.digest(json.dumps(parts), Path(pcb.__file__).with_name("sheet.py"))


def _make_sheet(design: Design) -> list[Path]:
    from schematics.pcb import sheet

    path = _board_path(design).with_suffix(".kicad_sch")
    write_text(path, sheet.schematic(design))
    return [path]


def _shape_sources(boards: dict[str, Design]) -> str:
    parts = [[p.label, p.component.height, p.component.diameter] for d in boards.values() for p in d.parts.values()]
    return stamps.digest(json.dumps(parts), *map(_board_sources, boards.values()))


def _make_shapes(boards: dict[str, Design]) -> list[Path]:
    facts = {name: layout.inspect(d, _board_path(d).read_text("utf-8")).facts for name, d in boards.items()}
    write_text(SHAPES, exports.shapes(boards, facts))
    return [SHAPES]


def _enclosure_sources(*programs: str) -> str:
    drawings = sorted(scad.SOURCES.glob("*.scad"), key=lambda path: path.name)
    return stamps.digest(*drawings, *(scad.SOURCES / name for name in programs))


def _make_plates() -> list[Path]:
    from schematics.enclosure import plates, solids

    model = scad.Model(scad.CACHE)
    model.export(model.pieces())
    before: dict[str, Any] = json.loads(MEASURED.read_text("utf-8")) if MEASURED.exists() else {}
    slicer = " ".join(plates.SLICER)
    figures = plates.make(model, before["plates"] if before.get("slicer") == slicer else {})
    ways = [(label, solids.lead_length(way)) for board in scad.BOARDS for label, way in model.leads(board).items()]
    measured = {
        "slicer": slicer,
        "plates": figures,
        "fixings": dict(model.facts["fixings"]),
        "leads": {label: round(max(length for other, length in ways if other == label)) for label, _ in ways},
    }
    write_text(MEASURED, json.dumps(measured, indent=1) + "\n")
    return [MEASURED, *(plates.FOLDER / f"{name}.3mf" for name in figures)]


def _make_pictures() -> list[Path]:
    from schematics.enclosure import steps, template

    model = scad.Model(scad.CACHE)
    return [*steps.make(model), *template.make(model)]


def jobs() -> Iterator[Job]:
    """In an order in which each comes after those that it needs."""
    boards = designs.build()
    for name, design in boards.items():
        yield Job(f"{name} board", partial(_board_sources, design), partial(_make_board, design))
        yield Job(f"{name} schematic", partial(_sheet_sources, design), partial(_make_sheet, design))
    yield Job("boards' shapes", partial(_shape_sources, boards), partial(_make_shapes, boards))
    yield Job("plates", partial(_enclosure_sources, "plates.py"), _make_plates)
    drawing = ("plates.py", "pictures.py", "steps.py", "template.py")
    yield Job("pictures", partial(_enclosure_sources, *drawing), _make_pictures)
