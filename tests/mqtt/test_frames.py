"""`frames/`: the robot's screens as pixels."""

import asyncio
import io
from contextlib import closing

import pytest
from PIL import Image

from bodyparts.mqtt.frame_publisher import PLACES
from bodyparts.prop.settings import PanelSettings, PropSettings
from bodyparts.screens.oled import pack
from tests.hosting import GAMES
from tests.mosquitto import Subscriber, until


@pytest.fixture
def table(request, build_robot):
    return build_robot(**getattr(request, "param", {}))


def equal_to_the_glass(air, heard, levels=PLACES):
    chips = air.table.rig.chips
    air.until(lambda: all(heard.latest(f"frames/{level}") == chips[PLACES[level]].glass() for level in levels))


def test_every_games_frames_are_its_panels_and_are_retained(air, table):
    service = air.serve(frames=True)
    heard = air.listen(service.url)
    for game in GAMES:
        table.manage("new-game", game=game)
        table.wait(3)
        equal_to_the_glass(air, heard)
    equal_to_the_glass(air, air.listen(service.url))


def test_only_a_screen_that_changed_is_sent(air, table):
    heard = air.listen(air.serve(frames=True).url)
    equal_to_the_glass(air, heard)
    table.do("set-target", part="eyes", target=5)
    table.wait(3)
    equal_to_the_glass(air, heard)
    assert len(heard.payloads("frames/1")) == 1 < len(heard.payloads("frames/2"))


def test_the_gms_menu_the_join_code_and_messages_stay_on_the_robot(air, table):
    table.host.address = "http://127.0.0.1:8000"
    heard = air.listen(air.serve(frames=True).url)
    private = set()
    for act in (
        table.menu,
        lambda: table.menu("Join code", "Players join"),
        lambda: table.robot.outputs.say("The save is missing"),
    ):
        before = table.rig.chips["chest"].glass()
        act()
        table.robot.outputs.show()
        table.run(table.settle())
        assert table.rig.chips["chest"].glass() != before
        private.add(table.rig.chips["chest"].glass())
        # Long enough for the frames to be drawn and sent.
        air.table.run(asyncio.sleep(0.1))
        public = table.robot.outputs.public_frame("chest")
        assert type(public.picture).__name__ == "Face"
        table.robot.controls.put_away()
        table.robot.outputs.show()
        table.wait(6)
        table.run(table.settle())
    equal_to_the_glass(air, heard)
    assert not private & set(heard.payloads("frames/chest"))


def test_the_daemons_setting_reaches_the_topics(start_daemon, tmp_path):
    (tmp_path / "settings.toml").write_text("[mqtt]\nframes = true\n")
    daemon = start_daemon("--config", tmp_path / "settings.toml")

    def panel():
        _, png = daemon.request("/api/emulator/panels/station-2.png")
        return b"".join(pack(Image.open(io.BytesIO(png)).convert("1")))

    with closing(Subscriber(daemon.ready["mqtt"])) as heard:
        before = until(lambda: heard.latest("frames/2"))
        daemon.do("set-target", part="eyes", target=5)
        until(lambda: heard.latest("frames/2") == panel() != before)


TURNED = PropSettings(panels={"station-2": PanelSettings("sh1106", 180), "station-3": PanelSettings("none")})


@pytest.mark.parametrize("table", [{"settings": TURNED}], indirect=True)
def test_a_frame_is_upright_and_needs_no_panel(air, table):
    heard = air.listen(air.serve(frames=True).url)
    air.until(lambda: heard.latest("frames/2") == b"".join(pack(table.image(2).rotate(180))))
    before = air.until(lambda: heard.latest("frames/3"))
    table.do("set-target", part="left-arm", target=5)
    table.wait(3)
    air.until(lambda: heard.latest("frames/3") != before)


def test_without_the_setting_there_are_none_and_an_earlier_runs_are_cleared(air, table, mosquitto):
    heard = air.listen(mosquitto.url("display"))
    for frames in (False, True):
        assert not any("frames" in message.topic for message in heard.messages)
        service = air.serve(mosquitto.url("robot"), frames=frames)
        air.until(service._publisher.heard.is_set)
        table.run(service.close())
    air.serve(mosquitto.url("robot"))
    air.until(lambda: all(heard.latest(f"frames/{level}") == b"" for level in PLACES))
