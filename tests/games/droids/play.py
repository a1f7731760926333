"""A game of droids on the bare rules, with scripted dice."""

import random
from types import SimpleNamespace

from bodyparts.gamekit import Moment, Roll
from bodyparts.games.droids import GAME, notation
from bodyparts.games.droids.setup import House, Options, PlayerSetup, Setup

ONE, TWO = "player-1", "player-2"

do = SimpleNamespace(**{command.__name__: command for command in GAME.commands})


class Play:
    """Player 1 runs Tinpot, with the given parts and 9 in each attribute before mods. Player 2 runs a bare droid."""

    def __init__(self, *parts, house=None, options=None, setup=None, heap=(), specials=(), **droid):
        scores = {"body": 9, "mind": 9, "spark": 9, "hp": 4}
        players = (
            PlayerSetup(name="Player 1", droid="Tinpot", parts=parts, **(scores | droid)),
            PlayerSetup(name="Player 2", droid="Flicker", **scores),
        )
        setup = setup or Setup(
            players=players, house=House(**house or {}), options=Options(**options or {}), heap=heap, specials=specials
        )
        self.faces = []
        self._random = random.Random(1)
        self.state = GAME.start(setup, self.dice)

    def dice(self, sides):
        face = self.faces.pop(0) if self.faces else self._random.randint(1, sides)
        assert 1 <= face <= sides
        return face

    def do(self, *commands, dice=()):
        """Send commands. A number, or a tuple of them, answers the prompt; `dice` scripts the software's."""
        self.faces = list(dice)
        for command in commands:
            if isinstance(command, int | tuple):
                faces, prompt = (command,) if isinstance(command, int) else command, self.prompt
                assert len(faces) == prompt.count and max(faces) <= prompt.sides
                command = Roll(faces)
            self.step = GAME.step(self.state, command, Moment(None, self.dice))
            self.state = self.step.state
        return self

    def fail(self, attribute="body"):
        return self.do(do.Save(ONE, attribute), 20)

    def retry(self, face, slot="arm", attribute="body"):
        return self.fail(attribute).do(do.Retry(slot), face)

    @property
    def droid(self):
        return self.state.droid(ONE)

    @property
    def prompt(self):
        return GAME.prompt(self.state)

    @property
    def passed(self):
        assert self.state.attempt is None
        return self.state.result.word == "PASS"

    def die(self, slot="arm"):
        return self.droid.parts[slot].die or "Scrap"

    def scores(self, *names):
        return tuple(self.droid.score(name) for name in names)

    def written(self):
        return [notation.write(part) for part in self.droid.parts.values()]

    def offered(self, verb, player=None):
        choices = GAME.choices(self.state, None)
        return [c for c in choices if c.command["do"] == verb and player in (None, c.command.get("player"))]

    def form(self, verb, player=None, /, **answers):
        """The offer, with those fields answered in turn."""
        choice = self.offered(verb, player)[0]
        for name, value in answers.items():
            choice = choice.answered(name, value)
        return choice


def names(parts):
    return [part.name for part in parts]
