"""What a gesture would do if it came now."""

from collections.abc import Callable
from dataclasses import dataclass

from bodyparts import gamekit
from bodyparts.prop.gestures import Kind
from bodyparts.prop.menus import Send
from bodyparts.prop.pins import CHEST, STATIONS

# Each place's number among a choice's stations.
NUMBERS = {CHEST: gamekit.CHEST} | {place: n for n, place in enumerate(STATIONS, 1)}


@dataclass(frozen=True)
class Binding:
    hint: str
    act: Callable[[], Send | None]
    # With the hint, what the press means. A press that began under another meaning is refused.
    about: object = None

    @property
    def meaning(self) -> object:
        return self.hint, self.about


Bindings = dict[Kind, Binding]
