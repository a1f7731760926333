"""Plays each game with long names, and reads every panel, every row of the dial and every soft key on the way."""

import random
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from msgspec import convert, to_builtins

from bodyparts.gamekit import Refusal
from bodyparts.prop import pins
from bodyparts.prop.forms import node_for, pressable
from bodyparts.prop.layout import key_picture, menu_frame
from bodyparts.prop.menus import squeezed
from bodyparts.prop.settings import PanelSettings, PropSettings
from bodyparts.screens.chest import Clock, DialEntry, Message
from bodyparts.screens.frame import Frame, Seconds
from bodyparts.screens.qr import Address, Invitation
from bodyparts.screens.station import DieFace, GameDrawing, Question
from tests.hosting import GAMES
from tests.legible import assert_legible, faults
from tests.robot import Play

STEPS = 120
# The keys of a table file that hold what users type.
NAMED = ("name", "droid")
LONG = ("Wolfeschlegelsteinhaus", "Bartholomew Fitzwillia", "Александра Великолепна")
# The walk draws each frame itself.
BLIND = PropSettings(panels=dict.fromkeys(pins.PLACES[:-1], PanelSettings("none")))


def with_long_names(data, names):
    if isinstance(data, list | tuple):
        return [with_long_names(each, names) for each in data]
    if not isinstance(data, dict):
        return data
    data = {key: with_long_names(value, names) for key, value in data.items()}
    for key in filter(lambda key: data.get(key) and isinstance(data[key], str), NAMED):
        names.append(f"{LONG[len(names) % len(LONG)]}{len(names):02}")
        data[key] = names[-1]
    return data


def some(nodes):
    """Of a long run of answers, the ends stand for all, with the longest of the rest."""
    if nodes[0].value is None:
        return range(len(nodes))
    return {0, len(nodes) - 1, max(range(len(nodes)), key=lambda row: len(nodes[row].label))}


class Walk:
    def __init__(self, robot):
        self.robot, self.frames, self._seen = robot, {}, set()

    def add(self, frame):
        self.frames.setdefault(repr(frame), frame)

    def _is_new(self, *words):
        new = words not in self._seen
        self._seen.add(words)
        return new

    def look(self):
        for place in pins.PLACES:
            self.add(self.robot.frame(place))
        dial = self.robot.robot.controls.dial
        dial.bindings()["hold"].act()
        self.add(menu_frame(dial))
        dial.turn(1)
        self._rows(dial)
        dial.close()
        self._keys([node_for(c) for c in self.robot.host.table.scene.choices if c.gesture and pressable(c)])

    def _rows(self, dial):
        menu = dial.menu
        for row in some(menu.nodes):
            menu.row = row
            node = menu.chosen
            is_group = node.children and not node.asks
            if not (self._is_new("row", *(each.label for each in menu.path[-1:]), node.label, node.cost) or is_group):
                continue
            self.add(menu_frame(dial))
            if node.question:
                dial.answer = False
                self.add(menu_frame(dial))
                dial.answer = None
            if node.children and menu.enter(node):
                self._rows(dial)
                menu.back()

    def _keys(self, nodes):
        for node in (*nodes, *squeezed(nodes, 6)) if nodes and nodes[0].value is None else squeezed(nodes, 6):
            if self._is_new("key", node.label, node.short, node.cost, repr(node.picture)):
                self.add(Frame(key_picture(node), (("TAP", "choose"),)))
                self.add(Frame(Question(node.question), (("TAP", "no"), ("HOLD", "yes"))))
                self._keys(node.children() if node.children else [])


def any_move(robot, luck):
    kinds = {}
    for choice in filter(pressable, robot.host.table.scene.choices):
        kinds.setdefault(choice.command["do"], []).append(choice)
    players = [verb for verb, choices in kinds.items() if choices[0].gesture or verb == "roll"]
    node = node_for(luck.choice(kinds[luck.choice(players if players and luck.random() < 0.75 else list(kinds))]))
    while node.children and (rows := node.children()):
        node = luck.choice(rows[:12])
    with suppress(Refusal):
        node.send and robot.send(node.send.request)


@cache
def walk(name):
    """Each frame that was met, and the users' text."""
    game, names, luck = GAMES[name], [], random.Random(0)
    setup = convert(with_long_names(to_builtins(game.ready_made()), names), game.setup_type)
    with TemporaryDirectory() as folder, closing(Play(Path(folder), name, setup, settings=BLIND)) as robot:
        seen = Walk(robot)
        for step in range(STEPS):
            for place in pins.PLACES:
                seen.add(robot.frame(place))
            if step % 8 == 0:
                seen.look()
            any_move(robot, luck)
            seen.add(robot.frame("chest"))
            robot.robot.outputs.layout.passing.clear()
    return list(seen.frames.values()), names


def faults_of(name, *, drawings):
    frames, names = walk(name)
    frames = [frame for frame in frames if isinstance(frame.picture, GameDrawing) == drawings]
    assert len(frames) > 20
    return sorted({fault for frame in frames for fault in faults(frame, GAMES[name], names=names)})


@pytest.mark.parametrize("name", GAMES)
def test_the_shared_screens_can_be_read(name):
    assert not (found := faults_of(name, drawings=False)), "\n".join(found)


def _until_redrawn(name):
    small = pytest.mark.xfail(not GAMES[name].large_type, reason=f"{name} still draws small type", strict=True)
    return pytest.param(name, marks=small)


@pytest.mark.parametrize("name", [_until_redrawn(name) for name in GAMES])
def test_the_games_own_drawings_can_be_read(name):
    assert not (found := faults_of(name, drawings=True)), "\n".join(found)


@pytest.mark.parametrize(
    "picture",
    [
        *(
            Clock(Seconds(left, running), f"{who} may speak")
            for left in (5, 300)
            for running in (True, False)
            for who in ("Al", LONG[0])
        ),
        *(DialEntry(f"{LONG[1]} saves", sides, sides, which) for sides in (6, 20, 100) for which in ("", "10 of 20")),
        DieFace(100, 100),
        Invitation("http://192.168.100.200:8080/#ABCDEF", "Scan to join", "ABCDEF"),
        Address("http://the-robot-of-table-twelve.local:8080/#ABCDEF", "ABCDEF"),
        Message("The multiplexer at 0x70 does not answer. Check it, or set prop.multiplexer = false."),
    ],
    ids=lambda picture: type(picture).__name__,
)
def test_the_screens_that_play_seldom_reaches_can_be_read(picture):
    hints = (("PUSH", "to enter it"),) * isinstance(picture, Clock | DialEntry | DieFace)
    assert_legible(Frame(picture, hints), names=LONG)
