"""Finds the installed games by entry point, and imports each only when it is wanted."""

import logging
from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points
from pathlib import Path
from typing import cast

from msgspec import Struct

from bodyparts.checker.declaration import mistakes
from bodyparts.gamekit import Refusal
from bodyparts.table.errors import blaming
from bodyparts.table.setups import AnyGame, find_game, parse_setup
from bodyparts.table.toml_input import read_toml

log = logging.getLogger(__name__)

DEFAULT = "aliens"


def _forgive(game: AnyGame, name: str) -> None:
    """The first release ran a game that had any of these mistakes, so none may stop it now."""
    for mistake in mistakes(game, name):
        log.warning("The game '%s' has a mistake. %s", name, mistake)
    if isinstance(pages := cast("object", game.pages), str):
        game.pages = Path(pages)


class InstalledGames(Mapping[str, AnyGame]):
    def __init__(self, *, forgiving: bool = True) -> None:
        self._forgiving = forgiving
        points = sorted(entry_points(group="bodyparts.games"), key=lambda point: (point.name != DEFAULT, point.name))
        self._points = {point.name: point for point in points}
        self._loaded: dict[str, AnyGame] = {}

    def __getitem__(self, name: str) -> AnyGame:
        if name not in self._loaded:
            point = self._points[name]
            try:
                game = point.load()
                if isinstance(game, type):
                    raise TypeError(f"its entry point names the class {game.__name__}, and must name an instance")
                if self._forgiving:
                    _forgive(game, name)
                self._loaded[name] = game
            except Exception as error:
                del self._points[name]
                raise Refusal(
                    f"The game '{name}' cannot be loaded ({error!r}). Mend or reinstall its package."
                ) from error
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._points

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._points))

    def __len__(self) -> int:
        return len(self._points)

    def chosen(self, name: str | None, table: Path | None) -> tuple[str | None, Struct | None]:
        """The game that --game and --table ask for between them, and the table file's setup."""
        asked = None if name is None else find_game(self, name).name
        if table is None:
            return asked, None
        data = read_toml(table)
        with blaming(table):
            game, setup = parse_setup(self, data, asked or DEFAULT)
        if asked not in (None, game.name):
            raise Refusal(f"{table} is a table of {game.name}, and --game says {asked}. Leave out --game.")
        return game.name, setup
