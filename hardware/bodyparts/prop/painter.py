"""Redraws the panels whose frames have changed, and rests them against burn-in."""

import logging
from dataclasses import dataclass

from PIL import ImageChops

from bodyparts.gamekit import Canvas
from bodyparts.screens.chest import Message
from bodyparts.screens.frame import AnyGame, Frame
from bodyparts.screens.panels import Panels

log = logging.getLogger(__name__)

DRIFT_SECONDS = 60
# A panel's first picture is shown as if it had been there this long, so with no animation.
_SETTLED = 60
_DRIFT = ((0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@dataclass(frozen=True)
class _Painted:
    frame: Frame
    drift: tuple[int, int]
    # When its picture changed, and when its animation next moves.
    since: float
    due: float


class Painter:
    def __init__(self, panels: Panels) -> None:
        self._panels = panels
        self._painted: dict[str, _Painted] = {}
        self._drift = _DRIFT[0]
        self._dimmed = False

    def rest(self, idle: float) -> bool:
        """Dim and drift, given the seconds since dimming was due. Returns whether the frames must be painted again."""
        drift = _DRIFT[0 if idle < 0 else int(idle // DRIFT_SECONDS + 1) % len(_DRIFT)]
        if self._dimmed != (idle >= 0):
            self._dimmed = idle >= 0
            self._panels.dim(self._dimmed)
        moved, self._drift = drift != self._drift, drift
        return moved

    def paint(self, place: str, frame: Frame, game: AnyGame, now: float, *, first: bool) -> float:
        """Returns when it should next be painted, even if nothing happens."""
        old = self._painted.get(place)
        if old and (old.frame, old.drift) == (frame, self._drift) and now < old.due:
            return old.due
        since = now - _SETTLED if old is None else old.since if old.frame.picture == frame.picture else now
        canvas = _render(frame, game, now - since)
        image = canvas.image if self._drift == (0, 0) else ImageChops.offset(canvas.image, *self._drift)
        self._panels.show(place, image, first=first)
        self._painted[place] = _Painted(frame, self._drift, since, now + canvas.stale_in)
        return now + canvas.stale_in


def _render(frame: Frame, game: AnyGame, age: float) -> Canvas:
    try:
        return frame.render(game, age)
    except Exception:
        # A game's drawing may be anyone's code, and the other panels must carry on.
        log.exception("A screen could not be drawn")
        return Frame(Message("This screen could not be drawn")).render()
