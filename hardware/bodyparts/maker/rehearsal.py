"""The doctor on an emulated robot: a stand-in for the maker, and faults to plant in the pins and chips."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from bodyparts.gamekit import Refusal
from bodyparts.maker.panel_checks import pattern
from bodyparts.maker.person import DARK, NONE, SEVERAL, SHIFTED, UPSIDE_DOWN
from bodyparts.prop import pins
from bodyparts.prop.settings import PropSettings


class Bench(Protocol):
    """A robot from the outside, as the emulator's rig has it."""

    settings: PropSettings
    wiring: dict[str, int]
    bus: Any
    chips: dict[str, Any]

    def pin(self, signal: str) -> Any: ...

    def ground(self, signal: str, grounded: bool) -> None: ...

    def turn(self, steps: int) -> None: ...

    def cross_beam(self) -> None: ...

    def is_high(self, signal: str) -> bool: ...

    def lights(self) -> dict[str, bool]: ...

    def tone(self) -> int | None: ...


class StandIn:
    """Does what the doctor asks, and says what it sees. It knows nothing of any fault."""

    patience = 0.0

    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def press(self, place: str) -> None:
        for down in (True, False):
            self._bench.ground(pins.button(place), down)

    def turn_clockwise(self) -> None:
        self._bench.turn(1)

    def drop_die(self) -> None:
        self._bench.cross_beam()

    def panel(self, place: str, places: Sequence[str]) -> str:
        chip = self._bench.chips[place]
        glass = chip.image().rotate(self._bench.settings.panel(place).rotation)
        if not chip.lit:
            return DARK
        for name in places:
            if glass.tobytes() == pattern(name).tobytes():
                return name
            if glass.rotate(180).tobytes() == pattern(name).tobytes():
                return UPSIDE_DOWN
        return SHIFTED

    def light(self, expected: str, places: Sequence[str]) -> str:
        lit = [place for place, on in self._bench.lights().items() if on]
        return SEVERAL if len(lit) > 1 else lit[0] if lit else NONE

    def sees_tray_light(self) -> bool:
        return self._bench.is_high("tray-light")

    def hears_tone(self) -> bool:
        return self._bench.tone() is not None


def _cut(bench: Bench, signal: str) -> None:
    """Nothing passes between the part and its pin any more."""
    pin = bench.pin(signal)
    pin.drive_low = lambda: None
    pin._set_state = lambda value: None


def _short(bench: Bench, signal: str) -> None:
    pin = bench.pin(signal)
    pin.drive_high = pin.drive_low


def _swap(among: dict[Any, Any], one: object, other: object) -> None:
    among[one], among[other] = among[other], among[one]


def _other_chip(bench: Bench, place: str) -> None:
    old = bench.chips[place]
    new = type(old)("ssd1306" if old.kind == "sh1106" else "sh1106")
    bench.chips[place] = bench.bus.channels[bench.settings.channels[place]] = new


def _mount_upside_down(bench: Bench, place: str) -> None:
    upright = bench.chips[place].image
    bench.chips[place].image = lambda: upright().rotate(180)


def _unplug_multiplexer(bench: Bench) -> None:
    if not bench.settings.multiplexer:
        raise KeyError("multiplexer")
    bench.bus.multiplexer_plugged = False


FAULTS: dict[str, Callable[[Bench], None]] = {
    "missing-multiplexer": _unplug_multiplexer,
    "missing-panel": lambda bench: bench.chips["station-3"].unplug(),
    "swapped-panels": lambda bench: _swap(
        bench.bus.channels, bench.settings.channels["station-1"], bench.settings.channels["station-2"]
    ),
    "wrong-driver": lambda bench: _other_chip(bench, "station-4"),
    "upside-down-panel": lambda bench: _mount_upside_down(bench, "station-5"),
    "stuck-button": lambda bench: _short(bench, "station-4-button"),
    "dead-button": lambda bench: _cut(bench, "station-6-button"),
    "swapped-buttons": lambda bench: _swap(bench.wiring, "station-1-button", "station-2-button"),
    "dead-light": lambda bench: _cut(bench, "station-3-light"),
    "swapped-lights": lambda bench: _swap(bench.wiring, "station-5-light", "station-6-light"),
    "dead-dial": lambda bench: _cut(bench, "dial-b"),
    "reversed-dial": lambda bench: _swap(bench.wiring, "dial-a", "dial-b"),
    "blocked-beam": lambda bench: _short(bench, "beam"),
    "dead-beam": lambda bench: _cut(bench, "beam"),
    "dead-tray-light": lambda bench: _cut(bench, "tray-light"),
    "dead-buzzer": lambda bench: _cut(bench, "piezo"),
}


def plant(bench: Bench, fault: str) -> None:
    try:
        FAULTS[fault](bench)
    except KeyError as missing:
        raise Refusal(f"The fault {fault} needs {missing.args[0]}, which the settings do not fit.") from None
