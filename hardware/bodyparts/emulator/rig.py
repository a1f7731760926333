"""The robot's hardware in software. Only the pins and the bus are fake: the board on top of them is the Pi's own."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from bodyparts.emulator.chips import wire_up
from bodyparts.prop import pins
from bodyparts.prop.gpio import GpioBoard
from bodyparts.prop.settings import PropSettings


class Rig:
    def __init__(self, settings: PropSettings) -> None:
        self.settings = settings
        self.wiring = settings.wiring
        # The dial that is really there, whatever the settings say.
        self.dial_kind = settings.dial_cycle
        # Called, from any thread, when a panel, a light or the tone changes.
        self.on_output: Callable[[], None] = lambda: None
        self.bus, self.chips = wire_up(settings)
        self.bus.on_write = lambda: self.on_output()
        self.board = GpioBoard(settings, self.bus, lambda: self.factory)
        self._pins: dict[str, Any] = {}

    @cached_property
    def factory(self) -> Any:
        from bodyparts.emulator.mock_pins import mock_factory

        return mock_factory(self._pin_changed)

    def _pin_changed(self) -> None:
        if "mux-reset" in self.wiring and (reset := self.pin("mux-reset")).function == "output" and not reset.state:
            self.bus.reset_multiplexer()
        self.on_output()

    def pin(self, signal: str) -> Any:
        if signal not in self._pins:
            self._pins[signal] = self.factory.pin(self.wiring[signal])
        return self._pins[signal]

    def ground(self, signal: str, grounded: bool) -> None:
        """Close or open the contact on an input."""
        self.pin(signal).drive_low() if grounded else self.pin(signal).drive_high()

    def turn(self, steps: int) -> None:
        """Each click is a whole cycle of the encoder's two contacts, or half of one."""
        leading, trailing = ("dial-a", "dial-b") if steps > 0 else ("dial-b", "dial-a")
        for _ in range(abs(steps) * (2 if self.dial_kind == "full" else 1)):
            grounded = self.is_high(leading)
            self.ground(leading, grounded)
            self.ground(trailing, grounded)

    def cross_beam(self) -> None:
        self.ground("beam", True)
        self.ground("beam", False)

    def is_high(self, signal: str) -> bool:
        return signal in self.wiring and bool(self.pin(signal).state)

    def lights(self) -> dict[str, bool]:
        return {place: self.is_high(pins.light(place)) for place in self.settings.places}

    def tone(self) -> int | None:
        return round(self.pin("piezo").frequency or 0) or None if self.is_high("piezo") else None
