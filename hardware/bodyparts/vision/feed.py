"""A thread that drains the camera, so that the newest picture is always the one at hand."""

import contextlib
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from bodyparts.vision.cameras import Camera, CameraError
from bodyparts.vision.pixels import Array

log = logging.getLogger(__name__)
# Pictures are large, so only a few from the last moments are kept, this many seconds apart, besides the newest.
KEPT, SPACING = 5, 0.12
SILENT = "The camera sends no pictures. Check its cable."


class Frame(NamedTuple):
    time: float  # of its arrival, on the monotonic clock
    picture: Array


class Feed:
    """Keeps the camera open, since a webcam takes longer to start than a player takes to drop a die.

    Pictures are decoded only while someone wants them. `on_fault` hears of each fault, and None once it is over.
    """

    def __init__(self, camera: Camera, on_fault: Callable[[str | None], None], retry: float = 2) -> None:
        self.fault: str | None = None
        self.wanted = False
        self._camera, self._on_fault, self._retry = camera, on_fault, retry
        self._glance_until = -math.inf
        self._frames: deque[Frame] = deque(maxlen=KEPT)
        self._news = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def glance(self) -> None:
        """Wants pictures for the next moment."""
        self._glance_until = time.monotonic() + 2

    def between(self, start: float, end: float) -> list[Frame]:
        with self._news:
            return [frame for frame in self._frames if start <= frame.time <= end]

    def after(self, moment: float, timeout: float) -> Frame | None:
        """The newest picture, as soon as one is newer than `moment`."""

        def newest() -> Frame | None:
            return self._frames[-1] if self._frames and self._frames[-1].time > moment else None

        with self._news:
            self._news.wait_for(lambda: newest() or self.fault, timeout)
            return newest()

    def set_fault(self, fault: str | None) -> None:
        with self._news:
            changed, self.fault = fault != self.fault, fault
            self._news.notify_all()
            if changed and not self._closed.is_set():
                self._on_fault(fault)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)

    def _take(self) -> None:
        picture = self._camera.frame()
        with self._news:
            if len(self._frames) > 1 and self._frames[-1].time - self._frames[-2].time < SPACING:
                self._frames.pop()
            self._frames.append(Frame(time.monotonic(), picture))
            self.set_fault(None)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._camera.open()
                while not self._closed.is_set():
                    if self.wanted or self.fault or time.monotonic() < self._glance_until:
                        self._take()
                    else:
                        self._camera.idle()
            except CameraError as error:
                self.set_fault(str(error))
            except Exception as error:
                # Drivers raise what they like, and none of it may end the retries.
                log.debug("The camera failed", exc_info=True)
                self.set_fault(f"The camera failed ({error}). Unplug it and plug it in again.")
            with self._news:
                self._frames.clear()
            with contextlib.suppress(Exception):
                self._camera.close()
            self._closed.wait(self._retry)
