"""The emulator's routes: drive the mock pins, and watch the chips."""

import asyncio
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from aiohttp import web
from msgspec import Meta, Struct, json

from bodyparts.emulator.coach import Coach
from bodyparts.emulator.fingers import Fingers
from bodyparts.emulator.labels import Labels
from bodyparts.emulator.rig import Rig
from bodyparts.gamekit import Dice, Id, Refusal
from bodyparts.gamekit.commands import Faces
from bodyparts.prop import pins
from bodyparts.prop.robot import Robot
from bodyparts.table.errors import Malformed
from bodyparts.table.host import Host
from bodyparts.table.validate import parse, pick
from bodyparts.web.access import Missing, answer, open_socket, read_json, require_gm
from bodyparts.web.files import file_route, folder_route
from bodyparts.web.server import WebServer

if TYPE_CHECKING:
    from bodyparts.emulator.camera import CameraBench

PAGE = Path(__file__).with_name("page")
TOWER = "tower"
FRAME_SECONDS = 0.012


class Input(Struct, frozen=True):
    input: Id
    down: bool | None = None
    turn: Annotated[int, Meta(ge=-100, le=100)] | None = None
    faces: Faces | None = None
    # With `down`: how long the finger has been there, or that it was no press after all.
    ms: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    cancel: bool = False
    # With the start of a press: the number of the picture that the page was showing.
    seen: Annotated[int, Meta(ge=0, le=2**53)] | None = None


class Emulator:
    def __init__(
        self,
        host: Host,
        rig: Rig,
        robot: Robot,
        land: Callable[[Sequence[int]], None] | None,
        dice: Dice,
        camera: "CameraBench | None" = None,
    ) -> None:
        """`land` puts dice in the tray, for whatever reads it."""
        self._host = host
        self._rig = rig
        self._robot = robot
        self._land = land
        self._dice = dice
        self._camera = camera
        self._coach = Coach(host, robot)
        self._labels = Labels(robot)
        self._loop = asyncio.get_running_loop()
        self._fingers = Fingers(rig, robot.inputs.gestures, host.clock)
        self._watchers: set[asyncio.Event] = set()
        rig.on_output = self._redraw
        host.changed.connect(lambda _: self._redraw())

    def attach(self, server: WebServer) -> None:
        server.add_link("Emulator", "/emulator")
        server.app.add_routes(
            [
                file_route("/emulator", PAGE / "index.html"),
                folder_route("/emulator", PAGE),
                web.post("/api/emulator/inputs", self._input),
                web.get("/api/emulator/panels/{place}.png", self._panel),
                web.get("/api/emulator/live", self._follow),
            ]
        )

    async def _panel(self, request: web.Request) -> web.Response:
        require_gm(request)
        chip = self._rig.chips.get(request.match_info["place"])
        if chip is None:
            raise Missing(f"There is no such panel. The panels are {', '.join(self._rig.chips)}.")
        await self._robot.settled()
        with self._rig.bus.lock:
            image = chip.image()
        image.save(png := io.BytesIO(), "PNG")
        return web.Response(body=png.getvalue(), content_type="image/png")

    async def _input(self, request: web.Request) -> web.Response:
        """Answers once the robot has done whatever the edge asked of it."""
        require_gm(request)
        given = parse(await read_json(request), Input)
        part = pick(given.input, (*pins.PLACES, pins.DIAL, TOWER), "input")
        keys = [key for key in ("down", "turn", "faces") if getattr(given, key) is not None]
        allowed = {TOWER: ([], ["faces"]), pins.DIAL: (["down"], ["turn"])}.get(part, (["down"],))
        if keys not in allowed:
            raise Malformed(f"The input {part} takes {' or '.join(repr(each[0]) for each in allowed if each)}, alone.")
        if (given.ms is not None and given.down is None) or (given.cancel and given.down is not False):
            raise Malformed("'ms' goes with 'down', and 'cancel' with 'down': false.")
        if part not in self._rig.settings.fitted:
            raise Refusal(f"The {part} is not among the fitted parts in the settings.")
        faces = None
        if given.down and not given.ms:
            self._robot.expect(part, self._labels.seen(part, given.seen))
        if given.cancel:
            self._fingers.cancel(part)
        elif given.ms is not None:
            await self._fingers.timed(part, bool(given.down), given.ms / 1000)
        elif given.down is not None:
            await self._fingers.edge(part, given.down)
        elif given.turn is not None:
            self._rig.turn(given.turn)
        else:
            faces = await self._drop(given.faces)
        await self._robot.settled()
        self._redraw()
        return answer({"revision": self._host.table.head.revision} | ({"faces": faces} if faces else {}))

    async def _drop(self, faces: Sequence[int] | None) -> Sequence[int]:
        rolling = self._robot.rolling
        sides, count = (rolling.prompt.sides, rolling.prompt.count - len(rolling.faces)) if rolling.prompt else (6, 1)
        if faces and max(faces) > sides:
            raise Malformed(f"A d{sides} has the faces 1 to {sides}.")
        faces = faces or [self._dice(sides) for _ in range(max(1, count))]
        if self._land:
            self._land(faces)
        if self._camera:
            await self._camera.land(faces)
        self._rig.cross_beam()
        return faces

    def _redraw(self) -> None:
        """Called from any thread."""
        for watcher in tuple(self._watchers):
            if not watcher.is_set():
                self._loop.call_soon_threadsafe(watcher.set)

    async def _follow(self, request: web.Request) -> web.WebSocketResponse:
        socket, _ = await open_socket(request, gm_only=True)
        if not socket.closed:
            self._watchers.add(news := asyncio.Event())
            sender = asyncio.create_task(self._send(socket, news))
            try:
                async for _message in socket:
                    pass
            finally:
                self._watchers.discard(news)
                sender.cancel()
                # A page that has been closed or reloaded sends no release.
                self._fingers.cancel_all()
        return socket

    async def _send(self, socket: web.WebSocketResponse, news: asyncio.Event) -> None:
        """Each message holds the parts of the picture that have changed."""
        sent: dict[str, object] = {}
        with suppress(ConnectionError):
            while True:
                news.clear()
                picture = self._picture()
                if changed := {key: value for key, value in picture.items() if key not in sent or sent[key] != value}:
                    await socket.send_str(json.encode(changed).decode())
                sent = picture
                await news.wait()
                await asyncio.sleep(FRAME_SECONDS)

    def _picture(self) -> dict[str, object]:
        rig, table, prompt = self._rig, self._host.table, self._robot.rolling.prompt
        with rig.bus.lock:
            panels = {
                place: {
                    "memory": chip.glass(),
                    "lit": chip.lit,
                    "contrast": chip.contrast,
                    "rotation": rig.settings.panel(place).rotation,
                }
                for place, chip in rig.chips.items()
            }
        return {
            **panels,
            "number": self._labels.number(),
            "fitted": rig.settings.fitted,
            "front": self._robot.outputs.layout.front,
            "hold_ms": rig.settings.hold_ms,
            "title": table.game.title,
            "lights": rig.lights(),
            "tray_light": rig.is_high("tray-light"),
            "camera": self._camera.kind if self._camera else None,
            "tone": rig.tone(),
            "sides": prompt.sides if prompt else 6,
            "story": [entry.label for entry in table.undo_window.past[:5]],
            **self._coach.picture(),
        }
