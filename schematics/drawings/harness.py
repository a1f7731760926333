"""Every wire, lead by lead, traced through the circuit from the board's pin to the far end."""

from typing import NamedTuple

from bodyparts.prop import pins
from schematics.circuit import catalogue
from schematics.circuit.boards import BOARDS
from schematics.circuit.model import PANELS, RAILS, Circuit, Part, Pin, Role
from schematics.circuit.wiring import BODY_PARTS, HUB
from schematics.drawings.svg import CARD, FAINT, Sheet, colour

WIDTH = 590
ROW = 21
NOUNS = {
    catalogue.PANEL: "panel",
    catalogue.BUTTON: "button",
    catalogue.DIAL: "dial",
    catalogue.EMITTER: "emitters",
    catalogue.RECEIVER: "receivers",
    catalogue.WHITE_LED: "LEDs",
    catalogue.PIEZO: "piezo",
}


class Wire(NamedTuple):
    net: str
    board: str
    through: str
    way: str
    end: str


def _board_pin(circuit: Circuit, net: str) -> str:
    found = (pin for pin, name in circuit.controller.wired() if name == net)
    return next((f"pin {pin.number}: {pin.name}" for pin in found), "")


def _step(part: Part, pin: Pin, net: str) -> tuple[str, str]:
    """A part's label, and the net that it leads back to."""
    if part.kind == catalogue.LAMP_DRIVER:
        source = part.pin(pin.name.replace("OUT", "IN"))
        return f"{part.ref} in {source.number}, out {pin.number}", part.nets[source.number]
    if part.kind == catalogue.MULTIPLEXER:
        return f"{part.ref} {pin.name}", part.net("SDA" if pin.name.startswith("SD") else "SCL")
    if part.kind == catalogue.TRANSISTOR:
        return f"{part.ref} B to {pin.name}", part.net("B")
    return f"{part.ref} {part.kind.value}", part.other_net(net)


def trace(circuit: Circuit, net: str) -> tuple[str, str]:
    """The board's pin behind a wire, and the hub's parts on the way from it."""
    if net == PANELS:
        part, pin = next((part, pin) for part, pin in circuit.on(net) if pin.role == Role.GIVES_POWER)
        return "panels' 3.3 V", f"{part.ref} {pin.name}"
    passed: list[str] = []
    seen = set(circuit.leads.values())
    while not _board_pin(circuit, net):
        part, pin = next((p, pin) for p, pin in circuit.on(net) if p.where == HUB and p.ref not in seen)
        seen.add(part.ref)
        label, net = _step(part, pin, net)
        passed.insert(0, label)
    return _board_pin(circuit, net), ", ".join(passed)


def _ends(circuit: Circuit, lead: str, net: str) -> str:
    far = [(part, pin) for part, pin in circuit.on(net) if part.where == lead]
    named = [f"{NOUNS[part.kind]} {pin.name}" for part, pin in far if part.kind in NOUNS]
    resistors = [part for part, _ in far if part.kind.ohms]
    if not named:
        return f"LEDs A, through {resistors[0].ref} to {resistors[-1].ref}, {resistors[0].kind.value} Ω"
    return ", ".join([*dict.fromkeys(named), *(part.ref for part in resistors)])


def lead_wires(circuit: Circuit, lead: str) -> list[Wire]:
    wires: list[Wire] = []
    for pin, net in circuit.parts[circuit.leads[lead]].wired():
        twin = next((wire.way for wire in wires if wire.net == net), None)
        end = f"joined to way {twin} at the {lead}" if twin else _ends(circuit, lead, net)
        wires.append(Wire(net, *trace(circuit, net), pin.name, end))
    return wires


def hub_wires(circuit: Circuit) -> list[Wire]:
    wires = []
    for net in (*(rail for rail in RAILS if rail != PANELS), "sda", "scl", "mux-reset", "beam"):
        hub = [(p, pin) for p, pin in circuit.on(net) if p.where == HUB and p.ref not in circuit.leads.values()]
        ends = [part.ref if part.kind.ohms else f"{part.ref} {pin.name}" for part, pin in hub]
        wires.append(Wire(net, _board_pin(circuit, net), "", "", ", ".join(ends)))
    return wires


def _card(sheet: Sheet, x: float, y: float, title: str, wires: list[Wire]) -> float:
    height = len(wires) * ROW + 42
    sheet.box(x, y, WIDTH, height, CARD)
    sheet.text(x + 12, y + 22, title, size=14, bold=True)
    plugged = bool(wires[0].way)
    end = x + (352 if plugged else 190)
    for row, wire in enumerate(wires):
        level, shade = y + 42 + row * ROW, colour(wire.net)
        sheet.text(x + 12, level + 4, wire.board)
        sheet.wire([(x + 120, level), (end, level)], shade)
        sheet.dot(x + 120, level, 4, shade)
        sheet.dot(end, level, 4, shade)
        if wire.through:
            sheet.box(x + 135, level - 9, 124, 18, shade, radius=4)
            sheet.box(x + 136, level - 8, 122, 16, "#fff", radius=3)
            sheet.text(x + 197, level + 4, wire.through, size=11, anchor="middle")
        if plugged:
            sheet.box(x + 274, level - ROW / 2, 24, ROW + 0.5, "#e3d9b8", radius=0)
            sheet.text(x + 286, level + 4, wire.way, anchor="middle", bold=True)
        sheet.text(end + 10, level + 4, wire.end, size=11.5)
    return height + 12


def _title(lead: str, ref: str) -> str:
    return f"{ref}  {lead}: {BODY_PARTS[lead]}" if lead in pins.STATIONS else f"{ref}  {lead}"


def draw(circuit: Circuit) -> str:
    cards = [("Board to hub: power, bus and pull-ups", hub_wires(circuit))]
    cards += [(_title(lead, ref), lead_wires(circuit, lead)) for lead, ref in circuit.leads.items()]
    columns = (cards[:5], cards[5:])
    height = max(sum(len(wires) * ROW + 54 for _, wires in column) for column in columns)
    sheet = Sheet(f"{BOARDS[circuit.board].name}: harness", 2 * WIDTH + 60, height + 92)
    key = "Each row is one wire: the board's pin, the part that it passes on the hub, its way in the plug, its far end."
    sheet.text(24, 60, key, fill=FAINT)
    for number, column in enumerate(columns):
        y = 78.0
        for title, wires in column:
            y += _card(sheet, 24 + number * (WIDTH + 12), y, title, wires)
    return sheet.svg()
