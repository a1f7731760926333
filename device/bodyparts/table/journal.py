"""One save's SQLite journal. Every call blocks, so the table makes them on its disk thread."""

import heapq
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Raw, json
from msgspec.structs import astuple, replace

from bodyparts.table.desk.adventure import Adventure
from bodyparts.table.errors import Damaged, Newer
from bodyparts.table.records import FORMAT, Archive, Desk, Entry, ExportedStep, Head, Loaded, SentNote, TrailLine, Write
from bodyparts.table.seal import seal, unseal

UNDO_DEPTH = 500
STORY_LENGTH = 20
RECEIPTS_KEPT = 20_000
# The system caches the file anyway. With SQLite's usual 2 MB for each connection, memory grew with the save.
_SMALL_CACHE = "PRAGMA cache_size = -256"

# The rows of the table `head`. The last two are missing until something is kept in them.
_HEAD, _DESK, _ADVENTURE = 1, 2, 3

_COPY_PAGES = 128

_TABLES = (
    "CREATE TABLE head (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    # Undone and then replaced. They lie apart, so that no command has to step over them.
    "CREATE TABLE abandoned (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE states (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE receipts (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE)",
)


@dataclass(frozen=True)
class UndoWindow:
    """The steps on either side of the head."""

    # The latest first, so the first is the one that undo takes back.
    past: list[Entry]
    can_undo: bool
    ahead: Entry | None


def _connect(path: Path, options: str, script: str = "") -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, check_same_thread=False, timeout=2)
    try:
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise Newer(path)
        db.execute(_SMALL_CACHE)
        db.executescript(script)
    except BaseException:
        db.close()
        raise
    return db


def _reader(path: Path) -> sqlite3.Connection:
    """One that needs no room on the disk."""
    if not Path(f"{path}-wal").exists():
        # Nobody is playing it, and SQLite would otherwise make its helper files.
        return _connect(path, "mode=ro&immutable=1")
    try:
        return _connect(path, "mode=ro")
    except sqlite3.OperationalError:
        # The WAL's index is then built in memory.
        return _connect(path, "mode=ro&readonly_shm=1")


