"""Turns the faces that people enter or correct into lessons about the dice that the camera saw."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bodyparts.vision.numbered.memory import Lesson, Memory, lesson
from bodyparts.vision.numbered.sight import Numbered
from bodyparts.vision.things import Thing


class Seen(NamedTuple):
    die: Thing
    read: int | None  # the face that the reader gave the table


def _taught(seen: Sequence[Seen], faces: Sequence[int]) -> list[Lesson]:
    """A lesson for each die that the reader did not get right, unless the faces could belong to other dice."""
    if len(seen) != len(faces):
        return []
    read = Counter(each.read for each in seen if each.read)
    mistaken, new = read - Counter(faces), Counter(faces) - read
    missed = [each.die for each in seen if not each.read or each.read in mistaken]
    if len(missed) != new.total():
        return []
    if len(new) == 1:
        pairs = [(die, next(iter(new))) for die in missed]
    else:
        # Several dice can be told apart only if each one's offers hold just one of the faces.
        fits = [set(new) & set(die.likeliest[:3] if isinstance(die, Numbered) else ()) for die in missed]
        if any(len(fit) != 1 for fit in fits) or Counter(face for fit in fits for face in fit) != new:
            return []
        pairs = [(die, fit.pop()) for die, fit in zip(missed, fits, strict=True)]
    # Two dice in one roll are still one person's word, so a face gets one lesson at most.
    dice = {face: die for die, face in pairs if isinstance(die, Numbered)}
    return [lesson(die.sides, face, die.patches) for face, die in dice.items()]


class Teacher:
    """Follows one roll at a time. The reader's thread calls `saw` before it reports, and the loop calls the rest."""

    def __init__(self, memory: Memory, on_lesson: Callable[[], None] = lambda: None) -> None:
        self._memory, self._on_lesson = memory, on_lesson
        self._seen: list[Seen] = []
        self._last_roll: list[Seen] = []
        self._last_lessons: list[Lesson] = []

    def begin(self) -> None:
        self._seen = []

    def dropped(self) -> None:
        """A die that was unclear may have been thrown again."""
        self._seen = [each for each in self._seen if each.read]

    def saw(self, dice: Sequence[Thing], read: Sequence[int]) -> None:
        """The new dice of one drop, and the faces that the reader reports for some or all of them."""
        left = Counter(read)
        for die in dice:
            face = die.face if die.face and left[die.face] else None
            left.subtract([face] if face else [])
            self._seen = [*self._seen, Seen(die, face)]

    def entered(self, faces: Sequence[int]) -> None:
        self._last_roll, self._seen, self._last_lessons = self._seen, [], []
        self.corrected(faces)

    def corrected(self, faces: Sequence[int]) -> None:
        """Takes back whatever the same roll taught before."""
        lessons, old = _taught(self._last_roll, faces), self._last_lessons
        self._last_lessons = lessons
        if lessons or old:
            self._memory.learn(lessons, instead_of=old)
            self._on_lesson()
