import atexit
import errno
import random
import threading
from contextlib import ExitStack, closing

import pytest
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306, ssd1309
from PIL import Image

from bodyparts.emulator.chips import EmulatedBus, OledChip
from bodyparts.screens.panels import Fitting, Panels
from tests.leaks import bounded

DRIVERS = {"ssd1306": ssd1306, "ssd1309": ssd1309, "sh1106": sh1106}


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


class Bench:
    def __init__(self, driver="ssd1306", count=3, chip=None, **options):
        self.chips = [OledChip(chip or driver) for _ in range(count)]
        self.bus = EmulatedBus(dict(enumerate(self.chips)))
        self.resets = []
        fittings = {str(n): Fitting(driver, channel=n, **options) for n in range(count)}
        self.panels = Panels(self.bus, fittings, multiplexer=0x70, reset_multiplexer=lambda: self.resets.append(1))
        self.close = self.panels.close
        for n in range(count):
            self.show(n, noise(n))

    def show(self, n, image):
        before = self.bus.bytes_sent
        self.panels.show(str(n), image)
        self.panels.flush()
        return self.bus.bytes_sent - before

    def check(self):
        self.panels.check()
        self.panels.flush()

    def holds(self, n, image):
        return self.chips[n].lit and self.chips[n].image().tobytes() == image.tobytes()


@pytest.fixture
def bench():
    with ExitStack() as benches:
        yield lambda *args, **options: benches.enter_context(closing(Bench(*args, **options)))


@pytest.mark.parametrize("driver", DRIVERS)
def test_our_bytes_leave_the_chip_as_stock_luma_does(bench, driver):
    stock = OledChip(driver)
    DRIVERS[driver](i2c(bus=EmulatedBus({0: stock}, multiplexer=False))).display(noise(1))
    ours = bench(driver)
    assert ours.chips[1].memory == stock.memory
    assert all(ours.holds(n, noise(n)) for n in range(3))


@pytest.mark.parametrize("driver", DRIVERS)
def test_any_run_of_small_changes_ends_in_the_right_picture(bench, driver):
    ours, image, luck = bench(driver), noise(0), random.Random(2)
    for _ in range(40):
        for _ in range(luck.randrange(30)):
            image.putpixel((luck.randrange(128), luck.randrange(64)), luck.choice([0, 255]))
        ours.show(0, image)
        assert ours.holds(0, image)


def test_only_what_changed_is_sent(bench):
    ours, image = bench(), noise(2)
    assert ours.show(2, image) == 0
    image.putpixel((70, 30), 255 - image.getpixel((70, 30)))
    assert ours.show(2, image) == 8


def test_an_sh1106_driven_as_an_ssd1306_is_two_columns_out(bench):
    assert bench(chip="sh1106").chips[0].image().crop((0, 0, 126, 64)) == noise(0).crop((2, 0, 128, 64))


def test_a_panel_can_be_mounted_upside_down(bench):
    assert bench(upside_down=True).holds(0, noise(0).rotate(180))


def test_the_pressed_panel_overtakes_after_one_page(bench):
    ours, order, started, go = bench(), [], threading.Event(), threading.Event()

    def written():
        order.append(ours.bus.selected)
        started.set()
        go.wait()

    ours.bus.on_write = written
    ours.panels.show("0", noise(10))
    started.wait()
    ours.panels.show("2", noise(12), first=True)
    go.set()
    ours.panels.flush()
    assert order == [1] * 5 + [4] * 40 + [1] * 35


@pytest.mark.parametrize("number", [errno.EIO, errno.ETIMEDOUT])
def test_the_others_carry_on_past_a_lost_panel(bench, number):
    ours = bench()

    def fail(*_):
        raise OSError(number, "lost")

    ours.chips[0].write = fail
    for n in range(3):
        ours.show(n, noise(n + 10))
    assert (ours.panels.faulty, ours.holds(1, noise(11)), ours.holds(2, noise(12))) == ({"0"}, True, True)
    del ours.chips[0].write
    ours.check()
    assert (ours.panels.faulty, ours.holds(0, noise(10))) == (set(), True)


def test_a_panel_that_lost_power_between_writes_is_started_again(bench):
    ours = bench()
    ours.chips[1].unplug()
    ours.chips[1].plug()
    ours.check()
    assert ours.holds(1, noise(1))


def test_a_module_whose_status_is_nonsense_is_left_alone(bench, monkeypatch):
    monkeypatch.setattr(OledChip, "status", lambda _: 0xFF)
    ours = bench()
    before = ours.bus.bytes_sent
    ours.check()
    assert ours.bus.bytes_sent - before < 20


def test_a_healthy_sh1106_is_not_restarted_for_what_its_memory_holds(bench):
    ours = bench("sh1106")
    for n in range(2):
        ours.show(n, Image.new("1", (128, 64), 1))
    assert ours.bus.read_byte(0x3C) == 0xFF, "A bare read after data gives memory, which here looks like 'off'"
    before = ours.bus.bytes_sent
    ours.check()
    assert ours.bus.bytes_sent - before < 30


def test_a_multiplexer_that_was_reset_behind_our_back_is_no_fault(bench):
    ours, faults = bench(count=1), []
    ours.panels.on_fault = lambda: faults.append(ours.panels.faulty)
    ours.bus.reset_multiplexer()
    ours.show(0, noise(5))
    assert (faults, ours.holds(0, noise(5))) == ([], True)


def test_a_panel_that_stays_away_costs_one_try_at_each_check(bench, caplog):
    ours, faults = bench(), []
    ours.panels.on_fault = lambda: faults.append(ours.panels.faulty)
    ours.chips[0].unplug()
    ours.check()
    before = ours.bus.bytes_sent
    with bounded(caplog):
        for _ in range(100):
            ours.check()
    assert faults == [{"0"}]
    assert ours.bus.bytes_sent - before < 100 * 50


def test_a_silent_multiplexer_is_reset(bench):
    ours = bench()
    ours.bus.multiplexer_plugged = False
    ours.show(0, noise(9))
    assert ours.resets and "multiplexer" in ours.panels.faulty


def test_retries_leave_no_exit_hooks_behind(bench, monkeypatch):
    ours, hooks = bench(), []
    monkeypatch.setattr(atexit, "register", hooks.append)
    for _ in range(20):
        ours.chips[0].unplug()
        ours.check()
        ours.chips[0].plug()
        ours.check()
    assert (hooks, ours.holds(0, noise(0))) == ([], True)


def test_closing_blanks_all_seven(bench):
    ours = bench(count=7)
    ours.close()
    assert not any(chip.lit for chip in ours.chips)
