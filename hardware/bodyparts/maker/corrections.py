"""Puts the doctor's corrections into a settings file, and keeps its comments."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bodyparts.gamekit import Refusal


def corrected(text: str, corrections: Mapping[str, int | str]) -> str:
    try:
        document = tomlkit.parse(text)
        for dotted, value in corrections.items():
            *sections, key = dotted.split(".")
            table: Any = document
            for n, section in enumerate(sections, 1):
                if _spelling(table, section) not in table:
                    table[section] = tomlkit.table(is_super_table=n < len(sections))
                table = table[_spelling(table, section)]
            table[_spelling(table, key)] = value
    except (TOMLKitError, ValueError) as error:
        raise Refusal(f"The settings file cannot be edited ({error}). Copy the corrections in by hand.") from None
    return tomlkit.dumps(document)


def _spelling(table: Mapping[str, object], key: str) -> str:
    """The key as the owner has typed it."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    return next((typed for typed in table if plain(typed) == plain(key)), key)
