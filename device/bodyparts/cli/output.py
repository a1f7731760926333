"""`-o FILE`, for the commands that print a file. Windows PowerShell's `>` would write it as UTF-16."""

from collections.abc import Iterable
from pathlib import Path

import click

from bodyparts.cli.settings import FILE
from bodyparts.table.files import write_whole

output_option = click.option(
    "--output", "-o", type=FILE, metavar="FILE", help="Write it here, and not to the standard output."
)


def deliver(chunks: Iterable[bytes], output: Path | None) -> None:
    if output is None or str(output) == "-":
        for chunk in chunks:
            click.echo(chunk, nl=False)
    elif output.exists() and not output.is_file():
        # A pipe or a device is written to, and never replaced.
        with output.open("wb") as file:
            file.writelines(chunks)
    else:
        write_whole(output, chunks)


def deliver_template(text: str, output: Path | None) -> None:
    """A file for someone to edit. One that is already there may hold their edits, so it is never replaced."""
    if output and str(output) != "-" and (output.is_file() or not output.exists()):
        if output.exists() and output.stat().st_size:
            raise click.ClickException(f"{output} already exists. Choose another name, or delete it first.")
        # With the usual permissions, since the service's user may have to read it.
        output.write_bytes(text.encode())
    else:
        deliver([text.encode()], output)
