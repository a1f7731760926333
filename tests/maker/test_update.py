"""`bodyparts update`, on a tree that stands in for a card. guest/systemd.sh runs it with the real pip and systemd."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bodyparts.cli.update import update
from bodyparts.gamekit import Refusal
from bodyparts.maker import plan
from bodyparts.maker.updating import SNAPSHOTS, VENV, VERSIONS, Updater

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and cp")


class Card:
    """A version is its source's name. "uninstallable" fails in pip, and "crashing" spoils the save and dies."""

    def __init__(self, root):
        self.root, self.running, self.save = root, "first", root / plan.SAVES / "save"
        files = {f"{VENV}/pyvenv.cfg": "", f"{VENV}/version": "first", plan.SETTINGS: "", self.save: "day 1"}
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        self.updater = Updater(root, lambda words: None, self.run)
        self.interrupt = None

    def run(self, command, capture):
        if self.interrupt in command:
            self.interrupt = None
            raise KeyboardInterrupt
        match command:
            case ["cp" | "mv", *_]:
                subprocess.run(command, check=True)
            case [python, "-m", "pip", "install", *_, source]:
                assert self.running, "the robot should play on while pip works"
                if source == "uninstallable":
                    raise Refusal("pip failed")
                (Path(python).parents[1] / "version").write_text(source)
            case ["systemctl", "is-active", _]:
                return "active\n" if self.running else "inactive\n"
            case ["systemctl", "stop", _]:
                self.running = None
            case ["systemctl", "start", _]:
                self.start()
        return ""

    def start(self):
        version = (self.root / VENV / "version").read_text()
        if version == "crashing":
            self.save.write_text("spoilt")
        if version == "crashing" or (version, self.save.read_text()) == ("first", "newer format"):
            raise Refusal("systemctl failed")
        self.running = version

    def state(self):
        return self.running, self.save.read_text()

    def kept(self, pattern):
        return sorted(path.read_text() for path in (self.root / SNAPSHOTS).glob(f"{pattern}/bodyparts/save"))


@pytest.fixture
def card(tmp_path):
    return Card(tmp_path)


def test_an_update_backs_up_the_saves_and_going_back_keeps_the_moves_since(card):
    card.updater.update("second")
    assert (card.state(), card.kept("version-*")) == (("second", "day 1"), ["day 1"])
    card.save.write_text("day 2")
    card.updater.back(with_saves=False)
    assert card.state() == ("first", "day 2")
    with pytest.raises(Refusal, match="no earlier version"):
        card.updater.back(with_saves=False)


@pytest.mark.parametrize(("source", "words"), [("uninstallable", "Nothing has changed"), ("crashing", "back on the")])
def test_a_bad_update_leaves_the_robot_as_it_was(card, source, words):
    card.updater.update("second")
    with pytest.raises(Refusal, match=words):
        card.updater.update(source)
    assert card.state() == ("second", "day 1")
    card.updater.back(with_saves=False)
    assert card.running == "first"


@pytest.mark.parametrize("step", ["install", "stop", "setup", "start"])
def test_ctrl_c_at_any_step_leaves_the_old_version_playing(card, step):
    card.interrupt = step
    with pytest.raises(KeyboardInterrupt):
        card.updater.update("second")
    assert card.state() == ("first", "day 1")


def test_saves_that_the_old_version_cannot_read_are_set_aside_only_when_asked(card):
    card.updater.update("second")
    card.save.write_text("newer format")
    with pytest.raises(Refusal, match="--with-saves"):
        card.updater.back(with_saves=False)
    assert card.state() == ("second", "newer format")
    card.updater.back(with_saves=True)
    assert (card.state(), card.kept("set-aside-*")) == (("first", "day 1"), ["newer format"])


def test_the_card_holds_two_versions_however_many_updates(card):
    for n in range(4):
        card.save.write_text(f"day {n}")
        card.updater.update(f"v{n}")
    assert sorted(path.read_text() for path in (card.root / VERSIONS).glob("*/version")) == ["v2", "v3"]
    assert card.kept("version-*") == ["day 3"]


def test_flags_that_make_no_sense_together():
    assert [CliRunner().invoke(update, flags).exit_code for flags in (["--with-saves"], ["--back", "."])] == [2, 2]
