import json

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM, PUBLIC
from bodyparts.table.errors import Forbidden
from bodyparts.table.saves import list_saves
from tests.hosting import GAMES, Hosting, seat


def claim(table, n, code=None):
    return table.run(table.host.claim(code or table.host.keys.join_code, f"player-{n}"))


def test_the_ready_made_table_and_its_view(table):
    view = table.view()
    assert (view["version"], view["game"], view["prompt"], view["countdown"], view["choices"]) == (
        1,
        "aliens",
        None,
        None,
        [],
    )
    assert (
        view["stations"][1].items()
        >= {"n": 2, "title": "Eyes", "value": "3", "detail": "X-ray vision", "light": "on"}.items()
    )
    owners = [(key, part["player"]) for key, part in view["state"]["parts"].items()]
    parts = ["hair", "eyes", "left-arm", "right-arm", "left-leg", "right-leg"]
    assert owners == [(part, f"player-{n}") for n, part in enumerate(parts, 1)]


def test_the_gms_choices_cover_every_seats_except_what_only_a_seat_may_send(table):
    theirs = [choice for n in range(1, 7) for choice in table.view(seat(n))["choices"]]
    gms = table.view(GM)["choices"]
    assert {choice["command"]["do"] for choice in theirs if choice not in gms} == {"note", "introduce"}


def test_a_note_is_in_two_views_and_the_gm_sees_only_that_it_went(table):
    table.do("note", seat(1), to="player-2", text="the dog knows")
    viewers = [PUBLIC, GM, *map(seat, range(1, 7))]
    assert [viewer for viewer in viewers if "dog knows" in json.dumps(table.view(viewer))] == [seat(1), seat(2)]
    assert table.view(GM)["notes"] == [
        {"id": 2, "sender": "player-1", "to": "player-2", "cost": 1, "sender_name": "Player 1", "to_name": "Player 2"}
    ]


@pytest.mark.parametrize("to", ["player-1", "player-9"])
def test_a_note_goes_to_one_other_player(table, to):
    with pytest.raises(Refusal, match="one other player"):
        table.do("note", seat(1), to=to, text="hello")


def test_a_seat_is_taken_once_with_the_code_however_it_is_typed(table):
    with pytest.raises(Forbidden):
        claim(table, 1, "WRONG")
    token = claim(table, 1, f" {table.host.keys.join_code.lower()} ")
    assert table.host.keys.holder(token) == seat(1)
    with pytest.raises(Refusal, match="taken"):
        claim(table, 1)


def test_a_freed_seat_loses_its_token_and_its_notes(table):
    token = claim(table, 2)
    table.do("note", seat(1), to="player-2", text="old")
    table.manage("free-seat", player="player-2")
    table.do("note", seat(1), to="player-2", text="new")
    assert table.host.keys.holder(token) is None
    assert [note["text"] for note in table.view(seat(2))["notes"]] == ["new"]


def test_a_new_game_keeps_the_old_with_the_tokens_and_a_growing_revision(table):
    token, revisions = claim(table, 1), [table.do("set-day", day=7)]
    table.manage("new-game", game="aliens", players=2)
    revisions += [table.view()["revision"], table.do("set-day", day=2)]
    table.restart("droids")
    revisions.append(table.view()["revision"])
    table.manage("open-save", game="aliens", name="GAME 1")
    revisions.append(table.view()["revision"])
    assert revisions == sorted(set(revisions))
    assert (table.state["day"], table.host.keys.holder(token)) == (7, seat(1))
    assert [(save.game, save.name) for save in list_saves(table.folder)] == [
        ("aliens", "Game 1"), ("aliens", "Game 2"), ("droids", "Game 1"),
    ]  # fmt: skip


def test_without_a_game_named_the_last_one_resumes(table):
    table.manage("open-save", game="droids")
    table.restart()
    assert table.view()["game"] == "droids"


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"game": "aliens", "name": "game 1"}, "already a save"),
        ({"game": "aliens", "players": 1}, "2 to 6 players"),
        ({"game": "alien"}, "Did you mean 'aliens'"),
        ({"game": "aliens", "table": {"players": []}}, "players must not be empty"),
        ({"game": "aliens", "name": "../.."}, "letter or a digit"),
    ],
)
def test_a_new_game_that_cannot_start_leaves_the_old_one_playing(table, fields, why):
    with pytest.raises(Refusal, match=why):
        table.manage("new-game", **fields)
    assert (table.do("set-day", day=2), len(list_saves(table.folder))) == (2, 1)


def test_a_table_file_that_differs_from_the_save_is_reported_and_not_used(table):
    table.restart(setup=GAMES["aliens"].ready_made())
    assert table.host.health.faults == {}
    table.restart(setup=GAMES["aliens"].ready_made(2))
    assert "differs" in table.host.health.faults["save"]
    assert len(table.state["players"]) == 6


def test_a_second_host_is_turned_away(table):
    with pytest.raises(Refusal, match="already running"):
        Hosting(table.folder)
