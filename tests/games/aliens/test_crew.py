"""Players who come and go, parts that change hands, and what the GM is told first."""

import pytest
from msgspec import convert, json, to_builtins

from bodyparts.gamekit import GM, Refusal
from bodyparts.games.aliens import GAME
from bodyparts.games.aliens.deck import DECK
from bodyparts.games.aliens.setup import Setup
from bodyparts.games.aliens.state import State


def table_of(*parts):
    players = [{"name": f"Player {n}", "parts": [{"name": name}]} for n, name in enumerate(parts, 1)]
    return convert({"players": players}, Setup)


def test_a_leave_asks_for_the_heir_and_warns_of_the_arm_that_would_shut_down(body):
    body.at(**{"left-arm": 8})
    heirs = body.offered("leave").answered("player", "player-3")
    assert heirs.answered("heir", "player-4").warning == (
        "Player 3 leaves for good. Right Arm joins its pair and shuts down."
    )
    assert heirs.answered("heir", "player-1").warning == "Player 3 leaves for good."
    body.do("leave", player="player-3")
    assert body.step.label == "Player 3 left, and Player 4 took over. Right Arm joins its pair and shuts down"


def test_moving_a_part_onto_its_twin_says_what_it_costs(body):
    body.at(**{"left-leg": 5})
    move = body.offered("move-part").answered("part", "left-leg")
    assert move.answered("player", "player-6").warning == "Right Leg joins its pair and rises to 5."
    assert move.answered("player", "player-1").warning == ""
    assert (
        "Right Leg joins its pair and rises to 5" in body.do("move-part", part="left-leg", player="player-6").step.label
    )


def test_a_player_who_sits_out_lends_their_part_harmlessly_and_gets_it_back(body):
    body.at(**{"left-arm": 8}).do("set-scraps", player="player-3", scraps=5).do("sit-out", player="player-3")
    assert body.step.label == "Player 3 is sitting out. Player 5 took over Left Arm"
    assert body.online("right-arm") and GAME.away(body.state) == {"player-3": "Player 3"}
    assert len(GAME.setup_of(body.state).players) == 6
    with pytest.raises(Refusal, match="a seat is kept for Player 3"):
        body.do("arrive", name="Late")
    body.do("come-back", player="player-3")
    assert (body.view["parts"]["left-arm"]["player"], body.scraps(3)) == ("player-3", 5)


def test_a_player_who_comes_back_on_another_day_has_a_new_card(body):
    body.do("spend-card", player="player-1").do("sit-out", player="player-1").do("sleep")
    assert body.do("come-back", player="player-1").scraps(1) == 12


@pytest.mark.parametrize(
    ("verb", "subject", "picked", "field", "own"),
    [
        ("set-target", "part", "eyes", "target", 5),
        ("set-power", "part", "eyes", "power", "X-ray vision"),
        ("rename-part", "part", "eyes", "name", "Eyes"),
        ("set-name", "player", "player-2", "name", "Player 2"),
        ("set-meal", "player", "player-2", "meal", "Omelette"),
        ("set-scraps", "player", "player-2", "scraps", 0),
    ],
)
def test_an_edit_opens_on_its_subjects_own_value(body, verb, subject, picked, field, own):
    body.at(eyes=5).do("spend-card", player="player-2")
    [form] = (choice for choice in GAME.choices(body.state, None) if choice.command["do"] == verb and choice.fields)
    assert form.answered(subject, picked).command[field] == own


def test_a_part_can_be_renamed_and_removed(body):
    assert body.do("rename-part", part="hair", name="Wig").view["parts"]["hair"]["name"] == "Wig"
    with pytest.raises(Refusal, match="already called EYES"):
        body.do("rename-part", part="hair", name="EYES")
    assert body.offered("remove-part").answered("part", "hair").warning == "Wig comes off for good."
    assert "hair" not in body.do("remove-part", part="hair").view["parts"]


def test_a_smaller_card_in_mid_campaign_trims_everyones(body):
    assert body.do("set-rule", rule="scraps", value=4).scraps(1) == 4
    body.do("switch-rule", rule="challenges", on=False)
    with pytest.raises(Refusal, match="switched off"):
        body.do("draw-challenge")


def test_parts_with_names_of_their_own_are_told_where_they_went(make):
    body = make(setup=table_of("Linker Arm", "Rechter Arm"))
    assert GAME.describe(body.state) == [
        "Linker Arm is on the robot's hair, not paired.",
        "Rechter Arm is on the robot's eyes, not paired.",
        "To move a part, give it a `station`. To pair two, give both the same `pair`.",
    ]
    body.do("add-part", player="player-1", name="Left Wing").do("add-part", player="player-2", name="Right Wing")
    assert body.step.label == "Player 2 runs Right Wing, on the robot's right arm, paired with Left Wing"


def test_an_emoji_leaves_no_mark_in_an_id_and_an_older_state_is_brought_into_line(make):
    body = make(setup=table_of("👁️ Eyes", "❤️")).roll("eyes", 1)
    assert list(body.view["parts"]) == ["part-1", "eyes"]
    older = (
        json.encode(body.state).replace(b'"eyes"', '"\ufe0f-eyes"'.encode()).replace(b'"part-1"', '"\ufe0f"'.encode())
    )
    assert convert(GAME.migrate(json.decode(older), 1), State) == body.state


def test_the_complication_is_the_gms_until_it_is_revealed(body):
    def complications():
        views = GAME.view(body.state), GAME.view_for(body.state, "player-1"), GAME.view_for(body.state, GM)
        return [view.challenge.complication for view in views]

    body.do("draw-challenge")
    secret = DECK[body.view["challenge"]["title"]][1]
    assert complications() == ["", "", secret]
    body.do("reveal-complication")
    assert complications() == [secret] * 3
    body.do("draw-challenge")
    assert complications()[:2] == ["", ""]


def test_whatever_burns_a_part_out_says_so_first_by_name(make):
    body = make().at(eyes=6, hair=6).roll("eyes", 5)
    assert not body.offered("force").confirm
    settle = body.do("force").offered("settle")
    assert (settle.confirm, settle.tone, settle.warning) == (
        True,
        "danger",
        "Eyes will burn out. A friend can still help.",
    )
    assert body.offered("pledge", part="hair", points=1).warning == "Hair will burn out if this is settled."
    assert not body.do("pledge", part="left-arm", points=1).offered("settle").confirm
    alone = make(2).at(**{"left-arm": 6, "left-leg": 8}).roll("left-arm", 1)
    assert alone.offered("force").warning == "Arms will burn out: nobody can help."


def test_the_longest_names_leave_a_payload_small(body):
    body.do("rename-part", part="eyes", name="👩‍👧" * 40).do("set-power", part="eyes", power='"🏴' * 40).at(eyes=9)
    assert max(len(json.encode(station)) for station in GAME.stations(body.state)) < 512


@pytest.mark.parametrize("edit", [{"parts": {}}, {"players": {}}, {"attempt": {"part": "eyes", "stage": "missed"}}])
def test_a_state_that_play_cannot_reach_is_refused(body, edit):
    GAME.check_state(body.state)
    with pytest.raises(Refusal):
        GAME.check_state(convert(to_builtins(body.state) | edit, State))
