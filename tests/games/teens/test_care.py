"""Nothing is done that nobody meant: forms, warnings, names, and states that could not be saved or played."""

import pytest
from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.games.teens import GAME
from bodyparts.games.teens.dice import LONGEST_THROW
from bodyparts.games.teens.setup import Content, Power
from bodyparts.games.teens.state import Check, Side, Throwing
from bodyparts.table.importing import LARGEST_STATE
from tests.games.teens.school import DASH, GLORP, JINX, NEW, NOVA, SPROCKET, School, newcomer


def form(school, verb, which=0, **answers):
    choice = school.offered(verb)[which]
    for name, value in answers.items():
        choice = choice.answered(name, value)
    return choice


@pytest.mark.parametrize(
    ("verb", "which", "answers", "field", "value"),
    [
        ("set-cash", 0, {}, "dollars", 60),
        ("set-allowance", 0, {}, "dollars", 30),
        ("set-bonk", 0, {}, "bonk", 6),
        ("set-stat", 0, {}, "score", 2),
        ("set-stat", 0, {"stat": "bod"}, "score", 6),
        ("set-type", 0, {}, "type", "real-weirdie"),
        ("set-origin", 0, {}, "origin", "Exchange student"),
        ("set-vehicle", 0, {}, "name", "Wobbly saucer"),
        ("set-knack", 1, {}, "bonus", 3),
        ("set-about", 0, {"name": "Spare self"}, "about", "Split off a double, who has plans of its own."),
        ("rename-player", 0, {}, "name", "Player 4"),
    ],
)
def test_an_edit_opens_on_the_picked_teens_own_values(verb, which, answers, field, value):
    assert form(School(), verb, which, player=GLORP, **answers).command[field] == value


@pytest.mark.parametrize(
    ("verb", "answers", "warning"),
    [
        ("set-type", {"player": NOVA, "type": "human"}, "Nova loses Hover and Chrome sports saucer."),
        ("set-type", {"player": NOVA, "type": "real-weirdie"}, ""),
        ("set-ability", {"player": JINX}, "This replaces Trouble sense."),
        ("set-ability", {"player": DASH}, ""),
        ("drop", {"player": NOVA, "name": "Hover"}, "Nova loses Hover."),
        ("leave", {"player": NOVA}, "Player 2 leaves for good, and Nova is deleted."),
        ("new-teen", {}, "This deletes Dash, Nova, Sprocket, Glorp, Jinx and Zib."),
    ],
)
def test_what_the_gm_destroys_is_named_first(verb, answers, warning):
    assert form(School(), verb, **answers).warning == warning


def test_the_story_says_what_a_change_of_type_took():
    assert School().do("set-type", NOVA, type="human") == "Nova: Human, and no more Hover and Chrome sports saucer"


def test_what_a_player_destroys_in_creation_is_named_first():
    school = newcomer("origin", "near-human")
    assert not form(school, "back").warning
    school.do("set-origin", NEW, origin="Robot kid")
    school.do("add-power", NEW, name="Hover")
    school.do("add-power", NEW, name="Sneezes", about="Confetti.")
    assert form(school, "back").warning == "Player 1 loses Robot kid, Hover and Sneezes."
    assert [form(school, "drop", name=name).warning for name in ("Hover", "Sneezes")] == ["", "Sneezes is deleted."]
    assert form(school, "surprise").warning == "Dice finish Player 1, with no way back."
    assert school.do("back", NEW).endswith("No more Robot kid, Hover and Sneezes")


def test_no_two_teens_take_one_name_even_while_one_sits_out():
    school = School()
    school.do("sit-out", NOVA)
    for name in ("GLORP", "nova"):
        with pytest.raises(Refusal, match="already called"):
            school.do("set-name", DASH, name=name)
    school.do("set-name", DASH, name="DASH")


def test_joining_the_class_keeps_the_name_beside_it_unless_that_is_taken():
    school = newcomer("name")
    school.do("set-name", NOVA, name="Player 1")
    assert [bool(choice.fields) for choice in school.offered("keep", NEW)] == [True]
    with pytest.raises(Refusal, match="already called"):
        school.do("keep", NEW)
    school.do("keep", NEW, name="Fizz", vehicle="Milk float")
    assert (school[NEW]["name"], school[NEW]["vehicle"], school[NEW]["making"]) == ("Fizz", "Milk float", None)


