"""Brings back a damaged save from whatever is whole, and never deletes what is not."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.table.files import put_in_place, room_aside
from bodyparts.table.journal import Journal
from bodyparts.table.records import FORMAT, Archive, TrailLine, Write
from bodyparts.table.saves import Save, whole

# Added to the revision after a recovery, since clients may have seen revisions that no file still holds.
RECOVERY_GAP = 10_000


def reached(save: Save, known: int) -> int:
    """The highest revision of this save that a client could have seen, and at least `known`."""
    on_trail = max([known, *(line.write.head.revision for line in save.trail.read()[0])])
    try:
        with save.reading() as journal:
            head = journal.head()
    except Refusal:
        return on_trail + RECOVERY_GAP
    # A countdown may have been paused, or have ended, while the disk was full.
    return max(on_trail, head.revision) + (2 if head.countdown else 0)


def mend(save: Save, floor: int, fresh: Callable[[], Archive]) -> str | None:
    """Check every file of the save, and say what had to be done. `fresh` is the last resort."""
    head, backup = whole(save.path), whole(save.backup)
    lines, unbroken = save.trail.read()
    spoilt = [save.backup] * (save.backup.exists() and not backup) + [save.trail.path] * (not unbroken)
    spare = max([backup.revision if backup else 0, *(line.write.head.revision for line in lines)])
    if head and head.revision >= spare:
        if not spoilt:
            return None
        aside = _set_aside(save, spoilt, lines)
        return f"A spare copy was damaged. The game is whole. The copy is in {aside}."

    base = save.path if head and (not backup or head.revision > backup.revision) else save.backup if backup else None
    with closing(_rebuild(base, lines, fresh)) as journal:
        rebuilt = journal.head()
        journal.commit(Write(replace(rebuilt, revision=max(floor, rebuilt.revision) + RECOVERY_GAP)))
        # Written before any file is moved, so that a full disk leaves the save as it was.
        with save.drafted(journal) as draft:
            aside = _set_aside(save, [*spoilt, save.path, *save.helpers], lines)
            put_in_place(draft, save.path)
    outcome = "The last whole state is back" if base or lines else "This is a new game, as nothing was whole"
    return f"The save was damaged. {outcome}. What was left of it is in {aside}."


def _rebuild(base: Path | None, lines: list[TrailLine], fresh: Callable[[], Archive]) -> Journal:
    if base:
        with closing(Journal(base)) as source:
            journal = source.scratch_copy()
    else:
        journal = Journal(None)
        journal.fill(Archive(FORMAT, replace(lines[0].write.head, revision=0), []) if lines else fresh())
    for line in lines:
        if line.write.head.revision > journal.head().revision:
            journal.catch_up(line)
    return journal


def _set_aside(save: Save, files: list[Path], lines: list[TrailLine]) -> Path:
    aside = room_aside(save.path)
    for file in filter(Path.exists, files):
        if file == save.trail.path:
            # Copied and not moved: its good lines may be the only record of the latest moves, if the power fails now.
            shutil.copy(file, aside)
            save.trail.rewrite(lines)
        else:
            file.rename(aside / file.name)
    return aside
