"""The OLED controllers and the multiplexer, at the level of I2C bytes."""

import errno
import threading
import time
from collections.abc import Callable, Mapping, Sequence

from PIL import Image

from bodyparts.prop import pins
from bodyparts.prop.settings import PropSettings

# How many bytes follow each command that takes any, by the datasheets' command tables.
_SHARED_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_ARGUMENTS = {
    "ssd1306": {**_SHARED_ARGUMENTS, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
    # It has no charge pump, so it takes the argument of that command for a command.
    "ssd1309": {**_SHARED_ARGUMENTS, 0x20: 1, 0x21: 2, 0x22: 2, 0xFD: 1},
    "sh1106": {**_SHARED_ARGUMENTS, 0xAD: 1},
}
_PAGE_MODE = 2


class OledChip:
    """An SSD1306 or SSD1309, or an SH1106, which has 132 columns and only page addressing."""

    def __init__(self, kind: str = "ssd1306") -> None:
        self.kind = kind
        self.columns = 132 if kind == "sh1106" else 128
        self.plugged = True
        self.power_on()

    def power_on(self) -> None:
        self.memory = bytearray(8 * self.columns)
        self.lit = False
        self.contrast = 0x7F
        self._mode = _PAGE_MODE
        self._page = self._column = 0
        self._window = (0, self.columns - 1, 0, 7)
        self._pending: list[int] = []
        self._in_data = False
        self._latch = 0

    def unplug(self) -> None:
        self.plugged = False
        self.power_on()

    def plug(self) -> None:
        self.plugged = True

    def write(self, control: int, data: Sequence[int]) -> None:
        self._in_data = bool(control & 0x40)
        for byte in data:
            if self._in_data:
                self._store(byte)
                self._latch = byte
                continue
            self._pending.append(byte)
            if len(self._pending) > _ARGUMENTS[self.kind].get(self._pending[0], 0):
                command, self._pending = self._pending, []
                self._obey(*command)

    def status(self) -> int:
        return 0x00 if self.lit else 0x40

    def read(self) -> int:
        """The last control byte also decides what an SH1106 is read for. Its memory comes one read late."""
        if not (self.kind == "sh1106" and self._in_data):
            return self.status()
        byte, column = self._latch, min(self._column, self.columns - 1)
        self._latch, self._column = self.memory[self._page * self.columns + column], column + 1
        return byte

    def _obey(self, code: int, *values: int) -> None:
        if code <= 0x0F:
            self._column = self._column & 0xF0 | code
        elif code <= 0x1F:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code <= 0xB7:
            self._page = code & 7
        elif code in (0xAE, 0xAF):
            self.lit = code == 0xAF
        elif code == 0x81:
            self.contrast = values[0]
        elif code == 0x20 and values:
            self._mode = values[0] & 3
        elif code == 0x21 and values:
            self._column, self._window = values[0], (values[0], values[1], *self._window[2:])
        elif code == 0x22 and values:
            self._page, self._window = values[0], (*self._window[:2], values[0], values[1])

    def _store(self, byte: int) -> None:
        if self._column < self.columns:
            self.memory[self._page * self.columns + self._column] = byte
        self._column += 1
        left, right, top, bottom = self._window
        if self._column > right and self.kind != "sh1106":
            self._column = left
            if self._mode != _PAGE_MODE:
                self._page = top if self._page >= bottom else self._page + 1

    def glass(self) -> bytes:
        """The memory behind the 128 visible columns, page by page."""
        margin = (self.columns - 128) // 2
        return b"".join(self.memory[page * self.columns + margin :][:128] for page in range(8))

    def image(self) -> Image.Image:
        glass = self.glass()
        columns = bytes(glass[page * 128 + x] for x in range(128) for page in reversed(range(8)))
        return Image.frombytes("1", (64, 128), columns).transpose(Image.Transpose.ROTATE_90)


class EmulatedBus:
    """An I2C bus with panels on it, behind a TCA9548A unless `multiplexer` is false."""

    def __init__(self, channels: Mapping[int, OledChip], *, multiplexer: bool = True) -> None:
        self.channels = dict(channels)
        self._behind_multiplexer = multiplexer
        self.multiplexer_plugged = multiplexer
        self.selected = 0
        # Every byte on the wire, addresses included.
        self.bytes_sent = 0
        # With a speed, each transfer takes as long as it would on a wire.
        self.hertz: int | None = None
        self.on_write: Callable[[], None] = lambda: None
        # Held during a transfer, so that a reader of the chips never sees half of one.
        self.lock = threading.Lock()

    def reset_multiplexer(self) -> None:
        """Its reset pin is low, which closes every channel."""
        self.selected = 0

    def _transfer(self, count: int) -> None:
        self.bytes_sent += count
        if self.hertz:
            time.sleep(count * 9 / self.hertz)

    def _chips(self, address: int) -> list[OledChip]:
        reachable = (1 << 8) - 1 if not self._behind_multiplexer else self.selected * self.multiplexer_plugged
        chips = [chip for channel, chip in self.channels.items() if reachable >> channel & 1 and chip.plugged]
        if address != pins.PANEL_ADDRESS or not chips:
            raise _no_answer()
        return chips

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("An SMBus block holds at most 32 bytes")
        self._transfer(2 + len(data))
        with self.lock:
            for chip in self._chips(address):
                chip.write(register, data)
        self.on_write()

    def write_byte(self, address: int, value: int) -> None:
        self._transfer(2)
        if address == pins.MUX_ADDRESS and self.multiplexer_plugged:
            self.selected = value
        else:
            self._chips(address)

    def read_byte(self, address: int) -> int:
        self._transfer(2)
        if address == pins.MUX_ADDRESS and self.multiplexer_plugged:
            return self.selected
        return self._chips(address)[0].read()


def _no_answer() -> OSError:
    """What Linux reports when nothing acknowledges. Other systems have no such number."""
    return OSError(getattr(errno, "EREMOTEIO", errno.EIO), "Remote I/O error")


def wire_up(settings: PropSettings) -> tuple[EmulatedBus, dict[str, OledChip]]:
    """A bus with the chips that the settings describe, and those chips by place."""
    chips = {place: OledChip(settings.panel(place).driver) for place in settings.channels}
    channels = {channel: chips[place] for place, channel in settings.channels.items()}
    return EmulatedBus(channels, multiplexer=settings.multiplexer), chips
