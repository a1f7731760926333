"""Turns what people type into typed values, or into one sentence that says what is wrong and where."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as kinds

from bodyparts.gamekit import slug
from bodyparts.gamekit.words import characters, visible
from bodyparts.table.errors import Malformed

T = TypeVar("T")
# The keys, and the list indexes from 0, that lead to one value.
Where = tuple[str | int, ...]

_LONGEST_TEXT = 8000
_TOO_BULKY = "has too many emoji or accents to store, so take some out"
# The explicit overrides and isolates, which can make a name rewrite the text round it.
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Invalid(Malformed):
    """One value is wrong. The sentence gives its place as a file has it; a form uses `path` and `problem`."""

    def __init__(self, path: Where, problem: str) -> None:
        super().__init__(f"{_place(path) or 'The input'} {problem}.")
        self.path = path
        self.problem = problem


def parse(data: object, shape: type[T]) -> T:
    """Check `data` against a msgspec type. Letter case and stray spaces do not matter in keys, ids and options."""
    try:
        return msgspec.convert(_conform(data, describe(shape), ()), shape)  # type: ignore[arg-type]
    except msgspec.ValidationError as error:
        # A settings struct's own check names its key, which msgspec would name again.
        raise Malformed(f"{error.__cause__ or error}.") from None


@cache
def describe(shape: type) -> kinds.Type:
    return kinds.type_info(shape)


def pick(typed: object, known: Iterable[str], what: str, where: str = "") -> str:
    """The known name that was meant."""
    names = {slug(name): name for name in known}
    if isinstance(typed, str):
        # The second spelling reads full-width letters as plain ones.
        for spelling in (typed := typed.strip()[:200], unicodedata.normalize("NFKC", typed)):
            if slug(spelling) in names:
                return names[slug(spelling)]
    shown = repr(typed)[:42]
    near = difflib.get_close_matches(slug(shown), names, n=1, cutoff=0.5)
    cure = f"Did you mean '{names[near[0]]}'?" if near else f"Use one of: {', '.join(names.values()) or 'none'}."
    raise Malformed(f"Unknown {what} {shown}{f' in {where}' if where else ''}. {cure}")


def is_control(c: str) -> bool:
    """Whether it could drive a terminal, or rewrite the text round it. The joiners in scripts and emoji cannot."""
    return unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(c) in _BIDI_CONTROLS


def _place(path: Where) -> str:
    """Such as `players[2].name`. People count from 1."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")


def _conform(data: object, kind: kinds.Type, where: Where, extra: Mapping[str, Any] | None = None) -> object:
    match kind:
        case kinds.Metadata():
            return _conform(data, kind.type, where, {**(kind.extra_json_schema or {}), **(kind.extra or {})})
        case kinds.UnionType():
            options = [each for each in kind.types if not isinstance(each, kinds.NoneType)]
            return data if data is None or len(options) > 1 else _conform(data, options[0], where, extra)
        case kinds.StructType():
            return _struct(data, kind, where)
        case kinds.DictType():
            return _mapping(data, kind, where)
        case kinds.VarTupleType() | kinds.ListType():
            return _sequence(data, kind, where)
        case kinds.LiteralType():
            return _literal(data, kind, where)
        case kinds.StrType():
            return _text(data, kind, where, extra or {})
        case kinds.IntType() | kinds.FloatType():
            return _number(data, kind, where)
        case kinds.BoolType() if not isinstance(data, bool):
            raise Invalid(where, "must be true or false, without quotes")
    return data


def _struct(data: object, kind: kinds.StructType, where: Where) -> dict[str, object]:
    if not isinstance(data, dict):
        raise Invalid(where, "must be a set of keys and values")
    fields = {field.encode_name: field for field in kind.fields}
    values: dict[str, object] = {}
    for typed, value in data.items():
        name = typed if typed in fields else pick(typed, fields, "key", _place(where))
        if name in values:
            raise Invalid((*where, name), "is given twice")
        values[name] = _conform(value, fields[name].type, (*where, name))
    for name, field in fields.items():
        if field.required and name not in values:
            raise Invalid((*where, name), "is missing")
    return values


def _mapping(data: object, kind: kinds.DictType, where: Where) -> dict[object, object]:
    if not isinstance(data, dict):
        raise Invalid(where, "must be a set of keys and values")
    _check_length(len(data), kind.min_length, kind.max_length, where, "entries")
    values = {}
    for typed, value in data.items():
        key = _conform(typed, kind.key_type, where)
        if key in values:
            raise Invalid((*where, str(key)), "is given twice")
        values[key] = _conform(value, kind.value_type, (*where, str(key)))
    return values


def _sequence(data: object, kind: kinds.VarTupleType | kinds.ListType, where: Where) -> list[object]:
    if not isinstance(data, list | tuple):
        raise Invalid(where, "must be a list")
    _check_length(len(data), kind.min_length, kind.max_length, where, "entries")
    return [_conform(item, kind.item_type, (*where, n)) for n, item in enumerate(data)]


def _literal(data: object, kind: kinds.LiteralType, where: Where) -> object:
    if any(type(data) is type(value) and data == value for value in kind.values):
        return data
    if not all(isinstance(value, str) for value in kind.values):
        raise Invalid(where, f"must be one of: {', '.join(map(str, kind.values))}")
    return pick(data, map(str, kind.values), "name", _place(where))


def _text(data: object, kind: kinds.StrType, where: Where, extra: Mapping[str, Any]) -> str:
    # No message here repeats the text: it may be a private note.
    if not isinstance(data, str):
        raise Invalid(where, "must be text, in quotes")
    if extra.get("verbatim"):
        return data
    most = extra.get("maxCharacters", kind.max_length)
    # Normalising a long run of accents takes time as its square.
    if len(data.strip()) > _LONGEST_TEXT:
        _check_length(len(characters(data.strip())), None, most or _LONGEST_TEXT, where, "characters")
        raise Invalid(where, _TOO_BULKY)
    text = unicodedata.normalize("NFC", data)
    if extra.get("multiline"):
        text = "\n".join(text.strip().splitlines())
    else:
        text = slug(text) if extra.get("id") else " ".join(text.split())
    for c in text:
        if c not in "\n\t" and is_control(c):
            raise Invalid(where, f"holds the control character U+{ord(c):04X}")
    if not visible(text).strip():
        text = ""
    _check_length(len(characters(text)), kind.min_length, most, where, "characters")
    # msgspec counts code points, and will again whenever the value is read back from a save.
    if kind.max_length is not None and len(text) > kind.max_length:
        raise Invalid(where, _TOO_BULKY)
    return text


def _number(data: object, kind: kinds.IntType | kinds.FloatType, where: Where) -> object:
    whole = isinstance(kind, kinds.IntType)
    low, high = kind.ge, kind.le
    wanted = ("a whole number" if whole else "a number") + ("" if None in (low, high) else f" from {low} to {high}")
    if whole and isinstance(data, float) and data.is_integer():
        data = int(data)
    if isinstance(data, bool) or not isinstance(data, int if whole else int | float):
        raise Invalid(where, f"must be {wanted}{', without quotes' if isinstance(data, str) else ''}")
    if not ((low is None or low <= data) and (high is None or data <= high)):
        raise Invalid(where, f"must be {wanted}")
    return data


def _check_length(length: int, least: int | None, most: int | None, where: Where, of: str) -> None:
    if length < (least or 0):
        raise Invalid(where, f"needs at least {least} {of}, and has {length}" if length else "must not be empty")
    if most is not None and length > most:
        raise Invalid(where, f"may have at most {most} {of}, and has {length}")
