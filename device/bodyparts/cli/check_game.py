"""`check-game`: plays an installed game at random, and names its first mistake."""

import traceback
from pathlib import Path
from random import Random

import click
from msgspec import json

import bodyparts.gamekit
from bodyparts.checker.declaration import mistakes
from bodyparts.checker.playing import RandomGame
from bodyparts.checker.states import Fault
from bodyparts.cli.games import InstalledGames
from bodyparts.gamekit import count
from bodyparts.table.commands import verb
from bodyparts.table.desk.adventure_files import check_is_for, read_adventure
from bodyparts.table.validate import pick

COMMANDS_SHOWN = 8


@click.command("check-game")
@click.argument("name")
@click.option("--games", default=20, show_default=True, type=click.IntRange(1), help="How many games to play.")
@click.option("--moves", default=100, show_default=True, type=click.IntRange(1), help="The most moves in each.")
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0), help="The first game's seed.")
def check_game(name: str, games: int, moves: int, seed: int) -> None:
    """Play the game NAME at random, and say what is wrong with it."""
    installed = InstalledGames(forgiving=False)
    name = pick(name, installed, "game")
    game = installed[name]
    if found := list(mistakes(game, name)):
        raise click.ClickException("\n".join([f"{name} has {count(len(found), 'mistake')}:", *found]))
    for path in game.adventures:
        check_is_for(game, read_adventure(path))
    played: list[RandomGame] = []
    for each in range(seed, seed + games):
        played.append(play := RandomGame(game, Random(each)))
        try:
            play.start()
            for _ in range(moves):
                if not play.over:
                    play.move()
            play.finish()
        except Exception as error:
            again = f"bodyparts check-game {name} --seed {each} --games 1 --moves {moves}"
            raise click.ClickException(_report(error, play, again)) from None
    steps, ended = sum(len(play.sent) for play in played), sum(play.over for play in played)
    click.echo(f"No mistake in {count(games, 'game')} of {name}: {count(steps, 'step')}, and {ended} came to an end.")
    unused = set(map(verb, game.commands)) - {request["do"] for play in played for request in play.sent}
    if unused:
        click.echo(f"Never played, and so not checked: {', '.join(sorted(unused))}.")


def _report(error: Exception, play: RandomGame, again: str) -> str:
    lines = [str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}"]
    ours = Path(bodyparts.gamekit.__file__).parents[1]
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if Path(each.filename).parent.parent != ours]
    if theirs and not isinstance(error, Fault):
        lines += ["", *"".join(traceback.format_list(theirs)).splitlines()]
    if play.sent:
        lines += ["", "The last commands:", *(json.encode(each).decode() for each in play.sent[-COMMANDS_SHOWN:])]
    return "\n".join([*lines, "", f"To see it again: {again}"])
