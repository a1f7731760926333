"""Counts a dial's clicks from its two contacts, which close one after the other."""

from typing import Literal

# Some KY-040 dials make a whole cycle of the contacts for each click, and some make half.
Cycle = Literal["full", "half"]

# The levels of A and B, in clockwise order.
_ORDER = ((True, True), (False, True), (False, False), (True, False))


class Quadrature:
    def __init__(self, cycle: Cycle, a: bool, b: bool) -> None:
        self._rests = (0,) if cycle == "full" else (0, 2)
        self._levels = [a, b]
        self._quarters = 0

    def edge(self, contact: int, high: bool) -> int:
        """Contact 0 is A. Returns 1 for a click clockwise, -1 for one the other way, or 0. A bounce cancels itself."""
        before = self._position()
        self._levels[contact] = high
        self._quarters += (0, 1, 0, -1)[(self._position() - before) % 4]
        if self._position() not in self._rests:
            return 0
        quarters, self._quarters = self._quarters, 0
        return (quarters >= 2) - (quarters <= -2)

    def _position(self) -> int:
        return _ORDER.index((self._levels[0], self._levels[1]))
