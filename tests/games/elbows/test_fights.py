import pytest

from bodyparts.gamekit import Refusal
from bodyparts.games.elbows import GAME
from bodyparts.games.elbows.setup import Content, House
from tests.games.elbows.fight import (
    DRILL,
    FOE,
    FRIEND,
    OTHER_FOE,
    ROCKET,
    SPHERE,
    SWORD,
    TOA,
    WINGS,
    Fight,
    build,
    do,
    foe,
)


def test_one_command_runs_every_enemy_and_passes_the_turn():
    fight = Fight(build(), build(name="Gale"), against=[foe(SPHERE), foe(SPHERE), foe(SWORD)]).do(do.Next())
    # Each shooter rolls for its target and then its d20, and a fallen head rolls for its direction.
    fight.dice = [2, 4, 1, 1, 12]
    fight.do(do.RunEnemies())
    assert (fight[FRIEND].off, fight[TOA].off, fight[TOA].facing) == (("mask",), ("head",), "back")
    assert fight.step.label.endswith("Raider 3 moved up to 5 steps")
    assert [(event.kind, event.station) for event in fight.step.events] == [("hit", 2), ("hit", 1)]
    assert (fight.state.phase, fight.state.team) == (2, "toa")


def test_the_robot_picks_a_leg_before_a_mask_and_an_armed_hand_before_an_empty_one():
    for dice, lost in (([2, 15], "left-hip"), ([19, 2], "right-hand")):
        fight = Fight(build(SWORD), against=[foe(WINGS, DRILL)]).turn(3, "enemies")
        fight.dice = dice
        assert fight.do(do.RunEnemies(TOA))[TOA].off == (lost,)


def test_an_enemy_that_cannot_attack_mends_itself_and_then_rearms():
    fight = Fight(against=[foe(SPHERE)]).lose(FOE, "right-elbow")
    assert fight.turn(1, "enemies").do(do.RunEnemies())[FOE].off == ()
    assert fight.turn(2, "enemies").do(do.RunEnemies()).shots(FOE) == [4]


def test_the_robot_leaves_a_toas_fallen_gear_and_joints_alone():
    fight = Fight(against=[foe()]).lose(TOA, "right-shoulder").lose(FOE, "left-elbow", to="broken")
    [things] = fight.turn(2, "enemies").form("Raider: pick something up").fields
    assert [each.label for each in things.options] == ["Sword", "Ember's elbow joint"]
    assert fight.do(do.RunEnemies()).step.label == "Raider moved up to 5 steps"


def test_running_the_enemies_is_a_house_rule():
    assert all(choice.house for choice in Fight().do(do.Next()).choices("run-enemies"))
    fight = Fight(house=House(quick_enemies=False)).do(do.Next())
    assert not fight.choices("run-enemies")
    with pytest.raises(Refusal, match="switched off"):
        fight.do(do.RunEnemies())


def test_twelve_enemies_fight_and_a_defeated_one_gives_up_its_station():
    fight = Fight().do(do.AddEnemy("mask-thief", 11))
    assert len(fight.state.foes(TOA)) == 12
    with pytest.raises(Refusal, match="room for 0 more"):
        fight.do(do.AddEnemy("random"))
    assert fight.do(do.Defeat(FOE)).station(2).title == "Mask Thief 5"
    assert len(fight.do(do.AddEnemy("random")).state.foes(TOA)) == 12


def test_a_table_file_adds_kinds_of_enemy():
    fight = Fight(content=Content(enemies=(build(ROCKET, name="Mud King"),))).do(do.AddEnemy("mud-king"))
    assert fight.shots(OTHER_FOE) == [6]
    with pytest.raises(Refusal, match="siege-walker, mud-king or random"):
        fight.do(do.AddEnemy("dragon"))


def test_the_defeated_take_no_turns_and_the_last_defeat_ends_the_fight():
    fight = Fight(against=[foe(SWORD), foe(ROCKET)]).do(do.Next(), do.Move(FOE), do.Defeat(OTHER_FOE))
    assert (fight.state.phase, fight.state.team) == (2, "toa")
    fight.do(do.Defeat(FOE))
    assert (fight.state.round, fight.step.label) == (0, "Raider is defeated. The Toa won")
    assert [each.item.gear for each in fight.state.dropped.values()] == [SWORD, ROCKET]
    assert fight.do(do.StartFight()).shots(OTHER_FOE) == [6]
    assert fight.state.foes(TOA) == [FOE, OTHER_FOE]


