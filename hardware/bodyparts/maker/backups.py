"""A backup of all saves: one ZIP file, with a copy of each journal as `saves/GAME/NAME.sqlite`.

Every call blocks, works a page at a time, and is safe while a daemon plays.
"""

import itertools
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.table.errors import Damaged, Malformed, Newer, TooLarge, Unsaved, saving
from bodyparts.table.journal import Journal
from bodyparts.table.records import Entry, Head, SentNote
from bodyparts.table.saves import LONGEST_NAME, Listed, Save, list_saves, whole
from bodyparts.table.seal import seal, unseal

# Of the ZIP file, and of all that it unpacks to. An evening's save is about 2 MB.
LARGEST = 1024**3

_MEMBER = re.compile(r"(?:.*/)?saves/([\w-]+)/([^/.][^/]*)\.sqlite")
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeDecodeError)


class Report(Struct):
    """Each save is given as "NAME (GAME)"."""

    copied: list[str] = []
    # Already here, move for move.
    present: list[str] = []
    # Damaged, or from a newer version.
    unreadable: list[str] = []

    def sentences(self, done: str) -> str:
        count = len(self.copied)
        said = [f"{done} {count} save{'s' * (count != 1)}."]
        if self.present:
            said.append(f"{len(self.present)} {'was' if len(self.present) == 1 else 'were'} here already.")
        if self.unreadable:
            said.append(f"Cannot read {', '.join(self.unreadable)}.")
        return " ".join(said)


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """In the data folder: /tmp may be memory, of which a Pi has little."""
    with saving():
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        scratch = TemporaryDirectory(dir=folder, prefix=".backup-", ignore_cleanup_errors=True)
    with scratch as name:
        yield Path(name)


def clear_workspaces(folder: Path) -> None:
    """Of backups that a power cut ended."""
    for leftover in folder.glob(".backup-*"):
        shutil.rmtree(leftover, ignore_errors=True)


def back_up(folder: Path, file: IO[bytes], *, with_notes: bool = False) -> Report:
    report, listed = Report(), list_saves(folder)
    if not listed:
        raise Refusal(f"There are no saves in {folder}. Is --data right?")
    with workspace(folder) as scratch, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for each in listed:
            copy = scratch / "copy.sqlite"
            if not (save := _copied(folder, each, copy)):
                report.unreadable.append(f"{each.name} ({each.game})")
            else:
                with saving():
                    _edit(copy, save.name, with_notes=with_notes)
                # With ZIP's own first date, since a Pi's clock may be anywhere.
                member = zipfile.ZipInfo(save.path.relative_to(folder).as_posix())
                member.compress_type = zipfile.ZIP_DEFLATED
                with copy.open("rb") as source, archive.open(member, "w") as target:
                    shutil.copyfileobj(source, target)
                report.copied.append(f"{save.name} ({save.game})")
            copy.unlink(missing_ok=True)
    return report


def _copied(folder: Path, listed: Listed, copy: Path) -> Save | None:
    try:
        save = Save(folder, listed.game, listed.name)
        with save.reading() as journal:
            try:
                journal.copy_to(copy)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                    raise Unsaved("No backup was made. The robot's disk is full. Export the saves instead.") from None
                raise
        return save if whole(copy) else None
    except (Damaged, Malformed, Newer):
        return None


def restore(folder: Path, file: IO[bytes]) -> Report:
    """It never replaces a save. One whose name is taken by another gets a number."""
    report = Report()
    try:
        with zipfile.ZipFile(file) as archive, workspace(folder) as scratch:
            members = [
                (member, found) for member in archive.infolist() if (found := _MEMBER.fullmatch(member.filename))
            ]
            if not members:
                raise Malformed("That ZIP file holds no saves. Choose one that the robot's backup made.")
            if sum(member.file_size for member, _ in members) > LARGEST:
                raise TooLarge(f"That backup unpacks to more than the limit of {LARGEST // 1024**2:,} MB.")
            for n, (member, found) in enumerate(members):
                copy = scratch / f"{n}.sqlite"
                with saving(), archive.open(member) as source, copy.open("xb") as target:
                    shutil.copyfileobj(source, target)
                try:
                    head = whole(copy)
                except Newer:
                    head = None
                if head is None or head.game != found[1]:
                    report.unreadable.append(f"{found[2]} ({found[1]})")
                elif _is_here(folder, head):
                    report.present.append(f"{head.name} ({head.game})")
                else:
                    report.copied.append(f"{_add(folder, copy, head).name} ({head.game})")
                copy.unlink(missing_ok=True)
    except _BROKEN_ZIP:
        kept = f" {report.sentences('Restored')}" if report.copied else ""
        raise Malformed(f"That is not a whole backup. Choose the ZIP file that the robot made.{kept}") from None
    return report


def _is_here(folder: Path, head: Head) -> bool:
    for each in list_saves(folder):
        if (each.game, each.revision) == (head.game, head.revision):
            with Save(folder, each.game, each.name).reading() as journal:
                if replace(journal.head(), name=head.name) == head:
                    return True
    return False


def _add(folder: Path, copy: Path, head: Head) -> Save:
    names = itertools.chain([head.name], (f"{head.name[: LONGEST_NAME - 8]} ({n})" for n in itertools.count(2)))
    save = next(each for name in names if not (each := Save(folder, head.game, name)).exists())
    with saving():
        _edit(copy, save.name, with_notes=True)
        with closing(Journal(copy)) as journal:
            save.add_imported(journal)
    return save


def _public_step(record: object) -> bytes:
    """Without the wording that only one player may read."""
    try:
        return seal(replace(unseal(record, Entry), private=None))
    except Damaged:
        # The story shows it as lost either way, and what is left of it may be private.
        return b""


def _edit(copy: Path, name: str, *, with_notes: bool) -> None:
    with closing(sqlite3.connect(copy)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = FILE")
        with db:
            head = unseal(db.execute("SELECT record FROM head").fetchone()[0], Head)
            db.execute("UPDATE head SET record = ?", (seal(replace(head, name=name)),))
            if not with_notes:
                db.create_function("blank", 1, lambda record: seal(replace(unseal(record, SentNote), text="")))
                db.execute("UPDATE notes SET record = blank(record)")
                db.create_function("public", 1, _public_step)
                for table in ("steps", "abandoned"):
                    db.execute(f"UPDATE {table} SET record = public(record)")
        if not with_notes:
            # The old text would otherwise stay in the file's unused pages.
            db.execute("VACUUM")
