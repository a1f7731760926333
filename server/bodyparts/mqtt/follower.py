"""What a display knows of a table, from MQTT alone."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, convert, json

from bodyparts.gamekit import Banner, Countdown, Station
from bodyparts.mqtt.address import Address
from bodyparts.mqtt.link import Link
from bodyparts.mqtt.topics import OFFLINE, ONLINE, ROOT, STATIONS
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
        self._countdown: Countdown | None = None
        # Once a table has been named or seen at play, no other takes its place.
        self._loyal = table is not None
        self._changed = changed
        self._survey: asyncio.TimerHandle | None = None
        self._link = Link(address, self)
        self._link.start()

    def close(self) -> None:
        self._end_survey()
        self._link.close()

    @property
    def online(self) -> bool:
        return self.table is not None and self.tables.get(self.table, False)

    @property
    def countdown(self) -> Countdown | None:
        return self._countdown if self.online else None

    def connected(self) -> None:
        self.fault = None
        self._link.subscribe(f"{ROOT}/{self.table if self._loyal else '+'}/status")
        self._subscribe()
        self._survey = asyncio.get_running_loop().call_later(SURVEY_SECONDS, self._surveyed)
        self._changed()

    def lost(self, fault: str) -> None:
        self._end_survey()
        self.fault, self.surveyed, self.tables = fault, False, {}
        self._changed()

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        if len(payload) > LARGEST_PAYLOAD:
            return
        try:
            self._read(topic.split("/"), payload, retained)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            return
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
                self.shown = json.decode(payload, type=Shown)
                told = self.shown.countdown
                # A retained state tells the time left when it was sent. The next second tells the truth.
                self._countdown = None if told and told.running and retained else told
            case [root, self.table, "countdown"] if root == ROOT:
                told = _check(json.decode(payload, type=Countdown))
                self._countdown = told if told and told.remaining_ms else None

    def _subscribe(self) -> None:
        if self.table is not None:
            self._link.subscribe(f"{ROOT}/{self.table}/state", f"{ROOT}/{self.table}/countdown")

    def _end_survey(self) -> None:
        if self._survey:
            self._survey.cancel()

    def _surveyed(self) -> None:
        self.surveyed = True
        self._choose()
        self._changed()

    def _choose(self) -> None:
        if self._loyal or not self.surveyed:
            return
        candidates = [name for name, online in self.tables.items() if online] or list(self.tables)
        table = candidates[0] if len(candidates) == 1 else None
        if table != self.table:
            self.table, self.shown, self._countdown = table, None, None
            self._subscribe()
        self._loyal = self.online
