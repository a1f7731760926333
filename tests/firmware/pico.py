"""A Pico on a bench: the real firmware under MicroPython, a pty for its cable, and emulated chips on its bus."""

import os
import queue
import select
import subprocess
import threading
import tty
from contextlib import suppress
from pathlib import Path

import psutil

from bodyparts.emulator.chips import wire_up
from bodyparts.maker.flashing import copy_firmware
from bodyparts.prop import pins
from bodyparts.prop.settings import PanelSettings, PropSettings
from bodyparts.prop.usb.board import UsbBoard
from bodyparts.prop.usb.lines import TICKS
from bodyparts.prop.usb.session import Pace
from tests.daemon import PATIENCE, until
from tests.programs import need
from tests.robot import Play

STAND_IN = Path(__file__).parent / "stand_in"
# A Pico has about 230 KB free. Here a pointer takes twice the room, and the stand-ins share the heap.
HEAP = "190K"
# However busy the machine is, no link is given up for slowness.
PATIENT = Pace(beat=0.05, tries=PATIENCE * 20)


class Pico:
    """It has the methods of `Rig`. With a clock, the board's time is that clock's, and wraps round 5 seconds in."""

    heap = HEAP

    def __init__(self, folder, settings, clock=None, *, flashed=True):
        self._program = need("micropython")
        self.settings, self.wiring, self.clock = settings, settings.pico_wiring, clock
        self._epoch = clock and clock.time()
        self.flash, self.port, self._log = folder / "flash", str(folder / "ttyACM0"), folder / "pico.log"
        self.flash.mkdir(parents=True)
        if flashed:
            copy_firmware(self.flash)
        self.bus, self.chips = wire_up(settings)
        # What the cable does to bytes on their way: each returns the pieces that arrive.
        self.to_board = self.to_host = lambda data: [data]
        # Contacts to close and open while the next I2C transfer has the processor.
        self.amid_transfer = []
        self.resets = 0
        self.dial_kind = settings.dial_cycle
        self.touched = False
        self.grounded = set()
        self._process = self._cable = None
        self._lock = threading.Lock()
        self.plug()

    def plug(self):
        master, slave = os.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        self._cable = (master, slave)
        self._power_on()
        Path(self.port).symlink_to(os.ttyname(slave))

    def unplug(self):
        """The cable is also the robot's power."""
        if self._cable:
            Path(self.port).unlink()
            self._power_off()
            for end in self._cable:
                os.close(end)
            self._cable = None
            self.bus.selected = 0
            for chip in self.chips.values():
                chip.power_on()

    def close(self):
        self.unplug()
        assert not (trace := self._log.read_text()), trace

    def reset(self):
        """The firmware starts again behind a port that stays open."""
        self._power_off()
        self._power_on()

    def _power_on(self):
        self.outputs, self._tones, self._ticks, self._done = {}, {}, None, queue.Queue()
        (theirs_in, ours_out), (ours_in, theirs_out) = os.pipe(), os.pipe()
        names = {"MICROPYPATH": f":{STAND_IN}", "FROM_BENCH": str(theirs_in), "TO_BENCH": str(theirs_out)}
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [self._program, "-X", f"heapsize={self.heap}", STAND_IN / "boot.py"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                cwd=self.flash,
                env=os.environ | names,
                pass_fds=(theirs_in, theirs_out),
            )
        os.close(theirs_in)
        os.close(theirs_out)
        self._wires = ours_out
        self._thread = threading.Thread(target=self._serve, args=(ours_in,), daemon=True)
        self._thread.start()
        self.keep_time()
        for number in self.grounded:
            self._tell(f"pin {number} 0")

    def _power_off(self):
        self._process.kill()
        self._process.wait()
        self._thread.join()
        self._process.stdin.close()
        self._process.stdout.close()
        os.close(self._wires)
        self._process = None

    def _serve(self, reports):
        """The board's reports come before its answer, so the chips are up to date when the host hears it."""
        master, board_in, board_out = self._cable[0], self._process.stdin.fileno(), self._process.stdout.fileno()
        rest = b""
        with suppress(BrokenPipeError), os.fdopen(reports, "rb", buffering=0):
            while True:
                ready = select.select([reports, board_out, master], [], [])[0]
                said = os.read(board_out, 4096) if board_out in ready else None
                while select.select([reports], [], [], 0)[0]:
                    if not (data := os.read(reports, 65536)):
                        raise BrokenPipeError
                    *lines, rest = (rest + data).split(b"\n")
                    for line in lines:
                        self._take(line.decode().split())
                # If nobody is reading the port, a real board drops its output too.
                with suppress(BlockingIOError):
                    for piece in self.to_host(said) if said else ():
                        os.write(master, piece)
                if master in ready and (data := os.read(master, 4096)):
                    for piece in self.to_board(data):
                        os.write(board_in, piece)
        self._done.put(False)

    def _take(self, report):
        match report:
            case ["done"]:
                self._done.put(True)
            case ["out", number, level]:
                self.outputs[int(number)] = level == "1"
                if (int(number), level) == (self.wiring.get("mux-reset"), "0"):
                    self.bus.selected, self.resets = 0, self.resets + 1
            case ["tone", number, hertz]:
                self._tones[int(number)] = int(hertz)
            case [verb, sda, scl, address, data]:
                wired = (int(sda), int(scl)) == (pins.PICO["sda"], pins.PICO["scl"])
                result = self._transfer(verb, int(address), bytes.fromhex(data[1:])) if wired else "nak"
                if verb != "post":
                    while self.amid_transfer:
                        signal, grounded = self.amid_transfer.pop(0)
                        os.write(self._wires, f"pin {self.wiring[signal]} {int(not grounded)} quietly\n".encode())
                    os.write(self._wires, f"result {result}\n".encode())

    def _transfer(self, verb, address, data):
        try:
            if verb == "read":
                return self.bus.read_byte(address)
            if len(data) == 1:
                self.bus.write_byte(address, data[0])
            else:
                # A Pico has no SMBus, and so no limit to a transfer.
                for start in range(1, len(data), 32):
                    self.bus.write_i2c_block_data(address, data[0], data[start : start + 32])
        except (OSError, ValueError, IndexError):
            return "nak"
        return len(data)

    def _tell(self, message):
        with self._lock:
            if self._process:
                os.write(self._wires, f"{message}\n".encode())
                assert self._done.get(timeout=PATIENCE), self._log.read_text()

    def keep_time(self):
        if self.clock and (ticks := TICKS - 5000 + round((self.clock.time() - self._epoch) * 1000)) != self._ticks:
            self._ticks = ticks
            self._tell(f"clock {ticks}")

    def ground(self, signal, grounded):
        number = self.wiring[signal]
        (self.grounded.add if grounded else self.grounded.discard)(number)
        self.touched = True
        self.keep_time()
        self._tell(f"pin {number} {int(not grounded)}")

    def turn(self, steps):
        leading, trailing = ("dial-a", "dial-b") if steps > 0 else ("dial-b", "dial-a")
        for _ in range(abs(steps) * (1 if self.dial_kind == "half" else 2)):
            grounded = self.wiring[leading] not in self.grounded
            self.ground(leading, grounded)
            self.ground(trailing, grounded)

    def cross_beam(self):
        self.ground("beam", True)
        self.ground("beam", False)

    def is_high(self, signal):
        return self.outputs.get(self.wiring.get(signal), False)

    def lights(self):
        return {place: self.is_high(pins.light(place)) for place in self.settings.places}

    def tone(self):
        return self._tones.get(self.wiring.get("piezo")) or None


