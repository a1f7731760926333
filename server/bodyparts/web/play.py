"""The routes of play: the view, commands and seats."""

from collections.abc import Awaitable
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from bodyparts.gamekit import Id
from bodyparts.table.commands import GM
from bodyparts.table.errors import Forbidden, Malformed
from bodyparts.table.host import Host
from bodyparts.table.lobby.views import how_to_play, lobby_view
from bodyparts.table.mistakes import GameFault
from bodyparts.table.toml_input import LARGEST_TOML
from bodyparts.table.tunes import MOODS, WARNINGS
from bodyparts.table.validate import parse
from bodyparts.web import limits
from bodyparts.web.access import answer, read_json, require_gm, require_token, viewer_of


class Claim(Struct, frozen=True):
    code: Annotated[str, Meta(extra={"verbatim": True})]
    player: Id | None = None
    # In place of `player`: take the lobby's next seat, and open the lobby if it is on offer.
    lobby: bool = False
    returning: bool = False
    # Whoever repeats it gets the token, so it must be too long to guess.
    id: Annotated[str, Meta(min_length=16, max_length=128)] | None = None
    # Who was in the seat when the sender looked.
    person: Annotated[str, Meta(max_length=128)] | None = None


class Play:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._seating = host.seating
        self._commands = limits.Limiter(host.clock, limits.COMMANDS, "commands")
        self._guesses = limits.Limiter(host.clock, limits.WRONG_CODES, "wrong join codes")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/view", self.view),
            web.post("/api/commands", self.command),
            web.get("/api/seats", self.seats),
            web.post("/api/seats", self.claim),
            web.delete("/api/seats", self.give_up),
            web.post("/api/host", self.manage),
            web.get("/api/tunes", _tunes),
            web.post("/api/lobby", self.open_lobby),
            web.get("/api/how-to-play", self.how_to_play),
        ]

    async def view(self, request: web.Request) -> web.Response:
        return answer(self._host.view(viewer_of(request)))

    async def command(self, request: web.Request) -> web.Response:
        if (viewer := require_token(request)) != GM:
            self._commands.spend(viewer.token)
        return await _applied(self._host.submit(viewer, await read_json(request)))

    async def seats(self, request: web.Request) -> web.Response:
        table = self._host.table
        return answer({"title": table.game.title, "seats": self._seating.seats(), "lobby": lobby_view(table)})

    async def open_lobby(self, request: web.Request) -> web.Response:
        if (viewer := require_token(request)) != GM:
            self._commands.spend(viewer.token)
        if viewer.role == "guest":
            raise Forbidden("Take a seat first.")
        return await _applied(self._host.manage({"do": "open-lobby"}))

    async def how_to_play(self, request: web.Request) -> web.Response:
        return answer(how_to_play(self._host.table.game))

    async def claim(self, request: web.Request) -> web.Response:
        claim = parse(await read_json(request), Claim)
        if claim.lobby == bool(claim.player):
            raise Malformed('A claim needs either player, such as "player-1", or "lobby": true.')
        # By address, so that a guesser locks out nobody else; and with no await between the check and the count,
        # so that guesses sent all at once gain nothing.
        self._guesses.check(request.remote)
        if not self._seating.is_join_code(claim.code):
            self._guesses.spend(request.remote)
            raise Forbidden("That is not the join code. Ask the GM for it.")
        self._commands.spend(request.remote)
        claimed = await self._host.turns.take(
            lambda: self._host.usher.claim(
                claim.code, claim.player, returning=claim.returning, claim=claim.id or "", person=claim.person
            )
        )
        return answer({"token": claimed.token}, 202 if claimed.waiting else 200)

    async def give_up(self, request: web.Request) -> web.Response:
        viewer = require_token(request)
        await self._host.turns.take(lambda: self._seating.give_up(viewer))
        return answer({})

    async def manage(self, request: web.Request) -> web.Response:
        require_gm(request)
        return await _applied(self._host.manage(await read_json(request, LARGEST_TOML)))


async def _tunes(request: web.Request) -> web.Response:
    return answer({"moods": MOODS, "seconds": WARNINGS})


async def _applied(command: Awaitable[int]) -> web.Response:
    try:
        return answer({"revision": await command})
    except GameFault as fault:
        return answer({"error": str(fault)}, 500)
