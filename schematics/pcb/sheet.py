"""A board's schematic for KiCad: the library's own symbols in groups, with each pin's net as a label."""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from kiutils.symbol import Symbol
from kiutils.utils.sexpr import parse_sexp

from schematics.pcb.layout import LIBRARIES, symbol_id
from schematics.pcb.model import Component, Design, Part, Spot

GRID = 2.54
PAPERS = {"A4": (297, 210), "A3": (420, 297), "A2": (594, 420), "A1": (841, 594)}
FLAG = Component("PWR_FLAG", "", "power:PWR_FLAG", "")
# Room for a label, a letter at a time.
LETTER = 1.1


class Pin(NamedTuple):
    number: str
    kind: str
    x: float
    y: float
    # From its end towards the body.
    turn: int


@cache
def library_symbol(name: str) -> Any:
    library, entry = name.split(":")
    text = (LIBRARIES / "symbols" / f"{library}.kicad_sym").read_text("utf-8")
    # Parsing a whole library takes seconds.
    (source,) = re.findall(rf'^  \(symbol "{re.escape(entry)}" .*?^  \)', text, re.DOTALL | re.MULTILINE)
    symbol = Symbol.from_sexpr(parse_sexp(source))
    if symbol.extends:
        # A schematic holds whole symbols, so a derived one takes its parent's drawing.
        parent = Symbol.from_sexpr(parse_sexp(library_symbol(f"{library}:{symbol.extends}").to_sexpr()))
        parent.properties, symbol = symbol.properties, parent
    symbol.libId = name
    return symbol


def _pins(part: Part) -> list[Pin]:
    found = (pin for unit in library_symbol(part.component.symbol).units for pin in unit.pins)
    return [Pin(p.number, p.electricalType, p.position.X, p.position.Y, int(p.position.angle or 0)) for p in found]


def _turn(part: Part) -> int:
    """Lays a part with two upright legs on its side, so that its labels read across."""
    pins = _pins(part)
    return 90 if len(pins) in (1, 2) and all(pin.turn % 180 for pin in pins) else 0


def _ends(part: Part) -> Iterator[tuple[Pin, Spot]]:
    """Each pin's end, and the way that it points."""
    return ((pin, Spot(0, 0, _turn(part)).at(pin.x, pin.y, pin.turn + 180)) for pin in _pins(part))


def _room(part: Part) -> tuple[float, float, float, float]:
    """Left, bottom, right and top, labels and title included."""
    tips = [end.at(GRID + 2 + LETTER * len(part.nets.get(pin.number, "")), 0) for pin, end in _ends(part)]
    xs, ys = [-8, 8, *(tip.x for tip in tips)], [-3, 3, *(tip.y for tip in tips)]
    return min(xs), min(ys), max(xs), max(ys) + 3 * GRID


def _snap(value: float) -> float:
    return round(math.ceil(value / GRID) * GRID, 2)


def _font(size: float = 1.27, more: str = "") -> str:
    return f"(effects (font (size {size} {size})){more})"


def _part(design: Design, part: Part, x: float, y: float) -> Iterator[str]:
    component, top = part.component, y - _room(part)[3] + 2 * GRID
    fields = {"Reference": part.ref, "Value": component.value, "Footprint": component.footprint, "Datasheet": ""}
    fields |= {"Manufacturer": component.maker, "MPN": component.number, "LCSC": component.lcsc}
    yield (
        f'(symbol (lib_id "{component.symbol}") (at {x} {y} {_turn(part)}) (unit 1) '
        f"(in_bom {'yes' if component.number else 'no'}) (on_board yes) (uuid {symbol_id(design, part.ref)})"
    )
    for number, (key, value) in enumerate(fields.items()):
        shown = number < 2 and not (key == "Reference" and component == FLAG)
        at = f"(at {x} {top + (number - 1.5) * 2 if shown else y:.2f} {_turn(part)})"
        yield f'  (property "{key}" "{value}" (id {number}) {at} {_font(more="" if shown else " hide")})'
    yield ")"
    nets: dict[Spot, set[str]] = {}
    for pin, end in _ends(part):
        nets.setdefault(end, set()).add(part.nets.get(pin.number, ""))
    for end, names in nets.items():
        start, tip = (f"{x + spot.x:.3f} {y - spot.y:.3f}" for spot in (end, end.at(GRID, 0)))
        if len(names) > 1:
            raise ValueError(f"{part.ref}'s symbol joins pins that the board keeps apart: {sorted(names)}")
        if name := names.pop():
            side = " (justify left)" if end.turn < 180 else " (justify right)"
            yield f"(wire (pts (xy {start}) (xy {tip})))"
            yield f'(global_label "{name}" (shape passive) (at {tip} {end.turn:g}) {_font(more=side)})'
        else:
            yield f"(no_connect (at {start}))"


def _flags(design: Design) -> list[Part]:
    """Tells KiCad's electrical check of the rails that come from a connector or a fuse."""
    kinds = [(part.nets.get(pin.number), pin.kind) for part in design.parts.values() for pin in _pins(part)]
    rails = sorted({net for net, kind in kinds if net and kind == "power_in" and (net, "power_out") not in kinds})
    return [Part(f"#FLG{n}", FLAG, Spot(0, 0), {"1": net}, group="Supplies") for n, net in enumerate(rails, 1)]


def _page(design: Design, parts: list[Part], width: float) -> tuple[list[str], float]:
    """Sets the parts in rows under their groups' headings. Also gives the height that they took."""
    lines = []
    bottom = 15.0
    for group in dict.fromkeys(part.group for part in parts):
        lines.append(f'(text "{group}" (at 15 {bottom + 6:.2f} 0) {_font(2.5, " (justify left bottom)")})')
        x, top = 15.0, bottom + 8
        for part in (part for part in parts if part.group == group):
            left, below, right, above = _room(part)
            if x + right - left > width - 15:
                x, top = 15, bottom
            lines += _part(design, part, _snap(x - left), _snap(top + above))
            x, bottom = x + right - left + 2 * GRID, max(bottom, top + above - below + GRID)
    return lines, bottom


def schematic(design: Design) -> str:
    parts = [*design.parts.values(), *_flags(design)]
    pages = ((paper, height, *_page(design, parts, width)) for paper, (width, height) in PAPERS.items())
    # The last rows are short, so they may run down beside the title block.
    paper, body = next((paper, lines) for paper, height, lines, used in pages if used < height - 10)
    symbols = sorted({part.component.symbol for part in parts})
    lines = [
        f"(uuid {symbol_id(design, 'sheet')})",
        f'(paper "{paper}")',
        f'(title_block (title "Body Parts: {design.name} board") (rev "A"))',
        "(lib_symbols",
        *(re.sub(r"\s*\n\s*", " ", library_symbol(name).to_sexpr()) for name in symbols),
        ")",
        *body,
        '(sheet_instances (path "/" (page "1")))',
        "(symbol_instances",
        *(
            f'  (path "/{symbol_id(design, part.ref)}" (reference "{part.ref}") (unit 1) '
            f'(value "{part.component.value}") (footprint "{part.component.footprint}"))'
            for part in parts
        ),
        ")",
    ]
    return (
        "(kicad_sch (version 20211123) (generator bodyparts)\n"
        + "".join(f"  {line.rstrip()}\n" for line in lines)
        + ")\n"
    )
