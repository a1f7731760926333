"""The committed KiCad files, read back as a board maker and KiCad would read them."""

import csv
import re
import subprocess
from dataclasses import replace
from functools import cache

import pytest

from bodyparts.prop import pins
from schematics import pcb
from schematics.circuit import boards, rules
from schematics.pcb import budget, components, designs, layout
from schematics.tools import read_zip
from tests.programs import need

# An empty board passes the rules check too, so the pads are counted.
PADS = {"main": 254, "station": 40, "dial": 11, "beams": 15, "light": 15}
each_board = pytest.mark.parametrize("name", PADS)
CONTROLLERS = {"pi": (pins.PI, pins.PI_HEADER), "pico": (pins.PICO, pins.PICO_HEADER)}


def text(name, suffix):
    return (pcb.FOLDER / f"{name}{suffix}").read_text("utf-8")


@cache
def kicad():
    python = need(layout.KICAD_PYTHON)
    if subprocess.run([python, "-c", "import pcbnew"], capture_output=True, check=False).returncode:
        pytest.skip("needs KiCad 6")


@cache
def inspected(name):
    kicad()
    return layout.inspect(designs.build()[name], text(name, ".kicad_pcb"))


@cache
def copper(name):
    """The net that the front's Gerber file gives each pad. KiCad's check shows that copper joins just those."""
    found, pad = {}, None
    for line in read_zip(pcb.FOLDER / f"{name}-gerbers.zip")[f"{name}-F_Cu.gtl"].splitlines():
        if named := re.match(r"%TO\.P,(\w+),(\w+)", line):
            pad = named.groups()
        elif named := re.match(r"%TO\.N,(.*)\*%", line):
            net = named[1]
        elif line == "%TD*%":
            pad = None
        elif pad and line.endswith("D03*") and net != "N/C":
            found[pad] = net
    return found


@cache
def pin_names(name):
    """From KiCad's library, as the schematic holds it."""
    sheet = text(name, ".kicad_sch")
    symbols = {
        symbol: {number: pin for pin, number in re.findall(r'\(name "(.*?)".*?\(number "(\w+)"', drawing)}
        for symbol, drawing in re.findall(r'^ +\(symbol "(.*?)"(.*)', sheet, re.MULTILINE)
    }
    placed = re.findall(r'\(lib_id "(.*?)".*\n.*"Reference" "(.*?)"', sheet)
    return {ref: symbols[symbol] for symbol, ref in placed}


def joined(name, ref, pad):
    """Every other pad on the same copper."""
    nets = copper(name)
    return {other for other, net in nets.items() if net == nets.get((ref, str(pad)))} - {(ref, str(pad))}


def beyond(name, ref, pad):
    """What a pad reaches, directly or through one resistor, with a chip's pins under their library names."""
    reached = joined(name, ref, pad)
    for resistor, leg in [node for node in reached if node[0].startswith("R")]:
        if not copper(name)[resistor, str(3 - int(leg))].startswith(("+", "GND")):
            reached |= joined(name, resistor, 3 - int(leg))
    named = ((ref, pad, pin_names(name)[ref][pad]) for ref, pad in reached if not ref.startswith("R"))
    return {f"{ref}.{pad if ref.startswith(('J', 'BZ', 'SW', 'TX', 'F')) else pin}" for ref, pad, pin in named}


def where_signals_should_end():
    ends = {"sda": "U1.SDA", "scl": "U1.SCL", "mux-reset": "U1.~{RESET}", "dial-a": "J8.2", "dial-b": "J8.3"}
    ends |= {"dial-button": "J8.4", "beam": "J9.3", "tray-light": "Q1.G", "piezo": "BZ1.1"}
    for number, place in enumerate(pins.PLACES, 1):
        ends |= {pins.button(place): f"J{number}.5", pins.light(place): f"U2.I{8 - number}"}
    return ends


def header_pad(controller, position):
    if controller == "pi":
        return "J11", position
    return ("J12", position) if position <= 20 else ("J13", position - 20)


