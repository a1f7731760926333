"""Runs an import in a process of its own, at low priority.

A thread would share the interpreter's lock with play, and would keep the memory that a large file took.
"""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from msgspec import Struct, json

from bodyparts.cli.games import InstalledGames
from bodyparts.gamekit import Refusal
from bodyparts.table.errors import Malformed, TooLarge, Unsaved
from bodyparts.table.saves import Save

_REFUSALS = {kind.__name__: kind for kind in (Malformed, TooLarge, Unsaved)}


class _Outcome(Struct):
    game: str = ""
    name: str = ""
    # The class of the refusal, which decides the HTTP status.
    refusal: str = ""
    message: str = ""


async def import_apart(folder: Path, file: IO[bytes], name: str | None) -> Save:
    if name:
        # Refuses a name that a command line could not carry.
        name = Save(folder, "", name).name
    command = [sys.executable, "-P", "-m", "bodyparts.cli.giving_way", __name__, str(folder), name or ""]
    child = await asyncio.create_subprocess_exec(*command, stdin=file, stdout=asyncio.subprocess.PIPE)
    try:
        _give_way(child.pid)
        said, _ = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise Unsaved("The import was stopped before it ended. Look at the saves, and try again if it is not there.")
    # The last line, as a game's own code may print.
    outcome = json.decode(said.splitlines()[-1], type=_Outcome)
    if outcome.refusal:
        raise _REFUSALS.get(outcome.refusal, Refusal)(outcome.message)
    return Save(folder, outcome.game, outcome.name)


def _give_way(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "linux":
            # A process that is only nice may still finish its turn each time that the daemon wakes.
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
        elif sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, 19)


def _main(folder: str, name: str) -> None:
    from bodyparts.table.importing import import_file

    # Ctrl-C reaches this process as well as the daemon.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        save = import_file(Path(folder), InstalledGames(), sys.stdin.buffer, name)
        outcome = _Outcome(save.game, save.name)
    except Refusal as refusal:
        outcome = _Outcome(refusal=type(refusal).__name__, message=str(refusal).encode(errors="replace").decode())
    sys.stdout.flush()
    sys.stdout.buffer.write(b"\n" + json.encode(outcome))


if __name__ == "__main__":
    _main(*sys.argv[1:])
