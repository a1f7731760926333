"""Which parts are fitted, how they are wired, and how the buttons feel."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from bodyparts.prop import pins
from bodyparts.prop.quadrature import Cycle

_PARTS = (*pins.PLACES, "dial", "tower", "buzzer")
# The bus is the kernel's, and cannot move.
_MOVABLE = {signal: pin for signal, pin in pins.PI.items() if signal not in ("sda", "scl")}

if TYPE_CHECKING:
    Part = str
    Place = str
    Signal = str
else:
    Part, Place, Signal = Literal[_PARTS], Literal[pins.PLACES], Literal[tuple(_MOVABLE)]


class PanelSettings(Struct, frozen=True):
    driver: Annotated[
        Literal["ssd1306", "ssd1309", "sh1106", "none"],
        Meta(description="Most 1.3 inch panels are SH1106, and 2.42 inch ones SSD1309."),
    ] = "ssd1306"
    rotation: Annotated[Literal[0, 180], Meta(description="In degrees.")] = 0
    channel: Annotated[int, Meta(ge=0, le=7, description="Its multiplexer channel, if not the usual one.")] | None = (
        None
    )


class PropSettings(Struct, frozen=True):
    fitted: Annotated[tuple[Part, ...], Meta(max_length=10, description="The parts that are there.")] = _PARTS
    multiplexer: Annotated[bool, Meta(description="Without one there can be one panel.")] = True
    i2c_bus: Annotated[int, Meta(ge=0, le=99, description="The N of /dev/i2c-N.")] = 1
    tap_ms: Annotated[int, Meta(ge=100, le=2000, description="A tap is shorter than this.")] = 500
    hold_ms: Annotated[int, Meta(ge=200, le=5000, description="A hold fires after this.")] = 1000
    debounce_ms: Annotated[int, Meta(ge=1, le=100, description="Edges this close together are one.")] = 15
    dim_seconds: Annotated[int, Meta(ge=10, le=86400, description="Idle panels dim and drift after this.")] = 300
    panels: Annotated[dict[Place, PanelSettings], Meta(description="Each panel's chip and mounting.")] = {}
    pins: Annotated[
        dict[Signal, Annotated[int, Meta(ge=4, le=27)]], Meta(description="Each signal's BCM number, from 4 to 27.")
    ] = {}
    pico_pins: Annotated[
        dict[Signal, Annotated[int, Meta(ge=2, le=22)]],
        Meta(description="With --usb, the GP number of any signal that has moved, from 2 to 22."),
    ] = {}
    dial_cycle: Annotated[Cycle, Meta(description='"half" for a dial that moves only at every other click.')] = "full"

    def __post_init__(self) -> None:
        if not self.stations:
            raise ValueError("prop.fitted needs at least one station, such as station-1")
        if self.hold_ms < self.tap_ms:
            raise ValueError("prop.hold_ms must be at least prop.tap_ms")
        if not self.multiplexer and len(self.channels) > 1:
            raise ValueError('Without a multiplexer there can be one panel: fit one station, or set driver = "none"')
        for what, used in (("pin", self.wiring), ("Pico pin", self.pico_wiring), ("channel", self.channels)):
            for number, uses in Counter(used.values()).items():
                if uses > 1:
                    raise ValueError(f"{' and '.join(k for k, v in used.items() if v == number)} share {what} {number}")

    @property
    def places(self) -> list[str]:
        return [place for place in pins.PLACES if place in self.fitted]

    @property
    def stations(self) -> list[str]:
        return [place for place in pins.STATIONS if place in self.fitted]

    def panel(self, place: str) -> PanelSettings:
        return self.panels.get(place, PanelSettings())

    @property
    def channels(self) -> dict[str, int]:
        """The multiplexer channel of each place that has a panel."""
        panels = {place: self.panel(place) for place in self.places if self.panel(place).driver != "none"}
        return {place: pins.CHANNELS[place] if p.channel is None else p.channel for place, p in panels.items()}

    @property
    def wiring(self) -> dict[str, int]:
        """The BCM number of each signal that the fitted parts use."""
        signals = [signal for place in self.places for signal in (pins.button(place), pins.light(place))]
        signals += ["dial-a", "dial-b", "dial-button"] * ("dial" in self.fitted)
        signals += ["beam", "tray-light"] * ("tower" in self.fitted)
        signals += ["piezo"] * ("buzzer" in self.fitted) + ["mux-reset"] * self.multiplexer
        return {signal: self.pins.get(signal, pins.PI[signal]) for signal in signals}

    @property
    def pico_wiring(self) -> dict[str, int]:
        """The GP number of each of those signals."""
        return {signal: self.pico_pins.get(signal, pins.PICO[signal]) for signal in self.wiring}


def spelled_out() -> PropSettings:
    """The defaults, with every panel and pin listed."""
    return PropSettings(panels=dict.fromkeys(pins.PLACES, PanelSettings()), pins=dict(_MOVABLE))
