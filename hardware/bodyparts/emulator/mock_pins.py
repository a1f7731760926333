"""gpiozero's mock pins, made fit to run for a whole evening."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin


class _Pin(MockPWMPin):  # type: ignore[misc]
    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        # A mock pin keeps every change for ever.
        del self.states[:-1]
        if changed and self._function == "output":
            self.factory.on_output()
        return changed

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        # lgpio claims an output low, and gpiozero gives it its first level only afterwards.
        if value == "output":
            self._change_state(False)
            self.factory.on_output()

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self.factory.on_output()


def mock_factory(on_output: Callable[[], None]) -> Any:
    factory = MockFactory(pin_class=_Pin)
    factory.on_output = on_output
    return factory
