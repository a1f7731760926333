"""Each build's shopping list and effort, counted from the circuit, the boards and the enclosure.

Prices and times are estimates.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bodyparts.prop import pins
from schematics import MEASURED
from schematics.circuit import catalogue, wiring
from schematics.circuit.model import Kind
from schematics.drawings import breadboard
from schematics.pcb import components, designs, exports
from schematics.pcb.model import Component, Design


class Build(NamedTuple):
    board: str
    wired: bool

    @property
    def title(self) -> str:
        return f"{'Hand-wired' if self.wired else 'Boards'}, {self.board.capitalize()}"

    @property
    def file(self) -> str:
        return f"parts-{'' if self.wired else 'boards-'}{self.board}.csv"


class Line(NamedTuple):
    group: str
    part: str
    quantity: int
    dollars: float
    references: str = ""


BUILDS = tuple(Build(board, wired) for wired in (False, True) for board in ("pi", "pico"))
GROUPS = ("boards", "electronics", "camera", "enclosure")
STATIONS = len(pins.PLACES)
# What to buy, by the label of its socket on the main board.
LEAD_CM = {
    **{f"{number} {name.upper()}": 30 for number, name in enumerate(wiring.BODY_PARTS.values(), 1)},
    "DIAL": 30,
    "BEAMS": 50,
    "TRAY LIGHT": 80,
    "PI": 15,
    "CAMERA": 50,
}
# A cheap maker's terms: boards come in fives, and it assembles no fewer than two.
BATCH, BATCH_DOLLARS, FEWEST_ASSEMBLED = 5, 3, 2
ASSEMBLY_DOLLARS, PART_SETUP_DOLLARS, SHIPPING_DOLLARS = 15, 3, 22
RUBBER_FEET = 4 * STATIONS
# The minutes that one of each takes. A hand-wired joint includes cutting, stripping and sleeving its wire.
MINUTES = {"board joint": 0.75, "wired joint": 2.5, "screw": 0.5, "plug": 0.25, "glued piece": 1}

BY_BOARD = {
    "pi": (
        Line("electronics", "microSD card, 16 GB or more", 1, 7),
        Line("electronics", "Power supply, 5.1 V 2.5 A, with an inline switch", 1, 10),
        Line("camera", "Raspberry Pi Camera Module 3", 1, 25),
        Line("camera", f"Camera cable for your Pi, {LEAD_CM['CAMERA']} cm", 1, 4),
    ),
    "pico": (
        Line("electronics", "Micro-USB data cable, 2 m", 1, 3),
        Line("camera", "USB camera board that focuses at 20 cm", 1, 20),
    ),
}


def measured() -> dict[str, Any]:
    """What the slicer and OpenSCAD last said of the enclosure."""
    return dict(json.loads(MEASURED.read_text("utf-8")))


def plates(build: Build) -> dict[str, Any]:
    base = "base-zero" if build.board == "pi" else "base-pico"
    return {
        name: figures
        for name, figures in measured()["plates"].items()
        if (name == base or not name.startswith("base-")) and not (build.wired and name == "caps")
    }


def _orders(design: Design) -> Iterator[Line]:
    batches = math.ceil(design.count / BATCH)
    files = f"{design.name}-gerbers.zip"
    yield Line("boards", f"The {design.name} board, in fives", batches, BATCH_DOLLARS, files)
    if design.assembled:
        kinds = exports.grouped(design)
        count = max(design.count, FEWEST_ASSEMBLED)
        setup = ASSEMBLY_DOLLARS + PART_SETUP_DOLLARS * sum(component.setup_fee for component in kinds)
        parts = sum(component.dollars * len(refs) for component, refs in kinds.items())
        yield Line("boards", f"Setting up the {design.name} board's assembly", 1, setup, f"{design.name}-placement.csv")
        yield Line("boards", f"Parts fitted to one {design.name} board", count, parts, f"{design.name}-parts.csv")


def _lead_sockets(main: Design) -> dict[str, int]:
    """The ways of each lead's socket, by its label."""
    sockets = (part for part in main.parts.values() if part.component.value.startswith("XH"))
    return {part.label: len(part.nets) for part in sockets}


