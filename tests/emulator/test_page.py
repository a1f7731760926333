import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, browsers, chromium, faults  # noqa: F401
from tests.daemon import until

SAMPLE = """place => {
    const canvas = document.querySelector(`[data-panel=${place}]`);
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, 512, 256);
    return Array.from({ length: 128 * 64 }, (_, n) => (data[((n >> 7) * 4 * width + (n & 127) * 4) * 4] ? 255 : 0));
}"""


@pytest.fixture
def daemon(start_daemon, tmp_path):
    """A busy machine can stretch a click, so taps get longer than usual."""
    (tmp_path / "settings.toml").write_text("[prop]\ntap_ms = 1500\nhold_ms = 1500\n")
    return start_daemon("--config", tmp_path / "settings.toml")


def open_robot(browsers, daemon, device=LAPTOP):  # noqa: F811
    page = browsers.open(f"{daemon.url}/emulator#{daemon.gm_token}", device)
    page.locator("html[data-link=live]").wait_for()
    return page


def test_a_newcomer_plays_a_turn_by_mouse_and_a_broadcast_by_keyboard(browsers, daemon):  # noqa: F811
    page = open_robot(browsers, daemon)
    advice, eyes = page.get_by_role("status"), page.locator("[data-button=station-2]")
    assert daemon.gm_token not in page.url
    expect(advice).to_contain_text("Try Eyes")
    assert faults(page) == []

    eyes.click()
    expect(advice).to_contain_text("Drop a die")
    page.get_by_role("button", name="Drop a 2").click()
    expect(advice).to_contain_text("Hold Eyes: Force it")
    eyes.hover()
    page.mouse.down()
    expect(page.locator("#story")).to_contain_text("Eyes forced: 3 to 4")
    page.mouse.up()

    def same_as_the_chip():
        chip = Image.open(io.BytesIO(daemon.ok("/api/emulator/panels/station-2.png"))).convert("L")
        return bytes(page.evaluate(SAMPLE, "station-2")) == chip.tobytes()

    until(same_as_the_chip, "the canvas to match the chip")

    page.keyboard.down("c")
    page.keyboard.down("4")
    expect(advice).to_contain_text("Player 4 may speak")
    page.keyboard.up("4")
    page.keyboard.up("c")
    page.keyboard.down("c")
    expect(page.locator("#story")).to_contain_text("ended early")
    page.keyboard.up("c")

    page.keyboard.press("ArrowRight")
    expect(advice).to_contain_text("GM's menu")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("d")
    expect(advice).to_contain_text("Player 4 may speak")


def test_touch_presses_a_pin_and_the_page_outlives_a_restart(browsers, daemon):  # noqa: F811
    page = open_robot(browsers, daemon, PHONE)
    daemon.restart()
    expect(page.get_by_role("status")).to_contain_text("Try Eyes")
    page.locator("[data-button=station-5]").tap()
    expect(page.locator("#story")).to_contain_text("Left Leg tried")
    enlarged = page.locator(".enlarged[data-shows=station-5]")
    assert enlarged.bounding_box()["width"] > 200
    for part in (page.get_by_role("status"), enlarged, *map(page.get_by_label, ("Turn the dial left", "Drop a 6"))):
        expect(part).to_be_in_viewport(ratio=1)
        assert part.bounding_box()["width"] >= 44
    assert faults(page) == []


def test_a_tap_stays_a_tap_on_a_slow_link_and_an_error_goes_when_the_link_is_back(browsers, daemon):  # noqa: F811
    daemon.do("use", part="eyes")
    daemon.do("roll", faces=[2])
    page = open_robot(browsers, daemon, {"viewport": {"width": 960, "height": 600}})
    advice, eyes, held_up = page.get_by_role("status"), page.locator("[data-button=station-2]"), []
    expect(advice).to_be_in_viewport(ratio=1)

    page.route(
        "**/inputs", lambda route: route.continue_() if route.request.post_data_json["down"] else held_up.append(route)
    )
    eyes.click()
    page.wait_for_timeout(2000)
    held_up.pop().continue_()
    page.unroute("**/inputs")
    assert daemon.view()["state"]["attempt"]["stage"] == "missed"

    page.route("**/inputs", lambda route: route.abort())
    page.keyboard.press("ArrowRight")
    expect(advice).to_contain_text("does not answer")
    page.unroute("**/inputs")
    expect(advice).to_contain_text("Hold Eyes")

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-panel=chest]")).to_have_attribute("aria-label", re.compile("Undo"))
    knob = page.locator("[data-button=dial]").bounding_box()
    page.mouse.move(knob["x"] + knob["width"] / 2, knob["y"] + 3)
    page.mouse.down()
    page.mouse.move(knob["x"] + knob["width"] - 3, knob["y"] + knob["height"] / 2)
    page.mouse.up()
    expect(page.locator("[data-panel=chest]")).to_have_attribute("aria-label", re.compile("Correct"))
    assert daemon.view()["state"]["attempt"]["stage"] == "missed"

    page.get_by_role("button", name="True size").click()
    assert page.locator("[data-panel=chest]").bounding_box()["width"] == pytest.approx(29.4 * 96 / 25.4, abs=1)
    page.reload()
    page.locator("html[data-link=live]").wait_for()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Drop a 1")).to_be_focused()


def test_without_the_token_it_says_where_the_link_is(browsers, daemon):  # noqa: F811
    expect(browsers.open(f"{daemon.url}/emulator").get_by_role("status")).to_contain_text("terminal")
