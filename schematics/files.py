"""Every committed file that is quick to make, and whether it is up to date."""

from collections.abc import Mapping
from pathlib import Path

from schematics import IMAGES, OUTPUT, ROOT, pcb, shopping, tables
from schematics.circuit import kicad, wiring
from schematics.circuit.boards import BOARDS
from schematics.drawings import breadboard, harness, lead, pinout, schematic
from schematics.pcb import designs, exports, layout

PAGES = [ROOT / "docs" / name for name in ("build.md", "boards.md", "circuit.md", "enclosure.md")]


def drawings_and_lists() -> dict[Path, str]:
    circuits = {board: wiring.build(board) for board in BOARDS}
    files = {IMAGES / "breadboard.svg": breadboard.draw()}
    for board, circuit in circuits.items():
        files[IMAGES / f"schematic-{board}.svg"] = schematic.draw(circuit)
        files[IMAGES / f"harness-{board}.svg"] = harness.draw(circuit)
        files[IMAGES / f"pinout-{board}.svg"] = pinout.draw(circuit)
    files[IMAGES / "station-lead.svg"] = lead.draw(circuits["pi"])
    files[OUTPUT / "parts-breadboard.csv"] = shopping.as_csv(shopping.breadboard_lines())
    for build in shopping.BUILDS:
        files[OUTPUT / build.file] = shopping.as_csv(shopping.lines(build))
    for name, design in designs.build().items():
        files[pcb.FOLDER / f"{name}.kicad_pro"] = layout.project(design)
        files[pcb.FOLDER / f"{name}-parts.csv"] = exports.parts_list(design)
        files[pcb.FOLDER / f"{name}-placement.csv"] = exports.placement_list(design)
    blocks = tables.tables()
    return files | {page: tables.fill(page.read_text("utf-8"), blocks) for page in PAGES}


def netlists() -> dict[Path, str]:
    return {OUTPUT / f"robot-{board}.net": kicad.netlist(wiring.build(board)) for board in BOARDS}


def stale(files: Mapping[Path, str]) -> list[Path]:
    return [path for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
