from itertools import pairwise

import pytest

from bodyparts.table.tunes import MOODS, WARNINGS
from tests.evening import roll


def flashes(robot, place, seconds=2):
    """How often a light comes on, or its level if it never changes."""
    levels = []
    for _ in range(round(seconds / 0.0625) + 1):
        levels.append(robot.rig.lights()[place])
        robot.wait(0.0625)
    return sum(b > a for a, b in pairwise(levels)) or ("on" if levels[0] else "off")


def test_the_lights_say_working_deciding_overloading_and_dead(robot):
    robot.do("set-target", part="eyes", target=6)
    assert flashes(robot, "station-2") == "on"
    roll(robot, "eyes", 1)
    assert flashes(robot, "station-2") == 2
    robot.hold("eyes")
    assert (flashes(robot, "station-2"), flashes(robot, "station-1")) == (8, 2)
    robot.hold("eyes")
    assert flashes(robot, "station-2") == "off"
    robot.edge("eyes", True)
    assert robot.rig.lights()["station-2"]


def sounding_seconds(robot):
    robot.do("broadcast", player="player-1")
    heard = []
    for left in range(30, -1, -1):
        heard += [left] * (robot.rig.tone() is not None)
        robot.wait(1)
    return heard


def test_the_buzzer_marks_the_start_ten_the_last_three_and_the_end(robot):
    assert sounding_seconds(robot) == [30, 10, 3, 2, 1, 0]
    assert robot.rig.tone() is None


def test_it_can_be_muted_for_good(robot):
    robot.menu("sound off")
    robot.restart()
    assert sounding_seconds(robot) == []


def test_every_note_is_in_the_buzzers_range_and_is_taken_as_hertz(robot):
    for hertz in {hertz for tune in (*MOODS.values(), *WARNINGS.values()) for hertz, _ in tune if hertz}:
        robot.rig.board.tone(hertz)
        assert robot.rig.tone() == pytest.approx(hertz, abs=1)


def test_mock_pins_keep_no_history(robot):
    roll(robot, "eyes", 1)
    robot.wait(5)
    assert max(len(robot.rig.pin(signal).states) for signal in robot.rig.wiring) == 1


def test_the_face_reacts_and_then_settles(robot):
    def face():
        return robot.image("chest").crop((0, 0, 128, 33)).tobytes()

    roll(robot, "hair", 5)
    robot.wait(3)
    calm = face()
    roll(robot, "eyes", 5)
    assert face() != calm
    robot.wait(3)
    assert face() == calm


def test_idle_panels_dim_and_drift_until_a_press(robot):
    chip, fresh = robot.rig.chips["station-2"], robot.image(2).tobytes()
    bright = chip.contrast
    robot.wait(302)
    drifted = robot.image(2).tobytes()
    assert chip.contrast < bright and drifted != fresh
    robot.wait(60)
    assert robot.image(2).tobytes() not in (fresh, drifted)
    robot.turn(1)
    assert (chip.contrast, robot.image(2).tobytes()) == (bright, fresh)


def test_an_unplugged_panel_is_named_and_catches_up(robot):
    robot.rig.chips["station-2"].unplug()
    roll(robot, "eyes", 1)
    robot.hold("eyes")
    assert list(robot.host.health.faults) == ["station-2-panel"]
    assert robot.shows("chest", "Eyes forced")
    robot.rig.chips["station-2"].plug()
    robot.wait(2)
    assert robot.host.health.faults == {}
    assert robot.shows_number(2, 5) and robot.rig.chips["station-2"].lit


def test_a_lost_multiplexer_is_one_fault_and_play_goes_on(robot):
    robot.rig.bus.multiplexer_plugged = False
    roll(robot, "eyes", 1)
    robot.hold("eyes")
    robot.wait(4)
    assert list(robot.host.health.faults) == ["multiplexer"]
    robot.rig.bus.multiplexer_plugged, robot.rig.bus.selected = True, 0
    robot.wait(2)
    assert robot.host.health.faults == {}
    assert robot.shows_number(2, 5)


def test_the_pressed_station_changes_before_any_other_panel(robot):
    robot.press(4)
    chips, changed = robot.rig.chips, {}
    before = {place: chip.glass() for place, chip in chips.items()}
    robot.rig.on_output = lambda: changed.update({p: True for p, chip in chips.items() if chip.glass() != before[p]})
    robot.release(4)
    assert next(iter(changed)) == "station-4"
    assert "chest" in changed
