"""Table files, and what a seat may do."""

import tomllib
from contextlib import closing

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.games.teens import GAME
from bodyparts.table.errors import Forbidden, Malformed
from bodyparts.table.setups import parse_setup, table_file
from tests.games.teens.school import DASH, NEW, NOVA, School, newcomer
from tests.hosting import GAMES, Hosting, seat

STATS = {"smarts": 5, "rwp": 1, "driving": 1, "cool": 1, "bod": 1, "luck": 1, "looks": 1, "bonk": 1}
TEEN = {"name": "Fizz", "traits": ["Shy", "Loud", "Tidy"], "stats": STATS, "knacks": [{"name": "Kazoo", "bonus": 2}]}


def read(teen=None, **rest):
    return parse_setup(GAMES, {"players": [{"name": "Player 1", "teen": TEEN | (teen or {})}], **rest}, "teens")[1]


@pytest.fixture
def table(tmp_path):
    with closing(Hosting(tmp_path, "teens")) as hosting:
        yield hosting


def test_money_left_out_of_a_file_is_rolled():
    teen = School(read({"type": "Near Human"}), dice=(6, 5, 2))[NEW]
    assert (teen["allowance"], teen["cash"], teen["vehicle"]) == (55, 110, "Saucer")


def test_a_seat_with_no_teen_is_guided_or_rolled():
    _, setup = parse_setup(GAMES, {"players": [{"name": "A"}, {"name": "B", "random": True}]}, "teens")
    school = School(setup)
    assert (school[DASH]["making"]["step"], school[NOVA]["making"], len(school[NOVA]["traits"])) == ("stats", None, 3)


def test_random_replaces_the_ready_made_teen_that_a_form_starts_with():
    _, setup = parse_setup(GAMES, {"players": [{"name": "A", "random": True, "teen": TEEN}]}, "teens")
    assert "Kazoo" not in School(setup)[NEW]["knacks"]


@pytest.mark.parametrize(
    ("teen", "message"),
    [
        ({"stats": STATS | {"smarts": 4}}, "add up to 11, and the dice give 12 to 48"),
        ({"knacks": []}, "0 points of knacks, and a d6 buys 1 to 6"),
        ({"knacks": [{"name": name, "bonus": 3} for name in "ABC"]}, "9 points of knacks"),
        ({"traits": ["Shy"]}, "1 trait, and everyone picks 3"),
        ({"allowance": 33}, "10 to 60 in fives"),
    ],
)
def test_a_build_that_the_dice_cannot_give_needs_the_gms_approval(teen, message):
    with pytest.raises(Refusal, match=f"{message}.*as approved"):
        read(teen)
    assert School(read(teen | {"approved": True}))[NEW]["making"] is None


def test_plain_stats_allow_a_total_of_8():
    setup = read({"stats": STATS | {"smarts": 1}}, options={"plain_stats": True})
    assert sum(School(setup)[NEW]["stats"].values()) == 8


@pytest.mark.parametrize(
    ("teen", "rest", "message"),
    [
        ({"stats": STATS | {"bod": 7}}, {}, "bod must be a whole number from 1 to 6"),
        ({"powers": ["Hover"]}, {}, "only aliens have powers"),
        ({"type": "real-weirdie", "ability": "Kazoo"}, {}, "only humans have a second ability"),
        ({"traits": ["Shy", "SHY", "Tidy"]}, {}, "'SHY' twice"),
        ({}, {"house": {"difficulties": [5, 9, 7, 11]}}, "must rise"),
        ({}, {"content": {"powers": [{"name": "A", "row": 2}, {"name": "B", "row": 2}]}}, "take row 2"),
        ({}, {"content": {"gadgets": [{"name": "A", "price": 2}, {"name": "a", "price": 3}]}}, "'a' twice"),
    ],
)
def test_a_fault_in_a_file_is_named(teen, rest, message):
    with pytest.raises((Refusal, Malformed), match=message):
        read(teen, **rest)


def test_a_file_adds_to_the_lists_and_can_reprice_the_shop():
    gadgets = [{"name": "Fog pen", "price": 1, "about": "Writes on mist."}, {"name": "MOOD SOCKS", "price": 2}]
    added = read(
        content={"knacks": ["Kazoo"], "traits": ["Damp"], "abilities": [{"name": "Yo-yo"}], "gadgets": gadgets}
    )
    for step, verb, name in (("knacks", "set-knack", "Kazoo"), ("traits", "add-trait", "Damp")):
        pick = newcomer(step, content=added.content).offered(verb, NEW)[0]
        assert name in [option.value for option in pick.fields[0].options]
    assert "Yo-yo" in newcomer(content=added.content).view["gifts"]
    school = School(added, dice=(1, 1, 1))
    school.do("buy", NEW, name="Fog pen")
    school.do("buy", NEW, name="Mood socks")
    assert (school[NEW]["cash"], school[NEW]["about"]["Fog pen"]) == (7, "Writes on mist.")


