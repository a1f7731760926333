"""A host on a fake clock with seeded dice, driven from a plain test."""

import asyncio

from msgspec import json

from bodyparts.cli.games import DEFAULT, InstalledGames
from bodyparts.table.commands import GM, PUBLIC, Viewer
from bodyparts.table.host import Host
from bodyparts.table.setups import software_dice
from tests.clock import FakeClock

GAMES = InstalledGames()


def seat(n):
    return Viewer("seat", f"player-{n}")


class Hosting:
    """`run` drives the loop, so anything else that a test starts on `loop` runs only while it waits there."""

    def __init__(self, folder, game=DEFAULT, setup=None, seed=1, games=GAMES):
        self.folder = folder
        self.games = games
        self.loop = asyncio.new_event_loop()
        self.clock = FakeClock()
        self.dice = software_dice(seed)
        self.changes = []
        self.run(self.start(game, setup))

    def run(self, work):
        return self.loop.run_until_complete(work)

    async def start(self, game=None, setup=None):
        self.host = Host(self.folder, self.games, self.clock, self.dice)
        try:
            await self.host.open(DEFAULT, game, setup=setup)
        except BaseException:
            await self.host.close()
            raise
        self.host.changed.connect(self.changes.append)

    async def stop(self):
        await self.host.close()

    async def settle(self):
        await self.host.settled()

    def restart(self, game=None, setup=None):
        self.run(self.stop())
        self.run(self.start(game, setup))

    def close(self):
        self.run(self.stop())
        self.loop.close()

    def wait(self, seconds):
        self.run(self.clock.advance(seconds, self.settle))

    def send(self, command, viewer=GM):
        revision = self.run(self.host.submit(viewer, command))
        self.run(self.settle())
        return revision

    def do(self, verb, viewer=GM, **fields):
        return self.send({"do": verb, **fields}, viewer)

    def manage(self, verb, **fields):
        self.run(self.host.manage({"do": verb, **fields}))
        self.run(self.settle())

    def view(self, viewer=PUBLIC):
        """The view as a client gets it."""
        return json.decode(json.encode(self.host.view(viewer)))

    def join(self, n, **options):
        """Claim a seat from a new phone, and return its token."""
        host = self.host
        return self.run(
            host.turns.take(lambda: host.seating.claim(host.keys.join_code, f"player-{n}", **options))
        ).token

    def phone(self, token):
        """Whoever holds the token now, as a viewer."""
        return self.host.seating.viewer(token)

    @property
    def state(self):
        return self.view()["state"]
