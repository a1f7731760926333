"""The GM's desk, at a game that was written for the first release and knows nothing of it."""

import importlib.util
import logging
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import json

from bodyparts.gamekit import Command, Refusal, Step
from bodyparts.table.commands import GM, PUBLIC
from bodyparts.table.errors import Forbidden, Malformed, Stale
from bodyparts.table.transfer import export, import_save, recap
from tests.hosting import Hosting, seat
from tests.table.parlour import Parlour, Setup, games_with

PICNIC = Path(__file__).with_name("picnic.toml")
GMS_OWN = ("goose did it", "afraid of geese", "Goose's patience", "accuse each other", "crumbs", "follow the trail")


def picnic():
    return tomllib.loads(PICNIC.read_text())


@pytest.fixture
def dare(tmp_path):
    spec = importlib.util.spec_from_file_location(
        "dare", PICNIC.parents[1] / "compatibility/first-release-game/dare.py"
    )
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    with closing(Hosting(tmp_path / "data", "dare", games=games_with(module.GAME))) as hosting:
        yield hosting


def last(table):
    return table.view()["story"][-1]["label"]


def stage(table):
    return table.view()["stage"]


def desk(table):
    return table.view(GM)["desk"]


def offered(table, label):
    choice = next(each for each in (*table.view(GM)["choices"], *desk(table)["choices"]) if each["label"] == label)
    return {**choice["command"], "fingerprint": choice["fingerprint"]}


def prepare(table):
    table.do("load-adventure", adventure=picnic())
    table.do("show-scene", scene="The meadow")
    table.do("reveal-secret", number=1)
    table.do("keep-note", text="Bob owes a zebra")
    table.do("keep-character", name="The ferryman", notes="A spy")
    table.do("move-track", name="goose's patience", at=2)
    table.do("move-track", name="Rain", at=1)
    table.do("whisper", to="player-2", text="You ate one walrus")
    table.do("narrate", text="A cloud passes.")


def test_narration_is_a_step_that_changes_nothing_else(dare):
    before = dare.view()
    dare.do("narrate", text="The lights\ngo out.")
    assert (last(dare), dare.view()["story"][-1]["kind"]) == ("The lights go out.", "narration")
    assert dare.state == before["state"]
    dare.do("undo")
    assert dare.view()["story"] == before["story"]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "narrate", "text": "I win"},
        {"do": "whisper", "to": "player-2", "text": "Psst"},
        {"do": "ask-roll", "sides": 6, "count": 1, "player": "player-1"},
        {"do": "keep-note", "text": "Mine"},
        {"do": "show-scene", "scene": "Home"},
    ],
)
def test_the_desk_is_the_gms_alone(dare, command):
    with pytest.raises(Forbidden):
        dare.send(command, seat(1))
    assert command["do"] not in [choice["command"]["do"] for choice in dare.view(seat(1))["choices"]]


def test_free_dice_lie_over_the_games_prompt_and_leave_it_as_it_was(dare):
    dare.do("dare", seat(1))
    before = dare.view(GM)
    dare.do("ask-roll", sides=20, count=2, player="player-2", why="Luck")
    dare.restart()
    assert dare.view()["prompt"] == {
        "kind": "roll",
        "sides": 20,
        "count": 2,
        "owner": "player-2",
        "why": "Luck",
        "stations": [],
    }
    with pytest.raises(Forbidden):
        dare.do("roll", seat(1))
    with pytest.raises(Malformed):
        dare.do("roll", seat(2), faces=[21, 1])
    dare.do("roll", seat(2), faces=[17, 1])
    assert last(dare) == f"{before['players']['player-2']} rolled 2d20 (Luck): 17 + 1 = 18"
    dare.do("correct", faces=[7, 1])
    assert last(dare).endswith("7 + 1 = 8")
    assert [dare.view(GM)[key] for key in ("state", "prompt", "stations", "banner")] == [
        before[key] for key in ("state", "prompt", "stations", "banner")
    ]
    dare.do("undo")
    dare.do("undo")
    assert dare.view()["prompt"]["sides"] == 20
    dare.do("cancel")
    assert dare.view()["prompt"] == before["prompt"]


def test_a_die_meant_for_the_game_is_not_taken_for_an_equal_free_one(dare):
    dare.do("dare", seat(1))
    meant = offered(dare, "Roll a d6 for me")
    dare.do("ask-roll", sides=6, count=1, player="player-1")
    with pytest.raises(Stale):
        dare.send(meant)
    with pytest.raises(Refusal, match="already been asked"):
        dare.do("ask-roll", sides=8, count=1)
    dare.do("roll")
    assert dare.view()["prompt"]
    assert not stage(dare)["free_roll"]


