"""Each row of the controls table, on mock pins."""

import pytest
from msgspec.structs import replace

from bodyparts.prop.settings import PanelSettings, PropSettings
from tests.evening import expect, roll
from tests.hosting import GAMES, seat


def attempt(robot):
    return robot.state["attempt"]


def scraps(robot, n):
    return robot.state["players"][f"player-{n}"]["scraps"]


def source(robot):
    return robot.host.table.undo_window.past[0].source


@pytest.fixture
def asked(robot):
    robot.tap("eyes")
    return robot


@pytest.fixture
def overload(robot):
    """Eyes are four points over."""
    robot.do("set-target", part="eyes", target=6)
    roll(robot, "eyes", 2)
    robot.hold("eyes")
    return robot


def test_a_paper_card_takes_a_second_hold(robot):
    robot.hold("hair")
    assert scraps(robot, 1) == 12
    asked = "Is Player 1's card all gone? The next comes in the morning. Mark the paper card used up? TAP no HOLD yes"
    assert asked in robot.reads("hair")
    robot.hold("hair")
    assert scraps(robot, 1) == 0


@pytest.mark.parametrize(
    "change_of_mind", [lambda robot: robot.tap("hair"), lambda robot: robot.tap("chest"), lambda robot: robot.wait(25)]
)
def test_the_question_about_the_card_can_be_dropped(robot, change_of_mind):
    robot.hold("hair")
    change_of_mind(robot)
    robot.hold("hair")
    assert scraps(robot, 1) == 12


def test_the_reader_gives_the_face_under_the_trays_light(asked):
    assert asked.rig.is_high("tray-light")
    asked.drop_die(2)
    assert (attempt(asked)["face"], source(asked), asked.rig.is_high("tray-light")) == (2, "camera", False)


def test_an_unsure_reader_turns_the_stations_into_faces(asked):
    asked.drop_die(2, 3)
    assert asked.shows("chest", "Too many dice")
    asked.tap(2)
    assert (attempt(asked)["face"], source(asked)) == (2, "station")


def test_a_silent_reader_is_given_up_on_and_its_late_answer_ignored(asked):
    reports = []
    asked.reader.read = lambda wanted, report: reports.append(report)
    asked.drop_die(2)
    assert asked.shows("chest", "Reading")
    asked.wait(4)
    reports[0]([2], "")
    asked.wait(1)
    assert (len(asked.keys()), attempt(asked)["stage"]) == (6, "rolling")


def test_the_chest_rerolls_a_cocked_die_and_then_cancels(asked):
    asked.tap("eyes")
    assert asked.keys() == {n: str(n) for n in range(1, 7)}
    asked.tap("chest")
    assert (asked.keys(), attempt(asked)["stage"]) == ({}, "rolling")
    asked.tap("chest")
    assert attempt(asked) is None


def test_a_hold_rolls_software_dice(asked):
    asked.hold("eyes")
    assert (asked.view()["prompt"], source(asked)) == (None, "software")


@pytest.mark.parametrize(("clicks", "face"), [(2, 2), (-5, 2), (7, 1)])
def test_the_dial_enters_a_face(asked, clicks, face):
    asked.dial_in(clicks)
    assert (attempt(asked)["face"], source(asked)) == (face, "dial")


def test_a_die_that_nobody_asked_for_changes_nothing(robot):
    before = robot.view()
    robot.drop_die(1)
    assert (robot.view(), robot.keys()) == (before, {})
    assert robot.shows("chest", "No roll was asked for")
    robot.tap("eyes")
    assert attempt(robot)["stage"] == "rolling"


def test_no_timeout_decides_anything(overload):
    before = overload.view()
    overload.wait(120)
    assert overload.view() == before


def test_a_donor_taps_up_to_their_own_six_and_then_back_to_none(overload):
    seen = []
    for _ in range(5):
        overload.tap("hair")
        seen.append(attempt(overload)["pledges"].get("hair", 0))
    assert seen == [1, 2, 3, 0, 1]


