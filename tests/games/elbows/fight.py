"""A fight played straight through the rules, with scripted dice."""

from types import SimpleNamespace

import msgspec

from bodyparts.gamekit import Moment, Roll
from bodyparts.games.elbows import GAME
from bodyparts.games.elbows.setup import Build, Gear, PlayerSetup, Setup

do = SimpleNamespace(**{command.__name__: command for command in GAME.commands})

TOA, FRIEND, FOE, OTHER_FOE = "player-1", "player-2", "enemy-1", "enemy-2"

SWORD, SPHERE, ROCKET, BLASTER = Gear("tool", "Sword"), Gear("sphere"), Gear("rocket"), Gear("blaster")
DISK, SPINNER = Gear("disk", power="Dazzle"), Gear("spinner", power="Shrink")
WINGS, DRILL = Gear("tool", "Wings", "Glide", moves=True), Gear("tool", "Drill", "Tunnel")
STAFF = Gear("sphere", "Staff", shooting_tool=True)


def build(*gear, name="Ember", frame="normal", articulation="full"):
    """The first thing goes in the right hand, and the second in the left."""
    return Build(
        name=name, element="Fire", mask="Mimicry", frame=frame, articulation=articulation, gear=gear, picked_up=True
    )


def foe(*gear, **how):
    return build(*gear, name="Raider", **how)


class Fight:
    def __init__(self, *toa, against=None, **setup):
        players = tuple(PlayerSetup(f"Player {n}", each) for n, each in enumerate(toa or [build(SWORD, SPHERE)], 1))
        enemies = (foe(SWORD, SPHERE),) if against is None else tuple(against)
        self.dice = []
        self.state = GAME.start(Setup(players=players, enemies=enemies, **setup), self._die)

    def _die(self, sides):
        face = self.dice.pop(0) if self.dice else 1
        assert 1 <= face <= sides
        return face

    def __getitem__(self, key):
        return self.state.fighters[key]

    def do(self, *commands):
        for command in commands:
            self.step = GAME.step(self.state, command, Moment(None, self._die))
            self.state = self.step.state
        return self

    def turn(self, phase, team="toa"):
        return self.do(do.SetTurn(self.state.round, phase, team))

    def attack(self, *faces, phase=1, by=TOA, at=FOE):
        return self.turn(phase, self.state.team_of(by)).do(do.Attack(by, at), Roll(faces))

    def lose(self, key, *pieces, to="off"):
        return self.do(*(do.SetPiece(key, piece, to) for piece in pieces))

    def shots(self, key=TOA):
        return [item.shots for item in self[key].carried().values() if item.gear.kind != "tool"]

    def choices(self, verb=None):
        return [each for each in GAME.choices(self.state, None) if verb in (None, each.command["do"])]

    def labels(self, verb):
        return [each.label for each in self.choices(verb)]

    def form(self, label, **answers):
        (choice,) = [each for each in self.choices() if each.label == label]
        for name, value in answers.items():
            choice = choice.answered(name, value)
        return choice

    def choose(self, label, **answers):
        return self.do(command_of(self.form(label, **answers)))

    def station(self, n):
        return next(card for card in GAME.stations(self.state) if card.n == n)


def command_of(choice):
    kind = next(each for each in GAME.commands if each.__struct_config__.tag == choice.command["do"])
    return msgspec.convert(choice.command, kind)
