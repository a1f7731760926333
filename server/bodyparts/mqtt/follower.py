"""What a display knows of a table, from MQTT alone."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, convert, json

from bodyparts.gamekit import Banner, Countdown, Station
from bodyparts.mqtt.address import Address
from bodyparts.mqtt.link import Link
from bodyparts.mqtt.topics import MISSED_HEARTBEATS, OFFLINE, ONLINE, ROOT, STATIONS
from bodyparts.table.views import VERSION, StoryLine

LARGEST_PAYLOAD = 256 * 1024
LONGEST_COUNTDOWN_MS = 24 * 3600 * 1000
# Retained statuses come one by one, so the first says nothing of how many tables there are.
SURVEY_SECONDS = 0.3


class Shown(Struct, frozen=True):
    """The part of the public view that a display uses."""

    version: int
    revision: int
    game: str
    title: str
    banner: Banner
    countdown: Countdown | None
    # Left as they came, since only their game knows all their fields.
    stations: Annotated[list[dict[str, Any]], Meta(max_length=len(STATIONS))]
    players: dict[str, str]
    story: list[StoryLine]
    # The first release had neither.
    countdown_name: str | None = None
    heartbeat_seconds: Annotated[float, Meta(ge=0, le=3600)] = 0

    def __post_init__(self) -> None:
        if self.version != VERSION:
            raise ValueError("Another version of the view")
        convert(self.stations, list[Station])
        _check(self.countdown)


def _check(countdown: Countdown | None) -> Countdown | None:
    if countdown and not 0 <= countdown.remaining_ms <= LONGEST_COUNTDOWN_MS:
        raise DecodeError("No countdown is that long")
    return countdown


class Follower:
    """Follows the named table, or else the only one on the broker. Whatever it cannot read, it ignores."""

    def __init__(self, address: Address, table: str | None, changed: Callable[[], object]) -> None:
        self.table = table
        # Each table on the broker, and whether its robot is online.
        self.tables: dict[str, bool] = {}
        self.shown: Shown | None = None
        # Why the broker cannot be used, if it cannot.
        self.fault: str | None = None
        # Whether the broker has had time to name its tables.
        self.surveyed = False
        # Whether a state came that could not be read, and none since that could.
        self.unreadable = False
        self._countdown: Countdown | None = None
        # Whether the heartbeat has stopped. It outlasts a connection, since a broker can keep a stale `online`.
        self._silent = False
        self._silence: asyncio.TimerHandle | None = None
        # Once a table has been named or seen at play, no other takes its place.
        self._committed = table is not None
        self._changed = changed
        self._survey: asyncio.TimerHandle | None = None
        self._link = Link(address, self)
        self._link.start()

    def close(self) -> None:
        self._cancel_timers()
        self._link.close()

    @property
    def online(self) -> bool:
        return self.table is not None and self.tables.get(self.table, False) and not self._silent

    @property
    def countdown(self) -> Countdown | None:
        return self._countdown if self.online else None

    def connected(self) -> None:
        self.fault = None
        self._link.subscribe(f"{ROOT}/{self.table if self._committed else '+'}/status")
        self._subscribe()
        self._survey = asyncio.get_running_loop().call_later(SURVEY_SECONDS, self._surveyed)
        self._changed()

    def lost(self, fault: str) -> None:
        self._cancel_timers()
        self.fault, self.surveyed, self.tables = fault, False, {}
        self._changed()

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        if len(payload) > LARGEST_PAYLOAD:
            return
        levels = topic.split("/")
        try:
            self._read(levels, payload, retained)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            self.unreadable |= levels[1:] == [self.table, "state"]
        else:
            if levels[1:2] == [self.table]:
                self._await_heartbeat(retained)
        self._changed()

    def _await_heartbeat(self, retained: bool) -> None:
        """Any message from the robot itself is a sign of life. One that the broker kept is not."""
        if self._silence:
            self._silence.cancel()
        seconds = MISSED_HEARTBEATS * self.shown.heartbeat_seconds if self.shown else 0
        self._silent = self._silent and retained and seconds > 0
        if seconds:
            self._silence = asyncio.get_running_loop().call_later(seconds, self._fell_silent)

    def _fell_silent(self) -> None:
        self._silent = True
        self._changed()

    def _read(self, levels: list[str], payload: bytes, retained: bool) -> None:
        match levels:
            case [root, table, "status"] if root == ROOT and payload in (ONLINE, OFFLINE):
                self.tables[table] = payload == ONLINE
                self._choose()
            case [root, table, "status"] if root == ROOT and not payload:
                self.tables.pop(table, None)
                self._choose()
            case [root, self.table, "state"] if root == ROOT:
                self.shown, self.unreadable = json.decode(payload, type=Shown), False
                countdown = self.shown.countdown
                # A retained state tells the time left when it was sent. The next second tells the truth.
                self._countdown = None if countdown and countdown.running and retained else countdown
            case [root, self.table, "countdown"] if root == ROOT:
                countdown = _check(json.decode(payload, type=Countdown))
                self._countdown = countdown if countdown and countdown.remaining_ms else None

    def _subscribe(self) -> None:
        if self.table is not None:
            self._link.subscribe(*(f"{ROOT}/{self.table}/{level}" for level in ("state", "countdown", "heartbeat")))

    def _cancel_timers(self) -> None:
        for timer in (self._survey, self._silence):
            if timer:
                timer.cancel()

    def _surveyed(self) -> None:
        self.surveyed = True
        self._choose()
        self._changed()

    def _choose(self) -> None:
        if self._committed or not self.surveyed:
            return
        candidates = [name for name, online in self.tables.items() if online] or list(self.tables)
        table = candidates[0] if len(candidates) == 1 else None
        if table != self.table:
            self.table, self.shown, self._countdown = table, None, None
            self.unreadable = self._silent = False
            self._subscribe()
        self._committed = self.online
