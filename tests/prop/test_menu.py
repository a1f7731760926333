import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageOps

from bodyparts.gamekit import Choice, integer, option, text
from bodyparts.prop.forms import pressable
from bodyparts.prop.menus import Node, squeezed
from bodyparts.screens.chest import Message
from bodyparts.table.saves import list_saves
from tests.evening import expect, roll

WHO, HOW_MANY = option("who", "Who", {"a": "A"}), integer("count", "How many", 1, 3)


@pytest.mark.parametrize("opening", [lambda r: r.tap("dial"), lambda r: r.turn(1), lambda r: r.hold("dial")])
def test_a_push_a_turn_or_a_hold_opens_it(robot, opening):
    opening(robot)
    assert robot.shows("chest", "GM's menu")
    robot.tap("chest")
    assert robot.shows("chest", "Day 1")


def test_undo_is_first_and_named_even_during_a_roll(robot):
    robot.tap("eyes")
    robot.hold("dial")
    robot.turn(1)
    assert robot.shows("chest", "Undo: Eyes tried")
    robot.tap("dial")
    assert robot.state["attempt"] is None
    robot.menu("Redo")
    assert robot.state["attempt"]["part"] == "eyes"


def test_a_push_never_undoes_a_step_that_it_had_not_shown(robot):
    robot.do("set-day", day=2)
    robot.turn(1)
    robot.turn(1)
    robot.press("dial")
    robot.do("set-day", day=3)
    robot.release("dial")
    assert robot.state["day"] == 3


def test_a_row_that_has_just_changed_must_be_read_first(robot):
    robot.do("set-day", day=2)
    robot.menu()
    robot.turn_to("Undo")
    robot.do("set-day", day=3)
    robot.wait(0.3)
    robot.tap("dial")
    assert (robot.state["day"], robot.shows("chest", "just changed")) == (3, True)
    robot.wait(1)
    robot.tap("dial")
    assert robot.state["day"] == 2


def test_a_push_does_nothing_once_the_countdown_that_it_would_pause_is_over(robot):
    roll(robot, "eyes", 5)
    robot.chord("hair")
    robot.wait(20)
    robot.menu()
    robot.turn_to("Pause")
    robot.wait(15)
    before = robot.view()
    assert robot.shows("chest", "That row is gone")
    robot.tap("dial")
    assert robot.view() == before


def test_a_correction_never_reaches_a_later_roll(robot):
    roll(robot, "eyes", 5)
    robot.menu("Correct")
    robot.turn_to("2")
    roll(robot, "hair", 4)
    robot.wait(2)
    before = robot.view()
    robot.tap("dial")
    assert robot.view() == before


@pytest.mark.parametrize("gap", [0, 0.7])
@pytest.mark.parametrize("played", [False, True], ids=["a new game", "a game with a step to undo"])
def test_a_double_push_does_nothing(robot, gap, played):
    if played:
        roll(robot, "eyes", 5)
    before = robot.view()
    robot.tap("dial")
    robot.wait(gap)
    robot.tap("dial")
    assert robot.view() == before


def test_a_double_push_on_a_group_does_not_take_its_first_row(robot):
    before = robot.view()
    robot.menu("Tracks")
    robot.tap("dial")
    assert robot.view() == before


def test_a_double_push_enters_no_face(robot):
    robot.tap("eyes")
    robot.tap("dial")
    robot.tap("dial")
    assert robot.view()["prompt"] and robot.shows("chest", "Turn to the face")


@pytest.mark.parametrize(
    ("fields", "offered"),
    [
        ([WHO, text("power", "Power", 24, shortest=0)], False),
        ([WHO, HOW_MANY, text("name", "Name", 24)], False),
        ([WHO, HOW_MANY, replace(text("name", "Name", 24, shortest=0), default="Ember")], False),
        ([HOW_MANY, text("why", "Why", 24, shortest=0)], True),
        ([WHO, HOW_MANY], True),
    ],
)
def test_the_dial_offers_text_only_as_an_extra_that_can_stay_empty(fields, offered):
    assert pressable(Choice("Edit", None, None, {"do": "edit"}, tuple(fields))) == offered


def test_no_row_changes_a_power_or_a_meal(robot):
    def verbs(nodes):
        for node in nodes:
            yield from verbs(node.children()[:2] if node.asks else node.children()) if node.children else [node.send]

    robot.menu()
    sent = {
        send.request.command["do"] for send in verbs(robot.robot.controls.dial.menu.nodes) if send and not send.host
    }
    assert "set-target" in sent and not sent & {"set-power", "set-meal"}


def test_a_form_opens_on_its_subjects_own_value_under_the_fields_name(robot):
    robot.do("set-target", part="left-leg", target=5)
    robot.menu("Set a value", "Set a target", "Left Leg")
    assert robot.reads("chest") == "Target Left Leg" and robot.shows_number("chest", 5)


def test_correcting_the_last_roll(robot):
    roll(robot, "eyes", 5)
    robot.menu("Correct", "2")
    assert robot.state["attempt"]["face"] == 2


