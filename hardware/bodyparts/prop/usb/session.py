"""One conversation with the firmware, from its hello until anything goes wrong."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bodyparts.gamekit import Refusal
from bodyparts.prop.usb.lines import VERSION, Splitter, frame
from bodyparts.prop.usb.ports import PORT_ERRORS, candidates, open_port

HELLO_TRIES = 20
# Ctrl-C clears the line and Ctrl-D restarts main.py, on a board that was left at MicroPython's prompt.
_RESTART = b"\x03\x04"


class Lost(Exception):
    """The session is over. Its text finishes the sentence "The USB board ..."."""


@dataclass(frozen=True)
class Pace:
    """A dead link is noticed within `tries + 1` beats. That must come before a press whose release it ate is a hold."""

    beat: float = 0.1
    tries: int = 5


# The board's ticks, with an event's pin and value, or with None if no event before then is missing.
# It is called on the reading thread.
Heard = Callable[[int, tuple[int, int] | None], None]


class Session:
    """`ask` and `close` belong to one thread at a time."""

    def __init__(self, name: str, pace: Pace) -> None:
        self.name = name
        self.heard: Heard = lambda ticks, event: None
        # Called when there is an event to acknowledge, or the link has failed.
        self.wake: Callable[[], None] = lambda: None
        # Whether the board had nothing more to tell when it last answered.
        self.caught_up = False
        self._pace = pace
        self._port = open_port(name)
        # Lines of an earlier session may still be in a buffer somewhere.
        self._id = secrets.token_hex(3)
        self._sequence = self._events = 0
        self._answer: tuple[int, list[str]] | None = None
        self._ended: str | None = None
        self._at_prompt = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(target=self._read, name="usb-reader", daemon=True)
        self._reader.start()

    def greet(self) -> None:
        flash = "Run `bodyparts flash`."
        try:
            (version,) = self.ask(["hello"], max(HELLO_TRIES, self._pace.tries))
        except Lost:
            raise Refusal(f"Nothing on {self.name} answers as the robot's firmware. {flash}") from None
        if version != str(VERSION):
            raise Refusal(f"The firmware on {self.name} speaks version {version[:9]!r}, not {VERSION}. {flash}")

    def say_bye(self) -> None:
        """Have the board blank the robot now. It would anyway, after a silence."""
        with suppress(Lost):
            self.ask(["bye"])

    def ask(self, orders: Sequence[str], tries: int | None = None) -> list[str]:
        """One result for each order. With no orders it is a heartbeat."""
        with self._changed:
            self._sequence, self._answer, acknowledged = self._sequence + 1, None, self._events
        line = frame(self._id, self._sequence, acknowledged, *orders)
        for _ in range(tries or self._pace.tries):
            restart, self._at_prompt = self._at_prompt, False
            try:
                self._port.write(_RESTART if restart else line)
            except PORT_ERRORS:
                raise Lost("was unplugged") from None
            with self._changed:
                self._changed.wait_for(lambda: self._answer or self._ended, self._pace.beat)
                answer = self._answer
            if answer and len(answer[1]) == len(orders):
                self.caught_up = answer[0] == acknowledged
                return answer[1]
            if self._ended:
                raise Lost(self._ended)
        raise Lost("has stopped answering")

    def _read(self) -> None:
        splitter, recent = Splitter(), b""
        while not self._ended:
            try:
                data = self._port.read(self._port.in_waiting or 1)
            except PORT_ERRORS:
                self._end("was unplugged")
                return
            if self._sequence == 1:
                recent = recent[-len("hello") :] + data
                if b"hello*" in recent:
                    self._at_prompt, recent = True, b""
            for words in splitter.feed(data):
                if words[0] == self._id:
                    with suppress(ValueError):
                        self._handle(words[1:])

    def _handle(self, words: list[str]) -> None:
        match words:
            case ["answer", sequence, ticks, count, *results]:
                if int(count) == self._events:
                    self.heard(int(ticks), None)
                with self._changed:
                    if int(sequence) == self._sequence:
                        self._answer = (int(count), results)
                        self._changed.notify_all()
            case ["event", n, ticks, pin, value]:
                # One that comes out of turn is sent again, after those before it, with the next answer.
                if int(n) == self._events + 1:
                    self.heard(int(ticks), (int(pin), int(value)))
                    self._events += 1
                self.wake()
            case ["lost"]:
                self._end("has restarted")

    def _end(self, why: str) -> None:
        with self._changed:
            self._ended = self._ended or why
            self._changed.notify_all()
        self.wake()

    def close(self) -> None:
        self._end("was closed")
        with suppress(*PORT_ERRORS):
            self._port.cancel_read()
        self._reader.join()
        with suppress(*PORT_ERRORS):
            # Linux would wait half a minute for a deaf board to take what is left.
            self._port.reset_output_buffer()
        with suppress(*PORT_ERRORS):
            self._port.close()


def connect(named: str | None, pace: Pace) -> Session:
    """A session with the first board that answers. If none does, the first one's refusal."""
    refusals = []
    for name in candidates(named):
        session = None
        try:
            session = Session(name, pace)
            session.greet()
        except Refusal as refusal:
            refusals.append(refusal)
            if session:
                session.close()
        else:
            return session
    raise refusals[0]
