"""Speaks to an SSD1306, SSD1309 or SH1106, a few columns at a time. luma supplies each chip's start-up commands."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, Protocol

from luma.oled import device as luma
from PIL import Image

Driver = Literal["ssd1306", "ssd1309", "sh1106"]

WIDTH = 128
PAGES = 8
BUS_ERRORS = (OSError,)

# A transfer's first byte says what the rest are.
_COMMANDS, _DATA = 0x00, 0x40
_SMBUS_BLOCK = 32
_PAGE_ADDRESSING = (0x20, 0x02)
_CONTRAST = 0x81
_DISPLAY_OFF, _DISPLAY_ON = 0xAE, 0xAF
_NO_OPERATION = 0xE3
_STATUS_DISPLAY_OFF = 0x40
# Moving to another column costs this many bytes, so a shorter unchanged gap is cheaper to send again.
_JUMP = 7


class Bus(Protocol):
    """The part of an SMBus that the robot uses. Any call may raise OSError."""

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def write_byte(self, address: int, value: int, /) -> None: ...

    def read_byte(self, address: int, /) -> int: ...


def pack(image: Image.Image) -> list[bytes]:
    """A frame as the chip stores it: eight pages of 128 columns, each a byte with the top pixel lowest."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changed_runs(old: bytes | None, new: bytes) -> Iterator[tuple[int, int]]:
    """The column ranges of a page that are worth sending."""
    changed = [x for x in range(WIDTH) if old is None or old[x] != new[x]]
    start = 0
    for n, x in enumerate(changed):
        if n + 1 == len(changed) or changed[n + 1] - x - 1 > _JUMP:
            yield changed[start], x + 1
            start = n + 1


class _Recorder:
    """A serial interface for luma that keeps the commands it is given."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *command: int) -> None:
        self.commands.append(command)


class _StartUpOnly:
    """luma's constructor clears and lights the panel, and its exit hook blanks one. `Panels` does all three itself."""

    def clear(self) -> None: ...

    def show(self) -> None: ...

    def cleanup(self) -> None: ...


@cache
def start_up_commands(driver: Driver) -> tuple[tuple[int, ...], ...]:
    """They leave the chip dark. Each of luma's devices pins 300 KB until exit, so it is asked once."""
    recorder = _Recorder()
    type(driver, (_StartUpOnly, getattr(luma, driver)), {})(recorder)
    # Page addressing is the SH1106's only mode, and the cheapest way to move on every chip.
    return (*recorder.commands, *([] if driver == "sh1106" else [_PAGE_ADDRESSING]))


def first_column(driver: Driver) -> int:
    """The SH1106 has 132 columns, with the glass on the middle 128."""
    return 2 if driver == "sh1106" else 0


class Oled:
    """Whichever chip of one kind the multiplexer has selected."""

    def __init__(self, bus: Bus, address: int, driver: Driver) -> None:
        self._bus = bus
        self._address = address
        self._start_up = start_up_commands(driver)
        self._offset = first_column(driver)

    def _command(self, *command: int) -> None:
        self._bus.write_i2c_block_data(self._address, _COMMANDS, list(command))

    def start(self) -> None:
        """Configure the chip, and leave it dark."""
        for command in self._start_up:
            self._command(*command)

    def write(self, page: int, column: int, data: bytes) -> None:
        column += self._offset
        self._command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
        for start in range(0, len(data), _SMBUS_BLOCK):
            self._bus.write_i2c_block_data(self._address, _DATA, list(data[start : start + _SMBUS_BLOCK]))

    def contrast(self, level: int) -> None:
        self._command(_CONTRAST, level)

    def switch(self, on: bool) -> None:
        self._command(_DISPLAY_ON if on else _DISPLAY_OFF)

    def touch(self) -> None:
        """Raises if no chip answers."""
        self._command(_NO_OPERATION)

    def is_lit(self) -> bool:
        """Asks the chip, which comes back from a loss of power switched off. Not every module can be read."""
        # After data, an SH1106 would answer with its display memory.
        self.touch()
        return not self._bus.read_byte(self._address) & _STATUS_DISPLAY_OFF
