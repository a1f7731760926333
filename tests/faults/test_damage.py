"""A kill spares the operating system's cache, and a power cut or a worn card does not. These are what they leave."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import journal, transfer
from bodyparts.table.commands import GM
from bodyparts.table.errors import Unsaved
from bodyparts.table.saves import list_saves
from bodyparts.table.seal import seal
from tests.faults.night import told
from tests.hosting import GAMES, Hosting, seat

DATABASE, WAL, BACKUP, LAST = (f"saves/aliens/game-1.{end}" for end in ("sqlite", "sqlite-wal", "backup", "last"))
KEYS, SPARE_KEYS = "host.json", "host.backup"


def flipped(data, at, bit=0):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def misspelt(data):
    """One bit in each copy of a word, which leaves good JSON in good pages."""
    return data.replace(b"Eyes", b"Eyec").replace(b"aliens", b"aliels")


HARMS = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 3 + 1],
    "zeroed": lambda data: bytes(len(data)),
    "flipped": misspelt,
    "missing": lambda data: None,
}


def harm(path, how):
    left = how(path.read_bytes())
    path.unlink() if left is None else path.write_bytes(left)
    return left


def set_aside(data):
    return [path.read_bytes() for path in data.rglob("*.damaged-*/*")]


def assert_nothing_is_lost(table, pulled, undos=None):
    """Not the state, a note, a token, a receipt, or a step that undo could reach."""
    assert told(table.view(seat(1))) == pulled.views[0]
    assert table.view()["revision"] >= pulled.revision
    assert (table.host.keys.holder(pulled.gm_token), table.host.keys.holder(pulled.seat_token)) == (GM, seat(1))
    for command, revision in pulled.receipts:
        assert table.run(table.host.submit(seat(1) if command["do"] == "note" else GM, command)) == revision
    for view in pulled.views[1:][:undos]:
        table.do("undo")
        assert told(table.view(seat(1))) == view


def test_an_undamaged_save_is_resumed_in_silence(data, start, pulled):
    table = start()
    assert (table.host.health.faults, set_aside(data), table.view()["revision"]) == ({}, [], pulled.revision)
    assert_nothing_is_lost(table, pulled)


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("name", [DATABASE, WAL, BACKUP, LAST, KEYS, SPARE_KEYS])
def test_any_one_file_can_be_lost_and_nothing_else_is(name, how, data, start, pulled):
    if (name, how) == (DATABASE, "flipped"):
        # Or the WAL would hold a newer copy of each page that is harmed.
        sqlite3.connect(data / DATABASE).execute("PRAGMA wal_checkpoint(TRUNCATE)").connection.close()
    left = harm(data / name, HARMS[how])
    table = start()
    if left or name in (DATABASE, WAL):
        assert "was damaged" in "".join(table.view(GM)["host"]["faults"].values())
    if left:
        assert left in set_aside(data)
    table.restart()
    assert table.host.health.faults == {}
    assert_nothing_is_lost(table, pulled)


def test_a_bit_flipped_anywhere_does_no_harm(each_seed, pulled, tmp_path):
    luck = random.Random(each_seed)
    for n in range(12):
        data = shutil.copytree(pulled.folder, tmp_path / str(n))
        name = luck.choice([DATABASE, DATABASE, DATABASE, WAL, BACKUP, LAST])
        if name == DATABASE:
            sqlite3.connect(data / name).execute("PRAGMA wal_checkpoint(TRUNCATE)").connection.close()
        whole = (data / name).read_bytes()
        # Half of them in the head of a page, where SQLite keeps its own books. Bytes 60 to 63 are the format.
        page = luck.randrange(0, len(whole), 4096)
        at = min(len(whole) - 1, page + luck.randrange(luck.choice([60, 4096])))
        (data / name).write_bytes(flipped(whole, at + 4 * (60 <= at < 64), luck.randrange(8)))
        with closing(Hosting(data, None)) as table:
            assert_nothing_is_lost(table, pulled, undos=3)


def test_what_is_recovered_can_be_recovered_again(data, start, pulled):
    harm(data / DATABASE, HARMS["zeroed"])
    table = start()
    revision = table.do("set-day", day=77)
    table.run(table.stop())
    harm(data / DATABASE, HARMS["truncated"])
    table.run(table.start())
    assert (table.state["day"], len(list(data.rglob("*.damaged-*")))) == (77, 2)
    assert table.do("undo") > revision
    assert_nothing_is_lost(table, pulled)


def test_without_database_or_backup_the_moves_since_the_backup_remain(data, start, pulled):
    for name in (DATABASE, WAL, BACKUP):
        harm(data / name, HARMS["zeroed"])
    table = start()
    assert "last whole state is back" in table.host.health.faults["save"]
    assert [note["text"] for note in table.view(seat(1))["notes"]] == ["secret 24"]
    assert table.send(pulled.receipts[-1][0]) == pulled.receipts[-1][1]
    for view in pulled.views[:10]:
        assert table.state == view["state"]
        table.do("undo")


def test_undo_stops_at_moves_that_are_missing(data, start, pulled):
    harm(data / WAL, HARMS["missing"])
    harm(data / LAST, lambda lines: lines.replace(b'"do":"use"', b'"do":"usa"'))
    table = start()
    assert told(table.view(seat(1)))["notes"] == pulled.views[0]["notes"]
    for view in pulled.views[1:3]:
        table.do("undo")
        assert table.state == view["state"]
    for command in ({"do": "undo"}, {"do": "correct", "faces": [1]}):
        with pytest.raises(Refusal, match=r"no further|last step"):
            table.send(command)
    transfer.import_save(data, GAMES, transfer.export(table.host.save).decode(), "Still a good save")


def test_with_only_the_backup_play_goes_back_to_it_and_the_revision_does_not(data, start, pulled):
    for name in (DATABASE, WAL, LAST):
        harm(data / name, HARMS["missing"])
    assert [(save.name, save.last[:8]) for save in list_saves(data)] == [("game-1", "(damaged")]
    table = start()
    assert (table.state["day"], table.view()["story"][-1]["revision"]) == (22, 22)
    assert table.view()["revision"] > pulled.revision


@pytest.mark.parametrize("how", ["zeroed", "missing"])
def test_with_nothing_whole_a_new_game_starts_and_says_so(how, data, start, pulled):
    left = [harm(data / name, HARMS[how]) for name in (DATABASE, WAL, BACKUP, LAST)]
    table = start()
    assert "This is a new game" in table.host.health.faults["save"]
    assert table.do("set-day", day=2) > pulled.revision
    assert sorted(filter(None, left)) == sorted(each for each in set_aside(data) if each in left)


def test_with_both_files_of_seats_damaged_the_game_stays_and_no_newcomer_reads_old_notes(data, start, pulled):
    for name in (KEYS, SPARE_KEYS):
        harm(data / name, HARMS["truncated"])
    table = start()
    assert "must join again" in table.host.health.faults["seats"]
    assert table.host.keys.holder(pulled.seat_token) is None
    assert told(table.view(seat(1))) == pulled.views[0] | {"notes": []}


@pytest.mark.parametrize(
    ("name", "words"), [(DATABASE, "The save was"), (BACKUP, "A spare copy"), (KEYS, "The file of seats")]
)
def test_the_chest_says_so(name, words, data, build_robot):
    harm(data / name, HARMS["zeroed"])
    robot = build_robot()
    assert robot.shows("chest", words) and robot.shows("chest", "damaged.")
    robot.wait(31)
    assert not robot.shows("chest", "damaged.")


def test_a_save_that_goes_bad_in_mid_game_spares_its_backup_and_asks_for_a_restart(data, start, pulled):
    table = start()
    table.run(table.settle())
    table.do("set-day", day=50)
    with closing(sqlite3.connect(data / DATABASE)) as database, database:
        database.execute("UPDATE head SET record = x'00'")
    with pytest.raises(Unsaved, match="Restart the robot"):
        table.do("set-day", day=51)
    table.restart()
    assert table.state["day"] == 50
    table.do("undo")
    assert_nothing_is_lost(table, pulled)


def test_one_damaged_step_from_long_ago_costs_one_line_of_the_story(table, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 2)
    for day in range(2, 30):
        table.do("set-day", day=day)
    with closing(sqlite3.connect(table.folder / DATABASE)) as database, database:
        database.execute("UPDATE steps SET record = x'00' WHERE id = 2")
    table.restart()
    lines = transfer.recap(table.host.save, GAMES["aliens"]).splitlines()[2:]
    assert (len(lines), lines[1]) == (29, "- (a step that was lost to damage)")


def outdate(table, step):
    """As if another version of the game had saved that step."""
    with closing(sqlite3.connect(table.folder / DATABASE)) as database, database:
        database.execute("UPDATE states SET record = ? WHERE id = ?", (seal({"parts": "six"}), step))


def test_a_save_that_its_game_can_no_longer_read_is_kept_and_the_robot_starts(table):
    revision = table.do("set-day", day=7)
    table.run(table.stop())
    outdate(table, revision)
    before = (table.folder / DATABASE).read_bytes()
    table.run(table.start())
    assert "'Game 1' does not fit this version" in table.host.health.faults["save"]
    assert table.view()["revision"] > revision
    with pytest.raises(Refusal, match="does not fit"):
        table.manage("open-save", game="aliens", name="Game 1")
    assert (table.host.save.name, (table.folder / DATABASE).read_bytes()) == ("Game 2", before)


def test_undo_into_a_state_that_no_longer_decodes_is_refused(table):
    table.do("set-day", day=7)
    outdate(table, 1)
    with pytest.raises(Refusal, match="another version"):
        table.do("undo")
    assert table.do("set-day", day=8)


def test_a_save_copied_by_hand_opens_under_its_new_name(table):
    table.do("set-day", day=7)
    table.run(table.stop())
    shutil.copy(table.folder / DATABASE, table.folder / "saves/aliens/tuesday.sqlite")
    table.run(table.start())
    table.manage("open-save", game="aliens", name="Tuesday")
    table.do("set-day", day=8)
    table.restart()
    assert (table.state["day"], [save.name for save in list_saves(table.folder)]) == (8, ["Game 1", "Tuesday"])
    assert json.loads(transfer.export(table.host.save))["head"]["name"] == "Tuesday"
