"""Random answers to forms, and well-formed commands that nobody offered."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from msgspec import inspect as kinds

from bodyparts.gamekit import Choice, Field

ODD_WORDS = ("", "nobody", "player-6", "?!", "Left Fin", "Right Fin", "ß" * 24, "🤖" * 24, "VISOR (Head, B2) [D20]")


def untouched(choice: Choice) -> dict[str, Any] | None:
    """The command as a page would send it unchanged, or None if some text must be typed first."""
    if any(field.type == "text" and field.min and not field.default for field in choice.fields):
        return None
    return {**choice.command, **{field.name: field.default for field in choice.fields if field.default is not None}}


def filled(choice: Choice, luck: Random) -> dict[str, Any]:
    """The command with every field answered within its bounds."""
    while choice.fields:
        choice = choice.answered(choice.fields[0].name, _answer(choice.fields[0], luck))
    return choice.command


def _answer(field: Field, luck: Random) -> int | str | bool:
    if field.options:
        return luck.choice(field.options).value
    low = field.min or 0
    high = low + 9 if field.max is None else field.max
    if field.type == "integer":
        return luck.randint(low, high)
    return luck.random() < 0.5 if field.type == "boolean" else "Ж" * luck.choice([low, high])


def words_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.items() if isinstance(data, dict) else data:
            yield from words_in(each)


def any_value(kind: kinds.Type, luck: Random, words: Sequence[Sequence[str]]) -> Any:
    """A value of that type. Its texts come from one of the lists in `words`."""
    match kind:
        case kinds.Metadata():
            return any_value(kind.type, luck, words)
        case kinds.UnionType():
            return any_value(luck.choice(kind.types), luck, words)
        case kinds.StructType():
            return {field.encode_name: any_value(field.type, luck, words) for field in kind.fields}
        case kinds.LiteralType():
            return luck.choice(kind.values)
        case kinds.IntType():
            low = kind.ge or 0
            high = low + 9 if kind.le is None else kind.le
            return luck.choice([low, high, luck.randint(low, high)])
        case kinds.BoolType():
            return luck.random() < 0.5
        case kinds.StrType():
            return luck.choice(luck.choice(words) or ODD_WORDS)
    return None
