"""The mistakes that show without playing."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from bodyparts.gamekit import Cancel, Command, Roll, Station
from bodyparts.table.commands import SHARED, by_verb, verb
from bodyparts.table.setups import AnyGame

# The table answers these itself, and always has.
RESERVED_VERBS = frozenset(by_verb(SHARED))
RESERVED_FIELDS = ("do", "id", "revision")


def _is_a(thing: object, base: type) -> bool:
    return isinstance(thing, type) and issubclass(thing, base)


def mistakes(game: AnyGame, entry_point: str) -> Iterator[str]:
    """Each as a sentence that says how to mend it."""
    for name in ("name", "title", "credit"):
        if not isinstance(getattr(game, name, None), str):
            yield f"`{name}` must be set to a str."
    if getattr(game, "name", entry_point) != entry_point:
        yield f"`name` is {game.name!r}, and its entry point is {entry_point!r}. Make them the same."
    for name, base in (("state_type", Struct), ("setup_type", Struct), ("station_type", Station)):
        if not _is_a(getattr(game, name, None), base):
            yield f"`{name}` must be set to a subclass of {base.__name__}."
    counts: object = game.player_counts
    if not isinstance(counts, range) or not counts or counts[0] < 1 or counts[-1] > 6:
        yield "`player_counts` must be a range within 1 to 6, such as range(2, 7)."
    yield from _pages(game.pages)
    yield from _commands(getattr(game, "commands", None))


def _pages(pages: object) -> Iterator[str]:
    if pages is not None and not isinstance(pages, Path):
        yield f'`pages` is {pages!r}, and must be a Path, such as Path(__file__).with_name("pages").'
    elif pages is not None and not pages.is_dir():
        yield f"`pages` is {pages}, and there is no such folder. Is it in the game's package?"


def _commands(commands: object) -> Iterator[str]:
    if not isinstance(commands, list | tuple) or not all(_is_a(each, Command) for each in commands):
        yield "`commands` must be a tuple of Command classes. A Rulebook makes it from `rules`."
        return
    own = [each for each in commands if each not in (Roll, Cancel)]
    for name, times in Counter(map(verb, own)).items():
        if times > 1:
            yield f"Two commands travel as '{name}', so only the last is ever used. Rename one."
    for name, command in by_verb(own).items():
        if name in RESERVED_VERBS:
            yield f"The table keeps '{name}' for itself, so the rule of {command.__name__} never runs. Rename it."
        for field in set(command.__struct_encode_fields__) & set(RESERVED_FIELDS):
            yield f"The table keeps the field '{field}' for itself, so {command.__name__} never gets it. Rename it."
