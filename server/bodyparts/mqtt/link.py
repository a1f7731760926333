"""A connection to a broker that keeps coming back, and says in a sentence why it is down.

paho speaks the protocol, but its own thread is not used. That thread hides why a connection failed, replays what
was queued while offline, and puts a change of thread between `publish` and the socket.
"""

import asyncio
import logging
import secrets
import select
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from bodyparts.mqtt.address import Address
from bodyparts.mqtt.settings import PASSWORD_VARIABLE

KEEPALIVE_SECONDS = 10
FIRST_RETRY_SECONDS = 0.1
LAST_RETRY_SECONDS = 2.0
# Messages that the broker has not acknowledged: some fifty changes, or 200 KB.
WINDOW = 200

log = logging.getLogger(__name__)


class Listener(Protocol):
    """Called on the loop, so that a fault in one cannot end the link's thread."""

    def connected(self) -> None:
        """Each connection starts clean: subscribe and publish again."""

    def lost(self, fault: str) -> None: ...

    def received(self, topic: str, payload: bytes, retained: bool) -> None: ...


class Link:
    def __init__(self, address: Address, listener: Listener, will: tuple[str, bytes] | None = None) -> None:
        self._address = address
        self._listener = listener
        self._will = will
        self._loop = asyncio.get_running_loop()
        # New at each start, or the broker would take this for an earlier run and mix up their wills.
        # 23 letters and digits are the most that every broker must accept.
        self._id = f"bodyparts{secrets.token_hex(7)}"
        self._closed = threading.Event()
        # Guards the rest. Whoever holds it only touches a socket that does not block.
        self._lock = threading.Lock()
        self._client: Client | None = None
        self._refusal: ReasonCode | None = None
        self._unacknowledged = 0
        self._when_drained: set[Callable[[], None]] = set()

    def start(self) -> None:
        threading.Thread(target=self._keep_connected, name="mqtt-link", daemon=True).start()

    def close(self) -> None:
        """Never waits. The thread ends by itself."""
        with self._lock:
            self._closed.set()
            if self._client:
                self._client.disconnect()
                self._client = None

    def subscribe(self, *filters: str) -> None:
        with self._lock:
            if self._client:
                self._client.subscribe([(each, 1) for each in filters])

    def publish(self, topic: str, payload: bytes, *, retain: bool = False) -> None:
        """Writes to the socket at once. With no connection the message is dropped."""
        with self._lock:
            if self._client:
                self._unacknowledged += 1
                self._client.publish(topic, payload, qos=1, retain=retain)

    def has_room(self, when_drained: Callable[[], None]) -> bool:
        """If the broker has fallen behind, says no, and calls back once it has caught up."""
        with self._lock:
            if self._when_drained or self._unacknowledged >= WINDOW:
                self._when_drained.add(when_drained)
            return not self._when_drained

    def _call_on_loop(self, callback: Callable[..., None], *args: object) -> None:
        def unless_closed() -> None:
            if not self._closed.is_set():
                callback(*args)

        # The loop may be gone while a last attempt to connect runs out.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(unless_closed)

    def _keep_connected(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._closed.is_set():
            client, error = self._new_client(), None
            try:
                client.connect(self._address.host, self._address.port, KEEPALIVE_SECONDS)
                self._serve(client)
            except Exception as caught:
                # Also whatever paho makes of a peer that does not speak MQTT.
                log.debug("The link to %s failed", self._address.url, exc_info=True)
                error = caught
            with self._lock:
                was_up, refusal = self._client is not None, self._refusal
                self._client, self._refusal, self._unacknowledged, self._when_drained = None, None, 0, set()
                if connection := client.socket():
                    connection.close()
            self._call_on_loop(self._listener.lost, _explain(self._address, was_up, refusal, error))
            pause = FIRST_RETRY_SECONDS if was_up else min(2 * pause, LAST_RETRY_SECONDS)
            self._closed.wait(pause)

    def _new_client(self) -> Client:
        client = Client(CallbackAPIVersion.VERSION2, self._id, reconnect_on_failure=False)
        client.max_inflight_messages = 0
        if self._address.user:
            client.username_pw_set(self._address.user, self._address.password)
        if self._address.tls:
            client.tls_set_context(self._address.tls)
        if self._will:
            client.will_set(*self._will, qos=1, retain=True)
        client.on_socket_open = _without_nagle
        client.on_connect = self._on_connect
        client.on_publish = self._on_publish
        client.on_message = self._on_message
        return client

    def _serve(self, client: Client) -> None:
        while not self._closed.is_set():
            with self._lock:
                connection = client.socket()
                if connection is None:
                    return
                # TLS may hold bytes that the socket no longer shows.
                buffered = isinstance(connection, ssl.SSLSocket) and connection.pending() > 0
                writing = [connection] if client.want_write() else []
            readable, _, _ = select.select([connection], writing, [], 0 if buffered else 1)
            with self._lock:
                if readable or buffered:
                    client.loop_read()
                if client.want_write():
                    client.loop_write()
                client.loop_misc()

    def _on_connect(self, client: Client, _data: object, _flags: object, reason: ReasonCode, _more: object) -> None:
        if reason.is_failure:
            self._refusal = reason
        else:
            self._client = client
            self._call_on_loop(self._listener.connected)

    def _on_publish(self, *_: object) -> None:
        self._unacknowledged -= 1
        while self._when_drained and not self._unacknowledged:
            self._call_on_loop(self._when_drained.pop())

    def _on_message(self, _client: Client, _data: object, message: MQTTMessage) -> None:
        self._call_on_loop(self._listener.received, message.topic, message.payload, message.retain)


def _without_nagle(_client: Client, _data: object, connection: object) -> None:
    if isinstance(connection, socket.socket):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _explain(address: Address, was_up: bool, refusal: ReasonCode | None, error: Exception | None) -> str:
    broker = f"The broker at {address.url}"
    if refusal is not None:
        if str(refusal) not in ("Not authorized", "Bad user name or password"):
            return f"{broker} refused the connection ({refusal}). Its log should say why."
        if not address.user:
            return f"{broker} wants a user name and password. Put the name in its URL, as in mqtt://USER@HOST."
        if not address.password:
            return f"{broker} wants a password. Give it in a password file or in {PASSWORD_VARIABLE}."
        return f"{broker} refused the user name or password. Check both."
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"{broker} has a certificate that cannot be trusted ({error.verify_message.rstrip('.')}). "
            "Check the authority's file, the host's name and this machine's date."
        )
    if isinstance(error, socket.gaierror):
        return f"{broker} is unreachable: its name is unknown. Check the spelling and the network."
    if was_up or (isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionResetError)):
        return f"{broker} is unreachable. Check that it is running, and the network."
    other = "mqtt:// if it has no TLS" if address.tls else "mqtts:// if it wants TLS"
    return f"{broker} did not answer as a broker does. Check the port, and use {other}."
