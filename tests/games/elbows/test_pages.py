"""From building a Toa on a phone to winning a fight, in Chromium."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import broken_words, browsers, chromium, faults  # noqa: F401
from tests.web.serving import Serving

NAME = "<i>Écho</i>"


@pytest.fixture
def served(tmp_path):
    with closing(Serving(tmp_path, "elbows")) as serving:
        serving.manage("new-game", game="elbows", table={"players": [{"name": "Player 1"}]})
        yield serving


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label).first.click()


def test_a_toa_is_built_on_a_phone_and_fights(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, "player-1")
    console = browsers.console(served.url, served.gm_token)

    press(
        phone, "Sturdy", "Back a step", "Normal", "Decent", "Tools and a weapon", "Sphere", "Hammer", "Ice", "Mimicry"
    )
    phone.get_by_label("Name", exact=True).fill(NAME)
    press(phone, "Write your own")
    expect(phone.get_by_role("img", name=f"{NAME}, whole")).to_be_visible()

    served.do("add-enemy", kind="raider")
    press(console, "Start a fight")
    expect(phone.get_by_role("button", name="Shoot Raider")).to_contain_text("Hits 75%")
    press(phone, "Shoot Raider", "Rolled 9", "right shoulder")
    expect(console.get_by_role("img", name="Raider, without right shoulder")).to_be_visible()

    press(console, f"Shoot {NAME}", "Rolled 12")
    expect(phone.get_by_text("back in phase 2")).to_be_visible()
    expect(phone.locator(".latest").last).to_have_text(f"Raider knocked off {NAME}'s mask (Sphere 12)")
    assert faults(phone) == faults(console) == []
    press(phone, "Put the mask back")
    expect(phone.get_by_role("img", name=f"{NAME}, whole")).to_be_visible()

    for page in (browsers.tv(served.url), browsers.printed(served.url)):
        expect(page.get_by_role("region", name=NAME)).to_contain_text("Ice, Mimicry mask")
        assert faults(page) == []

    press(console, "Defeat Raider")
    expect(phone.get_by_role("heading", name="The Toa won")).to_be_visible()


def test_all_twelve_enemies_deeds_can_be_read_and_large_text_breaks_no_word(served, browsers):  # noqa: F811
    served.manage("new-game", game="elbows", players=6)
    served.do("add-enemy", kind="sniper", count=9)
    phone = browsers.phone(served.url, served.join_code, "player-1")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.get_by_text("What a d20 does to you").click()
    assert broken_words(phone) == []

    console, tv = browsers.console(served.url, served.gm_token), browsers.tv(served.url)
    press(console, "Mark as acted")
    expect(console.get_by_text("Ember has acted").first).to_be_visible()
    press(console, "Next: enemies", "Run the enemies")
    deeds = console.locator(".elbows-report li")
    expect(deeds.filter(has_text="Sniper 9")).to_be_in_viewport(ratio=1)
    assert deeds.count() >= 12
    told = tv.locator("p:not(.unseen, .unseen *)", has_text=re.compile(r"^Raider .* Sniper 9 "))
    expect(told).to_be_in_viewport(ratio=1)
    assert told.evaluate("line => line.scrollHeight <= line.clientHeight + 1")
