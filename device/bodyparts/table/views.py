"""The views. Each is built up from the public one, so nothing private ever has to be taken out."""

from collections.abc import Callable
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from bodyparts import gamekit
from bodyparts.gamekit import Banner, Choice, Countdown, Mood, Prompt, Station
from bodyparts.table.commands import GM, Viewer
from bodyparts.table.desk.views import DeskView, OwnWhisper, StageView, desk_view, stage_view
from bodyparts.table.journal import STORY_LENGTH
from bodyparts.table.lobby.views import LobbyView, lobby_view, tips
from bodyparts.table.people import seat_of
from bodyparts.table.records import Entry, SentNote
from bodyparts.table.scene import Secrets
from bodyparts.table.table import Table

VERSION = 1
NOTES_SHOWN = 200
WHISPERS_SHOWN = 50
# How often MQTT's `heartbeat` topic is sent.
HEARTBEAT_SECONDS = 5

# Whether a viewer may read what was written to a person, in a seat, at a revision.
Reads = Callable[[str, str, int], bool]


class StoryLine(Struct, frozen=True, omit_defaults=True):
    revision: int
    label: str
    # The wording is this viewer's alone.
    private: bool = False
    # Set for a step of the GM's desk.
    kind: Literal["narration", "scene", "reveal", "free-roll"] | None = None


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
    countdown_name: str | None
    # The names of those who are sitting out, by seat.
    away: dict[str, str]
    # An id for the person in each seat. It outlasts a rename, and a newcomer has another.
    people: dict[str, str]
    heartbeat_seconds: int
    # The robot's face and sound at the last step.
    mood: Mood
    stage: StageView
    # Until play has begun.
    lobby: LobbyView | None
    # The ids of the rules that matter now, among those of `/api/how-to-play`.
    tips: list[str]


class NoteRecord(Struct, frozen=True):
    """All that the GM learns of a note. The names are those of when it was written."""

    id: int
    sender: str
    to: str
    cost: int
    sender_name: str
    to_name: str


class OwnNote(NoteRecord, frozen=True):
    text: str
    # By this viewer.
    sent: bool
    # Whether this viewer, and the other person, have chosen to let it into the recap.
    you_reveal: bool
    they_reveal: bool


class SeatView(View, frozen=True):
    player: str
    person: str
    standing: Literal["seated", "away"]
    notes: list[OwnNote]
    briefing: list[str]
    whispers: list[OwnWhisper]


class GuestView(View, frozen=True):
    """For a phone that is waiting to be admitted, or whose player has no seat at this table."""

    standing: Literal["waiting", "unseated"]
    player: None = None
    notes: list[OwnNote] = []


class Seat(Struct, frozen=True):
    player: str
    name: str
    taken: bool
    online: bool
    person: str
    away: bool
    # A phone is waiting to be admitted to it.
    asking: bool
    # An earlier phone's notes would come with it, so a claim with `returning` waits for the GM.
    returnable: bool


class HostView(Struct, frozen=True):
    save: str
    seats: list[Seat]
    join_code: str
    join_url: str | None
    sound: bool
    # What is wrong, by the part that it is wrong with.
    faults: dict[str, str]
    # The host commands that concern seats.
    choices: list[Choice]


class GmView(View, frozen=True):
    notes: list[NoteRecord]
    # The roll that `correct` would replace, and the choice to send its faces with.
    correctable: Prompt | None
    correction: Choice | None
    host: HostView
    briefing: list[str]
    whispers: list[OwnWhisper]
    desk: DeskView


def _kind(entry: Entry) -> Any:
    return entry.told.__struct_config__.tag if entry.told else None


def _story(table: Table, wording: Callable[[Entry], str | None]) -> list[StoryLine]:
    lines = [StoryLine(each.id, each.announcement) for each in table.announcements[-STORY_LENGTH:]]
    for entry in table.undo_window.past:
        own = wording(entry) if entry.private else None
        lines.append(StoryLine(entry.id, own or entry.label, bool(own), _kind(entry)))
    return sorted(lines, key=lambda line: line.revision)[-STORY_LENGTH:]


