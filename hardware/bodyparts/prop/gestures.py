"""Turns clean presses into taps, holds and chords."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bodyparts.prop.pins import CHEST, STATIONS
from bodyparts.table.timing import Alarm, Clock

Kind = Literal["tap", "hold", "chord"]
KINDS: tuple[Kind, ...] = ("tap", "hold", "chord")

STUCK_SECONDS = 10
# An alarm that rings this late means that the host has stalled. A release gets as long again to come through.
STALL_SECONDS = 0.1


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
        on_short: Callable[[str, Kind], None],
        on_stuck: Callable[[str, bool], None],
    ) -> None:
        """`on_short` hears of a hold or a chord that was let go too early."""
        self._clock = clock
        self._tap = tap
        self.hold = hold
        self._on_gesture = on_gesture
        self._on_short = on_short
        self._on_stuck = on_stuck
        self._presses: dict[str, Press] = {}
        self._known_until = math.inf
        # How long a button has been down, where that is told from afar and not read off the clock.
        self._reported: dict[str, float] = {}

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
        self._presses[place] = press
        self._look_at(place, press, at + self.hold)

    def report(self, place: str, seconds: float) -> None:
        """Judge the present or coming press by this length alone, however late its edges arrive."""
        self._reported[place] = seconds
        if seconds >= self.hold and (press := self._presses.get(place)):
            self._held(place, press)

    def release(self, place: str, at: float) -> None:
        if press := self._presses.get(place):
            # By the edges' own times, so that a busy loop changes no gesture.
            seconds = self._reported.get(place, at - press.since)
            if seconds >= self.hold:
                self._held(place, press)
            elif seconds < self._tap and "tap" in press.kinds:
                self._on_gesture(place, "tap")
            else:
                for kind in press.kinds - {"tap"}:
                    self._on_short(place, kind)
            self.drop(place)

    def drop(self, place: str) -> None:
        """End a press, with no gesture."""
        self._reported.pop(place, None)
        if press := self._presses.pop(place, None):
            if press.alarm:
                press.alarm.cancel()
            if place == CHEST:
                for other in self._presses.values():
                    other.kinds.discard("chord")
            if press.stuck:
                self._on_stuck(place, False)

    def _look_at(self, place: str, press: Press, due: float) -> None:
        press.alarm = self._clock.call_at(due, lambda: self._still_down(place, press, due))

    def _still_down(self, place: str, press: Press, due: float) -> None:
        if (now := self._clock.time()) - due > STALL_SECONDS and self._known_until == math.inf:
            self._look_at(place, press, now + STALL_SECONDS)
            return
        press.alarm = self._clock.call_at(press.since + STUCK_SECONDS, lambda: self._stick(place, press))
        if self._known_until >= press.since + self.hold and place not in self._reported:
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
