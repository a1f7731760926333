"""Runs a module, and stops its work whenever the parent has just been running: python -m THIS MODULE ARGUMENTS

Low priority is not enough on a slow machine. A press waits often for the disk and for other threads, and each time the
child would take the core. It imports little, so that the module's own imports give way too.
"""

import os
import runpy
import signal
import sys
import time
from contextlib import suppress

# After each 2 ms of its own work it looks at the parent. It waits a second at most, so that the work always ends.
LOOK_SECONDS, PAUSE_SECONDS, MOST_PAUSES = 0.002, 0.1, 10
BUSY_NANOSECONDS = 500_000


def _watch(pid: int) -> None:
    seen = 0

    def look(*_: object) -> None:
        nonlocal seen
        # A parent that has died leaves nothing to wait for.
        with suppress(OSError):
            for _pause in range(MOST_PAUSES):
                with open(f"/proc/{pid}/schedstat", "rb") as schedule:  # noqa: PTH123
                    before, seen = seen, int(schedule.read().split()[0])
                if seen - before < BUSY_NANOSECONDS:
                    break
                time.sleep(PAUSE_SECONDS)

    signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, LOOK_SECONDS, LOOK_SECONDS)


def _run(module: str) -> None:
    if sys.platform == "linux":
        _watch(os.getppid())
    try:
        runpy.run_module(module, run_name="__main__")
    finally:
        # Python forgets its handlers as it exits, and the timer would then kill it.
        if sys.platform == "linux":
            signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    _run(sys.argv.pop(1))
