"""What the checks inside a guest share. They run there as root, on Debian's own Python."""

import subprocess
import time
from pathlib import Path

import tests.daemon
from tests.daemon import Client

# A guest may be slow.
tests.daemon.PATIENCE = 240


def run(*command, check=True):
    done = subprocess.run(command, capture_output=True, text=True)
    assert not (check and done.returncode), f"{command}: {done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def until(condition, what, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(2)
    return result


def service(name):
    return run("systemctl", "show", "--value", "--property", name, "bodyparts").strip()


def robot():
    return Client(Path("/run/bodyparts/ready.json"))


def move():
    """Make a move in the game, and return the state after it."""
    client = robot()
    client.do(
        "note", client.seat(1 + sum(seat["taken"] for seat in client.view()["host"]["seats"])), to="player-6", text="hi"
    )
    return client.view()["state"]


def passed(what):
    print(f"ok: {what} ({time.monotonic() - _BEGAN:.0f} s)")


_BEGAN = time.monotonic()
