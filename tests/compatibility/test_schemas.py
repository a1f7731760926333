"""The published schemas are fresh, and true of real play."""

import json
import random
from contextlib import closing

import pytest
from jsonschema import Draft202012Validator
from msgspec import to_builtins

from bodyparts.table import transfer
from bodyparts.table.commands import GM, PUBLIC, Viewer
from tests.compatibility.schemas import FOLDER, schemas
from tests.games.test_every_game import at_random, move
from tests.hosting import GAMES, Hosting, seat


def published(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def validator(name, definition=None):
    schema = published(name)
    return Draft202012Validator({"$ref": f"#/$defs/{definition}", "$defs": schema["$defs"]} if definition else schema)


def test_they_are_fresh():
    on_disk = {path.name: published(path.name) for path in FOLDER.glob("*.json")}
    assert on_disk == schemas(), "Write them again with: python -m tests.compatibility"


@pytest.mark.parametrize("name", GAMES)
def test_real_views_offered_commands_and_exports_fit_them(name, each_seed, tmp_path):
    luck, commands, offered = random.Random(each_seed), validator(f"{name}-commands.json"), {}
    viewers = {"PublicView": PUBLIC, "SeatView": seat(1), "GmView": GM}
    with closing(Hosting(tmp_path, name, seed=each_seed)) as table:
        for n in range(30):
            move(table, luck)
            offered |= {choice.command["do"]: choice for choice in table.host.table.choices}
            if n % 5 == 0:
                definition, viewer = list(viewers.items())[n % 3]
                if viewer.player:
                    viewer = Viewer("seat", next(iter(table.view()["players"])))
                validator(f"{name}-view.json", definition).validate(table.view(viewer))
        for choice in offered.values():
            commands.validate(json.loads(json.dumps({**at_random(choice, luck), "id": "a", "revision": 1})))
        for choice in table.host.choices():
            validator("host-commands.json").validate(to_builtins(choice.command))
        validator("export.json").validate(json.loads(transfer.export(table.host.save)))


def test_they_turn_down_what_is_wrong(table):
    commands, views = validator("aliens-commands.json"), validator("aliens-view.json")
    assert commands.is_valid({"do": "rest", "hours": 168}) and views.is_valid(table.view())
    for wrong in ({}, {"do": "fly"}, {"do": "rest"}, {"do": "rest", "hours": 169}, {"do": "undo", "twice": True}):
        assert not commands.is_valid(wrong), wrong
    assert not views.is_valid(table.view() | {"state": {}})
    assert not validator("droids-view.json").is_valid(table.view())
