"""Sizes and rates. Each is far above real play."""

import math
import sys
from collections.abc import Hashable
from dataclasses import dataclass

from bodyparts.gamekit import Refusal
from bodyparts.table.timing import Clock

LARGEST_BODY = 64 * 1024
LARGEST_MESSAGE = 1024
SOCKETS_PER_ADDRESS = 100
CONNECTIONS_PER_ADDRESS = 200
MOST_CONNECTIONS = 500
# For a connection's first request, and for each later one.
SILENT_SECONDS = 20
KEEP_ALIVE_SECONDS = 75
BODY_SECONDS = 60
GREETING_SECONDS = 10


def most_connections() -> int:
    """Half of the process's descriptors are kept for saves, pages' files and the hardware."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MOST_CONNECTIONS if allowed == resource.RLIM_INFINITY else min(MOST_CONNECTIONS, allowed // 2)


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


COMMANDS = Rate(300, 20)
WRONG_CODES = Rate(10, 1 / 5)
REFRESHES = Rate(10, 1)


class TooFast(Refusal):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"Too many {what}. Wait {self.seconds} s, and try again.")


class Limiter:
    """A token bucket for each key, kept as the time at which it is full again."""

    def __init__(self, clock: Clock, rate: Rate, what: str) -> None:
        self._clock = clock
        self._rate = rate
        self._what = what
        self._full_at: dict[Hashable, float] = {}

    def wait(self, key: Hashable) -> float:
        """The seconds until this key may go again."""
        owed = self._full_at.get(key, -math.inf) - self._clock.time()
        return max(0.0, round(owed - (self._rate.burst - 1) / self._rate.per_second, 6))

    def check(self, key: Hashable) -> None:
        if seconds := self.wait(key):
            raise TooFast(self._what, seconds)

    def spend(self, key: Hashable) -> None:
        self.check(key)
        now = self._clock.time()
        self._full_at = {other: when for other, when in self._full_at.items() if when > now}
        self._full_at[key] = self._full_at.get(key, now) + 1 / self._rate.per_second
