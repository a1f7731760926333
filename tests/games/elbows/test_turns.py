import pytest

from bodyparts.gamekit import Refusal
from bodyparts.games.elbows import GAME
from tests.games.elbows.fight import (
    BLASTER,
    DISK,
    DRILL,
    FOE,
    FRIEND,
    OTHER_FOE,
    ROCKET,
    SPHERE,
    SPINNER,
    STAFF,
    SWORD,
    TOA,
    WINGS,
    Fight,
    build,
    do,
    foe,
)


def test_a_round_is_three_phases_with_the_toa_first_in_each():
    fight, seen = Fight(), []
    for _ in range(7):
        seen.append((fight.state.round, fight.state.phase, fight.state.team))
        fight.do(do.Move(fight.state.waiting()[0]))
    assert seen == [*((1, phase, team) for phase in (1, 2, 3) for team in ("toa", "enemies")), (2, 1, "toa")]


def test_the_toa_act_in_any_order_once_each_while_the_enemies_wait():
    fight = Fight(build(), build(name="Gale")).do(do.Move(FRIEND))
    with pytest.raises(Refusal, match="has had a turn"):
        fight.do(do.Move(FRIEND))
    with pytest.raises(Refusal, match="turn of the Toa"):
        fight.do(do.Move(FOE))
    assert [fight.station(n).light for n in (1, 2, 3)] == ["slow", "on", "on"]
    assert fight.do(do.Next()).state.waiting() == [FOE]


def test_the_gm_can_call_any_enemy_first():
    fight = Fight(against=[foe(), foe()]).do(do.Next(), do.Call(OTHER_FOE))
    assert fight.labels("move") == ["Raider 2: move"]


@pytest.mark.parametrize(
    ("articulation", "lost", "steps"),
    [
        ("full", (), (5, 3)),
        ("decent", (), (4, 2)),
        ("limited", (), (3, 1)),
        ("full", ("left-ankle",), (1, 0)),
        ("full", ("left-ankle", "left-hip"), (1, 0)),
        ("full", ("left-knee", "right-hip"), (0, 0)),
    ],
)
def test_steps_when_moving_and_when_acting(articulation, lost, steps):
    assert Fight(build(articulation=articulation)).lose(TOA, *lost)[TOA].steps() == steps


def test_a_movement_tool_adds_three_steps_for_four_in_all():
    fight = Fight(build(WINGS, DRILL, articulation="limited"))
    assert fight.turn(3).do(do.UseTool(TOA, "right")).step.label == "Ember used Wings: Glide, 4 steps"
    assert fight.turn(3).do(do.UseTool(TOA, "left")).step.label == "Ember used Drill: Tunnel"
    with pytest.raises(Refusal, match="phase 3"):
        fight.turn(1).do(do.UseTool(TOA, "left"))
    with pytest.raises(Refusal, match="no second function"):
        Fight().turn(3).do(do.UseTool(TOA, "right"))


def test_powers_belong_to_phase_2_and_the_masks_needs_the_mask():
    fight = Fight()
    with pytest.raises(Refusal, match="phase 2"):
        fight.do(do.UsePower(TOA, "element"))
    assert fight.turn(2).labels("use-power") == ["Use Fire", "Use Mimicry"]
    with pytest.raises(Refusal, match="no mask on"):
        fight.lose(TOA, "mask").do(do.UsePower(TOA, "mask"))
    assert fight.do(do.UsePower(TOA, "element")).step.label == "Ember used Fire close by"


@pytest.mark.parametrize(("weapon", "effect"), [(SPINNER, "Shrink"), (DISK, "Dazzle"), (BLASTER, "Fire")])
def test_a_shot_in_phase_1_allows_its_effect_in_that_round_alone(weapon, effect):
    fight = Fight(build(weapon), against=[foe(frame="sturdy")])
    with pytest.raises(Refusal, match="fired no"):
        fight.turn(2).do(do.UsePower(TOA, "shot"))
    fight.attack(2).turn(2).do(do.UsePower(TOA, "shot"))
    assert fight.step.label == f"Ember used {effect} where it struck"
    fight.do(*[do.Next()] * 5)
    assert (fight.state.round, fight.state.phase) == (2, 2)
    with pytest.raises(Refusal, match="fired no"):
        fight.do(do.UsePower(TOA, "shot"))