def test_defeated_toa_get_up_for_the_next_fight():
    fight = Fight().do(do.Defeat(TOA))
    assert GAME.banner(fight.state).title == "The enemies won"
    assert fight.do(do.StartFight()).state.waiting() == [TOA]


def test_after_a_fight_the_toa_regroup_but_a_snapped_joint_stays_snapped():
    fight = Fight().attack(2).lose(TOA, "mask", "left-elbow").lose(TOA, "right-hand", to="broken").do(do.EndFight())
    assert (fight[TOA].off, fight.shots()) == (("right-hand",), [4])
    assert GAME.banner(fight.state).detail == "House: regrouped"
    fight.do(do.StartFight(), do.Defeat(FOE)).choose("Pick something up", thing="enemy-1-left-hand")
    assert fight[TOA].spares == {"hand": 1}
    fight.do(do.PutBack(TOA, "right-hand"), do.StartFight())
    assert fight[TOA].items["right"].gear == SWORD


def test_with_regrouping_off_the_pieces_lie_where_they_fell():
    fight = Fight(house=House(regroup=False)).attack(2).lose(TOA, "mask", "left-knee").do(do.EndFight())
    fight.do(do.PutBack(TOA, "mask"), do.StartFight())
    assert (fight[TOA].off, fight.shots()) == (("left-knee",), [3])


def test_a_table_with_no_enemies_rolls_some_for_its_first_fight():
    fight = Fight(against=[])
    assert fight.state.round == 0
    assert fight.do(do.StartFight()).state.foes(TOA) == [FOE]


def test_players_come_and_go_and_keep_their_stations():
    fight = Fight(build(), build(name="Gale")).do(do.Remove(TOA))
    assert fight.state.stations() == {FRIEND: 2, FOE: 1}
    with pytest.raises(Refusal, match="has to stay"):
        fight.do(do.Remove(FRIEND))
    fight.do(do.Arrive("Player 3"))
    assert fight.state.waiting() == [FRIEND]
    assert fight.do(do.RollToa(TOA)).state.waiting() == [TOA, FRIEND]


def test_the_gm_sets_any_value():
    fight = Fight().lose(TOA, "left-hip", "left-knee").lose(TOA, "left-ankle", to="on")
    assert fight[TOA].off == ()
    fight.do(do.SetShots(TOA, 6), do.SetBuild(TOA, "sturdy", "limited"), do.SetProjectiles("disk", 3))
    assert (fight.shots(), fight[TOA].build.frame, fight[TOA].steps()) == ([4], "sturdy", (3, 1))
    assert fight.state.projectiles == {"disk": 3}
    fight.do(do.Give(TOA, "spinner", power="Shrink"), do.Give(TOA, "tool", "Axe"))
    assert (fight[TOA].items["back"].gear.power, fight.state.dropped["gear-1"].item.gear.name) == ("Shrink", "Axe")
    fight.do(do.Rename(TOA, "element", "Ash"), do.Rename(TOA, "player", "Player 9"), do.SetTurn(7, 3, "enemies"))
    assert (fight[TOA].build.element, GAME.players(fight.state)[TOA], fight.state.round) == ("Ash", "Player 9", 7)


def test_the_gm_loads_one_weapon_of_two_and_takes_gear_away_out_of_turn():
    fight = Fight(against=[foe(SPHERE, ROCKET)])
    assert fight.choose("Set shots", fighter=FOE, slot="left", shots=2).shots(FOE) == [4, 2]
    assert (fight.choose("Take gear away", fighter=FOE).shots(FOE), fight.state.dropped) == ([2], {})
    with pytest.raises(Refusal, match="nothing in 'right'"):
        fight.do(do.TakeAway(FOE, "right"))


@pytest.mark.parametrize("regroup", [True, False])
def test_regrouping_is_marked_as_a_house_rule(regroup):
    assert [each.house for each in Fight(house=House(regroup=regroup)).choices("end-fight")] == [regroup]


def test_a_player_commands_only_their_own_toa():
    state = Fight(build(SPHERE), build(name="Gale")).attack(7).state
    commands = (do.Move(FRIEND), do.Pick(), do.Move(FOE), do.Next(), do.Evolve(TOA), do.SetShots(TOA, 4))
    assert [GAME.owner(state, command) for command in commands] == [FRIEND, TOA, None, None, None, None]
