"""The board's half of the protocol in docs/usb.md."""

from binascii import a2b_base64
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

import micropython
from machine import Timer

from bodyparts.firmware.frames import VERSION, frame, unframe
from bodyparts.firmware.inputs import Dial, Events, Source
from bodyparts.firmware.outputs import Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SILENCE_MS = 3000
_CTRL_C = 3


class Link:
    def __init__(self, write: "Callable[[bytes], object]") -> None:
        self._write = write
        self._events = Events()
        self._outputs = Outputs()
        self._session = ""
        self._sequence = 0
        self._results: list[str] = []
        self._sent = 0
        self._heard = ticks_ms()
        # A timer, because the main loop may be waiting for the end of a line that will never come.
        check = self._check
        self._timer = Timer(period=250, callback=lambda _: micropython.schedule(check, None))

    def hear(self, line: bytes) -> None:
        words = unframe(line)
        try:
            session, sequence, acknowledged = words[0], int(words[1]), int(words[2])
        except (IndexError, ValueError):
            return
        if not session:
            return
        self._heard = ticks_ms()
        orders = words[3:]
        if session != self._session:
            if orders[:1] != ["hello"]:
                self._write(frame([session, "lost"]))
                return
            self._end()
            self._session, self._sequence = session, sequence - 1
            self._results = []
            # A stray byte 3 would stop the program. Between sessions it must, or mpremote could not get in.
            micropython.kbd_intr(-1)
        # A repeated request gets its answer again, and is not obeyed twice.
        if sequence == self._sequence + 1:
            self._sequence, self._results = sequence, self._obey(orders)
        if sequence == self._sequence:
            self._answer(acknowledged)
            if orders[-1:] == ["bye"]:
                self._end()

    def _answer(self, acknowledged: int) -> None:
        self._events.acknowledge(acknowledged)
        self._events.catch_up()
        self._sent = self._events.acknowledged
        self.tell()
        head = [self._session, "answer", str(self._sequence), str(ticks_ms()), str(self._sent)]
        self._write(frame(head + self._results))

    def tell(self) -> None:
        while self._sent < self._events.count:
            self._sent += 1
            fields = [str(field) for field in self._events.get(self._sent)]
            self._write(frame([self._session, "event", str(self._sent)] + fields))  # noqa: RUF005

    def _obey(self, orders: list[str]) -> list[str]:
        results = []
        # After one failure the rest would land in the wrong place, and on a stuck bus each would wait out a timeout.
        failed = set()
        for order in orders:
            fields = order.split(":")
            target = ":".join(fields[:2])
            try:
                results.append("nak" if target in failed else self._do(fields[0], fields[1:]))
            except OSError:
                failed.add(target)
                results.append("nak")
            except (ValueError, IndexError, KeyError, OverflowError):
                results.append("bad")
        return results

    def _do(self, verb: str, fields: list[str]) -> str:
        outputs = self._outputs
        if verb == "w":
            outputs.write(int(fields[0]), a2b_base64(fields[1]))
            return "ok"
        half = verb == "dial" and fields[2:] == ["half"]
        numbers = [int(field) for field in (fields[:2] if half else fields)]
        if verb == "hello":
            return str(VERSION)
        if verb == "r":
            return str(outputs.read(numbers[0]))
        if verb == "out":
            outputs.set(numbers[0], 1 if numbers[1] else 0)
        elif verb == "tone":
            outputs.tone(numbers[0], numbers[1])
        elif verb == "pulse":
            outputs.pulse(numbers[0])
        elif verb == "i2c":
            outputs.open_bus(numbers[0], numbers[1], numbers[2])
        elif verb == "in":
            self._events.watch(Source(self._events, numbers[0]), [numbers[0]])
        elif verb == "dial":
            self._events.watch(Dial(self._events, numbers[0], half), [numbers[0], numbers[1]])
        elif verb != "bye":
            raise ValueError
        return "ok"

    def _check(self, _: object) -> None:
        if self._session and ticks_diff(ticks_ms(), self._heard) > SILENCE_MS:
            self._end()

    def _end(self) -> None:
        self._session, self._sent = "", 0
        self._events.clear()
        self._outputs.blank()
        micropython.kbd_intr(_CTRL_C)

    def close(self) -> None:
        self._timer.deinit()
        self._end()