def _board_build(board: str) -> Iterator[Line]:
    boards = designs.build()
    loose: dict[Component, list[str]] = {}
    for design in boards.values():
        yield from _orders(design)
        for part in [] if design.assembled else exports.bought(design):
            loose.setdefault(part.component, []).append(f"{design.name}:{part.ref}")
    yield Line("boards", "Shipping", 1, SHIPPING_DOLLARS)
    controller = wiring.build(board).controller.kind
    yield Line(
        "electronics", controller.description + " with its pins fitted" * (board == "pico"), 1, controller.dollars
    )
    yield Line("electronics", f"{catalogue.PANEL.description}, pins fitted", STATIONS, catalogue.PANEL.dollars)
    yield Line("electronics", "Jumper, 2.54 mm, with no handle", 2 * STATIONS, 0.03)
    labels = Counter(part.label for part in boards["beams"].parts.values())
    for kind, label in ((catalogue.EMITTER, "EMITTER"), (catalogue.RECEIVER, "RECEIVER")):
        yield Line("electronics", kind.description, labels[label], kind.dollars)
    for part_kind, refs in loose.items():
        words = f"{part_kind.description} ({part_kind.maker} {part_kind.number})"
        yield Line("electronics", words, len(refs), part_kind.dollars, " ".join(refs))
    leads = Counter((ways, LEAD_CM[label]) for label, ways in _lead_sockets(boards["main"]).items())
    for (ways, cm), count in leads.items():
        yield Line("electronics", f"JST XH lead, {ways} ways, {cm} cm, a plug at each end, way 1 to way 1", count, 0.8)
    if board == "pi":
        yield Line("electronics", f"GPIO ribbon cable, 40 ways, {LEAD_CM['PI']} cm, a socket at each end", 1, 3)
    yield Line("enclosure", "Self-adhesive foam pad, 10 x 10 x 5 mm, behind a panel", STATIONS, 0.05)


def _wired_build(board: str) -> Iterator[Line]:
    circuit = wiring.build(board)
    refs: dict[Kind, list[str]] = {}
    for part in circuit.parts.values():
        refs.setdefault(part.kind, []).append(part.ref)
    for kind, names in refs.items():
        yield Line("electronics", kind.description, len(names), kind.dollars, " ".join(names))
    spare = catalogue.resistor(10_000)
    words = f"{spare.description}, in place of the 4.7k on a panel that has 10k pull-ups"
    yield Line("electronics", words, 2 * STATIONS, spare.dollars)
    yield Line("electronics", "Perfboard, 90 x 70 mm, for the hub", 1, 1.5)
    yield Line("electronics", "Jumper wires, 20 cm, with a socket at one end, pack of 40", 1, 3)
    yield Line("electronics", "Stranded wire, 26 AWG, per metre, for the hub's links and up the tower", 6, 0.3)
    yield Line("electronics", "Heat-shrink sleeving, 2 mm, per metre", 2, 0.5)


def screws(build: Build) -> dict[str, int]:
    counts = measured()["fixings"]
    if build.wired:
        small = counts["hub"] + counts["controller"]
    else:
        holes = ((d.count, p) for d in designs.build().values() for p in d.parts.values())
        small = sum(count for count, part in holes if part.component == components.HOLE)
        small += counts["controller"] * (build.board == "pi")
    return {
        "M3 x 8 socket bolt with nut, for the joints": counts["joints"],
        "M3 x 16 socket bolt with nut, for the camera arm": counts["arm"],
        "M3 x 10 socket screw, for the bases, boots, tower and lamp": counts["screws"],
        "M2 x 5 self-tapping screw, for the boards and the camera": small + counts["camera"],
    }


