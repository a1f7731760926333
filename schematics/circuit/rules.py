"""The electrical rules that pin types cannot express. SKiDL checks the pin types, in kicad.py."""

from collections.abc import Iterable, Iterator

from schematics.circuit import budget, catalogue
from schematics.circuit.boards import BOARDS
from schematics.circuit.model import FIVE, GROUND, RAILS, Circuit, Role


def faults(circuit: Circuit) -> list[str]:
    checks = (_pin_map, _loose_ends, _supplies, _five_volts, _leads, _margins)
    return [fault for check in checks for fault in check(circuit)]


def _pin_map(circuit: Circuit) -> Iterator[str]:
    board = BOARDS[circuit.board]
    for signal, gpio in board.signals.items():
        found = [pin.number for pin, net in circuit.controller.wired() if net == signal]
        if found != [board.header[gpio]]:
            yield f"{signal} belongs on header pin {board.header[gpio]}, but is on {found or 'none'}"


def _loose_ends(circuit: Circuit) -> Iterator[str]:
    for part in circuit.parts.values():
        for pin in part.kind.pins:
            if pin.role != Role.SPARE and pin.number not in part.nets:
                yield f"{part.ref} {pin.name} is not connected"
    for net, nodes in circuit.nets().items():
        if len(nodes) < 2:
            yield f"{net} goes nowhere"


def _supplies(circuit: Circuit) -> Iterator[str]:
    for rail in RAILS:
        sources = [part.ref for part, pin in circuit.on(rail) if pin.role == Role.GIVES_POWER]
        if len(sources) != 1:
            yield f"{rail} has {len(sources)} sources"
    for part in circuit.parts.values():
        for pin, net in part.wired():
            if pin.name == "GND" and net != GROUND:
                yield f"{part.ref} has its ground on {net}"
            if part.kind.supply and pin.name == part.kind.supply[0]:
                _, lowest, highest = part.kind.supply
                if not lowest <= RAILS.get(net, 0) <= highest:
                    yield f"{part.ref} needs {lowest} to {highest} V, but is on {net}"


def _five_volts(circuit: Circuit) -> Iterator[str]:
    """Follows 5 V through every resistor and LED. It must never arrive at a GPIO."""
    live, waiting = {FIVE}, [FIVE]
    while waiting:
        net = waiting.pop()
        for part, pin in circuit.on(net):
            if part.kind.ohms or part.kind == catalogue.WHITE_LED:
                beyond = set(part.nets.values())
            elif part.kind == catalogue.BUTTON:
                beyond = {far for other, far in part.wired() if ("LED" in other.name) == ("LED" in pin.name)}
            else:
                continue
            waiting += beyond - live - set(RAILS)
            live.update(waiting)
    for pin, net in circuit.controller.wired():
        if net in live and pin.name.startswith(BOARDS[circuit.board].prefix):
            yield f"5 V reaches {pin.name} on {net}"


def _leads(circuit: Circuit) -> Iterator[str]:
    """A net that is both on the hub and at the end of a lead needs a wire in that lead."""
    for lead, ref in circuit.leads.items():
        far = {net for part in circuit.parts.values() if part.where == lead for net in part.nets.values()}
        for net in sorted(far - set(circuit.parts[ref].nets.values())):
            if any(part.where != lead for part, _ in circuit.on(net)):
                yield f"{ref} has no wire for {net}"


def _margins(circuit: Circuit) -> Iterator[str]:
    return overruns(budget.margins(circuit))


def overruns(margins: Iterable[budget.Margin]) -> Iterator[str]:
    for what, value, limit, unit in margins:
        if value > limit:
            yield f"{what} is {value:.3g} {unit}, over the limit of {limit} {unit}"
