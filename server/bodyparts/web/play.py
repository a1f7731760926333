"""The routes of play: the view, commands and seats."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from bodyparts.gamekit import Id
from bodyparts.table.commands import GM
from bodyparts.table.errors import Forbidden
from bodyparts.table.host import Host
from bodyparts.table.keys import matches
from bodyparts.table.toml_input import LARGEST_TOML
from bodyparts.table.validate import parse
from bodyparts.web import limits
from bodyparts.web.access import answer, read_json, require_gm, require_token, viewer_of


class Claim(Struct, frozen=True):
    code: Annotated[str, Meta(extra={"verbatim": True})]
    player: Id


class Play:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._commands = limits.Limiter(host.clock, limits.COMMANDS, "commands")
        self._guesses = limits.Limiter(host.clock, limits.WRONG_CODES, "wrong join codes")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/view", self.view),
            web.post("/api/commands", self.command),
            web.get("/api/seats", self.seats),
            web.post("/api/seats", self.claim),
            web.post("/api/host", self.manage),
        ]

    async def view(self, request: web.Request) -> web.Response:
        return answer(self._host.view(viewer_of(request)))

    async def command(self, request: web.Request) -> web.Response:
        if require_token(request) != GM:
            self._commands.spend(require_token(request))
        command = await read_json(request)
        # Asked again, since the seat may have been freed while the body arrived.
        return answer({"revision": await self._host.submit(require_token(request), command)})

    async def seats(self, request: web.Request) -> web.Response:
        return answer({"title": self._host.table.game.title, "seats": self._host.seats()})

    async def claim(self, request: web.Request) -> web.Response:
        claim = parse(await read_json(request), Claim)
        # By address, so that a guesser locks out nobody else; and with no await between the check and the count,
        # so that guesses sent all at once gain nothing.
        self._guesses.check(request.remote)
        if not matches(self._host.keys.join_code, claim.code.strip().upper()):
            self._guesses.spend(request.remote)
            raise Forbidden("That is not the join code. Ask the GM for it.")
        return answer({"token": await self._host.claim(claim.code, claim.player)})

    async def manage(self, request: web.Request) -> web.Response:
        require_gm(request)
        return answer({"revision": await self._host.manage(await read_json(request, LARGEST_TOML))})
