"""Writes files so that a power cut cannot tear them."""

import errno
import itertools
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path


def write_whole(path: Path, data: bytes | Iterable[bytes], *, durable: bool = True) -> None:
    """Replace a file in one step, readable by its owner alone."""
    if not path.parent.is_dir():
        # Said here, or the error would name the draft.
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(path.parent))
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        put_in_place(draft, path, durable=durable)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def room_aside(path: Path) -> Path:
    """A new folder beside a file, for what is left of it."""
    aside = next(each for n in itertools.count(1) if not (each := path.with_suffix(f".damaged-{n}")).exists())
    aside.mkdir(mode=0o700)
    return aside


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other threads and processes. SQLite's lock works on every system, and dies with its process."""
    with closing(sqlite3.connect(path, timeout=600, isolation_level=None)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def put_in_place(draft: Path, path: Path, *, durable: bool = True) -> None:
    if durable:
        sync(draft)
    draft.replace(path)
    # Windows cannot open a folder, and journals its renames anyway.
    if durable and os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
