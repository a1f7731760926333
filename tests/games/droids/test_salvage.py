import pytest

from bodyparts.gamekit import Refusal
from bodyparts.games.droids import notation
from tests.games.droids.play import ONE, TWO, Play, do, names

MAGNET, CLAW, STILTS = "MAGNET (Arm, B1) [D8]", "CLAW (Arm, M2) [D6]", "STILTS (Leg, S1) [D10]"


def test_the_gm_rolls_salvage_onto_the_heap():
    # The slot, the mod's kind and size, the condition, the name, whether it has a special, and which.
    play = Play().do(do.Salvage(), dice=[2, 4, 1, 6, 5, 6, 2])
    assert notation.write(play.state.heap[0]) == "STILTS (Leg, A2) [D12, wears on odds only]"
    assert play.state.heap[0].effect == "odds"
    assert play.do(do.ClearHeap()).state.heap == ()


@pytest.mark.parametrize(
    ("house", "face", "special"),
    [({}, 5, False), ({}, 6, True), ({"special_chance": 3}, 4, True), ({"specials": False}, 6, False)],
)
def test_a_special_is_rare(house, face, special):
    assert bool(Play(house=house).do(do.Salvage(), dice=[1, 1, 1, 1, 1, face]).state.heap[0].special) is special


def test_typed_salvage_says_when_a_special_is_only_story():
    play = Play().do(do.AddSalvage("a (arm) [d4, wears on evns only]\nb (leg) [d4, wears on evens only]"))
    assert play.step.label.count("a story special") == 1 and names(play.state.heap) == ["A", "B"]


def test_a_full_heap_sheds_its_oldest_part_and_says_so():
    play = Play(heap=(MAGNET, *[CLAW] * 11)).do(do.AddSalvage(STILTS))
    assert names(play.state.heap) == ["CLAW"] * 11 + ["STILTS"] and "MAGNET fell off" in play.step.label


def test_a_spare_does_nothing_until_it_is_swapped_in():
    play = Play(MAGNET, heap=(CLAW,)).do(do.Take(ONE, "claw"))
    assert play.scores("body", "mind") == (10, 9) and play.state.heap == ()
    play.do(do.Fit(ONE, "claw"))
    assert play.scores("body", "mind") == (9, 11) and names(play.droid.spares) == ["MAGNET"]


def test_fitting_from_the_heap_throws_scrap_away():
    play = Play("HUSK (Arm) [Scrap]", spares=(STILTS,), heap=(MAGNET, CLAW)).do(do.Fit(ONE, "claw"))
    assert (play.written(), names(play.droid.spares), names(play.state.heap)) == ([CLAW], ["STILTS"], ["MAGNET"])


def test_parts_of_one_name_are_told_apart():
    play = Play(spares=(MAGNET,), heap=("MAGNET (Arm) [D4]",)).do(do.Fit(ONE, "magnet-2"))
    assert play.die() == 4 and play.state.heap == ()


def test_with_no_room_a_part_goes_on_the_heap():
    play = Play(MAGNET, spares=(STILTS,), house={"spares": 1}).do(do.Remove(ONE, "arm"))
    assert names(play.state.heap) == ["MAGNET"] and not play.offered("take", ONE)
    with pytest.raises(Refusal, match="carries 1 at most"):
        play.do(do.Take(ONE, "magnet"))


def test_spares_are_traded_and_dropped_with_their_wear():
    play = Play(spares=(CLAW, STILTS)).do(do.Give(ONE, "stilts", TWO), do.Drop(ONE, "claw"))
    assert [notation.write(part) for part in (*play.state.droid(TWO).spares, *play.state.heap)] == [STILTS, CLAW]
    assert play.droid.spares == ()


@pytest.mark.parametrize("to", [ONE, TWO])
def test_a_spare_goes_only_to_another_droid_in_play(to):
    with pytest.raises(Refusal, match="another droid that is in play"):
        Play(spares=(CLAW,)).do(do.SetScore(TWO, "body", 0), do.Give(ONE, "claw", to))


