"""`backup` and `restore`: all saves in one file. They are safe to use while a daemon plays."""

import os
import sys
from pathlib import Path

import click

from bodyparts.cli.settings import FILE, data_option
from bodyparts.maker import backups
from bodyparts.table.errors import blaming


@click.command()
@click.argument("file", type=FILE)
@data_option
@click.option("--notes", is_flag=True, help="Include the text of the players' private notes.")
def backup(file: Path, data: Path, notes: bool) -> None:
    """Write all saves into FILE, a new ZIP file. It exits with 1 if one cannot be read."""
    with open(file, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as target:
        try:
            report = backups.back_up(data, target, with_notes=notes)
            target.flush()
            os.fsync(target.fileno())
        except BaseException:
            target.close()
            file.unlink()
            raise
    click.echo(report.sentences("Backed up"))
    sys.exit(1 if report.unreadable else 0)


@click.command()
@click.argument("file", type=FILE)
@data_option
def restore(file: Path, data: Path) -> None:
    """Add the saves in a backup FILE. It never replaces one."""
    with file.open("rb") as source, blaming(file):
        report = backups.restore(data, source)
    click.echo(report.sentences("Restored"))
    sys.exit(1 if report.unreadable else 0)
