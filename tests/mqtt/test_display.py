"""`bodyparts display`, through real Mosquitto with the shipped configuration."""

import asyncio
import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from bodyparts.emulator.chips import EmulatedBus, OledChip
from bodyparts.gamekit import Station
from bodyparts.mqtt import follower, link, panel
from bodyparts.mqtt.address import parse_address
from bodyparts.mqtt.display import follow
from bodyparts.mqtt.frames import trouble_frame
from bodyparts.mqtt.panel import Panel
from bodyparts.mqtt.settings import PASSWORD_VARIABLE
from bodyparts.mqtt.terminal import Pipe, Terminal, braille, half_blocks
from bodyparts.mqtt.words import Trouble, plain, width
from bodyparts.screens.chest import Clock
from bodyparts.screens.frame import Frame, Seconds
from bodyparts.screens.panels import Fitting
from bodyparts.screens.station import GameDrawing
from tests.daemon import COMMAND, Daemon, bodyparts
from tests.hosting import GAMES
from tests.leaks import bounded
from tests.mosquitto import PASSWORDS, Mosquitto, until

LAMP = Path(__file__).parents[2] / "docs" / "examples" / "lamp.py"


def run(air, mosquitto, screen, table=None):
    task = air.table.loop.create_task(follow(parse_address(mosquitto.url("display")), table, screen))
    air.stack.callback(lambda: (task.cancel(), air.table.run(asyncio.wait([task]))))
    return task


def last_block(text):
    return text.rpartition("\n\n")[0].rpartition("\n\n")[2]


def piped(air, mosquitto, table=None, station=None):
    out = io.StringIO()
    task = run(air, mosquitto, Pipe(out, station), table)
    return lambda: task.result() if task.done() else last_block(out.getvalue())


def drawing(table, n, seconds=None):
    (payload,) = [station for station in table.host.table.scene.stations if station.n == n]
    return Frame(GameDrawing(payload), seconds=seconds).render(table.host.table.game).image


def started(air, *command, **options):
    """A process, and a function that reads what it has printed."""
    path = air.table.folder.parent / "printed"
    with path.open("wb") as out:
        process = subprocess.Popen(command, stdout=out, stderr=out, **options)
    air.stack.callback(lambda: (process.kill(), process.wait()))
    return process, lambda: path.read_text(encoding="utf-8")


def test_it_follows_a_game_through_restarts_of_the_broker_and_the_daemon(air, mosquitto, tmp_path):
    password = os.environ | {PASSWORD_VARIABLE: PASSWORDS["display"]}
    process, printed = started(air, *COMMAND, "display", "--broker", mosquitto.url("display", ""), env=password)

    def shows(*phrases, but="offline"):
        def block():
            return " ".join(last_block(printed()).split())

        until(lambda: all(phrase in block() for phrase in phrases) and but not in block())

    shows("No table on this broker yet")
    daemon = air.stack.enter_context(closing(Daemon(tmp_path / "robot", "--broker", mosquitto.url("robot"))))
    shows("Body Parts at the table 'robot'", "2 Eyes 3 X-ray vision")
    daemon.do("use", part="eyes")
    daemon.do("roll", faces=[2])
    daemon.do("force")
    shows("2 Eyes 4", "Last: Eyes forced: 3 to 4")

    mosquitto.stop()
    shows("Broker offline", "2 Eyes 4", but="Robot offline")
    daemon.do("set-target", part="eyes", target=5)
    mosquitto.start()
    shows("2 Eyes 5")

    daemon.kill()
    shows("Robot offline", "2 Eyes 5", but="Broker offline")
    daemon.start()
    shows("2 Eyes 5")
    daemon.do("undo")
    shows("2 Eyes 4")
    assert daemon.stop() == 0
    shows("Robot offline", but="Broker offline")

    process.terminate()
    assert process.wait() == 0
    for text in (printed(), daemon.output(), json.dumps(daemon.ready)):
        assert "cogs" not in text
        assert PASSWORDS["display"] not in text
        assert "Traceback" not in text


