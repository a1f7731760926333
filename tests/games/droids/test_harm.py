import pytest

from bodyparts.gamekit import Cancel, Refusal
from tests.games.droids.play import ONE, TWO, Play, do


def test_hp_is_its_die_plus_mods():
    assert Play("X (Torso, HP2) [D8]").scores("hp") == (6,)


@pytest.mark.parametrize("command", [do.Hit, do.Hack, do.Strike])
def test_the_damage_dice(command):
    assert [Play().do(command(ONE, force)).prompt.sides for force in ("impaired", "normal", "enhanced")] == [4, 6, 12]


def test_the_gm_rolls_a_hit_and_the_player_a_strike():
    assert Play().do(do.Hit(ONE)).prompt.owner is None
    play = Play().do(do.Strike(ONE))
    assert play.prompt.owner == ONE
    assert play.do(5).step.label == "Tinpot dealt 5 damage" and play.scores("hp") == (4,)


def test_armor_softens_hits_and_firewall_hacks():
    parts = ("X (Arm, A2) [D8]", "Y (Head, F1) [D8]")
    assert Play(*parts).do(do.Hit(ONE), 3).scores("hp") == (3,)
    assert Play(*parts).do(do.Hack(ONE), 3).scores("hp") == (2,)
    assert Play(*parts).do(do.Hit(ONE), 1).scores("hp") == (4,)


@pytest.mark.parametrize(("house", "hp"), [({}, 2), ({"armor_cap": 4}, 3)])
@pytest.mark.parametrize(("attack", "mod"), [(do.Hit, "A2"), (do.Hack, "F2")])
def test_armor_and_firewall_count_up_to_the_cap(attack, mod, house, hp):
    assert Play(f"X (Arm, {mod}) [D8]", f"Y (Leg, {mod}) [D8]", house=house).do(attack(ONE), 5).scores("hp") == (hp,)


def test_damage_that_only_empties_hp_needs_no_save():
    play = Play().do(do.Hit(ONE), 4)
    assert play.scores("hp", "body") == (0, 9) and play.prompt is None


@pytest.mark.parametrize(("attack", "scores"), [(do.Hit, (0, 7, 9)), (do.Hack, (0, 9, 7))])
@pytest.mark.parametrize(("face", "status"), [(7, "working"), (8, "disabled")])
def test_what_hp_cannot_take_comes_off_the_attribute_and_calls_for_its_save(attack, scores, face, status):
    play = Play().do(attack(ONE), 6)
    assert play.scores("hp", "body", "mind") == scores
    assert play.do(face).droid.status == status


def test_a_part_can_retry_the_save_against_being_disabled():
    def hit():
        return Play("X (Arm) [D12]").do(do.Hit(ONE), 6, 20)

    assert hit().do(do.Retry("arm"), 7).droid.status == "working"
    assert hit().do(do.Retry("arm"), 8).droid.status == "disabled"
    assert hit().do(do.NoRetry()).droid.status == "disabled"


def test_that_save_cannot_be_cancelled():
    play = Play().do(do.Hit(ONE), 6)
    assert not play.offered("cancel")
    with pytest.raises(Refusal, match="must make this save"):
        play.do(Cancel())


def test_a_disabled_droid_cannot_act_but_can_be_harmed_further():
    play = Play().do(do.SetDisabled(ONE, True))
    assert not play.offered("save", ONE)
    with pytest.raises(Refusal, match="disabled until a short rest"):
        play.do(do.Save(ONE, "body"))
    assert play.do(do.Hit(ONE), 6).scores("body") == (7,) and play.prompt is None


def test_a_short_rest_restores_hp_and_restarts_but_leaves_attributes():
    play = Play().do(do.Hit(ONE), 6, 20, do.Hit(TWO), 2, do.ShortRest())
    assert (play.scores("hp", "body"), play.droid.status) == ((4, 7), "working")
    assert play.state.droid(TWO).score("hp") == 4


def test_a_week_restores_attributes_but_no_parts():
    play = Play("X (Arm) [D12]").do(do.Hit(ONE), 6, 20, do.NoRetry(), do.RestWeek())
    assert (play.scores("hp", "body"), play.droid.status, play.die(), play.state.week) == ((4, 9), "working", 12, 2)


def test_a_special_mends_its_part_each_week_unless_it_is_scrap():
    play = Play("X (Arm) [D12, mends a step each week]", "Y (Leg) [Scrap, mends a step each week]")
    assert play.do(do.ShortRest()).die() == 12
    assert (play.do(do.RestWeek()).die(), play.die("leg")) == (10, "Scrap")


def test_body_0_destroys_for_good():
    play = Play(body=3).do(do.Hit(ONE, "enhanced"), 12)
    assert play.prompt is None and play.step.events[0].kind == "destroyed"
    assert play.do(do.ShortRest(), do.RestWeek()).droid.status == "destroyed"


@pytest.mark.parametrize("attribute", ["mind", "spark"])
def test_mind_or_spark_0_takes_a_droid_out_of_play_for_a_week(attribute):
    play = Play().do(do.SetScore(ONE, attribute, 0), do.ShortRest())
    assert play.droid.status == "out" and not play.offered("save", ONE)
    assert play.do(do.RestWeek()).droid.status == "working"


def test_the_gm_sees_the_chance_of_getting_past_hp():
    (hit,) = Play("X (Arm, A1) [D8]").offered("hit", ONE)
    assert [option.label for option in hit.fields[0].options] == [
        "d4 impaired: 0% past HP",
        "d6: 17% past HP",
        "d12 enhanced: 58% past HP",
    ]


@pytest.mark.parametrize("command", [do.Hit(ONE), do.Hack(ONE), do.Strike(ONE)])
def test_harm_can_be_switched_off(command):
    play = Play(house={"harm": False})
    assert not play.offered(type(command).__name__.lower())
    with pytest.raises(Refusal, match="'harm' is off"):
        play.do(command)


def test_with_harm_off_a_droid_that_the_gm_disabled_still_gets_its_short_rest():
    play = Play(house={"harm": False})
    assert not play.offered("short-rest")
    assert play.do(do.SetDisabled(ONE, True)).offered("short-rest")
    assert play.do(do.ShortRest()).droid.status == "working"


@pytest.mark.parametrize("command", [do.ShortRest(), do.RestWeek(), do.Hit(TWO), do.SetScore(ONE, "body", 0)])
def test_a_roll_is_finished_before_anything_can_upset_it(command):
    with pytest.raises(Refusal, match="Finish the roll"):
        Play().do(do.Save(ONE, "body"), command)
