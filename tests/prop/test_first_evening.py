"""A first evening on pins alone."""

import pytest

from bodyparts.prop import pins
from bodyparts.screens.frame import Frame
from bodyparts.screens.welcome import RuleCard, Welcome
from tests.hosting import GAMES
from tests.legible import faults

TEACHING = [name for name in GAMES if GAMES[name].first_evening]


def read_on(robot):
    """Wait out the chest's reaction, and check every panel."""
    robot.wait(6)
    assert [fault for place in pins.PLACES for fault in faults(robot.frame(place), robot.host.table.game)] == []
    return robot.reads("chest")


def test_five_players_reach_their_first_roll_on_pins_alone(robot):
    robot.host.address = "http://192.168.100.100:8080"
    assert robot.shows("chest", "new here?")
    robot.tap("chest")
    assert robot.shows("chest", robot.host.keys.join_code)
    for station in (2, 3, 4, 5, 6):
        robot.press(station)
    for station in (2, 3, 4, 5, 6):
        robot.release(station)
    robot.tap(2)
    assert robot.shows(2, "Taken")
    assert "5 in" in read_on(robot)

    robot.tap("chest")
    for station, letters, initial in ((2, "P to T", "P"), (3, "A to E", "A"), (4, "P to T", "S")):
        robot.tap(station)
        robot.pick(letters, initial)
    robot.tap(4)
    assert "Initials: Spa" in read_on(robot)

    robot.tap("chest")
    assert "What you say, the robot says!" in read_on(robot)
    robot.tap("chest")
    assert "Eyes: tap, then roll" in read_on(robot)
    robot.tap("eyes")
    robot.drop_die(5)
    assert "Left Arm: you roll now" in read_on(robot)
    robot.tap("left-arm")
    robot.drop_die(6)
    assert "force the miss" in read_on(robot)
    robot.hold("left-arm")
    assert robot.shows_number("left-arm", 4)
    assert "A friend: take 1" in read_on(robot)
    robot.tap("left-leg")
    robot.hold("right-arm")
    assert robot.shows_number("right-arm", 6)
    assert "Pass a note" in read_on(robot)
    robot.tap("chest")
    assert "heart + your part" in read_on(robot)
    robot.press("chest", 3)
    robot.hold("eyes")
    robot.release("chest")
    assert robot.view()["countdown"]["player"] == "player-1"
    robot.wait(11)
    assert "Now for real" in read_on(robot)

    robot.tap("chest")
    assert "the robot says!" in robot.reads("chest")
    assert all(robot.shows_number(station, 3) for station in (2, 3, 4, 5, 6))
    robot.tap("eyes")
    robot.drop_die(4)
    assert [line["label"] for line in robot.view()["story"]][1:] == [
        "Eyes tried X-ray vision",
        "Eyes rolled 4: success",
    ]
    assert (robot.state["race"], len(robot.state["players"])) == ("spa", 5)


def test_one_hold_ends_the_lobby_and_a_rule_is_told_once(robot):
    robot.tap("chest")
    robot.tap(2)
    robot.tap(5)
    robot.hold("chest")
    told = []
    for _ in range(2):
        robot.tap("eyes")
        robot.drop_die(1)
        told.append("the target rises" in robot.reads("chest"))
        robot.tap("chest")
    assert told == [True, False]


def test_the_code_is_in_no_public_frame_or_view(robot):
    robot.host.address = "http://robot.local:8080"
    robot.menu("Open the lobby")
    robot.tap(1)
    code = robot.host.keys.join_code
    assert code in repr(robot.frame("chest"))
    assert code not in repr([robot.view(), *map(robot.robot.outputs.public_frame, pins.PLACES)])


@pytest.mark.parametrize("game", TEACHING)
def test_every_step_of_every_first_evening_is_legible(robot, game):
    robot.manage("new-game", game=game)
    [verb] = [verb for verb, hint in robot.frame("chest").hints if hint == "new here?"]
    (robot.tap if verb == "TAP" else robot.hold)("chest")
    for station in (1, 2, 4):
        robot.tap(station)
    while robot.view()["lobby"]:
        read_on(robot)
        robot.send(next(each for each in robot.host.table.choices if each.command["do"] == "move-on"))
    evening = GAMES[game].first_evening
    cards = [Frame(RuleCard(tip), (("TAP", "next"),)) for tip in (*evening.how_to_play, *evening.tips.values())]
    assert [card for card in cards if faults(card) or card.render().stale_in < float("inf")] == []


@pytest.mark.parametrize("names", [(), ("Wolfeschlegelsteinhausen", "Bo")])
def test_the_welcome_is_legible_with_the_widest_code(names):
    for hint in (("TAP", "next"), ("HOLD", "end")):
        frame = Frame(Welcome("http://192.168.100.100:8080/#WWMMWW", "WWMMWW", names, (hint,)))
        assert (faults(frame), frame.render().stale_in == float("inf")) == ([], not names)
