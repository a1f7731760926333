"""The lobby's journal, `NAME.lobby`, which lies beside its save and is opened in its place. Every call blocks.

The save stays as it began until the lobby is over, and is then replaced in one step. Whichever of the two has the
higher revision counts, so a power cut at any moment leaves either the lobby or the game.
"""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.gamekit.roster import Introduce
from bodyparts.table.commands import verb
from bodyparts.table.errors import Damaged, is_the_machines_fault
from bodyparts.table.files import put_in_place
from bodyparts.table.journal import Journal, UndoWindow
from bodyparts.table.lobby.prelude import Prelude
from bodyparts.table.lobby.seats import AnyLobby
from bodyparts.table.opening import Opened, open_save, resume
from bodyparts.table.records import Archive, Head
from bodyparts.table.recovery import RECOVERY_GAP
from bodyparts.table.saves import Save, opening, whole
from bodyparts.table.setups import AnyGame
from bodyparts.table.states import to_stored
from bodyparts.table.table import Services, Table

log = logging.getLogger(__name__)

# The source of the first step of a save that its lobby made.
LOBBY = "lobby"
_LOST = "The lobby could not be read, so the table is as it was before. Open the lobby again."


def _path(save: Save) -> Path:
    return save.path.with_suffix(".lobby")


def _remove(path: Path) -> None:
    for ending in ("-wal", "-shm", ""):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def discard(save: Save) -> None:
    """One that is left behind does no harm, since its save is the later."""
    with suppress(OSError):
        _remove(_path(save))


def reached(save: Save, known: int) -> int:
    """The highest revision of the save's lobby that a client could have seen, and at least `known`."""
    head = whole(_path(save))
    # A countdown may have been paused, or have ended, while the disk was full.
    return max(known, head.revision + 2 if head else 0)


def _write(save: Save, archive: Archive, papers_of: Table, path: Path, make_way: Callable[[], None]) -> None:
    with closing(Journal(None)) as journal:
        journal.fill(replace(archive, desk=papers_of.papers.desk, adventure=papers_of.papers.adventure))
        with save.drafted(journal) as draft:
            make_way()
            put_in_place(draft, path)


def create(save: Save, table: Table, prelude: Prelude, lobby: AnyLobby, services: Services) -> None:
    archive = opening(prelude, save.name, prelude.table, services.dice, table.head.revision + 1)
    [first] = archive.steps
    first = replace(first, entry=replace(first.entry, label="The lobby opened"), state=to_stored(prelude, lobby))
    _write(save, replace(archive, steps=[first]), table, _path(save), lambda: _remove(_path(save)))


def _begin(save: Save, table: Table, prelude: Prelude, services: Services, floor: int) -> None:
    """Replace the save by the game that the lobby has set up."""
    lobby: AnyLobby = table.state  # type: ignore[assignment]
    revision = max(floor, table.head.revision + 1)
    archive = opening(prelude.game, save.name, prelude.setup_of(lobby), services.dice, revision)
    [first] = archive.steps
    # If nobody came, the table offers its lobby again.
    first = replace(first, entry=replace(first.entry, source=LOBBY if lobby.guests else ""))

    def make_way() -> None:
        for spare in (save.backup, save.trail.path, *save.helpers):
            spare.unlink(missing_ok=True)

    _write(save, replace(archive, steps=[first]), table, save.path, make_way)


def is_unplayed(window: UndoWindow) -> bool:
    """Giving one's name is not play."""
    *later, first = window.past
    return not (window.ahead or first.command) and all(each.command.get("do") == verb(Introduce) for each in later)


def _unplayed(save: Save) -> Head | None:
    if not (head := whole(save.path)):
        return None
    with closing(Journal(save.path)) as journal:
        window = journal.undo_window(head.step)
    return head if is_unplayed(window) else None


def _open_lobby(save: Save, game: AnyGame, services: Services, floor: int) -> Opened | None:
    """None if the save is to be opened."""
    if not (head := whole(_path(save))):
        raise Damaged("its lobby is not whole")
    if not (began := _unplayed(save)):
        discard(save)
        return None
    if not (game.first_evening and began.revision < head.revision and began.setup == head.setup):
        return None
    prelude = Prelude(game, msgspec.convert(head.setup, game.setup_type))
    with ExitStack() as unless_opened:
        journal = unless_opened.enter_context(closing(Journal(_path(save))))
        table = Table(prelude, journal, services)
        if getattr(table.state, "phase", None) == "over":
            _begin(save, table, prelude, services, floor)
            return None
        unsaved = resume(table, journal, floor)
        unless_opened.pop_all()
    return Opened(save, table, [], unsaved)


def open_table(save: Save, game: AnyGame, setup: Struct | None, services: Services, floor: int) -> Opened:
    """As `open_save`, but a lobby that is open comes first, and one that is over begins its game."""
    if not _path(save).exists():
        return open_save(save, game, setup, services, floor)
    try:
        return _open_lobby(save, game, services, floor) or open_save(save, game, setup, services, floor)
    except (Damaged, Refusal, sqlite3.DatabaseError, msgspec.ValidationError) as error:
        if is_the_machines_fault(error):
            raise
        log.warning("The lobby of '%s' was dropped: %s", save.name, error)
    opened = open_save(save, game, setup, services, floor + RECOVERY_GAP)
    discard(save)
    opened.notices.append(_LOST)
    return opened
