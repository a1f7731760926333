"""The Pico W display: its firmware under MicroPython, following a robot through real Mosquitto."""

import os
import signal
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from bodyparts.cli.flash import flash as flash_command
from bodyparts.mqtt import link
from bodyparts.mqtt.address import parse_address
from bodyparts.mqtt.frames import trouble_frame
from bodyparts.mqtt.pico import NOTICES, Wifi, display_files
from bodyparts.mqtt.settings import PASSWORD_VARIABLE
from bodyparts.screens.panels import Fitting
from tests.clock import FakeClock
from tests.daemon import bodyparts
from tests.evening import play_an_evening
from tests.firmware.pico import PicoW
from tests.mosquitto import PASSWORDS, Mosquitto
from tests.mqtt.conftest import Air
from tests.robot import Play

HOME = Wifi("Home", "open sesame", "gb")


class Room(Play):
    """A robot that publishes its frames, and displays that must equal its panels after every move."""

    def __init__(self, folder, stack):
        self.stack, self.displays, self.compared = stack, {}, 0
        self.broker = stack.enter_context(Mosquitto(folder / "broker", persistence=True))
        super().__init__(folder / "data")
        stack.callback(self.close)
        self.air = Air(self, stack)

    def serve(self, frames=True):
        self.service = self.air.serve(self.broker.url("robot"), frames=frames)

    def display(self, station, fitting=None, password=None):
        fitting = fitting or Fitting()
        files = display_files(HOME, parse_address(self.broker.url("display", password)), "robot", station, fitting)
        pico = PicoW(self.folder.parent / f"pico-{station}", files, FakeClock(), fitting.driver)
        return self.stack.enter_context(closing(pico))

    def sees(self, pico, image):
        self.air.until(lambda: pico.chip.lit and pico.chip.image().tobytes() == image.tobytes())

    def notice(self, pico, name):
        self.sees(pico, trouble_frame(NOTICES[name]).image)

    def compare(self):
        for place, pico in self.displays.items():
            # The GM's menu and messages stay on the robot, as tests/mqtt/test_frames.py shows.
            outputs, where = self.robot.outputs, self.place(place)
            if place != "chest" or outputs.public_frame(where) == outputs.layout.frame(where, self.clock.time()):
                self.sees(pico, self.image(place))
                self.compared += 1

    def release(self, where):
        super().release(where)
        self.compare()

    def drop_die(self, *faces):
        super().drop_die(*faces)
        self.compare()

    def restart(self):
        self.run(self.service.close())
        super().restart()
        self.serve()


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.2)
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    with ExitStack() as stack:
        yield Room(tmp_path, stack)


def later(pico, seconds):
    pico.clock.now += seconds
    pico.keep_time()


def test_its_memory_equals_the_robots_through_an_evening_a_broker_restart_and_a_death(room):
    room.serve()
    eyes = room.display(2, Fitting("sh1106"))
    room.displays = {2: eyes, "chest": room.display(None, Fitting("ssd1309"))}
    play_an_evening(room)
    assert room.compared > 50
    room.do("broadcast", player="player-3")
    for _ in range(3):
        room.wait(1)
        room.compare()

    room.broker.stop()
    room.notice(eyes, "no-broker")
    room.do("set-target", part="eyes", target=4)
    room.wait(30)
    room.broker.start()
    room.compare()

    # The robot and the broker lose power together, and only the broker comes back.
    room.broker.save()
    room.broker.stop()
    room.run(room.service.close())
    room.notice(eyes, "no-broker")
    room.broker.start()
    room.compare()
    later(eyes, 14)
    room.sees(eyes, room.image(2))
    later(eyes, 1)
    room.notice(eyes, "offline")
    room.serve()
    room.compare()
    room.run(room.service.close())
    room.notice(eyes, "offline")


