"""An evening on mock pins alone: no phone, no console, and no command but by button, dial and tower."""

from contextlib import closing

import pytest

from tests.robot import Play


@pytest.fixture
def robot(tmp_path):
    with closing(Play(tmp_path, "elbows")) as play:
        yield play


def fighter(robot, key):
    return robot.state["fighters"][key]


def turn(robot):
    return tuple(robot.state[key] for key in ("round", "phase", "team"))


def test_an_evening(robot):
    play_an_evening(robot)


def play_an_evening(robot):
    # Player 3 builds a Toa of their own on the soft keys.
    robot.hold("gale")
    robot.pick("Swap for a new Toa", "No", "Yes")
    for answer in ("Sturdy", "Full", "Two weapons", "Disk", "Dazzle", "Mini rocket", "Ice", "Mimicry", "Rime"):
        robot.tap(3)
        robot.pick(answer)
    assert robot.shows(3, "Rime")
    robot.tap("chest")
    assert turn(robot) == (1, 1, "toa")

    # Ember shoots the cleaver out of the Raider's hand, with a die that is entered on the stations.
    robot.tap("ember")
    assert robot.shows(1, "75%")
    robot.pick("Raider")
    robot.tap("ember")
    robot.pick("5 to 8", "7")
    robot.pick("right elbow")
    assert list(fighter(robot, "enemy-1")["fallen"]) == ["right-elbow"]
    assert robot.state["dropped"]["gear-1"]["name"] == "Cleaver"

    # Rime rolls twice, and takes the disk's result for the sake of its spell.
    robot.tap("rime")
    robot.pick("Raider")
    robot.dial_in(12, 3)
    assert list(robot.keys().values()) == ["Disk 12: mask", "Mini rocket 3: needs a 20"]
    robot.pick("mask")
    robot.hold("ripple")
    robot.pick("Move")
    robot.tap("chest")

    # The GM aims the Raider with one tap on its victim, and the Brute takes the cleaver.
    assert turn(robot) == (1, 1, "enemies")
    robot.tap("rime")
    robot.dial_in(3)
    robot.pick("left knee")
    robot.wait(1)
    assert robot.shows(3, "left knee")
    assert fighter(robot, "player-3")["fallen"]["left-knee"]["broken"]
    robot.hold("brute")
    robot.pick("pick something up", "Cleaver")

    robot.tap("rime")
    robot.pick("Dazzle")
    assert robot.shows(3, "Dazzle")
    robot.tap("chest")
    robot.tap("chest")
    robot.pick("Run the enemies")
    assert "mask" not in fighter(robot, "enemy-1")["fallen"]

    # The power fails, and play goes on where it was.
    robot.restart()
    assert turn(robot) == (1, 3, "toa")
    robot.tap("chest")
    robot.tap("chest")
    robot.pick("Next")

    # Flint's rocket takes the Brute apart, and Rime mends the knee with one of the Brute's.
    robot.tap("flint")
    robot.pick("Brute")
    robot.dial_in(20)
    robot.dial_in(11)
    assert fighter(robot, "enemy-2")["facing"] == "back"
    assert robot.shows(6, "HELPLESS")
    robot.menu("Defeat Brute")
    robot.hold("rime")
    robot.pick("Pick something up", "Brute's knee")
    robot.menu("Call a defeat", "Raider")
    assert robot.state["verdict"] == "The Toa won"
    assert fighter(robot, "player-3")["fallen"] == {}

    robot.tap("ember")
    robot.pick("Rebuild", "Limited")
    robot.menu("Add enemies", "Skitter", "3")
    robot.tap("chest")
    assert "Left behind: Cleaver, Pile driver, Sphere" in robot.reads("chest")
    robot.pick("Yes")
    assert [each["name"] for each in robot.state["fighters"].values()][4:] == ["Skitter", "Skitter 2", "Skitter 3"]
    assert (turn(robot), fighter(robot, "player-1")["steps_moving"]) == ((1, 1, "toa"), 3)


def test_two_taps_run_twelve_enemies_that_have_no_station(robot):
    robot.manage("new-game", game="elbows", players=6)
    robot.menu("Add enemies", "Sniper", "9")
    robot.tap("chest")
    robot.tap("chest")
    robot.pick("Run the enemies")
    assert (turn(robot), robot.state["projectiles"]) == ((1, 2, "toa"), {"sphere": 10})


def test_an_attack_takes_three_presses_and_at_most_one_more_to_choose(robot):
    robot.tap("ember")
    robot.pick("Raider")
    robot.hold("ember")
    if robot.keys():
        robot.tap(1)
    assert robot.state["projectiles"] == {"sphere": 1}
    assert "player-1" not in robot.state["waiting"]
