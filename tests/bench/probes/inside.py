"""The whole `bodyparts` command, with a thread inside that presses its pins and notes when things happen."""

import asyncio
import queue
import socket
import time

from asking import CALM, Stopwatch, answer

from bodyparts.cli import daemon
from bodyparts.cli.main import main
from bodyparts.emulator.rig import Rig
from bodyparts.emulator.stand_in import StandInReader
from bodyparts.prop import pins
from bodyparts.prop.robot import Robot
from bodyparts.screens.oled import pack
from bodyparts.screens.panels import Panels
from bodyparts.table.commands import GM
from bodyparts.table.journal import Journal

now = time.perf_counter
made = {}
commits = []
watch = Stopwatch()


def after(owner, name, then):
    """Call `then` with the arguments of each call, once that has returned."""
    original = getattr(owner, name)

    def followed(*arguments, **options):
        result = original(*arguments, **options)
        then(*arguments)
        return result

    setattr(owner, name, followed)


def on_loop(work):
    return asyncio.run_coroutine_threadsafe(work, made["host"].clock).result()


def take_over_handlers():
    """As in the peer, the handler that is reached does nothing but read the clock."""
    robot = made[Robot]
    robot.pressed = robot.released = watch.handler
    robot.inputs.gestures._on_gesture = lambda *_: None


def edge(n, down):
    pin = made[Rig].pin(pins.button(pins.PLACES[n]))
    return watch.time(pin.drive_low if down else pin.drive_high)


def command(request):
    """Returns the moment that its transaction was on disk."""
    time.sleep(CALM)
    commits.clear()
    on_loop(made["host"].submit(GM, request))
    return commits[0]


def connect_bare(url, password):
    from urllib.parse import urlsplit

    from paho.mqtt.client import CallbackAPIVersion, Client

    client = made["bare"] = Client(CallbackAPIVersion.VERSION2)
    parts, connected = urlsplit(url), queue.SimpleQueue()
    if parts.username:
        client.username_pw_set(parts.username, password)
    client.on_connect = lambda *_: connected.put(True)
    client.connect(parts.hostname, parts.port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.loop_start()
    return connected.get()


def publish_bare(topic, text):
    payload = text.encode()
    time.sleep(CALM)
    began = now()
    made["bare"].publish(topic, payload, qos=1, retain=True).wait_for_publish()
    return began


def rest():
    on_loop(made[Robot].settled())


def wire(hertz):
    made[Rig].bus.hertz = hertz


def gesture(place, face, due=None):
    """Tap a station, or with a face drop a die. Returns the seconds to its panel's first changed byte, and its last.

    Given the moment that the edge is due, the clock starts then, so a wait for this thread's own turn counts too.
    """
    rig, table, chip = made[Rig], made["host"].table, made[Rig].chips[place]
    if face:
        made[StandInReader].land([face])
    else:
        rig.ground(pins.button(place), True)
        time.sleep(0.06)
    time.sleep(max(0, (due or 0) - now()))
    revision, before, frames, writes = table.head.revision, chip.glass(), [], []
    made["shown"] = lambda to, image: frames.append(image) if to == place and table.head.revision > revision else None
    rig.on_output = lambda: writes.append((now(), bytes(chip.memory)))
    began = due or now()
    rig.cross_beam() if face else rig.ground(pins.button(place), False)
    time.sleep(0.1)
    while not frames:
        time.sleep(0.1)
    rest()
    # The result's first frame, or a later one of its animation that overtook it.
    results = {b"".join(pack(image)) for image in frames}
    first = next(at for at, memory in writes if memory != before)
    return first - began, next(at for at, memory in writes if memory in results and at >= first) - began


def time_countdown():
    """Returns the seconds from the broadcast's commit to the end of the last tick, which sounds the buzzer."""
    host, moments = made["host"], queue.SimpleQueue()
    host.changed.connect(lambda change: change.events[0].kind == "broadcast" and moments.put(commits[-1]))
    host.ticked.connect(lambda countdown: countdown.remaining_ms or moments.put(now()))
    on_loop(host.submit(GM, {"do": "broadcast", "player": "player-1"}))
    began = moments.get()
    return moments.get() - began


def ready(host, *_):
    made["host"] = host
    answer(**{each.__name__: each for each in QUESTIONS})
    print("bench true", flush=True)


QUESTIONS = (take_over_handlers, edge, command, connect_bare, publish_bare, rest, wire, gesture, time_countdown)

for kind in (Rig, Robot, StandInReader):
    after(kind, "__init__", lambda self, *_: made.update({type(self): self}))
after(Journal, "commit", lambda *_: commits.append(now()))
after(Panels, "show", lambda _, place, image: "shown" in made and made["shown"](place, image))
after(daemon, "greet", ready)
main()
