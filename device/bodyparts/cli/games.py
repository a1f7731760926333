"""Finds the installed games by entry point, and imports each only when it is wanted."""

from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points
from pathlib import Path

from msgspec import Struct

from bodyparts.gamekit import Refusal
from bodyparts.table.errors import blaming
from bodyparts.table.setups import AnyGame, find_game, parse_setup
from bodyparts.table.toml_input import read_toml

DEFAULT = "aliens"


class InstalledGames(Mapping[str, AnyGame]):
    def __init__(self) -> None:
        points = sorted(entry_points(group="bodyparts.games"), key=lambda point: (point.name != DEFAULT, point.name))
        self._points = {point.name: point for point in points}
        self._loaded: dict[str, AnyGame] = {}

    def __getitem__(self, name: str) -> AnyGame:
        if name not in self._loaded:
            point = self._points[name]
            try:
                self._loaded[name] = point.load()
            except Exception as error:
                del self._points[name]
                raise Refusal(f"The game '{name}' cannot be loaded ({error!r}). Reinstall its package.") from error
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
