"""The backup of all saves: by command, on the console, and on a USB stick."""

import errno
import io
import sqlite3
import urllib.error
import urllib.request
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bodyparts.cli.backup import backup, restore
from bodyparts.cli.backup_wiring import Backups
from bodyparts.gamekit import Refusal
from bodyparts.maker import backups
from bodyparts.maker.stick import Stick
from bodyparts.table.records import Entry
from bodyparts.table.saves import Save, list_saves
from bodyparts.table.seal import seal, unseal
from tests.hosting import Hosting, seat

SECRET = "meet me by the fridge"


@pytest.fixture
def played(table):
    """Two saves. The one in play has a private note."""
    table.manage("new-game", game="aliens", name="Вторник")
    table.do("note", seat(1), to="player-2", text=SECRET)
    return table


def packed(folder, **options):
    backups.back_up(folder, file := io.BytesIO(), **options)
    return file


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def unzipped(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def names(folder):
    return sorted(each.name for each in list_saves(folder))


def test_a_backup_made_in_mid_game_resumes_on_a_new_card(played, tmp_path):
    made = CliRunner().invoke(backup, [str(tmp_path / "all.zip"), "--data", str(played.folder)])
    restored = CliRunner().invoke(restore, [str(tmp_path / "all.zip"), "--data", str(tmp_path / "new")])
    assert (made.output, restored.output) == ("Backed up 2 saves.\n", "Restored 2 saves.\n")
    assert list_saves(tmp_path / "new") == list_saves(played.folder)
    with closing(Hosting(tmp_path / "new")) as again:
        assert (again.host.save.name, again.state) == ("Вторник", played.state)
        assert again.host.health.faults == {}
    assert not list(tmp_path.glob("*/.backup-*"))


def test_a_notes_text_is_in_no_byte_unless_it_is_asked_for(played):
    for with_notes in (False, True):
        contents = b"".join(unzipped(packed(played.folder, with_notes=with_notes)).values())
        assert (SECRET.encode() in contents) == with_notes
        assert played.host.keys.gm_token.encode() not in contents


def test_nor_is_what_a_step_told_one_player(played):
    with closing(sqlite3.connect(Save(played.folder, "aliens", "Game 1").path)) as db, db:
        entry = unseal(db.execute("SELECT record FROM steps").fetchone()[0], Entry)
        record = seal(replace(entry, private={"someone": "You are the wolf"}))
        db.execute("UPDATE steps SET record = ?", (record,))
        db.executemany("INSERT INTO abandoned VALUES (?, ?)", [(1, record), (2, record[:-9] + b"damaged")])
    for with_notes in (False, True):
        members = unzipped(packed(played.folder, with_notes=with_notes))
        assert (b"the wolf" in members["saves/aliens/game-1.sqlite"]) == with_notes


def test_a_restore_never_replaces_a_save_and_twice_is_the_same_as_once(played):
    file = packed(played.folder)
    played.do("note", seat(1), to="player-2", text="later")
    state = played.state
    assert backups.restore(played.folder, file).copied == ["Вторник (2) (aliens)"]
    assert backups.restore(played.folder, file).sentences("Restored") == "Restored 0 saves. 2 were here already."
    played.restart()
    assert (played.state, names(played.folder)) == (state, ["Game 1", "Вторник", "Вторник (2)"])


def test_a_damaged_save_is_named_and_costs_no_other(played, tmp_path):
    members = unzipped(packed(played.folder)) | {"saves/aliens/game-1.sqlite": b"noise" * 999}
    report = backups.restore(tmp_path / "new", zipped(members))
    assert report.sentences("Restored") == "Restored 1 save. Cannot read game-1 (aliens)."
    Save(played.folder, "aliens", "Game 1").path.write_bytes(b"noise" * 999)
    assert backups.back_up(played.folder, io.BytesIO()).unreadable == ["game-1 (aliens)"]


def test_a_backup_that_was_unpacked_and_zipped_again_on_a_mac(played, tmp_path):
    members = {f"bodyparts-saves/{name}": content for name, content in unzipped(packed(played.folder)).items()}
    members["__MACOSX/bodyparts-saves/saves/aliens/._game-1.sqlite"] = b"\0"
    assert backups.restore(tmp_path / "new", zipped(members)).sentences("Restored") == "Restored 2 saves."


def test_files_that_are_no_backup_are_refused(played, tmp_path, monkeypatch):
    whole = packed(played.folder).getvalue()
    monkeypatch.setattr(backups, "LARGEST", 1000)
    for file, words in (
        (io.BytesIO(b'{"format": 1}'), "not a whole backup"),
        (io.BytesIO(whole[:-99]), "not a whole backup"),
        (zipped({"holiday.jpg": b"", "saves/../x.sqlite": b""}), "holds no saves"),
        (io.BytesIO(whole), "more than the limit"),
    ):
        with pytest.raises(Refusal, match=words):
            backups.restore(tmp_path / "new", file)
    assert list((tmp_path / "new").iterdir()) == []


def test_the_console_downloads_and_restores(daemon):
    status, file = daemon.request("/api/backup")
    assert (status, list(unzipped(io.BytesIO(file)))) == (200, ["saves/aliens/game-1.sqlite"])
    assert daemon.request("/api/backup", token=daemon.seat(1))[0] == 403
    assert daemon.request("/api/backup", {}, token=None)[0] == 401
    assert daemon.request("/api/backup", {})[0] == 400
    daemon.do("note", daemon.seat(2), to="player-1", text=SECRET)
    assert SECRET.encode() not in b"".join(unzipped(io.BytesIO(daemon.ok("/api/backup"))).values())
    upload = urllib.request.Request(f"{daemon.url}/api/backup", file, {"Authorization": f"Bearer {daemon.gm_token}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(upload) as answer:
        assert b'"restored":["Game 1 (2) (aliens)"]' in answer.read()


@pytest.fixture
def stick(robot, tmp_path):
    """The folder of a stick, and a way to use it from the dial that returns what the chest then says."""
    folder = tmp_path / "stick"
    wiring = Backups(robot.host, robot.robot, Stick(folder, folder))

    def use(row):
        robot.menu("USB stick", row)
        robot.run(wiring.settled())
        robot.run(robot.settle())
        return robot.reads("chest")

    return folder, use


def test_the_dial_backs_up_to_a_stick_and_restores_the_latest(robot, stick):
    folder, use = stick
    assert "Plug in a USB stick" in use("Back up")
    folder.mkdir()
    assert "has no backup" in use("Restore")
    (folder / "bodyparts-saves-9.zip").write_bytes(b"an older one")
    assert "Backed up 1 save." in use("Back up")
    assert sorted(path.name for path in folder.iterdir()) == ["bodyparts-saves-10.zip", "bodyparts-saves-9.zip"]
    robot.tap("eyes")
    robot.drop_die(6)
    assert "Restored 1 save." in use("Restore")
    assert names(robot.folder) == ["Game 1", "Game 1 (2)"]


def test_a_full_stick_says_so_and_keeps_no_half_backup(stick, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder, use = stick
    folder.mkdir()
    monkeypatch.setattr("os.fsync", full)
    assert "No backup was made. No space left" in use("Back up")
    assert list(folder.iterdir()) == []
    monkeypatch.undo()
