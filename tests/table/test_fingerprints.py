"""A press does what its label said, or nothing."""

import random
import shutil
from collections import Counter
from contextlib import closing, suppress

import pytest

from bodyparts.gamekit import Refusal, Roll
from bodyparts.table.commands import GM, Correct, Sent, Undo, Viewer
from bodyparts.table.errors import Malformed, Stale
from bodyparts.table.managing import NewGame, Sound
from tests.hosting import GAMES, Hosting, seat


def seen(table, verb, viewer=GM, **values):
    """A choice as a page would hold it, ready to send."""
    view = table.view(viewer)
    choices = [*view["choices"], *filter(None, [view.get("correction")])]
    choice = next(each for each in choices if each["command"]["do"] == verb)
    return {**choice["command"], **values, "fingerprint": choice["fingerprint"]}


def test_a_settle_whose_donor_has_withdrawn_is_refused_with_what_it_now_is(table):
    table.do("set-target", part="eyes", target=4)
    table.do("use", part="eyes")
    table.do("roll", faces=[1])
    table.do("force")
    table.do("pledge", part="left-arm", points=1)
    settle = seen(table, "settle", seat(2))
    table.do("pledge", part="left-arm", points=0)
    with pytest.raises(Stale) as refusal:
        table.send(settle, seat(2))
    now = next(choice for choice in table.view(seat(2))["choices"] if choice["command"]["do"] == "settle")
    assert f"That has changed. It is now: {now['label']}" in str(refusal.value)
    table.send(seen(table, "settle", seat(2)), seat(2))


def test_a_changed_cost_refuses_and_any_other_change_does_not(parlour):
    parlour.do("throw")
    parlour.do("roll", faces=[3])
    spend = seen(parlour, "spend")
    parlour.do("arrive", name="Eve")
    parlour.restart()
    parlour.send(spend)
    parlour.send(spend)
    with pytest.raises(Stale, match=r"It is now: Spend \(the last point\)\.$"):
        parlour.send(spend)


def test_a_choice_that_has_gone_says_what_happened(parlour):
    throw = seen(parlour, "throw")
    parlour.do("end")
    with pytest.raises(Stale, match=r"no longer on offer\. The last step was: The end\.$"):
        parlour.send(throw)


def test_undo_and_redo_cross_only_the_step_that_was_seen_though_another_reads_the_same(parlour):
    for _ in range(3):
        parlour.do("restock")
    for verb in ("undo", "undo", "redo"):
        command = seen(parlour, verb)
        parlour.do("note", seat(1), to="player-2", text="No step")
        parlour.send(command)
        with pytest.raises(Stale, match="Restocked"):
            parlour.send(command)


def test_a_roll_answers_only_the_prompt_that_was_seen_though_the_next_is_the_same(parlour):
    parlour.do("throw", times=2)
    roll = seen(parlour, "roll", seat(1), faces=[2])
    parlour.do("restock")
    parlour.do("undo")
    parlour.restart()
    parlour.send(roll, seat(1))
    correct = seen(parlour, "correct", faces=[5])
    with pytest.raises(Stale, match=r"Another roll is awaited\. For the score"):
        parlour.send(roll, seat(1))
    parlour.do("roll", faces=[2])
    with pytest.raises(Stale, match="Correct: Rolled 2"):
        parlour.send(correct)
    assert parlour.state["score"] == 4


def test_a_note_is_refused_only_if_its_own_recipient_has_changed(parlour):
    to_bob, to_di = (seen(parlour, "note", seat(1), to=f"player-{n}", text="Hello") for n in (2, 4))
    parlour.do("rename", player="player-2", name="Rob")
    parlour.do("leave", player="player-4")
    with pytest.raises(Stale, match="'To' is now one of: Rob, Cy"):
        parlour.send(to_di, seat(1))
    parlour.do("arrive", name="Di")
    with pytest.raises(Stale, match="'To' is now Di"):
        parlour.send(to_di, seat(1))
    parlour.send(to_bob, seat(1))


def test_a_form_is_refused_when_its_subject_is_someone_else(table):
    leave = seen(table, "leave", player="player-2", heir="player-3")
    table.send(leave)
    table.do("arrive", name="Player 2")
    with pytest.raises(Stale, match="is now Player 2"):
        table.send(leave)


def test_a_choice_from_another_save_is_refused(parlour):
    throw = seen(parlour, "throw")
    parlour.manage("new-game", game="parlour")
    with pytest.raises(Stale, match=r"another game\. The table is now Parlour: Game 2"):
        parlour.send(throw)


def test_a_retry_with_its_id_gets_the_first_answer_though_the_choice_has_gone(parlour):
    end = seen(parlour, "end", id="once")
    assert parlour.send(end) == parlour.send(end)


def test_a_games_own_field_of_that_name_wins(parlour):
    [dust] = (choice for choice in parlour.host.table.choices if choice.label == "Dust")
    parlour.send(dust)
    assert (dust.fingerprint, parlour.changes[-1].label) == ("", "Found a left thumb")


