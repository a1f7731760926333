"""The Pico's `machine`, for MicroPython's unix port. Its pins, bus and clock are at the far end of two pipes."""

import os
import select
import time

import micropython

_from_bench = open(int(os.getenv("FROM_BENCH")), "rb")  # noqa: PTH123, SIM115
_to_bench = open(int(os.getenv("TO_BENCH")), "wb")  # noqa: PTH123, SIM115
_levels = [1] * 30
_handlers = {}
_timers = []
# None while the clock is the real one.
_ticks = None
_PERIOD = 1 << 30
# The panel that has just answered. Until the bench speaks again it cannot have gone, so nobody waits to ask.
_answering = None
# Set by boot.py.
console = None


def report(*words):
    _to_bench.write(" ".join(map(str, words)) + "\n")


def ticks_ms():
    return (time.ticks_ms() if _ticks is None else _ticks) % _PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def serve():
    """Take one message from the bench. Returns its words if it is the result of a transfer."""
    global _ticks, _answering
    _answering = None
    words = _from_bench.readline().decode().split()
    if not words:
        raise SystemExit
    if words[0] == "result":
        return words
    if words[0] == "clock":
        _ticks = int(words[1])
    elif words[0] == "pin":
        number, level = int(words[1]), int(words[2])
        changed, _levels[number] = _levels[number] != level, level
        if changed and number in _handlers:
            handler, pin = _handlers[number]
            # As in a hard interrupt, any allocation is now an error.
            micropython.heap_lock()
            try:
                handler(pin)
            finally:
                micropython.heap_unlock()
    if words[-1] != "quietly":
        report("done")
    return None


_either = select.poll()
_either.register(_from_bench, select.POLLIN)


def wait(stream):
    """Whether the stream can be read. Meanwhile interrupts and timers run."""
    _either.register(stream, select.POLLIN)
    ready = [each[0] for each in _either.poll(50)]
    if _from_bench in ready:
        serve()
    for timer in _timers:
        timer.ring()
    return stream in ready


def attend():
    """For firmware that waits on a socket, and not on the console."""
    while any(each[0] is _from_bench for each in _either.poll(0)):
        serve()
    console.interrupt_if_asked()


class Timer:
    def __init__(self, *, period, callback):
        self._period, self._callback, self._last = period, callback, ticks_ms()
        _timers.append(self)

    def ring(self):
        # The bench may have set the clock back since the timer was made.
        if not 0 <= ticks_diff(ticks_ms(), self._last) < self._period:
            self._last = ticks_ms()
            self._callback(self)

    def deinit(self):
        _timers.remove(self)


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode=None, pull=None, *, value=None):
        if not 0 <= number < 30:
            raise ValueError("invalid pin")
        assert mode != Pin.IN or pull == Pin.PULL_UP, "This input would float"
        self.number, self._mode = number, mode
        if mode == Pin.OUT:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return _levels[self.number]
        assert self._mode == Pin.OUT
        return report("out", self.number, level)

    def irq(self, handler, trigger=12, hard=False):
        if handler is None:
            _handlers.pop(self.number, None)
        else:
            assert hard and trigger == 12, "A soft interrupt would wait for the bus, and miss a die"
            _handlers[self.number] = (handler, self)


class PWM:
    def __init__(self, pin):
        self._number, self._hertz = pin.number, 0

    def freq(self, hertz):
        if not 8 <= hertz <= 62_500_000:
            raise ValueError("freq out of range")
        self._hertz = hertz

    def duty_u16(self, duty):
        report("tone", self._number, self._hertz if duty else 0)


class I2C:
    def __init__(self, controller, *, sda, scl, freq):
        if (sda.number & 3, scl.number & 3) != (2 * controller, 2 * controller + 1):
            raise ValueError("bad pin")
        self._pins = (sda.number, scl.number)

    def _transfer(self, verb, address, data):
        report(verb, self._pins[0], self._pins[1], address, data)
        while not (words := serve()):
            pass
        if words[1] == "nak":
            raise OSError(5)
        return int(words[1])

    def writeto(self, address, data):
        global _answering
        if address == _answering:
            report("post", self._pins[0], self._pins[1], address, "x" + data.hex())
            return len(data)
        acknowledged = self._transfer("write", address, "x" + data.hex())
        _answering = address if len(data) > 1 else None
        return acknowledged

    def readfrom(self, address, count):
        assert count == 1
        return bytes([self._transfer("read", address, "x")])


class Reset(BaseException):
    pass


def reset():
    raise Reset


def disable_irq():
    return 0


def enable_irq(state):
    pass
