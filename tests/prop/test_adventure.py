"""An adventure with the robot alone."""

from contextlib import closing

import pytest

from bodyparts.screens.passage import TURN
from tests.hosting import GAMES
from tests.robot import Play
from tests.table.test_desk import GMS_OWN, PICNIC


@pytest.fixture
def robot(tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES["aliens"], "adventures", (PICNIC,))
    with closing(Play(tmp_path)) as play:
        yield play


def read_through(robot):
    read = []
    while robot.robot.controls.dial.viewing:
        read.append(robot.reads("chest").removesuffix(f" {TURN}"))
        robot.turn(1)
    return read


def test_the_dial_starts_an_adventure_and_pages_through_its_scenes(robot):
    robot.menu("Adventure", "Start: The Picnic")
    robot.menu("Adventure", "Next: The meadow")
    assert robot.shows("chest", "The meadow") and robot.shows("chest", TURN)
    robot.turn(1)
    assert robot.shows("chest", "blanket")
    robot.turn(-5)
    assert " ".join(read_through(robot)) == (
        "Noon The meadow The blanket is down, the sun is out, and the sandwiches are gone. Somebody coughs."
    )
    robot.menu("Adventure")
    assert not [each for each in (*GMS_OWN, "feather") if each in " ".join(robot.rows())]
    robot.hold("dial")
    robot.menu("Adventure", "Reveal secret 1", "Yes")
    assert read_through(robot) == ["A feather lies on the plate."]
    robot.menu("Adventure", "Read the scene")
    assert read_through(robot)[-1] == "A feather lies on the plate."
    robot.menu("Adventure", "Go to a scene", "Home")
    assert read_through(robot) == ["Home", "You have toast instead."]


def test_what_the_console_keeps_private_changes_no_panel(robot):
    robot.do("start-adventure", name="The Picnic")
    robot.do("show-scene", scene="The meadow")
    robot.wait(10)
    before = robot.frame("chest")
    assert not robot.robot.controls.dial.viewing
    robot.do("whisper", to="player-1", text="Run")
    robot.do("keep-note", text="Soon")
    robot.do("move-track", name="Goose's patience", at=1)
    assert robot.frame("chest") == before


def test_every_source_of_dice_answers_what_the_dial_asks_for(robot):
    before, name = robot.state, robot.view()["players"]["player-2"]
    robot.menu("Desk", "Ask for dice", name, "6", "3")
    assert f"{name} rolls 3d6" in robot.view()["banner"]["title"]
    robot.drop_die(4)
    robot.dial_in(5)
    robot.tap(1)
    robot.tap(6)
    assert robot.view()["story"][-1]["label"] == f"{name} rolled 3d6: 4 + 5 + 6 = 15"
    assert (robot.state, robot.view()["prompt"]) == (before, None)
