"""The board build's worst-case currents and margins, from its own resistors. docs/circuit.md gives the sources."""

import math
from collections.abc import Mapping

from schematics.circuit import budget as wired
from schematics.circuit import catalogue
from schematics.circuit.boards import BOARDS
from schematics.circuit.budget import HIGHEST_5V, Margin
from schematics.circuit.model import FIVE, LOGIC, PANELS, RAILS
from schematics.pcb import components
from schematics.pcb.model import Design

Designs = Mapping[str, Design]

SMALL_LED_V = 2.6
# The least that the lamp driver drops.
DRIVER_V = 0.6
FUSE_OHMS = 0.21
FUSE_MA_AT_40C = 950
# A panel's own pull-ups, at the two values that they commonly have.
PANEL_PULL_OHMS = (4700, 10_000)
# 30 cm of lead at 100 pF a metre, 10 pF at each end, and 15 pF of track.
CHANNEL_PF = 65
# The pins and track between controller and multiplexer, and a Pi's ribbon.
UPSTREAM_PF = {"pi": 45, "pico": 30}


def _leds_ma(design: Design, prefix: str, drop: float) -> list[float]:
    feeds = (part for part in design.resistors(FIVE) if any(net.startswith(prefix) for net in part.nets.values()))
    return [1000 * (HIGHEST_5V - drop) / part.component.ohms for part in feeds]


def _tray_ma(designs: Designs) -> list[float]:
    return _leds_ma(designs["main"], "tray-led", wired.WHITE_LED_V)


def _lamp_ma(designs: Designs) -> list[float]:
    return _leds_ma(designs["station"], "led", SMALL_LED_V + DRIVER_V)


def pin_ma(main: Design, signal: str) -> float:
    """The most that a pin can source or sink, taking the far end of each resistor as a short circuit."""
    drives = (part for part in main.parts.values() if part.component == components.LAMP_DRIVER)
    draw = wired.LAMP_DRIVER_INPUT_MA * sum(signal in part.nets.values() for part in drives)
    return draw + sum(1000 * RAILS[LOGIC] / part.component.ohms for part in main.resistors(signal))


def _outputs_ma(main: Design, board: str) -> float:
    return sum(pin_ma(main, signal) for signal in BOARDS[board].signals if signal.endswith(("light", "reset", "piezo")))


def loads(designs: Designs, board: str) -> dict[str, float]:
    main, stations = designs["main"], designs["station"].count
    sensors = {"EMITTER": catalogue.EMITTER, "RECEIVER": catalogue.RECEIVER}
    beams = (sensors[part.label] for part in designs["beams"].parts.values() if part.label in sensors)
    own = wired.REGULATOR_OWN_MA + wired.LOGIC_MA + sum(_leds_ma(main, "power-led", SMALL_LED_V))
    return {
        "Board, flat out": wired.BOARD_MA[board],
        "Camera": wired.CAMERA_MA[board],
        "Panels, every pixel lit": stations * wired.DRAW_MA[catalogue.PANEL],
        "Beams": sum(wired.DRAW_MA[kind] for kind in beams),
        "Button lamps": stations * sum(_lamp_ma(designs)),
        "Tray light": sum(_tray_ma(designs)),
        "Regulator, logic and pins": own + _outputs_ma(main, board),
    }


def _pull_up(design: Design, net: str) -> float:
    """As a conductance."""
    return sum(1 / part.component.ohms for part in design.resistors(net) if {LOGIC, PANELS} & {*part.nets.values()})


def _low_level(main: Design, signal: str) -> float:
    """At a pin whose contact is closed."""
    series = sum(part.component.ohms for part in main.resistors(signal))
    return RAILS[LOGIC] * series / (series + wired.STRONGEST_INNER_PULL_OHMS)


def _bus_margins(designs: Designs, board: str) -> list[Margin]:
    own = BOARDS[board].i2c_ohms
    upstream = [_pull_up(designs["main"], line) + (1 / own if own else 0) for line in ("sda", "scl")]
    channel = [_pull_up(designs["station"], f"station-{line}") for line in ("sda", "scl")]
    sink = 1000 * (RAILS[LOGIC] - 0.4) * (max(upstream) + max(channel) + 1 / min(PANEL_PULL_OHMS))
    return [
        Margin("I2C pull-up current, one channel open", sink, 3, "mA"),
        Margin(wired.LEAD_RISE, wired.rise_ns(CHANNEL_PF, min(channel) + 1 / max(PANEL_PULL_OHMS)), 300, "ns"),
        Margin("I2C rise time before the multiplexer", wired.rise_ns(UPSTREAM_PF[board], min(upstream)), 300, "ns"),
    ]


def margins(designs: Designs, board: str) -> list[Margin]:
    main, signals, drawn = designs["main"], BOARDS[board].signals, loads(designs, board)
    panel_rail = drawn["Panels, every pixel lit"] + drawn["Beams"]
    fused = math.fsum(drawn.values()) - drawn["Board, flat out"] - drawn["Camera"]
    contacts = [signal for signal in signals if signal.endswith("button") or signal in ("dial-a", "dial-b", "beam")]
    return [
        Margin("Draw from the 5 V supply", sum(drawn.values()), wired.SUPPLY_MA[board], "mA"),
        Margin("Current in the fuse", fused, FUSE_MA_AT_40C, "mA"),
        Margin("Current in the busiest pin", max(pin_ma(main, signal) for signal in signals), wired.PIN_MA, "mA"),
        Margin("Current from all output pins", _outputs_ma(main, board), wired.ALL_PINS_MA, "mA"),
        Margin("Level of a pressed button", max(_low_level(main, s) for s in contacts), wired.WEAKEST_LOW_V, "V"),
        Margin("Current in a button's LED", max(_lamp_ma(designs)), 20, "mA"),
        Margin("Current in a tray LED", max(_tray_ma(designs)), 20, "mA"),
        *wired.regulator_margins(panel_rail, fused / 1000 * FUSE_OHMS),
        *_bus_margins(designs, board),
    ]
