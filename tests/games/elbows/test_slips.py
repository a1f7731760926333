"""Late presses, forms that open on the wrong values, and whatever could destroy something unasked."""

from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.games.elbows import GAME
from bodyparts.games.elbows.anatomy import JOINTS, PIECES
from bodyparts.games.elbows.setup import Build, Content, Gear
from bodyparts.games.elbows.state import MOST_DROPPED, Answer, Dropped, Item
from bodyparts.prop.forms import pressable
from bodyparts.table import transfer
from bodyparts.table.commands import GM
from bodyparts.table.errors import Forbidden, Stale
from bodyparts.table.importing import LARGEST_STATE
from tests.games.elbows.fight import DISK, DRILL, FOE, FRIEND, ROCKET, SPHERE, SWORD, TOA, Fight, build, do, foe
from tests.games.elbows.test_building import answering
from tests.hosting import GAMES, Hosting, seat


@pytest.fixture
def table(tmp_path):
    with closing(Hosting(tmp_path, "elbows", GAME.ready_made(2))) as hosting:
        yield hosting


def seen(table, verb, viewer=GM):
    return next(choice for choice in table.host.view(viewer).choices if choice.command["do"] == verb)


def lying(fight):
    return [each.item.gear for each in fight.state.dropped.values()]


def test_next_is_refused_once_the_last_toa_has_acted_and_not_before(table):
    late = seen(table, "next")
    table.do("move", fighter=TOA)
    table.send(late)
    table.do("undo")
    table.do("move", fighter=FRIEND)
    with pytest.raises(Stale, match="It is now: Next: powers"):
        table.send(late)
    table.do("run-enemies")
    with pytest.raises(Stale, match=r"Next: enemies \(Phase 2 of 3\)"):
        table.send(late)


def test_what_else_falls_to_the_ground_does_not_refuse_a_pick_up(table):
    table.do("set-shots", fighter=TOA, shots=1)
    table.do("set-projectiles", kind="sphere", count=1)
    late = seen(table, "pick-up", seat(1))
    for _ in range(3):
        table.do("give", fighter=FRIEND, kind="spinner")
        table.do("give", fighter=FOE, kind="spinner")
    table.send(late, seat(1))
    assert table.state["projectiles"] == {}


def test_writing_your_own_opens_empty_and_waits_for_text():
    form = answering("Normal", "Full", "One shooting tool", "Sphere", "Ice", "Mimicry").form("Write your own")
    assert (form.command["answer"], form.fields[0].min, pressable(form)) == ("", 1, False)


def test_a_suggested_tool_brings_its_own_function_unless_another_is_written():
    fight = answering("Normal", "Full", "Dual-function tools").choose("Write your own", answer="drill lance")
    fight.choose("Write your own", answer="Wing blade", power="Produce Inexhaustible Microwave Pizza")
    assert fight[TOA].draft[3:] == (
        Answer("tool", "drill lance", "Tunnel"),
        Answer("tool", "Wing blade", "Produce Inexhaustible Microwave Pizza"),
    )
    assert fight.form("Back a step").warning == "'Wing blade' is wiped."
    assert fight.form("Roll the rest at random").warning == "Dice settle its element, mask and name."


def test_what_destroys_something_names_it():
    fight = Fight(build(SWORD), build(ROCKET, name="Gale"))
    for label, answers, warning in [
        ("Take off the table", {"fighter": FRIEND}, "Player 2 leaves for good, and Gale is deleted."),
        ("A player leaves", {"player": FRIEND}, "Player 2 leaves for good, and Gale is deleted."),
        ("Take off the table", {"fighter": FOE}, "Raider is deleted. The fight ends."),
        ("Take gear away", {"fighter": FOE, "slot": "left"}, "Raider loses Sphere for good."),
    ]:
        assert fight.form(label, **answers).warning == warning
    assert [each.warning for each in fight.choices("new-toa")] == ["Ember is gone for good.", "Gale is gone for good."]
    assert "Gale gives up" in fight.do(do.EndFight()).form("Evolve a Toa", player=FRIEND).warning


