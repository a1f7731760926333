"""What a Pico does around main.py, for MicroPython's unix port: the USB console, Ctrl-C and the two prompts.

The working folder is the board's flash.
"""

import gc
import io
import select
import sys
import time

import machine
import micropython

real_sys, stdin, stdout = sys, sys.stdin.buffer, sys.stdout.buffer


class Namespace:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Console:
    POLLIN = 1
    interrupt = 3

    def __init__(self):
        self._quick = select.poll()
        self._quick.register(stdin, select.POLLIN)

    def byte(self):
        while not (self._quick.poll(0) or machine.wait(stdin)):
            pass
        if not (byte := stdin.read(1)):
            raise SystemExit
        return byte

    def readline(self, limit):
        line = bytearray()
        while len(line) < limit and line[-1:] != b"\n":
            line += self.byte()
            if line[-1] == self.interrupt:
                raise KeyboardInterrupt
        return bytes(line)

    def interrupt_if_asked(self):
        """For firmware that never reads the console. Ctrl-C stops it all the same."""
        while self._quick.poll(0):
            if self.byte()[0] == self.interrupt:
                raise KeyboardInterrupt

    def kbd_intr(self, byte):
        self.interrupt = byte

    def register(self, stream, events):
        assert stream is self

    def ipoll(self, timeout):
        return [(self, self.POLLIN)] if machine.wait(stdin) else []


def sleep_ms(ms):
    """At a tenth of the length, so that retries come quickly."""
    time.sleep_ms(ms // 10)


console = machine.console = Console()
sys.modules.update(
    select=Namespace(poll=lambda: console, POLLIN=console.POLLIN),
    time=Namespace(ticks_ms=machine.ticks_ms, ticks_diff=machine.ticks_diff, sleep_ms=sleep_ms),
    micropython=Namespace(schedule=micropython.schedule, kbd_intr=console.kbd_intr),
    sys=Namespace(stdin=Namespace(buffer=console), stdout=sys.stdout, implementation=sys.implementation, path=sys.path),
)


def run_main():
    for name in [name for name in real_sys.modules if name.startswith("bodyparts")]:
        del real_sys.modules[name]
    gc.collect()
    try:
        with io.open("main.py") as file:  # noqa: UP020
            source = file.read()
    except OSError:
        return
    try:  # noqa: SIM105
        exec(source, {"__name__": "__main__"})
    except KeyboardInterrupt:
        pass


def prompt():
    """Returns at a reset. The ordinary prompt only echoes; the raw one, which mpremote uses, runs code."""
    raw, code, names = False, b"", {}
    stdout.write(b">>> ")
    while True:
        byte = console.byte()
        if byte in b"\x01\x02\x03":
            raw, code = {1: True, 2: False}.get(byte[0], raw), b""
            stdout.write(b"raw REPL; CTRL-B to exit\r\n>" if byte == b"\x01" else b"" if raw else b"\r\n>>> ")
        elif not raw:
            if byte == b"\x04":
                return
            stdout.write(byte)
        elif byte == b"\x05":
            # No raw-paste mode.
            console.byte(), console.byte()
            stdout.write(b"R\x00")
        elif byte != b"\x04":
            code += byte
        elif not code.strip():
            names = {}
            stdout.write(b"OK\r\nMPY: soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
        else:
            stdout.write(b"OK")
            trace = io.StringIO()
            try:
                exec(code, names)
            except machine.Reset:
                return
            except Exception as error:
                real_sys.print_exception(error, trace)
            stdout.write(b"\x04" + trace.getvalue().encode() + b"\x04>")
            code = b""


real_sys.path[0] = ""
try:
    while True:
        run_main()
        prompt()
except Exception as error:
    real_sys.print_exception(error, real_sys.stderr)
