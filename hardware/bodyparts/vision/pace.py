"""How long to wait for a reading, on a machine of any speed."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOOKS = 6  # that a reading may need: the tray before, a search, two checks, and two to spare
LONGEST = 30  # seconds, after which even the slowest machine asks instead


class Pace:
    """The dice get `settling` seconds, and the reader as long again as a few of its slowest looks take."""

    def __init__(self, settling: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._settling, self._clock = settling, clock
        self._slowest, self._since = 0.0, math.inf

    @contextmanager
    def working(self) -> Iterator[None]:
        self._since = self._clock()
        try:
            yield
        finally:
            self._slowest, self._since = max(self._slowest, self._clock() - self._since), math.inf

    def patience(self) -> float:
        """Any thread may ask. A look that is still going on counts with its time so far."""
        return min(LONGEST, self._settling + LOOKS * max(self._slowest, self._clock() - self._since))
