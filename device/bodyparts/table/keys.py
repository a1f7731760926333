"""What belongs to the data folder and not to a game: tokens, the join code, and which save is open."""

import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec import DecodeError, Struct, field, json
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM, Viewer
from bodyparts.table.errors import Damaged, Newer
from bodyparts.table.files import room_aside, write_whole
from bodyparts.table.records import FORMAT
from bodyparts.table.saves import list_saves
from bodyparts.table.seal import seal, unseal

_FILES = ("host.json", "host.backup")
# No 0, O, 1, I or L, which are misread on a small screen.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def matches(secret: str, guess: str) -> bool:
    return secrets.compare_digest(secret.encode(), guess.encode(errors="replace"))


class Stay(Struct, frozen=True, array_like=True):
    """The revisions for which a phone was that person. It reads what was written to them then, and nothing else."""

    person: str
    after: int
    until: int | None = None


class Phone(Struct, frozen=True, omit_defaults=True):
    """A token, and whose it is."""

    # Empty once the phone has lost its seat to a change of table. Its notes are then kept for a return.
    token: str
    # Where it sits or last sat, and under what name.
    seat: str
    name: str = ""
    # Empty when it is nobody at this table.
    person: str = ""
    stays: tuple[Stay, ...] = ()
    # The id of the claim that made it, so that the claim can be repeated.
    claim: str = ""
    # It has asked for `person`'s seat, and the GM has not answered.
    waiting: bool = False
    # Its person has left the table.
    left: bool = False
    # It kept its number at a new table, so `name` may be someone else's.
    by_number: bool = False


class Keys(Struct, frozen=True):
    format: int = FORMAT
    gm_token: str = field(default_factory=new_token)
    join_code: str = field(default_factory=new_code)
    # Each taken seat's token.
    seats: dict[str, str] = {}
    # Nobody reads a seat's notes up to this revision: the first release freed it then, or these keys were lost.
    freed: dict[str, int] = {}
    game: str | None = None
    # The save that each game last had open.
    saves: dict[str, str] = {}
    # The revision when this file was last written.
    revision: int = 0
    sound: bool = True
    phones: tuple[Phone, ...] = ()
    # The lineage of the open save, and its players' names.
    lineage: str = ""
    names: tuple[str, ...] = ()
    # The revision at which a phone last stopped being each person. The next one reads only what came later.
    released: dict[str, int] = {}
    # The latest tokens to be revoked, and what to tell each.
    revoked: dict[str, str] = {}

    def holder(self, token: str) -> Viewer | None:
        holders = [(self.gm_token, GM)]
        holders += [(secret, Viewer("seat", player, secret)) for player, secret in self.seats.items()]
        holders += [(phone.token, Viewer("guest", None, phone.token)) for phone in self.phones if phone.token]
        found = [viewer for secret, viewer in holders if matches(secret, token)]
        return found[0] if found else None


class KeyStore:
    """The keys in force. A change is on disk before it counts."""

    def __init__(self, folder: Path, on_disk: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        self.keys = Keys()
        self._folder = folder
        self._on_disk = on_disk

    async def write(self, keys: Keys) -> None:
        await self._on_disk(lambda: write_keys(self._folder, keys))

    async def keep(self, keys: Keys) -> None:
        await self.write(keys)
        self.keys = keys

    async def change(self, **changes: object) -> None:
        await self.keep(replace(self.keys, **changes))


class _Versioned(Struct):
    format: int


def _read(path: Path) -> Keys | None:
    try:
        data = path.read_bytes()
        if json.decode(data, type=_Versioned).format > FORMAT:
            raise Newer(path)
        return unseal(data, Keys)
    except (FileNotFoundError, Damaged, DecodeError, UnicodeDecodeError, RecursionError):
        return None


def read_keys(folder: Path) -> Keys | None:
    return next(filter(None, (_read(folder / name) for name in _FILES)), None)


def write_keys(folder: Path, keys: Keys) -> None:
    # The spare first, so that a failure leaves the file that counts as it was.
    write_whole(folder / _FILES[1], seal(keys), durable=False)
    write_whole(folder / _FILES[0], seal(keys))


def mend_keys(folder: Path) -> tuple[Keys, str | None]:
    """The folder's keys, new ones if none are whole, and what the GM should know of that."""
    found = {folder / name: _read(folder / name) for name in _FILES}
    keys = next(filter(None, found.values()), None)
    spoilt = [path for path, read in found.items() if path.exists() and not read]
    if not spoilt:
        return keys or _from_saves(folder, hide_notes=False), None
    aside = room_aside(folder / _FILES[0])
    for path in spoilt:
        path.rename(aside / path.name)
    outcome = "Nothing was lost" if keys else "Everyone must join again"
    notice = f"The file of seats was damaged. {outcome}. It is in {aside}."
    return keys or _from_saves(folder, hide_notes=True), notice


def _from_saves(folder: Path, *, hide_notes: bool) -> Keys:
    """Revisions grow from save to save, so the highest is the one that was last played."""
    saves = sorted(list_saves(folder), key=lambda save: save.revision)
    if not saves:
        return Keys()
    newest = saves[-1]
    # Nothing says any more who held the seats, so no new holder sees their notes.
    freed = {f"player-{n}": newest.revision for n in range(1, 7) if hide_notes}
    return Keys(game=newest.game, saves={s.game: s.name for s in saves}, revision=newest.revision, freed=freed)


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Hold the folder until the result is closed. SQLite's lock works on every system, and dies with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite3.connect(folder / "lock", timeout=0, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Cannot use {folder} as the data folder ({error}). Choose another with --data.") from None
    try:
        # On a read-only disk SQLite takes a shared lock, at the first read. That too keeps a writer out.
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; SELECT * FROM sqlite_master")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise Refusal(f"Cannot write in {folder} ({error}). Choose another folder with --data.") from None
        raise Refusal(
            f"Another daemon is already running on {folder}. Stop it, or give this one its own --data."
        ) from None
    return lock
