"""The HTTP routes, as an outside program meets them."""

import tomllib

import pytest

from bodyparts.table.commands import GM
from bodyparts.web import limits
from tests.hosting import GAMES
from tests.web.serving import at_once

USE = {"do": "use", "part": "eyes"}
GM_ROUTES = [
    ("/api/adventure", None),
    ("/api/adventure", {}),
    ("/api/adventure/from-toml", {}),
    ("/api/adventure/to-toml", {}),
    *((f"/api/{path}", None) for path in ("games", "games/aliens", "table", "saves", "export", "recap", "console")),
    ("/api/recap.html", None),
    ("/api/join.svg", None),
    *((f"/api/{path}", {}) for path in ("host", "saves", "table/to-toml", "table/from-toml")),
]


def test_a_player_joins_and_plays(served):
    token = served.ask("/api/seats", {"code": f" {served.join_code.lower()} ", "player": "Player 2"}).json["token"]
    assert served.ask("/api/commands", USE, token).json == {"revision": 2}
    assert served.ask("/api/view", token=token).json["player"] == "player-2"
    public = served.ask("/api/view").json
    assert (public["prompt"]["sides"], public["choices"]) == (6, [])
    assert [seat["player"] for seat in served.ask("/api/seats").json["seats"] if seat["taken"]] == ["player-2"]


def test_of_those_who_reach_for_one_seat_one_gets_it(served):
    replies = at_once(lambda: served.ask("/api/seats", {"code": served.join_code, "player": "player-1"}), 24)
    assert sorted(reply.status for reply in replies) == [200] + [409] * 23


def test_each_kind_of_refusal_has_its_status_and_a_sentence(served):
    tokens = {"gm": served.gm_token, "eyes": served.sit(2), "hair": served.sit(1), "stranger": "é", None: None}
    cases = [
        (400, "gm", b"{"),
        (400, "gm", b""),
        (400, "gm", b"\xff\xfe"),
        (413, "gm", b"[" * 50_000),
        (400, "gm", b'{"do": "\\ud800"}'),
        (400, "gm", []),
        (400, "gm", {"do": "dance"}),
        (400, "gm", {"do": "rest", "hours": 0}),
        (401, None, USE),
        (401, "stranger", USE),
        (403, "hair", USE),
        (403, "eyes", {"do": "undo"}),
        (403, "eyes", {"do": "repair"}),
        (403, "eyes", {"do": "broadcast", "player": "player-1"}),
        (403, "gm", {"do": "note", "to": "player-1", "text": "Hello"}),
        (409, "gm", {"do": "force"}),
        (409, "eyes", {**USE, "revision": 0}),
        (413, "gm", b" " * (limits.LARGEST_BODY + 1)),
    ]
    for status, who, body in cases:
        reply = served.ask("/api/commands", body, tokens[who])
        assert (reply.status, list(reply.json)) == (status, ["error"]), (who, str(body)[:60])
    assert served.view()["revision"] == 1
    assert [served.ask(path).status for path in ("/api/nothing", "/api/commands", "/api/live")] == [404, 405, 400]
    assert served.ask("/api/view", token="stale").status == 401


def test_a_body_of_unstated_length_has_the_same_limit(served):
    chunk = b" " * (limits.LARGEST_BODY + 1)
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(chunk), chunk)
    assert served.ask("/api/commands", body, served.gm_token, headers={"Transfer-Encoding": "chunked"}).status == 413


