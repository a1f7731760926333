"""Shared by every measurement: the cache, a probed process, and medians."""

import compileall
import json
import math
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".bench_cache"
# A probe's lines, among whatever else its process prints.
MARK = "bench "
LONGEST_LIFE = 900
MB = 1_000_000

TURN = [
    {"do": "use", "part": "eyes"},
    {"do": "roll", "faces": [2]},
    {"do": "force"},
    {"do": "repair", "part": "eyes"},
]


def say(words):
    print(words, file=sys.stderr, flush=True)


def compile_sources():
    """pip compiles what it installs, the peer included, but not a checkout."""
    for folder in ("device", "hardware", "server", "tests/bench"):
        compileall.compile_dir(ROOT / folder, quiet=2)


def p99(samples):
    """By nearest rank, so of fewer than 100 samples it is the worst."""
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1]


def summary(samples, scale=1000):
    """Seconds become milliseconds."""
    figures = {"median": statistics.median(samples), "p99": p99(samples)}
    return {name: round(scale * value, 3) for name, value in figures.items()} | {"samples": len(samples)}


def compare(ours, peer, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    ratio = round(statistics.median(ours) / statistics.median(peer), 3)
    return {"ratio": ratio, "unit": unit, "ours": summary(ours, scale), "peer": summary(peer, scale)}


class Probed:
    """A process that answers questions on its pipes. Its `perf_counter` is ours, since that clock is the system's."""

    def __init__(self, command, **options):
        self._chatter = []
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [str(each) for each in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )
        self._watchdog = threading.Timer(LONGEST_LIFE, self.process.kill)
        self._watchdog.start()

    def hear(self):
        for line in self.process.stdout:
            if MARK in line:
                return json.loads(line.partition(MARK)[2])
            self._chatter.append(line)
        raise SystemExit(f"{' '.join(self.process.args)} ended early:\n{''.join(self._chatter)}")

    def ask(self, *question):
        print(json.dumps(question), file=self.process.stdin, flush=True)
        return self.hear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._watchdog.cancel()
        self.process.kill()
        self.process.communicate()


def emulate(probe, folder, *flags, **options):
    """`bodyparts emulate` on loopback, started by one of the modules in probes/."""
    folder.mkdir(parents=True, exist_ok=True)
    places = ["--data", folder / "data", "--ready-file", folder / "ready.json", "--port", 0, "--mqtt-port", 0]
    script = Path(__file__).with_name("probes") / f"{probe}.py"
    return Probed([sys.executable, script, "emulate", "--no-browser", "--seed", 1, *places, *flags], **options)
