import pytest

from bodyparts.prop.quadrature import Quadrature
from bodyparts.prop.settings import PropSettings
from tests.evening import roll


def steps(robot):
    return robot.view()["revision"] - 1


def bounce(robot, where, final, times=5):
    for n in reversed(range(times)):
        robot.edge(where, final == (n % 2 == 0))
        robot.wait(0.002)


@pytest.fixture
def missed(robot):
    roll(robot, "eyes", 1)
    return robot


def test_five_bounces_are_one_press_and_add_no_delay(robot):
    bounce(robot, "eyes", True)
    robot.wait(0.1)
    robot.edge("eyes", False)
    assert steps(robot) == 1
    bounce(robot, "eyes", False, 4)
    robot.wait(0.1)
    assert (steps(robot), robot.keys()) == (1, {})


def test_a_press_shorter_than_the_debounce_is_still_let_go(robot):
    robot.press("eyes", 0.005)
    robot.release("eyes")
    robot.wait(2)
    assert robot.state["attempt"]["stage"] == "rolling"


def test_a_five_millisecond_beam_pulse_counts(build_robot):
    robot = build_robot(reader=False)
    robot.tap("eyes")
    robot.rig.ground("beam", True)
    robot.clock.now += 0.005
    robot.rig.ground("beam", False)
    robot.run(robot.settle())
    assert len(robot.keys()) == 6


def test_no_pin_leaves_debouncing_to_the_library(robot):
    assert {robot.rig.pin(signal).bounce for signal in robot.rig.wiring} == {None}


def test_a_pins_callback_only_enqueues(robot):
    robot.rig.ground("station-2-button", True)
    assert robot.robot.inputs.gestures.down == {}
    robot.run(robot.settle())
    assert list(robot.robot.inputs.gestures.down) == ["station-2"]


def test_input_outlives_a_press_that_hits_a_bug(robot, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(type(robot.host.table.game), "step", lambda *_: 1 / 0)
        robot.tap("eyes")
    assert robot.shows("chest", "has a mistake")
    robot.tap("eyes")
    assert steps(robot) == 1


def test_a_roll_that_hits_a_bug_can_still_be_cancelled(robot, monkeypatch):
    robot.tap("eyes")
    with monkeypatch.context() as patched:
        patched.setattr(type(robot.host.table.game), "step", lambda *_: 1 / 0)
        robot.drop_die(1)
    robot.tap("chest")
    assert robot.state["attempt"] is None


@pytest.mark.parametrize(("seconds", "asked"), [(0.49, True), (0.51, False), (0.99, False)])
def test_a_release_between_a_tap_and_a_hold_does_nothing(robot, seconds, asked):
    robot.press("eyes", seconds)
    robot.release("eyes")
    assert (steps(robot), robot.robot.controls.is_open) == (asked, False)


def test_a_hold_fills_a_bar_and_fires_before_the_release(missed):
    def bar():
        return missed.image("eyes").crop((0, 63, 128, 64)).histogram()[255]

    missed.press("eyes", 0.3)
    early = bar()
    missed.wait(0.69)
    assert 0 < early < bar()
    assert missed.state["attempt"]["stage"] == "missed"
    missed.wait(0.02)
    assert (missed.state["attempt"], missed.state["parts"]["eyes"]["target"]) == (None, 5)


def test_a_tap_stays_a_tap_when_the_host_stalls_and_its_release_is_read_late(missed):
    missed.press("eyes")
    released = missed.clock.now
    missed.clock.now += 1.5
    missed.wait(0)
    missed.robot.inputs.edge("station-2", False, released)
    missed.run(missed.settle())
    missed.wait(1)
    assert missed.state["attempt"]["stage"] == "missed"


@pytest.mark.parametrize("kind", ["full", "half"])
def test_each_click_counts_on_both_kinds_of_dial(build_robot, kind):
    robot = build_robot(settings=PropSettings(dial_cycle=kind))
    robot.tap("eyes")
    seen = []
    for clicks in (1, 1, 1, -1, 3, -2):
        robot.turn(clicks)
        seen.append(robot.robot.rolling.dial)
    assert seen == [1, 2, 3, 2, 5, 3]


@pytest.mark.parametrize(("kind", "clicks"), [("full", 1), ("half", 2)])
def test_a_bouncing_dial_adds_no_click(kind, clicks):
    dial = Quadrature(kind, True, True)
    cycle = [(0, False), (1, False), (0, True), (1, True)]
    steps = [dial.edge(contact, level) for contact, high in cycle for level in (high, not high, high)]
    assert [step for step in steps if step] == [1] * clicks


def test_both_times_are_settings(build_robot):
    robot = build_robot(settings=PropSettings(tap_ms=1500, hold_ms=2000))
    robot.hold("eyes")
    assert robot.state["attempt"]["stage"] == "rolling"


def test_a_limb_that_was_down_first_keeps_its_meaning_and_the_chest_is_no_tap(missed):
    missed.press("eyes")
    missed.tap("chest")
    assert missed.state["attempt"]["stage"] == "missed"
    missed.press("chest", 1)
    assert (missed.state["parts"]["eyes"]["target"], missed.view()["countdown"]) == (5, None)


def test_a_chest_press_that_overlaps_a_limbs_is_no_tap_or_hold(missed):
    missed.chord("hair")
    assert missed.view()["countdown"]["running"]
    missed.press("chest")
    missed.tap("left-arm")
    missed.release("chest")
    assert missed.state["attempt"]["stage"] == "missed"


def test_letting_go_of_the_chest_calls_a_chord_off(missed):
    before = missed.view()
    missed.press("chest")
    missed.press("eyes", 0.1)
    assert missed.shows("eyes", "burn card")
    missed.wait(0.4)
    missed.release("chest")
    missed.wait(1)
    assert missed.view() == before


@pytest.mark.parametrize("stuck", ["chest", "station-1"])
def test_a_stuck_button_is_named_and_the_rest_play_on(robot, stuck):
    robot.press(stuck, 10)
    assert "stuck" in robot.host.health.faults[f"{stuck}-button"]
    robot.tap("eyes")
    assert robot.state["attempt"]["part"] == "eyes"
    robot.release(stuck)
    assert (robot.host.health.faults, robot.state["attempt"]["stage"]) == ({}, "rolling")


def test_a_chattering_button_is_named_and_presses_nothing(robot):
    bounce(robot, "eyes", False, 700)
    assert "chatters" in robot.host.health.faults["station-2-button"]
    robot.wait(0.1)
    assert (robot.host.health.faults, steps(robot), robot.robot.controls.is_open) == ({}, 0, False)


def test_a_blocked_beam_is_named(robot):
    robot.rig.ground("beam", True)
    robot.run(robot.settle())
    robot.wait(10)
    assert "blocked" in robot.host.health.faults["beam"]
