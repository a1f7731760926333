"""The doctor on an emulated robot: a stand-in for the maker, and faults to plant in the pins and chips."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from bodyparts.gamekit import Refusal
from bodyparts.maker.panel_checks import pattern
from bodyparts.maker.person import DARK, NONE, SEVERAL, SHIFTED, UPSIDE_DOWN
from bodyparts.prop import pins
from bodyparts.prop.settings import PropSettings


class EmulatedRobot(Protocol):
    """A robot from the outside, as the emulator's rig has it."""

    settings: PropSettings
    wiring: dict[str, int]
    dial_kind: Literal["full", "half"]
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

    def __init__(self, robot: EmulatedRobot) -> None:
        self._robot = robot

    def press(self, place: str) -> None:
        for down in (True, False):
            self._robot.ground(pins.button(place), down)

    def turn_clockwise(self, clicks: int) -> None:
        self._robot.turn(clicks)

    def drop_die(self) -> None:
        self._robot.cross_beam()

    def panel(self, place: str, places: Sequence[str]) -> str:
        chip = self._robot.chips[place]
        glass = chip.image().rotate(self._robot.settings.panel(place).rotation)
        if not chip.lit:
            return DARK
        for name in places:
            if glass.tobytes() == pattern(name).image.tobytes():
                return name
            if glass.rotate(180).tobytes() == pattern(name).image.tobytes():
                return UPSIDE_DOWN
        return SHIFTED

    def light(self, expected: str, places: Sequence[str]) -> str:
        lit = [place for place, on in self._robot.lights().items() if on]
        return SEVERAL if len(lit) > 1 else lit[0] if lit else NONE

    def sees_tray_light(self) -> bool:
        return self._robot.is_high("tray-light")

    def hears_tone(self) -> bool:
        return self._robot.tone() is not None


def _cut(robot: EmulatedRobot, signal: str) -> None:
    """Nothing passes between the part and its pin any more."""
    pin = robot.pin(signal)
    pin.drive_low = lambda: None
    pin._set_state = lambda value: None


def _short(robot: EmulatedRobot, signal: str) -> None:
    pin = robot.pin(signal)
    pin.drive_high = pin.drive_low


def _swap(among: dict[Any, Any], one: object, other: object) -> None:
    among[one], among[other] = among[other], among[one]


def _other_chip(robot: EmulatedRobot, place: str) -> None:
    old = robot.chips[place]
    new = type(old)("ssd1306" if old.kind == "sh1106" else "sh1106")
    robot.chips[place] = robot.bus.channels[robot.settings.channels[place]] = new


def _mount_upside_down(robot: EmulatedRobot, place: str) -> None:
    upright = robot.chips[place].image
    robot.chips[place].image = lambda: upright().rotate(180)


def _other_dial(robot: EmulatedRobot) -> None:
    if "dial" not in robot.settings.fitted:
        raise KeyError("dial")
    robot.dial_kind = "half" if robot.dial_kind == "full" else "full"


def _unplug_multiplexer(robot: EmulatedRobot) -> None:
    if not robot.settings.multiplexer:
        raise KeyError("multiplexer")
    robot.bus.multiplexer_plugged = False


FAULTS: dict[str, Callable[[EmulatedRobot], None]] = {
    "missing-multiplexer": _unplug_multiplexer,
    "missing-panel": lambda robot: robot.chips["station-3"].unplug(),
    "swapped-panels": lambda robot: _swap(
        robot.bus.channels, robot.settings.channels["station-1"], robot.settings.channels["station-2"]
    ),
    "wrong-driver": lambda robot: _other_chip(robot, "station-4"),
    "upside-down-panel": lambda robot: _mount_upside_down(robot, "station-5"),
    "stuck-button": lambda robot: _short(robot, "station-4-button"),
    "dead-button": lambda robot: _cut(robot, "station-6-button"),
    "swapped-buttons": lambda robot: _swap(robot.wiring, "station-1-button", "station-2-button"),
    "dead-light": lambda robot: _cut(robot, "station-3-light"),
    "swapped-lights": lambda robot: _swap(robot.wiring, "station-5-light", "station-6-light"),
    "dead-dial": lambda robot: _cut(robot, "dial-b"),
    "reversed-dial": lambda robot: _swap(robot.wiring, "dial-a", "dial-b"),
    "other-kind-of-dial": _other_dial,
    "blocked-beam": lambda robot: _short(robot, "beam"),
    "dead-beam": lambda robot: _cut(robot, "beam"),
    "dead-tray-light": lambda robot: _cut(robot, "tray-light"),
    "dead-buzzer": lambda robot: _cut(robot, "piezo"),
}


def plant(robot: EmulatedRobot, fault: str) -> None:
    try:
        FAULTS[fault](robot)
    except KeyError as missing:
        raise Refusal(f"The fault {fault} needs {missing.args[0]}, which the settings do not fit.") from None
