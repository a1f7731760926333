"""The whole daemon with the emulated camera, over HTTP and in Chromium."""

import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser import browsers, chromium, faults  # noqa: F401
from tests.daemon import bodyparts, until

NO_PICAMERA2 = "import sys; sys.modules['picamera2'] = None; from bodyparts.cli.main import main; main()"


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("--emulated-camera")


def target(daemon, part):
    return daemon.view()["state"]["parts"][part]["target"]


def test_the_authors_example_plays_by_camera_and_a_cocked_die_asks(browsers, daemon):  # noqa: F811
    page = browsers.open(f"{daemon.url}/emulator#{daemon.gm_token}")
    advice = page.locator("#advice")
    expect(page.get_by_alt_text("What the tray's camera sees")).to_be_visible()
    assert faults(page) == []

    daemon.do("set-target", part="eyes", target=4)
    daemon.do("use", part="eyes")
    expect(advice).to_contain_text("Drop a die")
    page.get_by_role("button", name="Drop a 1").click()
    expect(advice).to_contain_text("Hold Eyes: Force it")
    daemon.hold("station-2")
    daemon.do("pledge", part="left-arm", points=1)
    daemon.hold("station-2")
    assert (target(daemon, "eyes"), target(daemon, "left-arm")) == (6, 4)

    revision = daemon.do("use", part="hair")
    expect(advice).to_contain_text("Drop a die")
    page.get_by_role("button", name="Drop a cocked die").click()
    expect(advice).to_contain_text("Tap the face that the die shows")
    assert daemon.view()["revision"] == revision


def test_the_gm_previews_marks_the_tray_and_hears_of_a_fault(browsers, daemon):  # noqa: F811
    daemon.input("tower", faces=[2, 5])
    console = browsers.console(daemon.url, daemon.gm_token)
    console.get_by_text("Robot", exact=True).click()
    console.get_by_role("button", name="Show the camera").click()
    expect(console.get_by_text("Reads 2, 5")).to_be_visible()
    assert faults(console) == []

    picture = console.get_by_alt_text("What the camera sees")
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    console.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.1 * box["height"])
    console.mouse.down()
    console.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.9 * box["height"])
    console.mouse.up()
    until(lambda: daemon.ok("/api/camera")["tray"]["left"] == pytest.approx(0.1, abs=0.01), "the mark")

    daemon.ok("/api/emulator/camera", {"plugged_in": False})
    expect(console.locator(".entry", has_text="unplugged")).to_be_visible()
    daemon.ok("/api/emulator/camera", {"plugged_in": True})
    expect(console.get_by_text("Nothing reports a fault")).to_be_visible()
    expect(console.get_by_text("Reads 2, 5")).to_be_visible()


def test_pictures_are_the_gms_alone_and_only_the_mark_is_stored(daemon):
    seat, mark = daemon.seat(1), {"left": 0.1, "top": 0.1, "right": 0.9, "bottom": 0.8}
    routes = {
        "/api/camera": None,
        "/api/emulator/camera.jpg": None,
        "/api/camera/tray": mark,
        "/api/camera/learnt": None,
        "/api/camera/forget": {"sides": 20},
        "/api/emulator/camera": {},
    }
    for route, body in routes.items():
        assert [daemon.request(route, body, token)[0] for token in (None, seat, "gm")] == [401, 403, 200]
    status, answer = daemon.request("/api/camera/tray", {"left": 0.9, "right": 0.2})
    assert status == 400
    assert "Mark a larger area" in answer["error"]
    daemon.restart()
    assert daemon.ok("/api/camera")["tray"] == mark
    assert not [path for path in daemon.data.rglob("*") if path.suffix in (".jpg", ".png")]


def test_a_missing_camera_is_named_and_play_goes_on(start_daemon):
    daemon = start_daemon("--camera", "pi", command=(sys.executable, "-c", NO_PICAMERA2, "emulate"))
    assert "picamera2" in until(lambda: daemon.view()["host"]["faults"].get("camera"), "the fault")
    daemon.do("use", part="eyes")
    daemon.input("tower")
    until(lambda: daemon.tap("station-6") or daemon.view()["prompt"] is None, "the stations to take the face")


def test_the_two_camera_flags_exclude_each_other(tmp_path):
    result = bodyparts("emulate", "--emulated-camera", "--camera", "--data", tmp_path, "--port", 0, "--mqtt-port", 0)
    assert result.returncode != 0
    assert "not both" in result.stderr


def roll_by_camera(daemon, sides, *faces):
    """The picture's grain follows the clock, so a throw may be unclear. It is then thrown again."""
    prompt = daemon.view()["prompt"]
    assert (prompt["sides"], prompt["count"]) == (sides, len(faces))
    for _ in range(40):
        daemon.input("tower", faces=faces)
        given_up = time.monotonic() + 4
        until(lambda: daemon.view()["prompt"] != prompt or time.monotonic() > given_up)  # noqa: B023
        if daemon.view()["prompt"] != prompt:
            return
        # Starts the roll afresh, with none of its dice kept.
        daemon.do("undo")
        daemon.do("redo")
    raise AssertionError(f"{faces} on a d{sides} was never read")


def camera_rolls(daemon):
    steps = (step["entry"] for step in daemon.ok("/api/export")["steps"])
    return [entry["command"]["faces"] for entry in steps if entry.get("source") == "camera"]


def test_a_droid_wears_a_part_to_scrap_by_camera(start_daemon):
    daemon = start_daemon("--emulated-camera", "--game", "droids", "--seed", 4)
    daemon.do("set-condition", player="player-1", slot="arm", condition="d4")
    for sides, face in ((4, 3), (6, 2), (8, 7), (10, 4), (12, 6), (20, 3)):
        daemon.do("save", player="player-1", attribute="body")
        daemon.do("roll", faces=[20])
        daemon.do("retry", slot="arm")
        roll_by_camera(daemon, sides, face)
    assert camera_rolls(daemon) == [[3], [2], [7], [4], [6], [3]]
    assert "Scrap" in daemon.view()["story"][-1]["label"]


def test_an_elbows_attack_is_rolled_by_camera(start_daemon):
    daemon = start_daemon("--emulated-camera", "--game", "elbows", "--seed", 4)
    daemon.do("attack", fighter="player-1", target="enemy-1")
    faces = [12, 7][: daemon.view()["prompt"]["count"]]
    roll_by_camera(daemon, 20, *faces)
    assert camera_rolls(daemon) == [faces]
