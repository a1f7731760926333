"""The tables in the docs that come from the models. Each stands between two comments that name it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from bodyparts.prop import pins
from schematics import shopping
from schematics.circuit import budget, wiring
from schematics.circuit.boards import BOARDS
from schematics.circuit.budget import Margin
from schematics.drawings import breadboard
from schematics.pcb import budget as pcb_budget
from schematics.pcb import designs
from schematics.shopping import BUILDS, Build


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _pins() -> str:
    return _table(
        ["Signal", "Pi GPIO", "Pi header pin", "Pico GP", "Pico pin"],
        (
            [f"`{signal}`", *(n for b in BOARDS.values() for n in (b.signals[signal], b.header[b.signals[signal]]))]
            for signal in pins.PI
        ),
    )


def _breadboard() -> str:
    station = breadboard.STATION
    ends = {
        "+3V3": "The panel's VCC",
        "sda": "The panel's SDA",
        "scl": "The panel's SCL",
        pins.button(station): "1 kΩ, then the button, then ground",
        pins.light(station): "470 Ω, then the LED's long leg; its short leg goes to ground",
    }
    names = BOARDS["pi"].names()
    rows = [(position, names[position], ends[net]) for net, position, _ in breadboard.jumpers()]
    rows.append((breadboard.GROUND_PIN, names[breadboard.GROUND_PIN], "The ground rail, and the panel's GND"))
    return _table(["Header pin", "Name", "Goes to"], sorted(rows))


def _builds() -> str:
    def row(name: str, form: str, figure: Callable[[Build], float]) -> list[str]:
        return [name, *(form.format(figure(build)) for build in BUILDS)]

    def printing(key: str) -> Callable[[Build], float]:
        return lambda build: sum(plate[key] for plate in shopping.plates(build).values())

    costs = {build: shopping.totals(build) for build in BUILDS}
    return _table(
        ["Estimates", *(build.title for build in BUILDS)],
        [
            ["Shopping list", *(f"[CSV](../schematics/output/{build.file})" for build in BUILDS)],
            row("Soldered joints", "{}", shopping.joints),
            row("Screws and bolts", "{}", lambda build: shopping.tasks(build)["screw"]),
            row("Hours to assemble", "{:.1f}", shopping.hours),
            row("Hours to print", "{:.0f}", lambda build: printing("minutes")(build) / 60),
            row("PLA, g", "{:.0f}", printing("grams")),
            *([f"{g.capitalize()}, US$", *(f"{costs[build][g]:.0f}" for build in BUILDS)] for g in shopping.GROUPS),
            row("**Total, US$**", "**{:.0f}**", lambda build: sum(costs[build].values())),
        ],
    )


def _loads(build: Build) -> dict[str, float]:
    return budget.loads(wiring.build(build.board)) if build.wired else pcb_budget.loads(designs.build(), build.board)


def _margins(columns: Mapping[str, Sequence[Margin]]) -> str:
    rows: dict[tuple[str, str], dict[str, Margin]] = {}
    for title, margins in columns.items():
        for margin in margins:
            rows.setdefault((margin.what, margin.unit), {})[title] = margin

    def cell(margin: Margin | None) -> str:
        if margin is None:
            return ""
        figure = f"{margin.value:.0f}" if margin.value >= 20 else f"{margin.value:.{1 + (margin.value < 5)}f}"
        return f"**{figure}**" if margin.value > margin.limit else figure

    return _table(
        ["Worst case", *columns, "Limit"],
        (
            [
                f"{what}, {unit}",
                *(cell(row.get(title)) for title in columns),
                " and ".join(dict.fromkeys(f"{margin.limit:g}" for margin in row.values())),
            ]
            for (what, unit), row in rows.items()
        ),
    )


def _plates() -> str:
    return _table(
        ["Plate", "Pieces", "Time", "PLA, g"],
        (
            [
                f"[{name}](../schematics/output/plates/{name}.3mf)",
                ", ".join(f"`{piece}`" + f" x {n}" * (n > 1) for piece, n in plate["pieces"].items()),
                f"{plate['minutes'] // 60}:{plate['minutes'] % 60:02}",
                f"{plate['grams']:.0f}",
            ]
            for name, plate in shopping.measured()["plates"].items()
        ),
    )


def _orders() -> str:
    rows = []
    for name, design in designs.build().items():
        xs, ys = zip(*design.outline, strict=True)
        files = {"Gerbers": "-gerbers.zip", "parts": "-parts.csv", "placement": "-placement.csv"}
        files |= {"board": ".kicad_pcb", "schematic": ".kicad_sch"}
        links = [f"[{words}](../schematics/output/boards/{name}{end})" for words, end in files.items()]
        work = "The maker" if design.assembled else f"You: {shopping.board_joints(design)} joints"
        size = f"{max(xs) - min(xs):g} x {max(ys) - min(ys):g}"
        rows.append(
            [name, design.count, size, work, ", ".join(links[: 3 if design.assembled else 1]), ", ".join(links[3:])]
        )
    return _table(["Board", "Need", "Size, mm", "Soldered by", "To upload", "For KiCad"], rows)


def tables() -> dict[str, str]:
    loads = {build: _loads(build) for build in BUILDS}
    boards = designs.build()
    return {
        "pins": _pins(),
        "breadboard": _breadboard(),
        "builds": _builds(),
        "orders": _orders(),
        "plates": _plates(),
        "leads": _table(
            ["Lead", "Needs, cm", "Buy, cm"],
            ([label, f"{mm / 10:.0f}", shopping.LEAD_CM[label]] for label, mm in shopping.measured()["leads"].items()),
        ),
        "loads": _table(
            ["Load on 5 V, mA", *(build.title for build in BUILDS)],
            ([name, *(f"{load[name]:.0f}" for load in loads.values())] for name in loads[BUILDS[0]]),
        ),
        "margins": _margins(
            {
                b.title: budget.margins(wiring.build(b.board)) if b.wired else pcb_budget.margins(boards, b.board)
                for b in BUILDS
            }
        ),
        "large": _margins(
            {
                f"{words}, {build.board.capitalize()}": budget.with_large_panels(loads[build], build.board, count)
                for words, count in (("One", 1), ("Seven", 7))
                for build in BUILDS[:2]
            }
        ),
    }


def fill(page: str, tables: Mapping[str, str]) -> str:
    block = re.compile(r"(<!-- python -m schematics: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return block.sub(lambda found: f"{found[1]}\n{tables[found[2]]}\n{found[3]}", page)
