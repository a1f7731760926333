"""The routes behind the camera's panel on the GM's console."""

import asyncio
from itertools import groupby

from aiohttp import web
from msgspec import Struct

from bodyparts.cli.camera_files import CameraFiles
from bodyparts.gamekit import Refusal
from bodyparts.prop.board import Board
from bodyparts.prop.rolling import Rolling
from bodyparts.table.timing import Alarm, Clock
from bodyparts.table.validate import parse
from bodyparts.vision.area import Area
from bodyparts.vision.cameras import CameraError
from bodyparts.vision.live import LiveReader
from bodyparts.vision.numbered.memory import Lesson
from bodyparts.web.access import answer, read_json, require_gm
from bodyparts.web.server import WebServer

# The tray light stays on for this long after the console last asked for a preview.
PREVIEW_SECONDS = 3


class Forget(Struct, frozen=True, forbid_unknown_fields=True):
    """One shape's lessons, or those of one of its faces."""

    sides: int
    face: int | None = None


def _face(lesson: Lesson) -> tuple[int, int]:
    return lesson.sides, lesson.face


class CameraPanel:
    def __init__(self, reader: LiveReader, files: CameraFiles, clock: Clock, board: Board, rolling: Rolling) -> None:
        self._reader, self._files, self._clock, self._board, self._rolling = reader, files, clock, board, rolling
        self._lights_out: Alarm | None = None

    def attach(self, server: WebServer) -> None:
        server.add_panel("Camera", "/static/console/camera.js")
        server.app.add_routes(
            [
                web.get("/api/camera", self._preview),
                web.post("/api/camera/tray", self._mark),
                web.get("/api/camera/learnt", self._learnt),
                web.post("/api/camera/forget", self._forget),
            ]
        )

    def close(self) -> None:
        if self._lights_out:
            self._lights_out.cancel()

    async def _preview(self, request: web.Request) -> web.Response:
        require_gm(request)
        self._light_tray()
        try:
            preview = await asyncio.wrap_future(self._reader.preview())
        except CameraError as error:
            raise Refusal(str(error)) from None
        return answer(
            {
                "jpeg": preview.jpeg,
                "faces": preview.reading.faces or None,
                "reason": preview.reading.reason or None,
                "advice": preview.advice,
                "tray": self._reader.area,
            }
        )

    def _light_tray(self) -> None:
        if self._lights_out:
            self._lights_out.cancel()
        self._board.tray_light(True)
        self._lights_out = self._clock.call_at(self._clock.time() + PREVIEW_SECONDS, self._rolling.relight)

    async def _mark(self, request: web.Request) -> web.Response:
        require_gm(request)
        area = parse(await read_json(request), Area)
        await self._files.mark(area)
        return answer(area)

    async def _learnt(self, request: web.Request) -> web.Response:
        require_gm(request)
        faces = []
        for (sides, face), lessons in groupby(sorted(self._reader.memory.lessons, key=_face), _face):
            colours = [f"#{bytes(lesson.colour[::-1]).hex()}" for lesson in lessons]
            faces.append({"sides": sides, "face": face, "entries": len(colours), "colour": colours[-1]})
        return answer({"faces": faces})

    async def _forget(self, request: web.Request) -> web.Response:
        require_gm(request)
        which, lessons = parse(await read_json(request), Forget), self._reader.memory.lessons
        await self._files.forget(
            [each for each in lessons if each.sides == which.sides and which.face in (None, each.face)]
        )
        return await self._learnt(request)
