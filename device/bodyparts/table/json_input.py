"""Parses JSON within limits, with errors that give the place and the cure."""

import json
import re
from typing import Any

from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.text_input import DEEPEST, QUOTED, likely_cause

# A value takes up to 200 bytes of memory, however few it takes in the file.
MOST_JSON_VALUES = 1_500_000

_JSON_PIECE = re.compile(rf"({QUOTED})(\s*+:)?|[{{}}]")


def load_json(text: str) -> Any:
    """Parse JSON. No error repeats any of the text's values, which may hold a private note."""
    containers = text.count("{") + text.count("[")
    if containers + text.count(",") > MOST_JSON_VALUES:
        raise TooLarge(f"The JSON has more than the limit of {MOST_JSON_VALUES:,} values.")
    too_deep = TooLarge(f"The JSON is nested deeper than the limit of {DEEPEST}.")

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise _repeated_key(text)
        return found

    try:
        data = json.loads(text, object_pairs_hook=unique)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Malformed(f"Not valid JSON at {_place(text, error.pos)}: {_json_mistake(error)}.") from None
    except ValueError:
        raise Malformed("A number in the JSON is too long.") from None
    if containers > DEEPEST and _is_too_deep(data):
        raise too_deep
    return data


def _json_mistake(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 3]
    if not error.doc[error.pos :].strip():
        return "it stops short of its end" if before else "it is empty"
    # Python 3.13 points at the comma and says so. Earlier ones point past it.
    if "trailing comma" in error.msg or (before == "," and after[0] in "]}"):
        return "a comma with nothing after it. Delete it"
    if after.startswith(("#", "//", "/*")):
        return "a comment, which JSON does not allow. Delete it"
    return likely_cause(after if after == "```" else after[0]) or error.msg.removesuffix(" at")


def _is_too_deep(data: object) -> bool:
    level: list[Any] = [[data]]
    for _ in range(DEEPEST + 1):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    return bool(level)


def _place(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"line {line}, column {column}" if "\n" in text else f"column {column}"


def _repeated_key(text: str) -> Malformed:
    """The parser tells that there is one, but not where."""
    objects: list[set[str]] = []
    for piece in _JSON_PIECE.finditer(text):
        if piece[0] == "{":
            objects.append(set())
        elif piece[0] == "}":
            objects.pop()
        elif piece[2]:
            if (key := json.loads(piece[1])) in objects[-1]:
                return Malformed(f"The key {key[:40]!r} is given twice, at {_place(text, piece.start())}. Keep one.")
            objects[-1].add(key)
    raise AssertionError("The parser saw a repeated key")
