"""The doctor's checks of the machine itself."""

import importlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bodyparts import vision
from bodyparts.maker import boot_config, plan
from bodyparts.maker.findings import Finding, ok, skipped
from bodyparts.prop.pins import PI_HEADER
from bodyparts.prop.settings import PropSettings
from bodyparts.vision.settings import CameraSettings

_SETUP = "Run `sudo bodyparts setup`, and reboot."
# In the firmware's get_throttled: now, and at any time since the Pi started.
_LOW_NOW, _LOW_EARLIER = 1 << 0, 1 << 16
# The BCM numbers that each of these takes for itself.
_INTERFACE_PINS = {"spi": range(7, 12), "i2s": range(18, 22)}


@dataclass(frozen=True)
class Pi:
    settings: PropSettings
    root: Path = Path("/")
    # Long enough for the core clock to drop to its idle speed.
    idle: Callable[[], None] = lambda: time.sleep(0.3)

    def findings(self) -> Iterator[Finding]:
        yield self._system()
        yield self._pin_library()
        yield self._permissions()
        yield self._i2c()
        yield self._i2c_clock()
        yield self._free_pins()
        yield self._power()

    def _read(self, path: str) -> bytes:
        try:
            return (self.root / path).read_bytes()
        except OSError:
            return b""

    def _system(self) -> Finding:
        model = self._read("proc/device-tree/model").decode(errors="replace").strip("\0 \n")
        if not model.startswith("Raspberry Pi"):
            cure = "For the USB board add --usb, and for a rehearsal --emulated."
            return Finding("system", "fault", "This is not a Raspberry Pi.", cure)
        # Not the kernel's word for it: the 32-bit system runs a 64-bit kernel on newer boards.
        if sys.maxsize < 2**32:
            return Finding("system", "fault", "The system is 32-bit.", "Write the 64-bit Raspberry Pi OS to the card.")
        return ok("system", f"{model}, 64-bit.")

    def _pin_library(self) -> Finding:
        apt = "`sudo apt install python3-lgpio`, and make the venv with --system-site-packages."
        try:
            lgpio = importlib.import_module("lgpio")
        except ImportError:
            return Finding("pin-library", "fault", "lgpio is missing.", f"Run {apt}")
        except OSError:
            return Finding("pin-library", "fault", "lgpio cannot make its pipe.", "Run this in a folder of your own.")
        if not hasattr(lgpio, "gpiochip_open"):
            cure = f"Run `{sys.executable} -m pip uninstall lgpio` and {apt}"
            return Finding("pin-library", "fault", "lgpio is an empty module from pip.", cure)
        return ok("pin-library", "lgpio loads.")

    def _permissions(self) -> Finding:
        needs = {"gpio": "gpiochip[0-9]*", "i2c": f"i2c-{self.settings.i2c_bus}"}
        for group, pattern in needs.items():
            devices = sorted((self.root / "dev").glob(pattern))
            if devices and not any(os.access(device, os.R_OK | os.W_OK) for device in devices):
                cure = f"Run `sudo usermod -aG {group} $USER`, and log in again."
                return Finding("permissions", "fault", f"This user may not open {devices[0]}.", cure)
        return ok("permissions", "No pin or bus is closed to this user.")

    def _i2c(self) -> Finding:
        bus = f"i2c-{self.settings.i2c_bus}"
        if not (self.root / "dev" / bus).exists():
            known = (self.root / "sys/bus/i2c/devices" / bus).exists()
            why = "the module i2c-dev is not loaded" if known else "I2C is off"
            return Finding("i2c", "fault", f"There is no /dev/{bus}: {why}.", _SETUP, (3, 5))
        hertz = self._hertz()
        if not hertz:
            return ok("i2c", f"/dev/{bus} is there, at a speed that it does not tell.")
        if hertz == 400_000:
            return ok("i2c", f"/dev/{bus} is set to 400 kHz.")
        effect = "panels redraw slowly" if hertz < 400_000 else "panels may drop out"
        cure = f"Set dtparam=i2c_arm_baudrate=400000 in /{boot_config.PATH}, unless long leads need it slower."
        return Finding("i2c", "warning", f"/dev/{bus} is set to {hertz // 1000} kHz, so {effect}.", cure, (3, 5))

    def _hertz(self) -> int:
        return int.from_bytes(self._read(f"sys/bus/i2c/devices/i2c-{self.settings.i2c_bus}/of_node/clock-frequency"))

    def _i2c_clock(self) -> Finding:
        """The driver divides the core's top speed once, so the bus slows whenever the core does."""
        if b"bcm2712" in self._read("proc/device-tree/compatible"):
            return ok("i2c-clock", "A Pi 5's bus does not follow the core clock.")
        if not (hertz := self._hertz()):
            return skipped("i2c-clock", "The bus does not tell its speed.")
        try:
            top, samples = int(_firmware("get_config", "core_freq")) * 1_000_000, []
            for _ in range(3):
                self.idle()
                samples.append(int(_firmware("measure_clock", "core")))
            share = min(samples) / top
        except (ValueError, ZeroDivisionError):
            return skipped("i2c-clock", "vcgencmd does not tell the core clock. It needs the group video.")
        if share > 0.97:
            return ok("i2c-clock", f"The core clock holds {top // 1_000_000} MHz at idle, so the bus keeps its speed.")
        message = f"At idle the bus drops to {round(hertz * share / 1000)} kHz with the core clock, so panels are slow."
        cure = f"{_SETUP} If it still drops, set core_freq_min={top // 1_000_000} in /{boot_config.PATH}."
        return Finding("i2c-clock", "warning", message, cure)

    def _free_pins(self) -> Finding:
        given = boot_config.parameters(self._read(boot_config.PATH))
        for name, numbers in _INTERFACE_PINS.items():
            taken = tuple(sorted(PI_HEADER[number] for number in self.settings.wiring.values() if number in numbers))
            if given.get(name) == "on" and taken:
                message = f"{name.upper()} is on, and takes header pins {', '.join(map(str, taken))}."
                cure = f"Remove dtparam={name}=on from /{boot_config.PATH}, and reboot."
                return Finding("free-pins", "fault", message, cure, taken)
        return ok("free-pins", "Neither SPI nor I2S is set to take the robot's pins.")

    def _power(self) -> Finding:
        try:
            flags = int(_firmware("get_throttled"), 16)
        except ValueError:
            return skipped("power", "vcgencmd does not tell the voltage. It needs the group video.")
        cure = "Use a stronger 5 V supply and a short, thick cable, and look for a short in the lamps' wiring."
        if flags & _LOW_NOW:
            return Finding("power", "fault", "The supply's voltage is too low.", cure, (2, 4))
        if flags & _LOW_EARLIER:
            return Finding("power", "warning", "The supply's voltage has dipped since the Pi started.", cure, (2, 4))
        return ok("power", "No under-voltage is reported. A Pi Zero cannot sense it.")


def _firmware(*question: str) -> str:
    """What follows the = in vcgencmd's answer, or nothing."""
    if not (program := shutil.which("vcgencmd")):
        return ""
    return subprocess.run([program, *question], capture_output=True, text=True).stdout.partition("=")[2]


def camera(settings: CameraSettings) -> Finding:
    if settings.kind == "none":
        return skipped("camera", "The settings name no camera.")
    if not vision.installed():
        cure = f"On a Pi, run `sudo bodyparts setup` with the camera in /{plan.SETTINGS}. {vision.INSTALL}"
        return Finding("camera", "fault", "OpenCV or NumPy is missing.", cure)
    from bodyparts.vision.cameras import CameraError, camera_for

    device = camera_for(settings)
    try:
        device.open()
        height, width = device.frame().shape[:2]
    except CameraError as error:
        message, _, cure = str(error).partition(". ")
        return Finding("camera", "fault", f"{message.rstrip('.')}.", cure)
    finally:
        device.close()
    return ok("camera", f"It sends pictures of {width} x {height}.")
