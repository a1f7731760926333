"""A save as JSON, written a piece at a time."""

from collections.abc import Generator, Iterable, Iterator

from msgspec import json
from msgspec.structs import replace

from bodyparts.table.records import FORMAT, ExportedStep
from bodyparts.table.saves import Save
from bodyparts.table.validate import is_control

_CHUNK = 32 * 1024

Chunks = Generator[bytes, None, None]


def export_chunks(save: Save, *, with_notes: bool = False) -> Chunks:
    """Whatever is wrong with the save is raised before the first chunk."""
    with save.reading() as journal, journal.snapshot():
        journal.verify_checksums()
        # The costs stay either way, since the cards are reckoned from them.
        notes = (each if with_notes else replace(each, text="") for each in journal.each_note())
        steps = (each if with_notes else _without_private(each) for each in journal.exported_steps())
        yield from joined(
            [b'{"format":%d,"head":%s,"steps":[' % (FORMAT, json.encode(journal.head()))],
            _listed(steps),
            [b'],"notes":['],
            _listed(notes),
            [b'],"desk":%s,"adventure":%s}\n' % (json.encode(journal.desk()), json.encode(journal.adventure()))],
        )


def _without_private(step: ExportedStep) -> ExportedStep:
    return replace(step, entry=replace(step.entry, private=None)) if step.entry.private else step


def _listed(records: Iterable[object]) -> Iterator[bytes]:
    return (b"," * bool(n) + json.encode(record) for n, record in enumerate(records))


def joined(*parts: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for part in parts:
        for piece in part:
            chunk += piece
            if len(chunk) >= _CHUNK:
                yield bytes(chunk)
                chunk.clear()
    if chunk:
        yield bytes(chunk)


def printable(text: str) -> str:
    """An imported save's labels are anyone's, and must not drive a terminal."""
    return text if text.isprintable() else "".join(" " if is_control(c) else c for c in text)
