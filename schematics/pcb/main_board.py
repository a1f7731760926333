"""The main board. It lies face up in the torso, with its top edge towards the head."""

from collections.abc import Sequence

from bodyparts.prop import pins
from schematics.circuit import boards
from schematics.circuit.model import FIVE, GROUND, LOGIC, PANELS
from schematics.circuit.wiring import BODY_PARTS, station_lead
from schematics.pcb import components
from schematics.pcb.components import resistor
from schematics.pcb.model import Design, Point, Spot, chamfered

# 5 V as it arrives, before the fuse.
SUPPLY = "+5V_IN"
DIAL_LEAD = (GROUND, "dial-a-contact", "dial-b-contact", "dial-switch")
# Power is in the middle of these two, so that a lead whose wires cross over does no harm.
BEAM_LEAD = (GROUND, PANELS, "beam-sense")
TRAY_LEAD = ("tray-led-1", "tray-led-2", "tray-return", "tray-led-3", "tray-led-4")

PITCH = 2.5
# A socket's turn puts the board's edge below it, so that "across" points inwards.
STATION_SOCKETS = (
    *(Spot(-30, 32.5, 180), Spot(43.5, 3, 90), Spot(43.5, -18.7, 90), Spot(-43.5, -18.5, 270)),
    *(Spot(27, -32.5), Spot(-27, -32.5), Spot(0, -32.5)),
)
DIAL_SOCKET = Spot(43.5, 21.3, 90)
BEAM_SOCKET = Spot(-43.5, -2, 270)
TRAY_SOCKET = Spot(-43.5, 21.4, 270)
PICO = Spot(8, 9)
# The two rails run round the outside of the sockets, this far from their pins, and leave the middle to signals.
RAIL = -4.2
RING: Sequence[Point] = (
    *((-45.2, 36.7), (-47.7, 34.2), (-47.7, -34.2), (-45.2, -36.7)),
    *((45.2, -36.7), (47.7, -34.2)),
)


def design() -> Design:
    board = Design("main", 1, True, chamfered(-50, -39, 50, 39, 3), signal_width=0.2)
    for heading, section in (
        ("A Raspberry Pi or a Pico, never both", _controllers),
        ("Power", _power),
        ("Multiplexer, lamp driver and piezo", _chips),
        ("Stations", _stations),
        ("Dial", _dial),
        ("Beams and tray light", _tower),
    ):
        board.group = heading
        section(board)
    board.group = "Screw holes"
    for number, (x, y) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1)), 1):
        board.add(f"H{number}", components.HOLE, Spot(44 * x, 32.5 * y))
    board.write("BODY PARTS", Spot(14, -20), 2.4)
    board.write("Body Parts main board, rev. A", Spot(8, 9), 2, back=True)
    return board


def _header_nets(controller: boards.Board) -> dict[int, str]:
    rails = {name: SUPPLY if rail == FIVE else rail for name, rail in controller.rails.items()}
    nets = {position: rails[name] for position, name in controller.others.items() if name in rails}
    return nets | {controller.header[gpio]: signal for signal, gpio in controller.signals.items()}


def _controllers(board: Design) -> None:
    pi, pico = _header_nets(boards.PI), _header_nets(boards.PICO)
    # A ribbon that is turned round on the Pi brings its 5 V to pin 39. As a ground, that would pass it to seven GPIOs.
    del pi[39]
    board.add("J11", components.PI_HEADER, Spot(10.6, 31, 90), pi, "PI")
    board.write("PI RIBBON", Spot(10.6, 24.2), 1.8)
    board.write("red stripe", Spot(-7.8, 25))
    socket = components.pin_socket(20)
    board.add("J12", socket, PICO.at(0, -8.89, 90), {n: pico[n] for n in range(1, 21) if n in pico}, "PICO 1-20")
    board.add("J13", socket, PICO.at(0, 8.89, 270), {n - 20: pico[n] for n in pico if n > 20}, "PICO 21-40")
    board.write("PICO", PICO.at(0, 2), 2.5)
    board.write("Fit a Pico or a Pi, never both", PICO.at(0, -2.5), 1.3)
    board.write("USB end", PICO.at(-24, 0, 90), 1.3)


def _power(board: Design) -> None:
    board.add("F1", components.FUSE, Spot(-21.5, 21, 180), (SUPPLY, FIVE))
    board.lay(SUPPLY, 1.2, (-10.99, 32.27), (-14.6, 32.27), (-16.13, 30.74), (-16.13, 17.89))
    board.lay(SUPPLY, 1.2, (-16.13, 21), (-19.36, 21))

    board.add("U3", components.REGULATOR, Spot(-29, 10, 180), (GROUND, PANELS, FIVE))
    board.add("C1", components.RESERVOIR, Spot(-22.5, 10.5, 270), (FIVE, GROUND))
    board.add("C2", components.TANTALUM, Spot(-32.15, 3, 270), (PANELS, GROUND))
    board.lay(FIVE, 1.2, (-23.64, 21), (-23.64, 14.5), (-25.85, 12.3))
    board.lay(FIVE, 1, (-23.64, 14.5), (-22.5, 13.36), (-22.5, 11.45))
    board.lay(PANELS, 1.2, (-25.85, 10), (-47.7, 10))
    board.lay(PANELS, 1.2, (-32.15, 10), (-32.15, 4.54))
    # The regulator's heat sink.
    board.pours[PANELS] = ((-48.2, 3.5), (-28.6, 3.5), (-28.6, 14.6), (-48.2, 14.6))

    first, second = STATION_SOCKETS[:2]
    board.lay(FIVE, 1.2, (-23.64, 21), (-33.4, 21))
    board.lay(FIVE, 1.2, (-33.4, 16.4), (-33.4, 27.5), (-37.5, 31.6), _way(first, 7, 7).point)
    for net, way, back in ((PANELS, 2, False), (FIVE, 7, True)):
        ends = [_way(socket, way, 7).at(0, RAIL).point for socket in (first, second)]
        board.lay(net, 1.5, ends[0], *RING, ends[1], back=back)
        for socket in STATION_SOCKETS:
            pad = _way(socket, way, 7)
            board.lay(net, 1.2, pad.point, pad.at(0, RAIL).point, back=back)

    board.add("R8", resistor(1000), Spot(-26.2, 18, 270), (FIVE, "power-led"))
    board.add("D1", components.SMALL_LED, Spot(-29, 17.2), (GROUND, "power-led"))
    board.lay(FIVE, 0.4, (-26.2, 21), (-26.2, 18.825))
    board.write("5V", Spot(-29, 19.4))


