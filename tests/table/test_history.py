import asyncio

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table import journal
from bodyparts.table.commands import GM, PUBLIC
from bodyparts.table.errors import Forbidden, Malformed
from bodyparts.table.mistakes import GameFault
from tests.hosting import seat


def labels(table):
    return [choice["label"] for choice in table.view(GM)["choices"] if choice["command"]["do"] in ("undo", "redo")]


def eyes(table):
    return table.state["parts"]["eyes"]["target"]


def scraps(table, n):
    return table.state["players"][f"player-{n}"]["scraps"]


def test_undo_and_redo_are_named_and_each_is_a_new_revision(table):
    assert labels(table) == []
    first = table.do("set-target", part="eyes", target=5)
    assert labels(table) == ["Undo: Set Eyes to 5"]
    assert (table.do("undo"), eyes(table), labels(table)) == (first + 1, 3, ["Redo: Set Eyes to 5"])
    assert (table.do("redo"), eyes(table)) == (first + 2, 5)


def test_a_new_step_replaces_what_was_undone_but_the_journal_keeps_it(table):
    table.do("set-target", part="eyes", target=5)
    table.do("undo")
    table.do("set-target", part="eyes", target=6)
    with pytest.raises(Refusal, match="nothing to redo"):
        table.do("redo")
    table.do("undo")
    assert eyes(table) == 3
    with table.host.save.reading() as saved:
        assert [kept.abandoned for kept in saved.exported_steps()] == [False, True, False]


def test_undo_reaches_as_far_as_states_are_kept(table, monkeypatch):
    monkeypatch.setattr(journal, "UNDO_DEPTH", 3)
    for day in range(2, 8):
        table.do("set-day", day=day)
    for _ in range(3):
        table.do("undo")
    assert table.state["day"] == 4
    with pytest.raises(Refusal, match="no further"):
        table.do("undo")


def test_a_misread_is_corrected_in_one_step_and_the_source_is_kept(table):
    table.do("set-target", part="eyes", target=5)
    table.do("use", part="eyes")
    table.do("roll", faces=[6])
    table.do("correct", faces=[2])
    table.do("correct", faces=[1])
    assert (eyes(table), table.state["attempt"]["face"]) == (5, 1)
    table.do("force")
    with pytest.raises(Refusal, match="last step"):
        table.do("correct", faces=[3])
    for _ in range(4):
        table.do("undo")
    table.do("roll")
    assert table.host.table.undo_window.past[0].source == "software"


def test_undo_passes_over_a_note_which_stays_delivered_and_paid_for(table):
    table.do("set-target", part="eyes", target=5)
    table.do("note", seat(1), to="player-2", text="x" * 41)
    table.do("undo")
    assert (eyes(table), scraps(table, 1), len(table.view(seat(2))["notes"])) == (3, 9, 1)
    table.do("redo")
    table.restart()
    assert (eyes(table), scraps(table, 1), scraps(table, 2)) == (5, 9, 12)


def test_a_card_never_goes_below_nothing(table):
    table.do("set-scraps", player="player-1", scraps=1)
    table.do("sleep")
    table.do("note", seat(1), to="player-2", text="x" * 100)
    table.do("undo")
    assert scraps(table, 1) == 0


def test_a_repeated_id_is_applied_once_even_after_a_restart(table):
    revision = table.do("rest", hours=1, id="a")
    table.restart()
    assert table.do("rest", hours=1, id="a") == revision
    assert table.state["resting_hours"] == 1
    assert table.do("spend-card", seat(1), player="player-1", id="a") > revision


def test_a_stale_revision_is_refused(table):
    revision = table.do("set-day", day=2, revision=table.view()["revision"])
    with pytest.raises(Refusal, match="moved on"):
        table.do("set-day", day=3, revision=revision - 1)


def test_of_two_rivals_one_wins(table):
    async def race():
        uses = (table.host.submit(GM, {"do": "use", "part": part}) for part in ("eyes", "hair"))
        return await asyncio.gather(*uses, return_exceptions=True)

    won, lost = table.run(race())
    assert (won, type(lost), table.state["attempt"]["part"]) == (2, Refusal, "eyes")


@pytest.mark.parametrize(
    ("viewer", "command"),
    [
        (PUBLIC, {"do": "use", "part": "eyes"}),
        (seat(1), {"do": "use", "part": "eyes"}),
        (seat(1), {"do": "broadcast", "player": "player-2"}),
        (seat(1), {"do": "undo"}),
        (seat(1), {"do": "rest", "hours": 8}),
        (seat(1), {"do": "repair", "part": "hair"}),
        (GM, {"do": "note", "to": "player-1", "text": "hello"}),
    ],
)
def test_each_sends_only_their_own(table, viewer, command):
    with pytest.raises(Forbidden):
        table.send(command, viewer)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ([], "JSON object"),
        ({}, 'needs "do"'),
        ({"do": "forse"}, "Did you mean 'force'"),
        ({"do": "rest"}, "hours is missing"),
        ({"do": "rest", "huors": 8}, "Did you mean 'hours'"),
        ({"do": "rest", "hours": 169}, "from 1 to 168"),
        ({"do": "rest", "hours": True}, "whole number"),
        ({"do": "rest", "hours": float("nan")}, "whole number"),
        ({"do": "roll", "faces": [7]}, "one face from 1 to 6"),
        ({"do": "roll", "faces": [0]}, r"faces\[1\]"),
        ({"do": "roll", "faces": [1, 2]}, "one face"),
        ({"do": "roll", "faces": []}, "empty"),
        ({"do": "undo", "revision": "1"}, "revision"),
        ({"do": "set-name", "player": "player-1", "name": "\x1b[2J"}, "control character"),
    ],
)
def test_a_malformed_command_says_why_and_changes_nothing(table, command, cause):
    table.do("use", part="eyes")
    before = table.view(GM)
    with pytest.raises(Malformed, match=cause):
        table.send(command)
    assert table.view(GM) == before


def test_cancel_is_only_before_the_dice_fall(table):
    table.do("use", part="eyes")
    table.do("roll", seat(2), faces=[1])
    with pytest.raises(Refusal, match="No roll is awaited"):
        table.do("cancel", seat(2))


def test_a_game_that_cannot_show_a_state_does_not_save_it(table, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(type(table.host.table.game), "stations", lambda *_: 1 / 0)
        with pytest.raises(GameFault, match="ZeroDivisionError"):
            table.do("set-day", day=2)
    table.restart()
    assert table.state["day"] == 1
