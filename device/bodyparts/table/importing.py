"""Adds an export to the data folder, after checking that all of it can be played. It is read a step at a time."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, TypeVar

import msgspec
from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit import Countdown, Refusal
from bodyparts.gamekit.commands import LONGEST_NOTE
from bodyparts.gamekit.words import characters
from bodyparts.table.desk.adventure import Adventure, parse_adventure
from bodyparts.table.errors import Malformed, Newer, TooLarge, saving
from bodyparts.table.exporting import printable
from bodyparts.table.journal import UNDO_DEPTH, Journal
from bodyparts.table.json_stream import JsonStream
from bodyparts.table.records import FORMAT, Desk, ExportedStep, Head, SentNote
from bodyparts.table.rehearsal import Unplayable, rehearse
from bodyparts.table.saves import LONGEST_NAME, Save
from bodyparts.table.setups import Games, find_game

T = TypeVar("T")

LARGEST_IMPORT = 64 * 2**20
# What a game should keep a state's JSON under. The states that undo reaches then fill half of an import at most.
LARGEST_STATE = 64 * 1024
# Every view and screen carries parts of these records, and the open save's notes are all held in memory.
LARGEST_RECORD = 256 * 1024
MOST_NOTES = 300_000
LARGEST_NOTES = 32 * 2**20

_LONGEST_LABEL = 16_000
_HIGHEST_REVISION = 2**48
_LONGEST_COUNTDOWN_MS = 24 * 3600 * 1000
_NOT_AN_EXPORT = "That is not an exported save. Make one with `bodyparts saves export`."
_OUT_OF_ORDER = "its steps or notes are out of order"
_STATES_MISSING = "some of its latest states are missing"


def import_file(folder: Path, games: Games, file: IO[bytes], name: str | None = None) -> Save:
    """The folder is not touched until the whole file has passed."""
    with saving(), closing(Journal(None)) as journal:
        reader = _Reader(JsonStream(file, LARGEST_IMPORT), journal)
        head = reader.read()
        game = find_game(games, head.game)
        try:
            rehearse(game, head, journal, reader.states)
        except Unplayable as error:
            raise _damaged(error) from None
        save = Save(folder, game.name, name) if name else _own_name(Save(folder, game.name, head.name), folder)
        journal.set_head(replace(head, game=game.name, name=save.name))
        save.add_imported(journal)
    return save


def _own_name(save: Save, folder: Path) -> Save:
    """A new data folder starts with a "Game 1" that nobody chose, which must not stand in an import's way."""
    if not _is_unplayed(save):
        return save
    endings = (" (imported)" if n == 1 else f" (imported {n})" for n in itertools.count(1))
    others = (Save(folder, save.game, save.name[: LONGEST_NAME - len(end)] + end) for end in endings)
    return next(other for other in others if not other.exists())


def _is_unplayed(save: Save) -> bool:
    try:
        with save.reading() as journal:
            window = journal.undo_window(journal.head().step)
            return len(window.past) == 1 and not window.ahead
    except Refusal:
        return False


def _damaged(cause: object) -> Malformed:
    return Malformed(f"That export is damaged: {printable(str(cause)[:300]).rstrip('.')}.")


def _require(condition: object, cause: str) -> None:
    if not condition:
        raise _damaged(cause)


def _record(data: object, shape: type[T], where: str) -> T:
    try:
        record = msgspec.convert(data, shape)
        size = len(json.encode(record))
    except (ValueError, msgspec.ValidationError) as error:
        raise _damaged(f"in {where}, {error}") from None
    if size > LARGEST_RECORD:
        raise _damaged(f"{where} is too long, at over {LARGEST_RECORD // 1024} KB")
    return record


def _adventure(data: object) -> Adventure | None:
    try:
        return None if data is None else parse_adventure(data)
    except Refusal as refusal:
        raise _damaged(f"in its adventure, {refusal}") from None


def _check_countdown(countdown: Countdown | None) -> None:
    _require(not countdown or 0 < countdown.remaining_ms <= _LONGEST_COUNTDOWN_MS, "a countdown is out of range")


