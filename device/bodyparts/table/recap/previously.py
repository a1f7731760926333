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
DEEDS_SHOWN = 2
STANDING_SHOWN = 7
LONGEST_LINE = 300


class Previously(Struct, frozen=True):
    """All of it is public."""

    title: str
    # The chapter and the scene.
    place: str
    lines: list[str]
    standing: list[str]


def previously(save: Save, game: AnyGame) -> Previously | None:
    """None until something has happened. It reads only the latest steps."""
    chapter = place = ""
    # Each with its place in the story.
    told: deque[tuple[int, str]] = deque(maxlen=1)
    done: deque[tuple[int, str]] = deque(maxlen=DEEDS_SHOWN)
    with save.reading() as journal, journal.snapshot():
        reading = Reading(journal, game)
        for n, passage in enumerate(passages(settled(reading.steps(STEPS_READ)))):
            match passage:
                case Chapter(title):
                    chapter = title
                case SceneShown(title=title):
                    place = ": ".join(filter(None, (chapter, title)))
                case Narration(text) | Reveal(text):
                    told.append((n, text))
                case Line(text, notable=True):
                    done.append((n, text))
    lines = [shorten(" ".join(text.split()), LONGEST_LINE) for _, text in sorted((*told, *done))]
    if not (lines or place):
        return None
    return Previously(reading.title or game.title, place or chapter, lines, reading.present.standing[:STANDING_SHOWN])
