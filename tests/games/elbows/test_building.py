import random
from pathlib import Path

import msgspec
import pytest

from bodyparts.gamekit import Moment, Refusal
from bodyparts.games.elbows import GAME, gear
from bodyparts.games.elbows.setup import Build, Content, Gear
from tests.games.elbows.fight import DISK, DRILL, FOE, ROCKET, SPHERE, SPINNER, STAFF, SWORD, TOA, WINGS, Fight, do


def answering(*labels, **setup):
    fight = Fight(None, **setup)
    for label in labels:
        fight.choose(label)
    return fight


@pytest.mark.parametrize(
    ("labels", "kinds"),
    [
        (("Dual-function tools", "Wing blade", "Drill lance"), ["tool", "tool"]),
        (("Tools and a weapon", "Sphere", "Axe"), ["sphere", "tool"]),
        (("Tools and a weapon", "Spinner", "Shrink", "Axe", "Claw"), ["spinner", "tool", "tool"]),
        (("Two weapons", "Disk", "Dazzle", "Mini rocket"), ["disk", "rocket"]),
        (("One shooting tool", "Energy blaster"), ["blaster"]),
    ],
)
def test_the_questions_lead_to_each_legal_build(labels, kinds):
    fight = answering("Sturdy", "Limited", *labels, "Ice", "Mimicry", "Gale")
    build = fight[TOA].build
    assert (build.frame, build.articulation, build.element, build.mask) == ("sturdy", "limited", "Ice", "Mimicry")
    assert [each.kind for each in build.gear] == kinds
    assert gear.LOADOUTS[gear.loadout(build.gear)] == labels[0]
    assert fight.step.label == "Player 1 built Gale, Toa of Ice"
    assert fight.do(do.StartFight()).state.waiting() == [TOA]


def test_articulation_is_offered_with_its_steps_and_odds_for_the_chosen_frame():
    costs = [choice.cost for choice in answering("Sturdy").choices("choose")]
    assert costs == ["Steps 5/3, safe 50%", "Steps 4/2, safe 65%", "Steps 3/1, safe 75%"]


def test_an_answer_can_be_taken_back_and_the_rest_rolled():
    fight = answering("Sturdy", "Full", "Back a step", "Limited", "Roll the rest at random")
    assert (fight[TOA].build.frame, fight[TOA].build.articulation, fight[TOA].draft) == ("sturdy", "limited", None)


def test_every_random_toa_is_legal_and_all_builds_turn_up():
    dice, seen = random.Random(1), set()
    for _ in range(200):
        step = GAME.step(Fight(None).state, do.RollToa(TOA), Moment(None, lambda sides: dice.randint(1, sides)))
        build = step.state.fighters[TOA].build
        gear.check_build(build)
        assert all(each.power for each in build.gear if each.kind in ("disk", "spinner"))
        seen.add((build.frame, build.articulation, gear.loadout(build.gear)))
    assert len(seen) == 2 * 3 * 4


@pytest.mark.parametrize(
    ("before", "answer", "why"),
    [
        ((), ("frame", "wobbly"), "Choose from normal, sturdy"),
        ((), ("element", "Fire"), "open question is 'frame'"),
        (("Normal", "Full", "Dual-function tools"), ("tool", "Stick"), "need a second function"),
        (("Normal", "Full", "Tools and a weapon", "Sphere"), ("tool", "Drill", "Dig"), "have none"),
        (("Normal", "Full", "Two weapons"), ("weapon", "sphere", "Dazzle"), "Only a tool takes"),
    ],
)
def test_a_wrong_answer_is_told_what_is_allowed(before, answer, why):
    with pytest.raises(Refusal, match=why):
        answering(*before).do(do.Choose(TOA, *answer))


