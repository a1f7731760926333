import pytest

from bodyparts.gamekit import Cancel, Refusal, Roll
from bodyparts.games.elbows import GAME
from bodyparts.games.elbows.setup import Options
from tests.games.elbows.fight import (
    BLASTER,
    DISK,
    DRILL,
    FOE,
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

JOINTS = {3: "knee", 5: "knee", 7: "elbow", 9: "shoulder", 11: "ankle", 13: "ankle", 15: "hip", 17: "hip", 19: "hand"}


def faces_that_score(weapon, **target):
    def scores(face):
        fight = Fight(build(weapon), against=[foe(**target)]).attack(face, phase=3 if weapon is SWORD else 1)
        return fight[FOE].off or fight.state.attack

    return [face for face in range(1, 21) if scores(face)]


@pytest.mark.parametrize(("face", "joint"), JOINTS.items())
@pytest.mark.parametrize("side", ["left", "right"])
def test_an_odd_face_takes_its_joint_on_the_side_that_the_attacker_picks(face, joint, side):
    assert Fight().attack(face).do(do.Pick(1, side))[FOE].off == (f"{side}-{joint}",)


@pytest.mark.parametrize("face", range(2, 21, 2))
def test_an_even_face_takes_the_mask_and_20_is_no_different(face):
    assert Fight().attack(face)[FOE].off == ("mask",)


@pytest.mark.parametrize("weapon", [SPHERE, BLASTER, SWORD])
@pytest.mark.parametrize(
    ("frame", "articulation", "resisted"),
    [
        ("normal", "full", []),
        ("normal", "decent", [1, 2, 3, 4, 5]),
        ("normal", "limited", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("sturdy", "full", [*range(2, 21, 2)]),
        ("sturdy", "decent", [1, 3, 5, *range(2, 21, 2)]),
        ("sturdy", "limited", [1, 3, 5, 7, 9, *range(2, 21, 2)]),
    ],
)
def test_each_build_resists_its_own_faces(weapon, frame, articulation, resisted):
    scoring = faces_that_score(weapon, frame=frame, articulation=articulation)
    assert scoring == [face for face in range(1, 21) if face not in resisted]


def test_a_disk_takes_only_masks_a_spinner_nothing_and_a_rocket_needs_a_20():
    assert faces_that_score(DISK, articulation="decent") == [6, 8, 10, 12, 14, 16, 18, 20]
    assert faces_that_score(SPINNER) == []
    assert faces_that_score(ROCKET) == [20]


def test_a_rockets_20_beats_every_immunity():
    fight = Fight(build(ROCKET), against=[foe(SWORD, SPHERE, frame="sturdy", articulation="limited")]).attack(20)
    limbs = ("left-shoulder", "right-shoulder", "left-hip", "right-hip")
    assert fight[FOE].off == ("mask", "head", *limbs)
    assert fight[FOE].broken == ("head", *limbs)
    assert fight[FOE].helpless()
    assert len(fight.state.dropped) == 2


def test_with_one_side_left_there_is_nothing_to_pick_and_with_none_nothing_happens():
    fight = Fight().lose(FOE, "left-hip").attack(3)
    assert fight[FOE].off == ("left-hip", "right-knee")
    fight.attack(11)
    assert fight[FOE].off == ("left-hip", "right-knee")
    assert fight.step.label == "Ember missed Raider (Sphere 11: ankle gone)"


def test_the_option_leaves_the_side_to_chance():
    for die, side in ((1, "left"), (2, "right")):
        fight = Fight(options=Options(random_side=True))
        fight.dice = [die]
        assert fight.attack(7)[FOE].off == (f"{side}-elbow",)


def test_a_pick_must_be_one_that_the_dice_offer():
    fight = Fight().attack(7)
    with pytest.raises(Refusal, match=r"left elbow or right elbow\. Say which side"):
        fight.do(do.Pick())
    with pytest.raises(Refusal, match="Only one die"):
        fight.do(do.Pick(2, "left"))
    with pytest.raises(Refusal, match="Finish Ember's attack"):
        fight.do(do.Next())


@pytest.mark.parametrize("face", [7, 9, 19])
def test_losing_any_arm_joint_drops_what_that_hand_held(face):
    fight = Fight().attack(face)
    assert [choice.cost for choice in fight.choices("pick")] == ["Drops Sphere", "Drops Sword"]
    fight.do(do.Pick(1, "right"))
    assert [item.gear for item in fight[FOE].items.values()] == [SPHERE]
    assert [each.item.gear for each in fight.state.dropped.values()] == [SWORD]
    with pytest.raises(Refusal, match="no tool in hand"):
        fight.attack(2, phase=3, by=FOE, at=TOA)


def test_a_spinner_needs_no_hand():
    fight = Fight(build(SPINNER)).lose(TOA, "left-shoulder", "right-shoulder").attack(5)
    assert fight.shots() == [0]


@pytest.mark.parametrize(
    ("face", "facing"),
    [(1, "front"), (5, "front"), (6, "right"), (10, "right"), (11, "back"), (15, "back"), (16, "left"), (20, "left")],
)
def test_a_fallen_head_faces_a_rolled_direction_and_keeps_its_mask(face, facing):
    fight = Fight().attack(1)
    assert (GAME.prompt(fight.state).sides, fight.state.team) == (20, "toa")
    fight.do(Roll((face,)))
    assert (fight[FOE].off, fight[FOE].facing, fight.state.team) == (("head",), facing, "enemies")
    assert fight[FOE].steps() == (5, 3)
    fight.turn(2, "enemies").do(do.UsePower(FOE, "mask"))
    assert fight.step.label == "Raider used Mimicry from the mask"


def test_an_attack_can_be_cancelled_for_nothing_but_a_flying_head_cannot():
    fight = Fight().do(do.Attack(TOA, FOE), Cancel())
    assert (fight.shots(), fight.state.waiting()) == ([4], [TOA])
    with pytest.raises(Refusal, match="already in the air"):
        fight.attack(1).do(Cancel())


@pytest.mark.parametrize(("weapon", "shots"), [(SPINNER, 1), (DISK, 1), (BLASTER, 1), (SPHERE, 4), (ROCKET, 6)])
def test_a_miss_spends_a_shot_until_there_are_none(weapon, shots):
    fight = Fight(build(weapon), against=[foe(frame="sturdy")])
    for _ in range(shots):
        fight.attack(2)
    assert fight.state.projectiles == {weapon.kind: shots}
    with pytest.raises(Refusal, match="no shots left"):
        fight.attack(2)


def test_two_weapons_roll_a_die_each_and_only_the_chosen_one_spends_a_shot():
    fight = Fight(build(SPHERE, ROCKET)).do(do.Attack(TOA, FOE))
    assert (GAME.prompt(fight.state).count, GAME.prompt(fight.state).why) == (2, "Sphere, then Mini rocket at Raider")
    fight.do(Roll((20, 19)))
    assert fight.labels("pick") == ["Sphere 20: mask", "Mini rocket 19: needs a 20"]
    fight.do(do.Pick(2))
    assert (fight.shots(), fight[FOE].off) == ([4, 5], ())


def test_rolling_twice_needs_both_weapons_in_hand_and_loaded():
    assert Fight(build(SPHERE, ROCKET)).lose(TOA, "left-hand").do(do.Attack(TOA, FOE)).state.attack.slots == ("right",)
    fight = Fight(build(SPHERE, ROCKET)).do(do.SetShots(TOA, 0, "right"), do.Attack(TOA, FOE))
    assert fight.state.attack.slots == ("left",)


def test_two_tools_roll_twice_and_ask_only_when_the_dice_differ():
    fight = Fight(build(WINGS, DRILL)).attack(15, 4, phase=3)
    assert fight.labels("pick") == ["Wings 15: left hip", "Wings 15: right hip", "Drill 4: mask"]
    assert Fight(build(WINGS, DRILL)).attack(2, 4, phase=3)[FOE].off == ("mask",)


def test_weapons_fire_in_phase_1_and_tools_strike_in_phase_3():
    for gear, phase, why in ((SWORD, 1, "no weapon"), (SPHERE, 3, "no tool"), (STAFF, 2, "phase 1 or 3")):
        with pytest.raises(Refusal, match=why):
            Fight(build(gear)).attack(2, phase=phase)


def test_a_shooting_tool_fires_in_both_phases_and_cannot_strike_when_empty():
    fight = Fight(build(STAFF)).attack(2).attack(2, phase=3)
    assert fight.shots() == [2]
    with pytest.raises(Refusal, match="no shots left"):
        fight.do(do.SetShots(TOA, 0)).attack(2, phase=3)


def test_nobody_attacks_themselves_or_the_defeated():
    fight = Fight(against=[foe(), foe()]).do(do.Defeat(FOE))
    for target in (TOA, FOE):
        with pytest.raises(Refusal, match="another target"):
            fight.do(do.Attack(TOA, target))
