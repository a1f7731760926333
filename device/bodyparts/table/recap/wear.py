"""Each gauge's course through the story, in a fixed number of columns however long the story is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bodyparts.gamekit import Gauge
from bodyparts.table.recap.beat import Worn

COLUMNS = 240
MOST_GAUGES = 48


@dataclass
class Course:
    name: str
    # As a share of the way to out of action, or None while it is not there.
    first: float | None
    reading: str = "gone"
    # For each column in which it changed: the worst that it came to, and where it ended.
    changes: dict[int, tuple[float | None, float | None]] = field(default_factory=dict)

    def levels(self) -> Iterator[float | None]:
        """One for each column, which is the worst within it."""
        level = self.first
        for column in range(COLUMNS):
            worst, level = self.changes.get(column, (level, level))
            yield worst


def _share(wear: int | None, most: int) -> float | None:
    return None if wear is None else min(1.0, max(0.0, wear / max(1, most)))


class Wear:
    def __init__(self, present: Sequence[Gauge]) -> None:
        shown = present[:MOST_GAUGES]
        self._courses = {each.id: Course(each.name, _share(each.wear, each.most), each.reading) for each in shown}
        # The column at which each chapter starts.
        self.chapters: dict[int, str] = {}

    def add(self, column: int, changes: Sequence[Worn]) -> None:
        # A correction follows the roll's own change with another, and only the last of them happened.
        latest = {worn.id: worn for worn in changes}
        for worn in changes:
            if worn.id not in self._courses and len(self._courses) < MOST_GAUGES:
                self._courses[worn.id] = Course(worn.name, None)
            if not (course := self._courses.get(worn.id)):
                continue
            if not course.changes:
                course.first = _share(worn.was, worn.most)
            now = _share(latest[worn.id].now, latest[worn.id].most)
            worst = course.changes.get(column, (now, now))[0]
            course.changes[column] = max((each for each in (worst, now) if each is not None), default=None), now

    def courses(self) -> list[Course]:
        """None at all if nothing ever wore, and none for what came and went as new."""
        worn = [course for course in self._courses.values() if any(course.levels())]
        return [each for each in self._courses.values() if each in worn or each.reading != "gone"] if worn else []