def test_only_the_weapon_that_was_chosen_counts_as_fired():
    fight = Fight(build(DISK, SPHERE)).attack(2, 4).do(do.Pick(2))
    with pytest.raises(Refusal, match="fired no"):
        fight.turn(2).do(do.UsePower(TOA, "shot"))


@pytest.mark.parametrize(
    ("gear", "piece", "phases"),
    [
        (SWORD, "mask", [2]),
        (SWORD, "head", [2]),
        (SWORD, "left-knee", [1, 2, 3]),
        (SWORD, "right-elbow", [3]),
        (SPHERE, "right-hand", [1]),
        (STAFF, "right-shoulder", [1, 3]),
        (SWORD, "left-elbow", [1, 3]),
    ],
)
def test_a_piece_goes_back_in_its_own_phase_and_takes_the_turn(gear, piece, phases):
    for phase in (1, 2, 3):
        fight = Fight(build(gear)).lose(TOA, piece).turn(phase)
        assert bool(fight.choices("put-back")) == (phase in phases)
        if phase in phases:
            fight.do(do.PutBack(TOA, piece))
            assert (fight[TOA].off, fight.state.team) == ((), "enemies")
        else:
            with pytest.raises(Refusal, match="goes back in phase"):
                fight.do(do.PutBack(TOA, piece))


def test_a_whole_limb_goes_back_in_one_action_and_separate_pieces_from_the_body_outward():
    assert Fight().lose(TOA, "left-hip").do(do.PutBack(TOA, "left-hip"))[TOA].has("left-ankle")
    fight = Fight().lose(TOA, "right-hand", "right-shoulder").turn(3)
    with pytest.raises(Refusal, match="right shoulder goes back first"):
        fight.do(do.PutBack(TOA, "right-hand"))
    fight.do(do.PutBack(TOA, "right-shoulder"))
    assert (fight[TOA].has("right-elbow"), fight[TOA].has("right-hand")) == (True, False)
    with pytest.raises(Refusal, match="in phase 3"):
        fight.turn(1).do(do.PutBack(TOA, "right-hand"))


def test_the_head_goes_back_before_its_mask_and_forgets_where_it_faced():
    fight = Fight().do(do.SetHead(TOA, "back")).lose(TOA, "mask").turn(2)
    assert fight.labels("put-back") == ["Put the head back"]
    assert fight.do(do.PutBack(TOA, "head"))[TOA].facing is None


def test_a_sturdy_joint_snaps_and_so_does_the_loose_one_that_replaces_it():
    fight = Fight(build(SPHERE, frame="sturdy")).attack(15, by=FOE, at=TOA).do(do.Pick(1, "left"))
    assert fight[TOA].broken == ("left-hip",)
    with pytest.raises(Refusal, match="needs an unbroken hip joint"):
        fight.turn(1).do(do.PutBack(TOA, "left-hip"))

    fight.attack(17).do(do.Pick(1, "right")).turn(2).choose("Pick something up", thing="enemy-1-right-hip")
    assert (fight[TOA].spares, fight[FOE].broken, fight.state.team) == ({"hip": 1}, ("right-hip",), "enemies")
    fight.turn(3).do(do.PutBack(TOA, "left-hip"))
    assert (fight[TOA].off, fight[TOA].broken, fight[TOA].spares) == ((), (), {})

    assert fight.attack(15, by=FOE, at=TOA).do(do.Pick(1, "left"))[TOA].broken == ("left-hip",)