def test_heartbeats_keep_an_idle_table_live_and_it_dims(room):
    room.serve()
    pico = room.display(2)
    room.sees(pico, room.image(2))
    later(pico, 301)
    room.notice(pico, "offline")
    room.wait(5)
    room.sees(pico, room.image(2))
    bright = pico.chip.contrast
    room.run(room.service.close())
    room.notice(pico, "offline")
    later(pico, 301)
    room.air.until(lambda: pico.chip.contrast < bright)


def test_it_says_what_is_missing_and_recovers_from_each(room):
    pico = room.display(2, Fitting(upside_down=True))

    def says(name):
        upright = trouble_frame(NOTICES[name]).image.rotate(180).tobytes()
        room.air.until(lambda: later(pico, 0.6) or pico.chip.image().tobytes() == upright)

    says("no-table")
    room.serve(frames=False)
    says("no-frames")
    pico.offer_wifi()
    says("no-wifi")
    pico.offer_wifi("Home", "another one")
    says("wifi-password")
    pico.offer_wifi("Home", "open sesame")
    room.restart()
    room.sees(pico, room.image(2).rotate(180))
    pico.chip.power_on()
    later(pico, 2)
    room.sees(pico, room.image(2).rotate(180))
    room.broker.process.send_signal(signal.SIGSTOP)
    says("no-broker")


def test_junk_and_a_message_larger_than_its_heap_are_passed_over(room):
    pico, robot = room.display(2), room.air.listen(room.broker.url("robot"), "none")
    robot.publish("bodyparts/robot/heartbeat", b"x" * 200_000, retain=True)
    room.serve()
    room.sees(pico, room.image(2))
    for payload in (b"short", b"\xff" * 1025, b"x" * 200_000):
        robot.publish("bodyparts/robot/frames/2", payload)
        robot.publish("bodyparts/robot/status", payload)
    room.do("set-target", part="eyes", target=5)
    room.wait(3)
    room.sees(pico, room.image(2))


def test_a_refused_password_is_named_and_retried_without_leaks(room):
    pico = room.display(2, password="hunter2")
    room.notice(pico, "refused")
    before = pico.descriptors()
    room.air.until(lambda: (room.broker.folder / "mosquitto.log").read_text().count("not authorised") > 12)
    assert pico.descriptors() <= before + 2


def flash(port, room, *flags):
    secrets = {"BODYPARTS_WIFI_PASSWORD": HOME.password, PASSWORD_VARIABLE: PASSWORDS["display"]}
    broker = room.broker.url("display", "")
    return bodyparts("flash", port, "--display", "--wifi", "Home", "--broker", broker, *flags, env=os.environ | secrets)


def test_flashing_a_bare_board_and_then_for_another_station(room, tmp_path):
    room.serve()
    room.air.until(room.service._publisher.heard.is_set)
    pico = room.stack.enter_context(closing(PicoW(tmp_path / "pico")))
    for station in (2, 3):
        done = flash(pico.port, room, "--station", station)
        assert (done.returncode, f"It shows station {station}" in done.stdout) == (0, True), done
        assert "the display itself" in done.stderr
        room.sees(pico, room.image(station))


def test_a_pico_with_no_wifi_keeps_its_firmware(room, pico):
    before = (pico.flash / "main.py").read_bytes()
    done = flash(pico.port, room)
    assert (done.returncode, "has no Wi-Fi" in done.stderr) == (1, True), done
    assert (pico.flash / "main.py").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--station 2", "Add --display"),
        ("--display --wifi Home", "needs --wifi NAME and --broker URL"),
        ("--display --wifi Home --broker mqtts://127.0.0.1", "no TLS"),
        ("--display --wifi Home --broker 127.0.0.1 --country Wales", "two letters"),
    ],
)
def test_wrong_flags_are_named_before_any_port_is_opened(tmp_path, flags, cause):
    done = CliRunner().invoke(flash_command, [str(tmp_path / "tty"), *flags.split()])
    assert cause in f"{done.output}{done.exception}"
