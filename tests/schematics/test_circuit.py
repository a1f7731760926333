import re
from dataclasses import replace

import pytest
from gpiozero.pins.pi import PiBoardInfo

from bodyparts.prop import pins
from schematics import OUTPUT
from schematics.circuit import boards, budget, catalogue, kicad, rules, wiring
from schematics.circuit.model import FIVE, GROUND, LOGIC, PANELS
from tests.schematics.extra import need_extra

MAPS = {"pi": (pins.PI, pins.PI_HEADER), "pico": (pins.PICO, pins.PICO_HEADER)}
each_board = pytest.mark.parametrize("board", MAPS)


def committed_nets(board):
    text = (OUTPUT / f"robot-{board}.net").read_text("utf-8")
    return {
        re.search(r'\(name "(.+?)"\)', net)[1]: {
            (ref, int(pin)) for ref, pin in re.findall(r'\(ref "(\w+)"\) \(pin "(\d+)"\)', net)
        }
        for net in text.split("(net (code")[1:]
    }


def nets_from_the_pin_map(board):
    """Every net but the rails, written out with no help from the wiring."""
    signals, header = MAPS[board]
    nets = {signal: {("A1", header[gpio])} for signal, gpio in signals.items()}

    def join(net, *nodes):
        nets.setdefault(net, set()).update(nodes)

    for n, place in enumerate(pins.PLACES, 1):
        channel = 9 + 2 * pins.CHANNELS[place]
        join(pins.button(place), (f"R{n}1", 1))
        join(f"{place}-switch", (f"R{n}1", 2), (f"J{n}", 5), (f"SW{n}", 1))
        join(pins.light(place), ("U2", n))
        join(f"{place}-lamp", ("U2", 17 - n), (f"J{n}", 6), (f"SW{n}", 4))
        join(f"{place}-sda", ("U1", channel), (f"J{n}", 4), (f"DS{n}", 4), (f"R{n}2", 1))
        join(f"{place}-scl", ("U1", channel + 1), (f"J{n}", 3), (f"DS{n}", 3), (f"R{n}3", 1))
    join("sda", ("U1", 3), *[("R2", 1)] * (board == "pico"))
    join("scl", ("U1", 4), *[("R3", 1)] * (board == "pico"))
    join("mux-reset", ("U1", 5), ("R1", 1))
    join("dial-a", ("J8", 5), ("SW8", 5))
    join("dial-b", ("J8", 4), ("SW8", 4))
    join("dial-button", ("R4", 1))
    join("dial-switch", ("R4", 2), ("J8", 3), ("SW8", 3))
    join("beam", ("J9", 3), ("RX1", 3), ("RX2", 3), ("R5", 1))
    join("tray-light", ("R6", 1))
    join("tray-base", ("R6", 2), ("Q1", 2))
    join("tray-return", ("Q1", 3), ("J9", 5), *((f"D{n}", 1) for n in range(1, 5)))
    for n in range(1, 5):
        join(f"tray-led-{n}", (f"R9{n}", 2), (f"D{n}", 2))
    join("piezo", ("R7", 1))
    join("piezo-drive", ("R7", 2), ("J10", 2), ("BZ1", 1))
    return nets


def differences(board):
    found, expected = committed_nets(board), nets_from_the_pin_map(board)
    names = {*found, *expected} - {GROUND, FIVE, LOGIC, PANELS}
    return sorted(name for name in names if found.get(name) != expected.get(name))


def rewire(circuit, ref, pin, net):
    part = circuit.parts[ref]
    part.nets[part.pin(pin).number] = net


@each_board
def test_the_circuit_breaks_no_rule(board):
    assert rules.faults(wiring.build(board)) == []


@each_board
def test_every_net_in_the_netlist_agrees_with_the_pin_map(board):
    assert differences(board) == []


@each_board
def test_the_netlist_is_the_circuit_rails_included(board):
    assert committed_nets(board) == wiring.build(board).nets()


@each_board
def test_a_pin_moved_in_the_map_is_caught(board, monkeypatch):
    circuit = wiring.build(board)
    signals, _ = MAPS[board]
    beam, piezo = signals["beam"], signals["piezo"]
    monkeypatch.setitem(signals, "beam", piezo)
    monkeypatch.setitem(signals, "piezo", beam)
    assert differences(board) == ["beam", "piezo"]
    assert [fault.split()[0] for fault in rules.faults(circuit)] == ["beam", "piezo"]


@pytest.mark.parametrize("revision", [0x902120, 0xA02082, 0xC03111, 0xC04170], ids=["zero2w", "3b", "4b", "5b"])
def test_the_header_is_the_one_that_gpiozero_knows(revision):
    header = PiBoardInfo.from_revision(revision).headers["J8"]
    assert boards.PI.names() == {number: pin.name for number, pin in header.pins.items()}


def test_the_picos_pins_run_anticlockwise_from_its_usb_socket():
    assert " ".join(boards.PICO.names()[position] for position in range(1, 41)) == (
        "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
        "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 ADC_VREF 3V3 3V3_EN GND VSYS VBUS"
    )


@pytest.mark.parametrize(
    ("ref", "pin", "net", "fault"),
    [
        ("SW8", "+", FIVE, "SW8 needs 3 to 3.6 V, but is on +5V"),
        ("U1", "VIN", FIVE, "U1 needs 3 to 3.6 V, but is on +5V"),
        ("R5", "2", FIVE, "5 V reaches GPIO27 on beam"),
        ("SW3", "LED-", "station-3-switch", "5 V reaches GPIO9 on station-3-button"),
        ("U3", "OUT", LOGIC, "+3V3 has 2 sources"),
        ("DS2", "GND", PANELS, "DS2 has its ground on +3V3_PANELS"),
        ("J4", "3", GROUND, "J4 has no wire for station-4-scl"),
        ("R6", "2", "tray-bass", "tray-bass goes nowhere"),
        ("Q1", "B", "tray-light", "Current in the busiest pin is inf mA, over the limit of 8 mA"),
    ],
)
def test_a_wrong_wire_is_named(ref, pin, net, fault):
    circuit = wiring.build("pi")
    rewire(circuit, ref, pin, net)
    assert fault in rules.faults(circuit)


@pytest.mark.parametrize(
    ("ref", "ohms", "fault"),
    [
        ("R7", 100, "Current in the busiest pin is 33 mA"),
        ("R91", 100, "Current in a tray LED is 24.5 mA"),
        ("R21", 47_000, "Level of a pressed button"),
        ("R6", 10_000, "Gain asked of the PN2222A"),
        ("R12", 10_000, "I2C rise time"),
        # A 4.7k added to a panel that has its own.
        ("R12", 2350, "I2C pull-up current, one channel open is 3.14 mA"),
    ],
)
def test_a_wrong_resistor_is_named(ref, ohms, fault):
    circuit = wiring.build("pi")
    circuit.parts[ref] = replace(circuit.parts[ref], kind=catalogue.resistor(ohms))
    assert [found for found in rules.faults(circuit) if found.startswith(fault)]


@each_board
def test_skidl_finds_nothing_wrong_and_would_if_there_were(board):
    need_extra("skidl")
    circuit = wiring.build(board)
    assert kicad.erc(circuit) == []
    rewire(circuit, "U3", "OUT", LOGIC)
    assert any("POWER-OUT connected to POWER-OUT" in line for line in kicad.erc(circuit))


def test_the_usb_build_can_draw_more_than_usb_2_promises():
    assert 500 < sum(budget.loads(wiring.build("pico")).values()) < 900