def test_a_spare_of_another_kind_mends_nothing_and_a_joint_in_use_is_not_loose():
    fight = Fight().lose(TOA, "left-knee", to="broken").do(do.SetSpares(TOA, "elbow", 1))
    assert not fight.choices("put-back")
    for thing in ("enemy-1-left-knee", "player-1-left-knee"):
        with pytest.raises(Refusal, match="lies on the ground"):
            fight.do(do.PickUp(TOA, thing))


def test_a_projectile_can_be_picked_up_by_anyone_with_room_for_it():
    fight = Fight(build(SPHERE), build(ROCKET, name="Flint")).attack(2, by=FOE, at=TOA)
    for key in (TOA, FRIEND):
        with pytest.raises(Refusal, match="no weapon with room"):
            fight.turn(1).do(do.PickUp(key, "sphere"))
    fight.attack(2).turn(2).do(do.PickUp(TOA, "sphere"))
    assert (fight.shots(), fight.state.projectiles, fight.state.waiting()) == ([4], {"sphere": 1}, [FRIEND])


def test_picking_up_a_dropped_weapon_needs_a_free_hand_and_changes_the_build():
    fight = Fight().do(do.SetShots(FOE, 2)).lose(FOE, "left-hand")
    with pytest.raises(Refusal, match="needs a hand"):
        fight.do(do.PickUp(TOA, "gear-1"))
    fight.do(do.Drop(TOA, "right"), do.PickUp(TOA, "gear-1"))
    assert fight.shots() == [2, 4]
    assert GAME.view(fight.state).fighters[TOA].loadout == "two-weapons"


def test_a_missing_hand_holds_nothing_and_nobody_carries_three_weapons():
    with pytest.raises(Refusal, match="no hand is free"):
        Fight().lose(TOA, "right-hand").do(do.PickUp(TOA, "gear-1"))
    with pytest.raises(Refusal, match="at most two projectile weapons"):
        Fight(build(SPINNER, SPINNER)).lose(FOE, "left-hand").do(do.PickUp(TOA, "gear-1"))


def test_helpless_is_no_legs_and_no_usable_weapon_and_is_not_yet_defeat():
    fight = Fight(against=[foe(SPHERE)]).lose(FOE, "left-knee", "right-ankle")
    assert not fight[FOE].helpless()
    fight.do(do.SetShots(FOE, 0))
    assert (fight.station(2).value, fight[FOE].defeated) == ("HELPLESS", False)
    assert "Defeat Raider (ends the fight)" in fight.labels("defeat")
    assert not fight.lose(FOE, "left-knee", to="on")[FOE].helpless()


def test_with_no_legs_a_turn_is_spent_staying_put():
    fight = Fight().lose(TOA, "left-hip", "right-ankle").do(do.Move(TOA))
    assert (fight.step.label, fight.state.team) == ("Ember stayed put", "enemies")


def test_a_defeated_fighter_acts_only_once_it_is_brought_back():
    fight = Fight(build(), build(name="Gale")).do(do.Defeat(TOA))
    with pytest.raises(Refusal, match="is defeated"):
        fight.do(do.Move(TOA))
    assert fight.do(do.Defeat(TOA, False), do.Move(TOA)).state.acted == (TOA,)


@pytest.mark.parametrize(
    ("commands", "why"),
    [
        ([do.StartFight()], "already on"),
        ([do.EndFight(), do.Move(TOA)], "No fight is on"),
        ([do.NewToa(TOA), do.StartFight()], "Nobody has built"),
        ([do.PutBack(TOA, "left-knee")], "is on"),
        ([do.Attack(TOA, FOE), do.Pick()], "Roll first"),
        ([do.Call(TOA)], "any order"),
        ([do.RunEnemies()], "not the enemies' turn"),
        ([do.Next(), do.RunEnemies(FOE)], "must be a Toa"),
    ],
)
def test_a_command_out_of_its_turn_is_told_why(commands, why):
    fight = Fight().do(*commands[:-1])
    with pytest.raises(Refusal, match=why):
        fight.do(commands[-1])
