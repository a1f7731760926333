"""The recap as Markdown. Programs read it too, so its list items are the steps' labels, one each, and nothing else."""

import re
from collections.abc import Iterator

from bodyparts.table.exporting import Chunks, joined, printable
from bodyparts.table.recap.reading import Reading
from bodyparts.table.recap.story import Chapters, Source, settled
from bodyparts.table.recap.summing import Summing
from bodyparts.table.records import SceneShown, SentNote
from bodyparts.table.saves import Save
from bodyparts.table.setups import AnyGame

# What has a meaning anywhere in a line, and what starts a list, a rule or a heading at the start of one.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def markdown_chunks(save: Save, game: AnyGame) -> Chunks:
    with save.reading() as journal, journal.snapshot():
        yield from joined(piece.encode() for piece in _document(Reading(journal, game)))


def _document(reading: Reading) -> Iterator[str]:
    yield f"# {_text(reading.game.title)}: {_text(reading.head.name)}\n\n"
    summing, chapters = Summing(reading), Chapters()
    written: list[str] = []

    def listing() -> Iterator[Source]:
        """The list has corrections as steps of their own, and the sums have them in place."""
        for source in reading.everything():
            written.extend(_step(source, chapters))
            yield source

    for _ in summing.watching(settled(listing())):
        yield from written
        written.clear()
    yield from written
    if summing.played:
        yield from _closing(reading, summing)


def _step(source: Source, chapters: Chapters) -> Iterator[str]:
    if isinstance(source, SentNote):
        parties = f"{_text(source.sender_name)} to {_text(source.to_name)}"
        yield (
            f"- {_text(source.announcement)}\n" if source.announcement else _quoted(f"{parties}: {_text(source.text)}")
        )
        return
    # A chapter in which nothing is played has no heading.
    if (source.told or (source.beat and source.beat.fold)) and (title := chapters.started_by(source)):
        yield f"\n## {_text(title)}\n\n"
    yield f"- {_text(source.label)}\n"
    if isinstance(source.told, SceneShown) and source.told.text:
        yield _quoted(*map(_text, source.told.text.split("\n\n")))


def _quoted(*paragraphs: str) -> str:
    """Within the list item above it."""
    return "  >\n".join(f"  > {each}\n" for each in paragraphs) + "\n"


def _closing(reading: Reading, summing: Summing) -> Iterator[str]:
    if cast := [*reading.present.cast.values(), *summing.leavers()]:
        yield "\n## The cast\n"
        yield from (f"\n{_text(f'{name} ({role})' if role else name)}\n" for name, role in cast)
    if reading.present.standing:
        yield "\n## How things stand\n"
        yield from (f"\n{_text(line)}\n" for line in reading.present.standing)
    if prizes := summing.prizes():
        yield "\n## Awards\n"
        yield from (f"\n{_text(f'{each.title}: {each.winners}. {each.why}')}\n" for each in prizes)
        yield f"\n{summing.caveat}\n" * bool(summing.caveat)


def _text(text: str) -> str:
    """Text that Markdown and a terminal both show as it is. Leading spaces would hide a list, or make code."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))
