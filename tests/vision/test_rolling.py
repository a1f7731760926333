"""What the robot and its reader tell each other, on a fake clock."""

from contextlib import closing

import pytest

from bodyparts.emulator.stand_in import StandInReader
from bodyparts.vision.pace import LONGEST, Pace
from tests.robot import Play


class Listener(StandInReader):
    def __init__(self):
        super().__init__()
        self.heard = []

    def entered(self, faces):
        self.heard.append(("entered", *faces))

    def corrected(self, faces):
        self.heard.append(("corrected", *faces))


@pytest.fixture
def robot(tmp_path):
    with closing(Play(tmp_path, "droids", reader=Listener())) as play:
        yield play


def ask_for_a_save(robot):
    robot.do("save", player="player-1", attribute="body")


def drop_unclear(robot, *offers, faces=()):
    robot.reader.land(faces, unsure=offers)
    robot.rig.cross_beam()
    robot.run(robot.settle())


def test_one_tap_settles_an_unclear_d20_and_the_reader_hears_of_it_and_of_a_correction(robot):
    ask_for_a_save(robot)
    drop_unclear(robot, (6, 9, 8))
    robot.pick("9")
    assert robot.view()["prompt"] is None
    robot.do("correct", faces=[6])
    assert robot.reader.heard == [("entered", 9), ("corrected", 6)]


def test_the_reader_hears_of_a_face_from_a_phone_but_not_of_software_dice_or_undo(robot):
    ask_for_a_save(robot)
    robot.do("roll", faces=[2])
    ask_for_a_save(robot)
    robot.do("undo")
    robot.do("redo")
    robot.do("roll")
    robot.do("correct", faces=[1])
    assert robot.reader.heard == [("entered", 2)]


def test_the_sure_dice_of_a_roll_are_kept_and_the_others_may_be_entered_in_any_order(robot):
    robot.do("ask-roll", sides=20, count=3)
    drop_unclear(robot, (6, 9, 8), (18, 16, 13), faces=[4])
    rolling = robot.robot.rolling
    assert (rolling.faces, rolling.offers) == ([4], (6, 9, 8))
    robot.dial_in(16)
    assert (rolling.faces, rolling.offers) == ([4, 16], (6, 9, 8))


def test_the_wait_grows_with_a_slow_machine_and_ends_for_a_reader_that_hangs(robot):
    pace, reports = Pace(3, robot.host.clock.time), []
    robot.reader.patience, robot.reader.read = pace.patience, lambda wanted, report: reports.append(report)
    ask_for_a_save(robot)
    robot.drop_die(2)
    for _ in range(4):
        with pace.working():
            robot.wait(2)
    assert robot.robot.rolling.reading
    reports[0]([2], "")
    robot.run(robot.settle())
    assert robot.reader.heard == [("entered", 2)]

    ask_for_a_save(robot)
    robot.drop_die(2)
    with pace.working():
        robot.wait(LONGEST + 1)
    assert (robot.robot.rolling.asking, robot.robot.rolling.reason) == (True, "No answer")