def test_typed_commands_are_taken_and_checked_and_each_change_says_what_it_is(parlour):
    parlour.do("throw", times=2)
    parlour.do("restock")
    with pytest.raises(Malformed):
        parlour.send(Roll((0,)))
    parlour.send(Roll((1,)))
    parlour.send(Sent(Correct((2,)), parlour.host.table.correction.fingerprint))
    parlour.send(Undo())
    parlour.do("note", seat(1), to="player-2", text="Hello")
    for command in (Sound(False), NewGame("parlour")):
        parlour.run(parlour.host.manage(command))
    assert [(change.kind, change.new_prompt) for change in parlour.changes] == [
        ("step", True), ("step", False), ("roll", True), ("correct", True), ("undo", True), ("note", False),
        ("opened", True),
    ]  # fmt: skip


def test_the_dial_returns_to_an_earlier_save_of_the_same_game_and_names_what_it_puts_away(parlour):
    def offered(group):
        return next(choice for choice in parlour.host.choices() if choice.group == group and "Parlour" in choice.label)

    parlour.do("restock")
    new_game = offered("New game").answered("players", 2)
    assert "'Game 1' of Parlour is put away" in new_game.warning
    parlour.run(parlour.host.manage(new_game))
    with pytest.raises(Stale):
        parlour.run(parlour.host.manage(new_game))
    assert offered("Saves").label == "Game 1: Parlour"
    parlour.run(parlour.host.manage(offered("Saves")))
    assert (parlour.view()["story"][-1]["label"], offered("Saves").label) == ("Restocked", "Game 2: Parlour")
    parlour.join(2)
    assert all(choice.warning for choice in parlour.host.choices() if choice.confirm)
    assert "Bob's phone" in parlour.host.choices()[0].warning


def test_a_stray_file_among_the_saves_does_not_break_the_dials_menu(parlour):
    saves = parlour.host.save.path.parent
    parlour.manage("new-game", game="parlour")
    shutil.copy(saves / "game-1.sqlite", saves / f"{'long ' * 12}.sqlite")
    (saves / "torn.sqlite").write_bytes(b"torn")
    assert [choice.label for choice in parlour.host.choices() if choice.group == "Saves"] == ["Game 1: Parlour"]


class Press:
    """A choice that someone saw and filled in, on its way to the table."""

    def __init__(self, table, viewer, luck):
        self.viewer, self.view = viewer, table.host.view(viewer)
        kinds = {}
        for choice in self.view.choices:
            kinds.setdefault(choice.command["do"], []).append(choice)
        self.choice = filled = luck.choice(kinds["roll" if "roll" in kinds else luck.choice(list(kinds))])
        self.picked = {}
        while filled.fields:
            field = filled.fields[0]
            value = field.default if field.type != "text" else field.default or "Word"
            if field.type == "option":
                value = self.picked[field.name] = luck.choice(field.options).value
            filled = filled.answered(field.name, value)
        self.filled = filled

    def read(self, choice, view):
        """All that a person would have read on taking that choice in that view, or None if they could not."""
        rest, words = choice, []
        for name, value in self.picked.items():
            options = next((field.options for field in rest.fields if field.name == name), ())
            if not (option := next((each for each in options if each.value == value), None)):
                return None
            words.append(option.label if option.label != (view.players | view.away).get(value) else "")
            rest = rest.answered(name, value)
        asked = [field.name for field in choice.fields]
        fixed = {key: value for key, value in choice.command.items() if key not in asked}
        people = [view.people.get(str(each)) for each in (choice.owner, *fixed.values(), *self.picked.values())]
        unsaid = {"undo": view.story[-1].revision, "roll": view.prompt}.get(fixed["do"])
        return choice.label, choice.cost, rest.warning, words, asked, fixed, people, unsaid

    def still_reads_the_same(self, table):
        view = table.host.view(self.viewer)
        return self.read(self.choice, self.view) in [self.read(choice, view) for choice in view.choices]


@pytest.mark.parametrize("name", GAMES)
def test_delayed_and_interleaved_presses_do_what_their_senders_saw(name, each_seed, tmp_path):
    luck, on_the_way, outcomes = random.Random(each_seed), [], Counter()
    with closing(Hosting(tmp_path, name, seed=each_seed)) as table:
        for _ in range(130):
            while len(on_the_way) < 3:
                viewer = luck.choice([GM, Viewer("seat", luck.choice(list(table.host.table.scene.players)))])
                if table.host.view(viewer).choices:
                    on_the_way.append(Press(table, viewer, luck))
            press = on_the_way.pop(luck.randrange(len(on_the_way)))
            same, late = press.still_reads_the_same(table), table.host.table.head.revision > press.view.revision
            with suppress(Refusal):
                try:
                    table.send(press.filled, press.viewer)
                except Stale as refusal:
                    # These may read the same, and yet be for another roll, step or speaker.
                    exempt = press.choice.command["do"] in ("roll", "cancel", "redo", "pause", "resume")
                    assert exempt or not same, f"'{press.choice.label}' had not changed: {refusal}"
                    outcomes["refused"] += 1
                else:
                    assert same, f"'{press.choice.label}' was accepted with another meaning"
                    outcomes["late" if late else "prompt"] += 1
    assert outcomes["refused"] and outcomes["late"]
