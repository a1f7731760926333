"""The robot reads no label: with every word scrambled, the same presses play the same game."""

import hashlib
import random
from contextlib import closing

import pytest
from msgspec.structs import replace

from bodyparts.prop import pins
from bodyparts.prop.settings import PanelSettings, PropSettings
from tests.hosting import GAMES
from tests.robot import Play

# Drawing is most of a press's cost, and decides nothing.
BLIND = PropSettings(panels=dict.fromkeys(pins.PLACES, PanelSettings("none")), tap_ms=150, hold_ms=200)


def scrambled(struct, *names):
    words = {name: getattr(struct, name) for name in names}
    return replace(struct, **{k: hashlib.sha1(v.encode()).hexdigest()[:9] for k, v in words.items() if v})


def scrambled_field(field):
    options = [scrambled(each, "label", "warning") for each in field.options]
    options = [replace(each, fields=tuple(map(scrambled_field, each.fields))) for each in options]
    return replace(scrambled(field, "label"), options=tuple(options))


def scramble(game, monkeypatch):
    choices, step = game.choices, game.step

    def scrambled_choices(*args):
        for choice in choices(*args):
            choice = scrambled(choice, "label", "cost", "group", "hint", "warning")
            yield replace(choice, fields=tuple(map(scrambled_field, choice.fields)))

    def scrambled_step(*args):
        taken = scrambled(step(*args), "label")
        return replace(taken, events=tuple(scrambled(event, "kind") for event in taken.events))

    monkeypatch.setattr(game, "choices", lambda *args: list(scrambled_choices(*args)))
    monkeypatch.setattr(game, "step", scrambled_step)


def play(folder, name):
    luck, states = random.Random(1), []
    with closing(Play(folder, name, settings=BLIND)) as robot:
        for _ in range(70):
            if robot.robot.controls.dial.menu or luck.random() < 0.1:
                robot.turn(luck.randint(1, 5))
                robot.tap("dial")
            elif robot.view()["prompt"] and luck.random() < 0.7:
                robot.drop_die(luck.randint(1, robot.view()["prompt"]["sides"]))
            else:
                place = luck.choice([1, 2, 3, *robot.keys(), "chest"])
                robot.press(place, luck.choice([0.05, 0.05, 0.25]))
                robot.release(place)
            states.append(robot.host.table.state)
        return states, robot.view()["story"]


@pytest.mark.parametrize("name", GAMES)
def test_the_same_presses_reach_the_same_states(name, tmp_path, monkeypatch):
    states, story = play(tmp_path / "plain", name)
    scramble(GAMES[name], monkeypatch)
    scrambled_states, scrambled_story = play(tmp_path / "scrambled", name)
    assert len(story) > 5 and story != scrambled_story
    assert states == scrambled_states
