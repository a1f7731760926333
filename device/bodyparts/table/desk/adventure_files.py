"""Adventures as TOML, and those that come with a game."""

import logging
from functools import cache
from pathlib import Path

from bodyparts.gamekit import Refusal, slug
from bodyparts.table.desk.adventure import Adventure, parse_adventure
from bodyparts.table.errors import blaming
from bodyparts.table.setups import AnyGame
from bodyparts.table.toml_input import read_toml
from bodyparts.table.validate import Invalid


def read_adventure(path: Path) -> Adventure:
    data = read_toml(path)
    with blaming(path):
        return parse_adventure(data)


def shipped(game: AnyGame) -> dict[str, Adventure]:
    """By id."""
    return {each.id: each for each in map(_read_once, game.adventures) if each}


@cache
def _read_once(path: Path) -> Adventure | None:
    """A slip in someone's adventure must not stop their game from being played."""
    try:
        return read_adventure(path)
    except Refusal as refusal:
        logging.getLogger(__name__).warning("%s", refusal)
        return None


def check_is_for(game: AnyGame, adventure: Adventure) -> Adventure:
    if adventure.game and slug(adventure.game) != slug(game.name):
        problem = f"is '{adventure.game}', and this table plays '{game.name}'. Leave it empty to play it in any game"
        raise Invalid(("game",), problem)
    return adventure


def adventure_file(adventure: Adventure) -> str:
    from bodyparts.table.commented import as_toml

    return as_toml(adventure, "An adventure. Check it with `bodyparts check FILE`, and load it on the console's Desk.")
