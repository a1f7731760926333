"""The board's listener: carries edges from any thread onto the loop, and cleans them up there."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Protocol

from bodyparts.prop import pins
from bodyparts.prop.board import BEAM
from bodyparts.prop.debounce import Debouncer
from bodyparts.prop.gestures import STUCK_SECONDS, Gestures, Kind
from bodyparts.prop.settings import PropSettings
from bodyparts.table.timing import Alarm, Clock


class Hands(Protocol):
    """What people did, told on the loop."""

    def pressed(self, place: str) -> None: ...

    def released(self, place: str) -> None: ...

    def gesture(self, place: str, kind: Kind) -> None: ...

    def fell_short(self, place: str, kind: Kind) -> None: ...

    def turned(self, steps: int) -> None: ...

    def dropped(self) -> None: ...

    def reconnected(self) -> None: ...


class Inputs:
    def __init__(
        self, clock: Clock, settings: PropSettings, hands: Hands, report: Callable[[str, str | None], None]
    ) -> None:
        self._soon = asyncio.get_running_loop().call_soon_threadsafe
        self._clock = clock
        self._hands = hands
        self._report = report
        self.gestures = Gestures(
            clock, settings.tap_ms / 1000, settings.hold_ms / 1000, hands.gesture, hands.fell_short, self._stuck
        )
        self._contacts = {
            place: Debouncer(
                clock, settings.debounce_ms / 1000, partial(self._level, place), partial(self._chatter, place)
            )
            for place in (*pins.PLACES, pins.DIAL)
            if place in settings.fitted
        }
        self._has_tower = "tower" in settings.fitted
        self._blocked: Alarm | None = None

    def edge(self, source: str, active: bool, at: float) -> None:
        self._soon(self.on_edge, source, active, at)

    def caught_up(self, at: float) -> None:
        self._soon(self.gestures.caught_up, at)

    def turned(self, steps: int) -> None:
        self._soon(self._hands.turned, steps)

    def link(self, fault: str | None) -> None:
        self._soon(self._on_link, fault)

    def on_edge(self, source: str, active: bool, at: float) -> None:
        if contact := self._contacts.get(source):
            contact.edge(active, at)
        elif source == BEAM and self._has_tower:
            self._beam(active, at)

    def _level(self, place: str, down: bool, at: float) -> None:
        if down:
            self.gestures.press(place, at)
            self._hands.pressed(place)
        else:
            self.gestures.release(place, at)
            self._hands.released(place)

    def _beam(self, blocked: bool, at: float) -> None:
        # Not debounced: a die is gone in a few milliseconds, and hearing of one twice does no harm.
        if self._blocked:
            self._blocked.cancel()
        if blocked:
            fault = "The tower's beam is blocked. Is a die stuck in it?"
            self._blocked = self._clock.call_at(at + STUCK_SECONDS, lambda: self._report(BEAM, fault))
            self._hands.dropped()
        else:
            self._report(BEAM, None)

    def _stuck(self, place: str, stuck: bool) -> None:
        self._report(pins.button(place), f"The button of {place} is stuck down." if stuck else None)
        self._hands.released(place)

    def _chatter(self, place: str, chattering: bool) -> None:
        self.gestures.drop(place)
        self._report(pins.button(place), f"The button of {place} chatters. Check its wires." if chattering else None)
        self._hands.released(place)

    def _on_link(self, fault: str | None) -> None:
        self.let_go()
        self._report("board", fault)
        if fault is None:
            self._hands.reconnected()

    def let_go(self) -> None:
        """Forget every press, so that none becomes a gesture."""
        for place, contact in self._contacts.items():
            contact.forget()
            self.gestures.drop(place)
        self._beam(False, self._clock.time())
