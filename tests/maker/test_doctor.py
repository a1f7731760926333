"""`bodyparts doctor`, on an emulated robot with faults planted in its pins and chips."""

import json
import re
from contextlib import closing
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from bodyparts.cli.main import main
from bodyparts.cli.settings import load_settings
from bodyparts.emulator.rig import Rig
from bodyparts.gamekit.canvas import written
from bodyparts.maker.corrections import corrected
from bodyparts.maker.header import Header
from bodyparts.maker.panel_checks import pattern
from bodyparts.maker.person import AtTerminal
from bodyparts.maker.rehearsal import FAULTS, StandIn, plant
from bodyparts.maker.wiring_checks import WiringChecks
from bodyparts.prop.gpio import GpioBoard
from bodyparts.prop.settings import PropSettings
from tests.mosquitto import Mosquitto, free_port

# Each fault's checks with the header pins that they name, and words of the first one's message.
EXPECTED = {
    "missing-multiplexer": ({"multiplexer": [3, 5, 7]}, "does not answer at 0x70"),
    "missing-panel": ({"station-3-panel": [3, 5]}, "station-3 does not answer"),
    "swapped-panels": ({"station-1-panel": [], "station-2-panel": []}, "channel 1, which is station-2's"),
    "wrong-driver": ({"station-4-panel": []}, "an SH1106, set as an SSD1306"),
    "upside-down-panel": ({"station-5-panel": []}, "upside down"),
    "stuck-button": ({"station-4-button": [24]}, "stuck down: header pin 24 (GPIO8)"),
    "dead-button": ({"station-6-button": [37]}, "does nothing on header pin 37"),
    "swapped-buttons": ({"station-1-button": [15, 11], "station-2-button": [11, 15]}, "swapped"),
    "dead-light": ({"station-3-light": [22]}, "stays dark on header pin 22"),
    "swapped-lights": ({"station-6-light": [36, 38], "station-5-light": [38, 36]}, "swapped"),
    "dead-dial": ({"dial": [29, 31]}, "does not count"),
    "reversed-dial": ({"dial": [29, 31]}, "counts backwards"),
    "other-kind-of-dial": ({"dial-clicks": []}, "8 clicks counted as 4: this dial makes a half cycle"),
    "blocked-beam": ({"beam": [13]}, "blocked: header pin 13"),
    "dead-beam": ({"beam": [13]}, "misses the die"),
    "dead-tray-light": ({"tray-light": [32]}, "stays dark"),
    "dead-buzzer": ({"buzzer": [33]}, "no clear note"),
}
MENDABLE = (
    "swapped-panels",
    "swapped-buttons",
    "swapped-lights",
    "reversed-dial",
    "wrong-driver",
    "upside-down-panel",
    "other-kind-of-dial",
)


def doctor(*flags):
    return CliRunner().invoke(main, ["doctor", "--emulated", *map(str, flags)], catch_exceptions=False)


def faults(*flags):
    result = doctor("--json", *flags)
    report = json.loads(result.stdout)
    assert result.exit_code == (not report["ok"])
    return {finding["check"]: finding for finding in report["findings"] if finding["status"] == "fault"}


def walk(rig, settings, person):
    """The doctor has these settings, whatever the rig is really like."""
    with closing(GpioBoard(settings, rig.bus, lambda: rig.factory)) as board:
        findings = WiringChecks(board, settings, Header.of_pi(settings), person, lambda: None).findings()
        return {finding.check: finding for finding in findings if finding.status == "fault"}


def test_a_sound_robot_passes_with_no_input():
    result = doctor()
    assert (result.exit_code, result.stderr) == (0, "")
    # Panels, buttons and lights; then idle inputs, multiplexer, dial (twice), beam, tray light and buzzer.
    assert result.stdout.count("\nok ") == 7 + 8 + 7 + 7
    assert result.stdout.endswith("No faults found.\n")


@pytest.mark.parametrize("fault", FAULTS)
def test_each_planted_fault_is_named_and_nothing_else_is(fault):
    found, (pins, words) = faults("--fault", fault), EXPECTED[fault]
    assert {check: finding["pins"] for check, finding in found.items()} == pins
    assert words in found[next(iter(pins))]["message"]
    assert all(finding["cure"] for finding in found.values())


def test_many_faults_at_once_hide_none():
    planted = set(FAULTS) - {"missing-multiplexer", "dead-dial", "dead-beam"}
    assert faults(*(f"--fault={fault}" for fault in planted)).keys() == {c for f in planted for c in EXPECTED[f][0]}