def test_a_correction_passes_over_what_the_gm_has_told_since(dare):
    dare.do("load-adventure", adventure=picnic())
    dare.do("dare", seat(1))
    dare.do("roll", faces=[5])
    as_five = dare.state
    dare.do("narrate", text="Gasps.")
    dare.do("show-scene", scene="home")
    dare.do("correct", faces=[3])
    assert dare.state != as_five
    assert stage(dare)["scene"]["title"] == "Home"


def test_free_dice_follow_their_person_and_fall_to_the_gm_when_they_leave(parlour):
    parlour.do("ask-roll", sides=6, count=1, player="player-3")
    parlour.do("leave", player="player-1")
    assert parlour.view()["prompt"]["owner"] == "player-2"
    parlour.do("leave", player="player-2")
    assert parlour.view()["prompt"]["owner"] is None


def test_a_whisper_belongs_to_a_person_and_outlasts_undo(parlour):
    bob, cy = parlour.join(2), parlour.join(3)

    def heard(token):
        return [each["text"] for each in parlour.view(parlour.phone(token))["whispers"]]

    parlour.do("narrate", text="Night falls.")
    parlour.do("whisper", to="player-2", text="Run")
    parlour.do("undo")
    parlour.do("leave", player="player-1")
    parlour.restart()
    assert (heard(bob), heard(cy)) == (["Run"], [])
    assert [(each["to"], each["to_name"]) for each in parlour.view(GM)["whispers"]] == [("player-1", "Bob")]
    assert parlour.view(GM)["notes"] == []
    parlour.manage("free-seat", player="player-1")
    assert heard(parlour.join(1)) == []


def test_what_is_private_is_in_no_other_view_change_log_or_recap(dare, caplog):
    caplog.set_level(logging.DEBUG)
    prepare(dare)
    others = [dare.view(PUBLIC), dare.view(seat(1)), dare.host.table.choices, dare.changes]
    outside = json.encode(others).decode() + caplog.text + recap(dare.host.save, dare.host.table.game)
    assert "A feather" in json.encode(dare.view()).decode()
    assert [each for each in (*GMS_OWN, "zebra", "ferryman", "walrus", "accomplices") if each in outside] == []
    whispered_to = json.encode(dare.view(seat(2))).decode()
    assert [each for each in (*GMS_OWN, "zebra", "walrus") if each in whispered_to] == ["walrus"]
    assert b"walrus" not in export(dare.host.save)
    assert b"walrus" in export(dare.host.save, with_notes=True)


def test_undo_takes_back_what_the_table_saw_and_keeps_what_the_gm_typed(dare):
    prepare(dare)
    whole = dare.view(GM)
    dare.do("undo")
    dare.do("undo")
    assert stage(dare)["scene"]["revealed"] == []
    dare.do("undo")
    assert stage(dare)["scene"] is None
    for key in ("notes", "cast", "tracks", "edition"):
        assert desk(dare)[key] == whole["desk"][key]
    for _ in range(3):
        dare.do("redo")
    assert (stage(dare), desk(dare)) == (whole["stage"], whole["desk"])


def test_all_of_it_survives_a_restart_the_loss_of_the_journal_and_an_export(dare, tmp_path):
    def kept(table):
        # A fingerprint names its save, and so differs in the copy.
        return stage(table), desk(table) | {"choices": []}, table.view()["story"]

    dare.restart()
    save = dare.host.save
    dare.run(dare.settle())
    shutil.copy(save.backup, tmp_path / "early")
    prepare(dare)
    whole, exported, trail = kept(dare), export(save).decode(), save.trail.path.read_bytes()
    dare.restart()
    assert kept(dare) == whole

    dare.run(dare.stop())
    save.path.write_bytes(b"torn")
    shutil.copy(tmp_path / "early", save.backup)
    save.trail.path.write_bytes(trail)
    dare.run(dare.start())
    assert kept(dare) == whole

    import_save(dare.folder, dare.games, exported, "Copy")
    dare.manage("open-save", game="dare", name="Copy")
    assert kept(dare) == whole
    dare.do("show-scene", scene="the-pond")
    assert desk(dare)["scene"]["secrets"] == [{"text": "It has accomplices.", "revealed": False}]


