"""Random play under house rules that the ready-made table lacks."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from bodyparts.checker.guesses import filled
from bodyparts.gamekit import Cancel
from bodyparts.games.droids import GAME
from bodyparts.games.droids.building import BLANK
from bodyparts.games.droids.setup import House
from bodyparts.table.commands import by_verb, decode
from tests.games.droids.play import Play

COMMANDS = by_verb((*GAME.commands, Cancel))
# A pasted part needs a free slot, a house rule may need spares dropped first, and only a seat introduces itself.
SKIPPED = ("write-parts", "switch-rule", "set-rule", "introduce")


def answered(choice, rng):
    while choice.fields and choice.fields[0].type != "text":
        [field, *_] = choice.fields
        choice = choice.answered(field.name, filled(replace(choice, fields=(field,)), rng)[field.name])
    typed = {"parts": "WRECKING BALL (Arm, B2) [D20]", "name": f"Name {rng.random():.9f}"}
    return filled(choice, rng) | {field.name: typed[field.name] for field in choice.fields if field.type == "text"}


@pytest.mark.parametrize(
    "house",
    [
        House(blow_out=True, special_chance=6, starting_parts=5, spares=1),
        House(blow_out=True, harm=False, salvage=False, repairs=False, specials=False, scenes=False),
        House(spares=0, starting_parts=0, armor_cap=0),
    ],
)
def test_every_offer_is_accepted_with_any_of_its_values(house):
    rng, rolls = random.Random(4), 0
    play = Play(setup=replace(GAME.ready_made(3), house=house))
    for _ in range(400):
        if prompt := play.prompt:
            play.do(tuple(rng.randint(1, prompt.sides) for _ in range(prompt.count)))
            rolls += 1
        choice = rng.choice([c for c in GAME.choices(play.state, None) if c.command["do"] not in SKIPPED])
        command, _ = decode(answered(choice, rng), COMMANDS)
        assert isinstance(command, Cancel) or GAME.owner(play.state, command) == choice.owner
        state = play.do(command).state
        GAME.check_state(state)
        assert msgspec.json.decode(msgspec.json.encode(state), type=GAME.state_type) == state
        again = GAME.start(GAME.setup_of(state), play.dice)
        kept = [BLANK if droid.building else droid for _, droid in sorted(state.all_droids().items())]
        assert (list(again.droids().values()), again.heap) == (kept, state.heap)
    assert rolls > 8
