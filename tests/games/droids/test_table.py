"""The GM's edits, the roster, results that last, and what a state may hold."""

import pytest
from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.games.droids import GAME, notation
from bodyparts.games.droids.parts import SLOTS
from bodyparts.games.droids.setup import House, PlayerSetup, Setup
from bodyparts.games.droids.state import Attempt, Result
from bodyparts.table.importing import LARGEST_STATE
from tests.games.droids.play import ONE, TWO, Play, do

MAGNET = "MAGNET (Arm, B1) [D8]"


def test_each_edit_opens_on_its_own_droid_score_and_part():
    play = Play(setup=GAME.ready_made(3)).do(do.SetScore(TWO, "mind", 4), do.SetDisabled(TWO, True))

    def opens(verb, **answers):
        [field] = play.form(verb, player=TWO, **answers).fields
        return field.default, field.max

    assert [opens("set-score", score=score) for score in ("body", "mind", "hp")] == [(5, 5), (4, 10), (3, 3)]
    assert opens("set-own-score", score="mind") == (9, 20)
    assert [opens("set-condition", slot=slot)[0] for slot in ("leg", "head")] == ["d6", "d12"]
    assert opens("set-disabled")[0] is True
    assert opens("set-name")[0] == "Player 2"


def test_a_player_who_sits_out_keeps_their_droid_and_its_place_in_the_table_file():
    play = Play(MAGNET).retry(1)
    droid = play.droid
    play.do(do.SitOut(ONE))
    assert [panel.n for panel in GAME.stations(play.state)] == [2]
    assert [player.droid for player in GAME.setup_of(play.state).players] == ["Tinpot", "Flicker"]
    assert play.do(do.ComeBack(ONE)).droid == droid and list(play.state.players) == [ONE, TWO]


def test_an_arrival_starts_a_build():
    assert [(event.kind, event.station) for event in Play().do(do.Arrive("Late")).step.events] == [("build", 3)]


def test_two_droids_cannot_take_one_name():
    for commands in ([do.NameDroid(TWO, "tinpot")], [do.NewDroid(TWO), do.Finish(TWO, "Tinpot")]):
        with pytest.raises(Refusal, match="Another droid is already called"):
            Play().do(*commands)


def test_a_house_rule_changes_in_mid_game_but_never_costs_a_part():
    play = Play("X (Arm) [D8, wears on odds only]", spares=(MAGNET,))
    assert play.do(do.SwitchRule("specials", False)).retry(2).die() == 10
    for command in (do.SwitchRule("salvage", False), do.SetRule("spares", 0)):
        with pytest.raises(Refusal, match="Tinpot has more spares"):
            play.do(command)
    with pytest.raises(Refusal, match="Leave it behind first"):
        play.do(do.Drop(ONE, "magnet"), do.SwitchRule("salvage", False))


def test_a_result_outlasts_other_players_steps_but_not_its_own_droids_next():
    def shown():
        return [droid.result and droid.result.word for droid in GAME.view(play.state).droids.values()]

    play = Play(MAGNET).retry(1).do(do.Save(TWO, "mind"), 20, do.Salvage())
    assert shown() == [panel.value for panel in GAME.stations(play.state)] == ["PASS", "FAIL"]
    assert GAME.view(play.state).result is None
    play.do(do.Remove(ONE, "arm"))
    assert shown() == [None, "FAIL"]
    play.do(do.ShortRest())
    assert shown() == [None, None]


def test_the_gm_corrects_a_roll_after_another_players_step(table):
    table.manage("new-game", game="droids")
    table.do("hit", player=ONE)
    table.do("roll", faces=[5])
    table.do("remove", player=TWO, slot="leg")
    table.do("correct", faces=[2])
    tinpot, flicker = (table.state["droids"][player] for player in (ONE, TWO))
    assert (tinpot["scores"]["hp"]["now"], tinpot["result"]["word"]) == (3, "-1")
    assert list(flicker["spares"]) == ["spring-heels"]


def test_a_check_names_the_specials_that_have_no_rule():
    play = Play("X (Arm) [D8, wears on evns only]", "Y (Leg) [D8, wears on evens only]")
    assert GAME.describe(play.state) == ["X: 'wears on evns only' has no rule, and is left to the story"]


def with_droid(**changes):
    return lambda state: state.with_droid(ONE, replace(state.droid(ONE), **changes))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (with_droid(own={}), "Tinpot needs BODY"),
        (with_droid(own={"body": 3}, building=True), "Tinpot needs BODY"),
        (with_droid(lost={"hp": -1}), "has lost"),
        (with_droid(parts={"leg": notation.read(MAGNET)}), "wrong slot"),
        (with_droid(spares=(replace(notation.read(MAGNET), die=7),)), "MAGNET needs a condition"),
        (lambda state: replace(state, players={}), "needs a player"),
        (lambda state: replace(state, players={"me": state.players[ONE]}), "a seat of their own"),
        (lambda state: replace(state, attempt=Attempt("player-6", "save")), "no player"),
        (lambda state: replace(state, attempt=Attempt(ONE, "retry", face=20, slot="leg")), "The roll for Tinpot"),
        (lambda state: replace(state, attempt=Attempt(ONE, "hit")), "The roll for Tinpot"),
        (lambda state: replace(state, result=Result(ONE, "PASS", "", 7, 1)), "No d7"),
    ],
)
def test_a_state_that_play_cannot_reach_is_refused(edit, message):
    with pytest.raises(Refusal, match=message):
        GAME.check_state(edit(Play(MAGNET).state))


def test_all_that_play_can_pile_up_fits_an_export():
    def longest(slot):
        return f"{'🦾' * notation.LONGEST_NAME} ({slot}, HP9) [D20, {'🦾' * notation.LONGEST_SPECIAL}]"

    name, parts = "🤖" * 160, tuple(map(longest, SLOTS))
    player = PlayerSetup(name=name, droid=name, parts=parts, spares=(longest("arm"),) * 6)
    play = Play(setup=Setup(players=(player,) * 6, house=House(spares=6)))
    play.do(*[do.AddSalvage(" ".join(parts))] * 20, do.RollScene())
    for key in play.state.players:
        play.do(do.Strike(key), 1)
    assert len(json.encode(play.state)) < LARGEST_STATE
