"""One hand-wired station: its plug, its panel, its button and the two pull-ups."""

from bodyparts.prop import pins
from schematics.circuit.model import Circuit
from schematics.drawings.svg import FAINT, Sheet, colour

ROW = 34
PLUG_X, TOP = 110, 250
PANEL_X, BUTTON_X = 400, 680


def draw(circuit: Circuit) -> str:
    place = pins.PLACES[0]
    sheet = Sheet("A station's lead", 860, 560)
    ways = list(circuit.parts[circuit.leads[place]].wired())
    levels = {net: TOP + row * ROW for row, (_, net) in enumerate(ways)}
    panel, button, *pull_ups = (part for part in circuit.parts.values() if part.where == place)

    sheet.box(PANEL_X - 90, 60, 180, 140, "#1b4f9c")
    sheet.box(PANEL_X - 80, 70, 160, 92, "#05070a", radius=2)
    sheet.text(PANEL_X, 121, "panel", size=18, fill="#9fe8ff", anchor="middle")
    sheet.dot(BUTTON_X, 112, 52, "#ff4d4d")
    sheet.text(BUTTON_X, 118, "button", size=18, fill="#fff", anchor="middle")
    sheet.box(BUTTON_X - 90, 158, 180, 42, "#39424d")
    legs = [
        (middle + (column - 1.5) * 42, pin.name, net)
        for part, middle in ((panel, PANEL_X), (button, BUTTON_X))
        for column, (pin, net) in enumerate(part.wired())
    ]
    for pin, net in ways:
        level = levels[net]
        sheet.wire([(PLUG_X, level), (max(x for x, _, end in legs if end == net), level)], colour(net), 4)
        sheet.box(PLUG_X - 44, level - ROW / 2, 44, ROW + 0.5, "#e3d9b8", radius=0)
        sheet.text(PLUG_X - 22, level + 5, pin.name, size=15, anchor="middle", bold=True)
    sheet.text(PLUG_X - 22, TOP - 26, "plug", size=14, anchor="middle")
    for x, name, net in legs:
        sheet.text(x, 184, name, fill="#fff", anchor="middle", bold=True)
        sheet.wire([(x, 196), (x, levels[net])], colour(net), 4)
        sheet.dot(x, levels[net], 6, colour(net))
    for column, part in enumerate(pull_ups):
        x = 190 + 70 * column
        top, bottom = sorted(levels[net] for net in part.nets.values())
        sheet.wire([(x, top), (x, bottom)], "#8b949e")
        for net in part.nets.values():
            sheet.dot(x, levels[net], 6, colour(net))
        sheet.box(x - 22, top + 8, 44, 18, "#dcbf8a", radius=7)
        sheet.text(x, top + 21, part.kind.value, size=11, anchor="middle", bold=True)
    sheet.text(
        24, 506, "Wires are joined only at a dot. Go by the labels on your panel: some swap VCC and GND.", fill=FAINT
    )
    sheet.text(
        24, 526, "The two resistors go at the panel's pins, and only if it has no pull-ups of its own.", fill=FAINT
    )
    return sheet.svg()
