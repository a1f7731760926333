"""Publishes the robot's screens as pixels, for displays that have no font and no game."""

import asyncio
import logging
import math
from dataclasses import dataclass
from typing import Protocol

from bodyparts.mqtt.link import Link
from bodyparts.mqtt.topics import STATIONS
from bodyparts.screens.frame import Frame
from bodyparts.screens.oled import pack
from bodyparts.table.host import Host
from bodyparts.table.signals import Signal
from bodyparts.table.timing import Alarm

# The robot's place for each last level of the topic.
PLACES = {**{str(n): f"station-{n}" for n in STATIONS}, "chest": "chest"}
# Drawing holds Python's lock, so the robot's own panels get this long to themselves.
HEAD_START = 0.02

log = logging.getLogger(__name__)


class Screens(Protocol):
    """The robot's side."""

    @property
    def drawn(self) -> Signal[[]]: ...

    def public_frame(self, place: str) -> Frame: ...


@dataclass
class _Screen:
    frame: Frame
    # When its picture changed, and when it must next be drawn.
    since: float = -math.inf
    due: float = -math.inf
    # What the broker holds.
    sent: bytes | None = None


class FramePublisher:
    def __init__(self, host: Host, screens: Screens, link: Link, topic: str) -> None:
        self._host = host
        self._source = screens
        self._link = link
        self._topic = topic
        self._loop = asyncio.get_running_loop()
        self._screens = {level: _Screen(screens.public_frame(place)) for level, place in PLACES.items()}
        self._next: asyncio.Handle | None = None
        self._alarm: Alarm | None = None
        self._disconnect = screens.drawn.connect(self._look)

    def close(self) -> None:
        self._disconnect()
        self._screens = {}

    def announce(self) -> None:
        """Every frame at once, for a broker that may hold none or an earlier run's."""
        for level, screen in self._screens.items():
            screen.sent = None
            self._publish(level, screen)
        self._look()

    def _look(self) -> None:
        now = self._host.clock.time()
        for level, screen in self._screens.items():
            frame = self._source.public_frame(PLACES[level])
            if frame != screen.frame:
                screen.since = screen.since if frame.picture == screen.frame.picture else now
                screen.frame, screen.due = frame, -math.inf
        self._next = self._next or self._loop.call_later(HEAD_START, self._publish_next)

    def _publish_next(self) -> None:
        """One frame in each turn of the loop, so that a press never waits for seven."""
        self._next = None
        if self._alarm:
            self._alarm.cancel()
        if not self._screens or not self._link.has_room(self._look):
            return
        level, screen = min(self._screens.items(), key=lambda each: each[1].due)
        if screen.due <= self._host.clock.time():
            self._publish(level, screen)
            self._next = self._loop.call_soon(self._publish_next)
        elif screen.due < math.inf:
            self._alarm = self._host.clock.call_at(screen.due, self._look)

    def _publish(self, level: str, screen: _Screen) -> None:
        now = self._host.clock.time()
        try:
            canvas = screen.frame.render(self._host.table.game, now - screen.since)
            pixels, screen.due = b"".join(pack(canvas.image)), now + canvas.stale_in
        except Exception:
            # A game's drawing may be anyone's code. The robot's own painter logs the fault.
            log.debug("A frame could not be drawn", exc_info=True)
            pixels, screen.due = bytes(1024), math.inf
        if pixels != screen.sent:
            screen.sent = pixels
            self._link.publish(f"{self._topic}/frames/{level}", pixels, retain=True)
