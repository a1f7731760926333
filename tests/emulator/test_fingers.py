"""Presses from the page are judged by how long the finger was down, whatever the network does."""

import pytest

from bodyparts.emulator.fingers import Fingers
from bodyparts.emulator.labels import Labels
from tests.evening import roll


@pytest.fixture
def missed(robot):
    """A hold on the eyes would force the miss."""
    roll(robot, "eyes", 2)
    robot.fingers = Fingers(robot.rig, robot.robot.inputs.gestures, robot.clock)
    return robot


def tell(robot, down, seconds, place="station-2", then=0.05):
    robot.run(robot.fingers.timed(place, down, seconds))
    robot.run(robot.settle())
    robot.wait(then)


def target(robot):
    return robot.state["parts"]["eyes"]["target"]


def test_a_tap_whose_release_is_late_is_a_tap(missed):
    tell(missed, True, 0, "chest", then=2)
    tell(missed, False, 0.1, "chest")
    assert (missed.state["attempt"], target(missed)) == (None, 3)


@pytest.mark.parametrize("down", [True, False], ids=["told while it lasts", "told at its end"])
def test_a_hold_whose_start_is_late_is_a_hold(missed, down):
    tell(missed, True, 0)
    tell(missed, down, 1)
    assert target(missed) == 4


def test_a_lost_release_is_no_gesture_and_no_stuck_button(missed):
    tell(missed, True, 0, then=12)
    tell(missed, False, 1.5)
    assert (target(missed), missed.host.health.faults, missed.rig.is_high("station-2-button")) == (3, {}, True)


def test_a_reload_lets_go_of_the_chest(missed):
    tell(missed, True, 0, "chest")
    missed.fingers.cancel_all()
    tell(missed, True, 0)
    tell(missed, False, 1)
    assert (target(missed), missed.view()["countdown"]) == (4, None)


def test_a_late_press_is_judged_by_the_labels_that_its_page_showed(missed):
    labels = Labels(missed.robot)
    shown = labels.number()
    missed.do("correct", faces=[1])
    for number, forced in ((shown, 3), (labels.number(), 5)):
        missed.robot.expect("station-2", labels.seen("station-2", number))
        tell(missed, True, 0)
        tell(missed, False, 1)
        assert target(missed) == forced