class Journal:
    """A file is only read until the first commit, so a game can be looked at on a disk that takes no writes."""

    def __init__(self, path: Path | None, on_commit: Callable[[TrailLine], None] | None = None) -> None:
        """With no path it is a scratch journal, which SQLite keeps in memory and spills to a nameless file past 2 MB.

        `on_commit` hears of each revision once it is committed.
        """
        self._path = path
        self._on_commit = on_commit
        self._temporary = path is None
        self._open = None if path else sqlite3.connect("", check_same_thread=False)
        self._writing = False

    @property
    def _db(self) -> sqlite3.Connection:
        if self._open is None:
            assert self._path
            self._open = _reader(self._path)
        return self._open

    def make_writable(self) -> None:
        if self._path and not self._writing:
            self.close()
            self._open = _connect(self._path, "mode=rw", "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
            self._writing = True

    def close(self) -> None:
        if self._open:
            self._open.close()
        self._open, self._writing = None, False

    def fill(self, archive: Archive) -> None:
        """Make a scratch journal hold a whole save."""
        self.create_tables()
        self.set_head(archive.head)
        self.add_steps(archive.steps)
        self.add_notes(archive.notes)
        self.set_desk(archive.desk, archive.adventure)

    def create_tables(self) -> None:
        self._db.executescript(";".join((f"PRAGMA user_version = {FORMAT}", *_TABLES)))

    def set_head(self, head: Head) -> None:
        with self._db:
            self._put("head", [(_HEAD, head)])

    def set_desk(self, desk: Desk, adventure: Adventure | None) -> None:
        with self._db:
            self._put("head", [(_DESK, desk), (_ADVENTURE, Loaded(adventure))])

    def add_steps(self, steps: Iterable[ExportedStep]) -> None:
        with self._db:
            for step in steps:
                self._put("abandoned" if step.abandoned else "steps", [(step.entry.id, step.entry)])
                if step.state is not None:
                    self._put("states", [(step.entry.id, step.state)])

    def add_notes(self, notes: Iterable[SentNote]) -> None:
        with self._db:
            self._put("notes", ((note.id, note) for note in notes))

    def commit(self, write: Write) -> UndoWindow:
        self.make_writable()
        try:
            with self._db:
                before = self._apply(write)
                undo_window, state = self.undo_window(write.head.step), self.state(write.head.step)
        except sqlite3.Error:
            # The next try opens the file afresh, since one opened on a read-only disk stays read-only.
            self._writing = False
            raise
        if self._on_commit and write.head.revision > before.revision:
            self._on_commit(TrailLine(before.revision, replace(write, state=Raw(state))))
        return undo_window

    def catch_up(self, line: TrailLine) -> None:
        """Commit again what another journal wrote. If steps are missing before it, undo will stop here."""
        write, step = line.write, line.write.head.step
        with self._db:
            before = self._apply(write)
            if before.revision != line.after or not self._ids("states WHERE id = ?", step):
                self._abandon(step)
                if not self._ids("steps WHERE id = ?", step):
                    self._put("steps", [(step, Entry(step, "Recovered from a damaged save"))])
                self._db.execute("DELETE FROM states")
                self._put("states", [(step, write.state)])

    def _apply(self, write: Write) -> Head:
        before, revision = self.head(), write.head.revision
        if write.entry:
            self._abandon(before.step)
            self._put("steps", [(write.entry.id, write.entry)])
            self._put("states", [(write.entry.id, write.state)])
            # Counted among the steps, whose rows are small: the states would each cost a page to pass.
            oldest = "SELECT id FROM steps ORDER BY id DESC LIMIT 1 OFFSET ?"
            self._db.execute(f"DELETE FROM states WHERE id < ({oldest})", (UNDO_DEPTH,))
        if write.amended:
            self._db.execute("UPDATE steps SET record = ? WHERE id = ?", (seal(write.amended), write.amended.id))
        if write.note:
            self._put("notes", [(write.note.id, write.note)])
        if write.desk:
            self._put("head", [(_DESK, write.desk)])
        if write.loaded:
            self._put("head", [(_ADVENTURE, write.loaded)])
        if write.receipt:
            self._db.execute("DELETE FROM receipts WHERE id <= ?", (revision - RECEIPTS_KEPT,))
            self._db.execute("REPLACE INTO receipts VALUES (?, ?)", (revision, write.receipt))
        self._put("head", [(_HEAD, write.head)])
        return before

    def _abandon(self, after: int) -> None:
        if self._db.execute("REPLACE INTO abandoned SELECT * FROM steps WHERE id > ?", (after,)).rowcount:
            self._db.execute("DELETE FROM steps WHERE id > ?", (after,))
            self._db.execute("DELETE FROM states WHERE id > ?", (after,))

    def _put(self, table: str, rows: Iterable[tuple[int, object]]) -> None:
        self._db.executemany(f"REPLACE INTO {table} VALUES (?, ?)", ((n, seal(record)) for n, record in rows))

    def _ids(self, rows: str, *values: object) -> list[int]:
        return [row[0] for row in self._db.execute(f"SELECT id FROM {rows}", values)]

    def _record(self, table: str, n: int) -> object:
        row = self._db.execute(f"SELECT record FROM {table} WHERE id = ?", (n,)).fetchone()
        return row and row[0]

    def head(self) -> Head:
        return unseal(self._record("head", _HEAD), Head)

    def desk(self) -> Desk:
        record = self._record("head", _DESK)
        return Desk() if record is None else unseal(record, Desk)

    def adventure(self) -> Adventure | None:
        record = self._record("head", _ADVENTURE)
        return None if record is None else unseal(record, Loaded).adventure

    def state(self, step: int) -> bytes:
        return bytes(unseal(self._record("states", step), Raw))

    def undo_window(self, step: int) -> UndoWindow:
        past = self._entries("steps WHERE id <= ? ORDER BY id DESC LIMIT ?", step, STORY_LENGTH)
        ahead = self._entries("steps WHERE id > ? ORDER BY id LIMIT 1", step)
        return UndoWindow(past, bool(self._ids("states WHERE id < ? LIMIT 1", step)), ahead[0] if ahead else None)

    def story(self, last: int | None = None) -> Iterator[Entry]:
        """Every step that stands, or the last so many, oldest first."""
        if last is None:
            return self._each_entry("steps WHERE id <= ? ORDER BY id", self.head().step)
        return reversed(self._entries("steps WHERE id <= ? ORDER BY id DESC LIMIT ?", self.head().step, last))

    def story_length(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM steps WHERE id <= ?", (self.head().step,)).fetchone()[0])

    def _entries(self, rows: str, *values: int) -> list[Entry]:
        return list(self._each_entry(rows, *values))

    def _each_entry(self, rows: str, *values: int) -> Iterator[Entry]:
        return (_entry(*row) for row in self._db.execute(f"SELECT id, record FROM {rows}", values))

    def notes(self, after: int = 0) -> list[SentNote]:
        """Equal seats and names share one string, since the open save's notes all stay in memory."""
        shared: dict[str, str] = {}

        def compact(note: SentNote) -> SentNote:
            values: Iterator[Any] = (
                shared.setdefault(value, value) if isinstance(value, str) and value is not note.text else value
                for value in astuple(note)
            )
            return SentNote(*values)

        return [compact(note) for note in self.each_note(after)]

    def each_note(self, after: int = 0) -> Iterator[SentNote]:
        rows = self._db.execute("SELECT record FROM notes WHERE id > ? ORDER BY id", (after,))
        return (unseal(row[0], SentNote) for row in rows)

    def receipt(self, key: str) -> int | None:
        return next(iter(self._ids("receipts WHERE key = ?", key)), None)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """All reads within it see one revision, though a daemon plays on meanwhile."""
        self._db.execute("BEGIN")
        with self._db:
            yield

    def exported_steps(self) -> Iterator[ExportedStep]:
        """Every step that was ever played, in order."""
        states = set(self._ids("states"))
        standing = (
            ExportedStep(entry, state=json.decode(self.state(entry.id)) if entry.id in states else None)
            for entry in self._each_entry("steps ORDER BY id")
        )
        abandoned = (ExportedStep(entry, abandoned=True) for entry in self._each_entry("abandoned ORDER BY id"))
        return heapq.merge(standing, abandoned, key=lambda step: step.entry.id)

    def verify_checksums(self) -> None:
        """Of the desk, the adventure, and every state and note. Raises `Damaged`."""
        self.desk()
        self.adventure()
        for step in self._ids("states"):
            self.state(step)
        for _ in self.each_note():
            pass

    def verify(self) -> Head:
        """Read all that play, undo and redo can reach. Raises `Damaged`, or an error of SQLite's."""
        if self._db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise Damaged("its pages are out of order")
        if not {row[0] for row in self._db.execute("SELECT sql FROM sqlite_master")} >= set(_TABLES):
            raise Damaged("its tables are not those of a save")
        head, states = self.head(), self._ids("states ORDER BY id DESC")
        latest = "SELECT id, record FROM steps ORDER BY id DESC LIMIT ?"
        steps = self._db.execute(latest, (len(states) + STORY_LENGTH,)).fetchall()
        if head.step not in states or states != [n for n, _ in steps[: len(states)]]:
            raise Damaged("its states and its steps differ")
        if any(unseal(record, Entry).id != n for n, record in steps):
            raise Damaged("its steps are out of order")
        if any(self._ids(f"{table} WHERE id > ?", head.revision) for table in ("steps", "notes", "receipts")):
            raise Damaged("it holds moves from after its latest")
        self.verify_checksums()
        return head

    def scratch_copy(self) -> "Journal":
        copy = Journal(None)
        self._db.backup(copy._db)
        return copy

    def copy_to(self, draft: Path) -> None:
        """Write it all to a new file, which is the caller's to sync and put in place."""
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {_SMALL_CACHE}")
            # In pieces, between which an import can give way. A save in play is copied at once, or each move would
            # start the copy again.
            self._db.backup(copy, pages=_COPY_PAGES if self._temporary else -1, progress=lambda *_: None)


def _entry(n: int, record: object) -> Entry:
    try:
        return unseal(record, Entry)
    except Damaged:
        # Too old for `verify` to read. One lost line must not cost the rest of the story.
        return Entry(n, "(a step that was lost to damage)")
