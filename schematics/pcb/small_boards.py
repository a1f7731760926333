"""The boards at the far ends of the leads."""

from schematics.circuit.model import FIVE, GROUND, PANELS
from schematics.circuit.wiring import station_lead
from schematics.pcb import components
from schematics.pcb.components import resistor
from schematics.pcb.main_board import BEAM_LEAD, DIAL_LEAD, TRAY_LEAD
from schematics.pcb.model import Design, Spot, chamfered


def station() -> Design:
    """Its origin lies under the middle of the panel's picture."""
    board = Design("station", 7, True, chamfered(-14, -56, 14, 22.5), signal_width=0.3)
    lead = station_lead("station")
    scl, sda, switch, lamp = lead[2:6]
    for number, spot in enumerate((Spot(-10.5, -24.5), Spot(10.5, -24.5), Spot(-10.5, 19.2)), 1):
        board.add(f"H{number}", components.HOLE, spot)
    board.add("J1", components.SIDE_SOCKET, Spot(1, -8, 90), lead, "TO MAIN")
    board.write("TO MAIN", Spot(12.3, -8, 90), 1.2)

    board.add("J2", components.pin_socket(4), Spot(0, 13.25, 90), ("panel-1", "panel-2", scl, sda), "OLED")
    board.write("OLED", Spot(0, 20.4), 1.4)
    for x, name in ((-3.81, "1"), (-1.27, "2"), (1.27, "SCL"), (3.81, "SDA")):
        board.write(name, Spot(x, 16.8, 90))
    # The rails are diagonal, so that no position of a jumper can join them.
    board.add("J3", components.JUMPER_PINS, Spot(0, 7), (GROUND, "panel-1", "panel-2", PANELS), "JUMPERS")
    board.lay("panel-1", 0.6, (-3.81, 13.25), (-3.81, 11.81), (-2.5, 10.5), (0, 10.5), (1.27, 9.23), (1.27, 8.27))
    board.lay("panel-2", 0.6, (-1.27, 13.25), (-1.27, 11.5), (-3.3, 9.47), (-3.3, 7.76), (-1.27, 5.73), back=True)
    board.write("1 is GND", Spot(-8.3, 9.6))
    board.write("1 is VCC", Spot(8.3, 9.6))
    for step in (-1.2, 1.2):
        board.strokes += [((-9.8, 6.2 + step), (-6.8, 6.2 + step)), ((8.3 + step, 4.7), (8.3 + step, 7.7))]
    board.lay(PANELS, 0.8, (1, -13), (-11, -13), (-12, -12), (-12, 2), (-11, 3), (0, 3), (1.27, 4.27), (1.27, 5.73))
    for ref, component, y, net in (
        ("R1", resistor(6800), -10.5, scl),
        ("R2", resistor(6800), -8, sda),
        ("C1", components.DECOUPLING, 0.5, GROUND),
    ):
        board.add(ref, component, Spot(-9.9, y), (PANELS, net))
        board.lay(PANELS, 0.5, (-12, y), (-10.7, y))

    # A lead whose wires cross over swaps 5 V and ground. This then trips the fuse, before the panel sees it.
    board.add("D3", components.DIODE, Spot(-5.3, -2.5, 270), (FIVE, GROUND))
    board.lay(FIVE, 1.2, (1, -0.5), (-5.3, -0.5))
    board.lay(FIVE, 0.6, (1, -0.5), (11, -0.5), (12.5, -2), (12.5, -15), (6.5, -21), (6.5, -35.7))
    board.lay(FIVE, 0.6, (6.5, -35.7), (9.5, -35.7), (11, -37.2), (11, -50.8), (9.5, -52.3), (6.5, -52.3))
    board.add("SW1", components.SWITCH, Spot(0, -44), (switch, GROUND), "BUTTON")
    board.lay(switch, 0.35, (1, -5.5), (3.5, -8), (3.5, -31), (1.5, -33), (-5, -33), (-7.15, -35.15), (-7.15, -41.5))
    board.lay(switch, 0.35, (-7.15, -41.5), (7.15, -41.5))
    for number, y in ((1, -35.7), (2, -52.3)):
        board.add(f"D{number}", components.SMALL_LED, Spot(0, y), (lamp, f"led-{number}"))
        board.add(f"R{number + 2}", resistor(220), Spot(4, y, 180), (FIVE, f"led-{number}"))
        board.lay(FIVE, 0.6, (6.5, y), (4.825, y))
    board.write("STATION", Spot(0, -29), 1.8)
    board.write("Body Parts station, rev. A", Spot(-7, -8, 90), 1, back=True)
    return board


