"""Whatever destroys something names it first, and the story says what went."""

import pytest

from tests.games.droids.play import ONE, TWO, Play, do, names

MAGNET, CLAW, STILTS, HUSK = "MAGNET (Arm, B1) [D8]", "CLAW (Arm) [D6]", "STILTS (Leg) [D10]", "HUSK (Arm) [Scrap]"
FULL_HEAP = ("OLDEST (Head) [D4]", *[CLAW] * 11)
OVERFLOW = "The heap is full, so OLDEST will be lost."


def test_replacing_a_droid():
    play = Play(MAGNET)
    assert play.form("new-droid", ONE).warning == "Tinpot and all its parts will be lost."
    assert play.do(do.NewDroid(ONE)).step.label == "Player 1 began a new droid in place of Tinpot"
    assert play.do(do.WriteParts(ONE, CLAW)).form("new-droid", ONE).warning == "This droid will be lost, with CLAW."


@pytest.mark.parametrize(("heap", "warning"), [((), ""), (FULL_HEAP, OVERFLOW)])
def test_replacing_a_wreck_asks_only_if_its_parts_would_push_others_off_the_heap(heap, warning):
    assert Play(MAGNET, heap=heap).do(do.SetScore(ONE, "body", 0)).form("new-droid", ONE).warning == warning


def test_a_player_leaving():
    play = Play()
    assert play.form("leave", player=TWO).warning == "Player 2 leaves for good, and Flicker is deleted."
    assert play.do(do.Leave(TWO)).step.label == "Player 2 left with Flicker"


def test_leaving_the_heap():
    play = Play(heap=(MAGNET, CLAW, STILTS))
    assert play.form("clear-heap").warning == "MAGNET, CLAW and STILTS will be lost."
    assert play.do(do.ClearHeap()).step.label.endswith("with MAGNET, CLAW and STILTS")


@pytest.mark.parametrize("verb", ["salvage", "drop"])
def test_adding_to_a_full_heap(verb):
    assert Play(spares=(STILTS,), heap=FULL_HEAP).form(verb).warning == OVERFLOW
    assert not Play(spares=(STILTS,), heap=FULL_HEAP[1:]).form(verb).confirm


def test_a_typed_list_that_could_overflow_the_heap():
    assert not Play().form("add-salvage").confirm
    assert "is full" in Play(heap=FULL_HEAP).form("add-salvage").warning
    play = Play(heap=FULL_HEAP[:-1])
    warning = play.form("add-salvage").warning
    assert warning.startswith("The heap has room for 1 more.") and warning.endswith("starting with OLDEST.")
    assert play.do(do.AddSalvage(f"{MAGNET}\n{STILTS}")).step.label.endswith("so OLDEST fell off")


@pytest.mark.parametrize(
    ("old", "part", "warning", "spares"),
    [
        (HUSK, "claw", "HUSK is Scrap, and will be thrown away.", ["SPARE"]),
        (MAGNET, "claw", "There is no room for MAGNET, so it goes on the heap.", ["SPARE"]),
        (MAGNET, "spare", "", ["MAGNET"]),
    ],
)
def test_fitting_over_a_part(old, part, warning, spares):
    play = Play(old, spares=("SPARE (Arm) [D4]",), heap=FULL_HEAP, house={"spares": 1})
    assert play.form("fit", ONE, part=part).warning == warning
    assert names(play.do(do.Fit(ONE, part)).droid.spares) == spares and play.state.heap[0].name == "OLDEST"


def test_taking_a_part_off():
    assert not Play(MAGNET).form("remove", ONE, slot="arm").confirm
    assert "HUSK is Scrap" in Play(HUSK).form("remove", ONE, slot="arm").warning
    assert Play(MAGNET, heap=FULL_HEAP, house={"spares": 0}).form("remove", ONE, slot="arm").warning.endswith(OVERFLOW)


def test_the_gm_deleting_or_replacing_a_part():
    play = Play(MAGNET, STILTS).do(do.SetScore(ONE, "body", 1))
    assert play.form("clear-slot", player=ONE, slot="leg").warning == "Tinpot loses STILTS for good."
    assert play.form("clear-slot", player=ONE, slot="arm").warning == "Tinpot loses MAGNET for good, and stops."
    assert play.form("set-parts", player=ONE).warning.endswith("Tinpot has MAGNET and STILTS.")
    assert "in place of MAGNET" in play.do(do.SetParts(ONE, CLAW)).step.label


def test_a_retry_that_can_scrap_its_part():
    retries = Play(MAGNET, "Y (Leg) [D20]").fail().offered("retry")
    assert [each.warning for each in retries] == ["", "Y may become Scrap, beyond repair."]


def test_a_blow_out_and_a_retry_that_can_stop_the_droid():
    play = Play("X (Arm, B2) [D20]", house={"blow_out": True}).do(do.SetScore(ONE, "body", 2)).fail("mind")
    assert not play.form("weigh").warning
    assert play.do(do.Weigh("arm")).form("retry").warning == "If X becomes Scrap, Tinpot stops."
    assert play.form("blow-out").warning == "X becomes Scrap, and Tinpot loses d4 SPARK."


def test_offers_say_what_they_mean_as_data():
    play = Play(MAGNET, "Y (Leg) [D20]")
    assert (play.form("save").chance, play.form("save").subject) == (0.5, "body")
    retries = [(each.subject, each.tone, each.chance) for each in play.fail().offered("retry")]
    assert retries == [("arm", "risky", 1.0), ("leg", "danger", 0.5)]
