"""The circuit. A net that reaches a GPIO has the name of its signal in the pin map."""

from bodyparts.prop import pins
from schematics.circuit import catalogue
from schematics.circuit.boards import BOARDS, Board
from schematics.circuit.catalogue import resistor
from schematics.circuit.model import FIVE, GROUND, LOGIC, PANELS, Circuit, Kind, Pin, Role

HUB = "hub"
BODY_PARTS = dict(
    zip(pins.PLACES, ("hair", "eyes", "left arm", "right arm", "left leg", "right leg", "chest"), strict=True)
)


def build(board: str) -> Circuit:
    circuit = Circuit(board)
    _controller(circuit, BOARDS[board])
    _hub(circuit, BOARDS[board])
    for number, place in enumerate(pins.PLACES, 1):
        _station(circuit, number, place)
    _dial(circuit)
    _tower(circuit)
    _buzzer(circuit)
    return circuit


def _resistor(circuit: Circuit, ref: str, ohms: int, where: str, one: str, other: str) -> None:
    circuit.add(ref, resistor(ohms), where, {"1": one, "2": other})


def _lead(circuit: Circuit, ref: str, name: str, *nets: str) -> None:
    circuit.add(ref, catalogue.socket(len(nets)), HUB, {str(way): net for way, net in enumerate(nets, 1)})
    circuit.leads[name] = ref


def _role(signal: str) -> Role:
    if signal in ("sda", "scl"):
        return Role.BOTH_WAYS
    return Role.OUTPUT if signal.endswith(("light", "reset", "piezo")) else Role.INPUT


def _controller(circuit: Circuit, board: Board) -> None:
    signals = {f"{board.prefix}{gpio}": signal for signal, gpio in board.signals.items()}
    header: list[Pin] = []
    for position, name in board.names().items():
        if name in signals:
            role = _role(signals[name])
        elif name in board.rails:
            # Pins of one name are joined on the board, so only the first counts as the source.
            role = Role.PASSIVE if any(pin.name == name for pin in header) else Role.GIVES_POWER
        else:
            role = Role.SPARE
        header.append(Pin(position, name, role))
    kind = Kind(board.name, board.description, board.dollars, tuple(header), board.footprint)
    circuit.add("A1", kind, "board", {**board.rails, **signals})


def _hub(circuit: Circuit, board: Board) -> None:
    bus = {"VIN": LOGIC, "GND": GROUND, "SDA": "sda", "SCL": "scl", "RST": "mux-reset"}
    bus |= {f"A{bit}": LOGIC if pins.MUX_ADDRESS >> bit & 1 else GROUND for bit in range(3)}
    lamps = {"GND": GROUND}
    for number, place in enumerate(pins.PLACES, 1):
        bus |= {f"SD{pins.CHANNELS[place]}": f"{place}-sda", f"SC{pins.CHANNELS[place]}": f"{place}-scl"}
        lamps |= {f"IN{number}": pins.light(place), f"OUT{number}": f"{place}-lamp"}
    circuit.add("U1", catalogue.MULTIPLEXER, HUB, bus)
    circuit.add("U2", catalogue.LAMP_DRIVER, HUB, lamps)
    circuit.add("U3", catalogue.REGULATOR, HUB, {"VIN": FIVE, "OUT": PANELS, "GND": GROUND})
    _resistor(circuit, "R1", 10_000, HUB, "mux-reset", LOGIC)
    if board.i2c_ohms is None:
        _resistor(circuit, "R2", 4700, HUB, "sda", LOGIC)
        _resistor(circuit, "R3", 4700, HUB, "scl", LOGIC)


def station_lead(place: str) -> tuple[str, ...]:
    """The seven ways of a station's plug, which are the same on the hub and on the main board."""
    return GROUND, PANELS, *(f"{place}-{wire}" for wire in ("scl", "sda", "switch", "lamp")), FIVE


def _station(circuit: Circuit, number: int, place: str) -> None:
    _lead(circuit, f"J{number}", place, *station_lead(place))
    scl, sda, switch, lamp = station_lead(place)[2:6]
    circuit.add(f"DS{number}", catalogue.PANEL, place, {"GND": GROUND, "VCC": PANELS, "SCL": scl, "SDA": sda})
    button = {"NO": switch, "COM": GROUND, "LED+": FIVE, "LED-": lamp}
    circuit.add(f"SW{number}", catalogue.BUTTON, place, button)
    # It saves the pin if a wrong setting drives it high while the button is down.
    _resistor(circuit, f"R{number}1", 1000, HUB, pins.button(place), switch)
    _resistor(circuit, f"R{number}2", 4700, place, sda, PANELS)
    _resistor(circuit, f"R{number}3", 4700, place, scl, PANELS)


def _dial(circuit: Circuit) -> None:
    nets = {"GND": GROUND, "+": LOGIC, "SW": "dial-switch", "DT": "dial-b", "CLK": "dial-a"}
    _lead(circuit, "J8", pins.DIAL, *nets.values())
    circuit.add("SW8", catalogue.DIAL, pins.DIAL, nets)
    _resistor(circuit, "R4", 1000, HUB, pins.button(pins.DIAL), "dial-switch")


def _tower(circuit: Circuit) -> None:
    # Six ways where five would do, so that this plug, which carries 5 V, is no twin of the dial's.
    _lead(circuit, "J9", "tower", GROUND, PANELS, "beam", GROUND, "tray-return", FIVE)
    for number in (1, 2):
        power = {"VCC": PANELS, "GND": GROUND}
        circuit.add(f"TX{number}", catalogue.EMITTER, "tower", power)
        circuit.add(f"RX{number}", catalogue.RECEIVER, "tower", {**power, "OUT": "beam"})
    _resistor(circuit, "R5", 10_000, HUB, "beam", LOGIC)
    _resistor(circuit, "R6", 1000, HUB, "tray-light", "tray-base")
    circuit.add("Q1", catalogue.TRANSISTOR, HUB, {"E": GROUND, "B": "tray-base", "C": "tray-return"})
    for number in range(1, 5):
        _resistor(circuit, f"R9{number}", 150, "tower", FIVE, f"tray-led-{number}")
        circuit.add(f"D{number}", catalogue.WHITE_LED, "tower", {"A": f"tray-led-{number}", "K": "tray-return"})


def _buzzer(circuit: Circuit) -> None:
    _lead(circuit, "J10", "buzzer", GROUND, "piezo-drive")
    _resistor(circuit, "R7", 1000, HUB, "piezo", "piezo-drive")
    circuit.add("BZ1", catalogue.PIEZO, "buzzer", {"+": "piezo-drive", "-": GROUND})