def _chips(board: Design) -> None:
    address = (LOGIC if pins.MUX_ADDRESS >> bit & 1 else GROUND for bit in range(3))
    bus = dict(zip((1, 2, 21), address, strict=True)) | {3: "mux-reset", 12: GROUND, 22: "scl", 23: "sda", 24: LOGIC}
    lamps = {8: GROUND}
    for index, place in enumerate(pins.PLACES):
        data = (4, 6, 8, 10, 13, 15, 17, 19)[pins.CHANNELS[place]]
        bus |= {data: f"{place}-sda", data + 1: f"{place}-scl"}
        # Counting down puts the inputs in the order of the Pico's pins above them.
        lamps |= {7 - index: pins.light(place), 10 + index: f"{place}-lamp"}
    board.add("U1", components.MULTIPLEXER, Spot(-5, -15), bus)
    board.add("C3", components.DECOUPLING, Spot(-1.4, -9.6), (LOGIC, GROUND))
    for ref, x, net in (("R1", -15, "mux-reset"), ("R2", -12, "sda"), ("R3", -9, "scl")):
        board.add(ref, resistor(10_000), Spot(x, -5.5, 270), (net, LOGIC))
    board.add("U2", components.LAMP_DRIVER, Spot(21, -10, 270), lamps)
    board.add("BZ1", components.PIEZO, Spot(-26, -15), ("piezo-drive", GROUND))
    board.add("R7", resistor(1000), Spot(-28.5, -6, 270), ("piezo", "piezo-drive"))


def _way(socket: Spot, way: int, ways: int) -> Spot:
    return socket.at((way - (ways + 1) / 2) * PITCH, 0)


def _socket(board: Design, ref: str, spot: Spot, nets: Sequence[str], label: str) -> None:
    board.add(ref, components.xh_socket(len(nets)), spot, nets, label)
    board.write(label, spot.at(0, 4.2), 1.4)


def _in_series(board: Design, ref: str, ohms: int, pad: Spot, inner: str, outer: str) -> None:
    """A resistor in line with one of a socket's pads, just beyond the label."""
    board.add(ref, resistor(ohms), pad.at(0, 7.5, 270), (inner, outer))


def _stations(board: Design) -> None:
    for number, (place, spot) in enumerate(zip(pins.PLACES, STATION_SOCKETS, strict=True), 1):
        _socket(board, f"J{number}", spot, station_lead(place), f"{number} {BODY_PARTS[place].upper()}")
        _in_series(board, f"R{number}1", 1000, spot, pins.button(place), f"{place}-switch")


def _dial(board: Design) -> None:
    _socket(board, "J8", DIAL_SOCKET, DIAL_LEAD, "DIAL")
    for way, (ref, signal) in enumerate((("R82", "dial-a"), ("R83", "dial-b"), ("R4", pins.button(pins.DIAL))), 2):
        _in_series(board, ref, 1000, _way(DIAL_SOCKET, way, 4), signal, DIAL_LEAD[way - 1])
    for way, ref in ((2, "R84"), (3, "R85")):
        board.add(ref, resistor(10_000), Spot(30, 2.5 * way + 6.5), (LOGIC, DIAL_LEAD[way - 1]))


def _tower(board: Design) -> None:
    _socket(board, "J9", BEAM_SOCKET, BEAM_LEAD, "BEAMS")
    board.lay(PANELS, 1.2, BEAM_SOCKET.point, BEAM_SOCKET.at(0, RAIL).point)
    _in_series(board, "R9", 1000, _way(BEAM_SOCKET, 3, 3), "beam", "beam-sense")
    board.add("R5", resistor(10_000), _way(BEAM_SOCKET, 2, 3).at(0, 7.5, 270), (LOGIC, "beam-sense"))

    _socket(board, "J10", TRAY_SOCKET, TRAY_LEAD, "TRAY LIGHT")
    for number, way in enumerate((1, 2, 4, 5), 1):
        pad = _way(TRAY_SOCKET, way, 5)
        _in_series(board, f"R9{number}", 150, pad, FIVE, TRAY_LEAD[way - 1])
        board.lay(FIVE, 0.6, pad.at(0, 8.325).point, (-33.4, pad.y))
        board.lay(TRAY_LEAD[way - 1], 0.4, pad.point, pad.at(0, 6.675).point)
    board.add("Q1", components.TRANSISTOR, Spot(-24.5, 2, 180), ("tray-gate", GROUND, "tray-return"))
    board.add("R6", resistor(1000), Spot(-23.5, -3.5, 90), ("tray-light", "tray-gate"))
    board.add("R10", resistor(10_000), Spot(-20.5, -3.5, 90), (GROUND, "tray-gate"))