def misplaced(controller):
    signals, header = CONTROLLERS[controller]
    ends = where_signals_should_end()
    reached = {signal: beyond("main", *header_pad(controller, header[gpio])) for signal, gpio in signals.items()}
    return [
        signal
        for signal, found in reached.items()
        if {e for e in found if not re.match("J1[123]", e)} != {ends[signal]}
    ]


@each_board
def test_kicad_finds_no_fault_and_nothing_unconnected(name):
    found = inspected(name)
    assert found.faults == []
    assert sum(len(part["pads"]) for part in found.facts["parts"].values()) == PADS[name]


@each_board
def test_the_gerbers_are_a_plot_of_the_board(name):
    archive = read_zip(pcb.FOLDER / f"{name}-gerbers.zip")
    assert len(archive) == 10
    assert [file for file, plot in inspected(name).gerbers.items() if archive[file] != plot] == []


def test_kicad_would_find_a_cut_track_and_one_too_thin():
    kicad()
    board = re.sub(r"\n  \(segment .*", "", text("light", ".kicad_pcb"), count=1)
    board = re.sub(r"(\(segment .*\(width )[\d.]+", r"\g<1>0.19", board, count=1)
    kinds = {fault.split("]")[0] for fault in layout.inspect(designs.build()["light"], board).faults}
    assert {"[unconnected_items", "[track_width"} <= kinds


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_the_copper_follows_the_pin_map_and_a_moved_pin_is_caught(controller, monkeypatch):
    assert misplaced(controller) == []
    signals, _ = CONTROLLERS[controller]
    beam, piezo = signals["beam"], signals["piezo"]
    monkeypatch.setitem(signals, "beam", piezo)
    monkeypatch.setitem(signals, "piezo", beam)
    assert misplaced(controller) == ["beam", "piezo"]


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_no_other_pin_of_the_controller_is_on_anything_but_its_own_rail(controller):
    board = boards.BOARDS[controller]
    rails = {"5V": "+5V_IN", "VBUS": "+5V_IN", "3V3": "+3V3", "GND": "GND"}
    used = {board.header[gpio] for gpio in board.signals.values()}
    for position, name in board.names().items():
        ref, pad = header_pad(controller, position)
        if position not in used and (ref, pad) != ("J11", 39):
            assert copper("main").get((ref, str(pad))) == rails.get(name), name


def test_a_ribbon_turned_round_puts_the_pis_5_volts_on_no_rail():
    assert [beyond("main", "J11", 41 - position) - {"J12.10"} for position in (2, 4)] == [set(), {"J6.5"}]


def test_each_socket_has_its_own_channel_and_lamp():
    for number, place in enumerate(pins.PLACES, 1):
        channel = pins.CHANNELS[place]
        assert [beyond("main", f"J{number}", way) for way in (3, 4, 6)] == [
            *({f"U1.SC{channel}"}, {f"U1.SD{channel}"}, {f"U2.O{8 - number}"})
        ]
        assert [copper("main")[f"J{number}", way] for way in "127"] == ["GND", "+3V3_PANELS", "+5V"]


def test_the_chips_take_power_on_the_pins_that_the_library_names():
    def nets(name, ref, *wanted):
        found = {pin: copper(name).get((ref, pad)) for pad, pin in pin_names(name)[ref].items()}
        return [found[pin] for pin in wanted]

    assert pins.MUX_ADDRESS == 0x70
    assert nets("main", "U1", "VCC", "GND", "A0", "A1", "A2") == ["+3V3", *["GND"] * 4]
    assert nets("main", "U2", "GND", "COM") == ["GND", None]
    assert nets("main", "U3", "VI", "VO", "GND") == ["+5V", "+3V3_PANELS", "GND"]
    assert nets("main", "Q1", "S", "D") == ["GND", copper("main")["J10", "3"]]
    assert nets("station", "D3", "K", "A") == ["+5V", "GND"]
    assert [copper("main")["F1", pad] for pad in "12"] == ["+5V_IN", "+5V"]


