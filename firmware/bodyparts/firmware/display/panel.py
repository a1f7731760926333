"""Keeps one OLED showing a frame, though it loses power or is plugged in late."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import I2C, Pin

SDA, SCL = 0, 1
ADDRESS = 0x3C
WIDTH, PAGES = 128, 8
FRAME_BYTES = WIDTH * PAGES
CHECK_MS = 2000
DIM_MS = 300_000

_BRIGHT, _DIM = 0xCF, 0x01
_CONTRAST, _DISPLAY_ON, _NO_OPERATION = 0x81, 0xAF, 0xE3
_STATUS_DISPLAY_OFF = 0x40
_BITS_REVERSED = bytes([sum([(n >> bit & 1) << 7 - bit for bit in range(8)]) for n in range(256)])


class Panel:
    def __init__(self, start_up: list[list[int]], first_column: int, upside_down: bool) -> None:
        self._bus = I2C(0, sda=Pin(SDA), scl=Pin(SCL), freq=400_000)
        self._start_up = start_up
        self._first_column = first_column
        self._upside_down = upside_down
        self._wanted = b""
        # What the chip holds, or nothing if it must be started.
        self._shown = b""
        self._readable = self._dimmed = False
        self._changed = self._checked = ticks_ms()
        self.answers = True

    def show(self, frame: bytes) -> None:
        """Call it often, with the same frame if nothing has changed."""
        now, fresh = ticks_ms(), frame != self._wanted
        if not fresh and ticks_diff(now, self._checked) < CHECK_MS:
            return
        self._wanted, self._checked = frame, now
        try:
            if fresh:
                self._changed = now
            if self._shown and not self._is_lit() and self._readable:
                self._shown = b""
            self._draw(frame)
            # The tick count wraps, so a panel that has dimmed stays so until its frame changes.
            self._dimmed = not fresh and (self._dimmed or ticks_diff(now, self._changed) > DIM_MS)
            self._command([_CONTRAST, _DIM if self._dimmed else _BRIGHT])
            self.answers = True
        except OSError:
            self._shown, self.answers = b"", False

    def _draw(self, frame: bytes) -> None:
        if self._upside_down:
            frame = bytes([_BITS_REVERSED[byte] for byte in reversed(frame)])
        if not self._shown:
            for command in self._start_up:
                self._command(command)
        for page in range(PAGES):
            start, end = page * WIDTH, (page + 1) * WIDTH
            if frame[start:end] != self._shown[start:end]:
                self._command([0xB0 | page, self._first_column, 0x10])
                self._write(b"\x40" + frame[start:end])
        if not self._shown:
            self._command([_DISPLAY_ON])
            # The status is trusted only from a module that gives the right answer now.
            self._readable = self._is_lit()
        self._shown = frame

    def _is_lit(self) -> bool:
        # After data, an SH1106 would answer with its display memory.
        self._command([_NO_OPERATION])
        try:
            return not self._bus.readfrom(ADDRESS, 1)[0] & _STATUS_DISPLAY_OFF
        except OSError:
            return False

    def _command(self, command: list[int]) -> None:
        self._write(b"\x00" + bytes(command))

    def _write(self, data: bytes) -> None:
        if self._bus.writeto(ADDRESS, data) != len(data):
            raise OSError
