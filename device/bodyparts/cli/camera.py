"""Wires the camera to the robot and the GM's console. Import it only if the `camera` extra is installed."""

import asyncio
import os

import cv2

from bodyparts.cli.camera_files import CameraFiles
from bodyparts.cli.camera_panel import CameraPanel
from bodyparts.emulator.camera import CameraBench
from bodyparts.emulator.rig import Rig
from bodyparts.prop.board import Board
from bodyparts.prop.rolling import Rolling
from bodyparts.table.host import Host
from bodyparts.vision.cameras import camera_for
from bodyparts.vision.emulated import EmulatedCamera
from bodyparts.vision.live import LiveReader
from bodyparts.vision.settings import CameraSettings
from bodyparts.web.server import WebServer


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
        self._clock = host.clock
        self._panel: CameraPanel | None = None
        self._bench: CameraBench | None = None
        self.reader = LiveReader(camera, on_fault=on_fault, on_lesson=lambda: self._files.keep_lessons())
        self._files: CameraFiles = CameraFiles(host.folder, self.reader)

    def attach(self, server: WebServer, board: Board, rolling: Rolling, rig: Rig | None) -> CameraBench | None:
        self._panel = CameraPanel(self.reader, self._files, self._clock, board, rolling)
        self._panel.attach(server)
        if rig:
            self._bench = CameraBench(self.reader, self._rendered, rig, rolling)
            self._bench.attach(server)
        return self._bench

    def close(self) -> None:
        for part in (self._panel, self._bench, self.reader, self._files):
            if part:
                part.close()
