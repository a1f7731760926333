"""The robot's dice reader: a camera, watched from a thread of its own."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bodyparts.vision.advice import advise
from bodyparts.vision.area import Area
from bodyparts.vision.cameras import Camera, CameraError
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.feed import SILENT, SPACING, Feed
from bodyparts.vision.lookout import Lookout
from bodyparts.vision.numbered.memory import Memory
from bodyparts.vision.numbered.pixels import SIDES
from bodyparts.vision.numbered.teaching import Teacher
from bodyparts.vision.pace import Pace
from bodyparts.vision.photos import jpeg, mark
from bodyparts.vision.pixels import Array
from bodyparts.vision.things import Sight, View, reduced
from bodyparts.vision.verdict import Reading, verdict
from bodyparts.vision.watch import Watch

log = logging.getLogger(__name__)
# The beam is at the tray's edge, so a picture that arrived just before its news may already show the die.
BEAM_DELAY = 0.1
MARK_SECONDS = 4
NO_CAMERA = "the camera is not working"
Report = Callable[[Sequence[int], str, Sequence[Sequence[int]]], None]


@dataclass(eq=False)
class Drop:
    sides: int
    wanted: int
    report: Report
    time: float
    before: list[Array]
    pace: Pace
    reported: float = math.inf


@dataclass(frozen=True)
class Preview:
    jpeg: bytes
    reading: Reading
    advice: list[str]


class LiveReader:
    """Fits the prop's `DiceReader`. Pictures stay in memory, and only `preview` and `picture` give one out."""

    def __init__(
        self,
        camera: Camera,
        patience: float = 3,
        on_fault: Callable[[str | None], None] = lambda fault: None,
        on_lesson: Callable[[], None] = lambda: None,
    ) -> None:
        """`patience` is the seconds that dice get to come to rest. `on_lesson` hears when `memory` has changed."""
        self.area, self.memory = Area(), Memory()
        self._patience, self._sides = patience, 6
        self._teacher = Teacher(self.memory, on_lesson)
        self._feed = Feed(camera, on_fault)
        self._armed = math.inf
        self._drop: Drop | None = None
        self._lookout: Lookout | None = None
        self._seen = (-math.inf, Sight([], hand=False))
        self._worker = ThreadPoolExecutor(1, "dice")
        # The first run of a network is its slowest, so it must not fall on a roll.
        self._worker.submit(lambda: self._eyes.look(View.of_photo(np.zeros((480, 640, 3), np.uint8)), 6))

    def knows(self, sides: int) -> bool:
        return sides in SIDES

    def patience(self) -> float:
        drop = self._drop
        return drop.pace.patience() if drop else self._patience

    def entered(self, faces: Sequence[int]) -> None:
        self._teacher.entered(faces)

    def corrected(self, faces: Sequence[int]) -> None:
        self._teacher.corrected(faces)

    def arm(self, sides: int) -> None:
        self.rest()
        self._sides = sides
        self._seen = (-math.inf, self._seen[1])
        self._armed, self._feed.wanted = time.monotonic(), True

    def read(self, wanted: int, report: Report) -> None:
        now, last, lookout, self._lookout = time.monotonic(), self._drop, self._lookout, None
        if last and last.wanted == wanted and now < last.reported + 0.5:
            # The last dice have not been counted yet, so these join them, against the tray before the first.
            before = last.before
        elif lookout and lookout.before is not None:
            before = [lookout.before]
        else:
            before = [frame.picture for frame in self._feed.between(self._armed, now - BEAM_DELAY)]
        self._seen = (-math.inf, self._seen[1])
        self._drop = drop = Drop(self._sides, wanted, report, now, before, Pace(self._patience))
        self._teacher.dropped()
        self._worker.submit(self._settle, drop)

    def rest(self) -> None:
        self._drop, self._lookout, self._armed, self._feed.wanted = None, None, math.inf, False
        self._teacher.begin()

    def wait_until_ready(self) -> None:
        """Blocks until a die could be compared with the tray as it is now, or until the camera fails."""
        # The first picture to arrive may have been taken earlier.
        first = self._feed.after(time.monotonic(), 5)
        if first and self._feed.after(first.time, 5):
            time.sleep(BEAM_DELAY + 2 * SPACING)

    def fell(self) -> Future[bool]:
        """With no beam, ask this a few times a second, and `read` when it says that dice have landed."""
        return self._worker.submit(self._fell)

    def preview(self) -> Future[Preview]:
        """A fresh picture with what was found in it, and what to mend. It may raise `CameraError`."""
        return self._worker.submit(self._preview)

    def picture(self) -> bytes:
        """Waits for a fresh picture, marked with what the reader has just found. It may raise `CameraError`."""
        picture, (when, sight) = reduced(self._fresh()), self._seen
        return self._marked(picture, sight) if time.monotonic() - when < MARK_SECONDS else jpeg(picture)

    def close(self) -> None:
        self.rest()
        self._worker.shutdown(wait=False, cancel_futures=True)
        self._feed.close()

    @cached_property
    def _eyes(self) -> Eyes:
        return Eyes(self.memory)

    def _fresh(self) -> Array:
        self._feed.glance()
        frame = self._feed.after(time.monotonic(), 5)
        if frame is None:
            raise CameraError(self._feed.fault or SILENT)
        return frame.picture

    def _marked(self, picture: Array, sight: Sight) -> bytes:
        shown = picture.copy()
        mark(self.area.of(shown), sight)
        return jpeg(shown)

    def _preview(self) -> Preview:
        picture = self._fresh()
        view = View.of_tray(picture, self.area)
        assert view.axis
        sight = self._eyes.look_at_any(view)
        advice = advise(self._eyes.pipped, view.picture, sight, view.axis)
        return Preview(self._marked(reduced(picture), sight), verdict(sight), advice)

    def _fell(self) -> bool:
        frames = self._feed.between(self._armed, math.inf)
        self._lookout = lookout = self._lookout or Lookout(self._eyes, self.area, self._sides)
        return bool(frames) and lookout.fell(frames[-1].picture)

    def _settle(self, drop: Drop) -> None:
        try:
            reading = self._follow(drop) if self._drop is drop else Reading()
        except Exception:
            # The table is waiting, so even a fault of ours must end in an answer.
            log.exception("Reading the dice failed")
            reading = Reading(reason=NO_CAMERA)
        if self._drop is drop:
            drop.reported = time.monotonic() if reading.faces else -math.inf
            drop.report(reading.faces, reading.reason, reading.offers)

    def _follow(self, drop: Drop) -> Reading:
        if self._feed.fault:
            return Reading(reason=NO_CAMERA)
        with drop.pace.working():
            watch = Watch(self._eyes, self.area, drop.before, drop.wanted, drop.sides)
        seen, faces = drop.time, tuple[int, ...]()
        while self._drop is drop and not (faces or watch.stuck):
            left = drop.time + drop.pace.patience() - time.monotonic()
            frame = self._feed.after(seen, left) if left > 0 else None
            if frame is None:
                if left > 0.9 and not self._feed.fault:
                    self._feed.set_fault(SILENT)
                if self._feed.fault:
                    return Reading(reason=NO_CAMERA)
                break
            if watch.hopeless:
                return Reading(reason=watch.hopeless)
            seen = frame.time
            with drop.pace.working():
                faces = watch.see(frame.picture, seen)
            self._seen = (seen, watch.sight)
        reading = Reading(faces) if faces else watch.refusal()
        if self._drop is drop and (reading.faces or reading.offers):
            self._teacher.saw(watch.dice, reading.faces)
        return reading