def test_the_corrected_settings_mend_the_robot_and_keep_the_owners_words(tmp_path):
    config = tmp_path / "robot.toml"
    config.write_bytes("\ufeff# Café robot\r\n[Prop]\r\nhold_ms = 900 # quick\r\n".encode())
    doctor("--config", config, "--fix", *(f"--fault={fault}" for fault in MENDABLE))
    assert "# Café robot" in config.read_text("utf-8")
    assert "hold_ms = 900 # quick" in config.read_text("utf-8")
    rig = Rig(PropSettings())
    for fault in MENDABLE:
        plant(rig, fault)
    assert walk(rig, load_settings(config).prop, StandIn(rig)) == {}


def test_without_fix_the_settings_are_only_printed(tmp_path):
    (config := tmp_path / "robot.toml").write_text("")
    output = doctor("--config", config, "--fault", "swapped-buttons").stdout
    assert "[prop.pins]\nstation-1-button = 22\nstation-2-button = 17\n" in output
    assert config.read_text() == ""


@pytest.mark.parametrize(
    "text", ["prop.pins.beam = 27\n", "[prop]\npins = {beam = 27}\n", "[prop.pins]\n[web]\n[prop]\n"]
)
def test_corrections_go_into_any_layout(tmp_path, text):
    (config := tmp_path / "robot.toml").write_text(corrected(text, {"prop.pins.dial-a": 6, "prop.pins.dial-b": 5}))
    assert load_settings(config).prop.pins.items() >= {"dial-a": 6, "dial-b": 5}.items()


def test_the_breadboard_is_checked_for_what_it_has(tmp_path):
    (config := tmp_path / "breadboard.toml").write_text('[prop]\nfitted = ["station-1"]\nmultiplexer = false\n')
    assert faults("--config", config) == {}
    assert "needs beam" in doctor("--config", config, "--fault", "dead-beam").stderr


def test_a_breadboard_with_the_whole_robots_settings_is_told_so():
    rig = Rig(PropSettings(fitted=("station-1",), multiplexer=False))
    assert "prop.multiplexer = false" in walk(rig, PropSettings(), None)["multiplexer"].cure


def test_a_panel_at_the_other_address():
    rig = Rig(PropSettings(fitted=("station-1",), multiplexer=False))
    write = rig.bus.write_byte
    rig.bus.write_byte = lambda address, value: write(address ^ 1, value)
    assert "0x3D" in walk(rig, rig.settings, None)["station-1-panel"].message


def test_a_maker_answers_at_the_terminal():
    rig = Rig(PropSettings(fitted=("station-1", "buzzer"), multiplexer=False))
    person, found = AtTerminal(), {}
    person.patience = 0
    command = click.command()(lambda: found.update(walk(rig, rig.settings, person)))
    result = CliRunner().invoke(command, input="n\nSHIFTED\nn\nnone\n\n", catch_exceptions=False)
    assert "Tap the button of station-1" in result.stderr
    assert found.keys() == {"station-1-panel", "station-1-button", "station-1-light"}
    assert found["station-1-panel"].settings == {"prop.panels.station-1.driver": "sh1106"}


@pytest.mark.parametrize(
    ("fitted", "setting"), [("half", "half"), ("full", "half"), ("half", "full"), ("full", "full")]
)
@pytest.mark.parametrize("miscount", [-1, 0, 1])
def test_the_kind_of_dial_is_told_though_the_maker_miscounts(fitted, setting, miscount):
    parts = {"fitted": ("station-1", "dial"), "multiplexer": False}
    rig = Rig(PropSettings(dial_cycle=fitted, **parts))
    person = StandIn(rig)
    person.turn_clockwise = lambda clicks: rig.turn(clicks + miscount)
    found = walk(rig, PropSettings(dial_cycle=setting, **parts), person)
    wanted = {} if fitted == setting else {"dial-clicks": {"prop.dial_cycle": fitted}}
    assert {check: finding.settings for check, finding in found.items()} == wanted


@pytest.mark.parametrize("place", ["station-6", "chest"])
def test_the_pattern_can_be_read_from_a_chair(place):
    texts = [(text.words, text.size, text.pages, text.lost) for text in written(pattern(place))]
    assert texts == [(place, "large", 1, ()), ("4 clean sides?", "bold", 1, ())]


def test_the_broker(tmp_path):
    def broker(url):
        (config := tmp_path / "robot.toml").write_text(f'prop.fitted = ["station-1"]\nmqtt.broker = "{url}"\n')
        return faults("--config", config).get("broker", {}).get("message")

    assert "cannot be reached" in broker(f"mqtt://127.0.0.1:{free_port()}")
    with Mosquitto(tmp_path / "broker") as mosquitto:
        assert broker(mosquitto.url("robot")) is None
        refused = broker(mosquitto.url("robot", "guess"))
        assert "turns the robot away" in refused
        assert "guess" not in refused


def test_the_manual_lists_every_fault():
    page = (Path(__file__).parents[2] / "docs/doctor.md").read_text("utf-8")
    assert set(FAULTS) <= set(re.findall(r"`([a-z-]+)`", page))
