"""As much of MQTT 3.1.1 as a subscriber needs at QoS 0.

umqtt.simple is not in the Pico W's image, and waits for ever on a packet that Wi-Fi has cut in half.
"""

import errno
import os
import socket
from binascii import hexlify
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

CONNECT_SECONDS = 5
POLL_SECONDS = 0.1
# A ping goes out this often, and the broker has as long to answer it.
PING_MS = 5000
KEEPALIVE_SECONDS = 30
# A frame and its topic. Anything larger is read past, since it might not fit the heap.
LARGEST = 2048

_CONNECT, _CONNACK, _PUBLISH, _SUBSCRIBE, _PINGREQ = 0x10, 0x20, 0x30, 0x82, 0xC0
_BAD_ACCOUNT = (4, 5)


class Refused(Exception):
    """The broker does not know the user name or password."""


def _text(words: str) -> bytes:
    data = words.encode()
    return len(data).to_bytes(2, "big") + data


class Subscription:
    """One connection. Once any method has raised, close it."""

    def __init__(self, topics: list[str]) -> None:
        self._topics = topics
        self._socket = socket.socket()
        self._buffer = b""
        self._to_skip = 0
        self._asked = ticks_ms()
        self._answered = False
        self.accepted = False

    def connect(self, host: str, port: int, user: str, password: str) -> None:
        self._socket.settimeout(CONNECT_SECONDS)
        self._socket.connect(socket.getaddrinfo(host, port, socket.AF_INET, socket.SOCK_STREAM)[0][-1])
        self._socket.settimeout(POLL_SECONDS)
        # A clean session, and whether each half of the account follows.
        flags = 0x02 | (0x80 if user else 0) | (0x40 if password else 0)
        names = ["bodyparts" + hexlify(os.urandom(7)).decode(), user, password]
        header = _text("MQTT") + bytes([4, flags, 0, KEEPALIVE_SECONDS])
        self._send(_CONNECT, header + b"".join([_text(name) for name in names if name]))
        self._asked = ticks_ms()

    def close(self) -> None:
        self._socket.close()

    def poll(self) -> list[tuple[str, bytes, bool]]:
        """Waits a moment. Gives the topic, payload and retained flag of each message that has come."""
        try:
            data = self._socket.recv(LARGEST)
        except OSError as error:
            if error.errno not in (errno.ETIMEDOUT, errno.EAGAIN):
                raise
        else:
            if not data:
                raise OSError(errno.ECONNRESET)
            self._answered = True
            self._buffer += data[self._to_skip :]
            self._to_skip = max(0, self._to_skip - len(data))
        messages = []
        while packet := self._packet():
            first, body = packet
            if first == _CONNACK:
                self._subscribe(body[1])
            elif first & 0xF0 == _PUBLISH:
                end = 2 + (body[0] << 8 | body[1])
                messages.append((body[2:end].decode(), body[end:], bool(first & 1)))
        if ticks_diff(ticks_ms(), self._asked) >= PING_MS:
            if not (self._answered and self.accepted):
                raise OSError(errno.ETIMEDOUT)
            self._asked, self._answered = ticks_ms(), False
            self._send(_PINGREQ, b"")
        return messages

    def _subscribe(self, verdict: int) -> None:
        if verdict in _BAD_ACCOUNT:
            raise Refused
        if verdict:
            raise OSError(errno.ECONNREFUSED)
        self.accepted = True
        self._send(_SUBSCRIBE, b"\x00\x01" + b"".join([_text(topic) + b"\x00" for topic in self._topics]))

    def _send(self, first: int, body: bytes) -> None:
        header, length = [first], len(body)
        while length > 0x7F:
            header.append(length & 0x7F | 0x80)
            length >>= 7
        header.append(length)
        packet = bytes(header) + body
        while packet:
            packet = packet[self._socket.send(packet) :]

    def _packet(self) -> "tuple[int, bytes] | None":
        """Takes the first whole packet from the buffer. Its length is up to four bytes of seven bits each."""
        buffer, length = self._buffer, 0
        for n in range(1, min(5, len(buffer))):
            length |= (buffer[n] & 0x7F) << 7 * (n - 1)
            if buffer[n] < 0x80:
                end = n + 1 + length
                if length > LARGEST:
                    self._buffer, self._to_skip = buffer[end:], max(0, end - len(buffer))
                    return 0, b""
                if end > len(buffer):
                    return None
                self._buffer = buffer[end:]
                return buffer[0], buffer[n + 1 : end]
        if len(buffer) >= 5:
            raise OSError(errno.EINVAL)
        return None
