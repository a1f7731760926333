"""The views. Each is built up from the public one, so nothing private ever has to be taken out."""

from typing import Any

from msgspec import Struct

from bodyparts.gamekit import Banner, Choice, Countdown, Prompt, Station
from bodyparts.table.records import SentNote
from bodyparts.table.table import Table

VERSION = 1
NOTES_SHOWN = 200


class StoryLine(Struct, frozen=True):
    revision: int
    label: str


class View(Struct, frozen=True):
    """The public view."""

    version: int
    revision: int
    game: str
    title: str
    prompt: Prompt | None
    choices: list[Choice]
    countdown: Countdown | None
    stations: list[Station]
    state: Any
    banner: Banner
    # Each seat's name.
    players: dict[str, str]
    # The latest steps, oldest first.
    story: list[StoryLine]


class SeatView(View, frozen=True):
    player: str
    # The notes that this seat sent and received.
    notes: list[SentNote]


class NoteRecord(Struct, frozen=True):
    """All that the GM learns of a note."""

    id: int
    sender: str
    to: str
    cost: int


class Seat(Struct, frozen=True):
    player: str
    name: str
    taken: bool
    online: bool


class HostView(Struct, frozen=True):
    save: str
    seats: list[Seat]
    join_code: str
    join_url: str | None
    sound: bool
    # What is wrong, by the part that it is wrong with.
    faults: dict[str, str]


class GmView(View, frozen=True):
    notes: list[NoteRecord]
    # The roll that `correct` would replace.
    correctable: Prompt | None
    host: HostView


def _public(table: Table) -> dict[str, Any]:
    scene = table.scene
    return {
        "version": VERSION,
        "revision": table.head.revision,
        "game": table.game.name,
        "title": table.game.title,
        "prompt": scene.prompt,
        "countdown": table.countdown,
        "stations": list(scene.stations),
        "state": scene.state,
        "banner": scene.banner,
        "players": dict(scene.players),
        "story": [StoryLine(entry.id, entry.label) for entry in reversed(table.undo_window.past)],
    }


def public_view(table: Table) -> View:
    return View(**_public(table), choices=[])


def seat_view(table: Table, player: str, since: int) -> SeatView:
    """`since` is the revision at which the seat was last freed. Earlier notes were someone else's."""
    notes = [each for each in table.notes if each.id > since and each.text and player in (each.sender, each.to)]
    choices = [choice for choice in table.choices if choice.owner == player]
    return SeatView(**_public(table), choices=choices, player=player, notes=notes[-NOTES_SHOWN:])


def gm_view(table: Table, host: HostView) -> GmView:
    notes = [NoteRecord(each.id, each.sender, each.to, each.cost) for each in table.notes[-NOTES_SHOWN:]]
    choices = [choice for choice in table.choices if choice.command["do"] != "note"]
    return GmView(**_public(table), choices=choices, notes=notes, correctable=table.correctable, host=host)