def test_each_lead_arrives_at_the_right_part():
    assert [beyond("station", "J1", way) for way in (3, 4, 5, 6)] == [{"J2.3"}, {"J2.4"}, {"SW1.1"}, {"D1.K", "D2.K"}]
    assert beyond("station", "J1", 7) == {"D1.A", "D2.A", "D3.K"}
    assert [beyond("dial", "J1", way) for way in (1, 2, 3, 4)] == [
        {"SW1.C", "SW1.S2"},
        {"SW1.A"},
        {"SW1.B"},
        {"SW1.S1"},
    ]
    assert joined("beams", "J1", 3) == {("RX1", "3"), ("RX2", "3")}
    assert joined("beams", "J1", 2) == {(ref, "1") for ref in ("RX1", "RX2", "TX1", "TX2")}
    assert beyond("light", "J1", 3) == {f"D{number}.K" for number in range(1, 5)}
    for far, socket in (("dial", "J8"), ("beams", "J9"), ("light", "J10")):
        ways = {pad: net for (ref, pad), net in copper(far).items() if ref == "J1"}
        assert ways == {pad: net for (ref, pad), net in copper("main").items() if ref == socket}


def test_the_jumpers_give_a_panel_either_order_and_never_a_short():
    nets = copper("station")
    first, second = nets["J2", "1"], nets["J2", "2"]
    across, along = ([{nets["J3", pad] for pad in pair} for pair in pairs] for pairs in (("12", "34"), ("13", "24")))
    assert across == [{first, "GND"}, {second, "+3V3_PANELS"}]
    assert along == [{second, "GND"}, {first, "+3V3_PANELS"}]


@each_board
def test_the_schematic_has_the_boards_parts_and_nets(name):
    sheet = text(name, ".kicad_sch")
    for block in sheet.split("\n  (symbol (lib_id ")[1:]:
        ref = re.search(r'"Reference" "(.*?)"', block)[1]
        if not ref.startswith("#"):
            on_board = [net for (part, _), net in copper(name).items() if part == ref]
            assert sorted(re.findall(r'\(global_label "(.*?)"', block)) == sorted(on_board), ref
    assert set(re.findall(r'\(path "/([\w-]+)"\)', text(name, ".kicad_pcb"))) <= set(
        re.findall(r"uuid ([\w-]+)", sheet)
    )


@pytest.mark.parametrize("name", ["main", "station"])
def test_the_assembly_lists_put_every_part_on_its_pads(name):
    parts, places = (list(csv.DictReader(text(name, end).splitlines())) for end in ("-parts.csv", "-placement.csv"))
    on_board = {ref: part["pads"] for ref, part in inspected(name).facts["parts"].items() if not ref.startswith("H")}
    assert sorted(ref for row in parts for ref in row["Designator"].split(",")) == sorted(on_board)
    assert sorted(row["Designator"] for row in places) == sorted(on_board)
    assert all(row["Manufacturer"] and row["MPN"] for row in parts)
    for row in places:
        assert row["Layer"] == "Top"
        for axis, column in enumerate(("Mid X", "Mid Y")):
            centres = [(pad["box"][axis] + pad["box"][axis + 2]) / 2 for pad in on_board[row["Designator"]]]
            assert float(row[column].removesuffix("mm")) == pytest.approx((min(centres) + max(centres)) / 2, abs=0.01)


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_power_and_bus_are_within_their_limits(controller):
    assert list(rules.overruns(budget.margins(designs.build(), controller))) == []


@pytest.mark.parametrize(
    ("name", "ref", "ohms", "fault"),
    [
        ("station", "R1", 1000, "I2C pull-up current"),
        ("station", "R1", 47_000, "I2C rise time on a station's lead"),
        ("station", "R3", 68, "Current in a button's LED"),
        ("main", "R7", 150, "Current in the busiest pin"),
        ("main", "R91", 100, "Current in a tray LED"),
    ],
)
def test_a_wrong_resistor_is_named(name, ref, ohms, fault):
    built = designs.build()
    built[name].parts[ref].component = replace(components.resistor(1000), ohms=ohms)
    assert [found for found in rules.overruns(budget.margins(built, "pi")) if found.startswith(fault)]
