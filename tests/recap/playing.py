"""Plays a game's opening scene at random, pressing what its players would."""

import random

from bodyparts.table.commands import GM
from bodyparts.table.desk.adventure_files import shipped

VERBS = {
    "droids": {"save", "retry", "no-retry", "hit", "strike", "short-rest"},
    "teens": {"check", "against", "oppose", "accept", "contest", "hit", "fake-out", "next-scene"},
    "elbows": {"start-fight", "attack", "pick", "put-back", "run-enemies", "next"},
}


def play_opener(table, steps, seed=1):
    chance, game = random.Random(seed), table.host.table.game.name

    def press(verbs):
        offered = [each["command"] for each in table.view(GM)["choices"] if each["command"]["do"] in verbs]
        table.send(chance.choice(offered))

    table.do("start-adventure", name=next(iter(shipped(table.host.table.game))))
    press({"show-scene"})
    for step in range(1, steps + 1):
        press({"roll"} if table.view()["prompt"] else VERBS[game])
        if step in (steps // 3, steps // 3 * 2, steps):
            table.do("reveal-secret", number=min(3, step // (steps // 3)))
