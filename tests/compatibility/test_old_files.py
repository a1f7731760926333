"""The files of every released format open whole and play on, and those of a later one are left alone."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bodyparts.table import transfer
from bodyparts.table.commands import GM
from bodyparts.table.errors import Newer
from bodyparts.table.keys import Keys
from bodyparts.table.records import FORMAT
from bodyparts.table.seal import seal
from tests.cli.conftest import Cli
from tests.compatibility.fixtures import GM_TOKEN, HERE, SEAT_TOKEN, shown
from tests.games.test_every_game import move
from tests.hosting import GAMES, Hosting, seat

cli = Cli()
OLD = sorted(path.parent for path in HERE.glob("format-*/*/views.json"))
every_old_game = pytest.mark.parametrize("old", OLD, ids=lambda old: f"{old.parent.name}-{old.name}")


def trimmed(now, then):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now


def views_in(old):
    return json.loads((old / "views.json").read_text(encoding="utf-8"))


def assert_shows(table, then):
    assert trimmed(shown(table), then) == then


def assert_whole_and_plays_on(table, old):
    views = views_in(old)
    assert table.host.health.faults == {}
    for verb, view in (("redo", "saved"), ("undo", "redone"), ("undo", "saved"), ("redo", "undone")):
        assert_shows(table, views[view])
        table.do(verb)
    table.do("roll")
    luck = random.Random(1)
    for _ in range(10):
        move(table, luck)


def install(old, data, *files):
    (data / "saves" / old.name).mkdir(parents=True)
    for file in files:
        shutil.copy(old / file, data / "saves" / old.name)
    shutil.copy(old.parent / "host.json", data)
    return data / "saves" / old.name / "game-1.sqlite"


def test_every_game_has_its_files_in_the_present_format():
    assert {old.name for old in OLD if old.parent.name == f"format-{FORMAT}"} == set(GAMES)


@every_old_game
def test_a_save(old, tmp_path):
    install(old, tmp_path, "game-1.sqlite", "game-1.last")
    with closing(Hosting(tmp_path, old.name)) as table:
        assert (table.host.keys.holder(GM_TOKEN), table.host.keys.holder(SEAT_TOKEN)) == (GM, seat(1))
        assert table.send({"do": "undo", "id": "the last command"}) == views_in(old)["revision"]
        assert_whole_and_plays_on(table, old)


@every_old_game
def test_the_last_move_of_a_save_that_is_otherwise_lost(old, tmp_path):
    install(old, tmp_path, "game-1.last")
    with closing(Hosting(tmp_path, old.name)) as table:
        assert_shows(table, {key: views_in(old)["saved"][key] for key in ("state", "prompt")})


@every_old_game
@pytest.mark.parametrize("sort_keys", [False, True])
def test_an_export_also_after_a_tool_has_sorted_its_keys(old, sort_keys, tmp_path):
    export = json.loads((old / "export.json").read_text(encoding="utf-8"))
    transfer.import_save(tmp_path, GAMES, json.dumps(export, sort_keys=sort_keys))
    with closing(Hosting(tmp_path, old.name)) as table:
        assert trimmed(json.loads(transfer.export(table.host.save, with_notes=True)), export) == export
        assert_whole_and_plays_on(table, old)


@every_old_game
def test_a_table_file(old, tmp_path):
    with closing(Hosting(tmp_path, *GAMES.chosen(None, old / "table.toml"))) as table:
        assert_shows(table, {key: views_in(old)["start"][key] for key in ("game", "players", "state")})
        move(table, random.Random(1))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


@pytest.mark.parametrize("newer", ["game-1.sqlite", "game-1.backup", "host.json"])
def test_a_file_from_a_newer_version_is_refused_and_left_untouched(newer, tmp_path):
    save = install(HERE / "format-1/aliens", tmp_path, "game-1.sqlite", "game-1.last")
    shutil.copy(save, save.with_suffix(".backup"))
    if newer == "host.json":
        (tmp_path / newer).write_bytes(seal(Keys(format=FORMAT + 1)))
    else:
        with closing(sqlite3.connect(save.with_name(newer))) as database:
            database.executescript(f"PRAGMA user_version = {FORMAT + 1}; DROP TABLE head")
    before = contents(tmp_path)
    with pytest.raises(Newer, match="Upgrade"):
        Hosting(tmp_path)
    if newer != "game-1.backup":
        assert "newer version" in cli.fails("saves", "export", "--data", tmp_path)
    assert contents(tmp_path) == before


def test_a_newer_save_is_listed_and_does_not_stop_the_game_in_play(table):
    save = table.folder / "saves/aliens/future.sqlite"
    with closing(sqlite3.connect(save)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = save.read_bytes()
    with pytest.raises(Newer):
        table.manage("open-save", game="aliens", name="Future")
    assert "(from a newer version)" in cli("saves", "list", "--data", table.folder)
    assert (table.do("set-day", day=2), save.read_bytes()) == (2, before)


def test_an_export_from_a_newer_version_is_refused(tmp_path):
    (tmp_path / "future.json").write_text(json.dumps({"format": FORMAT + 1, "unheard-of": []}))
    before = contents(tmp_path)
    assert "newer version" in cli.fails("saves", "import", tmp_path / "future.json", "--data", tmp_path)
    assert contents(tmp_path) == before