def test_a_donors_taps_stop_at_the_excess(overload):
    for part in ("hair", "hair", "hair", "left-arm"):
        overload.tap(part)
    assert attempt(overload)["pledges"] == {"hair": 3, "left-arm": 1}
    overload.tap("left-arm")
    assert attempt(overload)["pledges"] == {"hair": 3}


def test_a_donors_hold_takes_all_even_past_six(overload):
    assert overload.shows("hair", "burnout")
    overload.hold("hair")
    overload.hold("eyes")
    expect(overload, eyes=6, hair=7)


def test_the_chest_clears_the_pledges(overload):
    overload.tap("hair")
    overload.tap("chest")
    assert (attempt(overload)["stage"], attempt(overload)["pledges"]) == ("overload", {})


def test_pledges_run_side_by_side(overload):
    for down in (True, False):
        overload.rig.ground("station-1-button", down)
        overload.rig.ground("station-3-button", down)
        overload.run(overload.settle())
        overload.wait(0.1)
    assert attempt(overload)["pledges"] == {"hair": 1, "left-arm": 1}


def test_a_hold_pays_only_the_cost_that_it_began_on(overload):
    overload.do("pledge", seat(1), part="hair", points=4)
    overload.press("eyes", 0.5)
    overload.do("pledge", seat(1), part="hair", points=0)
    overload.wait(0.6)
    assert attempt(overload)["stage"] == "overload"
    assert overload.shows("eyes", "Changed! Look again")


def test_a_cost_that_changes_under_the_same_hint_refuses_the_press(robot):
    robot.press("eyes")
    robot.do("set-target", part="eyes", target=6)
    robot.release("eyes")
    assert (attempt(robot), robot.reads("eyes")[:8]) == (None, "Changed!")


def test_a_change_elsewhere_refuses_nothing(robot):
    robot.press("eyes")
    robot.do("set-target", part="hair", target=6)
    robot.release("eyes")
    assert attempt(robot)["part"] == "eyes"


def test_a_press_between_a_tap_and_a_hold_is_answered(robot):
    robot.press("eyes", 0.7)
    robot.release("eyes")
    assert robot.shows("eyes", "Tap, or hold longer")


def test_a_chord_with_no_card_is_answered(robot):
    robot.do("set-scraps", player="player-2", scraps=0)
    robot.chord("eyes")
    assert robot.shows("eyes", "Nothing to do now")


def test_a_die_that_follows_a_roll_leaves_its_result_on_the_chest(robot):
    roll(robot, "eyes", 5)
    robot.drop_die(1)
    assert robot.shows("chest", "Eyes rolled 5")


def test_a_key_that_destroys_something_asks_on_its_own_station_and_a_double_tap_says_no(build_robot, monkeypatch):
    choices = GAMES["droids"].choices
    warned = {"confirm": True, "warning": "Tinpot is scrapped."}
    monkeypatch.setattr(GAMES["droids"], "choices", lambda *args: [replace(c, **warned) for c in choices(*args)])
    robot = build_robot("droids")
    before = robot.state
    robot.tap(1)
    robot.tap(2)
    assert robot.reads(2) == f"Tinpot is scrapped. {robot.keys()[2]}? TAP no HOLD yes"
    robot.tap(2)
    assert robot.state == before
    robot.tap(2)
    robot.hold(2)
    assert robot.state != before


def test_open_keys_close_rather_than_become_other_choices(build_robot):
    robot = build_robot("teens")
    robot.do("new-teen", player="player-1")
    robot.tap(1)
    keys = robot.keys()
    robot.do("payday")
    assert keys and robot.keys() == keys
    robot.do("surprise", player="player-1")
    assert robot.keys() == {}


def test_of_two_rival_presses_the_first_wins_and_the_other_is_told(robot):
    robot.press("eyes")
    robot.press("hair")
    robot.release("eyes")
    robot.release("hair")
    assert attempt(robot)["part"] == "eyes"
    assert robot.shows("hair", "Too late")


