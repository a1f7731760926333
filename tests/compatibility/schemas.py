"""The JSON Schemas in docs/schemas, made from the types that the daemon itself uses."""

import json
from pathlib import Path
from typing import Literal, get_type_hints

import msgspec

from bodyparts.table.commands import Envelope, known_commands
from bodyparts.table.managing import HOST_COMMANDS
from bodyparts.table.records import Archive
from bodyparts.table.views import GmView, GuestView, SeatView, View
from tests.hosting import GAMES

FOLDER = Path(__file__).parents[2] / "docs/schemas"


def views_of(game):
    """The public view, a seat's, the GM's and a guest's, with this game's own state and stations."""
    own = [
        ("game", Literal[game.name]),
        ("stations", list[game.station_type]),
        ("state", get_type_hints(game.view)["return"]),
    ]
    bases = {"PublicView": View, "SeatView": SeatView, "GmView": GmView, "GuestView": GuestView}
    return [msgspec.defstruct(name, own, bases=(base,), frozen=True) for name, base in bases.items()]


def _any_of(title, shapes):
    options, definitions = msgspec.json.schema_components(shapes)
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": title, "anyOf": list(options), "$defs": definitions}


def _commands(title, commands, envelope):
    schema = _any_of(title, commands)
    for option in schema["anyOf"]:
        command = schema["$defs"][option["$ref"].rpartition("/")[2]]
        command["properties"] = envelope | command["properties"]
        command["required"] = sorted({"do", *command["required"]})
    return schema


def _plain(schema):
    """Without what differs between versions of Python and msgspec: indents, null's place, and lists of keys."""
    if isinstance(schema, list):
        return sorted(map(_plain, schema), key=lambda each: each == {"type": "null"})
    if not isinstance(schema, dict):
        return schema
    if "enum" in schema.get("propertyNames", {}):
        schema = {key: value for key, value in schema.items() if key != "propertyNames"}
    words = schema.get("description")
    return {key: _plain(value) for key, value in schema.items()} | (
        {"description": " ".join(words.split())} if isinstance(words, str) else {}
    )


def schemas():
    """Each file's name and content."""
    envelope = msgspec.json.schema(Envelope)["$defs"]["Envelope"]["properties"]
    made = {
        "host-commands.json": _commands(
            "A body for POST /api/host", list(HOST_COMMANDS.values()), {"fingerprint": envelope["fingerprint"]}
        ),
        "export.json": _any_of("An exported save", [Archive]),
    }
    for name, game in GAMES.items():
        title = f"{game.title}: a body for POST /api/commands"
        made[f"{name}-commands.json"] = _commands(title, list(known_commands(game.commands).values()), envelope)
        made[f"{name}-view.json"] = _any_of(f"{game.title}: the view of the public, a seat or the GM", views_of(game))
    return _plain(json.loads(json.dumps(made)))


def write():
    for name, schema in schemas().items():
        # One definition to a line keeps the files short, and a change easy to find.
        rest = json.dumps({key: value for key, value in schema.items() if key != "$defs"}, ensure_ascii=False)
        lines = [
            f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in sorted(schema["$defs"].items())
        ]
        text = rest[:-1] + ',\n "$defs": {\n' + ",\n".join(lines) + "\n}}\n"
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
