"""Wires the camera to the robot and the GM's console. Import it only if the `camera` extra is installed."""

import asyncio
import logging
import os

import cv2
from aiohttp import web
from msgspec import DecodeError, json

from bodyparts.emulator.camera import CameraBench
from bodyparts.emulator.rig import Rig
from bodyparts.gamekit import Refusal
from bodyparts.prop.board import Board
from bodyparts.prop.rolling import Rolling
from bodyparts.table.errors import Unsaved
from bodyparts.table.files import write_whole
from bodyparts.table.host import Host
from bodyparts.table.timing import Alarm
from bodyparts.table.validate import parse
from bodyparts.vision.area import Area
from bodyparts.vision.cameras import CameraError, camera_for
from bodyparts.vision.emulated import EmulatedCamera
from bodyparts.vision.live import LiveReader
from bodyparts.vision.settings import CameraSettings
from bodyparts.web.access import answer, read_json, require_gm
from bodyparts.web.server import WebServer

log = logging.getLogger(__name__)

# The tray light stays on for this long after the console last asked for a preview.
PREVIEW_SECONDS = 3


class TrayCamera:
    """Make it on the loop, give `reader` to the robot, and then `attach` it."""

    def __init__(self, host: Host, settings: CameraSettings | None, seed: int | None) -> None:
        """With no `settings`, the camera is the emulated one."""
        # One core is left for the buttons and the countdown.
        cv2.setNumThreads(max(1, (os.cpu_count() or 1) - 1))
        loop = asyncio.get_running_loop()

        def on_fault(fault: str | None) -> None:
            loop.call_soon_threadsafe(host.health.report, "camera", fault)

        camera = camera_for(settings) if settings else EmulatedCamera(seed)
        self._rendered = camera if isinstance(camera, EmulatedCamera) else None
        self._bench: CameraBench | None = None
        self.reader = LiveReader(camera, on_fault=on_fault)
        self._host = host
        self._marks = host.folder / "tray.json"
        self._saving = asyncio.Lock()
        self._lights_out: Alarm | None = None
        try:
            self.reader.area = json.decode(self._marks.read_bytes(), type=Area)
        except FileNotFoundError:
            pass
        except (OSError, DecodeError):
            log.warning("%s is damaged, so the whole picture is read. Mark the tray again.", self._marks)

    def attach(self, server: WebServer, board: Board, rolling: Rolling, rig: Rig | None) -> CameraBench | None:
        self._board, self._rolling = board, rolling
        server.add_panel("Camera", "/static/console/camera.js")
        server.app.add_routes([web.get("/api/camera", self._preview), web.post("/api/camera/tray", self._mark)])
        if rig:
            self._bench = CameraBench(self.reader, self._rendered, rig, rolling)
            self._bench.attach(server)
        return self._bench

    def close(self) -> None:
        if self._lights_out:
            self._lights_out.cancel()
        if self._bench:
            self._bench.close()
        self.reader.close()

    async def _preview(self, request: web.Request) -> web.Response:
        require_gm(request)
        self._light_tray()
        try:
            preview = await asyncio.wrap_future(self.reader.preview())
        except CameraError as error:
            raise Refusal(str(error)) from None
        return answer(
            {
                "jpeg": preview.jpeg,
                "faces": preview.reading.faces or None,
                "reason": preview.reading.reason or None,
                "advice": preview.advice,
                "tray": self.reader.area,
            }
        )

    def _light_tray(self) -> None:
        if self._lights_out:
            self._lights_out.cancel()
        self._board.tray_light(True)
        clock = self._host.clock
        self._lights_out = clock.call_at(clock.time() + PREVIEW_SECONDS, self._rolling.relight)

    async def _mark(self, request: web.Request) -> web.Response:
        require_gm(request)
        area = parse(await read_json(request), Area)
        async with self._saving:
            try:
                await asyncio.to_thread(write_whole, self._marks, json.encode(area))
            except OSError as error:
                raise Unsaved(f"The mark cannot be saved: {error.strerror}. Free some space.") from None
            self.reader.area = area
        return answer(area)
