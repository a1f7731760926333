"""Worst-case currents and margins, calculated from the circuit. docs/circuit.md gives each figure's source."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from schematics.circuit import catalogue
from schematics.circuit.boards import BOARDS
from schematics.circuit.model import FIVE, LOGIC, PANELS, RAILS, Circuit, Kind, Role

HIGHEST_5V = 5.25
LOWEST_5V = 4.75
# A Pi 4 is the weakest driver of the boards that fit.
PIN_MA = 8
ALL_PINS_MA = 50
WEAKEST_HIGH_V = 2.6
WEAKEST_LOW_V = 0.8
STRONGEST_INNER_PULL_OHMS = 33_000
LAMP_DRIVER_INPUT_MA = 1.35
BASE_V = 0.7
WHITE_LED_V = 2.8
MODULE_PULL_OHMS = 10_000
# 50 cm of lead at 100 pF a metre, and 10 pF at each end.
LEAD_PF = 70
LEAD_RISE = "I2C rise time on a station's lead, for 400 kHz"

DRAW_MA = {catalogue.PANEL: 40, catalogue.EMITTER: 10, catalogue.RECEIVER: 5, catalogue.BUTTON: 20}
# A 2.42-inch SSD1309 panel has 3.5 times the lit area, and makes its 13 V with a boost converter.
LARGE_PANEL_MA = 200
REGULATOR_OWN_MA = 11
# The dial's pull-ups, the bus's and the multiplexer, rounded up.
LOGIC_MA = 10
# A Pi 3B under stress stands in for the Zero 2 W, which has the same cores.
BOARD_MA = {"pi": 1340, "pico": 50}
CAMERA_MA = {"pi": 250, "pico": 0}
SUPPLY_MA = {"pi": 2500, "pico": 900}


class Margin(NamedTuple):
    what: str
    value: float
    limit: float
    unit: str


def pin_ma(circuit: Circuit, signal: str) -> float:
    """The most that a pin can source or sink, taking the far end of each resistor as a short circuit."""
    draw = sum(1000 * RAILS[LOGIC] / part.kind.ohms for part in circuit.resistors(signal))
    for part, pin in circuit.on(signal):
        if part.kind == catalogue.LAMP_DRIVER and pin.role == Role.INPUT:
            draw += LAMP_DRIVER_INPUT_MA
        elif part.kind in (catalogue.TRANSISTOR, catalogue.PIEZO, catalogue.WHITE_LED, catalogue.BUTTON):
            return math.inf
    return draw


def _draw(circuit: Circuit, rail: str, *kinds: Kind) -> float:
    return sum(DRAW_MA[part.kind] for part, _ in circuit.on(rail) if part.kind in kinds)


def _tray_leds_ma(circuit: Circuit) -> list[float]:
    return [1000 * (HIGHEST_5V - WHITE_LED_V) / part.kind.ohms for part in circuit.resistors(FIVE)]


def loads(circuit: Circuit) -> dict[str, float]:
    """What the 5 V supply feeds, in mA, with everything on at once."""
    return {
        "Board, flat out": BOARD_MA[circuit.board],
        "Camera": CAMERA_MA[circuit.board],
        "Panels, every pixel lit": _draw(circuit, PANELS, catalogue.PANEL),
        "Beams": _draw(circuit, PANELS, catalogue.EMITTER, catalogue.RECEIVER),
        "Button lamps": _draw(circuit, FIVE, catalogue.BUTTON),
        "Tray light": sum(_tray_leds_ma(circuit)),
        "Regulator, logic and pins": REGULATOR_OWN_MA + LOGIC_MA + _all_pins_ma(circuit),
    }


def _all_pins_ma(circuit: Circuit) -> float:
    return sum(pin_ma(circuit, net) for pin, net in circuit.controller.wired() if pin.role == Role.OUTPUT)


def _conductance(circuit: Circuit, net: str) -> float:
    return sum(1 / part.kind.ohms for part in circuit.resistors(net) if part.other_net(net) in RAILS)


def rise_ns(picofarads: float, conductance: float) -> float:
    # An RC line takes ln(0.7 / 0.3) time constants to climb from 30% to 70%.
    return math.log(7 / 3) * picofarads / 1000 / conductance if conductance else math.inf


def regulator_margins(load_ma: float, lost_volts: float = 0) -> list[Margin]:
    watts = (load_ma * (HIGHEST_5V - RAILS[PANELS]) + REGULATOR_OWN_MA * HIGHEST_5V) / 1000
    return [
        Margin("Load on the regulator", load_ma, 800, "mA"),
        Margin("Regulator's junction, at 90 °C/W in a 40 °C torso", 40 + 90 * watts, 125, "°C"),
        Margin("Supply that the regulator needs", RAILS[PANELS] + 1.3 + lost_volts, LOWEST_5V, "V"),
    ]


def with_large_panels(drawn: Mapping[str, float], board: str, count: int) -> list[Margin]:
    """The supply and the regulator, when so many of the panels are 2.42-inch ones."""
    more = count * (LARGE_PANEL_MA - DRAW_MA[catalogue.PANEL])
    return [
        Margin("Draw from the 5 V supply", sum(drawn.values()) + more, SUPPLY_MA[board], "mA"),
        *regulator_margins(drawn["Panels, every pixel lit"] + drawn["Beams"] + more)[:2],
    ]


def _bus_margins(circuit: Circuit) -> list[Margin]:
    own = BOARDS[circuit.board].i2c_ohms
    upstream = max(_conductance(circuit, line) for line in ("sda", "scl"))
    upstream += 1 / MODULE_PULL_OHMS + (1 / own if own else 0)
    panels = [part for part in circuit.parts.values() if part.kind == catalogue.PANEL]
    leads = [_conductance(circuit, panel.net(line)) for panel in panels for line in ("SDA", "SCL")]
    sink = 1000 * (RAILS[LOGIC] - 0.4) * (upstream + max(leads))
    return [
        Margin("I2C pull-up current, one channel open", sink, 3, "mA"),
        Margin(LEAD_RISE, rise_ns(LEAD_PF, min(leads)), 300, "ns"),
    ]


def margins(circuit: Circuit) -> list[Margin]:
    signals = BOARDS[circuit.board].signals
    series = max(
        (part.kind.ohms for net in signals if net.endswith("button") for part in circuit.resistors(net)),
    )
    pressed = RAILS[LOGIC] * series / (series + STRONGEST_INNER_PULL_OHMS)
    base_ma = sum(1000 * (WEAKEST_HIGH_V - BASE_V) / r.kind.ohms for r in circuit.resistors("tray-light"))
    gain = sum(_tray_leds_ma(circuit)) / base_ma if base_ma else math.inf
    return [
        Margin("Draw from the 5 V supply", sum(loads(circuit).values()), SUPPLY_MA[circuit.board], "mA"),
        Margin("Current in the busiest pin", max(pin_ma(circuit, net) for net in signals), PIN_MA, "mA"),
        Margin("Current from all output pins", _all_pins_ma(circuit), ALL_PINS_MA, "mA"),
        Margin("Level of a pressed button", pressed, WEAKEST_LOW_V, "V"),
        Margin("Current in a tray LED", max(_tray_leds_ma(circuit)), 20, "mA"),
        Margin("Gain asked of the PN2222A", gain, 40, "×"),
        *regulator_margins(_draw(circuit, PANELS, *DRAW_MA)),
        *_bus_margins(circuit),
    ]
