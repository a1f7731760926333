"""Wires the backup of all saves to the GM's console, and to a USB stick on the dial."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from aiohttp import web

from bodyparts.gamekit import Refusal
from bodyparts.maker import backups
from bodyparts.maker.stick import Stick
from bodyparts.prop.menus import Node
from bodyparts.prop.robot import Robot
from bodyparts.table.errors import Malformed, TooLarge, saving
from bodyparts.table.host import Host
from bodyparts.web import limits
from bodyparts.web.access import answer, require_gm
from bodyparts.web.server import WebServer

log = logging.getLogger(__name__)

T = TypeVar("T")

CHUNK = 256 * 1024
NEWS_SECONDS = 30


def attach_backups(stack: AsyncExitStack, host: Host, robot: Robot, server: WebServer) -> None:
    backups.clear_workspaces(host.folder)
    wiring = Backups(host, robot, Stick.of_service())
    wiring.attach(server)
    stack.push_async_callback(wiring.settled)


class Backups:
    """Never with the notes' text: neither the GM's token nor the dial may be a way to read them."""

    def __init__(self, host: Host, robot: Robot, stick: Stick | None) -> None:
        self._host, self._robot = host, robot
        self._turn = asyncio.Lock()
        self._on_stick: asyncio.Task[None] | None = None
        if stick:
            rows = [
                Node("Back up all saves", key="stick-back-up", run=partial(self._use_stick, stick.back_up)),
                Node("Restore saves", key="stick-restore", run=partial(self._use_stick, stick.restore)),
            ]
            robot.add_rows(lambda: [Node("USB stick", key="stick", children=rows.copy)])

    def attach(self, server: WebServer) -> None:
        server.add_panel("Backup", "/static/console/backup.js")
        server.app.add_routes([web.get("/api/backup", self._download), web.post("/api/backup", self._upload)])

    async def settled(self) -> None:
        if self._on_stick:
            await self._on_stick

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._turn:
            return await asyncio.to_thread(work)

    def _use_stick(self, work: Callable[[Path], str]) -> None:
        async def use() -> None:
            try:
                words = await self._in_turn(partial(work, self._host.folder))
            except Refusal as refusal:
                words = str(refusal)
            except Exception:
                log.exception("The USB stick could not be used")
                words = "That did not work. The log says why."
            self._robot.outputs.say(words, NEWS_SECONDS)
            self._robot.outputs.show()

        if self._on_stick and not self._on_stick.done():
            raise Refusal("Still copying. Leave the stick in.")
        self._robot.outputs.say("Copying. Leave the stick in.", 10 * 60)
        self._on_stick = asyncio.create_task(use())

    async def _download(self, request: web.Request) -> web.StreamResponse:
        require_gm(request)
        folder = self._host.folder
        with backups.workspace(folder) as scratch, (scratch / "backup.zip").open("w+b") as file:
            with saving():
                report = await self._in_turn(partial(backups.back_up, folder, file))
            missed = ", ".join(report.unreadable)
            self._host.health.report("backup", f"The last backup lacks {missed}: not readable." if missed else None)
            response = web.StreamResponse(headers={"Content-Type": "application/zip"})
            response.content_length = file.tell()
            file.seek(0)
            await response.prepare(request)
            try:
                while chunk := await asyncio.to_thread(file.read, CHUNK):
                    async with asyncio.timeout(limits.BODY_SECONDS):
                        await response.write(chunk)
            except (TimeoutError, ConnectionError):
                if request.transport:
                    request.transport.abort()
        return response

    async def _upload(self, request: web.Request) -> web.Response:
        require_gm(request)
        folder = self._host.folder
        with backups.workspace(folder) as scratch, (scratch / "backup.zip").open("w+b") as file:
            await _receive(request, file)
            report = await self._in_turn(partial(backups.restore, folder, file))
        return answer({"restored": report.copied, "present": report.present, "unreadable": report.unreadable})


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    while max(file.tell(), request.content_length or 0) <= backups.LARGEST:
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                chunk = await request.content.read(CHUNK)
        except (OSError, web.RequestPayloadError):
            raise Malformed("The backup did not arrive whole. Send it again.") from None
        if not chunk:
            return
        with saving():
            await asyncio.to_thread(file.write, chunk)
    raise TooLarge(f"The backup is larger than the limit of {backups.LARGEST // 1024**2:,} MB.")
