"""The emulated robot's camera: the rendered tray, or the laptop's own webcam. Needs the `camera` extra."""

import asyncio
from collections.abc import Sequence

from aiohttp import web
from msgspec import Struct

from bodyparts.emulator.rig import Rig
from bodyparts.gamekit import Refusal
from bodyparts.prop.rolling import Rolling
from bodyparts.table.validate import parse
from bodyparts.vision.cameras import CameraError
from bodyparts.vision.emulated import EmulatedCamera
from bodyparts.vision.live import LiveReader
from bodyparts.web.access import answer, read_json, require_gm
from bodyparts.web.server import WebServer

LOOKOUT_SECONDS = 0.15


class Mishap(Struct, frozen=True):
    cock_next: bool | None = None
    plugged_in: bool | None = None


class CameraBench:
    """`rendered` is None when the camera is a real one."""

    def __init__(self, reader: LiveReader, rendered: EmulatedCamera | None, rig: Rig, rolling: Rolling) -> None:
        self.kind = "rendered" if rendered else "real"
        self._reader, self._rendered, self._rig, self._rolling = reader, rendered, rig, rolling
        self._cock_next = False
        self._lookout = None if rendered else asyncio.create_task(self._stand_in_for_the_beam())

    def attach(self, server: WebServer) -> None:
        server.app.add_routes([web.get("/api/emulator/camera.jpg", self._picture)])
        if self._rendered:
            server.app.add_routes([web.post("/api/emulator/camera", self._mishap)])

    def close(self) -> None:
        if self._lookout:
            self._lookout.cancel()

    async def land(self, faces: Sequence[int]) -> None:
        """Returns as the dice reach the beam."""
        camera, rolling = self._rendered, self._rolling
        sides = rolling.prompt.sides if rolling.prompt else 6
        if camera is None or not self._reader.knows(sides):
            return
        if not (rolling.faces or rolling.reading):
            camera.clear()
        # A program drops a die sooner after the tap than any hand could, and the camera must see the tray first.
        if rolling.prompt:
            await asyncio.to_thread(self._reader.wait_until_ready)
        camera.drop(faces, cocked=self._cock_next, sides=sides)
        self._cock_next = False

    async def _stand_in_for_the_beam(self) -> None:
        while True:
            await asyncio.sleep(LOOKOUT_SECONDS)
            rolling, attempt = self._rolling, self._rolling.attempt
            awaited = rolling.watching and not rolling.reading
            if awaited and await asyncio.wrap_future(self._reader.fell()) and attempt == rolling.attempt:
                self._rig.cross_beam()

    async def _picture(self, request: web.Request) -> web.Response:
        require_gm(request)
        try:
            return web.Response(body=await asyncio.to_thread(self._reader.picture), content_type="image/jpeg")
        except CameraError as error:
            raise Refusal(str(error)) from None

    async def _mishap(self, request: web.Request) -> web.Response:
        require_gm(request)
        assert self._rendered
        mishap = parse(await read_json(request), Mishap)
        if mishap.cock_next is not None:
            self._cock_next = mishap.cock_next
        if mishap.plugged_in is not None:
            self._rendered.plugged_in = mishap.plugged_in
        return answer(Mishap(self._cock_next, self._rendered.plugged_in))