def test_a_full_disk_is_503_and_changes_nothing(served, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("bodyparts.table.journal.Journal.commit", full)
        reply = served.ask("/api/commands", USE, served.gm_token)
    assert (reply.status, served.view()["revision"]) == (503, 1)
    assert "No space" in reply.json["error"]


def test_a_retry_applies_once_even_after_a_restart(served):
    token, note = served.sit(1), {"do": "note", "to": "player-2", "text": "Duck", "id": "a"}
    assert {reply.json["revision"] for reply in at_once(lambda: served.ask("/api/commands", note, token), 8)} == {2}
    served.restart()
    assert served.ask("/api/commands", note, token).json == {"revision": 2}
    assert served.state["players"]["player-1"]["scraps"] == 11


def test_the_gms_routes_are_the_gms_alone(served):
    seat = served.sit(1)
    for path, body in GM_ROUTES:
        assert [served.ask(path, body, token).status for token in (None, seat)] == [401, 403], path


def test_no_route_is_open_by_oversight(served):
    paths = {resource.canonical for resource in served.server.app.router.resources()}
    guarded = {path.replace("aliens", "{name}") for path, _ in GM_ROUTES}
    anyones = {"/api/view", "/api/commands", "/api/seats", "/api/live", "/api/tunes"}
    anyones |= {"/api/previously", "/api/recap/notes", "/api/lobby", "/api/how-to-play"}
    assert {path for path in paths if path.startswith("/api/")} == guarded | anyones


def test_a_freed_seat_loses_its_token_and_its_notes(served):
    first, friend = served.sit(1), served.sit(2)
    served.ask("/api/commands", {"do": "note", "to": "player-1", "text": "For the first holder"}, friend)
    old_code = served.join_code
    for command in ({"do": "free-seat", "player": "player-1"}, {"do": "new-code"}):
        assert served.ask("/api/host", command, served.gm_token).status == 200
    assert served.ask("/api/view", token=first).status == 401
    assert served.ask("/api/seats", {"code": old_code, "player": "player-1"}).status == 403
    assert served.ask("/api/view", token=served.sit(1)).json["notes"] == []
    assert len(served.ask("/api/view", token=friend).json["notes"]) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_table_goes_from_the_form_to_a_file_and_back_into_play(served, game):
    def gm(path, body=None):
        reply = served.ask(path, body, served.gm_token)
        assert reply.status == 200, reply.body
        return reply

    offered = gm(f"/api/games/{game}?players=3").json
    table = offered["table"]
    assert "$defs" in offered["schema"]
    table["players"][0]["name"] = "Zoë"
    file = gm("/api/table/to-toml", table).body
    assert tomllib.loads(file.decode())["game"] == game
    as_windows_saves_it = b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n")
    assert gm("/api/table/from-toml", as_windows_saves_it).json == table
    gm("/api/host", {"do": "new-game", "game": game, "table": table, "name": "Friday"})
    assert served.view()["players"]["player-1"] == gm("/api/table").json["players"][0]["name"] == "Zoë"
    assert [game, "Friday"] in [[save["game"], save["name"]] for save in gm("/api/saves").json["saves"]]


def test_a_save_is_exported_imported_and_resumed(served):
    served.do("set-target", part="eyes", target=5)
    export = served.ask("/api/export", token=served.gm_token).body
    served.do("repair")
    assert served.ask("/api/saves", export, served.gm_token).status == 409
    assert served.ask("/api/saves?name=Copy", export, served.gm_token).json == {"game": "aliens", "name": "Copy"}
    served.manage("open-save", game="aliens", name="Copy")
    assert (served.view(GM)["host"]["save"], served.state["parts"]["eyes"]["target"]) == ("Copy", 5)
    assert served.ask("/api/recap?name=Game+1", token=served.gm_token).body.count(b"\n- ") == 3


def test_a_mistake_in_a_library_request_is_named(served):
    for path, body, words in [
        ("/api/games/alien", None, "Did you mean 'aliens'"),
        ("/api/games/aliens?players=9", None, "2 to 6 players"),
        ("/api/games/aliens?players=few", None, "whole number"),
        ("/api/export?name=Nothing", None, "no save 'Nothing'"),
        ("/api/table/from-toml", "race = “zb”".encode(), "line 1: curly quotes"),
        ("/api/table/to-toml", [], "JSON object"),
        ("/api/saves", {}, "not an exported save"),
    ]:
        assert words in served.ask(path, body, served.gm_token).json["error"]
