"""The benchmark's sections, and the limits of its ratios."""

import shutil
import sys

from bodyparts.table.importing import LARGEST_IMPORT
from tests.bench import bus, edges, fanout, hall, largest, peer, running, scaling, slow, starts
from tests.bench.ground import say
from tests.mosquitto import Mosquitto
from tests.programs import SEARCH_PATH

# Ours over the peer's, at most.
LIMITS = {
    "edge_to_handler_vs_mpf": 1.25,
    "first_screen_vs_mpf": 0.8,
    "ready_vs_mpf": 2.5,
    "mqtt_vs_bare_paho": 2.0,
    "i2c_evening_vs_luma": 0.5,
    "i2c_tick_vs_luma": 0.2,
    "resume_100k_vs_fresh": 1.5,
}


def _pinball(folder):
    peer.install()
    return peer.Pinball(folder / "pinball")


def _through_mosquitto(folder, quick):
    with Mosquitto(folder / "mosquitto") as broker:
        return {"mqtt_through_mosquitto": fanout.measure(folder / "outside", 60 if quick else 120, broker)}


def _import_size(quick):
    return LARGEST_IMPORT // 16 if quick else LARGEST_IMPORT


# Each takes a folder of its own and whether to be quick, and returns its figures by name.
RATIOS = {
    "start": lambda folder, quick: starts.measure(folder, _pinball(folder), rounds=5 if quick else 10),
    "edge": lambda folder, quick: edges.measure(folder, _pinball(folder), presses=200 if quick else 500),
    "mqtt": lambda folder, quick: {"mqtt_vs_bare_paho": fanout.measure(folder, changes=60 if quick else 120)},
    "i2c": lambda folder, quick: bus.measure(folder),
}
SECTIONS = RATIOS | {
    "resume": lambda folder, quick: {"resume": starts.resuming(folder, rounds=3 if quick else 10)},
    "idle": lambda folder, quick: {"idle": running.idle(folder, seconds=2 if quick else 10)},
    "evenings": lambda folder, quick: {"ten_evenings": running.evenings(folder)},
    "gesture": lambda folder, quick: {"gesture": running.gestures(folder, turns=6 if quick else 100)},
    "countdown": lambda folder, quick: {"countdown": running.countdown(folder)},
    "scaling": lambda folder, quick: {"scaling": scaling.measure()},
    "mosquitto": _through_mosquitto,
    "hall": lambda folder, quick: {"hall": hall.measure(changes=8 if quick else 200)},
    "memory": lambda folder, quick: {"largest": largest.measure(folder, _import_size(quick))},
    "slow": lambda folder, quick: {"slow": slow.measure(folder, _import_size(quick), 4 if quick else 20)},
}


def _lacking(section):
    if section in ("mosquitto", "hall") and not shutil.which("mosquitto", path=SEARCH_PATH):
        return "mosquitto on the PATH"
    return "Linux" if section in ("memory", "slow") and sys.platform != "linux" else None


def measure(section, folder, quick):
    if lacking := _lacking(section):
        say(f"The section '{section}' needs {lacking}, so it is left out.")
        return {}
    folder.mkdir()
    return SECTIONS[section](folder, quick)