def test_with_several_tables_it_lists_them_and_a_named_one_hears_no_other(air, table, mosquitto):
    air.serve(mosquitto.url("robot"), table="north")
    other = air.listen(mosquitto.url("robot"))
    air.until(lambda: other.latest("status"))
    other.publish("bodyparts/south/status", "online", retain=True)
    other.publish("bodyparts/west/status", "offline", retain=True)
    unnamed, north, east = piped(air, mosquitto), piped(air, mosquitto, "north", 2), piped(air, mosquitto, "east")
    air.until(lambda: "north, south, west (offline). Choose one with --table" in unnamed())
    air.until(lambda: "No table 'east'" in east() and "Eyes" in north())
    assert "Hair" not in north()
    other.publish("bodyparts/south/status", "offline", retain=True)
    air.until(lambda: "Hair" in unnamed())
    other.publish("bodyparts/south/status", "online", retain=True)
    other.publish("bodyparts/south/state", json.dumps(table.view() | {"title": "Southern"}))
    other.publish("bodyparts/north/countdown", '{"player": "player-1", "remaining_ms": 7000}')
    air.until(lambda: "7 s left" in unnamed() and "7 s left" in north())
    assert "Southern" not in unnamed() + north()


def test_the_countdown_runs_pauses_and_ends_and_a_late_display_never_shows_a_stale_second(air, table, mosquitto):
    air.serve(mosquitto.url("robot"))
    early = piped(air, mosquitto, "robot")
    air.until(lambda: "Eyes" in early())
    table.do("broadcast", player="player-3")
    table.wait(10)
    air.until(lambda: f"{table.view()['countdown_name']}\nPlayer 3: 20 s left" in early())
    late = piped(air, mosquitto, "robot")
    air.until(lambda: "Eyes" in late())
    assert "30 s left" not in late()
    table.do("pause")
    air.until(lambda: "20 s left, paused" in late())
    table.do("resume")
    table.wait(20)
    air.until(lambda: "s left" not in early() + late())


def test_junk_changes_nothing_and_names_stay_text(air, table, mosquitto):
    robot, view = air.listen(mosquitto.url("robot")), table.view()
    view["stations"][0]["title"] = "\x1b[2J\x9b\u202eHa\nir\x07"
    view["stations"][1]["title"] = "目目目"
    robot.publish("bodyparts/robot/status", "online", retain=True)
    robot.publish("bodyparts/robot/state", json.dumps(view), retain=True)
    block = piped(air, mosquitto, "robot")
    before = air.until(lambda: "Pogo" in block() and block())
    assert all(line.isprintable() for line in before.split("\n"))
    assert len({width(line.partition("  3  ")[0]) for line in before.split("\n")[1:7]}) == 1
    wrong = [{"version": 2}, {"stations": [{"n": 1}]}, {"stations": view["stations"] * 2}, {"banner": None}]
    junk = [b"", b"\xff", b"null", b"[]", b'{"title": "\xff"}', b'{"x":' + b"[" * 100_000]
    junk += [b'{"player": "x", "remaining_ms": 1' + b"0" * 18 + b"}"]
    for payload in [*junk, *(json.dumps(view | {"title": "Junk"} | each) for each in wrong)]:
        for topic in ("state", "countdown", "status"):
            if payload or topic != "status":
                robot.publish(f"bodyparts/robot/{topic}", payload)
    robot.publish("bodyparts/robot/status", "offline")
    air.until(lambda: "Robot offline" in block())
    assert [line for line in block().split("\n") if "Robot offline" not in line] == before.split("\n")


def test_a_healthy_robot_is_never_called_unreadable(air, mosquitto):
    air.until(air.serve(mosquitto.url("robot"))._publisher.heard.is_set)
    out = io.StringIO()
    run(air, mosquitto, Pipe(out, None))
    air.until(lambda: "Eyes" in out.getvalue())
    assert out.getvalue().split("Body Parts at")[0] == "Connecting.\n\n"


def test_a_state_of_another_version_is(air, table, mosquitto):
    robot = air.listen(mosquitto.url("robot"))
    robot.publish("bodyparts/robot/state", json.dumps(table.view() | {"version": 2}), retain=True)
    robot.publish("bodyparts/robot/status", "online", retain=True)
    block = piped(air, mosquitto)
    air.until(lambda: "has sent nothing this version can read" in block())


