"""One running game: the single authority that every command passes through."""

import asyncio
import dataclasses
import hashlib
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bodyparts import gamekit
from bodyparts.gamekit import Choice, Countdown, Dice, Event, Prompt, Refusal
from bodyparts.table.commands import GM, Viewer, decode, known_commands
from bodyparts.table.desk.papers import Papers
from bodyparts.table.desk.staging import Staging, prompt_for
from bodyparts.table.errors import Damaged, Forbidden, Stale, Unsaved, saving
from bodyparts.table.fingerprints import Fingerprints, all_values, fixed_values
from bodyparts.table.journal import Journal
from bodyparts.table.mistakes import GameFault, encoded, naming_mistakes, unreadable
from bodyparts.table.moves import ChangeKind, Move, Position
from bodyparts.table.offering import Offering
from bodyparts.table.people import charged, signed, with_people
from bodyparts.table.records import Head, SentNote, Write
from bodyparts.table.scene import Scene, Secrets, scene_of, secrets_of, with_free_roll
from bodyparts.table.setups import AnyGame
from bodyparts.table.signals import Signal
from bodyparts.table.states import from_stored
from bodyparts.table.timing import Clock, Timer

T = TypeVar("T")


@dataclass(frozen=True)
class Change:
    """A revision that has been saved. It holds nothing private."""

    revision: int
    label: str
    events: tuple[Event, ...]
    kind: ChangeKind = "step"
    # The roll that was awaited no longer is, though an equal one may be.
    new_prompt: bool = False


@dataclass(frozen=True)
class Services:
    """What outlives any one table."""

    clock: Clock
    dice: Dice
    # One thread, so that writes keep their order.
    disk: Executor
    changed: Signal[[Change]] = dataclasses.field(default_factory=Signal)
    # Each whole second of a running countdown, and 0 at its deadline, whatever the disk is doing.
    ticked: Signal[[Countdown]] = dataclasses.field(default_factory=Signal)
    # Why the last write failed, or None when it did not.
    wrote: Signal[[str | None]] = dataclasses.field(default_factory=Signal)
    # What is wrong with the game's latest state, or None.
    warned: Signal[[str | None]] = dataclasses.field(default_factory=Signal)

    async def on_disk(self, work: Callable[[], T]) -> T:
        try:
            with saving():
                return await asyncio.get_running_loop().run_in_executor(self.disk, work)
        except Unsaved as error:
            self.wrote.emit(str(error))
            raise