def _common(table: Table, state: object, wording: Callable[[Entry], str | None] = lambda _: None) -> dict[str, Any]:
    scene = table.scene
    return {
        "version": VERSION,
        "revision": table.head.revision,
        "game": table.game.name,
        "title": table.game.title,
        "prompt": scene.prompt,
        "countdown": table.countdown,
        "stations": list(scene.stations),
        "state": state,
        "banner": scene.banner,
        "players": dict(scene.players),
        "story": _story(table, wording),
        "countdown_name": scene.countdown_name,
        "away": dict(scene.away),
        "people": table.head.people,
        "heartbeat_seconds": HEARTBEAT_SECONDS,
        "mood": table.undo_window.past[0].mood,
        "stage": stage_view(table.staging),
        "lobby": lobby_view(table),
        "tips": tips(table),
    }


def _whispers(table: Table, reads: Reads) -> list[OwnWhisper]:
    """An export leaves out their text, so an imported one may have none."""
    own = (each for each in reversed(table.whispers) if each.text and reads(each.to_person, each.to, each.id))
    return [
        OwnWhisper(each.id, seat_of(table.head.people, each.to_person) or each.to, each.to_name, each.text)
        for each in islice(own, WHISPERS_SHOWN)
    ][::-1]


def _record(table: Table, note: SentNote) -> tuple[int, str, str, int, str, str]:
    """A person who is still at the table is named by their present seat."""
    people = table.head.people
    sender, to = seat_of(people, note.sender_person) or note.sender, seat_of(people, note.to_person) or note.to
    return note.id, sender, to, note.cost, note.sender_name, note.to_name


def public_view(table: Table) -> View:
    return View(**_common(table, table.scene.state), choices=[])


def guest_view(table: Table, *, waiting: bool) -> GuestView:
    return GuestView(**_common(table, table.scene.state), choices=[], standing="waiting" if waiting else "unseated")


def seat_view(table: Table, player: str, reads: Reads) -> SeatView:
    def wording(entry: Entry) -> str | None:
        return next((text for person, text in (entry.private or {}).items() if reads(person, player, entry.id)), None)

    notes: list[OwnNote] = []
    for note in reversed(table.notes):
        sent = reads(note.sender_person, note.sender, note.id)
        if note.text and (sent or reads(note.to_person, note.to, note.id)):
            chosen = note.sender_reveals, note.recipient_reveals
            notes.append(OwnNote(*_record(table, note), note.text, sent, *(chosen if sent else chosen[::-1])))
            if len(notes) == NOTES_SHOWN:
                break
    own = table.secrets.get(player, Secrets(table.scene.state, ()))
    return SeatView(
        **_common(table, own.state, wording),
        choices=table.offering.choices_for(Viewer("seat", player)),
        player=player,
        person=table.head.people[player],
        standing="seated" if player in table.scene.players else "away",
        notes=notes[::-1],
        whispers=_whispers(table, reads),
        briefing=list(own.briefing),
    )


def gm_view(table: Table, host: HostView) -> GmView:
    own, offering = table.secrets[gamekit.GM], table.offering
    # Programs count on undo taking back any of the GM's `choices`, so the rest stand apart.
    choices = offering.choices_for(GM)
    return GmView(
        **_common(table, own.state, lambda entry: (entry.private or {}).get(gamekit.GM)),
        choices=[each for each in choices if not offering.is_no_step(each)],
        notes=[NoteRecord(*_record(table, note)) for note in table.notes[-NOTES_SHOWN:]],
        correctable=table.correctable,
        correction=table.correction,
        host=host,
        whispers=_whispers(table, lambda *_: True),
        desk=desk_view(table.staging, list(filter(offering.is_no_step, choices))),
        briefing=list(own.briefing),
    )
