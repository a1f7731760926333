"""The ways in which a request can be turned down, besides the rules' own `Refusal`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bodyparts.gamekit import Refusal


class Malformed(Refusal):
    """It cannot be understood."""


class TooLarge(Refusal):
    """It is past a stated limit of size."""


class Unknown(Refusal):
    """There is no token, or it is nobody's."""


class Stale(Refusal):
    """The table has changed since the sender looked, and the command would not do what they saw."""


class Forbidden(Refusal):
    """It is not the sender's to do."""


class Unsaved(Refusal):
    """The disk would not take it, so it did not happen."""


class Damaged(Refusal):
    """What a file holds is not what was written."""


class Newer(Refusal):
    def __init__(self, what: object) -> None:
        super().__init__(f"{what} is from a newer version of Body Parts, and was left untouched. Upgrade to open it.")


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Say which file, or line, a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def is_the_machines_fault(error: Exception) -> bool:
    """Whether the disk or the system caused it, so that the file itself may be sound."""
    causes = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")
    return isinstance(error, OSError) or getattr(error, "sqlite_errorname", "").startswith(causes)


@contextmanager
def saving() -> Iterator[None]:
    """Turn what the disk says into what the GM can do. The first two sentences fit on the chest."""
    try:
        yield
    except (OSError, sqlite3.Error, Damaged) as error:
        if is_the_machines_fault(error):
            cause = getattr(error, "strerror", None) or error
            raise Unsaved(f"Not saved. The disk is full or read-only. Make room, and try again ({cause}).") from error
        raise Unsaved(f"Not saved. Restart the robot to mend its save. The file is damaged ({error}).") from error
