"""Turns clean presses into taps, holds and chords."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bodyparts.prop.pins import CHEST, STATIONS
from bodyparts.table.timing import Alarm, Clock

Kind = Literal["tap", "hold", "chord"]

STUCK_SECONDS = 10


@dataclass
class Press:
    since: float
    # What it can still become.
    kinds: set[Kind]
    alarm: Alarm | None = None
    stuck: bool = False


class Gestures:
    def __init__(
        self,
        clock: Clock,
        tap: float,
        hold: float,
        on_gesture: Callable[[str, Kind], None],
        on_stuck: Callable[[str, bool], None],
    ) -> None:
        self._clock = clock
        self._tap = tap
        self.hold = hold
        self._on_gesture = on_gesture
        self._on_stuck = on_stuck
        self._presses: dict[str, Press] = {}
        self._known_until = math.inf

    @property
    def down(self) -> dict[str, Press]:
        """The buttons that someone is pressing. A stuck one is nobody's, so it never makes or spoils a chord."""
        return {place: press for place, press in self._presses.items() if not press.stuck}

    def press(self, place: str, at: float) -> None:
        down, press = self.down, Press(at, {"tap", "hold"})
        if place in STATIONS and CHEST in down:
            press.kinds, down[CHEST].kinds = {"chord"}, set()
        elif place == CHEST and down.keys() & STATIONS:
            press.kinds = set()
        press.alarm = self._clock.call_at(at + self.hold, lambda: self._still_down(place, press))
        self._presses[place] = press

    def release(self, place: str, at: float) -> None:
        if press := self._presses.get(place):
            # By the edges' own times, so that a busy loop changes no gesture.
            if at - press.since >= self.hold:
                self._held(place, press)
            elif at - press.since < self._tap and "tap" in press.kinds:
                self._on_gesture(place, "tap")
            self.drop(place)

    def drop(self, place: str) -> None:
        """End a press, with no gesture."""
        if press := self._presses.pop(place, None):
            if press.alarm:
                press.alarm.cancel()
            if place == CHEST:
                for other in self._presses.values():
                    other.kinds.discard("chord")
            if press.stuck:
                self._on_stuck(place, False)

    def _still_down(self, place: str, press: Press) -> None:
        press.alarm = self._clock.call_at(press.since + STUCK_SECONDS, lambda: self._stick(place, press))
        if self._known_until >= press.since + self.hold:
            self._held(place, press)

    def caught_up(self, at: float) -> None:
        """No release before that time is still on its way. From now on, a hold waits for this and not for our clock."""
        self._known_until = at
        for place, press in self.down.items():
            if at >= press.since + self.hold:
                self._held(place, press)

    def _held(self, place: str, press: Press) -> None:
        kinds, press.kinds = press.kinds - {"tap"}, set()
        for kind in kinds:
            self._on_gesture(place, kind)

    def _stick(self, place: str, press: Press) -> None:
        press.stuck = True
        self._on_stuck(place, True)