def test_a_press_from_before_the_faces_is_no_face(build_robot):
    robot = build_robot(reader=False)
    robot.tap("eyes")
    robot.press("hair")
    robot.drop_die(5)
    robot.release("hair")
    assert (attempt(robot)["stage"], len(robot.keys())) == ("rolling", 6)


def test_a_broadcast_can_start_in_the_middle_of_a_roll_and_the_chest_alone_ends_it(asked):
    asked.tap("eyes")
    asked.chord("hair")
    assert (asked.view()["countdown"]["player"], len(asked.keys())) == ("player-1", 6)
    asked.hold("chest")
    assert (asked.view()["countdown"], attempt(asked)["stage"]) == (None, "rolling")


def test_either_station_of_a_pair_plays_it(robot):
    robot.manage("new-game", game="aliens", players=2)
    robot.tap(4)
    robot.tap(3)
    robot.tap(1)
    robot.hold(4)
    expect(robot, left_arm=5, right_arm=5)


def test_one_button_and_one_panel_play_with_software_dice(build_robot):
    robot = build_robot(settings=PropSettings(fitted=("station-1",), multiplexer=False), seed=1)
    robot.tap(1)
    assert (attempt(robot)["face"], source(robot)) == (2, "software")
    robot.hold(1)
    expect(robot, hair=4)
    assert robot.host.health.faults == {}


def test_with_three_stations_one_tap_picks_a_group_of_faces(build_robot):
    robot = build_robot(settings=PropSettings(fitted=("station-1", "station-2", "station-5", "tower")), reader=False)
    robot.tap(2)
    robot.drop_die(2)
    assert robot.keys() == {1: "1 to 2", 2: "3 to 4", 5: "5 to 6"}
    robot.pick("1 to 2", "2")
    assert attempt(robot)["face"] == 2


def test_one_station_with_a_tower_steps_through_the_faces(build_robot):
    robot = build_robot(settings=PropSettings(fitted=("station-1", "tower"), multiplexer=False), reader=False)
    robot.tap(1)
    robot.drop_die(2)
    robot.tap(1)
    robot.hold(1)
    assert attempt(robot)["face"] == 2


def test_without_a_chest_the_menu_is_on_a_station_and_acts_for_the_missing_ones(build_robot):
    robot = build_robot(settings=PropSettings(fitted=("station-1", "dial"), multiplexer=False))
    robot.tap("dial")
    assert robot.shows(1, "GM's menu")
    robot.hold("dial")
    robot.menu("Act for a player", "Player 2", "Use Eyes")
    robot.dial_in(1)
    robot.menu("Act for a player", "Player 2", "Force")
    assert robot.state["parts"]["eyes"]["target"] == 5


def test_buttons_work_without_panels_of_their_own(build_robot):
    panels = {f"station-{n}": PanelSettings("none") for n in range(1, 7)}
    robot = build_robot(settings=PropSettings(panels=panels, multiplexer=False, pins={"station-2-button": 21}))
    robot.tap(2)
    assert robot.shows("chest", "Eyes")


@pytest.mark.parametrize(("taps", "face"), [(["16"], 16), (["Other", "1 to 4", "2"], 2)])
def test_an_unsure_reading_offers_its_best_faces(build_robot, taps, face):
    robot = build_robot("droids")
    robot.tap(1)
    robot.pick("BODY")
    robot.reader.land([], unsure=[(18, 16, 13)])
    robot.rig.cross_beam()
    robot.run(robot.settle())
    assert robot.keys() == {1: "18", 2: "16", 3: "13", 4: "Other"}
    robot.pick(*taps)
    assert robot.host.table.undo_window.past[0].command["faces"] == [face]


@pytest.mark.parametrize("known", [True, False])
def test_a_d20_is_read_only_by_a_reader_that_knows_it(build_robot, known):
    robot = build_robot("droids")
    robot.reader.knows = lambda sides: known
    robot.tap(1)
    robot.pick("BODY")
    assert (robot.shows("chest", "to the face"), robot.rig.is_high("tray-light")) == (not known, known)
    robot.drop_die(13)
    assert (robot.view()["prompt"] is None) == known
