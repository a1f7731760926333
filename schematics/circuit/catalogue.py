"""The parts. Prices are estimates in US dollars, for small orders."""

from schematics.circuit.model import Kind, Pin, Role

IN, OUT, BOTH, OPEN = Role.INPUT, Role.OUTPUT, Role.BOTH_WAYS, Role.OPEN_COLLECTOR
PASSIVE, POWER, SPARE = Role.PASSIVE, Role.TAKES_POWER, Role.SPARE


def _pins(*pins: tuple[str, Role]) -> tuple[Pin, ...]:
    return tuple(Pin(number, *pin) for number, pin in enumerate(pins, 1))


def _passive(*names: str) -> tuple[Pin, ...]:
    return _pins(*((name, PASSIVE) for name in names))


def _header(count: int) -> str:
    """Modules differ from seller to seller, so each gets a plain row of pins for its footprint."""
    return f"Connector_PinHeader_2.54mm:PinHeader_1x{count:02}_P2.54mm_Vertical"


def resistor(ohms: int) -> Kind:
    value = f"{ohms / 1000:g}k" if ohms >= 1000 else str(ohms)
    footprint = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"
    return Kind(value, f"Resistor, {value} ohm, 1/4 W", 0.02, _passive("1", "2"), footprint, ohms=ohms)


def socket(ways: int) -> Kind:
    return Kind(
        f"JST-XH {ways}",
        f"JST-XH socket, {ways} ways, with a ready-crimped 50 cm lead",
        0.1 * ways,
        _passive(*(str(way) for way in range(1, ways + 1))),
        f"Connector_JST:JST_XH_B{ways}B-XH-A_1x{ways:02}_P2.50mm_Vertical",
    )


MULTIPLEXER = Kind(
    "TCA9548A",
    "TCA9548A I2C multiplexer module",
    2,
    _pins(
        *(("VIN", POWER), ("GND", POWER), ("SDA", BOTH), ("SCL", IN), ("RST", IN)),
        *((f"A{bit}", IN) for bit in range(3)),
        *((f"{line}{channel}", BOTH if channel < 7 else SPARE) for channel in range(8) for line in ("SD", "SC")),
    ),
    _header(24),
    # It could run on 5 V, but the module's own pull-ups would then put 5 V on the board's pins.
    supply=("VIN", 3, 3.6),
)
LAMP_DRIVER = Kind(
    "ULN2003A",
    "ULN2003A Darlington array, DIP-16",
    0.6,
    _pins(
        *((f"IN{n}", IN) for n in range(1, 8)),
        *(("GND", POWER), ("COM", SPARE)),
        *((f"OUT{n}", OPEN) for n in range(7, 0, -1)),
    ),
    "Package_DIP:DIP-16_W7.62mm",
)
REGULATOR = Kind(
    "AMS1117-3.3",
    "AMS1117-3.3 regulator module, with its capacitors",
    0.8,
    _pins(("VIN", POWER), ("OUT", Role.GIVES_POWER), ("GND", POWER)),
    _header(3),
    supply=("VIN", 4.6, 15),
)
PANEL = Kind(
    "OLED",
    "OLED module, 1.3 inch, 128 x 64, I2C (4 pins), SH1106 or SSD1306",
    3.5,
    _pins(("GND", POWER), ("VCC", POWER), ("SCL", IN), ("SDA", BOTH)),
    _header(4),
    supply=("VCC", 3, 3.6),
)
BUTTON = Kind(
    "lit button",
    "Arcade button, 24 mm, with a 5 V LED and its resistor built in",
    2,
    _passive("NO", "COM", "LED+", "LED-"),
    _header(4),
    supply=("LED+", 4.5, 5.5),
)
DIAL = Kind(
    "KY-040",
    "KY-040 rotary encoder module with push switch, threaded bush and nut",
    2,
    _pins(("GND", POWER), ("+", POWER), ("SW", PASSIVE), ("DT", PASSIVE), ("CLK", PASSIVE)),
    _header(5),
    # Its pull-ups go to this pin.
    supply=("+", 3, 3.6),
)
EMITTER = Kind(
    "IR emitter",
    "Break-beam emitter, 3 mm (sold with the receiver, as Adafruit 2167)",
    1.5,
    _pins(("VCC", POWER), ("GND", POWER)),
    _header(2),
    supply=("VCC", 3.3, 5.5),
)
RECEIVER = Kind(
    "IR receiver",
    "Break-beam receiver, 3 mm, open collector",
    1.5,
    _pins(("VCC", POWER), ("GND", POWER), ("OUT", OPEN)),
    _header(3),
    supply=("VCC", 3.3, 3.6),
)
TRANSISTOR = Kind(
    "PN2222A",
    "PN2222A NPN transistor, TO-92",
    0.2,
    _pins(("E", PASSIVE), ("B", IN), ("C", OPEN)),
    "Package_TO_SOT_THT:TO-92_Inline",
)
WHITE_LED = Kind("white", "White LED, 5 mm, diffused", 0.1, _passive("K", "A"), "LED_THT:LED_D5.0mm")
PIEZO = Kind("piezo", "Passive piezo sounder, 14 mm or less", 0.6, _passive("+", "-"), _header(2))