def test_a_robot_that_lost_power_with_its_broker_looks_dead_until_it_is_back(air, table, tmp_path, monkeypatch):
    monkeypatch.setattr(follower, "MISSED_HEARTBEATS", 0.1)
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.2)
    broker = air.stack.enter_context(Mosquitto(tmp_path / "broker", persistence=True))
    service = air.serve(broker.url("robot"))
    air.until(service._publisher.heard.is_set)
    broker.save()
    broker.stop()
    table.run(service.close())
    broker.start()
    late, block = air.listen(broker.url("display")), piped(air, broker)
    assert air.until(lambda: late.latest("status")) == b"online"
    air.until(lambda: "Robot offline" in block())
    air.serve(broker.url("robot"))
    air.until(lambda: "Eyes" in block() and "offline" not in block())
    air.until(lambda: "Robot offline" in block())
    table.wait(5)
    air.until(lambda: "offline" not in block())


def test_a_robot_of_the_first_release_has_no_heartbeat_to_miss(air, table, mosquitto, monkeypatch):
    monkeypatch.setattr(follower, "MISSED_HEARTBEATS", 0.001)
    robot, view = air.listen(mosquitto.url("robot")), table.view()
    del view["heartbeat_seconds"]
    robot.publish("bodyparts/robot/state", json.dumps(view), retain=True)
    robot.publish("bodyparts/robot/status", "online", retain=True)
    block = piped(air, mosquitto, "robot")
    air.until(lambda: "Eyes" in block())
    table.run(asyncio.sleep(0.1))
    assert "offline" not in block()


def test_a_display_with_no_broker_and_no_panel_retries_without_leaks(air, mosquitto, monkeypatch, caplog):
    monkeypatch.setattr(panel, "CHECK_SECONDS", 0.001)
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.001)
    mosquitto.stop()
    screen, losses = Panel(EmulatedBus({}, multiplexer=False), Fitting(), GAMES, 2), []
    lost = follower.Follower.lost
    monkeypatch.setattr(follower.Follower, "lost", lambda *args: losses.append(lost(*args)))
    run(air, mosquitto, screen)
    air.until(lambda: "Broker offline" in caplog.text and "No OLED" in caplog.text)
    with bounded(caplog):
        air.until(lambda: len(losses) > 60)


def test_names_keep_their_joiners_and_are_cut_between_characters():
    assert plain("می\u200cرود 👩‍🚀") == "می\u200cرود 👩‍🚀"
    assert plain("ab👩‍🚀", 3) == "ab…"


def test_characters_hold_every_pixel():
    image = Image.new("1", (4, 4))
    for pixel in ((0, 0), (1, 1), (2, 0), (2, 1), (3, 3), (0, 3)):
        image.putpixel(pixel, 1)
    assert half_blocks(image) == ["▀▄█ ", "▄  ▄"]
    assert braille(image) == ["⡑⢃"]


@pytest.mark.parametrize(
    ("columns", "lines", "station", "style"),
    [(200, 40, None, braille), (132, 56, None, braille), (80, 24, 2, braille), (130, 40, 2, half_blocks)],
)
def test_a_terminal_gets_the_robots_drawings_until_it_is_too_small(
    air, table, mosquitto, monkeypatch, columns, lines, station, style
):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", str(lines))
    air.serve(mosquitto.url("robot"))
    out = io.StringIO()
    task = run(air, mosquitto, Terminal(out, GAMES, station), "robot")

    def screen():
        return out.getvalue().rpartition("\x1b[H")[2]

    air.until(lambda: all(line in screen() for line in style(drawing(table, 2))))
    assert screen().count("\n") < lines
    monkeypatch.setenv("LINES", "15")
    table.do("set-target", part="eyes", target=5)
    air.until(lambda: "Eyes 5 X-ray vision" in " ".join(screen().split()))
    task.cancel()
    air.until(task.done)
    assert out.getvalue().endswith("\x1b[?25h\x1b[?1049l")


def on_glass(air, chip, image):
    air.until(lambda: chip.lit and chip.image().tobytes() == image.tobytes())


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_an_oled_shows_its_station_as_the_robot_does(air, table, mosquitto, monkeypatch, driver):
    monkeypatch.setattr(panel, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.2)
    service, chip = air.serve(mosquitto.url("robot")), OledChip(driver)
    task = run(air, mosquitto, Panel(EmulatedBus({0: chip}, multiplexer=False), Fitting(driver), GAMES, 2), "robot")
    on_glass(air, chip, drawing(table, 2))
    chip.unplug()
    table.do("broadcast", player="player-3")
    table.wait(3)
    chip.plug()
    on_glass(air, chip, drawing(table, 2, Seconds(27)))
    table.run(service.close())
    on_glass(air, chip, trouble_frame(Trouble("Robot offline", "Waiting for it", "")).image)
    mosquitto.stop()
    on_glass(air, chip, trouble_frame(Trouble("No broker", "Trying again", "")).image)
    task.cancel()
    air.until(task.done)
    assert not chip.lit


