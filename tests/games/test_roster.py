"""Arriving, leaving, names and sitting out, which every game of ours has from the kit."""

from contextlib import closing

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM
from bodyparts.table.errors import Forbidden
from tests.hosting import GAMES, Hosting, seat


@pytest.fixture(params=GAMES)
def table(request, tmp_path):
    with closing(Hosting(tmp_path, request.param, GAMES[request.param].ready_made(4))) as hosting:
        yield hosting


def names(table):
    return table.view()["players"]


def test_a_player_gives_their_own_name_and_nobody_elses(table):
    table.do("introduce", seat(2), name="Zoë")
    assert names(table)["player-2"] == "Zoë"
    with pytest.raises(Forbidden):
        table.do("introduce", GM, name="Boss")
    with pytest.raises(Forbidden):
        table.do("rename-player", seat(2), player="player-1", name="Fool")


@pytest.mark.parametrize("typed", ["zoë", " ZOË ", "Zoe\u0308", "Zo\u200bë", "Ｚｏë"])
def test_no_two_players_take_one_name(table, typed):
    table.do("introduce", seat(2), name="Zoë")
    table.do("introduce", seat(2), name="ZOË")
    for verb, sender, fields in (
        ("introduce", seat(1), {}),
        ("arrive", GM, {}),
        ("rename-player", GM, {"player": "player-3"}),
    ):
        with pytest.raises(Refusal, match="already called"):
            table.do(verb, sender, name=typed, **fields)


def test_a_player_sits_out_and_returns_with_their_character_after_a_restart(table):
    before = table.view()
    table.do("sit-out", player="player-2")
    assert "player-2" not in names(table) and table.view()["away"] == {"player-2": "Player 2"}
    assert len(table.host.table.game.setup_of(table.host.table.state).players) == 4
    table.restart()
    table.do("come-back", player="player-2")
    assert (table.view()["state"], table.view()["stations"]) == (before["state"], before["stations"])


def test_a_kept_seat_and_name_are_given_to_nobody_else(table):
    table.do("sit-out", player="player-2")
    with pytest.raises(Refusal, match="already called"):
        table.do("arrive", name="Player 2")
    table.do("arrive", name="Late")
    assert names(table)["player-5"] == "Late"
    table.do("leave", player="player-2")
    table.do("arrive")
    assert (names(table)["player-2"], table.view()["away"]) == ("Player 2", {})


def test_the_last_players_have_to_stay(table):
    least = table.host.table.game.player_counts[0]
    for n in range(4, least, -1):
        table.do("leave", player=f"player-{n}")
    for verb in ("leave", "sit-out"):
        with pytest.raises(Refusal, match="has to stay"):
            table.do(verb, player="player-1")


def test_renaming_opens_on_the_picked_players_own_name(table):
    game, state = table.host.table.game, table.host.table.state
    [form] = (
        each for each in game.choices(state, None) if each.command["do"] == game.roster.renaming.__struct_config__.tag
    )
    assert form.answered("player", "player-3").command["name"] == "Player 3"
