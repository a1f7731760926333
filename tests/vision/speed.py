"""The reader's time and the daemon's memory, on Linux: `python -m tests.vision.speed`."""

import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from bodyparts.vision.area import Area
from bodyparts.vision.emulated import shop_make
from bodyparts.vision.watch import Watch
from tests.bench.ground import emulate
from tests.bench.running import BUS_HERTZ, COUNTDOWN_SECONDS
from tests.daemon import Client, until
from tests.vision.scenes import eyes, photo_of, read, tray_of


def summary(seconds):
    ordered = sorted(1000 * each for each in seconds)
    median, slow = statistics.median(ordered), ordered[int(0.95 * len(ordered))]
    return f"median {median:.2f} ms, 95% {slow:.2f} ms, of {len(ordered)}"


def processor_time(work, *arguments):
    """Other programs on the machine do not add to it."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def frames():
    cv2.setNumThreads(1)
    for count in (1, 3, 8):
        stills, lives = [], []
        for seed in range(31):
            picture = photo_of(*[1 + (seed + n) % 6 for n in range(count)], seed=seed)
            stills.append(processor_time(read, picture, count))
            watch = Watch(eyes(), Area(), [photo_of(seed=seed)], count)
            # The costliest frame of a roll is the first in which nothing has moved.
            lives.append(max(processor_time(watch.see, picture, 0.2 * frame) for frame in range(4)))
        print(f"A 640 x 480 photo of {count} dice, one thread: {summary(stills[1:])}")
        print(f"The costliest frame of a live roll of them: {summary(lives[1:])}")


def d20_rolls():
    """All the reader's work: the tray before, and each frame until it answers. Frames of tumbling are left out."""

    def roll(before, frames):
        watch = Watch(eyes(), Area(), [before], 1, 20)
        return next((faces for n, frame in enumerate(frames) if (faces := watch.see(frame, 0.2 * n))), None)

    seconds = []
    for seed in range(41):
        tray = tray_of(shop_make(20, seed), seed % 20 + 1, seed=seed, start=0)
        before, frames = tray.picture(-1), [tray.picture(1) for _ in range(6)]
        # The renderer leaves NumPy's helper threads spinning for a moment, which would be charged to the reader.
        time.sleep(0.3)
        seconds.append(processor_time(roll, before, frames))
    print(f"A whole live roll of one d20, 1280 x 960, one thread: {summary(seconds[1:])}")


def while_rolling(client, work):
    """The result of `work`, while one die after another is rendered and read."""
    with ThreadPoolExecutor(1) as pool:
        result, rolls = pool.submit(work), 0
        while not result.done():
            client.do("use", part="eyes")
            client.input("tower", faces=[4 + rolls % 3])
            until(lambda: not client.view()["prompt"], "the die to be read")
            rolls += 1
        print(f"{rolls} dice were read.", end=" ")
        return result.result()


def daemon_at_work(robot, client):
    def presses():
        seconds = []
        for n in range(500):
            for down in (True, False):
                # Any sooner, and the edge would wait as a bounce.
                time.sleep(0.02)
                seconds.append(robot.ask("edge", n % 7, down))
        return seconds[::2]

    robot.ask("wire", BUS_HERTZ)
    seconds = while_rolling(client, lambda: robot.ask("time_countdown"))
    print(f"The countdown's error meanwhile: {1000 * (seconds - COUNTDOWN_SECONDS):+.1f} ms")
    robot.ask("take_over_handlers")
    print(f"A button's edge to its handler meanwhile: {summary(while_rolling(client, presses))}")
    print(f"The same while idle: {summary(presses())}")
    client.ok("/api/camera")
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{robot.process.pid}/status").read_text())[1]
    print(f"The daemon's peak memory, renderer included: {int(peak) * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    frames()
    d20_rolls()
    with tempfile.TemporaryDirectory() as folder, emulate("inside", Path(folder), "--emulated-camera") as robot:
        robot.hear()
        daemon_at_work(robot, Client(Path(folder) / "ready.json"))
