"""The folder of saves. Beside each `NAME.sqlite` lie `NAME.backup`, a whole copy, and `NAME.last`, the moves since."""

import itertools
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Dice, Refusal
from bodyparts.gamekit.commands import stored_slug
from bodyparts.table.errors import Damaged, Malformed, Newer, is_the_machines_fault, saving
from bodyparts.table.files import locked, put_in_place, sync
from bodyparts.table.journal import Journal
from bodyparts.table.records import FORMAT, Archive, Entry, ExportedStep, Head
from bodyparts.table.setups import AnyGame
from bodyparts.table.states import to_stored
from bodyparts.table.trail import Trail
from bodyparts.table.validate import is_control

log = logging.getLogger(__name__)

LONGEST_NAME = 48
_ENDINGS = (".sqlite", ".backup", ".last")
# SQLite's messages quote the file, so those about a damaged one may not even be text.
_UNREADABLE = (Damaged, sqlite3.DatabaseError, UnicodeDecodeError)


class Listed(Struct, frozen=True):
    game: str
    name: str
    revision: int
    last: str


def opening(game: AnyGame, name: str, setup: Struct, dice: Dice, revision: int) -> Archive:
    """A save that holds only the start of a game."""
    state = to_stored(game, game.start(setup, dice))
    head = Head(game.name, name, msgspec.to_builtins(setup), revision, revision)
    return Archive(FORMAT, head, [ExportedStep(Entry(revision, f"{game.title} began"), state=state)])


class Save:
    def __init__(self, folder: Path, game: str, name: str) -> None:
        self.game = game
        self.name = " ".join(name.split())
        if len(self.name) > LONGEST_NAME or not stored_slug(self.name) or any(map(is_control, self.name)):
            raise Malformed(
                f"A save's name needs a letter or a digit, and at most {LONGEST_NAME} printable characters."
            )
        self.path, self.backup, last = (folder / "saves" / game / f"{stored_slug(self.name)}{end}" for end in _ENDINGS)
        self.trail = Trail(last)

    def exists(self) -> bool:
        """Any one of its files is enough to bring a save back."""
        return any(path.exists() for path in (self.path, self.backup, self.trail.path))

    @contextmanager
    def reading(self) -> Iterator[Journal]:
        """The journal, which is safe to read while a daemon plays it."""
        if not self.exists():
            raise Refusal(f"There is no save '{self.name}' of {self.game}. `bodyparts saves list` shows the saves.")
        try:
            with closing(Journal(self.path)) as journal:
                yield journal
        except _UNREADABLE as error:
            raise Damaged(f"The save '{self.name}' cannot be read ({error}). Play it to have it recovered.") from None

    def require_unused(self) -> None:
        if self.exists():
            raise Refusal(f"There is already a save '{self.name}' of {self.game}. Choose another name.")

    def create(self, archive: Archive) -> None:
        """For the daemon, of which a data folder has one."""
        self.require_unused()
        with saving(), closing(Journal(None)) as journal:
            journal.fill(replace(archive, head=replace(archive.head, name=self.name)))
            self._make_folder()
            with self.drafted(journal) as draft:
                self._claim(draft)

    def add_imported(self, journal: Journal) -> None:
        """For any process. Imports take turns at a draft of their own, so the daemon never waits for a long copy."""
        self.require_unused()
        self._make_folder()
        with (
            locked(self.path.with_name(".import.lock")),
            _drafted(journal, self.path.with_name(".import.draft")) as draft,
        ):
            self._claim(draft)

    def _make_folder(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)

    def _claim(self, draft: Path) -> None:
        """Give the draft this name, unless another thread or process took it while the draft was being written."""
        # Before the lock, which is then held only for a moment.
        sync(draft)
        with locked(self.path.with_name(".names.lock")):
            self.require_unused()
            # SQLite would lay the WAL of a deleted save of this name over the new one.
            for leftover in self.helpers:
                leftover.unlink(missing_ok=True)
            put_in_place(draft, self.path)

    @property
    def helpers(self) -> list[Path]:
        """SQLite's own files."""
        return [Path(f"{self.path}-{ending}") for ending in ("wal", "shm", "journal")]

    def drafted(self, journal: Journal) -> AbstractContextManager[Path]:
        """The daemon's copy of the journal, to be put in place whole or not at all."""
        return _drafted(journal, self.path.with_suffix(".draft"))

    def back_up(self) -> None:
        mark = self.trail.mark()
        with closing(Journal(self.path)) as journal:
            with suppress(*_UNREADABLE), closing(Journal(self.backup)) as backup:
                if backup.head() == journal.head():
                    return
            with self.drafted(journal) as draft:
                # A save that went bad under a running daemon must not replace the good copy.
                if whole(draft):
                    put_in_place(draft, self.backup)
                    self.trail.trim(mark)


@contextmanager
def _drafted(journal: Journal, draft: Path) -> Iterator[Path]:
    draft.unlink(missing_ok=True)
    try:
        journal.copy_to(draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def whole(path: Path) -> Head | None:
    """Where the journal in that file stands, or None if it is damaged or missing."""
    if not path.exists():
        return None
    try:
        with closing(Journal(path)) as journal:
            return journal.verify()
    except _UNREADABLE as error:
        if is_the_machines_fault(error):
            raise
        log.warning("%s is damaged: %s", path, error)
        return None


def list_saves(folder: Path) -> list[Listed]:
    paths = {path.with_suffix(".sqlite") for end in _ENDINGS for path in folder.glob(f"saves/*/[!.]*{end}")}
    return [_listed(path) for path in sorted(paths)]


def _listed(path: Path) -> Listed:
    try:
        with closing(Journal(path)) as journal:
            head = journal.head()
            # A file that was copied or renamed by hand opens under its new name.
            name = head.name if stored_slug(head.name) == stored_slug(path.stem) else path.stem
            return Listed(head.game, name, head.revision, journal.undo_window(head.step).past[0].label)
    except Newer:
        return Listed(path.parent.name, path.stem, 0, "(from a newer version)")
    except (*_UNREADABLE, IndexError):
        return Listed(path.parent.name, path.stem, 0, "(damaged; opening it recovers what is whole)")


def unused_name(folder: Path, game: str) -> str:
    return next(name for n in itertools.count(1) if not Save(folder, game, name := f"Game {n}").exists())