def test_a_table_that_the_gm_has_bent_still_exports_and_starts():
    school = School()
    school.do("drop", NOVA, name="Gullible")
    school.do("set-allowance", DASH, dollars=1)
    school.do("give", DASH, name="Odd egg")
    text = table_file(GAME, GAME.setup_of(school.state))
    assert School(parse_setup(GAMES, tomllib.loads(text), "teens")[1]).view["teens"] == school.view["teens"]


def test_a_sheet_is_the_players_during_creation_and_the_gms_afterwards(table):
    table.do("new-teen", seat(1), player=DASH)
    table.do("set-name", seat(1), player=DASH, name="Fizz")
    table.do("throw", seat(1), player=DASH)
    for who, verb in ((2, "keep"), (1, "new-teen")):
        with pytest.raises(Forbidden):
            table.do(verb, seat(who), player=DASH)
    table.do("surprise", seat(1), player=DASH)
    with pytest.raises(Forbidden):
        table.do("set-knack", seat(1), player=DASH, name="Everything", bonus=3)
    assert table.state["teens"][DASH]["name"] == "Fizz"


def test_after_the_first_check_only_the_gm_replaces_a_teen(table):
    table.do("check", seat(1), player=DASH, stat="cool", difficulty=7)
    table.do("roll", seat(1))
    with pytest.raises(Forbidden):
        table.do("new-teen", seat(1), player=DASH)


def test_each_side_of_an_opposed_check_decides_and_rolls_for_itself(table):
    table.do("check", seat(1), player=DASH, stat="cool")
    table.do("oppose", seat(1), rival=NOVA)
    with pytest.raises(Forbidden):
        table.do("accept", seat(1))
    with pytest.raises(Refusal, match="no part in this check"):
        table.do("call-off", seat(3), player="player-3")
    table.do("accept", seat(2))
    table.do("roll", seat(1), faces=[3])
    with pytest.raises(Forbidden):
        table.do("roll", seat(1), faces=[1])
    table.do("roll", seat(2), faces=[1])
    table.do("correct", faces=[6])
    assert [result["verdict"] for result in table.state["results"]] == ["lose", "win"]


def test_a_challenger_backs_out_once_a_rival_is_picked(table):
    table.do("check", seat(1), player=DASH, stat="cool")
    table.do("oppose", seat(1), rival=NOVA)
    [way_out] = [choice for choice in table.view(seat(1))["choices"] if choice["command"]["do"] == "call-off"]
    table.do("call-off", seat(1), player=way_out["command"]["player"])
    assert (table.state["check"], table.view()["story"][-1]["label"]) == (None, "Dash backs out")


def test_a_player_renames_their_own_teen_and_no_other(table):
    table.do("set-name", seat(1), player=DASH, name="Fizz")
    with pytest.raises(Forbidden):
        table.do("set-name", seat(1), player=NOVA, name="Fool")
    assert (table.state["teens"][DASH]["name"], table.view()["players"][DASH]) == ("Fizz", "Player 1")


def test_an_old_file_with_two_teens_of_one_name_opens_with_a_remark():
    players = [{"name": name, "teen": TEEN} for name in "AB"]
    school = School(parse_setup(GAMES, {"players": players}, "teens")[1])
    assert GAME.describe(school.state) == ["The teens of A and B are both called Fizz. Rename one of them."]
    school.do("set-name", NOVA, name="Buzz")
    assert GAME.describe(school.state) == []


def test_an_own_power_keeps_its_whole_name_and_its_line_through_a_table_file():
    school, pizza = School(), "Produce Inexhaustible Microwave Pizza"
    school.do("add-power", NOVA, name=pizza, about="Too hot.")
    school.do("set-about", NOVA, name="hover", about="Only indoors.")
    text = table_file(GAME, GAME.setup_of(school.state))
    again = School(parse_setup(GAMES, tomllib.loads(text), "teens")[1])
    assert again[NOVA]["about"] == {"Hover": "Only indoors.", pizza: "Too hot."}
    with pytest.raises(Refusal, match="description of 'Blink', but no power"):
        read({"descriptions": [{"name": "Blink", "about": "Pop."}]})


@pytest.mark.parametrize("ability", ["Knows somebody", "Part of the scenery"])
def test_a_stored_ability_is_still_known_by_its_name(ability):
    assert School(read({"type": "human", "ability": ability}))[NEW]["about"][ability]
