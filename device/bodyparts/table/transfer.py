"""Exports, imports and recaps that are held whole in memory. The daemon and the commands stream them instead."""

import io
from pathlib import Path

from bodyparts.table.exporting import export_chunks
from bodyparts.table.importing import import_file
from bodyparts.table.recap.markdown import markdown_chunks
from bodyparts.table.saves import Save
from bodyparts.table.setups import AnyGame, Games


def export(save: Save, *, with_notes: bool = False) -> bytes:
    return b"".join(export_chunks(save, with_notes=with_notes))


def import_save(folder: Path, games: Games, text: str, name: str | None = None) -> Save:
    return import_file(folder, games, io.BytesIO(text.encode()), name)


def recap(save: Save, game: AnyGame) -> str:
    return b"".join(markdown_chunks(save, game)).decode()
