"""The doctor's checks of the machine, on a tree that stands in for a Pi's /dev, /proc, /sys and /boot."""

import os
import sys
from types import SimpleNamespace

import pytest

from bodyparts.maker import machine_checks
from bodyparts.prop.settings import PropSettings
from bodyparts.vision.settings import CameraSettings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")

SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"


def vcgencmd(throttled="0x0", top=400, idle=400_000_000):
    answers = f"get_throttled) echo throttled={throttled};; get_config) echo core_freq={top};;"
    return {"bin/vcgencmd": f"#!/bin/sh\ncase $1 in {answers} *) echo 'frequency(1)={idle}';; esac\n".encode()}


SOUND = {
    "proc/device-tree/model": b"Raspberry Pi Zero 2 W Rev 1.0\0",
    "dev/gpiochip0": b"",
    "dev/i2c-1": b"",
    SPEED: b"\x00\x06\x1a\x80",
    "boot/firmware/config.txt": b"#dtparam=spi=on\ndtparam=i2c_arm=on\n",
    **vcgencmd(),
}


@pytest.fixture
def examine(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", SimpleNamespace(gpiochip_open=None))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def examine(changes=()):
        for name, content in (SOUND | dict(changes)).items():
            if content is not None:
                (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o755)
        findings = machine_checks.Pi(PropSettings(), tmp_path, lambda: None).findings()
        return [f"{each.status}: {each.message} {each.cure}" for each in findings if each.status != "ok"]

    return examine


def test_a_sound_pi(examine):
    assert examine() == []


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"proc/device-tree/model": None}, "fault: This is not a Raspberry Pi"),
        ({"dev/i2c-1": None}, "i2c-dev is not loaded"),
        ({SPEED: b"\x00\x01\x86\xa0"}, "warning: /dev/i2c-1 is set to 100 kHz"),
        (
            {"boot/firmware/config.txt": b"dtparam=spi=on\n"},
            "fault: SPI is on, and takes header pins 19, 21, 23, 24, 26",
        ),
        (vcgencmd("0x50005"), "fault: The supply's voltage is too low"),
        (vcgencmd("0x50000"), "warning: The supply's voltage has dipped"),
        (vcgencmd(idle=250_000_000), "warning: At idle the bus drops to 250 kHz"),
        (vcgencmd(top=500, idle=199_995_120), "warning: At idle the bus drops to 160 kHz"),
    ],
)
def test_one_thing_wrong(examine, changes, words):
    (found,) = examine(changes)
    assert words in found


def test_with_i2c_off_its_clock_is_not_judged(examine):
    off, clock = examine({"dev/i2c-1": None, SPEED: None})
    assert "fault: There is no /dev/i2c-1: I2C is off" in off
    assert clock.startswith("skipped")


def test_a_firmware_that_does_not_answer(examine):
    found = examine({"bin/vcgencmd": b"#!/bin/sh\necho cannot open device\n"})
    assert [each.partition(" does not")[0] for each in found] == ["skipped: vcgencmd"] * 2


def test_a_pi_5s_bus_has_a_clock_of_its_own(examine):
    pi5 = {"proc/device-tree/compatible": b"raspberrypi,5-model-b\0brcm,bcm2712\0"}
    assert examine(pi5 | vcgencmd(top=910, idle=500_000_000)) == []


@pytest.mark.parametrize(("module", "words"), [(None, "is missing"), (SimpleNamespace(), "is an empty module")])
def test_the_pin_library(examine, monkeypatch, module, words):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    (found,) = examine()
    assert words in found
    assert "apt install python3-lgpio" in found


def test_a_32_bit_system(examine, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    (found,) = examine()
    assert "32-bit" in found


def test_a_user_outside_the_group(examine, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: "i2c-1" not in str(path) and access(path, mode))
    (found,) = examine()
    assert "usermod -aG i2c" in found


def test_the_camera(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    finding = machine_checks.camera(CameraSettings(kind="pi"))
    assert finding.status == "fault"
    assert "python3-picamera2" in finding.cure
