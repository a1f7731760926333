"""What the robot does when its cable, its board or one of its panels goes away."""

import asyncio
from types import SimpleNamespace

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.prop.settings import PropSettings
from bodyparts.prop.usb import session
from bodyparts.prop.usb.board import UsbBoard
from bodyparts.prop.usb.session import Pace
from tests.daemon import until
from tests.evening import expect, roll
from tests.firmware.pico import PATIENT
from tests.leaks import bounded


def nothing(data):
    return []


def test_an_unplug_in_mid_press_invents_no_hold_and_no_tap(robot):
    roll(robot, "eyes", 1)
    before = robot.view()
    robot.press("eyes")
    robot.pico.unplug()
    robot.until_board(back=False)
    assert list(robot.host.health.faults) == ["board"]
    assert "unplugged" in robot.host.health.faults["board"]
    robot.wait(5)
    robot.pico.plug()
    robot.until_board(back=True)
    robot.wait(1.5)
    robot.release("eyes")
    assert robot.view() == before
    robot.hold("eyes")
    expect(robot, eyes=5)


def test_what_changed_while_it_was_unplugged_is_drawn_when_it_is_back(robot):
    robot.pico.unplug()
    robot.until_board(back=False)
    robot.do("use", part="eyes")
    robot.do("roll", faces=[1])
    robot.do("force")
    robot.pico.plug()
    robot.until_board(back=True)
    expect(robot, eyes=5, hair=3)
    assert all(chip.lit for chip in robot.rig.chips.values())
    assert robot.rig.lights()["station-1"]
    assert robot.host.health.faults == {}


def test_a_port_that_stays_open_and_says_nothing_is_given_up(build_robot):
    pace = SimpleNamespace(beat=PATIENT.beat, tries=PATIENT.tries)
    robot = build_robot(pace=pace)
    pace.tries = 2
    robot.pico.to_host, hearing = nothing, robot.pico.to_host
    robot.until_board(back=False)
    assert "stopped answering" in robot.host.health.faults["board"]
    pace.tries = PATIENT.tries
    robot.pico.to_host = hearing
    robot.until_board(back=True)
    roll(robot, "hair", 6)
    assert robot.shows("hair", "WORKS")


def test_a_dead_link_is_noticed_before_a_lost_release_could_make_a_hold():
    pace = Pace()
    assert (pace.tries + 1) * pace.beat < PropSettings().hold_ms / 1000


def test_a_gesture_is_timed_by_the_board_however_late_its_edges_come(robot):
    roll(robot, "eyes", 1)
    robot.pico.to_host, hearing = nothing, robot.pico.to_host
    for down in (True, False):
        robot.pico.ground("station-2-button", down)
        robot.clock.now += 1.1
    robot.pico.to_host = hearing
    robot.run(robot.settle())
    expect(robot, eyes=5)


@pytest.mark.parametrize(("down_for", "target"), [(0.2, 3), (1.05, 5)], ids=["a tap", "a hold"])
def test_a_stalled_host_judges_a_press_by_how_long_the_finger_was_down(robot, down_for, target):
    roll(robot, "eyes", 1)
    robot.press("eyes", 0)
    robot.pico.to_host, hearing = nothing, robot.pico.to_host
    robot.clock.now += down_for
    robot.pico.ground("station-2-button", False)
    # The host wakes, and its overdue alarms ring before it has read the port.
    robot.run(robot.clock.advance(1.2, lambda: asyncio.sleep(0)))
    robot.pico.to_host = hearing
    robot.pico.touched = True
    robot.run(robot.settle())
    assert robot.state["parts"]["eyes"]["target"] == target
    assert robot.host.health.faults == {}


def test_a_hold_counts_while_the_finger_is_still_down(robot):
    roll(robot, "eyes", 1)
    robot.press("eyes", 1.05)
    robot.run(robot.settle())
    expect(robot, eyes=5)


