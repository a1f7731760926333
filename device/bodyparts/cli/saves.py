"""`saves` and `recap`. They are safe to use while a daemon plays."""

from pathlib import Path

import click
from msgspec import json

from bodyparts.cli.games import DEFAULT, InstalledGames
from bodyparts.cli.output import deliver, output_option
from bodyparts.cli.settings import FILE, data_option
from bodyparts.gamekit import Refusal
from bodyparts.gamekit.commands import stored_slug
from bodyparts.table.errors import blaming
from bodyparts.table.exporting import export_chunks, printable
from bodyparts.table.importing import import_file
from bodyparts.table.keys import Keys, read_keys
from bodyparts.table.recap.markdown import markdown_chunks
from bodyparts.table.recap.page import page_chunks
from bodyparts.table.saves import Save, list_saves
from bodyparts.table.setups import find_game

game_option = click.option("--game", metavar="GAME", help="The save's game, where its name does not tell.")
save_option = click.option("--save", metavar="NAME", help="The save's name.")


def _find(data: Path, game: str | None, name: str | None) -> Save:
    """The named save, or else the one that was last played."""
    keys = read_keys(data) or Keys()
    game = game and find_game(InstalledGames(), game).name
    candidates = [each for each in list_saves(data) if game in (None, each.game)]
    if name is None:
        if not candidates:
            raise Refusal(f"There are no saves{f' of {game}' if game else ''} in {data}. Is --data right?")
        game = game or keys.game or candidates[-1].game
        name = keys.saves.get(game, candidates[-1].name)
    named = {each.game for each in candidates if stored_slug(each.name) == stored_slug(name)}
    if len(named) > 1 and game is None:
        raise Refusal(f"{' and '.join(sorted(named))} each have a save '{name}'. Say which with --game.")
    return Save(data, game or next(iter(named), DEFAULT), name)


@click.group()
def saves() -> None:
    """List, export and import saved games."""


@saves.command("list")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def list_(data: Path, as_json: bool) -> None:
    """List the saves, each with its last step."""
    listed = list_saves(data)
    if as_json:
        click.echo(json.encode(listed))
    elif not listed:
        click.echo(f"There are no saves in {data}.")
    else:
        width = max(len(each.name) for each in listed)
        for each in listed:
            click.echo(printable(f"{each.game:<8} {each.name:<{width}}  {each.last}"))


@saves.command()
@click.argument("name", required=False)
@data_option
@game_option
@save_option
@output_option
@click.option("--notes", is_flag=True, help="Include the text of the players' private notes.")
def export(name: str | None, data: Path, game: str | None, save: str | None, output: Path | None, notes: bool) -> None:
    """Print a save as JSON: NAME, or the one that was last played."""
    deliver(export_chunks(_find(data, game, name or save), with_notes=notes), output)


@saves.command("import")
@click.argument("file", type=FILE)
@data_option
@click.option("--save", metavar="NAME", help="A name for it, in place of its own.")
def import_(file: Path, data: Path, save: str | None) -> None:
    """Add an exported FILE as a new save. It never replaces one."""
    with file.open("rb") as source, blaming(file):
        added = import_file(data, InstalledGames(), source, save)
    click.echo(f"Imported '{added.name}', a save of {added.game}. Open it with --game and --save, or from the console.")


@click.command()
@data_option
@game_option
@save_option
@output_option
@click.option("--html", is_flag=True, help="Make one web page of it, to send round.")
def recap(data: Path, game: str | None, save: str | None, output: Path | None, html: bool) -> None:
    """Print the story so far, as Markdown or as a web page."""
    found = _find(data, game, save)
    chunks = page_chunks if html else markdown_chunks
    deliver(chunks(found, find_game(InstalledGames(), found.game)), output)
