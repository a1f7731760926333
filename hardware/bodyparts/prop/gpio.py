"""The board that is a Raspberry Pi's own header, through gpiozero."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from bodyparts.gamekit import Refusal
from bodyparts.prop import pins
from bodyparts.prop.board import BEAM, Listener
from bodyparts.prop.quadrature import Quadrature
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.oled import Bus

DEVICES = Path("/dev")
# The header's chip on a Pi 5, on a Pi 4, and on the earlier ones. Its number moves between kernels.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

_NO_GPIO = (
    "This machine has no Raspberry Pi GPIO. Play on an emulated robot with `bodyparts emulate`, "
    "or plug in the USB board and use `bodyparts run --usb`."
)


def header_chip() -> int:
    """The number of the GPIO chip behind the 40-pin header."""
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*"))
    if not numbers:
        raise Refusal(_NO_GPIO)
    try:
        import lgpio

        open_chip = lgpio.gpiochip_open
    except (ImportError, AttributeError):
        raise Refusal(
            "The lgpio library is missing or empty. On a Pi, `sudo apt install python3-lgpio` and make the venv with "
            "--system-site-packages. On any other machine, use `bodyparts emulate`."
        ) from None
    refused = False
    for number in numbers:
        try:
            handle = open_chip(number)
        except lgpio.error:
            refused = True
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if refused:
        raise Refusal(
            "Cannot open the GPIO chip. On a Pi, add this user to the group gpio; elsewhere use `bodyparts emulate`."
        )
    raise Refusal(_NO_GPIO)


def pi_board(settings: PropSettings) -> "GpioBoard":
    import smbus2

    chip, device = header_chip(), f"/dev/i2c-{settings.i2c_bus}"
    try:
        bus = smbus2.SMBus(settings.i2c_bus)
    except PermissionError:
        raise Refusal(f"Cannot open {device}. Add this user to the group i2c.") from None
    except OSError:
        raise Refusal(f"There is no {device}. Switch I2C on with `sudo bodyparts setup`, and reboot.") from None

    def factory() -> Any:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)

    return GpioBoard(settings, bus, factory, stamped=True)


class GpioBoard:
    def __init__(
        self, settings: PropSettings, bus: Bus, pin_factory: Callable[[], Any], *, stamped: bool = False
    ) -> None:
        """gpiozero is slow to import, so its pin factory is asked for only once the first screen is lit.

        `stamped` says that the factory's edges carry the time at which they happened.
        """
        self._stamped = stamped
        self.bus = bus
        self._wiring = settings.wiring
        self._dial_cycle = settings.dial_cycle
        self._pin_factory = pin_factory
        self._devices = ExitStack()
        self._outputs: dict[str, Any] = {}
        self._reporters: dict[str, Callable[[float, int], None]] = {}

    def start(self, listener: Listener, now: Callable[[], float]) -> None:
        try:
            self._claim(listener, now)
        except Exception as error:
            # lgpio's and gpiozero's errors share no base class.
            self.close()
            raise Refusal(
                f"Cannot claim the GPIO pins ({error}). Is another daemon running, or SPI switched on?"
            ) from error

    def _claim(self, listener: Listener, now: Callable[[], float]) -> None:
        from gpiozero import DigitalInputDevice, DigitalOutputDevice, TonalBuzzer

        factory = self._devices.enter_context(self._pin_factory())

        def claim(kind: Any, *numbers: int, **options: object) -> Any:
            return self._devices.enter_context(kind(*numbers, pin_factory=factory, **options))

        def report(source: str, ticks: float, high: int) -> None:
            # The kernel stamps each edge, so a press keeps its length though this thread was held up.
            # Kernels before 5.7 stamp by another clock, which gives no plausible delay.
            delay = factory.ticks_diff(factory.ticks(), ticks) if self._stamped else 0
            listener.edge(source, not high, now() - (delay if 0 < delay < 60 else 0))

        def turn(dial: Quadrature, contact: int, _ticks: float, high: int) -> None:
            if steps := dial.edge(contact, bool(high)):
                listener.turned(steps)

        sources = {pins.button(place): place for place in (*pins.PLACES, pins.DIAL)} | {BEAM: BEAM}
        for signal, number in self._wiring.items():
            if source := sources.get(signal):
                # lgpio's own debounce delays every press and swallows a die's short pulse.
                device = claim(DigitalInputDevice, number, pull_up=True, bounce_time=None)
                # Straight from the pin, past the device's own locks and events. A pin holds its callback weakly.
                device.pin.when_changed = self._reporters[source] = partial(report, source)
                if device.is_active:
                    listener.edge(source, True, now())
            elif signal == "dial-a":
                # gpiozero's RotaryEncoder knows only dials that make a whole cycle for each click.
                a, b = (claim(DigitalInputDevice, n, pull_up=True) for n in (number, self._wiring["dial-b"]))
                dial = Quadrature(self._dial_cycle, not a.is_active, not b.is_active)
                a.pin.when_changed = self._reporters["dial-a"] = partial(turn, dial, 0)
                b.pin.when_changed = self._reporters["dial-b"] = partial(turn, dial, 1)
            elif signal == "piezo":
                self._outputs[signal] = claim(TonalBuzzer, number, mid_tone="A5", octaves=2)
            elif signal != "dial-b":
                self._outputs[signal] = claim(DigitalOutputDevice, number, active_high=signal != "mux-reset")

    def _set(self, signal: str, on: bool) -> None:
        if output := self._outputs.get(signal):
            output.value = on

    def light(self, place: str, on: bool) -> None:
        self._set(pins.light(place), on)

    def tray_light(self, on: bool) -> None:
        self._set("tray-light", on)

    def tone(self, hertz: int | None) -> None:
        from gpiozero.tones import Tone

        if buzzer := self._outputs.get("piezo"):
            buzzer.play(None if hertz is None else Tone.from_frequency(hertz))

    def reset_multiplexer(self) -> None:
        self._set("mux-reset", True)
        time.sleep(0.001)
        self._set("mux-reset", False)

    def close(self) -> None:
        outputs, self._outputs = self._outputs, {}
        for signal, output in outputs.items():
            output.value = None if signal == "piezo" else False
        self._devices.close()
