"""`flash`, `run --usb` and `doctor --usb`, with a Pico on the bench."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from bodyparts.gamekit import Refusal
from bodyparts.maker.header import Header
from bodyparts.maker.rehearsal import StandIn, plant
from bodyparts.maker.wiring_checks import WiringChecks
from bodyparts.prop.usb.board import UsbBoard
from bodyparts.prop.usb.lines import frame
from bodyparts.prop.usb.session import Pace, connect
from tests.clock import FakeClock
from tests.daemon import COMMAND, PATIENCE, bodyparts, until
from tests.firmware.pico import PATIENT


def test_flashing_a_bare_board_and_flashing_it_again(build_pico):
    pico = build_pico(flashed=False)
    with pytest.raises(Refusal, match="bodyparts flash"):
        connect(pico.port, Pace(beat=0.01))
    for _ in range(2):
        done = bodyparts("flash", pico.port)
        assert (done.returncode, done.stderr) == (0, "")
        assert f"answers on {pico.port}" in done.stdout
        (pico.flash / "bodyparts/firmware/link.py").write_text("an older version")


def test_a_board_that_was_left_at_the_prompt_is_started(pico):
    with serial.Serial(pico.port, timeout=PATIENCE) as port:
        port.write(b"\x03")
        assert port.read_until(b">>> ").endswith(b">>> ")
    connect(pico.port, PATIENT).close()


def test_firmware_of_another_version_is_refused(pico):
    source = pico.flash / "bodyparts/firmware/frames.py"
    source.write_text(source.read_text().replace("VERSION = 1", "VERSION = 2"))
    pico.reset()
    with pytest.raises(Refusal, match=r"version '2', not 1. Run `bodyparts flash`"):
        connect(pico.port, PATIENT)


def test_the_port_is_found_and_no_other_device_is_touched(pico, tmp_path, monkeypatch):
    ports = [SimpleNamespace(device=str(tmp_path / "modem"), vid=0x1199, pid=5)]
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    with pytest.raises(Refusal, match="No Pico"):
        connect(None, PATIENT)
    ports += [SimpleNamespace(device=name, vid=0x2E8A, pid=5) for name in (str(tmp_path / "gone"), pico.port)]
    with closing(connect(None, PATIENT)) as session:
        assert session.name == pico.port


def test_sound_lines_with_senseless_words_do_not_stop_the_host(pico):
    def with_nonsense(data):
        session = data[1:].split(b" ")[0].decode()
        odd = [[], ["answer"], ["answer", "x", "y", "z"], ["event", "1", "soon", "2", "0"], ["event", "9"], ["?"]]
        return [*(frame(session, *words) for words in odd), data] if data.startswith(b"@") else [data]

    pico.to_host = with_nonsense
    with closing(connect(pico.port, PATIENT)) as session:
        assert session.ask(["out:9:1"]) == ["ok"]


@pytest.mark.parametrize("command", [["flash"], ["run", "--usb"]])
def test_a_missing_port_gets_one_sentence(tmp_path, command):
    done = bodyparts(*command, tmp_path / "ttyACM9")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: Cannot open {tmp_path / 'ttyACM9'}. It is missing")


def test_the_daemon_plays_over_usb_and_outlives_an_unplug(pico, start_daemon):
    daemon = start_daemon("--usb", pico.port, "--host", "127.0.0.1", command=(*COMMAND, "run"))
    pico.unplug()
    until(lambda: "USB board" in daemon.output())
    pico.plug()
    until(lambda: all(chip.lit for chip in pico.chips.values()) and pico.lights()["station-2"])

    def tapped():
        StandIn(pico).press("station-2")
        return daemon.view()["prompt"]

    until(tapped)
    assert daemon.stop() == 0
    until(lambda: not any(chip.lit for chip in pico.chips.values()))


def walk(pico):
    with closing(UsbBoard(pico.settings, pico.port, PATIENT)) as board:
        person = StandIn(pico)
        person.patience = PATIENCE
        return list(WiringChecks(board, pico.settings, Header.of_pico(pico.settings), person, board.flush).findings())


def test_the_doctor_walks_the_usb_robot_and_names_the_picos_pins(build_pico):
    pico = build_pico(clock=FakeClock())
    assert {finding.status for finding in walk(pico)} == {"ok"}
    for fault in ("swapped-buttons", "missing-panel", "wrong-driver"):
        plant(pico, fault)
    pico.ground("beam", True)
    faults = {finding.check: finding for finding in walk(pico) if finding.status == "fault"}
    assert faults.keys() == {"beam", "station-3-panel", "station-4-panel", "station-1-button", "station-2-button"}
    assert "Pico pin 25 (GP19)" in faults["beam"].message
    assert faults["station-1-button"].settings == {"prop.pico_pins.station-1-button": 3}


def test_the_doctor_with_no_terminal_checks_what_it_can(pico):
    report = json.loads(bodyparts("doctor", "--usb", pico.port, "--json", input="").stdout)
    statuses = {finding["check"]: finding["status"] for finding in report["findings"]}
    assert (statuses["board"], statuses["chest-panel"], statuses["walk"]) == ("ok", "ok", "skipped")
