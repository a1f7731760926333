"""Parses JSON within limits. An error gives the place and the cure, but no value, which may be a private note."""

import json
import re
from typing import Any, NamedTuple

from bodyparts.gamekit import Refusal
from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.text_input import DEEPEST, QUOTED, likely_cause

# A value takes up to 200 bytes of memory, however few it takes in the file.
MOST_JSON_VALUES = 1_500_000
# What the decoder raises.
FAILURES = (ValueError, RecursionError)

_JSON_PIECE = re.compile(rf"({QUOTED})(\s*+:)?|[{{}}]")
_TOO_DEEP = f"The JSON is nested deeper than the limit of {DEEPEST}."


class Origin(NamedTuple):
    """Where a piece of text starts in its file."""

    line: int = 1
    column: int = 1

    def after(self, text: str) -> "Origin":
        breaks = text.count("\n")
        return Origin(self.line + breaks, len(text) - text.rfind("\n") if breaks else self.column + len(text))

    def place(self, text: str, at: int) -> str:
        line, column = self.after(text[:at])
        return f"line {line}, column {column}" if line > 1 or "\n" in text else f"column {column}"


class _RepeatedKey(ValueError):
    pass


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return found


DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def load_json(text: str) -> Any:
    if sum(map(text.count, ",[{")) > MOST_JSON_VALUES:
        raise TooLarge(f"The JSON has more than the limit of {MOST_JSON_VALUES:,} values.")
    try:
        data = DECODER.decode(text)
    except FAILURES as error:
        raise explain(error, text, 0, Origin()) from None
    check_depth(data, text, 0)
    return data


def check_depth(data: object, text: str, around: int) -> None:
    """`data` was parsed from `text`, and lies inside `around` lists and objects."""
    if around + text.count("{") + text.count("[") > DEEPEST:
        level: list[Any] = [[data]]
        for _ in range(DEEPEST + 1 - around):
            inside = (each.values() if isinstance(each, dict) else each for each in level)
            level = [value for values in inside for value in values if isinstance(value, dict | list)]
        if level:
            raise TooLarge(_TOO_DEEP)


def explain(error: Exception, text: str, start: int, origin: Origin) -> Refusal:
    """What to tell the user, when the decoder failed on the value that begins at `start`."""
    match error:
        case RecursionError():
            return TooLarge(_TOO_DEEP)
        case _RepeatedKey():
            key, at = _find_repeated_key(text, start)
            return given_twice(key, origin.place(text, at))
        case json.JSONDecodeError():
            return Malformed(f"Not valid JSON at {origin.place(text, error.pos)}: {_cause(error, origin)}.")
    return Malformed("A number in the JSON is too long.")


def given_twice(key: str, place: str) -> Malformed:
    return Malformed(f"The key {key[:40]!r} is given twice, at {place}. Keep one.")


def _cause(error: json.JSONDecodeError, origin: Origin) -> str:
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 3]
    if not error.doc[error.pos :].strip():
        return "it stops short of its end" if before or origin != Origin() else "it is empty"
    # Python 3.13 points at the comma and says so. Earlier ones point past it.
    if "trailing comma" in error.msg or (before == "," and after[0] in "]}"):
        return "a comma with nothing after it. Delete it"
    if after.startswith(("#", "//", "/*")):
        return "a comment, which JSON does not allow. Delete it"
    return likely_cause(after if after == "```" else after[0]) or error.msg.removesuffix(" at")


def _find_repeated_key(text: str, start: int) -> tuple[str, int]:
    """The decoder tells that there is one, but not where."""
    objects: list[set[str]] = []
    for piece in _JSON_PIECE.finditer(text, start):
        if piece[0] == "{":
            objects.append(set())
        elif piece[0] == "}":
            objects.pop()
        elif piece[2]:
            if (key := json.loads(piece[1])) in objects[-1]:
                return key, piece.start()
            objects[-1].add(key)
    raise AssertionError("The decoder saw a repeated key")
