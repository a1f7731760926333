"""Import, export and the recap. They stream in turn, so that a long save neither fills memory nor delays play."""

import asyncio
import logging
import tempfile
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from aiohttp import web

from bodyparts.table.errors import Malformed, TooLarge, saving
from bodyparts.table.exporting import Chunks, export_chunks
from bodyparts.table.host import Host
from bodyparts.table.importing import LARGEST_IMPORT, import_file
from bodyparts.table.recap.markdown import markdown_chunks
from bodyparts.table.recap.page import page_chunks
from bodyparts.table.saves import Save
from bodyparts.table.setups import find_game
from bodyparts.web import limits
from bodyparts.web.access import answer, require_gm

log = logging.getLogger(__name__)

# Given an export's file and perhaps a name for it, adds the save.
Importer = Callable[[IO[bytes], str | None], Awaitable[Save]]


class Transfers:
    def __init__(self, host: Host, importer: Importer | None) -> None:
        """Without an importer, imports run on a thread of this process."""
        self._host = host
        self._import = importer or self._import_here
        self._importing = asyncio.Lock()
        # One thread makes every download's chunks, so many downloads cost play no more than one does.
        self._thread = ThreadPoolExecutor(1, "download")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/saves", self.import_save),
            web.get("/api/export", self.export),
            web.get("/api/recap", self.recap),
            web.get("/api/recap.html", self.recap_page),
        ]

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def _import_here(self, file: IO[bytes], name: str | None) -> Save:
        return await asyncio.to_thread(import_file, self._host.folder, self._host.games, file, name)

    async def import_save(self, request: web.Request) -> web.Response:
        require_gm(request)
        _check_size(request.content_length or 0)
        # In the data folder, since /tmp may be in memory. The file has no name, so a power cut leaves nothing.
        with saving(), tempfile.TemporaryFile(dir=self._host.folder) as file:
            while chunk := await _next_chunk(request):
                _check_size(file.tell() + len(chunk))
                await asyncio.to_thread(file.write, chunk)
            file.seek(0)
            async with self._importing:
                save = await self._import(file, request.query.get("name"))
        return answer({"game": save.game, "name": save.name})

    def _asked_for(self, request: web.Request) -> Save:
        require_gm(request)
        host = self._host
        game = find_game(host.games, request.query.get("game", host.save.game))
        return Save(host.folder, game.name, request.query.get("name", host.save.name))

    async def export(self, request: web.Request) -> web.StreamResponse:
        """Never with the notes' text, whatever is asked: the GM's token must not be a way to read them."""
        return await self._send(request, export_chunks(self._asked_for(request)), "application/json")

    async def recap(self, request: web.Request) -> web.StreamResponse:
        save = self._asked_for(request)
        chunks = markdown_chunks(save, self._host.games[save.game])
        return await self._send(request, chunks, "text/markdown; charset=utf-8")

    async def recap_page(self, request: web.Request) -> web.StreamResponse:
        save = self._asked_for(request)
        return await self._send(request, page_chunks(save, self._host.games[save.game]), "text/html; charset=utf-8")

    async def _send(self, request: web.Request, chunks: Chunks, content_type: str) -> web.StreamResponse:
        loop, response = asyncio.get_running_loop(), web.StreamResponse(headers={"Content-Type": content_type})
        try:
            # A refusal comes with the first chunk, while it can still be the answer.
            chunk = await loop.run_in_executor(self._thread, next, chunks, b"")
            await response.prepare(request)
            while chunk and request.method != "HEAD":
                async with asyncio.timeout(limits.BODY_SECONDS):
                    await response.write(chunk)
                chunk = await loop.run_in_executor(self._thread, next, chunks, b"")
        except Exception as error:
            if not response.prepared:
                raise
            if not isinstance(error, ConnectionError | TimeoutError):
                log.warning("A download failed: %s", error)
            # Cut off, so that the client cannot take a part for the whole.
            if request.transport:
                request.transport.abort()
            raise ConnectionError from error
        finally:
            self._thread.submit(chunks.close)
        return response


def _check_size(size: int) -> None:
    if size > LARGEST_IMPORT:
        raise TooLarge(f"The export is larger than the limit of {LARGEST_IMPORT // 2**20} MB.")


async def _next_chunk(request: web.Request) -> bytes:
    """The time limit is on a pause and not on the whole, which slow Wi-Fi may need minutes for."""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            return await request.content.readany()
    except (OSError, web.RequestPayloadError):
        raise Malformed("The request did not arrive whole. Send it again.") from None
