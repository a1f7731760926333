"""Stands in for the beam where there is none: a laptop's webcam over a table."""

from bodyparts.vision.area import Area
from bodyparts.vision.changes import stirred, thumbnail
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.pixels import Array
from bodyparts.vision.things import View


class Lookout:
    def __init__(self, eyes: Eyes, area: Area, sides: int = 6) -> None:
        # The last still picture before the dice fell.
        self.before: Array | None = None
        self._eyes, self._area, self._sides = eyes, area, sides
        self._last: Array | None = None
        self._known: Array | None = None
        self._count = 0

    def fell(self, picture: Array) -> bool:
        """Whether the table has come to rest with more dice on it than when it last did."""
        view = View.of_tray(picture, self._area)
        last, now = self._last, thumbnail(view.picture)
        self._last = now
        if last is None or stirred(last, now) or (self._known is not None and not stirred(self._known, now)):
            return False
        sight = self._eyes.look(view, self._sides)
        if sight.hand:
            return False
        count = sum(thing.surely_there for thing in sight.things)
        if self.before is not None and count > self._count:
            return True
        self.before, self._known, self._count = picture, now, count
        return False