class _Reader:
    """Copies an export into a journal. Its keys may come in any order, as tools sort them."""

    def __init__(self, stream: JsonStream, journal: Journal) -> None:
        self._stream, self._journal = stream, journal
        self._latest = 0
        # The steps that came with a state.
        self.states: list[int] = []

    def read(self) -> Head:
        stream, head, seen = self._stream, None, set()
        if stream.peek() != "{":
            if stream.peek() != "[":
                # Its error names a wrong encoding, a Markdown fence or an empty file.
                stream.value()
            raise Malformed(_NOT_AN_EXPORT)
        self._journal.create_tables()
        desk, adventure = Desk(), None
        for key in stream.keys():  # noqa: SIM118
            match key:
                case "format":
                    _check_format(stream.value())
                case "head":
                    head = _record(stream.value(), Head, "its head")
                case "steps":
                    self._journal.add_steps(self._steps())
                case "notes":
                    self._journal.add_notes(self._notes())
                case "desk":
                    desk = _record(stream.value(), Desk, "its desk")
                case "adventure":
                    adventure = _adventure(stream.value())
                case _:
                    raise _damaged(f"unknown field `{key}`") if "format" in seen else Malformed(_NOT_AN_EXPORT)
            seen.add(key)
        stream.end()
        if "format" not in seen:
            raise Malformed(_NOT_AN_EXPORT)
        if head is None or "steps" not in seen:
            raise _damaged("it needs both `head` and `steps`")
        _require(self._latest <= head.revision <= _HIGHEST_REVISION, _OUT_OF_ORDER)
        _require(head.step in self.states, _STATES_MISSING)
        _check_countdown(head.countdown)
        _require(all(track.at <= track.steps for track in desk.tracks), "a track is filled past its end")
        self._journal.set_desk(desk, adventure)
        return head

    def _records(self, shape: type[T], what: str) -> Iterator[T]:
        _require(self._stream.peek() in "[", f"its {what}s are not a list")
        return (_record(data, shape, f"{what} {n}") for n, data in enumerate(self._stream.items(), 1))

    def _in_order(self, before: int, revision: int) -> int:
        _require(before < revision <= _HIGHEST_REVISION, _OUT_OF_ORDER)
        self._latest = max(self._latest, revision)
        return revision

    def _steps(self) -> Iterator[ExportedStep]:
        before = 0
        for step in self._records(ExportedStep, "step"):
            entry = step.entry
            before = self._in_order(before, entry.id)
            labels = (entry.label, *(entry.private or {}).values())
            _require(max(map(len, labels)) <= _LONGEST_LABEL, "a step's label is too long")
            if entry.countdown_change:
                _check_countdown(entry.countdown_change.countdown)
            if step.state is not None:
                self.states.append(entry.id)
                _require(not step.abandoned, "a step that was replaced has a state")
                _require(len(self.states) <= 2 * UNDO_DEPTH, "it has more states than a save keeps")
            elif self.states:
                _require(step.abandoned, _STATES_MISSING)
            yield step

    def _notes(self) -> Iterator[SentNote]:
        before = size = 0
        for n, note in enumerate(self._records(SentNote, "note"), 1):
            before = self._in_order(before, note.id)
            # One emoji makes every letter of its text take four bytes in memory.
            texts = (note.text, note.announcement, note.sender_name, note.to_name)
            size += max(len(json.encode(note)), sum(sys.getsizeof(each) for each in texts if not each.isascii()))
            if n > MOST_NOTES or size > LARGEST_NOTES:
                raise TooLarge(f"Its notes are past the limit of {MOST_NOTES:,}, or {LARGEST_NOTES // 2**20} MB.")
            _require(len(note.text) <= LONGEST_NOTE or len(characters(note.text)) <= LONGEST_NOTE, "a note is too long")
            words = note.announcement + note.sender_name + note.to_name
            _require(len(words) <= LONGEST_NOTE, "a note's names are too long")
            _require(0 <= note.cost <= LONGEST_NOTE, "the cost of a note is out of range")
            yield note


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise Malformed("That is not an exported save: its `format` must be a whole number, such as 1, without quotes.")
    if number > FORMAT:
        raise Newer("That export")
