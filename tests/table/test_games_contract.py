"""What the table does for any game: its secrets, its older states, its mistakes and its verbs."""

import json

import pytest
from msgspec.structs import replace

from bodyparts.gamekit import Command, Countdown, Step
from bodyparts.table import commands, transfer
from bodyparts.table.commands import GM, PUBLIC
from bodyparts.table.mistakes import GameFault
from tests.hosting import seat
from tests.table.parlour import Parlour, games_with


def test_a_secret_is_only_in_the_views_that_it_names(parlour):
    parlour.do("deal", player="player-2", role="wolf")
    parlour.do("undo")
    parlour.do("redo")
    parlour.restart()
    viewers = [PUBLIC, GM, *map(seat, range(1, 5))]
    assert [viewer for viewer in viewers if "wolf" in json.dumps(parlour.view(viewer))] == [GM, seat(2)]
    assert [parlour.view(viewer)["story"][-1]["label"] for viewer in viewers[:4]] == [
        "A role was dealt", "Bob is the wolf", "A role was dealt", "You are the wolf",
    ]  # fmt: skip
    assert parlour.view(seat(2))["state"]["roles"] == {"Bob": "wolf"}
    assert "wolf" not in json.dumps(parlour.view(GM)["choices"]) + repr(parlour.changes)
    assert parlour.changes[0].events[0].kind == "step"
    save = parlour.host.save
    assert "wolf" not in transfer.recap(save, parlour.host.table.game)
    assert b"the wolf" not in transfer.export(save)
    assert b"You are the wolf" in transfer.export(save, with_notes=True)


def test_secret_wording_follows_its_person_and_is_not_for_the_seats_next_phone(parlour):
    bob = parlour.join(2)
    parlour.do("deal", player="player-2", role="wolf")
    parlour.do("leave", player="player-1")
    assert "You are the wolf" in json.dumps(parlour.view(parlour.phone(bob))["story"])
    assert "wolf" not in json.dumps(parlour.view(seat(2)))
    parlour.manage("free-seat", player="player-1")
    assert "wolf" not in json.dumps(parlour.view(parlour.phone(parlour.join(1)))["story"])


def test_a_briefing_is_for_its_viewer(parlour, monkeypatch):
    monkeypatch.setattr(Parlour, "briefing", lambda _, __, viewer: [f"For {viewer}"])
    parlour.do("restock")
    assert [parlour.view(each).get("briefing") for each in (PUBLIC, GM, seat(1))] == [
        None,
        ["For gm"],
        ["For player-1"],
    ]


@pytest.mark.parametrize(("text", "length"), [("👨‍👩‍👧‍👦" * 3, 3), ("🇳🇿" * 11, 11), ("a\nb", 3)])
def test_a_note_is_as_long_as_its_writer_sees_it(parlour, text, length):
    parlour.do("note", seat(1), to="player-2", text=text)
    assert parlour.view(GM)["notes"][0]["cost"] == length


class Third(Parlour):
    state_version = 3

    def migrate(self, stored, version):
        return stored | {"score": stored["score"] * 10 + version}


def test_an_older_state_is_migrated_one_version_at_a_time_and_only_once(parlour):
    parlour.do("throw")
    parlour.do("roll", faces=[4])
    old = transfer.export(parlour.host.save).decode()
    parlour.games = games_with(Third())
    parlour.restart()
    parlour.do("spend", points=2)
    parlour.restart()
    assert parlour.state["score"] == 410
    parlour.do("undo")
    assert parlour.state["score"] == 412
    for name, export in (("Old", old), ("Mixed", transfer.export(parlour.host.save).decode())):
        transfer.import_save(parlour.folder, parlour.games, export, name)
        parlour.manage("open-save", game="parlour", name=name)
        assert parlour.state["score"] == 412
    parlour.manage("new-game", game="parlour")
    assert parlour.state["score"] == 0


def test_a_state_from_a_later_version_of_its_game_is_kept_and_named(parlour):
    parlour.games = games_with(Third())
    parlour.restart()
    parlour.do("restock")
    parlour.games = games_with(Parlour())
    parlour.restart()
    assert "its state is of version 3" in parlour.host.health.faults["save"]


@pytest.mark.parametrize(
    ("method", "mistaken", "named"),
    [
        ("step", lambda _, state, *__: Step(state, "Hush", countdown=60), "Step.countdown must be a Countdown"),
        ("step", lambda _, state, *__: Step(state, "Hush", countdown=Countdown("gm", 0.5)), "whole milliseconds"),
        ("step", lambda _, state, *__: state, "must return a Step, and not State"),
        ("step", lambda _, state, *__: Step("Swapped", state), "Step.state must be"),
        ("step", lambda _, state, *__: Step(state, None), "Step.label must be text"),
        ("step", lambda _, state, *__: Step(state, "Hush", private="wolf"), "Step.private must be"),
        ("step", lambda _, state, *__: Step(replace(state, over=object()), "Odd"), "its state cannot be written"),
        ("view", lambda *_: {"when": object()}, "what it shows cannot be written"),
        ("view_for", lambda *_: {}["wolf"], r"KeyError in <lambda> \(test_games_contract.py, line \d+\)\. Nothing"),
    ],
)
def test_a_games_mistake_is_named_and_loses_nothing(parlour, monkeypatch, caplog, method, mistaken, named):
    before = parlour.view(GM)
    with monkeypatch.context() as patched:
        patched.setattr(Parlour, method, mistaken)
        with pytest.raises(GameFault, match=named):
            parlour.do("restock")
    assert "Parlour has a mistake in its code" in caplog.text
    parlour.restart()
    assert parlour.view(GM) == before


def test_a_mistake_that_the_first_release_let_run_is_only_a_warning(parlour, monkeypatch, caplog):
    monkeypatch.setattr(Parlour, "step", lambda _, state, *__: Step(replace(state, score=-1), "In debt", "oops"))
    parlour.do("restock")
    assert "Step.events must be" in caplog.text
    assert "cannot read back" in parlour.host.health.faults["game"]
    parlour.do("undo")
    assert parlour.host.health.faults == {}


def test_a_game_that_has_ended_offers_only_undo_and_the_desk(parlour):
    parlour.do("end")
    parlour.restart()
    assert [choice["label"] for choice in parlour.view(GM)["choices"]] == [
        "Undo: The end",
        "Narrate",
        "Ask for dice",
    ]
    assert parlour.view(seat(1))["choices"] == []


def test_the_first_releases_verbs_are_the_tables_and_a_later_one_is_the_games(monkeypatch):
    def named(verb):
        return type(verb, (Command,), {})

    tables, games = named("Narrate"), named("Narrate")
    monkeypatch.setattr(commands, "ADDED", (tables,))
    known = commands.known_commands([games, named("Resume")])
    assert (known["narrate"], known["resume"]) == (games, commands.Resume)
    assert commands.known_commands([])["narrate"] is tables


def test_the_table_is_told_when_a_phone_takes_a_seat_that_holds_a_secret(parlour, monkeypatch):
    monkeypatch.setattr(Parlour, "briefing", lambda _, __, viewer: ["You are the wolf"] * (viewer == "player-2"))
    parlour.restart()
    parlour.join(1)
    bob = parlour.join(2)
    assert [line["label"] for line in parlour.view()["story"][1:]] == ["A phone took the seat of Bob"]
    assert parlour.view(parlour.phone(bob))["briefing"] == ["You are the wolf"]
