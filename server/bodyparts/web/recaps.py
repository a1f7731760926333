"""The routes beside the recap: "Previously", and the choice to reveal a note."""

import asyncio
import logging
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from bodyparts.table.host import Host
from bodyparts.table.recap.previously import Previously, previously
from bodyparts.table.recap.revealing import reveal_note
from bodyparts.table.table import Change
from bodyparts.table.validate import parse
from bodyparts.web import limits
from bodyparts.web.access import answer, read_json, require_token

log = logging.getLogger(__name__)


class Revealing(Struct, frozen=True):
    note: Annotated[int, Meta(ge=0, le=2**53)]
    reveal: bool = True


class Recaps:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._choices = limits.Limiter(host.clock, limits.COMMANDS, "commands")
        # The step at which the open save was resumed, until play moves on from it.
        self._resumed: int | None = host.table.head.step
        self._reminder: asyncio.Future[Previously | None] | None = None
        self._listeners = [host.changed.connect(self._changed)]

    def close(self) -> None:
        while self._listeners:
            self._listeners.pop()()

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/api/previously", self.previously), web.post("/api/recap/notes", self.reveal)]

    def _changed(self, change: Change) -> None:
        step = self._host.table.head.step
        if change.kind == "opened" or step != self._resumed:
            self._resumed, self._reminder = step if change.kind == "opened" else None, None

    async def previously(self, _: web.Request) -> web.Response:
        """It is worked out once, however many pages ask."""
        if self._resumed is None:
            return answer({"previously": None})
        if self._reminder is None:
            self._reminder = asyncio.ensure_future(self._read())
        return answer({"previously": await asyncio.shield(self._reminder)})

    async def _read(self) -> Previously | None:
        try:
            return await asyncio.to_thread(previously, self._host.save, self._host.table.game)
        except Exception as error:
            log.warning("The story so far could not be read: %s", error)
            return None

    async def reveal(self, request: web.Request) -> web.Response:
        viewer = require_token(request)
        self._choices.spend(viewer.token)
        asked = parse(await read_json(request), Revealing)
        return answer({"revision": await reveal_note(self._host, viewer, asked.note, asked.reveal)})
