"""Parses table and settings files, with errors that give the line and the cure."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.text_input import DEEPEST, QUOTED, likely_cause, read_text

LARGEST_TOML = 256 * 1024

_TOML_PIECE = re.compile(
    rf"""(?P<text>"{{3}}(?:[^"\\]|\\[\s\S]|"(?!""))*+"*|'{{3}}(?:[^']|'(?!''))*+'*|{QUOTED}|'[^'\n]*+'?|#.*)"""
    r"|(?P<truth>(?i:=[ \t]*+(?:true|false)\b))|[][{}.,=\n]"
)


def read_toml(path: Path) -> dict[str, Any]:
    return load_toml(read_text(path, LARGEST_TOML), path)


def load_toml(text: str, source: object) -> dict[str, Any]:
    text = _normalised(re.sub(r"\r\n?", "\n", text), source)
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise _toml_mistake(error, text, source) from None
    try:
        # Letter case does not matter in keys, so `Name` repeats `name`. Only the parser knows on which line.
        tomllib.loads(text.lower())
    except ValueError as error:
        if _is_repeat(error):
            raise _toml_mistake(error, text, source) from None
    return data


def _normalised(text: str, source: object) -> str:
    """With `True` as `true`. Depth is checked first, since tomllib's cost goes as the square of a key's dots."""
    brackets = dots = 0

    def normalise(piece: re.Match[str]) -> str:
        nonlocal brackets, dots
        if piece.lastgroup != "text":
            dots = dots + 1 if piece[0] == "." else 0
            brackets += (piece[0] in "[{") - (piece[0] in "]}")
        if max(brackets, dots) > DEEPEST:
            line = text.count("\n", 0, piece.start()) + 1
            raise TooLarge(f"{source}, line {line}: this is nested deeper than the limit of {DEEPEST}.")
        return piece[0].lower() if piece.lastgroup == "truth" else piece[0]

    return _TOML_PIECE.sub(normalise, text)


def _is_repeat(error: ValueError) -> bool:
    return re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", str(error)) is not None


def _toml_mistake(error: ValueError, text: str, source: object) -> Malformed:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return Malformed(f"{source} holds a number that is too long.")
    lines = text.rstrip("\n").split("\n")
    cause, _, place = str(error).rpartition(" (at ")
    number = min(len(lines), int(found[0])) if (found := re.search(r"\d+", place)) else len(lines)
    if _is_repeat(error):
        cause = "this key or section is given twice. Keep one"
    elif likely := likely_cause(lines[number - 1]):
        cause = likely
    elif cause.startswith("Invalid value"):
        cause = 'this is no value. Put text in quotes ("), and write numbers in plain digits'
    elif cause.startswith(("Unescaped", "Invalid hex")):
        cause = "a backslash in double quotes. Put the text in single quotes (') instead"
    return Malformed(f"{source}, line {number}: {cause}.")
