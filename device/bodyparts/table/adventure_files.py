"""Adventures as TOML, and those that come with a game."""

from functools import cache
from pathlib import Path

from bodyparts.table.adventure import Adventure, parse_adventure
from bodyparts.table.errors import blaming
from bodyparts.table.toml_input import read_toml


@cache
def read_adventure(path: Path) -> Adventure:
    data = read_toml(path)
    with blaming(path):
        return parse_adventure(data)


def adventure_file(adventure: Adventure) -> str:
    from bodyparts.table.commented import as_toml

    return as_toml(adventure, "An adventure. Check it with `bodyparts check FILE`, and load it on the console's desk.")
