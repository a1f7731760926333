"""A save leaving and arriving: exports, imports and the story as Markdown."""

import re
from pathlib import Path

import msgspec
from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit.commands import LONGEST_NOTE
from bodyparts.table.errors import Malformed, Newer
from bodyparts.table.journal import UNDO_DEPTH
from bodyparts.table.json_input import load_json
from bodyparts.table.records import FORMAT, Archive
from bodyparts.table.saves import Save
from bodyparts.table.scene import scene_of
from bodyparts.table.setups import AnyGame, Games, find_game
from bodyparts.table.toml_input import LARGEST_TOML
from bodyparts.table.validate import is_control

LARGEST_IMPORT = 32 * 1024 * 1024
_HIGHEST_REVISION = 2**48
_LONGEST_COUNTDOWN_MS = 24 * 3600 * 1000


def export(save: Save, *, with_notes: bool = False) -> bytes:
    with save.reading() as journal:
        return json.encode(journal.archive(with_notes=with_notes)) + b"\n"


def import_save(folder: Path, games: Games, text: str, name: str | None = None) -> Save:
    """Add an export to the folder as a new save, after checking that all of it can be played."""
    archive = _archive_in(text)
    game = find_game(games, archive.head.game)
    try:
        _check_order(archive)
        _check_sizes(archive)
        msgspec.convert(archive.head.setup, game.setup_type)
        for step in archive.steps:
            if step.state is not None:
                scene_of(game, msgspec.convert(step.state, game.state_type), archive.head.countdown)
    except Exception as error:
        # The game's own code has met a state from outside, and may have raised anything.
        raise Malformed(f"That export is damaged: {printable(str(error)[:200]).rstrip('.')}.") from None
    save = Save(folder, game.name, name or archive.head.name)
    save.create(replace(archive, head=replace(archive.head, game=game.name)))
    return save


def _archive_in(text: str) -> Archive:
    data = load_json(text)
    if not isinstance(data, dict) or not isinstance(data.get("format"), int) or data["format"] < 1:
        raise Malformed("That is not an exported save. Make one with `bodyparts saves export`.")
    if data["format"] > FORMAT:
        raise Newer("That export")
    try:
        return msgspec.convert(data, Archive)
    except (ValueError, msgspec.ValidationError) as error:
        raise Malformed(f"That export is damaged: {printable(str(error)[:200])}.") from None


def _check_order(archive: Archive) -> None:
    head = archive.head
    for ids in ([step.entry.id for step in archive.steps], [note.id for note in archive.notes]):
        if ids != sorted(set(ids)) or not all(0 < n <= head.revision <= _HIGHEST_REVISION for n in ids):
            raise ValueError("its steps or notes are out of order")
    line = [step.entry.id for step in archive.steps if not step.abandoned]
    whole = [step.entry.id for step in archive.steps if step.state is not None]
    if head.step not in whole or line[-len(whole) :] != whole:
        raise ValueError("some of its latest states are missing")
    if len(whole) > 2 * UNDO_DEPTH:
        raise ValueError("it has more states than a save keeps")


def _check_sizes(archive: Archive) -> None:
    """What every view and screen will carry must be no larger than play could have made it."""
    records = [archive.head, *archive.notes, *archive.steps]
    texts = [*(step.entry.label for step in archive.steps), *(note.text for note in archive.notes)]
    if max(len(json.encode(each)) for each in records) > LARGEST_TOML or max(map(len, texts)) > LONGEST_NOTE:
        raise ValueError("a step or a note is too long")
    countdowns = [archive.head.countdown, *(step.entry.swap.countdown for step in archive.steps if step.entry.swap)]
    if not all(0 < each.remaining_ms <= _LONGEST_COUNTDOWN_MS for each in countdowns if each):
        raise ValueError("a countdown is out of range")
    if not all(0 <= note.cost <= LONGEST_NOTE for note in archive.notes):
        raise ValueError("the cost of a note is out of range")


def printable(text: str) -> str:
    """An imported save's labels are anyone's, and must not drive a terminal."""
    return "".join(" " if is_control(c) else c for c in text)


def _plain(text: str) -> str:
    """Text that Markdown and a terminal both show as it is."""
    return re.sub(r"[\\`*_\[\]<>&~|#]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", printable(text))


def recap(save: Save, game: AnyGame) -> str:
    """The story so far. Undone steps and private notes are no part of it."""
    with save.reading() as journal:
        lines = [f"- {_plain(entry.label)}" for entry in journal.story()]
        return "\n".join([f"# {_plain(game.title)}: {_plain(journal.head().name)}", "", *lines, ""])
