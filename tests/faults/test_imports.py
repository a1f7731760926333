"""An import never costs a save, takes any export that play can make, and refuses one that could not be played."""

import io
import json
import threading
import tracemalloc

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import importing, json_stream, transfer
from bodyparts.table.errors import Malformed, TooLarge
from bodyparts.table.importing import import_file
from bodyparts.table.journal import Journal
from bodyparts.table.json_stream import JsonStream
from bodyparts.table.saves import list_saves
from tests.hosting import GAMES, seat
from tests.web.serving import at_once


def exported(table):
    return json.loads(transfer.export(table.host.save))


def add(table, export, name=None):
    return transfer.import_save(table.folder, GAMES, json.dumps(export), name)


def test_a_game_begun_during_an_import_keeps_its_name_and_its_moves(table, monkeypatch):
    export, copy_to, importer = exported(table), Journal.copy_to, threading.current_thread()

    def slowly(journal, draft):
        copy_to(journal, draft)
        # The table's backups are copied too, on another thread.
        if threading.current_thread() is importer:
            monkeypatch.undo()
            table.manage("new-game", game="aliens")
            table.do("set-day", day=7)

    monkeypatch.setattr(Journal, "copy_to", slowly)
    with pytest.raises(Refusal, match="already a save 'Game 2'"):
        add(table, export, "Game 2")
    table.restart()
    assert (table.host.save.name, table.state["day"]) == ("Game 2", 7)
    assert not list(table.folder.rglob("*.draft"))


def test_of_two_daemon_imports_under_one_name_one_is_told_that_it_is_taken(daemon):
    export = daemon.ok("/api/export")
    replies = sorted(at_once(lambda: daemon.request("/api/saves?name=Copy", export), 2), key=lambda reply: reply[0])
    assert replies[0] == (200, {"game": "aliens", "name": "Copy"})
    assert (replies[1][0], "already a save 'Copy'" in replies[1][1]["error"]) == (409, True)
    assert daemon.request("/api/saves", {"format": 1, "stepz": []})[0] == 400


def test_an_unplayed_first_game_does_not_stand_in_the_way(table):
    export = exported(table)
    assert [add(table, export).name for _ in range(2)] == ["Game 1 (imported)", "Game 1 (imported 2)"]
    table.do("set-day", day=7)
    with pytest.raises(Refusal, match="already a save 'Game 1'"):
        add(table, export)


def test_a_long_save_comes_and_goes_in_little_memory(table, tmp_path):
    export = exported(table)
    [first] = export["steps"]
    export["steps"] = [{"entry": {"id": n, "label": "A long story. " * 70}} for n in range(1, 4000)]
    export["steps"].append({**first, "entry": {"id": 4000, "label": "The end"}})
    export["head"] |= {"revision": 4000, "step": 4000, "name": "Long"}
    data = json.dumps(export).encode()
    add(table, exported(table), "So that every module is loaded")
    tracemalloc.start()
    try:
        save = import_file(table.folder, GAMES, io.BytesIO(data))
        size = sum(map(len, transfer.export_chunks(save)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size / 4
    assert json.loads(transfer.export(save)) == export


@pytest.mark.parametrize("chunk", [1, 7, 50])
def test_where_the_file_is_cut_makes_no_difference(chunk, monkeypatch):
    monkeypatch.setattr(JsonStream._read_more, "__defaults__", (chunk,))
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    values = [1.5e300, -(10**40), 'Zoë 👩‍🚀 \\" ' * 9, {"a": [None, True, False] * 9, "b": {}}, []]
    text = "\ufeff" + json.dumps(values, indent=1, ensure_ascii=chunk == 7)
    assert list(JsonStream(io.BytesIO(text.encode()), 9999).items()) == values
    line = text[: text.index('"b"')].count("\n") + 1
    with pytest.raises(Malformed, match=f"'a' is given twice, at line {line}, column 3"):
        list(JsonStream(io.BytesIO(text.replace('"b"', '"a"').encode()), 9999).items())


@pytest.mark.parametrize(
    ("hook", "named"),
    [
        ("check_state", "the state at revision 1 is not one of Body Parts"),
        ("view_for", "cannot be"),
        ("draw", "cannot be drawn"),
        ("step", "its open roll cannot be played"),
        ("owner", "its choice '.*' cannot be played"),
    ],
)
def test_what_would_fail_in_play_is_refused_by_name(table, monkeypatch, hook, named):
    table.do("use", part="eyes")
    export = exported(table)
    monkeypatch.setattr(type(GAMES["aliens"]), hook, lambda *_: [][0])
    with pytest.raises(Malformed, match=f"damaged: .*({named}|is not one of).*IndexError"):
        add(table, export, "Edited")
    assert len(list_saves(table.folder)) == 1


def test_a_droid_with_nothing_of_its_own(table):
    table.manage("new-game", game="droids")
    export = exported(table)
    export["steps"][-1]["state"]["players"]["player-1"]["droid"]["own"] = {}
    with pytest.raises(Malformed, match="damaged"):
        add(table, export, "Edited")


def test_an_attack_in_mid_roll_with_no_slots(table):
    table.manage("new-game", game="elbows")
    table.do("attack", fighter="player-1", target="enemy-1")
    export = exported(table)
    add(table, export, "As it was")
    export["steps"][-1]["state"]["attack"]["slots"] = []
    with pytest.raises(Malformed, match="damaged"):
        add(table, export, "Edited")


def test_a_note_counts_for_the_room_that_it_takes_in_memory(table, monkeypatch):
    table.do("note", seat(1), to="player-2", text="hello")
    export = exported(table)
    monkeypatch.setattr(importing, "LARGEST_NOTES", 4000)
    export["notes"][0]["text"] = "a" * 1999
    add(table, export, "Plain")
    export["notes"][0]["text"] += "🦆"
    with pytest.raises(TooLarge):
        add(table, export, "With a duck")


def test_notes_past_their_limit(table, monkeypatch):
    table.do("note", seat(1), to="player-2", text="hello")
    add(table, exported(table), "One note")
    monkeypatch.setattr(importing, "LARGEST_NOTES", 10)
    with pytest.raises(TooLarge, match="Its notes are past the limit"):
        add(table, exported(table), "Too many")
