"""What the camera keeps in the data folder: the mark round the tray, and what it has learnt of the players' dice."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, json

from bodyparts.table.errors import Unsaved
from bodyparts.table.files import write_whole
from bodyparts.vision.area import Area
from bodyparts.vision.live import LiveReader
from bodyparts.vision.numbered.memory import Lesson

log = logging.getLogger(__name__)
T = TypeVar("T")


def _stored(path: Path, shape: type[T], default: T, consequence: str) -> T:
    try:
        return json.decode(path.read_bytes(), type=shape)
    except FileNotFoundError:
        return default
    except (OSError, DecodeError):
        log.warning("%s is damaged, so %s", path, consequence)
        return default


class CameraFiles:
    """Gives the reader what was stored, and stores each change."""

    def __init__(self, folder: Path, reader: LiveReader) -> None:
        self._mark, self._lessons, self._reader = folder / "tray.json", folder / "learnt-dice.json", reader
        # One thread, so that writes keep their order.
        self._disk = ThreadPoolExecutor(1, "camera-files")
        reader.area = _stored(self._mark, Area, Area(), "the whole picture is read. Mark the tray again.")
        reader.memory.learn(_stored(self._lessons, list[Lesson], [], "odd dice will be asked about again."))

    async def mark(self, area: Area) -> None:
        await _finished(self._write(self._mark, area), "The mark")
        self._reader.area = area

    def keep_lessons(self) -> None:
        """Returns at once. A roll does not wait for this, nor fail with it."""

        def done(written: Future[None]) -> None:
            if error := written.exception():
                log.warning("What the camera has learnt will be lost at a restart: %s", error)

        self._write(self._lessons, self._reader.memory.lessons).add_done_callback(done)

    async def forget(self, lessons: Sequence[Lesson]) -> None:
        self._reader.memory.learn([], instead_of=lessons)
        await _finished(self._write(self._lessons, self._reader.memory.lessons), "It is forgotten for now, but that")

    def close(self) -> None:
        self._disk.shutdown()

    def _write(self, path: Path, content: object) -> Future[None]:
        return self._disk.submit(write_whole, path, json.encode(content))


async def _finished(written: Future[None], what: str) -> None:
    try:
        await asyncio.shield(asyncio.wrap_future(written))
    except OSError as error:
        raise Unsaved(f"{what} cannot be saved: {error.strerror}. Free some space.") from None