class PicoW(Pico):
    """A Pico W with one OLED. Its Wi-Fi is a file, and its sockets are this machine's."""

    # A Pico W has about 180 KB free once its radio is on.
    heap = "150K"

    def __init__(self, folder, display=None, clock=None, driver="ssd1306"):
        folder.mkdir(parents=True)
        self._air = folder / "air"
        self.offer_wifi("Home", "open sesame")
        wiring = PropSettings(("station-1",), multiplexer=False, panels={"station-1": PanelSettings(driver)})
        super().__init__(folder, wiring, clock, flashed=False)
        self.chip = self.chips["station-1"]
        if display:
            copy_firmware(self.flash, display)
            self.reset()

    def offer_wifi(self, name="", password=""):
        (draft := self._air.with_suffix(".new")).write_text(f"{name}\n{password}")
        draft.replace(self._air)

    def descriptors(self):
        return psutil.Process(self._process.pid).num_fds()


class UsbPlay(Play):
    """`Play`, with pyserial, a pty and the firmware where the mock pins were. The Pico outlives a restart."""

    pico = None

    def __init__(self, folder, *args, pace=PATIENT, **options):
        need("micropython")
        self.pace = pace
        super().__init__(folder / "data", *args, **options)

    def build(self):
        self.pico = self.pico or Pico(self.folder.parent / "pico", self.settings, self.clock)
        self.pico.board = UsbBoard(self.settings, self.pico.port, self.pace)
        return self.pico

    async def settle(self):
        self.pico.keep_time()
        if self.pico.touched or self.pico.grounded:
            self.pico.touched = False
            self.pico.board.flush()
        await super().settle()
        self.pico.board.flush()

    def until_board(self, *, back):
        def arrived():
            self.run(self.settle())
            return ("board" not in self.host.health.faults) == back

        until(arrived, "the board")
        self.run(self.settle())

    def replug(self):
        self.pico.unplug()
        self.until_board(back=False)
        self.pico.plug()
        self.until_board(back=True)

    def reset_board(self):
        """The outage is brief, so it is caught as it is reported."""
        faults = []
        disconnect = self.host.touched.connect(lambda: faults.append(self.host.health.faults.get("board")))
        self.pico.reset()
        until(lambda: self.run(self.settle()) or any(faults), "the reset to be noticed")
        disconnect()
        self.until_board(back=True)

    def close(self):
        try:
            super().close()
        finally:
            self.pico.close()
