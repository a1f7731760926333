import pytest

from bodyparts.gamekit import Cancel, Refusal, Roll
from bodyparts.games.droids import GAME, specials
from bodyparts.games.droids.setup import SpecialSetup
from tests.games.droids.play import ONE, TWO, Play, do

MAGNET = "MAGNET (Arm, B1) [D8]"


def test_the_authors_example():
    play = Play(MAGNET, body=8).do(do.Save(ONE, "body"), 13)
    assert play.step.label == "Tinpot rolled 13 against BODY 9: fail"
    assert play.offered("retry")[0].cost == "100%, d8→d10"
    play.do(do.Retry("arm"))
    assert (play.prompt.sides, play.prompt.owner) == (8, ONE)
    assert play.do(8).passed and play.written() == ["MAGNET (Arm, B1) [D10]"]


@pytest.mark.parametrize(
    ("strict", "face", "passed"), [(False, 9, True), (False, 10, False), (True, 8, True), (True, 9, False)]
)
def test_equal_passes_unless_the_table_plays_strictly_under(strict, face, passed):
    options = {"strictly_under": strict}
    assert Play(options=options).do(do.Save(ONE, "mind"), face).passed is passed
    assert Play("X (Arm) [D12]", options=options).retry(face).passed is passed
    assert Play(options=options).offered("save")[0].cost == ("8 or less: 40%" if strict else "9 or less: 45%")


def test_each_save_is_against_its_own_attribute():
    play = Play(body=3, mind=6, spark=12)
    assert [play.do(do.Save(ONE, a), 6).passed for a in ("body", "mind", "spark")] == [False, True, True]


def test_a_20_always_fails():
    play = Play("X (Arm, B5) [D20]", body=20).do(do.Save(ONE, "body"), 20)
    assert play.state.attempt.stage == "failed"
    assert play.offered("retry")[0].cost.startswith("95%")
    assert not play.do(do.Retry("arm"), 20).passed


def test_mods_count_on_both_rolls_and_only_while_installed():
    play = Play("X (Arm, B2) [D12]", "Y (Leg, B1) [D4]", spares=("Z (Head, B2) [D4]",))
    assert play.do(do.Save(ONE, "body"), 12).passed
    assert play.retry(12).passed
    assert play.do(do.Remove(ONE, "leg")).scores("body", "mind") == (11, 9)


def test_each_pass_wears_a_step_until_scrap():
    play = Play("X (Arm) [D4]")
    assert [play.retry(1).die() for _ in range(6)] == [6, 8, 10, 12, 20, "Scrap"]
    assert play.step.events[0].kind == "scrap"


def test_scrap_loses_its_mod_only_after_the_pass():
    play = Play("X (Arm, B2) [D20]").retry(11)
    assert play.passed and play.scores("body") == (9,)


def test_scrap_and_empty_slots_cannot_be_tried():
    play = Play("X (Arm) [Scrap]", "Y (Leg) [D6]").fail()
    assert [choice.command["slot"] for choice in play.offered("retry")] == ["leg"]
    with pytest.raises(Refusal, match="X is Scrap"):
        play.do(do.Retry("arm"))
    with pytest.raises(Refusal, match="nothing in the Head slot"):
        play.do(do.Retry("head"))


def test_with_no_part_to_try_the_failure_stands_at_once():
    assert not Play("X (Arm) [Scrap]").fail().passed


def test_a_failed_retry_causes_no_wear_and_is_the_only_one():
    play = Play("X (Arm) [D12]", "Y (Leg) [D4]").retry(10)
    assert not play.passed and play.die() == 12
    with pytest.raises(Refusal, match="No failed save"):
        play.do(do.Retry("leg"))


def test_no_retry_spares_the_parts():
    play = Play(MAGNET).fail().do(do.NoRetry())
    assert not play.passed and play.die() == 8


def test_cancelling_a_retry_goes_back_to_the_slots():
    play = Play(MAGNET).fail().do(do.Retry("arm"), Cancel())
    assert play.offered("retry") and play.prompt is None
    assert Play().do(do.Save(ONE, "body"), Cancel()).state.attempt is None


def test_one_roll_at_a_time():
    with pytest.raises(Refusal, match="Finish the roll for Tinpot"):
        Play(MAGNET).fail().do(do.Save(TWO, "body"))
    with pytest.raises(Refusal, match="No roll is awaited"):
        Play(MAGNET).fail().do(Roll((1,)))


def test_only_the_roller_decides_on_the_retry():
    state = Play(MAGNET).fail().state
    assert [GAME.owner(state, c) for c in (do.Retry("arm"), do.NoRetry(), do.Repair(ONE, "arm"))] == [ONE, ONE, None]


