"""The pages' types, derived from the views' schemas. `python -m tests.page_types [GAME...]` writes them."""

import json
import sys
from pathlib import Path

import msgspec
from msgspec import inspect as kinds

from bodyparts.table.lobby.views import HowToPlay
from bodyparts.table.views import GmView, GuestView, SeatView, View
from tests.compatibility.schemas import views_of
from tests.hosting import GAMES

ROOT = Path(__file__).parents[1]
SHARED = ROOT / "server/bodyparts/web/static/view.d.ts"
HEADING = "// Derived from the view's schema by `python -m tests.page_types`. Change the Python, not this file.\n"
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
# A schema can say only that these are objects.
NARROWED = {("Choice", "command"): "Command"}


def type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "enum" in schema:
        return " | ".join(sorted(json.dumps(value, ensure_ascii=False) for value in schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(sorted(map(type_of, schema["anyOf"]), key=lambda each: (each == "null", each)))
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    if schema.get("type") == "array":
        item = type_of(schema.get("items", {}))
        return f"({item})[]" if " | " in item else f"{item}[]"
    if schema.get("type") == "object":
        return f"Record<string, {type_of(schema.get('additionalProperties') or {})}>"
    return SCALARS.get(schema.get("type"), "any")


def _structs(kind, found):
    """Every struct that a type can hold."""
    if isinstance(kind, tuple):
        for each in kind:
            _structs(each, found)
    elif isinstance(kind, kinds.Type | kinds.Field) and getattr(kind, "cls", None) not in found:
        if isinstance(kind, kinds.StructType):
            found.add(kind.cls)
        _structs(msgspec.structs.astuple(kind), found)
    return found


def declarations(shapes):
    """The types of these shapes, and a declaration for each struct in them."""
    roots, definitions = msgspec.json.schema_components(shapes)
    # A schema does not say whether a value that equals its default is sent, and a page needs to know.
    structs = _structs(kinds.multi_type_info(shapes), set())
    sparse = {struct.__name__ for struct in structs if struct.__struct_config__.omit_defaults}
    declared = []
    for name, schema in sorted(definitions.items()):
        if "properties" not in schema:
            declared.append(f"type {name} = {type_of(schema)};")
            continue
        members = []
        for key, value in schema["properties"].items():
            always = key in schema["required"] or ("default" in value and schema["title"] not in sparse)
            shown = key if key.isidentifier() else json.dumps(key)
            members.append(f"  {shown}{'' if always else '?'}: {NARROWED.get((name, key)) or type_of(value)};\n")
        declared.append(f"interface {name} {{\n{''.join(members)}}}")
    return [type_of(root) for root in roots], declared


def shared_types():
    _, declared = declarations([HowToPlay, View, SeatView, GuestView, GmView])
    body = "\n\n".join(declared).replace("\n", "\n  ").replace("\n  \n", "\n\n")
    return f"{HEADING}\ndeclare namespace Wire {{\n  {body}\n}}\n"


def game_types(game):
    views = [{field.name: field.type for field in msgspec.structs.fields(view)} for view in views_of(game)]
    (*states, station), declared = declarations([*(view["state"] for view in views), game.station_type])
    aliases = [f"type GameState = {' | '.join(dict.fromkeys(states))};", f"type GameStation = {station};"]
    return HEADING + "".join(f"\nexport {each}\n" for each in [*aliases, *declared])


def files(games=GAMES):
    """Each file's path and content: the shared one, and one beside each game's sheet."""
    sheets = {GAMES[name].pages / "view.d.ts": game_types(GAMES[name]) for name in games if GAMES[name].pages}
    return {SHARED: shared_types(), **sheets}


def write(games=GAMES):
    for path, text in files(games).items():
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(sys.argv[1:] or GAMES)