def test_gear_put_down_between_fights_comes_along_and_what_is_left_behind_is_named():
    fight = Fight(build(DRILL), against=[foe(ROCKET)]).do(do.Defeat(FOE), do.Drop(TOA, "right"))
    assert fight.form("Start a fight").warning == "Left behind: Mini rocket."
    assert fight.do(do.StartFight()).step.label.endswith("Left behind: Mini rocket")
    assert (lying(fight), fight[TOA].items) == ([DRILL], {})
    assert fight.do(do.EndFight()).form("Start a fight").warning == "Left behind: Drill."


def test_every_edit_opens_on_the_picked_fighters_own_values():
    gale = replace(build(DISK, ROCKET, name="Gale", frame="sturdy", articulation="limited"), element="Air", mask="Luck")
    fight = Fight(build(SPHERE), gale).do(do.SetShots(FRIEND, 5), do.SetSpares(FRIEND, "knee", 3))
    fight.do(do.SetHead(TOA, "back"), do.SetHead(FRIEND, "left"), do.SetProjectiles("disk", 7))
    for label, answers, values in [
        ("Set a build", {"fighter": FRIEND}, {"frame": "sturdy", "articulation": "limited"}),
        ("Set shots", {"fighter": FRIEND}, {"slot": "right", "shots": 1}),
        ("Set shots", {"fighter": FRIEND, "slot": "left"}, {"shots": 5}),
        ("Set spare joints", {"fighter": FRIEND, "joint": "knee"}, {"count": 3}),
        ("Set spare joints", {"fighter": TOA, "joint": "knee"}, {"count": 0}),
        ("Set fallen shots", {"kind": "disk"}, {"count": 7}),
        ("Turn a fallen head", {"fighter": FRIEND}, {"facing": "left"}),
        ("Change an element", {"fighter": FRIEND}, {"to": "Air"}),
        ("Change a mask", {"fighter": FRIEND}, {"to": "Luck"}),
    ]:
        assert values.items() <= fight.form(label, **answers).command.items(), label


def test_the_gm_hands_back_a_weapon_with_its_shots_and_it_takes_no_turn():
    fight = Fight().do(do.SetShots(TOA, 2)).lose(FOE, "right-hand").lose(TOA, "left-hand")
    with pytest.raises(Refusal, match="no hand is free"):
        fight.do(do.HandBack(TOA, "gear-2"))
    fight.lose(TOA, "left-hand", to="on").choose("Hand gear back", fighter=TOA)
    assert (fight.shots(), lying(fight), fight.state.waiting()) == ([2], [SWORD], [TOA])


def test_the_gm_marks_one_fighter_as_acted_and_gives_the_turn_back():
    fight = Fight(build(), build(name="Gale")).choose("Mark as acted", fighter=FRIEND)
    assert fight.state.waiting() == [TOA]
    assert fight.choose("Give a turn back").state.waiting() == [TOA, FRIEND]
    assert fight.do(do.SetActed(TOA), do.SetActed(FRIEND)).state.team == "enemies"
    with pytest.raises(Refusal, match="has not acted in this turn"):
        fight.do(do.SetActed(FOE, False))


def test_a_player_renames_their_own_toa_and_nothing_else(table):
    table.send(seen(table, "rename", seat(2)).answered("to", "Torrent"), seat(2))
    assert table.state["fighters"][FRIEND]["name"] == "Torrent"
    for fighter, what in ((TOA, "name"), (FOE, "name"), (FRIEND, "mask"), (FRIEND, "player")):
        with pytest.raises(Forbidden):
            table.do("rename", seat(2), fighter=fighter, what=what, to="Mud")
    with pytest.raises(Refusal, match="already called"):
        table.do("rename", fighter=FRIEND, what="player", to="player 1")


