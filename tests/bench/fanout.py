"""A committed change to eight subscribers: the running daemon, and bare paho with the same payload, in turn."""

import itertools
import json
import queue
import time
from contextlib import ExitStack, closing
from functools import partial

from bodyparts.mqtt.frame_publisher import HEAD_START
from tests.bench.ground import TURN, compare, emulate
from tests.mosquitto import PASSWORDS, PATIENCE, Subscriber, until

SUBSCRIBERS = 8


def measure(folder, changes, mosquitto=None):
    """Through the embedded broker, unless it is given a Mosquitto. Frames are on, and a ninth subscriber takes them."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.toml").write_text("[mqtt]\nframes = true\n")
    flags = ("--config", folder / "settings.toml", *(("--broker", mosquitto.url("robot")) if mosquitto else ()))
    with ExitStack() as stack:
        robot = stack.enter_context(emulate("inside", folder, *flags))
        robot.hear()
        ready = json.loads((folder / "ready.json").read_text())
        topic, arrivals = f"{ready['topic']}/state", queue.SimpleQueue()
        url = mosquitto.url("display") if mosquitto else ready["mqtt"]
        frames = stack.enter_context(closing(Subscriber(url, f"{ready['topic']}/frames/+")))
        until(partial(frames.latest, "chest"))
        for _ in range(SUBSCRIBERS):
            subscriber = stack.enter_context(closing(Subscriber(url, topic)))
            until(partial(subscriber.latest, "state"))
            subscriber.client.on_message = lambda _c, _d, got: arrivals.put((time.perf_counter(), got.payload))
        robot.ask("connect_bare", mosquitto.url("robot") if mosquitto else ready["mqtt"], PASSWORDS["robot"])

        def arrival(*question):
            began = robot.ask(*question)
            moments, payloads = zip(*(arrivals.get(timeout=PATIENCE) for _ in range(SUBSCRIBERS)), strict=True)
            (payload,) = set(payloads)
            # So that no side's clock runs while the other's work is ending.
            robot.ask("rest")
            time.sleep(HEAD_START + 0.02)
            return max(moments) - began, payload.decode()

        pairs = []
        for command in itertools.islice(itertools.cycle(TURN), changes):
            ours, payload = arrival("command", command)
            pairs.append((ours, arrival("publish_bare", topic, payload)[0]))
    return compare(*zip(*pairs, strict=True))