def _enclosure(build: Build) -> Iterator[Line]:
    grams = sum(plate["grams"] for plate in plates(build).values())
    yield Line("enclosure", "PLA filament in five colours, per 100 g", math.ceil(grams / 100), 2)
    yield from (Line("enclosure", words, count, 0.06) for words, count in screws(build).items())
    yield Line("enclosure", "Cable tie, 2.5 mm, for the limbs and the camera arm", STATIONS - 1 + 3, 0.02)
    yield Line("enclosure", "Stick-on rubber foot", RUBBER_FEET, 0.05)
    yield Line("enclosure", "Matt black felt, 140 x 100 mm, for the tray", 1, 0.5)
    yield Line("enclosure", "Hot glue sticks, and glue for the trims", 1, 2)
    yield Line("electronics", "Solder, a small reel", 1, 2)


def lines(build: Build) -> list[Line]:
    own = _wired_build(build.board) if build.wired else _board_build(build.board)
    return sorted([*own, *BY_BOARD[build.board], *_enclosure(build)], key=lambda line: GROUPS.index(line.group))


def breadboard_lines() -> list[Line]:
    return [
        Line("electronics", catalogue.PANEL.description, 1, catalogue.PANEL.dollars),
        Line("electronics", "Tactile switch, 6 mm", 1, 0.1),
        Line("electronics", "Red LED, 5 mm", 1, 0.1),
        *(Line("electronics", f"Resistor, {value}, 1/4 W", 1, 0.02) for value in breadboard.RESISTORS),
        Line("electronics", "Breadboard, half size", 1, 2),
        Line("electronics", "Jumper wire, socket to pin", len(breadboard.jumpers()) + 1, 0.08),
        Line("electronics", "Jumper wire, pin to pin, short", len(breadboard.TO_GROUND), 0.08),
    ]


def totals(build: Build) -> dict[str, float]:
    found = lines(build)
    return {group: sum(line.quantity * line.dollars for line in found if line.group == group) for group in GROUPS}


def as_csv(found: list[Line]) -> str:
    header = ["Group", "Part", "Quantity", "Estimated USD each", "Estimated USD total", "References"]
    rows = ([group, part, n, f"{each:.2f}", f"{n * each:.2f}", refs] for group, part, n, each, refs in found)
    return exports.as_csv([header, *rows])


def board_joints(design: Design) -> int:
    """Every pad that has a net, and the encoder's two lugs."""
    return sum(len(part.nets) + 2 * (part.component == components.ENCODER) for part in design.parts.values())


def joints(build: Build) -> int:
    if not build.wired:
        return sum(d.count * board_joints(d) for d in designs.build().values() if not d.assembled)
    circuit = wiring.build(build.board)
    legs = sum(len(part.nets) for part in circuit.parts.values() if part is not circuit.controller)
    # One wire for each of the controller's nets. It plugs onto a Pi, and is soldered to a Pico.
    return legs + len(set(circuit.controller.nets.values())) * (1 if build.board == "pi" else 2)


def tasks(build: Build) -> dict[str, int]:
    printed = sum((Counter(plate["pieces"]) for plate in plates(build).values()), Counter[str]())
    glued = sum(n for name, n in printed.items() if name.endswith(("trim", "whites", "pupils", "pod", "diffuser")))
    circuit = wiring.build(build.board)
    glued += sum(part.kind in (catalogue.EMITTER, catalogue.RECEIVER) for part in circuit.parts.values())
    common = {"screw": sum(screws(build).values())}
    if build.wired:
        # The panels and the piezo are glued too.
        return common | {"wired joint": joints(build), "plug": len(circuit.leads), "glued piece": glued + STATIONS + 1}
    # Both ends of each lead and of the ribbon, and a station's panel, pad, cap and two jumpers.
    plugs = 2 * len(_lead_sockets(designs.build()["main"])) + 2 + 5 * STATIONS
    return common | {"board joint": joints(build), "plug": plugs, "glued piece": glued}


def hours(build: Build) -> float:
    return sum(MINUTES[task] * count for task, count in tasks(build).items()) / 60
