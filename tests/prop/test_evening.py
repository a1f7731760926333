import pytest

from tests.evening import expect, play_an_evening, roll


@pytest.mark.parametrize("reader", [True, False], ids=["with a reader", "with only the beam"])
def test_a_whole_evening_on_pins_alone(build_robot, reader):
    play_an_evening(build_robot(reader=reader))


@pytest.fixture
def overloading(robot):
    """The author's example: Eyes at 3 roll 2 and force, then roll 1 and force."""
    roll(robot, "eyes", 2)
    robot.hold("eyes")
    expect(robot, eyes=4)
    assert not robot.shows_number("eyes", 3)
    roll(robot, "eyes", 1)
    assert robot.shows("eyes", "4→7 OVERLOAD")
    robot.hold("eyes")
    return robot


def test_the_authors_eyes_shut_down(overloading):
    overloading.hold("eyes")
    expect(overloading, eyes=7, left_arm=3)


def test_a_friend_saves_the_authors_eyes(overloading):
    overloading.tap("left-arm")
    overloading.hold("eyes")
    expect(overloading, eyes=6, left_arm=4)
