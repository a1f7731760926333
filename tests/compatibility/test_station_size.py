"""A microcontroller display has 512 bytes for a station, whatever the table is called in."""

import itertools
import random
import re
from contextlib import closing

import pytest
from msgspec import json

from bodyparts.gamekit import Refusal
from bodyparts.gamekit.commands import LONGEST_NAME
from bodyparts.table.commands import GM
from bodyparts.table.setups import parse_setup
from tests.games.test_every_game import at_random
from tests.hosting import GAMES, Hosting

# Letters of four bytes each. No two names are alike.
LETTERS = map(chr, itertools.cycle(range(0x20000, 0x2A000)))


def texts(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, str):
            yield data, key
        elif isinstance(value, dict | list):
            yield from texts(value)


def longest_table(name):
    """The ready-made table, with each text as long as the game will take it."""
    data = json.decode(json.encode(GAMES[name].ready_made()))

    def takes(holder, key, text):
        before, holder[key] = holder[key], text
        try:
            return bool(parse_setup(GAMES, data, name))
        except Refusal:
            holder[key] = before
            return False

    for holder, key in list(texts(data)):
        # A droid's part keeps the notation that follows its name.
        letter, notation = next(LETTERS), "".join(re.findall(r" \(.*\[.*", holder[key]))
        length = 0
        for more in (1, 64, 32, 16, 8, 4, 2, 1):
            if takes(holder, key, letter * (length + more) + notation):
                length += more
            elif not length:
                break
    return parse_setup(GAMES, data, name)[1]


@pytest.mark.parametrize("name", GAMES)
def test_the_longest_names_in_four_byte_letters_fit(name, tmp_path, request):
    luck, largest = random.Random(1), b""
    with closing(Hosting(tmp_path, name, longest_table(name))) as table:
        assert all(len(player.encode()) == 4 * LONGEST_NAME for player in table.view()["players"].values())
        for _ in range(3000 if request.config.getoption("--long") else 150):
            largest = max(largest, *map(json.encode, table.host.table.scene.stations), b"", key=len)
            choices = table.host.view(GM).choices
            kinds = {choice.command["do"]: choice for choice in luck.sample(choices, len(choices))}
            choice = kinds.get("roll") or luck.choice(list(kinds.values()))
            typed = {field.name: next(LETTERS) * field.max for field in choice.fields if field.type == "text"}
            try:
                table.send(at_random(choice, luck) | typed)
            except Refusal:
                assert choice.fields
    assert len(largest) < 512, largest.decode()
    print(name, len(largest))
