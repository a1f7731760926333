"""`NAME.last`: a second record of each revision since the backup, one to a line.

The backup and these lines rebuild a journal exactly. They also show when SQLite has silently dropped
the end of a damaged WAL. They are not synced, because the journal is what is durable.
"""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from bodyparts.table.errors import Damaged
from bodyparts.table.files import write_whole
from bodyparts.table.records import TrailLine
from bodyparts.table.seal import seal, unseal

log = logging.getLogger(__name__)


class Trail:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The disk thread adds while the copier's thread trims.
        self._lock = threading.Lock()

    def add(self, line: TrailLine) -> None:
        # The line break comes first, so that a torn line cannot spoil the next.
        sealed = b"\n" + seal(line)
        try:
            with self._lock, self.path.open("ab", buffering=0) as file:
                end = file.tell()
                if file.write(sealed) != len(sealed):
                    file.truncate(end)
        except OSError as error:
            log.warning("A spare copy of the move was not written: %s", error)

    def _bytes(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""

    def read(self) -> tuple[list[TrailLine], bool]:
        """The lines that are whole, and whether all of them are."""
        written, lines = list(filter(None, self._bytes().split(b"\n"))), []
        for line in written:
            with suppress(Damaged):
                lines.append(unseal(line, TrailLine))
        return lines, len(lines) == len(written)

    def mark(self) -> int:
        """Where the latest line starts."""
        with self._lock:
            return max(0, self._bytes().rfind(b"\n"))

    def trim(self, mark: int) -> None:
        if mark:
            with self._lock:
                write_whole(self.path, self._bytes()[mark:], durable=False)

    def rewrite(self, lines: list[TrailLine]) -> None:
        write_whole(self.path, b"".join(b"\n" + seal(line) for line in lines))
