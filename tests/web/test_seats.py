"""Joining, returning and leaving, as a phone does them."""

from bodyparts.gamekit import Step
from tests.hosting import seat
from tests.web.sockets import following

CLAIM = "a-long-random-claim-id"


def claim(served, n, **more):
    return served.ask("/api/seats", {"code": served.join_code, "player": f"player-{n}", **more})


def taken(served):
    return [each["player"] for each in served.ask("/api/seats").json["seats"] if each["taken"]]


def test_a_claim_whose_reply_was_lost_can_be_repeated_or_changed(served):
    token = claim(served, 1, id=CLAIM).json["token"]
    served.restart()
    assert claim(served, 1, id=CLAIM).json == {"token": token}
    assert [claim(served, 1, **more).status for more in ({}, {"id": CLAIM.upper()}, {"id": "1"})] == [409, 409, 400]
    assert (claim(served, 2, id=CLAIM).status, taken(served)) == (200, ["player-2"])


def test_a_claim_is_refused_if_the_seat_has_become_someone_elses(served):
    person = served.ask("/api/seats").json["seats"][1]["person"]
    served.do("leave", player="player-2")
    served.do("arrive", name="Zed")
    reply = claim(served, 2, person=person)
    assert (reply.status, reply.json["error"]) == (409, "That has changed. The seat is now that of Zed.")


def test_a_player_gives_up_the_wrong_seat(served):
    token = served.sit(1)
    replies = [served.ask("/api/seats", token=each, method="DELETE") for each in (None, served.gm_token, token, token)]
    assert ([reply.status for reply in replies], taken(served)) == ([401, 403, 200, 401], [])


def test_a_new_phone_waits_and_is_admitted_and_the_old_one_is_told(served):
    token = served.sit(2)
    served.do("note", seat(1), to="player-2", text="Duck")
    asked = claim(served, 2, returning=True)
    assert (asked.status, claim(served, 3, returning=True).status) == (202, 200)
    assert served.ask("/api/commands", {"do": "use", "part": "eyes"}, asked.json["token"]).status == 403
    with following(served.local, token) as old, following(served.local, asked.json["token"]) as new:
        assert (old.receive()["standing"], new.receive()["standing"]) == ("seated", "waiting")
        admit = served.ask("/api/view", token=served.gm_token).json["host"]["choices"][0]
        command = admit["command"] | {"fingerprint": admit["fingerprint"]}
        assert served.ask("/api/host", command, served.gm_token).status == 200
        assert new.until(lambda view: view["player"])[-1]["notes"][0]["text"] == "Duck"
        assert "another phone" in old.until(lambda message: "error" in message)[-1]["error"]
        assert old.receive() == 4401
    assert served.ask("/api/view", token=token).status == 401


def test_a_leavers_open_socket_never_shows_the_newcomers_notes(served):
    with following(served.local, served.sit(2)) as phone:
        phone.receive()
        served.do("leave", player="player-2")
        served.do("arrive", name="Zed")
        served.do("note", seat(1), to="player-2", text="For Zed")
        served.do("undo")
        served.do("undo")
        assert [phone.receive()["player"] for _ in range(5)] == [None, None, None, None, "player-2"]
        assert b"For Zed" not in phone.heard


def test_a_stale_choice_is_409_and_a_games_mistake_is_a_500_that_names_it(served, monkeypatch):
    served.do("set-day", day=2)
    undo = served.ask("/api/view", token=served.gm_token).json["choices"][0]
    served.do("set-day", day=3)
    stale = served.ask("/api/commands", undo["command"] | {"fingerprint": undo["fingerprint"]}, served.gm_token)
    assert (stale.status, "It is now: Undo: " in stale.json["error"]) == (409, True)
    monkeypatch.setattr(type(served.host.table.game), "step", lambda _, state, *__: Step(state, "Hush", countdown=60))
    failed = served.ask("/api/commands", {"do": "sleep"}, served.gm_token)
    assert (failed.status, "Step.countdown" in failed.json["error"]) == (500, True)
