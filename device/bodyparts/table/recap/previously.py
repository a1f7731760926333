"""A few lines that remind a table where it left off."""

from collections import deque

from msgspec import Struct

from bodyparts.gamekit import shorten
from bodyparts.table.recap.reading import Reading
from bodyparts.table.recap.story import Chapter, Line, passages, settled
from bodyparts.table.records import Narration, Reveal, SceneShown
from bodyparts.table.saves import Save
from bodyparts.table.setups import AnyGame

STEPS_READ = 120
LINES_SHOWN = 3
LONGEST_LINE = 220


class Previously(Struct, frozen=True):
    """All of it is public."""

    title: str
    # The chapter and the scene.
    place: str
    lines: list[str]
    standing: list[str]


def previously(save: Save, game: AnyGame) -> Previously | None:
    """None until something has happened. It reads only the latest steps."""
    chapter = scene = ""
    lines: deque[str] = deque(maxlen=LINES_SHOWN)
    with save.reading() as journal, journal.snapshot():
        reading = Reading(journal, game)
        for passage in passages(settled(reading.steps(STEPS_READ))):
            match passage:
                case Chapter(title):
                    chapter = title
                case SceneShown(title=title):
                    scene = title
                case Narration(text) | Reveal(text) | Line(text, notable=True):
                    lines.append(shorten(" ".join(text.split()), LONGEST_LINE))
    if not (lines or scene):
        return None
    place, standing = ": ".join(filter(None, (chapter, scene))), reading.present.standing[:LINES_SHOWN]
    return Previously(reading.title or game.title, place, list(lines), standing)
