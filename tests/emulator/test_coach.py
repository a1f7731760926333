from bodyparts.emulator.coach import Coach
from tests.evening import roll


def advice(robot):
    return Coach(robot.host, robot.robot).picture()["advice"].replace("\u00a0", " ").splitlines()


def test_a_decision_is_spelt_out_with_its_cost(robot):
    roll(robot, "eyes", 2)
    assert advice(robot) == ["Hold Eyes: Force it (Target 3→4).", "Tap the heart: Let it fail."]


def test_an_overload_leads_with_a_friends_help(robot):
    robot.do("set-target", part="eyes", target=6)
    roll(robot, "eyes", 2)
    robot.hold("eyes")
    assert advice(robot)[0].startswith("Tap Hair") and "BURNS OUT" in advice(robot)[-1]


def test_a_paused_countdown_says_how_to_resume(robot):
    robot.chord("eyes")
    robot.do("pause")
    assert "resume" in advice(robot)[0] and "speak" not in advice(robot)[0]


def test_a_screen_reader_hears_the_countdown_and_a_part_that_is_shut_down(robot):
    robot.do("set-target", part="eyes", target=8)
    robot.chord("hair")
    robot.wait(11)
    picture = Coach(robot.host, robot.robot).picture()
    assert "shut down" in picture["words"]["station-2"].lower() and "19 seconds left" in picture["words"]["chest"]
    assert picture["time"] == "20 seconds or less"


def test_a_press_that_opens_keys_is_not_passed_off_as_one_of_them(build_robot):
    assert advice(build_robot("elbows"))[:2] == ["Tap Ember: see the choices.", "Hold Ember: see the choices."]