def dial() -> Design:
    """Its origin is the shaft. The encoder's own nut holds it."""
    board = Design("dial", 1, False, chamfered(-12, -16, 12, 11), signal_width=0.4)
    _, first, second, push = DIAL_LEAD
    contacts = {"A": first, "B": second, "C": GROUND, "S1": push, "S2": GROUND}
    board.add("SW1", components.ENCODER, Spot(-0.25, 0), contacts, "ENCODER")
    board.add("J1", components.xh_socket(4), Spot(0, -11.5), DIAL_LEAD, "DIAL", back=True)
    board.write("Encoder this side", Spot(0, 9))
    board.write("DIAL", Spot(0, 1.5), 1.8, back=True)
    board.write("Socket this side", Spot(0, 9), back=True)
    return board


def beams() -> Design:
    """Joins the four sensors' wires to one socket, on the tower's back."""
    board = Design("beams", 1, False, chamfered(-22, -17, 22, 17), signal_width=0.5)
    ground, power, sense = BEAM_LEAD
    for number, y in ((1, -13.5), (2, 13.5)):
        board.add(f"H{number}", components.HOLE, Spot(0, y))
    board.add("J1", components.xh_socket(3), Spot(0, 0), BEAM_LEAD, "BEAMS")
    board.write("BEAMS", Spot(0, 5), 1.8)
    for number, side in ((1, -1), (2, 1)):
        for ref, y, nets, label in (
            ("TX", 5.5, (power, ground), "EMITTER"),
            ("RX", -4, (power, ground, sense), "RECEIVER"),
        ):
            board.add(f"{ref}{number}", components.wire_pads(len(nets)), Spot(18.5 * side, y), nets, label)
            board.write(label, Spot(15.5 * side, 10 if ref == "TX" else -10), 1.2)
            for row, wire in enumerate(("red", "black", "white")[: len(nets)]):
                board.write(wire, Spot(14 * side, y + 2.54 * ((len(nets) - 1) / 2 - row)))
        wires = (18.5 * side, 6.77), (16 * side, 4.27), (16 * side, 1.04), (18.5 * side, -1.46)
        board.lay(power, 0.8, *wires)
        board.lay(power, 0.8, (0, 0), (0, 2), (2 * side, 4.27), wires[1])
    board.write("Body Parts beams, rev. A", Spot(0, 7), back=True)
    return board


def light() -> Design:
    """Lies on the lamp, round three sides of the camera. Its origin is the lens."""
    outline = [(-25, -26), (26, -26), (33, -14), (33, 14), (26, 26), (-25, 26)]
    outline += [(-25, 16), (13, 16), (15, 14), (15, -14), (13, -16), (-25, -16)]
    board = Design("light", 1, False, outline, signal_width=0.5)
    for number, y in ((1, -21), (2, 21)):
        board.add(f"H{number}", components.HOLE, Spot(0, y))
    board.add("J1", components.xh_socket(5), Spot(26, 0, 90), TRAY_LEAD, "TRAY LIGHT")
    board.write("TRAY LIGHT", Spot(20.5, 0, 90), 1.4)
    for number, (x, y) in enumerate(((20, -20), (-20, -20), (-20, 20), (20, 20)), 1):
        # Each anode faces the socket's side.
        nets = ("tray-return", f"tray-led-{number}")
        board.add(f"D{number}", components.TRAY_LED, Spot(x, y), nets, "LED", back=True)
        board.write("+", Spot(x + 4.4, y), back=True)
    board.write("Socket this side", Spot(-9.8, 21))
    board.write("LEDs this side", Spot(20.5, 0, 90), 1.4, back=True)
    board.write("Long leg to +", Spot(9.5, 23.5), back=True)
    return board
