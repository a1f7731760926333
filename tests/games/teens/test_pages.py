"""In real Chromium."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, broken_words, browsers, chromium, faults, hold  # noqa: F401
from tests.games.teens.school import DASH, NOVA, SPROCKET
from tests.web.serving import Serving

MARKUP = "<img src=x>"
PIZZA = "Produce Inexhaustible Microwave Pizza"
SHORT_PHONE = PHONE | {"viewport": {"width": 375, "height": 600}}


@pytest.fixture
def served(tmp_path):
    with closing(Serving(tmp_path / "data", "teens")) as serving:
        yield serving


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def rolled(served, page, *handfuls):
    """The player takes their own dice, and the GM enters them."""
    press(page, "Use my own dice")
    expect(page.get_by_role("button", name="Use my own dice")).to_have_count(0)
    for faces in handfuls:
        served.do("roll", faces=faces)


def test_from_making_a_teen_to_a_daze(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, DASH)
    press(phone, "Make a new teen")
    expect(phone.get_by_text("This deletes Dash.")).to_be_visible()
    hold(phone.get_by_role("button", name="Yes, do it"))
    rolled(served, phone, [6], [1, 4, 3, 2, 5, 3, 2])
    press(phone, "Lower Driving")
    phone.reload()
    expect(phone.get_by_text("1 point to place")).to_be_visible()
    expect(phone.get_by_role("button", name="Next", exact=True)).to_have_count(0)
    assert faults(phone) == []
    press(phone, "Raise RWP", "Next", "Real Weirdie", "Robot kid", "Frost breath")
    expect(phone.get_by_role("button", name="Drop Frost breath")).to_be_visible()
    press(phone, "Write a power")
    phone.get_by_role("textbox", name="Power").fill(PIZZA)
    phone.get_by_role("textbox", name="What it does").fill("It is always too hot.")
    expect(phone.get_by_role("button", name="Next", exact=True)).to_have_count(0)
    phone.keyboard.press("Enter")
    press(phone, "Next")
    expect(phone.get_by_role("heading", name="Roll knack points")).to_be_visible()
    rolled(served, phone, [2])
    press(phone, "Space trivia", "Raise Space trivia", "Next")
    for trait in ("Shy", "Loyal", "Tidy"):
        press(phone, trait)
        expect(phone.get_by_role("button", name=f"Drop {trait}")).to_be_visible()
    press(phone, "Next")
    rolled(served, phone, [3, 4], [2])
    press(phone, "Biscuit")
    expect(phone.get_by_role("textbox", name="Name")).to_have_value("Biscuit")
    phone.get_by_role("textbox", name="Name").fill("Fizz")
    press(phone, "Join the class")
    expect(phone.get_by_role("heading", name="Fizz")).to_be_visible()
    press(phone, "Rename the teen")
    phone.get_by_role("textbox", name="Name").fill(MARKUP)
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name=MARKUP)).to_be_visible()
    teen = served.state["teens"][DASH]
    assert list(teen["stats"].values()) == [6, 2, 3, 3, 2, 5, 3, 2]
    assert (teen["powers"], teen["knacks"], teen["cash"]) == (["Frost breath", PIZZA], {"Space trivia": 2}, 70)

    console, tv = browsers.console(served.url, served.gm_token), browsers.tv(served.url)
    press(console, "Draw a scene")
    press(phone, "Check Smarts", "Space trivia +2")
    expect(phone.get_by_role("button", name="Wild 11")).to_contain_text("4 in 6")
    assert faults(phone) == []
    press(phone, "Wild 11", "Rolled 5")
    expect(tv.get_by_text("Backfire!")).to_be_visible()

    phone.get_by_text("Gadget shop").click()
    expect(phone.get_by_role("button", name="Rocket sneakers")).to_be_disabled()
    press(phone, "Mood socks")
    expect(phone.get_by_text("$50, and $35 a week")).to_be_visible()
    press(console.locator(f"[data-teen={DASH}]"), "Bonk −2")
    expect(phone.get_by_text("Dazed for 3 more checks")).to_be_visible()
    expect(phone.get_by_role("button", name="Check Smarts")).to_be_disabled()

    paper = browsers.printed(served.url)
    expect(paper.get_by_text("Turn a hallway into a skating rink.")).to_be_visible()
    expect(paper.get_by_text("It is always too hot.")).to_be_visible()
    expect(paper.get_by_text("Dazed for")).to_have_count(0)
    assert [fault for page in (console, tv, paper) for fault in faults(page)] == []


def test_a_contest_on_a_short_phone_and_in_large_text(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, NOVA, SHORT_PHONE)

    def challenge():
        served.do("check", player=NOVA, stat="looks", knack="Grand entrances")
        served.do("oppose", rival=SPROCKET)

    challenge()
    press(phone, "Take it back")
    expect(phone.get_by_role("button", name="Check Looks")).to_be_enabled()
    phone.get_by_text("Classmates").scroll_into_view_if_needed()
    challenge()
    served.do("answer", stat="smarts")
    served.do("use-knack", knack="Fixing gadgets")
    served.do("accept")
    served.do("roll", faces=[5])
    served.do("roll", faces=[5])
    for verdict in ("Wins!", "Loses"):
        expect(phone.get_by_text(verdict, exact=True)).to_be_in_viewport(ratio=0.95)

    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.get_by_text("Gadget shop").dispatch_event("click")
    assert broken_words(phone) == []
    served.do("check", player=NOVA, stat="looks", knack="Grand entrances")
    expect(phone.get_by_role("button", name="Wild 11")).to_be_visible()
    assert broken_words(phone) == []
    served.do("call-off")
    for verb, heading in (("new-teen", "Roll your stats"), ("throw", "Arrange your stats"), ("keep", "Choose a type")):
        served.do(verb, player=NOVA)
        expect(phone.get_by_role("heading", name=heading)).to_be_visible()
        assert broken_words(phone) == []
