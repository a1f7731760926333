"""`correct` reaches the last roll past later steps that it does not disturb."""

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import journal
from bodyparts.table.commands import GM
from tests.hosting import seat


@pytest.fixture
def rolled(parlour):
    parlour.do("throw")
    parlour.do("roll", faces=[4])
    return parlour


def test_later_steps_are_replayed_with_their_own_dice_as_one_step_to_undo(rolled):
    rolled.do("gamble")
    rolled.do("spend", points=2)
    score = rolled.state["score"]
    assert rolled.view(GM)["correction"]["label"] == "Correct: Rolled 4"
    rolled.do("correct", faces=[6])
    assert (rolled.state["score"], rolled.changes[-1].label) == (score + 2, "Corrected: Rolled 6")
    rolled.do("spend", points=1)
    rolled.restart()
    rolled.do("correct", faces=[3])
    assert rolled.state["score"] == score - 2
    rolled.do("undo")
    assert rolled.state["score"] == score + 1


@pytest.mark.parametrize(
    ("points", "face", "why"),
    [
        (3, 2, r"'Spent 3' would no longer apply \(There is not enough for that\)"),
        (3, 3, "'Spent 3' would become 'Spent everything'"),
    ],
)
def test_a_later_step_that_would_fail_or_read_otherwise_is_named(rolled, points, face, why):
    rolled.do("spend", points=points)
    before = rolled.view(GM)
    with pytest.raises(Refusal, match=why):
        rolled.do("correct", faces=[face])
    assert rolled.view(GM) == before


def test_a_later_step_that_would_have_had_another_cost_is_named(rolled, monkeypatch):
    game = rolled.host.table.game
    step = game.step
    monkeypatch.setattr(game, "step", lambda *args: (lambda made: type(made)(made.state, "Done"))(step(*args)))
    rolled.do("spend", points=1)
    with pytest.raises(Refusal, match="would not be the choice that was made"):
        rolled.do("correct", faces=[1])


def test_notes_are_paid_for_in_their_order_and_people_keep_their_phones(rolled):
    cy = rolled.join(3)
    rolled.do("note", rolled.phone(cy), to="player-1", text="123")
    rolled.do("restock")
    rolled.do("note", rolled.phone(cy), to="player-1", text="12")
    rolled.do("leave", player="player-2")
    rolled.do("note", rolled.phone(cy), to="player-1", text="1")
    rolled.do("correct", faces=[1])
    assert rolled.state == {"score": 1, "stamps": {"Ann": 100, "Cy": 97, "Di": 100}}
    assert len(rolled.view(rolled.phone(cy))["notes"]) == 3


def test_another_players_broadcast_does_not_take_the_chance_away_or_start_again(table):
    table.do("use", part="eyes")
    table.do("roll", faces=[5])
    table.do("broadcast", seat(1), player="player-1")
    table.wait(10)
    table.do("pause")
    table.do("correct", faces=[6])
    assert table.view()["countdown"] == {"player": "player-1", "remaining_ms": 20_000, "running": False}
    assert table.view()["countdown_name"].startswith("Player 1")


def test_it_reaches_no_further_back_than_the_story_or_the_stored_states(rolled, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 2)
    for _ in range(journal.STORY_LENGTH - 2):
        rolled.do("restock")
    with pytest.raises(Refusal, match="too far back"):
        rolled.do("correct", faces=[1])
    rolled.do("restock")
    assert rolled.view(GM)["correctable"] is None
    with pytest.raises(Refusal, match="no recent roll"):
        rolled.do("correct", faces=[1])
