"""Gathers the faces for the open prompt, from the reader, the stations and the dial."""

from collections.abc import Callable, Sequence
from functools import partial

from bodyparts.gamekit import Prompt
from bodyparts.prop.reader import DiceReader
from bodyparts.table.records import Asked, Entry
from bodyparts.table.timing import Alarm, Clock

# A reader gives up by itself. One that has not answered this many seconds later never will.
READER_GRACE = 0.5


class Rolling:
    def __init__(
        self,
        clock: Clock,
        reader: DiceReader | None,
        tray_light: Callable[[bool], None],
        on_reading: Callable[[Callable[[], None]], None],
    ) -> None:
        """`on_reading` takes work from any thread, and does it in its turn on the loop."""
        self._clock = clock
        self._reader = reader
        self._tray_light = tray_light
        self._on_reading = on_reading
        self._patience: Alarm | None = None
        # The reader is looking out for this roll.
        self.watching = False
        # Counts each fresh start and each drop, so that a late reading or press is known for one.
        self.attempt = 0
        self.prompt: Prompt | None = None
        self.faces: list[int] = []
        self.source = ""
        self.dial = 0
        # The stations are faces.
        self.asking = False
        self.reason = ""
        # The likeliest faces of each die that the reader was unsure of, and that nobody has entered yet.
        self._unsure: list[tuple[int, ...]] = []
        self._last_watched: Asked | None = None

    @property
    def offers(self) -> tuple[int, ...]:
        """The reader's best guesses at the next die, likeliest first: up to three, or none. It may show another."""
        return self._unsure[0] if self._unsure else ()

    @property
    def reading(self) -> bool:
        return self._patience is not None

    @property
    def complete(self) -> bool:
        return self.prompt is not None and len(self.faces) >= self.prompt.count

    def begin(self, prompt: Prompt | None) -> None:
        """Start afresh, on a new prompt or on none."""
        self._stop_reading()
        self.prompt, self.faces, self.dial, self.asking, self.reason = prompt, [], 0, False, ""
        self._unsure = []
        watch = self._reader is not None and prompt is not None and self._reader.knows(prompt.sides)
        if self._reader and (watch or self.watching):
            self._tray_light(watch)
            if prompt and watch:
                self._reader.arm(prompt.sides)
            else:
                self._reader.rest()
        self.watching = watch

    def follow(self, step: Entry) -> None:
        """Tells the reader what its dice really showed. Call it with each new step, before `begin`."""
        faces = step.command.get("faces")
        if not (self._reader and step.asked and faces) or step.source == "software":
            self._last_watched = None
        elif step.asked == self._last_watched and step.command["do"] == "correct":
            self._reader.corrected(faces)
        elif self.watching and step.command["do"] == "roll":
            self._last_watched = step.asked
            self._reader.entered(faces)

    def relight(self) -> None:
        self._tray_light(self.watching)

    def ask(self, reason: str = "") -> None:
        self._stop_reading()
        self.asking, self.reason = True, reason

    def dropped(self) -> None:
        """A die crossed the beam."""
        if self.prompt is None or self.complete:
            return
        if not (self._reader and self.watching):
            self.asking = True
            return
        self._stop_reading()
        self.asking, self._unsure = False, []
        self._reader.read(self.prompt.count - len(self.faces), partial(self._report, self.attempt))
        self._wait(self._reader, self._clock.time())

    def _wait(self, reader: DiceReader, since: float) -> None:
        patience, attempt = reader.patience(), self.attempt

        def expire() -> None:
            if reader.patience() > patience:
                self._wait(reader, since)
            else:
                self._report(attempt, (), "No answer")

        self._patience = self._clock.call_at(since + patience + READER_GRACE, expire)

    def _report(self, attempt: int, faces: Sequence[int], reason: str, offers: Sequence[Sequence[int]] = ()) -> None:
        self._on_reading(lambda: self._take(faces, reason, offers) if attempt == self.attempt else None)

    def _take(self, faces: Sequence[int], reason: str, offers: Sequence[Sequence[int]]) -> None:
        if not self.prompt or len(faces) + len(offers) > self.prompt.count - len(self.faces):
            self.ask("Too many dice")
            return
        if faces:
            self.add(faces, "camera")
        if offers or not faces:
            self.ask(reason)
            self._unsure = [tuple(each) for each in offers]

    def turn(self, steps: int) -> None:
        if self.prompt:
            start = self.dial or (0 if steps > 0 else 1)
            self.dial = (start + steps - 1) % self.prompt.sides + 1

    def add(self, faces: Sequence[int], source: str) -> None:
        self._stop_reading()
        self.faces += faces
        self.source, self.dial = source, 0
        for face in faces[: len(self._unsure)]:
            # The player may enter the unclear dice in any order.
            self._unsure.remove(next((each for each in self._unsure if face in each), self._unsure[0]))

    def _stop_reading(self) -> None:
        self.attempt += 1
        if self._patience:
            self._patience.cancel()
            self._patience = None
