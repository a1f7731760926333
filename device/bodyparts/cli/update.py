"""`update`: put a new version on a Pi, or go back to the one before."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click

from bodyparts.gamekit import Refusal
from bodyparts.maker import plan
from bodyparts.maker.installing import check_this_machine, run_command
from bodyparts.maker.updating import Updater, last_source


@click.command()
@click.argument("source", required=False)
@click.option("--back", is_flag=True, help="Go back to the version before the last update. The saves stay as they are.")
@click.option("--with-saves", is_flag=True, help="With --back, also return to the saves and settings of that time.")
def update(source: str | None, back: bool, with_saves: bool) -> None:
    """Back up the saves and update the robot on a Pi.

    SOURCE is a folder, a wheel or a git+ URL. By default it is where the present version came from.
    """
    if (back and source) or (with_saves and not back):
        raise click.UsageError("--back takes no SOURCE, and --with-saves needs --back.")
    check_this_machine(dry_run=False)
    if sys.platform == "linux":
        import fcntl

        # Left open, so that it is held until this process ends.
        lock = os.open(Path("/", plan.SETTINGS).parent, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal("Another update is running. Wait for it to end.") from None
        # An SSH session that drops must not leave the robot stopped.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # The service must be able to read the new version, however strict the owner's umask is.
    os.umask(0o022)
    updater = Updater(Path("/"), _say, run_command)
    if back:
        updater.back(with_saves=with_saves)
    else:
        updater.update(_checked(source or last_source()))


def _checked(source: str | None) -> str:
    """Never a bare name, which pip would look up on PyPI, where the project is not."""
    if source and "://" in source:
        return source
    if source and Path(source).exists():
        return str(Path(source).resolve())
    raise Refusal(f"There is no {source or 'source'} to update from. Give a folder, a wheel or a git+ URL.")


def _say(words: str) -> None:
    with suppress(OSError):
        click.echo(words)