@pytest.mark.parametrize(
    ("special", "die", "faces", "passed", "after"),
    [
        ("wears on evens only", 8, 3, True, 8),
        ("wears on evens only", 8, 4, True, 10),
        ("wears on evens only", 20, 3, True, 20),
        ("only deteriorates in even results", 20, 4, True, "Scrap"),
        ("wears on evens only", 12, 12, False, 12),
        ("wears on odds only", 8, 3, True, 10),
        ("wears on odds only", 8, 4, True, 8),
        ("wears two steps at once", 8, 1, True, 12),
        ("wears two steps at once", 20, 1, True, "Scrap"),
        ("wears on a failure too", 12, 12, False, 20),
        ("rolls twice and keeps the lower", 12, (12, 2), True, 20),
        ("rolls twice and keeps the higher", 12, (2, 12), False, 12),
        ("adds 2 on its own retry", 12, 11, True, 20),
        ("adds 2 on its own retry", 12, 12, False, 12),
        ("a pass with a 1 mends it", 8, 1, True, 6),
        ("a pass with a 1 mends it", 4, 1, True, 4),
        ("a pass with a 1 mends it", 8, 2, True, 10),
        ("hums when it hears a lie", 8, 3, True, 10),
    ],
)
def test_specials_that_change_a_retry(special, die, faces, passed, after):
    play = Play(f"X (Arm) [D{die}, {special}]").retry(faces)
    assert (play.passed, play.die()) == (passed, after)


def test_specials_that_change_hp():
    assert Play("X (Arm) [D4, a pass costs 1 HP]").retry(1).scores("hp") == (3,)
    play = Play("X (Arm) [D4, a pass restores 1 HP]").do(do.SetScore(ONE, "hp", 3))
    assert [play.retry(1).scores("hp") for _ in range(2)] == [(4,), (4,)]


def test_a_special_can_keep_the_mod_as_scrap():
    play = Play("X (Arm, B2) [D20, keeps its mod as Scrap]").retry(1)
    assert (play.die(), play.scores("body")) == ("Scrap", (11,))


def test_the_table_of_specials_fills_a_d20():
    assert len(specials.TABLE) == 20


def test_with_our_specials_off_the_authors_still_works():
    house = {"specials": False}
    assert Play("X (Arm) [D8, wears on odds only]", house=house).retry(2).die() == 10
    assert Play("X (Arm) [D8, wears on evens only]", house=house).retry(1).die() == 8


def test_a_table_file_adds_specials():
    play = Play("X (Arm) [D4, Made of GLASS]", specials=(SpecialSetup("made of glass", "brittle"),))
    assert play.retry(1).die() == 8


@pytest.mark.parametrize(
    ("part", "cost"),
    [
        ("[D12]", "75%, d12→d20"),
        ("[D20]", "45%, d20→Scrap"),
        ("[D12, wears on evens only]", "75%, d12→d20 if even"),
        ("[D8, wears two steps at once]", "100%, d8→d12"),
        ("[D12, rolls twice and keeps the lower]", "94%, d12→d20"),
        ("[D12, rolls twice and keeps the higher]", "56%, d12→d20"),
        ("[D12, adds 2 on its own retry]", "92%, d12→d20"),
    ],
)
def test_a_retry_shows_its_chance_and_wear_first(part, cost):
    assert Play(f"X (Arm) {part}").fail().offered("retry")[0].cost == cost


def test_a_part_that_holds_the_last_point_warns_before_it_is_spent():
    play = Play("X (Arm, B2) [D20]").do(do.SetScore(ONE, "body", 2)).fail("mind")
    assert play.offered("retry")[0].cost.endswith("which stops the droid")
    assert play.do(do.Retry("arm"), 1).passed and play.droid.status == "destroyed"


def test_blow_out_is_off_by_default():
    play = Play("X (Arm) [D20]").fail()
    assert not play.offered("weigh")
    with pytest.raises(Refusal, match="'blow_out' is off"):
        play.do(do.BlowOut("arm"))


def test_a_blow_out_is_a_sure_pass_for_scrap_and_d4_spark():
    play = Play("X (Arm) [D20, wears on evens only]", house={"blow_out": True}).fail().do(do.Weigh("arm"))
    assert play.offered("retry") and play.offered("blow-out")[0].house
    assert play.do(do.BlowOut("arm")).prompt.sides == 4
    assert play.do(3).passed and (play.die(), play.scores("spark")) == ("Scrap", (6,))


def test_only_a_d20_part_blows_out():
    with pytest.raises(Refusal, match="Only a d20 part"):
        Play("X (Arm) [D12]", house={"blow_out": True}).fail().do(do.BlowOut("arm"))


def test_a_blow_out_can_take_the_last_spark():
    play = Play("X (Arm, S1) [D20]", house={"blow_out": True}, spark=3).fail().do(do.Weigh("arm"))
    assert "50% to stop the droid" in play.offered("blow-out")[0].cost
    assert play.do(do.Weigh(), do.BlowOut("arm"), 3).passed and play.droid.status == "out"
