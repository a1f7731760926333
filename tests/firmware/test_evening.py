"""The evening that plays on GPIO, through pyserial, a pty and the firmware."""

import random
from contextlib import closing

from bodyparts.prop.usb.session import Pace
from tests.daemon import PATIENCE
from tests.evening import play_an_evening
from tests.firmware.pico import UsbPlay

JUNK = (b"AT+GCAP\r", b"\x03", b"\x00\xff\xfe", b"@@*\n", b"MicroPython\r\n>>> ", b"x" * 700)


class Noise:
    """Splits every line, and now and then adds junk, or loses, damages or repeats some bytes."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.harmed = 0

    def __call__(self, data):
        cut = self.dice.randrange(len(data))
        head, tail = data[:cut], data[cut:]
        junk = self.dice.choice(JUNK)
        harms = [[junk, data], [head, junk, tail], [head], [], [head, bytes([tail[0] ^ 0x80]), tail[1:]], [data, data]]
        if self.dice.random() < 0.05:
            self.harmed += 1
            return self.dice.choice(harms)
        return [head, tail]


def test_the_evening(robot):
    play_an_evening(robot)
    assert robot.host.health.faults == {}


def test_the_evening_with_junk_and_split_lines(build_robot):
    robot = build_robot(pace=Pace(beat=0.01, tries=PATIENCE * 100))
    robot.pico.to_board, robot.pico.to_host = Noise(1), Noise(2)
    play_an_evening(robot)
    assert min(robot.pico.to_board.harmed, robot.pico.to_host.harmed) > 20
    assert robot.host.health.faults == {}


class Interrupted(UsbPlay):
    """After every fourth die or hold, in the middle of whatever it began, the board is unplugged or reset."""

    moves = mishaps = 0

    def drop_die(self, *faces):
        super().drop_die(*faces)
        self.moved()

    def hold(self, where):
        super().hold(where)
        self.moved()

    def moved(self):
        self.moves += 1
        if self.moves % 4 == 2:
            before = self.view(), self.rig.lights(), self.glass()
            self.mishaps += 1
            self.replug() if self.mishaps % 2 else self.reset_board()
            assert (self.view(), self.rig.lights(), self.glass()) == before

    def glass(self):
        return [(chip.lit, chip.glass()) for chip in self.rig.chips.values()]


def test_the_evening_with_unplugs_and_resets(tmp_path):
    with closing(Interrupted(tmp_path)) as robot:
        play_an_evening(robot)
        assert robot.mishaps >= 4
        assert robot.host.health.faults == {}
