"""Presses mock pins for someone at the far end of a network."""

import asyncio
import time

from bodyparts.emulator.rig import Rig
from bodyparts.prop import pins
from bodyparts.prop.gestures import Gestures
from bodyparts.table.timing import Alarm, Clock

# A timed press that is not heard of for this much longer than a hold has lost its release.
SILENCE_SECONDS = 4


class Fingers:
    """A timed press says how long its finger has been down, so that no delay can turn a tap into a hold."""

    def __init__(self, rig: Rig, gestures: Gestures, clock: Clock) -> None:
        self._rig = rig
        self._gestures = gestures
        self._clock = clock
        self._last_edge: dict[str, float] = {}
        # The timed presses, each with the alarm that gives up on it.
        self._timed: dict[str, Alarm] = {}

    async def edge(self, place: str, down: bool) -> None:
        """A bare edge, which the robot times by its own clock."""
        self.cancel(place)
        await self._still(place)
        self._ground(place, down)

    async def timed(self, place: str, down: bool, seconds: float) -> None:
        """A press starts with 0 seconds. Anything else is ignored unless that start has come."""
        if down and not seconds:
            self.cancel(place)
        elif place not in self._timed:
            return
        await self._still(place)
        if alarm := self._timed.pop(place, None):
            alarm.cancel()
        elif seconds or not down:
            return
        self._gestures.report(place, seconds)
        self._ground(place, down)
        if down:
            due = self._clock.time() + self._gestures.hold + SILENCE_SECONDS
            self._timed[place] = self._clock.call_at(due, lambda: self.cancel(place))

    def cancel(self, place: str) -> None:
        """End a timed press with no gesture."""
        if alarm := self._timed.pop(place, None):
            alarm.cancel()
            self._gestures.drop(place)
            self._ground(place, False)

    def cancel_all(self) -> None:
        for place in list(self._timed):
            self.cancel(place)

    async def _still(self, place: str) -> None:
        # A program can press faster than any contact bounces, and would be debounced away.
        due = self._last_edge.get(place, 0) + self._rig.settings.debounce_ms / 1000 + 0.002
        await asyncio.sleep(max(0, due - time.monotonic()))

    def _ground(self, place: str, down: bool) -> None:
        self._rig.ground(pins.button(place), down)
        self._last_edge[place] = time.monotonic()