def test_a_toa_that_sits_out_keeps_its_fallen_gear_and_gains_no_turn():
    fight = Fight(build(), build(SWORD, name="Gale")).lose(FRIEND, "right-hand")
    assert fight.do(do.Move(FRIEND), do.SitOut(FRIEND), do.ComeBack(FRIEND)).state.waiting() == [TOA]
    fight.do(do.Defeat(FRIEND), do.SitOut(FRIEND), do.EndFight(), do.StartFight(), do.ComeBack(FRIEND))
    assert (fight.state.waiting(), lying(fight)) == ([TOA, FRIEND], [SWORD])


def test_removing_the_last_toa_that_stands_loses_the_fight():
    step = Fight(build(), build(name="Gale")).do(do.Defeat(TOA), do.Remove(FRIEND)).step
    assert (step.label, step.events[0].kind) == ("Player 2 left. The enemies won", "fight-over")


def test_gear_cannot_pile_up_and_a_full_ground_exports_and_imports(table):
    for _ in range(MOST_DROPPED):
        table.do("give", fighter=TOA, kind="tool", name="Spoon")
    with pytest.raises(Refusal, match="the ground holds 36"):
        table.do("give", fighter=TOA, kind="tool")
    table.do("set-piece", fighter=TOA, piece="right-hand", to="off")
    assert table.view()["story"][-1]["label"].endswith("Lost in the clutter: Spoon")
    assert [each["name"] for each in table.state["dropped"].values()] == [*["Spoon"] * 35, "Sword"]
    transfer.import_save(table.folder, GAMES, transfer.export(table.host.save).decode(), "Copy")


def test_an_older_saves_larger_pile_is_left_alone():
    fight = Fight()
    fight.state = replace(fight.state, dropped={f"gear-{n}": Dropped(Item(SWORD, 0)) for n in range(1, 401)})
    GAME.check_state(fight.state)
    assert len(fight.do(do.Move(TOA)).state.dropped) == 400


def fullest(letter):
    """Eighteen fighters in pieces and a full ground, with every list and every text at its longest."""
    long = letter * 40
    tool, spinner = Gear("tool", long, long, True), Gear("spinner", long, long)
    each = Build(name=long, element=long, mask=long, gear=(tool, tool, spinner, spinner), picked_up=True)
    fight = Fight(*[each] * 6, against=[each] * 12, content=Content(*[(long,) * 12] * 3, (tool,) * 12, (each,) * 12))
    for key in fight.state.fighters:
        fight.do(do.Rename(key, "name", long), *(do.SetSpares(key, joint, 9) for joint in JOINTS))
        fight.lose(key, *PIECES, to="broken")
    return fight.do(do.Next(), do.RunEnemies(), do.Move(TOA)).state


def test_the_fullest_state_in_latin_letters_is_small_enough_to_export():
    assert len(msgspec.json.encode(fullest("W"))) < LARGEST_STATE


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda state: state["attack"].update(slots=[]), "one or two things"),
        (lambda state: state["attack"].update(slots=["back"]), "one or two things"),
        (lambda state: state["attack"].update(stage="choosing", faces=[21]), "a face from 1 to 20"),
        (lambda state: state["attack"].update(target="enemy-9"), "no fighter"),
        (lambda state: state.update(phase=4), "no phase 4"),
        (lambda state: state.update(players={}), "must be a player"),
        (lambda state: state.update(projectiles={"pie": 1}), "of no weapon"),
        (lambda state: state["fighters"][TOA].update(broken=["head"]), "still on"),
        (lambda state: state["fighters"][TOA].update(draft=[{"question": "name", "answer": "Al"}]), "do not fit"),
    ],
)
def test_a_state_that_play_cannot_reach_is_refused_by_its_cause(edit, why):
    state = Fight().do(do.Attack(TOA, FOE)).state
    GAME.check_state(state)
    stored = msgspec.to_builtins(state)
    edit(stored)
    with pytest.raises(Refusal, match=why):
        GAME.check_state(msgspec.convert(stored, GAME.state_type))