def test_a_teen_who_sat_out_dazed_is_well_in_a_later_scene():
    school = School()
    school.check(DASH, "cool", 1)
    school.do("hit", NOVA, bonk=3)
    school.do("sit-out", NOVA)
    assert school.view["results"]
    school.do("next-scene")
    school.do("come-back", NOVA)
    assert school[NOVA]["bonk"] == 3


@pytest.mark.parametrize(("checks", "daze"), [(1, "for 1 more check"), (0, "until the scene ends")])
def test_a_daze_follows_a_change_of_its_house_rule(checks, daze):
    school = School()
    school.do("hit", NOVA, bonk=3)
    school.check(DASH, "cool", 1)
    school.do("set-rule", rule="dazed-checks", value=checks)
    assert school[NOVA]["dazed"] == daze


def test_the_odds_count_no_backfire_on_a_face_that_fails():
    school = School(difficulties=(5, 7, 9, 15))
    school.do("check", NOVA, stat="looks", knack="Grand entrances")
    wild = school.offered("against")[3]
    assert (wild.cost, wild.chance, wild.tone) == ("1 in 6, backfire 1/6", 1 / 6, "risky")


def wide(n, length):
    return chr(0x20000 + n) * length


def test_six_full_sheets_in_the_widest_letters_fit_a_save():
    school = School()
    for n, player in enumerate(school.state.teens):
        for thing in school.state.teens[player].things:
            school.do("drop", player, name=thing)
        school.do("set-type", player, type="not-very-near-human")
        for verb in ("set-name", "set-vehicle", "rename-player"):
            school.do(verb, player, name=wide(n, 40))
        school.do("set-origin", player, origin=wide(n, 40))
        for k, (verb, fields) in enumerate(
            [("give", {})] * 20 + [("set-knack", {"bonus": 1})] * 10 + [("add-trait", {})] * 3
        ):
            school.do(verb, player, name=wide(k, 40), **fields)
        for k in range(3):
            school.do("add-power", player, name=wide(50 + k, 60), about=wide(0, 100))
        school.do("use", player, name=wide(50, 60))
    assert len(json.encode(school.state)) <= LARGEST_STATE


def test_lists_too_long_to_save_are_refused():
    accented = "a" + "\u0301" * 3
    powers = tuple(Power(f"{n}{wide(n, 238)}", accented * 100) for n in range(30))
    added = Content(tuple(wide(n, 160) for n in range(60)), tuple(wide(n, 160) for n in range(60)), powers)
    with pytest.raises(Refusal, match="too much text"):
        School(replace(GAME.ready_made(), content=added))


def test_discards_do_not_pile_up():
    school = newcomer()
    school.do("throw", NEW, own_dice=True)
    for _ in range(2 * LONGEST_THROW):
        school.roll(1)
    assert len(school.state.throwing.faces) == LONGEST_THROW
    school.roll(5)
    school.roll(*[2] * 7)
    assert sum(school[NEW]["stats"].values()) == 19


@pytest.mark.parametrize(
    ("teen", "rest", "fault"),
    [
        ({"stats": {}}, {}, "number of stats"),
        ({"station": 9}, {}, "another's station"),
        ({"bonk_lost": -500}, {}, "never had"),
        ({"powers": ("Hover",)}, {}, "type cannot have"),
        ({}, {"bluff": "player-9"}, "Fake Out"),
        ({}, {"check": Check(())}, "number of sides"),
        ({}, {"check": Check((Side(SPROCKET, "cool", 1, "Kazoo", 2),))}, "on no sheet"),
        ({}, {"throwing": Throwing(DASH)}, "nothing to roll"),
        ({"stage": "stats", "stats": {}, "knacks": {}}, {"throwing": Throwing(DASH, (9,))}, "die lacks"),
    ],
)
def test_a_state_that_play_cannot_reach_is_refused(teen, rest, fault):
    state = School().state
    with pytest.raises(Refusal, match=fault):
        GAME.check_state(replace(state.with_teen(DASH, replace(state.teens[DASH], **teen)), **rest))
