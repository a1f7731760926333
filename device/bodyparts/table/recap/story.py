"""Turns steps into what a reader sees: chapters, scenes, and one line for each attempt. It holds only a few at once."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from bodyparts.gamekit import Tone
from bodyparts.table.journal import STORY_LENGTH
from bodyparts.table.recap.beat import Beat
from bodyparts.table.records import Entry, FreeRoll, Narration, Reveal, SceneShown, SentNote

# An attempt that is told by its labels keeps the first and the latest of them, up to this many.
MOST_LABELS = 6
MOST_FACES = 8

Source = Entry | SentNote

_PLAIN = Beat()
_CORRECTED = "Corrected: "


@dataclass(frozen=True)
class Chapter:
    title: str


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone = "plain"
    faces: tuple[int, ...] = ()
    # It tells of an attempt, or the game has given it words of its own.
    notable: bool = False


Passage = Chapter | SceneShown | Narration | Reveal | Line | SentNote


def faces_of(entry: Entry) -> tuple[int, ...]:
    """None for a step with private wording, whose label may be keeping them secret."""
    faces = entry.command.get("faces") if entry.asked and not entry.private else None
    return tuple(faces) if isinstance(faces, list) and all(type(face) is int for face in faces) else ()


def settled(sources: Iterable[Source]) -> Iterator[Source]:
    """With each correction in the place of the roll that it corrects, which is never far back."""
    held: deque[Source] = deque()
    steps = 0
    for source in sources:
        if isinstance(source, Entry):
            if source.command.get("do") == "correct" and (source.asked or source.told) and _correct(held, source):
                continue
            if source.asked and not source.beat:
                source = _linked(held, source)
            steps += 1
        held.append(source)
        # A flood of notes is let go of too, at worst at the cost of a correction's place.
        while steps > STORY_LENGTH or len(held) > 50 * STORY_LENGTH:
            steps -= isinstance(held[0], Entry)
            yield held.popleft()
    yield from held


def _correct(held: deque[Source], correction: Entry) -> bool:
    for n in reversed(range(len(held))):
        roll = held[n]
        if isinstance(roll, Entry) and _is_corrected_by(roll, correction):
            held[n] = replace(correction, id=roll.id, label=correction.label.removeprefix(_CORRECTED), beat=roll.beat)
            if roll.beat and (beat := correction.beat):
                # Its gauges are those of the present, after any steps that were played again.
                held[n] = replace(held[n], beat=replace(beat, worn=roll.beat.worn, left=roll.beat.left))
                last = max(k for k, each in enumerate(held) if isinstance(each, Entry) and each.beat)
                latest = held[last]
                assert isinstance(latest, Entry) and latest.beat
                held[last] = replace(latest, beat=replace(latest.beat, worn=latest.beat.worn + beat.worn))
            return True
    return False


def _is_corrected_by(roll: Entry, correction: Entry) -> bool:
    if correction.asked:
        return roll.asked is not None and roll.asked.step == correction.asked.step
    return isinstance(roll.told, FreeRoll) and bool(roll.told.faces)


def _linked(held: deque[Source], roll: Entry) -> Entry:
    """A roll too old to have a beat still names the step that asked for it."""
    for n in reversed(range(len(held))):
        asking = held[n]
        if isinstance(asking, Entry) and roll.asked and asking.id == roll.asked.step:
            held[n] = replace(asking, beat=replace(asking.beat or _PLAIN, fold="more"))
            return replace(roll, beat=Beat(fold="last"))
    return roll


class Chapters:
    """A game and an adventure may both name them. Whichever changes its heading starts one."""

    def __init__(self) -> None:
        self.title = self._games = self._adventures = ""

    def started_by(self, entry: Entry) -> str:
        title = ""
        if isinstance(entry.told, SceneShown) and entry.told.chapter not in ("", self._adventures):
            title = self._adventures = entry.told.chapter
        elif entry.beat and not entry.beat.omitted and entry.beat.chapter not in ("", self._games):
            title = self._games = entry.beat.chapter
        if title in ("", self.title):
            return ""
        self.title = title
        return title


@dataclass
class _Attempt:
    labels: list[str] = field(default_factory=list)
    faces: tuple[int, ...] = ()

    def add(self, entry: Entry) -> None:
        self.labels.append(entry.label.rstrip("."))
        if len(self.labels) > MOST_LABELS:
            del self.labels[1]
        self.faces = (*self.faces, *faces_of(entry))[-MOST_FACES:]

    def line(self, beat: Beat) -> Line:
        # Labels have their own way of giving the faces.
        return Line(beat.line or ". ".join(self.labels), beat.tone, self.faces if beat.line else (), notable=True)


def passages(sources: Iterable[Source]) -> Iterator[Passage]:
    """`sources` are settled."""
    chapters, attempt = Chapters(), _Attempt()
    seen: deque[SceneShown] = deque(maxlen=200)
    for source in sources:
        if isinstance(source, SentNote):
            yield Line(source.announcement) if source.announcement else source
            continue
        if title := chapters.started_by(source):
            yield Chapter(title)
        told, beat = source.told, source.beat or _PLAIN
        if isinstance(told, FreeRoll):
            yield from [Line(source.label, notable=True)] if told.faces else []
        elif isinstance(told, SceneShown):
            # One that is put away and shown again is the same scene, and one that is returned to is read once.
            if told.title and not (seen and seen[-1] == told):
                yield replace(told, text="") if told in seen else told
                seen.append(told)
        elif told:
            yield told
        elif beat.fold:
            attempt.add(source)
            if beat.fold == "last":
                yield from [] if beat.omitted else [attempt.line(beat)]
                attempt = _Attempt()
        elif source.command.get("do") not in ("pause", "resume", "hush") and not beat.omitted:
            yield Line(beat.line or source.label, beat.tone, notable=bool(beat.line))
    if attempt.labels:
        yield attempt.line(_PLAIN)
