"""`check-game` and the loader name a game's mistakes."""

import runpy
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from click.testing import CliRunner

from bodyparts import gamekit as kit
from bodyparts.cli import games
from bodyparts.cli.main import main

FIRST_RELEASE = Path(__file__).parents[1] / "compatibility/first-release-game/dare.py"
EXAMPLE = Path(__file__).parents[2] / "docs/examples/dare/dare.py"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a copy of a game's file, with some of its text replaced."""

    def install(source, *changes):
        text = source.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "dare.py").write_text(text, encoding="utf-8")
        monkeypatch.setattr(EntryPoint, "load", lambda _: runpy.run_path(str(tmp_path / "dare.py"))["GAME"])
        monkeypatch.setattr(games, "entry_points", lambda group: [EntryPoint("dare", "dare:GAME", group)])

    return install


def check():
    return CliRunner().invoke(main, ["check-game", "dare", "--games", "3", "--moves", "40"])


@pytest.mark.parametrize("source", [FIRST_RELEASE, EXAMPLE])
def test_a_sound_game_passes(install, source):
    install(source)
    result = check()
    assert (result.exit_code, "No mistake in 3 games of dare" in result.output) == (0, True)


def test_a_game_may_end(install):
    install(
        FIRST_RELEASE,
        ("        owner, own =", "        if any(state.scores):\n            return []\n        owner, own ="),
    )
    assert "3 came to an end" in check().output


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("case _ if state.rolling:", "case _ if state.rolling or state.pot:", "is offered, and then refused: Roll the"),
        ('f"{name} dared")', 'f"{name} dared", countdown=60)', "Step.countdown must be a Countdown"),
        ('"proud"),))', '"proud")))', "needs its comma"),
        ("        return state.player\n", "        return None\n", "offered to player-1, but is gm's to send"),
        ("state.pot + face", "state.pot + face / 0", "ZeroDivisionError"),
        ("canvas.text(0, 30,", "canvas.text(0, 55,", "into the robot's bottom line"),
        ('    name = "dare"', '    name = "dare"\n    pages = "pages"', "must be a Path"),
    ],
)
def test_a_mistake_is_named(install, old, new, named):
    install(FIRST_RELEASE, (old, new))
    result = check()
    assert (result.exit_code, named in result.output) == (1, True), result.output


def test_a_crash_is_shown_in_the_games_own_file_with_a_way_to_see_it_again(install):
    install(FIRST_RELEASE, ("state.pot + face", "state.pot + face / 0"))
    output = check().output
    assert "dare.py" in output and "playing.py" not in output and "check-game dare --seed 1 --games 1" in output


def test_a_mistake_that_the_first_release_let_run_is_a_warning(install, caplog):
    install(FIRST_RELEASE, ("Bank", "Resume"), ('    name = "dare"', '    name = "dare"\n    pages = "pages"'))
    assert games.InstalledGames()["dare"].title == "Dare"
    assert "keeps 'resume' for itself" in caplog.text and "`pages` is 'pages'" in caplog.text


def test_an_entry_point_that_names_the_class_is_told_so(install):
    install(EXAMPLE, ("GAME = DareGame()", "GAME = DareGame"))
    with pytest.raises(kit.Refusal, match="must name an instance"):
        games.InstalledGames()["dare"]
