"""The embedded broker: amqtt, with limits on its clients, on a thread of its own so that it never stalls the table.

amqtt has no public hook for the three steps that `_Broker` overrides, nor for the stream behind its writer.
So `pyproject.toml` pins its exact release.
"""

import asyncio
import logging
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import BrokerConfig, ListenerConfig, ListenerType
from amqtt.mqtt.protocol.broker_handler import BrokerProtocolHandler
from amqtt.session import Session

LARGEST_MESSAGE = 256 * 1024
LARGEST_BACKLOG = 1024 * 1024
SHUTDOWN_SECONDS = 1.0

_CONNECT = b"\x10"

log = logging.getLogger(__name__)


class _Broker(Broker):
    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        # It is on loopback and holds public data alone. amqtt's plugin for this would import a password library.
        return True

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt calls this at each connect for everyone's subscriptions, while others are adding to them."""

    async def _handle_subscription(
        self, client_session: Session, handler: BrokerProtocolHandler, subscribe_waiter: asyncio.Future[Any]
    ) -> None:
        await super()._handle_subscription(client_session, handler, subscribe_waiter)
        for subscription in subscribe_waiter.result().topics:
            await super()._publish_retained_messages_for_subscription(subscription, client_session)


class _Reader(StreamReaderAdapter):
    _saw_connect = False

    async def read(self, n: int = -1) -> bytes:
        if n > LARGEST_MESSAGE:
            raise ConnectionAbortedError("The message is too large")
        data = await super().read(n)
        # Such as a browser sent to the wrong port, which amqtt would leave waiting for ever.
        if not self._saw_connect and not data.startswith(_CONNECT):
            raise ConnectionAbortedError("It is not MQTT")
        self._saw_connect = True
        return data


class _Writer(StreamWriterAdapter):
    """Drops a subscriber that has stopped reading, where amqtt would queue for it without end."""

    async def drain(self) -> None:
        if self._writer.transport.get_write_buffer_size() > LARGEST_BACKLOG:
            await self.close()

    def write(self, data: bytes) -> None:
        if not self._writer.is_closing():
            super().write(data)

    async def close(self) -> None:
        self._writer.transport.abort()


class EmbeddedBroker:
    """Serves a socket that is already listening, so a client may connect at once."""

    def __init__(self, listening: socket.socket) -> None:
        self._listening = listening
        self._stop: Future[None] = Future()
        self._stopped: Future[None] = Future()
        self._writers: set[_Writer] = set()
        # They log a traceback for each client that goes away, and a line for each change of state.
        for name in ("amqtt", "transitions"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        threading.Thread(target=self._run, name="mqtt-broker", daemon=True).start()

    async def close(self) -> None:
        self._stop.set_result(None)
        await asyncio.wait([asyncio.wrap_future(self._stopped)], timeout=SHUTDOWN_SECONDS)

    def _run(self) -> None:
        try:
            asyncio.run(self._serve())
        finally:
            self._listening.close()
            self._stopped.set_result(None)

    async def _serve(self) -> None:
        asyncio.get_running_loop().set_exception_handler(lambda _, context: log.debug("Embedded broker: %s", context))
        broker = _Broker(BrokerConfig({"default": ListenerConfig(ListenerType.EXTERNAL)}, plugins={}))
        await broker.start()
        server = await asyncio.start_server(lambda *streams: self._serve_client(broker, *streams), sock=self._listening)
        await asyncio.wrap_future(self._stop)
        # Not `broker.shutdown`, which waits for every subscriber. Nothing here outlives the process.
        server.close()
        for writer in tuple(self._writers):
            await writer.close()

    async def _serve_client(
        self, broker: Broker, incoming: asyncio.StreamReader, outgoing: asyncio.StreamWriter
    ) -> None:
        writer = _Writer(outgoing)
        self._writers.add(writer)
        try:
            with suppress(OSError):
                outgoing.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await broker.external_connected(_Reader(incoming), writer, "default")
        finally:
            self._writers.discard(writer)
            await writer.close()
