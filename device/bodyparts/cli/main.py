"""The `bodyparts` command. Each subcommand's module is imported only when it is called."""

import importlib
import io
import sys
from typing import Any

import click

# Each subcommand's module, in the order of the help.
COMMANDS = {
    "emulate": "play",
    "run": "play",
    "display": "display",
    "new": "files",
    "settings": "files",
    "check": "files",
    "replay": "replay",
    "saves": "saves",
    "recap": "saves",
    "backup": "backup",
    "restore": "backup",
    "odds": "odds",
    "check-game": "check_game",
    "dice": "dice",
    "doctor": "doctor",
    "setup": "setup",
    "update": "update",
    "flash": "flash",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"bodyparts.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from bodyparts.gamekit import Refusal

        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename or 'The system refused'}: {error.strerror or error}."
            ) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bodyparts")
def main() -> None:
    """A robot for the games table. Start with `bodyparts emulate`."""
    # Output is often redirected into a table file or an export, and those are UTF-8 on every system.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