def test_a_table_files_own_content_is_offered_first():
    content = Content(elements=("Magnetism",), masks=("Luck",), spells=("Sneeze",), tools=(Gear("tool", "Ladle"),))
    steps = ("Normal", "Full", "Tools and a weapon", "Disk", "Sneeze", "Ladle", "Magnetism", "Luck", "Ember")
    assert answering(*steps, content=content)[TOA].build.gear == (Gear("disk", power="Sneeze"), Gear("tool", "Ladle"))


@pytest.mark.parametrize(
    ("carried", "why"),
    [
        ((), "has no gear, which is not a build"),
        ((SWORD,), "has a single-function tool, which is not a build. Choose dual-function tools"),
        ((WINGS, SPHERE), "a dual-function tool, a projectile weapon, which is not"),
        ((WINGS, SWORD), "not a build"),
        ((SPHERE,), "not a build"),
        ((STAFF, SPHERE), "not a build"),
        ((SWORD, SWORD, SPHERE), "needs a hand"),
        ((SPINNER, DISK, ROCKET), "at most two projectile weapons"),
        ((Gear("tool", shooting_tool=True),), "its kind is what it fires"),
        ((Gear("rocket", moves=True), SPHERE), "cannot give movement"),
        ((Gear("rocket", power="Dazzle"), SPHERE), "cannot have a power"),
    ],
)
def test_an_illegal_build_in_a_table_file_is_explained(carried, why):
    with pytest.raises(Refusal, match=why):
        Fight(Build(name="Ember", gear=carried))


def test_a_player_may_swap_the_ready_made_toa_until_play_begins():
    paused = Fight().turn(3, "enemies").do(do.NewToa(TOA))
    assert paused.state.round == 0
    assert paused.do(do.RollToa(TOA), do.StartFight()).state.waiting() == [TOA]
    rolled = Fight().do(do.NewToa(TOA, at_random=True))
    assert (rolled[TOA].name, rolled.state.waiting()) == ("Ripple", [TOA])
    with pytest.raises(Refusal, match="only evolving"):
        Fight().do(do.Move(TOA), do.NewToa(TOA))


def test_rebuilding_and_evolving_wait_for_the_end_of_the_fight():
    fight = Fight()
    for command in (do.Rebuild(TOA, "limited"), do.Evolve(TOA)):
        with pytest.raises(Refusal, match="until the fight is over"):
            fight.do(command)
    assert fight.do(do.EndFight(), do.Rebuild(TOA, "limited"))[TOA].steps() == (3, 1)
    assert fight.do(do.Evolve(TOA)).choose("Sturdy").do(do.RollToa(TOA))[TOA].build.frame == "sturdy"


def test_the_table_file_of_a_game_keeps_gear_that_was_picked_up_or_knocked_away():
    fight = Fight(Build(name="Ember", gear=(WINGS, DRILL))).lose(FOE, "left-hand")
    fight.do(do.Drop(TOA, "left"), do.PickUp(TOA, "gear-1")).lose(TOA, "right-elbow", to="broken")
    setup = GAME.setup_of(fight.state)
    assert (setup.players[0].toa.gear, setup.players[0].toa.picked_up) == ((WINGS, SPHERE), True)
    assert GAME.setup_of(GAME.start(setup, None)) == setup


@pytest.mark.parametrize("players", range(1, 7))
def test_the_ready_made_table_is_legal_and_already_fighting(players):
    state = GAME.start(GAME.ready_made(players), None)
    assert len(state.waiting()) == players
    assert msgspec.json.decode(msgspec.json.encode(state), type=GAME.state_type) == state


def test_the_manuals_table_file_plays():
    manual = (Path(__file__).parents[3] / "docs" / "games" / "elbows.md").read_text(encoding="utf-8")
    setup = msgspec.toml.decode(manual.split("```toml")[1].split("```")[0], type=GAME.setup_type)
    fighters = GAME.start(setup, None).fighters
    assert [each.name for each in fighters.values() if each.active] == ["Ember", "Marsh Lurker"]
    assert all(f"`{command.__struct_config__.tag}`" in manual for command in GAME.commands)
