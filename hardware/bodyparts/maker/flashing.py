"""Puts the firmware on a Pico, with mpremote."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.prop.usb.ports import PORT_ERRORS, candidates, open_port
from bodyparts.prop.usb.session import Pace, connect

COPY_SECONDS = 90
# The port goes away while the board restarts.
RETURN_SECONDS = 15
# A display gives the Wi-Fi 20 seconds.
JOIN_SECONDS = 40

_REPORT = re.compile(r"display ([a-z-]+)\r?\n")
_SILENT = "The firmware was copied, but does not answer. Update MicroPython on the Pico, and flash again."
_NO_WIFI = "this board has no Wi-Fi"
_NEEDS_WIFI = f"""
try:
    from network import WLAN
except ImportError:
    raise OSError({_NO_WIFI!r})
"""
# What `cp -r` does depends on what is already there, and mpremote's own mkdir fails on a folder that is.
_MAKE_FOLDERS = """
import os
for folder in {folders}:
    try:
        os.mkdir(folder)
    except OSError:
        pass
"""


def copy_firmware(folder: Path, display: Mapping[str, bytes] | None = None) -> None:
    """Lay the files out as the board holds them: main.py at the top, and the rest in their package.

    With a display's own files, it is the display's firmware.
    """
    name = "bodyparts.firmware" if display is None else "bodyparts.firmware.display"
    package = folder.joinpath(*name.split("."))
    package.mkdir(parents=True)
    for source in files(name).iterdir():
        if source.name.endswith(".py"):
            ((folder if source.name == "main.py" else package) / source.name).write_bytes(source.read_bytes())
    for path, content in (display or {}).items():
        (folder / path).write_bytes(content)


def flash(named: str | None) -> str:
    """Returns the port, once the new firmware has answered on it."""
    _install(named, None)
    deadline = time.monotonic() + RETURN_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.5)
        with suppress(Refusal), closing(connect(named, Pace())) as session:
            session.say_bye()
            return session.name
    raise Refusal(_SILENT)


def flash_display(named: str | None, display: Mapping[str, bytes]) -> str:
    """Returns how far the display has got, as it reports on its console."""
    _install(named, display)
    state, deadline = "", time.monotonic() + JOIN_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.5)
        with suppress(Refusal, *PORT_ERRORS), closing(open_port(candidates(named)[0])) as port:
            while time.monotonic() < deadline:
                if reported := _REPORT.search(port.readline().decode(errors="replace")):
                    state = reported[1]
                    if state not in ("joining", "connecting"):
                        return state
    if not state:
        raise Refusal(_SILENT)
    return state


def _install(named: str | None, display: Mapping[str, bytes] | None) -> None:
    port, *others = candidates(named)
    if others:
        raise Refusal(f"Several Picos are plugged in: {', '.join([port, *others])}. Name the port of the one to flash.")
    # This explains a port that is busy or forbidden, where mpremote only says that it failed.
    open_port(port).close()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_firmware(folder, display)
        paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
        folders = [path for path in paths if (folder / path).is_dir()]
        prepare = ("" if display is None else _NEEDS_WIFI) + _MAKE_FOLDERS.format(folders=folders)
        steps = ["connect", f"port:{port}", "exec", prepare]
        # main.py comes last, so that a first copy which is cut short starts nothing.
        for path in sorted({*paths} - {*folders}, key=lambda path: (path == "main.py", path)):
            steps += ["+", "cp", path, f":{path}"]
        _mpremote([*steps, "+", "reset"], folder, port)


def _mpremote(steps: list[str], folder: Path, port: str) -> None:
    command = [sys.executable, "-m", "mpremote", *steps]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, timeout=COPY_SECONDS)
        said = (done.stdout + done.stderr).decode(errors="replace").strip().rpartition("\n")[2]
        failure = f"mpremote says {said!r}" if done.returncode else None
    except subprocess.TimeoutExpired:
        failure = "it stopped answering"
    if failure and _NO_WIFI in failure:
        raise Refusal(
            f"The board on {port} has no Wi-Fi, so it was left as it is. Use a Pico W, with its own .uf2 file."
        )
    if failure:
        raise Refusal(
            f"Cannot copy to {port}: {failure}. See that it is a Pico with MicroPython, and plug it in again."
        )
