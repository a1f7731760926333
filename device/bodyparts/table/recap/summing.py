"""Gathers the awards and the wear while the story streams past."""

from collections.abc import Iterable, Iterator

from bodyparts.table.recap.awards import Prize, Tally
from bodyparts.table.recap.reading import Player, Reading
from bodyparts.table.recap.recording import chronicle_of
from bodyparts.table.recap.story import Chapters, Source
from bodyparts.table.recap.wear import COLUMNS, Wear
from bodyparts.table.records import Entry


class Summing:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._tally = Tally(chronicle_of(reading.game).awards)
        self.wear = Wear(reading.present.gauges)
        # The steps at the start that have no beat, since the first release kept none.
        self._unrecorded = 0
        # Whether anyone has rolled, or the GM has told anything.
        self.played = False

    def watching(self, sources: Iterable[Source]) -> Iterator[Source]:
        """Passes settled sources through. The sums are whole once they have all passed."""
        chapters, steps, recorded = Chapters(), 0, False
        for source in sources:
            if isinstance(source, Entry):
                beat = source.beat
                recorded = recorded or bool(source.told or (beat and (beat.chapter or beat.worn or beat.roller)))
                self._unrecorded += not recorded and steps > 0 and (not beat or bool(source.asked))
                column = (steps - self._unrecorded) * COLUMNS // max(1, self._reading.length - self._unrecorded)
                if title := chapters.started_by(source):
                    self.wear.chapters[column] = title
                if beat:
                    self.wear.add(min(column, COLUMNS - 1), beat.worn)
                    self._tally.add(source)
                self.played = self.played or bool(source.asked or source.told)
                steps += 1
            yield source

    @property
    def caveat(self) -> str:
        if self._unrecorded < 2:
            return ""
        return "The wear and the awards leave out the earliest steps, of which this save kept only the words."

    def prizes(self) -> list[Prize]:
        return list(self._tally.prizes(self._reading.present.cast))

    def leavers(self) -> list[Player]:
        return [player for who, player in self._tally.leavers.items() if who not in self._reading.present.cast]
