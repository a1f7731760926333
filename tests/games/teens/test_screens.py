import random
from collections import Counter

import pytest
from msgspec import json
from PIL import Image

from bodyparts.games.teens import GAME
from bodyparts.prop.forms import pressable
from tests.games.teens.school import DASH, NOVA, SPROCKET, School
from tests.legible import assert_legible
from tests.pictures import teens_portraits


def filled(choice, pick):
    """The command with any values in range, and the longest words in the widest letters."""
    while choice.fields:
        field = choice.fields[0]
        if field.type == "text":
            value = "".join(pick.choice("𝕏𝕐𝕎") for _ in range(field.max))
        elif field.type == "option":
            value = pick.choice(field.options).value
        else:
            value = pick.randint(field.min, field.max) if field.type == "integer" else pick.random() < 0.5
        choice = choice.answered(field.name, value)
    return choice.command


@pytest.mark.parametrize("seed", range(2))
def test_with_any_values_and_the_longest_names_every_screen_fits(seed):
    school, pick, seen = School(seed=seed), random.Random(seed), set()
    school.do("new-teen")
    for turn in range(500):
        # Random creation would pass over the steps, and one who leaves would take a teen away.
        dull = ("leave", "sit-out", "introduce", *(("surprise", "back", "new-teen") if turn < 300 else ()))
        choices = [c for c in school.choices if c.command["do"] not in dull and (c.owner or turn >= 300)]
        if (prompt := GAME.prompt(school.state)) and pick.random() < 0.8:
            school.roll(*(school.dice(prompt.sides) for _ in range(prompt.count)))
        elif choices:
            school.send(filled(pick.choice(choices), pick))
        for card in {*GAME.stations(school.state), *(c.picture for c in school.choices if c.picture)} - seen:
            seen.add(card)
            assert len(json.encode(card)) < 512
            assert_legible(card, GAME)
        if turn % 10 == 0:
            keys = Counter((c.stations, c.gesture) for c in school.choices if c.gesture and pressable(c))
            assert max(keys.values(), default=0) <= 6
    assert {card.show for card in seen} >= {"teen", "making", "roll", "news", "stat", "difficulty", "portrait"}


def test_the_pages_have_the_same_portraits_as_the_stations():
    with Image.open(teens_portraits.PATH) as shipped:
        assert shipped.convert("RGB").tobytes() == teens_portraits.portraits().tobytes()


def test_a_result_and_a_shout_outlast_the_steps_of_others():
    school = School()
    school.duel(DASH, "cool", NOVA, 6, 1)
    school.do("hit", SPROCKET, bonk=1)
    school.do("hit", NOVA, bonk=1)
    school.do("spend", NOVA, dollars=5)
    dash, nova, sprocket, *_ = GAME.stations(school.state)
    assert (dash.word, nova.show, sprocket.detail) == ("WINS!", "teen", "5→4")
    school.do("spend", DASH, dollars=5)
    assert GAME.stations(school.state)[0].show == "teen"


def test_a_contest_that_backfires_on_both_still_names_its_winner(build_robot):
    robot = build_robot("teens")
    robot.do("check", player=NOVA, stat="looks", knack="Grand entrances")
    robot.do("oppose", rival=SPROCKET)
    robot.do("answer", stat="smarts")
    robot.do("use-knack", knack="Fixing gadgets")
    robot.do("accept")
    robot.do("roll", faces=[5])
    robot.do("roll", faces=[5])
    robot.wait(10)
    assert "WINS! 14 vs 13 BACKFIRE" in robot.reads("nova")
    assert "LOSES 13 vs 14 BACKFIRE" in robot.reads("sprocket")
    assert "Nova wins" in robot.reads("chest")
