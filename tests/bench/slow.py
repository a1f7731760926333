"""A slow machine: the daemon and its children share one core, and run for a tenth of the time. Linux only."""

import itertools
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil

from bodyparts.prop import pins
from bodyparts.table.importing import LARGEST_IMPORT
from tests.bench.ground import emulate, summary
from tests.bench.largest import Exports, PeakMemory, request
from tests.bench.starts import settings_flags
from tests.daemon import Client

SHARE = 0.1
# Short, so that it acts as a slow processor does and not as a fast one that pauses.
SLICE_SECONDS = 0.002
# Between presses. An odd length keeps them out of step with the slices.
PAUSE_SECONDS = 1.013
# Stopping the daemon would slow the emulated wire too, which a slow processor does not. So the wire takes no time
# here, and each press is charged for a whole panel at 400 kHz.
PANEL_SECONDS = 0.027


@contextmanager
def slowed(probe, folder, *flags):
    """The signals go to a process group that is made here, and so holds only this daemon and what it starts."""
    with emulate(probe, folder, *flags, start_new_session=True) as robot:
        group, done = robot.process.pid, threading.Event()
        os.sched_setaffinity(group, {max(os.sched_getaffinity(0))})

        def throttle():
            while not done.is_set():
                began = time.perf_counter()
                os.killpg(group, signal.SIGCONT)
                time.sleep(SLICE_SECONDS)
                os.killpg(group, signal.SIGSTOP)
                done.wait((time.perf_counter() - began) * (1 / SHARE - 1))

        thread = threading.Thread(target=throttle)
        thread.start()
        try:
            yield robot
        finally:
            done.set()
            thread.join()
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)


def _presses(robot):
    """A tap and then a die, at one station after another. Each gives the seconds until its panel has the result."""
    for place in itertools.cycle(pins.STATIONS):
        for face in (None, 4):
            time.sleep(PAUSE_SECONDS - 0.2)
            yield robot.ask("gesture", place, face, time.perf_counter() + 0.2)[1] + PANEL_SECONDS


def _delays(samples):
    return summary(samples) | {"worst": round(1000 * max(samples), 1)}


def _processor_seconds(process):
    """Its own, and those of its children that have ended."""
    return sum(process.cpu_times()[:4])


def _during(robot, presses, work):
    process = psutil.Process(robot.process.pid)
    with ThreadPoolExecutor(1) as pool:
        began, busy = time.perf_counter(), _processor_seconds(process)
        working, delays = pool.submit(work), [next(presses)]
        while not working.done():
            delays.append(next(presses))
        assert working.result()[0] == 200
    seconds = time.perf_counter() - began
    share = (_processor_seconds(process) - busy) / seconds
    return {"press_ms": _delays(delays), "seconds": round(seconds), "cpu_percent": round(100 * share, 1)}


def measure(folder, size=LARGEST_IMPORT, idle_presses=20):
    config, export = settings_flags(folder), Exports(folder, size).of_steps()
    with slowed("start", folder / "start", *config) as robot:
        start = {f"{moment}_seconds": round(at - robot.began, 1) for moment, at in robot.hear().items()}
    with slowed("inside", folder / "play", *config) as robot, closing(PeakMemory(robot.process.pid)) as memory:
        robot.hear()
        client, presses = Client(folder / "play" / "ready.json"), _presses(robot)
        return start | {
            "import_mb": round(size / 2**20),
            "idle_press_ms": _delays(list(itertools.islice(presses, idle_presses))),
            "import": _during(robot, presses, lambda: request(client, "/api/saves?name=Long", export)),
            "export": _during(robot, presses, lambda: request(client, "/api/export?name=Long")),
            "memory_mb": memory.mb,
        }