@pytest.mark.parametrize("game", list(GAMES))
def test_every_game_is_drawn_from_its_payload_alone(air, table, mosquitto, game):
    table.manage("new-game", game=game)
    air.serve(mosquitto.url("robot"))
    chip, n = OledChip(), table.view()["stations"][0]["n"]
    run(air, mosquitto, Panel(EmulatedBus({0: chip}, multiplexer=False), Fitting(), GAMES, n), "robot")
    on_glass(air, chip, drawing(table, n))


def test_a_payload_that_the_game_cannot_draw_falls_back_to_its_words(air, table, mosquitto):
    robot, chip = air.listen(mosquitto.url("robot")), OledChip()
    odd = {"n": 2, "title": "Ey\x00es", "value": "4", "detail": "X-ray vision", "scraps": "many"}
    robot.publish("bodyparts/robot/state", json.dumps(table.view() | {"stations": [odd]}), retain=True)
    robot.publish("bodyparts/robot/status", "online", retain=True)
    run(air, mosquitto, Panel(EmulatedBus({0: chip}, multiplexer=False), Fitting(), GAMES, 2), "robot")
    on_glass(air, chip, Frame(GameDrawing(Station(n=2, title="Eyes", value="4", detail="X-ray vision"))).render().image)


def test_an_oled_without_the_game_or_a_station_still_shows_something(air, table, mosquitto):
    air.serve(mosquitto.url("robot"))
    plain, chest = OledChip(), OledChip()
    run(air, mosquitto, Panel(EmulatedBus({0: plain}, multiplexer=False), Fitting(), {}, 2), "robot")
    run(air, mosquitto, Panel(EmulatedBus({0: chest}, multiplexer=False), Fitting(), {}, None), "robot")
    on_glass(air, plain, Frame(GameDrawing(table.host.table.scene.stations[1])).render().image)
    table.do("broadcast", player="player-3")
    on_glass(air, chest, Frame(Clock(Seconds(30), table.view()["countdown_name"])).render().image)


def test_the_oled_flag_reaches_the_bus_and_a_stop_blanks_the_panel(air, table, mosquitto):
    script = """
import sys, smbus2
from bodyparts.cli.main import main
from bodyparts.emulator.chips import EmulatedBus, OledChip
chip = OledChip("sh1106")
bus = EmulatedBus({0: chip}, multiplexer=False)
bus.on_write = lambda: print(chip.lit, chip.image().tobytes().hex(), flush=True)
smbus2.SMBus = {3: bus}.__getitem__
main()
"""
    air.serve(mosquitto.url("robot"))
    flags = ["--broker", mosquitto.url("display"), "--station", "2", "--oled", "sh1106", "--upside-down"]
    process, printed = started(air, sys.executable, "-c", script, "display", *flags, "--i2c-bus", "3")
    air.until(lambda: f"True {drawing(table, 2).rotate(180).tobytes().hex()}" in printed())
    process.terminate()
    assert process.wait() == 0
    assert printed().splitlines()[-1].startswith("False")


def test_a_bad_url_is_one_line():
    result = bodyparts("display", "--broker", "ftp://display:hunter2@127.0.0.1")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "hunter2" not in result.stderr


def test_the_lamp_example_flashes_at_an_overload(air, table, mosquitto):
    script = """
import runpy, sys
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

class Told(MockPin):
    def _set_state(self, value):
        super()._set_state(value)
        print("lamp", self.info.name, bool(value), flush=True)

Device.pin_factory = MockFactory(pin_class=Told)
del sys.argv[0]
runpy.run_path(sys.argv[0])
"""
    air.serve(mosquitto.url("robot"))
    password = os.environ | {PASSWORD_VARIABLE: PASSWORDS["display"]}
    _, printed = started(air, sys.executable, "-c", script, LAMP, "127.0.0.1", str(mosquitto.port), env=password)
    air.until(lambda: "Broker: Success" in printed())
    air.listen(mosquitto.url("robot")).publish("bodyparts/robot/events", "junk")
    table.do("use", part="hair")
    table.do("roll", faces=[5])
    assert "True" not in printed()
    air.overload()
    air.until(lambda: printed().count("lamp GPIO17 True") == 3 and printed().endswith("False\n"))
