"""A followed table in plain words. Everything here came from the network, so it passes through `plain`."""

import math
import unicodedata
from dataclasses import dataclass
from typing import Any

from bodyparts.gamekit.words import characters
from bodyparts.mqtt.follower import Follower

LONGEST_LINE = 300
TABLES_NAMED = 20
# Persian, the scripts of India and emoji are spelt with them.
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Trouble:
    """Why the display is not live: in two short lines for a panel, and in a sentence."""

    title: str
    detail: str
    sentence: str


def plain(text: str, longest: int = LONGEST_LINE) -> str:
    """One line, with nothing in it that a terminal would obey."""
    cut = len(text) > longest
    # The last character of the slice may be half of one.
    whole = "".join(characters(text[: longest + 1])[:-1]) if cut else text
    kept = "".join(c for c in " ".join(whole.split()) if c.isprintable() or c in _JOINERS)
    return kept + "…" if cut else kept


def width(text: str) -> int:
    """In a terminal's cells."""
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def trouble(follower: Follower, station: int | None) -> Trouble | None:
    if follower.fault:
        return Trouble("No broker", "Trying again", f"Broker offline. {follower.fault}")
    if follower.online and follower.shown:
        if station and not stations(follower, station):
            return Trouble(f"Station {station}", "Not in use", f"Station {station} is not in use.")
        return None
    if not follower.surveyed or (follower.online and not follower.unreadable):
        return Trouble("Connecting", "", "Connecting.")
    if follower.table is None and follower.tables:
        names = [plain(name, 40) + ("" if up else " (offline)") for name, up in sorted(follower.tables.items())]
        more = f" and {len(names) - TABLES_NAMED} more" if len(names) > TABLES_NAMED else ""
        listed = ", ".join(names[:TABLES_NAMED]) + more
        return Trouble("Which table?", "Add --table", f"This broker has the tables {listed}. Choose one with --table.")
    if follower.table is None:
        return Trouble("No table", "Is the robot on?", "No table on this broker yet. Waiting for a robot.")
    name = plain(follower.table, 40)
    if follower.online:
        return Trouble("No state", "Needs an update", f"The table '{name}' has sent nothing this version can read.")
    if follower.shown or follower.table in follower.tables:
        return Trouble("Robot offline", "Waiting for it", "Robot offline. Waiting for it to return.")
    return Trouble("No table", name, f"No table '{name}' on this broker yet. Waiting for its robot.")


def stations(follower: Follower, only: int | None) -> list[dict[str, Any]]:
    return [each for each in follower.shown.stations if only in (None, each["n"])] if follower.shown else []


def heading(follower: Follower) -> str:
    if not follower.shown:
        return ""
    return f"{plain(follower.shown.title, 60)} at the table '{plain(follower.table or '', 40)}'"


def news(follower: Follower) -> list[str]:
    """What the robot's chest would say, and the latest step."""
    shown, countdown = follower.shown, follower.countdown
    if not shown:
        return []
    now = [" - ".join(plain(part, 80) for part in (shown.banner.title, shown.banner.detail) if part)]
    if countdown:
        name = plain(shown.players.get(countdown.player, countdown.player), 40)
        left = f"{name}: {math.ceil(countdown.remaining_ms / 1000)} s left{'' if countdown.running else ', paused'}"
        now = [plain(shown.countdown_name, 80), left] if shown.countdown_name else [left]
    return [*now, f"Last: {plain(shown.story[-1].label)}" if shown.story else ""]


def rows(follower: Follower, only: int | None) -> list[str]:
    """The stations as a table with aligned columns."""
    cells = [
        [plain(str(each[key]), 60) for key in ("n", "title", "value", "detail")] for each in stations(follower, only)
    ]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]
