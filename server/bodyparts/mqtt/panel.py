"""A display on one OLED, wired straight to a Pi's I2C bus."""

import math
import time

from bodyparts.mqtt import words
from bodyparts.mqtt.follower import Follower
from bodyparts.mqtt.frames import chest_frame, station_frame, trouble_frame
from bodyparts.screens.oled import Bus
from bodyparts.screens.panels import Fitting, Panels
from bodyparts.table.health import Health
from bodyparts.table.setups import Games
from bodyparts.table.signals import Signal

CHECK_SECONDS = 2.0
DIM_SECONDS = 300.0

_PLACE = "display"
_NO_OLED = "No OLED answers at I2C address 0x3C. Check its four wires; it will be tried again."


class Panel:
    """Shows one station, or else the robot's chest. A panel has room for few words, so the log has the rest."""

    def __init__(self, bus: Bus, fitting: Fitting, games: Games, station: int | None) -> None:
        self._games = games
        self._station = station
        self._panels = Panels(bus, {_PLACE: fitting})
        self._health = Health(Signal())
        self._showing: object = None
        self._changed_at = time.monotonic()
        # When the drawing turns its page, or next moves.
        self._due = math.inf
        self._checked_at = -math.inf

    @property
    def refresh_in(self) -> float:
        return max(0, min(self._checked_at + CHECK_SECONDS, self._due) - time.monotonic())

    def show(self, follower: Follower) -> None:
        trouble = words.trouble(follower, self._station)
        self._health.report("table", trouble.sentence if trouble else None)
        self._health.report("panel", _NO_OLED if self._panels.faulty else None)
        now = time.monotonic()
        if self._showing != (showing := (trouble, follower.shown, follower.countdown)):
            self._showing, self._changed_at, self._due = showing, now, now
        if now >= self._due:
            if trouble:
                canvas = trouble_frame(trouble, now - self._changed_at)
            elif self._station:
                canvas = station_frame(follower, words.stations(follower, self._station)[0], self._games)
            else:
                canvas = chest_frame(follower, now - self._changed_at)
            self._due = now + canvas.stale_in
            self._panels.show(_PLACE, canvas.image)
        self._panels.dim(now - self._changed_at > DIM_SECONDS)
        if now >= self._checked_at + CHECK_SECONDS:
            self._checked_at = now
            self._panels.check()

    def close(self) -> None:
        self._panels.close()
