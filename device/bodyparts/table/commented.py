"""Writes a table or settings struct as TOML, with each field's description and range as its comment."""

from typing import Any

import msgspec
import tomlkit
from msgspec import Struct
from msgspec import inspect as kinds
from tomlkit.items import String, Table

from bodyparts.table.validate import describe

# A list of texts that is longer than this gets a line for each.
_WIDE = 200


def as_toml(value: Struct, *heading: str, **first: str) -> str:
    document = tomlkit.document()
    for line in heading:
        document.add(tomlkit.comment(line))
    document.update(first)
    _fill(document, value, set(), "")
    return tomlkit.dumps(document)


def _comment(kind: kinds.Type) -> str:
    notes = []
    while isinstance(kind, kinds.Metadata | kinds.UnionType | kinds.VarTupleType):
        if isinstance(kind, kinds.Metadata):
            notes.append((kind.extra_json_schema or {}).get("description", ""))
            kind = kind.type
        else:
            kind = kind.types[0] if isinstance(kind, kinds.UnionType) else kind.item_type
    if isinstance(kind, kinds.IntType | kinds.FloatType) and kind.le is not None:
        notes.append(f"({kind.ge} to {kind.le})")
    if isinstance(kind, kinds.LiteralType):
        notes.append(f"({', '.join(map(str, kind.values))})")
    return " ".join(filter(None, notes))


def _holds_sections(kind: kinds.Type) -> bool:
    if isinstance(kind, kinds.Metadata):
        return _holds_sections(kind.type)
    return (
        _holds_sections(kind.item_type) if isinstance(kind, kinds.VarTupleType) else isinstance(kind, kinds.StructType)
    )


def _is_section(value: object) -> bool:
    return isinstance(value, Struct | dict) or (isinstance(value, tuple) and any(isinstance(v, Struct) for v in value))


def _fill(into: tomlkit.TOMLDocument | Table, value: Struct, explained: set[str], path: str) -> None:
    kind = describe(type(value))
    assert isinstance(kind, kinds.StructType)
    # TOML wants a table's plain values before its sections.
    for field in sorted(kind.fields, key=lambda field: _is_section(getattr(value, field.name))):
        inner, here = getattr(value, field.name), f"{path}.{field.name}"
        comment = "" if here in explained else _comment(field.type)
        explained.add(here)
        # An empty `specials = []` would clash with the `[[specials]]` that someone then adds.
        if inner is None or (inner == () and field.default == () and _holds_sections(field.type)):
            if comment:
                into.add(tomlkit.comment(f"{field.encode_name}: {comment}"))
            continue
        item = _item(inner, explained, here)
        if comment:
            (item[0] if isinstance(inner, tuple) and _is_section(inner) else item).comment(comment)
        into.add(field.encode_name, item)


def _passage(text: str) -> String:
    """It starts on a line of its own, which TOML does not count as part of it."""
    string = tomlkit.string(text, multiline=True)
    return String(string.type, text, "\n" + string.as_string()[3:-3], string.trivia)


def _item(value: object, explained: set[str], path: str) -> Any:
    if isinstance(value, str) and "\n" in value:
        return _passage(value)
    if isinstance(value, tuple) and all(isinstance(each, str) for each in value) and len("".join(value)) > _WIDE:
        lines = tomlkit.array()
        lines.extend(_item(each, explained, path) for each in value)
        return lines.multiline(True)
    if not _is_section(value):
        return tomlkit.item(msgspec.to_builtins(value))
    if isinstance(value, tuple):
        tables = tomlkit.aot()
        for each in value:
            tables.append(_item(each, explained, path))
        return tables
    table = tomlkit.table(is_super_table=False)
    if isinstance(value, Struct):
        _fill(table, value, explained, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            table.add(key, _item(inner, explained, path))
    return table
