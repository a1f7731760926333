"""Injected, monotonic time, and the countdown that runs on it."""

import math
from collections.abc import Callable
from typing import Protocol

from bodyparts.gamekit import Countdown


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """An asyncio loop is one. `time` may be called from any thread."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Alarm: ...


class Timer:
    """A deadline. It calls back at each whole second that is left, and at the end with 0."""

    def __init__(self, clock: Clock, on_second: Callable[[Countdown], None]) -> None:
        self._clock = clock
        self._on_second = on_second
        self._last: Countdown | None = None
        self._deadline = 0.0
        self._alarm: Alarm | None = None

    def read(self) -> Countdown | None:
        if self._last is None or not self._last.running:
            return self._last
        # At most the last second announced, though an alarm may fire early; and never 0 before the last alarm.
        left = min(self._last.remaining_ms, round((self._deadline - self._clock.time()) * 1000))
        return Countdown(self._last.player, max(1, left))

    def set(self, countdown: Countdown | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._last = countdown
        if countdown and countdown.running:
            self._deadline = self._clock.time() + countdown.remaining_ms / 1000
            self._schedule(countdown)

    def _schedule(self, now: Countdown) -> None:
        seconds = math.ceil(now.remaining_ms / 1000) - 1
        self._alarm = self._clock.call_at(
            self._deadline - seconds, lambda: self._on_alarm(Countdown(now.player, seconds * 1000))
        )

    def _on_alarm(self, now: Countdown) -> None:
        self._last = now if now.remaining_ms else None
        if self._last:
            self._schedule(now)
        self._on_second(now)
