"""Run by systemd.sh inside its guest: readiness, the watchdog, an update, the way back, and power off."""

import os
import shutil
import signal
import time
from pathlib import Path

from tests.maker.guest.inside import move, passed, robot, run, service, until

COMMAND = "/usr/local/bin/bodyparts"


def version(name, module, addition):
    """A copy of the repository with something added to one module."""
    folder = shutil.copytree("/root/bodyparts", f"/root/{name}", ignore=shutil.ignore_patterns("docs", "schematics"))
    with Path(folder, "device/bodyparts/cli", module).open("a") as file:
        file.write(addition)
    return folder


def is_second():
    """Whether the daemon that is running has the second version's code."""
    marker = Path("/run/bodyparts/second")
    return marker.exists() and marker.read_text() == service("MainPID")


def check():
    assert (service("ActiveState"), service("Type"), service("NRestarts")) == ("active", "notify", "0")
    state = move()
    passed(f"ready under {run('systemctl', '--version').splitlines()[0]}")

    frozen = int(service("MainPID"))
    os.kill(frozen, signal.SIGSTOP)
    until(lambda: service("NRestarts") == "1" and service("ActiveState") == "active", "the watchdog")
    assert "Watchdog timeout" in run("journalctl", "--unit", "bodyparts")
    assert robot().view()["state"] == state
    passed("the watchdog restarts a frozen daemon into its game")

    assert "Nothing has changed" in run(COMMAND, "update", "/root/bodyparts/docs", check=False)
    assert service("NRestarts") == "1"
    passed("a source that does not install changes nothing")

    marks = "\nimport os, pathlib\npathlib.Path('/run/bodyparts/second').write_text(str(os.getpid()))\n"
    run(COMMAND, "update", version("second", "daemon.py", marks))
    assert is_second()
    assert robot().view()["state"] == state
    assert list(Path("/var/backups/bodyparts").glob("version-1/bodyparts/saves/aliens/*.sqlite"))
    passed("an update backs up the saves, and resumes the game on the new code")

    state = move()
    spoils = "\nimport shutil\nshutil.rmtree('/var/lib/bodyparts/saves')\nraise SystemExit(1)\n"
    assert "back on the old one" in run(COMMAND, "update", version("third", "daemon.py", spoils), check=False)
    assert is_second()
    assert robot().view()["state"] == state
    passed("an update that destroys the saves and crashes is undone, saves and all")

    run(COMMAND, "update", "--back")
    assert not is_second()
    assert robot().view()["state"] == state
    passed("going back keeps the moves since the update")

    assert "Installing /root/bodyparts " in run(COMMAND, "update")
    move()
    run(COMMAND, "update", "--back", "--with-saves")
    assert robot().view()["state"] == state
    assert move() != state
    passed("going back with the saves returns to the game as it was")

    print("asking for the power to go off")
    robot().ok("/api/host", {"do": "power-off"})
    time.sleep(60)
    raise AssertionError("The system is still up")


if __name__ == "__main__":
    try:
        check()
    except Exception:
        print(run("journalctl", "--unit", "bodyparts", "--lines", "40"))
        raise
