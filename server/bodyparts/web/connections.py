"""Accepts connections, and keeps those that say nothing from using up the process's descriptors."""

import asyncio
import logging
import socket
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from bodyparts.web import limits

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.2
_WARN_EVERY_SECONDS = 600


@dataclass
class _Connection:
    address: str
    # Closes it, unless a request comes first. None once one has.
    deadline: asyncio.TimerHandle | None


class Connections:
    """asyncio's own server sets no limit, and logs a traceback at each try while it is out of descriptors."""

    def __init__(self) -> None:
        # The oldest first.
        self._open: dict[asyncio.Transport, _Connection] = {}
        self._accepting: asyncio.Task[None] | None = None
        self._warn_after = float("-inf")

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.transport and (connection := self._open.get(request.transport)) and connection.deadline:
            connection.deadline.cancel()
            connection.deadline = None
        return await handler(request)

    def start(self, listener: socket.socket, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept(listener, protocol))
        self._accepting.add_done_callback(lambda _: listener.close())

    async def _accept(self, listener: socket.socket, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        loop, most = asyncio.get_running_loop(), limits.most_connections()
        while True:
            try:
                client, (address, *_) = await loop.sock_accept(listener)
                if self._make_room(address, limits.CONNECTIONS_PER_ADDRESS) and self._make_room(None, most):
                    transport, _ = await loop.connect_accepted_socket(protocol, client)
                    deadline = loop.call_later(limits.SILENT_SECONDS, transport.abort)
                    self._open[transport] = _Connection(address, deadline)
                else:
                    client.close()
                    self._warn("Too many connections are open, so new ones are turned away.")
                # Lets a dropped connection give its descriptor back, and play go on through a flood.
                await asyncio.sleep(0)
            except ConnectionError:
                continue
            except OSError as error:
                self._warn(f"A connection could not be accepted ({error.strerror}).")
                self._make_room(None, 0)
                await asyncio.sleep(_RETRY_SECONDS)

    def _make_room(self, address: str | None, most: int) -> bool:
        """Among one address's connections, or all. The oldest that has sent no request gives way."""
        self._open = {transport: each for transport, each in self._open.items() if not transport.is_closing()}
        rivals = [(transport, each) for transport, each in self._open.items() if address in (None, each.address)]
        if len(rivals) < most:
            return True
        for transport, each in rivals:
            if each.deadline:
                each.deadline.cancel()
                transport.abort()
                return True
        return False

    def _warn(self, words: str) -> None:
        if (now := asyncio.get_running_loop().time()) >= self._warn_after:
            self._warn_after = now + _WARN_EVERY_SECONDS
            log.warning("%s", words)

    async def close(self) -> None:
        """Stop listening. aiohttp closes what is open."""
        if self._accepting:
            self._accepting.cancel()
            await asyncio.wait([self._accepting])
        for each in self._open.values():
            if each.deadline:
                each.deadline.cancel()