def test_a_board_that_stays_away_is_looked_for_without_leaks(build_robot, caplog, monkeypatch):
    pace, tries = SimpleNamespace(beat=PATIENT.beat, tries=PATIENT.tries), []
    robot = build_robot(pace=pace)
    monkeypatch.setattr(session, "candidates", lambda named: tries.append(named) or [named])
    robot.pico.to_host, pace.beat, pace.tries = nothing, 0.001, 2
    robot.until_board(back=False)
    # First a port that opens and says nothing, and then none at all.
    for mishap in (tries.clear, robot.pico.unplug):
        mishap()
        with bounded(caplog):
            tries.clear()
            until(lambda: len(tries) > 25)


@pytest.mark.parametrize("cycle", ["full", "half"])
def test_each_click_of_either_kind_of_dial_counts_once(build_robot, cycle):
    robot = build_robot(settings=PropSettings(dial_cycle=cycle))
    robot.tap("eyes")
    for steps, face in ((1, 1), (1, 2), (3, 5), (-1, 4)):
        robot.turn(steps)
        assert robot.robot.rolling.dial == face


def test_five_bounces_are_one_press(robot):
    for down in (True, False) * 5 + (True,):
        robot.pico.ground("station-2-button", down)
        robot.clock.now += 0.001
    robot.run(robot.settle())
    robot.wait(0.1)
    robot.release("eyes")
    assert robot.view()["prompt"]["kind"] == "roll"
    assert not robot.keys()


def test_a_die_that_passes_during_a_transfer_counts(robot):
    robot.tap("eyes")
    robot.reader.land([6])
    robot.pico.amid_transfer = [("beam", True), ("beam", False)]
    robot.panels.check()
    robot.run(robot.settle())
    assert not robot.pico.amid_transfer
    robot.pico.touched = True
    robot.run(robot.settle())
    assert robot.shows("eyes", "WORKS")


def test_a_lost_panel_is_named_and_the_others_carry_on(robot):
    robot.rig.chips["station-2"].unplug()
    roll(robot, "eyes", 6)
    robot.wait(4)
    assert list(robot.host.health.faults) == ["station-2-panel"]
    roll(robot, "hair", 4)
    assert robot.shows("hair", "WORKS")
    robot.rig.chips["station-2"].plug()
    robot.wait(2)
    expect(robot, eyes=3)
    assert robot.host.health.faults == {}


def test_a_lost_multiplexer_is_reset_and_named(robot):
    robot.rig.bus.multiplexer_plugged = False
    robot.wait(4)
    assert list(robot.host.health.faults) == ["multiplexer"]
    assert robot.pico.resets


def test_a_page_of_a_panel_takes_two_requests_at_most(robot):
    sent = []
    robot.pico.to_board = lambda data: sent.append(data) or [data]
    robot.panels.restart()
    robot.run(robot.settle())
    # A request that was sent again has the same number.
    with_pixels = {line.split()[1] for line in b"".join(sent).splitlines() if b"w:60:Q" in line}
    assert 7 * 8 <= len(with_pixels) <= 2 * 7 * 8


def test_the_tray_light_and_the_buzzer(robot):
    robot.tap("eyes")
    assert robot.rig.is_high("tray-light")
    robot.wait(1)
    robot.pico.board.tone(880)
    robot.pico.board.flush()
    assert robot.rig.tone() == 880


def test_stopping_leaves_the_robot_dark(robot):
    robot.run(robot.stop())
    until(lambda: not any(robot.rig.lights().values()))
    assert not any(chip.lit for chip in robot.rig.chips.values())
    robot.run(robot.start())


def test_a_second_daemon_is_turned_away_and_the_first_plays_on(robot):
    with pytest.raises(Refusal, match="Another program has it"):
        UsbBoard(robot.settings, robot.pico.port)
    roll(robot, "hair", 6)
    assert robot.shows("hair", "WORKS")
