import pytest
from msgspec import json
from msgspec.structs import replace

from bodyparts.gamekit import Moment
from bodyparts.games.aliens import GAME
from bodyparts.games.aliens.setup import House, Options
from bodyparts.table.commands import SHARED, by_verb, decode
from bodyparts.table.setups import software_dice

COMMANDS = by_verb((*GAME.commands, *SHARED))


class Body:
    """The rules alone, with no table."""

    def __init__(self, players=6, *, setup=None, house=None, **options):
        setup = setup or replace(GAME.ready_made(players), options=Options(**options), house=House(**house or {}))
        self.dice = software_dice(1)
        self.state = GAME.start(setup, self.dice)
        self.countdown = None

    def do(self, verb, **fields):
        command, _ = decode({"do": verb, **fields}, COMMANDS)
        self.step = GAME.step(self.state, command, Moment(self.countdown, self.dice))
        self.state = self.step.state
        return self

    def at(self, **targets):
        for part, target in targets.items():
            self.do("set-target", part=part, target=target)
        return self

    def roll(self, part, face):
        return self.do("use", part=part).do("roll", faces=[face])

    def offered(self, verb, **fields):
        wanted = {"do": verb, **fields}.items()
        return next(choice for choice in GAME.choices(self.state, self.countdown) if wanted <= choice.command.items())

    @property
    def view(self):
        return json.decode(json.encode(GAME.view(self.state)))

    def targets(self, *parts):
        return tuple(self.view["parts"][part]["target"] for part in parts)

    def online(self, part):
        return self.view["parts"][part]["online"]

    def scraps(self, n):
        return self.view["players"][f"player-{n}"]["scraps"]


@pytest.fixture
def make():
    return Body


@pytest.fixture
def body():
    return Body()
