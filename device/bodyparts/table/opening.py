"""Opens saves for play, and keeps the open one's backup fresh."""

import asyncio
import logging
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.table.errors import Unsaved, is_the_machines_fault, saving
from bodyparts.table.journal import Journal
from bodyparts.table.records import Archive, Write
from bodyparts.table.recovery import mend
from bodyparts.table.saves import Save, opening
from bodyparts.table.setups import AnyGame
from bodyparts.table.table import Services, Table

log = logging.getLogger(__name__)

BACKUP_EVERY = 100


class Incompatible(Refusal):
    """The save is whole, but its game has changed and cannot read it."""


@dataclass(frozen=True)
class Opened:
    save: Save
    table: Table
    # What the GM should be told about it.
    notices: list[str]
    # Why it cannot be written to, for now.
    unsaved: str | None


def open_save(save: Save, game: AnyGame, setup: Struct | None, services: Services, floor: int) -> Opened:
    """Resume the save, or begin it from `setup`. Its revision will be at least `floor`. Blocks."""

    def fresh() -> Archive:
        return opening(game, save.name, setup or game.ready_made(), services.dice, max(1, floor))

    notices: list[str] = []
    if save.exists():
        notices += filter(None, [mend(save, floor, fresh)])
    else:
        save.create(fresh())
    with ExitStack() as unless_opened:
        journal = Journal(save.path, save.trail.add)
        unless_opened.callback(journal.close)
        try:
            table = Table(game, journal, services)
            differs = setup and msgspec.convert(table.head.setup, game.setup_type) != setup
        except Exception as error:
            if is_the_machines_fault(error):
                raise
            raise Incompatible(
                f"The save '{save.name}' does not fit this version of {game.title} ({error})."
            ) from error
        if differs:
            notices.append(
                f"The table file differs from the one that '{table.head.name}' began with, so it was not used. "
                "Give a new --save name to start from it."
            )
        unsaved = resume(table, journal, floor)
        unless_opened.pop_all()
    return Opened(save, table, notices, unsaved)


def resume(table: Table, journal: Journal, floor: int) -> str | None:
    saved = table.head
    # Pausing a countdown takes a revision. Skip one more: clients may have seen it end while the disk was full.
    paused = 2 if saved.countdown and saved.countdown.running else 0
    table.head = replace(saved, revision=max(floor, saved.revision + paused), countdown=table.countdown)
    try:
        with saving():
            journal.make_writable()
            if table.head != saved:
                journal.commit(Write(table.head))
    except Unsaved as error:
        # An unsaved pause is safe to show, since the next start reaches the same revision. An unsaved jump to `floor`
        # is not: the next start would show a lower one.
        if floor > saved.revision + paused:
            raise
        return str(error)
    return None


class Copier:
    """Writes backups on a thread of its own, so that no command waits for one."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "copier")
        self._latest: Future[None] | None = None
        self._changes_since_backup = 0

    def opened(self, save: Save) -> None:
        """Back it up at once, since its backup is out of date if it is new, was mended or was not closed."""
        self._changes_since_backup = 0
        self._latest = self._thread.submit(self._copy, save)

    def changed(self, save: Save) -> None:
        self._changes_since_backup += 1
        # A long save takes a while to copy, and a burst of commands must not queue copy upon copy.
        if self._changes_since_backup >= BACKUP_EVERY and (self._latest is None or self._latest.done()):
            self.back_up(save)

    def back_up(self, save: Save) -> None:
        if self._changes_since_backup:
            self._changes_since_backup = 0
            self._latest = self._thread.submit(self._copy, save)

    @staticmethod
    def _copy(save: Save) -> None:
        try:
            save.back_up()
        except (OSError, sqlite3.Error, Refusal) as error:
            log.warning("The backup of the save was not written: %s", error)

    async def settled(self) -> None:
        if self._latest:
            await asyncio.wrap_future(self._latest)

    def close(self) -> None:
        self._thread.shutdown()
