import pytest

from bodyparts.gamekit import Refusal
from bodyparts.games.droids import GAME
from bodyparts.games.droids.setup import House, NameSetup, PlayerSetup, Setup, SpecialSetup
from tests.games.droids.play import ONE, TWO, Play, do, names

MAGNET = "MAGNET (Arm, B1) [D8]"


def bench(**house):
    return Play(house=house).do(do.NewDroid(ONE))


def table(*, player=None, **setup):
    return Play(setup=Setup(players=(PlayerSetup(name="Player 1", **player or {}),), **setup))


def test_attributes_are_2d6_each_and_hp_a_d6():
    play = bench().do(do.RollScores(ONE), dice=[1, 2, 3, 4, 6, 6, 5])
    assert play.scores("body", "mind", "spark", "hp") == (3, 7, 12, 5)
    with pytest.raises(Refusal, match="already has its scores"):
        play.do(do.RollScores(ONE))


def test_a_mods_two_dice_are_read_separately():
    def mod(kind, size):
        part = bench().do(do.RollPart(ONE, "arm", "x", kind, size, 1)).droid.parts["arm"]
        return part.kind, part.size

    assert [mod(face, 1)[0] for face in range(1, 7)] == ["body", "mind", "spark", "armor", "firewall", "hp"]
    assert [mod(1, face)[1] for face in range(1, 7)] == [2, 1, 1, 0, 0, 0]


def test_a_new_parts_condition_is_by_d6():
    assert [bench().do(do.RollPart(ONE, "arm", condition=face)).die() for face in range(1, 7)] == [6, 8, 8, 10, 10, 12]


def test_a_droid_is_built_step_by_step_from_real_dice_and_typed_parts():
    play = bench()
    assert not play.offered("save", ONE)
    play.do(do.EnterScores(ONE, 8, 5, 11, 2), do.RollPart(ONE, "leg", "pogo stick", 3, 1, 2), dice=[1])
    play.do(do.WriteParts(ONE, "magnet(arm,b1)[d8]\r\nlamp (head) [d12]"), do.Finish(ONE, "Clank"))
    assert play.written() == [MAGNET, "POGO STICK (Leg, S2) [D8]", "LAMP (Head) [D12]"]
    assert (play.droid.name, play.scores("body", "mind", "spark", "hp")) == ("Clank", (9, 5, 13, 2))
    assert play.offered("save", ONE)


@pytest.mark.parametrize("parts", [0, 3, 5])
def test_finishing_early_rolls_the_rest(parts):
    droid = bench(starting_parts=parts).do(do.Finish(ONE)).droid
    assert (droid.status, len(droid.parts)) == ("working", parts)
    assert droid.name not in ("New droid", "Flicker")


def test_the_house_can_change_the_conditions_of_rolled_parts():
    droid = bench(conditions=(4,) * 6).do(do.Finish(ONE)).droid
    assert [part.die for part in droid.parts.values()] == [4, 4, 4]


def test_a_droid_has_one_of_each_slot():
    with pytest.raises(Refusal, match=r"CLAW and MAGNET both need the Arm slot.*Free slots: Leg, Torso, Head, Other"):
        bench().do(do.WriteParts(ONE, MAGNET), do.RollPart(ONE, "arm", "claw"))


def test_a_new_droid_has_no_more_than_three_parts():
    with pytest.raises(Refusal, match="makes 4 parts, and a new droid has 3"):
        bench().do(*[do.RollPart(ONE)] * 4)


def test_a_built_droid_cannot_roll_more_parts():
    with pytest.raises(Refusal, match="already built"):
        Play().do(do.RollPart(ONE))


def test_players_build_at_once_and_during_a_roll():
    play = bench().do(do.Save(TWO, "body"), do.RollScores(ONE), do.Finish(ONE))
    assert play.droid.status == "working" and play.prompt.owner == TWO


def test_only_a_wreck_leaves_its_parts_to_salvage():
    parts = (MAGNET, "HUSK (Leg) [Scrap]")
    assert Play(*parts).do(do.NewDroid(ONE)).state.heap == ()
    play = Play(*parts, spares=("LAMP (Head) [D4]",)).do(do.SetScore(ONE, "body", 0), do.NewDroid(ONE))
    assert names(play.state.heap) == ["MAGNET", "LAMP"]


def test_a_player_with_only_a_name_gets_a_random_droid():
    droid = table().droid
    assert (droid.status, len(droid.parts)) == ("working", 3) and droid.name


def test_a_table_file_gives_what_it_says_and_rolls_missing_scores():
    play = table(player={"body": 12, "parts": ("magnet(arm,b1)[d8]",)})
    assert play.written() == [MAGNET] and play.scores("body") == (13,) and 2 <= play.scores("mind")[0] <= 12


def test_a_guided_player_starts_from_an_empty_frame():
    droid = table(player={"guided": True, "body": 12, "parts": (MAGNET,)}).droid
    assert (droid.status, droid.own, droid.parts) == ("building", {}, {})


def test_a_table_file_adds_names_and_specials_to_the_dice():
    play = table(part_names=(NameSetup("ladle", "arm"),), specials=(SpecialSetup("glass", "brittle"),))
    part = play.do(do.Salvage(), dice=[1, 1, 1, 1, 13, 6, 21]).state.heap[0]
    assert (part.name, part.special, part.effect) == ("LADLE", "glass", "brittle")


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"player": {"parts": ("FIN (Tail) [D6]",)}}, "Player 1: Cannot read the part 'FIN"),
        ({"player": {"parts": (MAGNET, MAGNET)}}, "Player 1: .* both need the Arm slot"),
        ({"player": {"spares": (MAGNET,) * 4}}, "allow 3 spares, and there are 4"),
        ({"heap": (MAGNET,), "house": House(salvage=False)}, "'salvage' is off"),
        ({"specials": (SpecialSetup("Wears on odds only"),)}, "already in the table"),
        ({"specials": (SpecialSetup("a [b]"),)}, "square bracket"),
        ({"part_names": (NameSetup("[x]", "arm"),)}, "square bracket"),
    ],
)
def test_an_illegal_table_file_is_refused(setup, message):
    with pytest.raises(Refusal, match=message):
        table(**setup)


def test_a_table_written_out_keeps_wear_harm_and_salvage():
    play = Play(MAGNET, spares=("LAMP (Head) [D4, cannot be repaired]",), heap=(MAGNET,))
    play.retry(1).do(do.Hit(ONE), 6, 20, do.NoRetry(), do.NewDroid(TWO))
    again = Play(setup=GAME.setup_of(play.state)).state
    assert (again.players, again.heap) == (play.state.players, play.state.heap)


def test_players_come_go_and_are_renamed():
    play = Play().do(do.Leave(ONE), do.Arrive("Late"), do.SetName(TWO, "Second"), do.NameDroid(TWO, "Rivet"))
    assert GAME.players(play.state) == {ONE: "Late", TWO: "Second"}
    assert (play.droid.status, play.state.droid(TWO).name) == ("building", "Rivet")
    with pytest.raises(Refusal, match="at least one player"):
        play.do(do.Leave(ONE), do.Leave(TWO))
    with pytest.raises(Refusal, match="six players at most"):
        play.do(*[do.Arrive()] * 6)
