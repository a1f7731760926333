"""One running game: the single authority that every command passes through."""

import asyncio
import dataclasses
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Choice, Countdown, Dice, Event, Note, Prompt, Refusal
from bodyparts.table.commands import SHARED, Redo, Undo, Viewer, by_verb, decode
from bodyparts.table.errors import Forbidden, Unsaved, saving
from bodyparts.table.journal import Journal
from bodyparts.table.moves import Move, Position, restore
from bodyparts.table.records import Head, Write
from bodyparts.table.scene import history_choices, scene_of
from bodyparts.table.setups import AnyGame
from bodyparts.table.signals import Signal
from bodyparts.table.timing import Clock, Timer

T = TypeVar("T")


@dataclass(frozen=True)
class Change:
    """A revision that has been saved. It holds nothing private."""

    revision: int
    label: str
    events: tuple[Event, ...]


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
        self.head: Head = journal.head()
        self.notes = journal.notes()
        self.undo_window = journal.undo_window(self.head.step)
        self.state: Struct = restore(game, self.head.step, journal.state(self.head.step), self.notes)
        self._journal = journal
        self._services = services
        self._commands = by_verb((*game.commands, *SHARED))
        self._timer = Timer(services.clock, self._on_second)
        self._timer.set(self.head.countdown and replace(self.head.countdown, running=False))
        self.scene = scene_of(game, self.state, self.countdown)
        self._turn = asyncio.Lock()
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def countdown(self) -> Countdown | None:
        return self._timer.read()

    @property
    def choices(self) -> list[Choice]:
        """Everyone's."""
        return [*history_choices(self.undo_window), *self.scene.choices]

    @property
    def correctable(self) -> Prompt | None:
        """The prompt of the roll that was just made, if the last step was one."""
        asked = self.undo_window.past[0].asked
        return asked.prompt if asked and self.undo_window.can_undo else None

    async def submit(self, viewer: Viewer, request: object, source: str) -> int:
        """Apply one command, and return its revision once it is on disk."""
        if viewer.role == "public":
            raise Forbidden("Take a seat first.")
        command, envelope = decode(request, self._commands)
        receipt = None if envelope.id is None else f"{viewer}:{envelope.id!a}"
        async with self._turn:
            if self._closed:
                raise Refusal("That game has just been put away.")
            if receipt and (earlier := await self._services.on_disk(lambda: self._journal.receipt(receipt))):
                return earlier
            self._position().check_rights(viewer, command)
            if envelope.revision not in (None, self.head.revision):
                raise Refusal("The table has moved on since you looked. Look again, and retry.")
            state, step = self.state, self._position().revisits(command)
            if step is not None:
                saved = await self._services.on_disk(lambda: self._journal.state(step))
                state = restore(self.game, step, saved, self.notes)
            if isinstance(command, Undo | Redo) and step is not None:
                move = self._position().travel(command, step, state)
            elif isinstance(command, Note):
                move = self._position().note(str(viewer.player), command)
            else:
                move = self._position().play(command, state, self._services.dice, viewer, source)
            await self._commit(move, receipt)
            return self.head.revision

    def _position(self) -> Position:
        return Position(
            self.game, replace(self.head, countdown=self.countdown), self.state, self.undo_window, self.notes
        )

    async def _commit(self, move: Move, receipt: str | None) -> None:
        write = replace(move.write, receipt=receipt)
        # Before the write, so that a state which its game cannot show is never saved.
        scene = scene_of(self.game, move.state, write.head.countdown)
        self.undo_window = await self._services.on_disk(lambda: self._journal.commit(write))
        self.head, self.state, self.scene = write.head, move.state, scene
        if write.letter:
            self.notes.append(write.letter)
        if move.swap:
            self._timer.set(move.swap.countdown)
        self._services.changed.emit(Change(self.head.revision, move.label, move.events))
        self._services.wrote.emit(None)

    def _on_second(self, countdown: Countdown) -> None:
        self._services.ticked.emit(countdown)
        if countdown.remaining_ms == 0 or not self._chores:
            chore = asyncio.get_running_loop().create_task(self._save_time(ended=countdown.remaining_ms == 0))
            self._chores.add(chore)
            chore.add_done_callback(self._chores.discard)

    async def _save_time(self, *, ended: bool) -> None:
        async with self._turn:
            head = replace(self.head, revision=self.head.revision + ended, countdown=self.countdown)
            # Time passes whether or not the disk takes note.
            with suppress(Unsaved):
                await self._services.on_disk(lambda: self._journal.commit(Write(head)))
            self.head = head
            if ended:
                self.scene = scene_of(self.game, self.state, self.countdown)
                self._services.changed.emit(Change(head.revision, "Time is up", (Event("countdown-end"),)))

    async def settled(self) -> None:
        """Wait until the countdown's own writes are done."""
        await asyncio.gather(*self._chores)

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            running = self.countdown
            self._timer.set(running and replace(running, running=False))
        await self.settled()
        if running and running.running:
            await self._save_time(ended=False)
        await asyncio.get_running_loop().run_in_executor(self._services.disk, self._journal.close)
