"""A save as the recap reads it: how it stands, and its steps one at a time."""

import heapq
import itertools
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import GM, Command, Gauge, Refusal, Roll
from bodyparts.table.commands import known_commands
from bodyparts.table.errors import Damaged
from bodyparts.table.journal import UNDO_DEPTH, Journal
from bodyparts.table.people import matched, names_in, signed, with_people
from bodyparts.table.recap.beat import Beat
from bodyparts.table.recap.recording import Side, beat_of, chronicle_of
from bodyparts.table.records import Entry, Head, SentNote
from bodyparts.table.setups import AnyGame
from bodyparts.table.states import from_stored

log = logging.getLogger(__name__)


class Player(NamedTuple):
    name: str
    role: str


@dataclass(frozen=True)
class Present:
    # By person.
    cast: dict[str, Player]
    standing: list[str]
    gauges: list[Gauge]


class Reading:
    """Use it within one snapshot of the journal."""

    def __init__(self, journal: Journal, game: AnyGame) -> None:
        self._journal = journal
        self.game = game
        self.head: Head = journal.head()
        self.length = journal.story_length()
        self._state: Struct | None = None
        # A save that its game can no longer open still has its story.
        with suppress(Refusal, Damaged):
            self._state = from_stored(game, journal.state(self.head.step))
            self.head = with_people(game, journal, self.head, self._state, [])
        adventure = journal.adventure()
        # Only these three of its fields are public.
        self.title, self.summary, self.credit = (
            (adventure.title, adventure.summary, adventure.credit) if adventure else ("", "", "")
        )
        self.present = self._present()

    def _present(self) -> Present:
        game, state = self.game, self._state
        tracks = [f"{each.name}: {each.at} of {each.steps}." for each in self._journal.desk().tracks if each.shown]
        if state is None:
            return Present({}, tracks, [])
        chronicle, playing = chronicle_of(game), game.players(state)
        try:
            roles = {seat: chronicle.role(state, seat) for seat in playing}
            standing, gauges = list(chronicle.standing(state)), list(chronicle.gauges(state))
        except Exception:
            log.warning("The chronicle of %s failed", game.title, exc_info=True)
            roles, standing, gauges = dict.fromkeys(playing, ""), [], []
        standing = standing or [
            f"{each.title}: {', '.join(filter(None, (each.value, each.detail)))}" for each in game.stations(state)
        ]
        names = names_in(game, state)
        cast = {who: Player(names[seat], roles.get(seat, "Sitting out")) for seat, who in self.head.people.items()}
        return Present(cast, standing + tracks, gauges)

    def steps(self, last: int | None = None) -> Iterator[Entry]:
        """Those that stand. One from the first release gets its beat here, if the journal still has its states."""
        recovered = dict(self._recovered_beats(min(last or UNDO_DEPTH, UNDO_DEPTH)))
        for entry in self._journal.story(last):
            yield replace(entry, beat=recovered[entry.id]) if entry.id in recovered else entry

    def everything(self) -> Iterator[Entry | SentNote]:
        """The steps, with the announcements and the notes that both their people have revealed."""
        notes = (signed(self.head, note) for note in self._journal.each_note() if _is_public(note))
        return heapq.merge(self.steps(), notes, key=lambda each: each.id)

    def _recovered_beats(self, most: int) -> Iterator[tuple[int, Beat | None]]:
        """It walks backwards, since only the latest people are known."""
        game, entries = self.game, list(self._journal.story(most + 1))
        first = next((n for n, entry in enumerate(entries[1:]) if not (entry.beat or entry.told)), None)
        if first is None or self._state is None:
            return
        commands = known_commands(game.commands)
        after = Side(self._state, self.head.people)
        with suppress(Refusal, Damaged):
            for entry, earlier in itertools.pairwise(reversed(entries[first:])):
                state = self._stored(earlier.id)
                names = names_in(game, after.state), names_in(game, state)
                before = Side(state, entry.people or matched(after.people, *names, earlier.id))
                if not (entry.beat or entry.told):
                    with suppress(KeyError, msgspec.ValidationError):
                        yield entry.id, self._beat(entry, before, after, commands)
                after = before

    def _stored(self, step: int) -> Struct:
        return from_stored(self.game, self._journal.state(step))

    def _beat(self, entry: Entry, before: Side, after: Side, commands: dict[str, type[Command]]) -> Beat | None:
        if not entry.asked:
            return beat_of(self.game, before, msgspec.convert(entry.command, commands[entry.command["do"]]), after)
        roll = msgspec.convert({**entry.command, "do": "roll"}, Roll)
        return beat_of(self.game, before, roll, after, (self._stored(entry.asked.step), after.state))


def _is_public(note: SentNote) -> bool:
    revealed = note.sender != GM and note.sender_reveals and note.recipient_reveals
    return bool(note.announcement or (revealed and note.text))