def test_a_missing_part_is_refused_with_what_there_is():
    with pytest.raises(Refusal, match=r"no 'magnet' on the heap\. There is claw"):
        Play(heap=(CLAW,)).do(do.Take(ONE, "magnet"))


def test_swapping_a_part_out_and_in_heals_nothing():
    play = Play("X (Torso, HP2) [D8]").do(do.Hit(ONE), 6, do.Remove(ONE, "torso"), do.Fit(ONE, "x"))
    assert play.scores("hp") == (0,)


@pytest.mark.parametrize("command", [do.Remove(ONE, "arm"), do.Fit(ONE, "claw")])
def test_a_welded_part_stays_on_until_it_is_scrap(command):
    play = Play("X (Arm) [D20, welded on until it is Scrap]", spares=(CLAW,))
    assert not play.offered("fit", ONE) and not play.offered("remove", ONE)
    with pytest.raises(Refusal, match="welded on"):
        play.do(command)
    assert "X" not in names(play.retry(1).do(command).droid.parts.values())


def test_a_droid_cannot_unbolt_its_last_point_of_body():
    with pytest.raises(Refusal, match="no BODY left"):
        Play(MAGNET).do(do.SetScore(ONE, "body", 1), do.Remove(ONE, "arm"))


def test_no_swap_in_the_middle_of_ones_own_save():
    play = Play(MAGNET, heap=(CLAW,)).fail()
    with pytest.raises(Refusal, match="Finish the roll"):
        play.do(do.Fit(ONE, "claw"))
    assert play.do(do.Fit(TWO, "claw")).state.attempt.stage == "failed"


@pytest.mark.parametrize(("part", "die"), [("[D20]", 12), ("[D6]", 4), ("[D12, a repair mends two steps]", 8)])
def test_a_repair_improves_a_part(part, die):
    assert Play(f"X (Arm) {part}").do(do.Repair(ONE, "arm")).die() == die


@pytest.mark.parametrize(
    ("part", "why"), [("[Scrap]", "beyond repair"), ("[D4]", "as good as new"), ("[D8, cannot be repaired]", "cannot")]
)
def test_some_parts_cannot_be_repaired(part, why):
    play = Play(f"X (Arm) {part}")
    assert not play.offered("repair")
    with pytest.raises(Refusal, match=why):
        play.do(do.Repair(ONE, "arm"))


@pytest.mark.parametrize(
    ("rule", "verb", "command"),
    [
        ("salvage", "salvage", do.Salvage()),
        ("salvage", "add-salvage", do.AddSalvage(CLAW)),
        ("salvage", "remove", do.Remove(ONE, "arm")),
        ("repairs", "repair", do.Repair(ONE, "arm")),
        ("scenes", "roll-scene", do.RollScene()),
    ],
)
def test_house_rules_are_marked_and_can_be_switched_off(rule, verb, command):
    assert Play(MAGNET).offered(verb)[0].house
    play = Play(MAGNET, house={rule: False})
    assert not play.offered(verb)
    with pytest.raises(Refusal, match=f"'{rule}' is off"):
        play.do(command)


def test_the_gm_sets_any_value():
    play = Play(MAGNET, "Y (Head) [D4]").do(
        do.SetParts(ONE, f"{CLAW} {STILTS}"),
        do.SetCondition(ONE, "leg", "scrap"),
        do.ClearSlot(ONE, "head"),
        do.SetOwnScore(ONE, "body", 15),
        do.SetScore(ONE, "mind", 4),
        do.SetScore(ONE, "hp", 60),
        do.SetWeek(7),
    )
    assert play.written() == [CLAW, "STILTS (Leg, S1) [Scrap]"]
    assert (play.scores("body", "mind", "spark", "hp"), play.state.week) == ((15, 4, 9, 4), 7)


def test_a_scene_is_a_place_a_trouble_and_a_prize():
    play = Play().do(do.RollScene(), dice=[11, 1, 5])
    assert play.step.label == "A dam that groans at night. Acid rain is ten minutes away. The prize: a living seedling"
    assert play.state.scene.prize == "a living seedling"