def test_pause_and_resume(robot):
    robot.chord("eyes")
    robot.menu("Pause")
    robot.wait(60)
    assert robot.shows("chest", "Paused. Resume on the GM's dial")
    robot.menu("Resume")
    assert robot.view()["countdown"]["running"]


def test_days_cards_tracks_and_values(robot):
    robot.menu("Set a value", "Set a target", "Left Leg", "8")
    robot.menu("Cards", "Use up the card of Player 3")
    assert robot.state["players"]["player-3"]["scraps"] == 0
    robot.menu("Tracks", "Home +1")
    robot.menu("Sleep till morning")
    expect(robot, left_leg=6)
    assert (robot.state["day"], robot.state["tracks"]["home"]) == (2, 1)


def test_a_new_game_asks_which_and_how_many_and_keeps_the_old(robot):
    robot.do("set-day", day=5)
    robot.menu("New game", "Body Parts", "3")
    assert "'Game 1' of Body Parts is put away" in robot.reads("chest")
    robot.wait(1)
    robot.tap("dial")
    assert robot.state["day"] == 5
    robot.menu()
    robot.menu("New game", "Body Parts", "3", "Yes")
    assert (len(robot.state["players"]), robot.state["day"], len(list_saves(robot.folder))) == (3, 1, 2)
    robot.menu("Saves", "Game 1", "Yes")
    assert robot.state["day"] == 5


def test_switching_to_another_game_and_back(robot):
    robot.do("set-day", day=5)
    robot.menu("New game", robot.host.games["teens"].title, "3", "Yes")
    assert robot.view()["game"] == "teens"
    robot.menu("Saves", "Body Parts", "Yes")
    assert robot.state["day"] == 5


def test_seats_and_the_code(robot):
    code = robot.host.keys.join_code
    token = robot.run(robot.host.claim(code, "player-4"))
    robot.menu("Seats", "Player 4", "Yes")
    robot.menu("Join code", "Change", "Yes")
    assert robot.host.keys.holder(token) is None
    assert robot.host.keys.join_code != code


@pytest.mark.parametrize(("row", "url"), [("Players join", "join_url"), ("GM's console", "gm_url")])
def test_the_chests_qr_codes_decode(robot, row, url):
    robot.host.address = "http://192.168.100.200:8080"
    robot.menu("Join code", row)
    picture = ImageOps.expand(robot.image("chest").convert("L").resize((768, 384), Image.Resampling.NEAREST), 40)
    assert zxingcpp.read_barcode(picture).text == getattr(robot.host, url)


def test_the_address_and_code_can_be_typed(robot):
    robot.host.address = "http://192.168.100.200:8080"
    robot.menu("Join code", "Address")
    assert all(robot.shows("chest", words) for words in ("192.168.100.200", ":8080", robot.host.keys.join_code))


def test_a_new_phone_is_announced_in_silence_and_admitted_on_the_dial(robot):
    code = robot.host.keys.join_code
    old = robot.run(robot.host.claim(code, "player-4"))
    new = robot.run(robot.host.seating.claim(code, "player-4", returning=True)).token
    robot.run(robot.settle())
    assert robot.shows("chest", "A new phone for Player 4?") and robot.rig.tone() is None
    robot.menu("Admit")
    assert "notes" in robot.reads("chest")
    robot.turn(1)
    robot.tap("dial")
    assert (robot.host.keys.holder(old), robot.host.keys.holder(new).player) == (None, "player-4")


def test_added_rows_ask_and_run_and_slides_follow_one_another(robot):
    ran = []
    robot.robot.add_rows(lambda: [Node("New network", "network", run=lambda: ran.append(1), question="Sure?")])
    robot.menu("New network", "Yes")
    assert ran == [1]

    async def present():
        robot.robot.present(lambda: [Message("One"), Message("Two")])

    robot.run(present())
    seen = []
    for _ in range(3):
        robot.wait(200)
        seen.append(robot.reads("chest")[:3])
        robot.tap("chest")
    assert seen == ["One", "Two", "Day"]


def test_power_off_is_offered_only_where_it_works_and_asks_first(robot):
    calls = []

    async def power_off():
        calls.append("off")

    assert "Power off" not in [choice.label for choice in robot.host.choices()]
    robot.host.power_off = power_off
    robot.menu("Power off")
    assert calls == []
    robot.turn(1)
    robot.tap("dial")
    assert calls == ["off"]


def test_the_menu_keeps_its_place_while_others_play_and_closes_when_left(robot):
    robot.menu("Tracks")
    roll(robot, "eyes", 5)
    assert robot.shows("chest", "Tracks")
    robot.wait(25)
    assert robot.shows("chest", "Day 1")


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        (list(range(1, 21)), ["1 to 4", "5 to 8", "9 to 12", "13 to 16", "17 to 20"]),
        (list("ABCDEFGHIJKLM"), ["A to C", "D to F", "G to I", "J to L", "M"]),
        (list("QWERTYUIOPASD"), ["Q", "W", "E", "R", "T", "More"]),
    ],
)
def test_more_rows_than_keys_become_ranges_if_they_are_in_order(labels, keys):
    assert [node.label for node in squeezed([Node(str(each), value=each) for each in labels], 6)] == keys