def test_undo_takes_back_any_of_the_gms_choices(dare):
    prepare(dare)
    view = dare.view(GM)
    assert {each["command"]["do"] for each in view["desk"]["choices"]} == {"whisper", "move-track", "close-adventure"}
    for choice in view["choices"][1:]:
        typed = {"text": "Words"} if choice["command"]["do"] == "narrate" else {}
        dare.send(choice["command"] | typed)
        dare.do("undo")
        assert (dare.view()["story"], stage(dare)) == (view["story"], view["stage"])


def test_scenes_are_stepped_through_in_any_order(dare):
    def onward():
        return [each["label"] for each in dare.view(GM)["choices"] if each["label"].startswith("Next")]

    dare.do("load-adventure", adventure=picnic())
    assert onward() == ["Next: The meadow"]
    dare.send(offered(dare, "Next: The meadow"))
    assert onward() == ["Next: The pond", "Next: Home"]
    assert stage(dare)["scene"]["text"] == (
        "The blanket is down, the sun is out, and the sandwiches are gone.\n\nSomebody coughs."
    )
    assert stage(dare)["scene"]["cast"] == [{"name": "Mrs Pell", "about": "She has a basket."}]
    meant = offered(dare, "Reveal secret 1")
    dare.do("show-scene", scene="the pond")
    with pytest.raises(Stale, match="The pond"):
        dare.send(meant)
    dare.do("hide-scene")
    assert (stage(dare)["scene"], onward()) == (None, ["Next: Home"])
    dare.do("show-scene", scene="home")
    assert onward() == []


def test_an_edit_keeps_the_place_and_never_reveals_a_secret(dare):
    prepare(dare)
    edited = picnic() | {"title": "The Great Picnic"}
    edited["scenes"][0]["secrets"].reverse()
    edited["tracks"][0]["steps"] = 8
    dare.do("load-adventure", adventure=edited, edit=True)
    assert stage(dare)["scene"]["revealed"] == ["A feather lies on the plate."]
    assert [(each["steps"], each["at"]) for each in desk(dare)["tracks"]] == [(8, 1), (3, 2)]


def test_another_adventure_starts_afresh_even_after_undo(dare):
    prepare(dare)
    dare.do("show-scene", scene="home")
    dare.do("keep-track", name="Mine")
    dare.do("load-adventure", adventure=picnic() | {"title": "The Sequel", "tracks": []})
    dare.do("undo")
    assert stage(dare)["scene"] is None
    dare.do("show-scene", scene="the meadow")
    assert stage(dare)["scene"]["revealed"] == []
    assert [each["name"] for each in desk(dare)["tracks"]] == ["Mine"]


def test_a_namesake_never_overwrites_and_a_rewrite_is_never_lost(dare):
    dare.do("keep-character", name="Ida", notes="First")
    with pytest.raises(Refusal, match="already has 'Ida'"):
        dare.do("keep-character", name="IDA", notes="Second")
    dare.do("keep-character", name="Ida Vole", notes="First", was="Ida")
    note = dare.do("keep-note", text="One")
    dare.do("keep-note", text="Two", note=note)
    assert desk(dare)["notes"] == [{"id": note, "text": "Two"}]
    dare.do("drop-note", note=note)
    dare.do("keep-note", text="Three", note=note)
    assert [each["text"] for each in desk(dare)["notes"]] == ["Three"]
    assert [each["name"] for each in desk(dare)["cast"]] == ["Ida Vole"]


def test_a_games_adventures_are_offered_and_a_broken_one_is_passed_over(tmp_path):
    (tmp_path / "broken.toml").write_text("title = ")

    class Stocked(Parlour):
        adventures = (tmp_path / "broken.toml", PICNIC)

    with closing(Hosting(tmp_path / "data", "parlour", Setup(("Ann",)), games=games_with(Stocked()))) as table:
        table.send(offered(table, "Start: The Picnic"))
        assert stage(table)["adventure"]["credit"] == "Written for these tests."


def test_a_games_own_narrate_takes_the_place_of_the_desks(tmp_path):
    class Narrate(Command, frozen=True):
        pass

    class Wordy(Parlour):
        commands = (*Parlour.commands, Narrate)

        def step(self, state, command, moment):
            return Step(state, "The game's own")

    with closing(Hosting(tmp_path / "data", "parlour", Setup(("Ann",)), games=games_with(Wordy()))) as table:
        table.do("narrate")
        assert last(table) == "The game's own"
        assert "Narrate" not in [each["label"] for each in table.view(GM)["choices"]]