class Table:
    def __init__(self, game: AnyGame, journal: Journal, services: Services) -> None:
        """Reads the journal, so build it on the disk thread. A countdown comes back paused."""
        self.game = game
        self.notes: list[SentNote] = []
        self.whispers: list[SentNote] = []
        self.announcements: list[SentNote] = []
        for note in journal.notes():
            self._file(note)
        head = journal.head()
        state = from_stored(game, journal.state(head.step))
        self.head: Head = with_people(game, journal, head, state, self.notes)
        self.notes = [signed(self.head, note) for note in self.notes]
        self.papers = Papers(journal.desk(), journal.adventure())
        self.undo_window = journal.undo_window(head.step)
        self.state = charged(game, state, self.head.people, [note for note in self.notes if note.id > head.step])
        self._journal = journal
        self._services = services
        self._commands = known_commands(game.commands)
        self._timer = Timer(services.clock, self._on_second)
        self._timer.set(head.countdown and replace(head.countdown, running=False))
        self.scene, self.secrets = self._shown(self.state, self.head, self.countdown)
        self._offering: Offering | None = None
        self._turn = asyncio.Lock()
        self._background: set[asyncio.Task[None]] = set()
        self._closed = False

    def _file(self, note: SentNote) -> None:
        if note.announcement:
            self.announcements.append(note)
        else:
            (self.whispers if note.sender == gamekit.GM else self.notes).append(note)

    @property
    def staging(self) -> Staging:
        return Staging(self.head.stage, self.papers, self.head.people, {**self.scene.players, **self.scene.away})

    @property
    def countdown(self) -> Countdown | None:
        return self._timer.read()

    @property
    def offering(self) -> Offering:
        if self._offering is None or self._offering.revision != self.head.revision:
            self._offering = Offering(self._position(), self.scene, self._commands)
        return self._offering

    @property
    def choices(self) -> list[Choice]:
        """Everyone's, with their fingerprints."""
        return list(self.offering.choices)

    @property
    def correction(self) -> Choice | None:
        return self.offering.correction

    @property
    def correctable(self) -> Prompt | None:
        """The prompt of the roll that `correct` would replace."""
        roll = self.offering.last_roll
        return roll.asked.prompt if roll else None

    @property
    def fingerprints(self) -> Fingerprints:
        return self.offering.fingerprints

    def offers(self, seen: Choice) -> bool:
        """Whether a choice that the GM or the robot saw earlier still means the same."""
        if not seen.fingerprint:
            return seen in self.choices
        try:
            self.offering.check(GM, fixed_values(seen), seen.fingerprint)
        except Stale:
            return False
        return True

    async def submit(self, viewer: Viewer, request: object, source: str) -> int:
        """Apply one command, and return its revision once it is on disk."""
        if viewer.role in ("public", "guest"):
            raise Forbidden("Take a seat first.")
        command, envelope = decode(request, self._commands)
        receipt = None if envelope.id is None else f"{_sender(viewer)}:{envelope.id!a}"
        async with self._turn:
            if self._closed:
                raise Refusal("That game has just been put away.")
            if receipt and (earlier := await self._services.on_disk(lambda: self._journal.receipt(receipt))):
                return earlier
            if envelope.fingerprint:
                self.offering.check(viewer, all_values(command), envelope.fingerprint)
            with naming_mistakes(self.game):
                self._position().check_rights(viewer, command)
            if envelope.revision not in (None, self.head.revision):
                raise Stale("The table has moved on since you looked. Look again, and retry.")
            step = self._position().earlier_step(command)
            stored = None if step is None else await self._services.on_disk(lambda: self._stored_state(step))
            with naming_mistakes(self.game):
                start = self.state if stored is None else from_stored(self.game, stored)
                move = self._position().move(command, start, self._services.dice, viewer, source)
            await self._commit(move, receipt)
            return self.head.revision

    def _stored_state(self, step: int) -> bytes:
        # Only a correction can ask for a state older than those that are kept, after undoing almost all of them.
        older = self.undo_window.past[1:2] and step < self.undo_window.past[1].id
        try:
            return self._journal.state(step)
        except Damaged:
            if not older:
                raise
            raise Refusal("That roll is too far back to correct.") from None

    async def announce_admission(self, seat: str, *, by_gm: bool = True) -> None:
        async with self._turn:
            await self._commit(self._position().admission(seat, by_gm=by_gm), None)

    async def amend_note(self, note: SentNote) -> None:
        """Store it in the place of the note with its id. Nobody is told."""
        async with self._turn:
            head = replace(self.head, revision=self.head.revision + 1, countdown=self.countdown)
            await self._commit(Move("note", Write(head, note=note), self.state, "", ()), None)

    async def start_lineage(self) -> None:
        """Give a save that has none its lineage. If the disk refuses, the next commit will store it."""
        if not self.head.lineage:
            self.head = replace(self.head, lineage=secrets.token_hex(4))
            with suppress(Unsaved):
                await self._services.on_disk(lambda: self._journal.commit(Write(self.head)))

    def _position(self) -> Position:
        head = replace(self.head, countdown=self.countdown)
        return Position(self.game, head, self.state, self.undo_window, self.notes, self.papers)

    def _shown(self, state: Struct, head: Head, countdown: Countdown | None) -> tuple[Scene, dict[str, Secrets]]:
        scene = scene_of(self.game, state, countdown)
        if head.stage.dice:
            scene = with_free_roll(scene, prompt_for(head.stage.dice, head.people))
        by_viewer = secrets_of(self.game, state, scene)
        encoded((scene.state, scene.stations, scene.banner, scene.prompt, scene.choices), "what it shows")
        encoded([(each.state, each.briefing) for each in by_viewer.values() if each.state is not scene.state], "a view")
        return scene, by_viewer

    async def _commit(self, move: Move, receipt: str | None) -> None:
        head = move.write.head
        # Before the write, so that a state which its game cannot show is never saved.
        with naming_mistakes(self.game):
            scene, by_viewer = self._shown(move.state, head, head.countdown)
        if new_prompt := move.crosses_roll or scene.prompt != self.scene.prompt:
            head = replace(head, prompt_since=head.revision)
        write = replace(move.write, head=head, receipt=receipt)
        self.undo_window = await self._services.on_disk(lambda: self._journal.commit(write))
        self.head, self.state, self.scene, self.secrets = head, move.state, scene, by_viewer
        self.papers = move.papers or self.papers
        if write.note and write.note.id < head.revision:
            self.notes = [write.note if each.id == write.note.id else each for each in self.notes]
        elif write.note:
            self._file(write.note)
        if move.countdown_change:
            self._timer.set(move.countdown_change.countdown)
        self._services.changed.emit(Change(head.revision, move.label, move.events, move.kind, new_prompt))
        self._services.wrote.emit(None)
        self._services.warned.emit(unreadable(self.game, move.state))

    def _on_second(self, countdown: Countdown) -> None:
        self._services.ticked.emit(countdown)
        if countdown.remaining_ms == 0 or not self._background:
            task = asyncio.get_running_loop().create_task(self._save_time(ended=countdown.remaining_ms == 0))
            self._background.add(task)
            task.add_done_callback(self._background.discard)

    async def _save_time(self, *, ended: bool) -> None:
        async with self._turn:
            head = replace(self.head, revision=self.head.revision + ended, countdown=self.countdown)
            # Time passes whether or not the disk, or the game, takes note.
            with suppress(Unsaved):
                await self._services.on_disk(lambda: self._journal.commit(Write(head)))
            self.head = head
            if ended:
                with suppress(GameFault), naming_mistakes(self.game):
                    self.scene, self.secrets = self._shown(self.state, head, self.countdown)
                self._services.changed.emit(Change(head.revision, "Time is up", (Event("countdown-end"),), "time-up"))

    async def settled(self) -> None:
        """Wait until the countdown's own writes are done."""
        await asyncio.gather(*self._background)

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            running = self.countdown
            self._timer.set(running and replace(running, running=False))
        await self.settled()
        if running and running.running:
            await self._save_time(ended=False)
        await asyncio.get_running_loop().run_in_executor(self._services.disk, self._journal.close)


def _sender(viewer: Viewer) -> str:
    """A command's id is its phone's own, whatever the seat. The save holds only a digest of the token."""
    return hashlib.sha256(viewer.token.encode()).hexdigest()[:16] if viewer.token else str(viewer)
