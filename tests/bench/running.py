"""The running daemon: idle, over ten evenings, under a finger, and counting down among busy phones."""

import asyncio
import itertools
import json
import time
from contextlib import closing

import aiohttp
import psutil

from bodyparts.prop import pins
from tests.bench.ground import MB, TURN, emulate, summary
from tests.daemon import Daemon

BUS_HERTZ = 400_000
# One every 48 seconds for four hours.
EVENING_COMMANDS = 300
PHONE_COMMANDS_A_SECOND = 10
COUNTDOWN_SECONDS = 30


def _play(daemon, commands):
    for command in itertools.islice(itertools.cycle(TURN), commands):
        daemon.ok("/api/commands", command)


def _written(daemon, process):
    """Anything that a write would change. macOS counts no process's bytes, and there the files must tell."""
    files = {path: path.stat() for path in daemon.data.parent.rglob("*")}
    written = process.io_counters().write_bytes if hasattr(process, "io_counters") else 0
    return {(path, stat.st_mtime_ns, stat.st_size) for path, stat in files.items()}, written


def idle(folder, seconds):
    with closing(Daemon(folder)) as daemon:
        process = psutil.Process(daemon.process.pid)
        _play(daemon, len(TURN))
        # The chest reacts to the last move for 2.5 s.
        time.sleep(3)
        busy, began, (files, written) = sum(process.cpu_times()[:2]), time.monotonic(), _written(daemon, process)
        time.sleep(seconds)
        share = (sum(process.cpu_times()[:2]) - busy) / (time.monotonic() - began)
        files_after, written_after = _written(daemon, process)
        return {
            "seconds": seconds,
            "memory_mb": round(process.memory_info().rss / MB, 1),
            "cpu_percent": round(100 * share, 2),
            "files_changed": len({path for path, *_ in files ^ files_after}),
            "bytes_written": written_after - written,
        }


def evenings(folder):
    with closing(Daemon(folder)) as daemon:
        process, memory = psutil.Process(daemon.process.pid), []
        for _ in range(10):
            _play(daemon, EVENING_COMMANDS)
            memory.append(round(process.memory_info().rss / MB, 1))
    return {"commands_each": EVENING_COMMANDS, "memory_mb": memory}


def gestures(folder, turns):
    """Each turn is a tap that asks for a roll, and a die that answers it, at one station after another."""
    with emulate("inside", folder) as robot:
        robot.hear()
        robot.ask("wire", BUS_HERTZ)
        places = itertools.islice(itertools.cycle(pins.STATIONS), turns)
        times = [robot.ask("gesture", place, face) for place in places for face in (None, 4)]
    first, complete = zip(*times, strict=True)
    return {"first_byte_ms": summary(first), "panel_complete_ms": summary(complete)}


class Phone:
    """Follows its seat's view, and asks for a roll and withdraws it, over and over. Others often get in first."""

    def __init__(self, session, n):
        self._session, self._player = session, f"player-{n}"
        self.sent = self.accepted = 0
        # When it first saw the countdown, and when it first saw it gone.
        self.began = self.ended = None

    async def join(self, code):
        async with self._session.post("/api/seats", json={"code": code, "player": self._player}) as response:
            self._token = (await response.json())["token"]
        self._socket = await self._session.ws_connect("/api/live")
        await self._socket.send_json({"token": self._token})
        choices = (await self._socket.receive_json())["choices"]
        self._use = next(choice["command"] for choice in choices if choice["command"]["do"] == "use")

    async def follow(self):
        while not self.ended:
            text, now = await self._socket.receive_str(), time.perf_counter()
            if json.loads(text)["countdown"]:
                self.began = self.began or now
            elif self.began:
                self.ended = now

    async def fidget(self):
        headers = {"Authorization": f"Bearer {self._token}"}
        commands = itertools.cycle([self._use, {"do": "cancel"}])
        while not self.ended:
            async with self._session.post("/api/commands", json=next(commands), headers=headers) as response:
                assert response.status in (200, 403, 409), await response.text()
                self.sent += 1
                self.accepted += response.ok
            await asyncio.sleep(1 / PHONE_COMMANDS_A_SECOND)


async def _count_down(robot, ready):
    async with aiohttp.ClientSession(ready["url"]) as session, asyncio.TaskGroup() as tasks:
        phones = [Phone(session, n) for n in range(1, 7)]
        for phone in phones:
            await phone.join(ready["join_code"])
        for phone in phones:
            tasks.create_task(phone.follow())
            tasks.create_task(phone.fidget())
        seconds = await asyncio.to_thread(robot.ask, "time_countdown")
    errors = [phone.ended - phone.began - COUNTDOWN_SECONDS for phone in phones]
    return {
        "robot_error_ms": round(1000 * (seconds - COUNTDOWN_SECONDS), 2),
        "worst_phone_error_ms": round(1000 * max(errors, key=abs), 2),
        "commands_sent": sum(phone.sent for phone in phones),
        "commands_accepted": sum(phone.accepted for phone in phones),
    }


def countdown(folder):
    with emulate("inside", folder) as robot:
        robot.hear()
        robot.ask("wire", BUS_HERTZ)
        return asyncio.run(_count_down(robot, json.loads((folder / "ready.json").read_text())))
