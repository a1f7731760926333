"""`replay`: a file of commands through the real table, with no hardware, no save and no passing time."""

import asyncio
import io
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
from msgspec import Struct, json

from bodyparts.cli.games import DEFAULT, InstalledGames
from bodyparts.cli.settings import FILE
from bodyparts.gamekit import Dice, Refusal
from bodyparts.table.commands import GM, Viewer
from bodyparts.table.errors import Malformed, blaming
from bodyparts.table.journal import Journal
from bodyparts.table.json_input import load_json
from bodyparts.table.mistakes import GameFault
from bodyparts.table.saves import opening
from bodyparts.table.setups import AnyGame, software_dice
from bodyparts.table.table import Services, Table
from bodyparts.table.text_input import read_text
from bodyparts.table.validate import pick
from bodyparts.table.views import View, public_view

LARGEST_REPLAY = 8 * 1024 * 1024


class _Standstill:
    """A clock that never moves, and its alarm that never rings."""

    def time(self) -> float:
        return 0.0

    def call_at(self, when: float, callback: Callable[[], object]) -> "_Standstill":
        return self

    def cancel(self) -> None: ...


@click.command()
@click.argument("file", type=FILE)
@click.option("--game", metavar="GAME", help="The game; aliens by default.")
@click.option("--table", type=FILE, metavar="FILE", help="The table file to start from; ready-made by default.")
@click.option("--seed", type=click.IntRange(0, 2**64 - 1), metavar="N", help="Make the software dice repeatable.")
def replay(file: Path, game: str | None, table: Path | None, seed: int | None) -> None:
    """Play a JSON Lines FILE of commands, and print the final public view.

    The GM sends each one, unless it has "as": "player-2". No time passes, so end a countdown with {"do": "hush"}.
    """
    games = InstalledGames()
    name, setup = games.chosen(game, table)
    chosen = games[name or DEFAULT]
    text = io.StringIO(read_text(file, LARGEST_REPLAY), newline=None)
    lines = ((f"{file}, line {n}", line.strip()) for n, line in enumerate(text, 1) if line.strip())
    click.echo(json.encode(asyncio.run(_play(chosen, setup or chosen.ready_made(), software_dice(seed), lines))))


def _take_sender(command: object, players: Iterable[str]) -> Viewer:
    if isinstance(command, dict):
        for key in command:
            if key.strip().casefold() == "as":
                sender = pick(command.pop(key), ["gm", *players], "player")
                return GM if sender == "gm" else Viewer("seat", sender)
    return GM


async def _play(game: AnyGame, setup: Struct, dice: Dice, lines: Iterator[tuple[str, str]]) -> View:
    journal = Journal(None)
    journal.fill(opening(game, "Replay", setup, dice, 1))
    with ThreadPoolExecutor(1) as disk:
        table = Table(game, journal, Services(_Standstill(), dice, disk))
        try:
            for where, line in lines:
                with blaming(where):
                    if line.startswith("["):
                        raise Malformed("This starts a JSON list. A replay has one command on each line, and no list.")
                    command = load_json(line)
                    viewer = _take_sender(command, table.scene.players)
                    try:
                        await table.submit(viewer, command, "replay")
                    except GameFault as fault:
                        raise Refusal(str(fault)) from fault
            return public_view(table)
        finally:
            await table.close()
