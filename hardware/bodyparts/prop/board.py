"""What the robot needs of a board, whether that is a Pi's header or a Pico on USB."""

from collections.abc import Callable
from typing import Protocol

from bodyparts.prop import pins
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.chest import Face
from bodyparts.screens.frame import Frame
from bodyparts.screens.oled import Bus
from bodyparts.screens.panels import Fitting, Panels

BEAM = "beam"


class Listener(Protocol):
    """A board calls these from any thread. They only enqueue."""

    def edge(self, source: str, active: bool, at: float) -> None:
        """A place's button, the dial's or the beam changed, at that time on the table's clock. It may bounce."""

    def caught_up(self, at: float) -> None:
        """Every edge up to that time has been reported. Only a board whose edges can come late says so."""

    def turned(self, steps: int) -> None:
        """The dial moved by whole clicks, clockwise if positive."""

    def link(self, fault: str | None) -> None:
        """The board went away, for this reason, or with None it is back and remembers nothing."""


class Board(Protocol):
    """No method blocks, except the bus's and `reset_multiplexer`, which only the panels' thread calls.

    An output that is not fitted is ignored.
    """

    @property
    def bus(self) -> Bus: ...

    def start(self, listener: Listener, now: Callable[[], float]) -> None:
        """Claim the pins. An input that is already active is reported as an edge."""

    def light(self, place: str, on: bool) -> None: ...

    def tray_light(self, on: bool) -> None: ...

    def tone(self, hertz: int | None) -> None: ...

    def reset_multiplexer(self) -> None: ...

    def close(self) -> None: ...


def light_panels(board: Board, settings: PropSettings) -> Panels:
    """Start the panels with a waking face. It needs only the bus, so it comes before everything slow."""
    fittings = {}
    for place, channel in settings.channels.items():
        panel = settings.panel(place)
        assert panel.driver != "none"
        fittings[place] = Fitting(panel.driver, panel.rotation == 180, channel)
    multiplexer = pins.MUX_ADDRESS if settings.multiplexer else None
    panels = Panels(
        board.bus,
        fittings,
        address=pins.PANEL_ADDRESS,
        multiplexer=multiplexer,
        reset_multiplexer=board.reset_multiplexer,
    )
    if fittings:
        panels.show(list(fittings)[-1], Frame(Face("asleep", "Waking up")).render().image)
    return panels
