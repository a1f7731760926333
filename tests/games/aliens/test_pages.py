"""The game's own sheet, on a small phone and the console."""

from playwright.sync_api import expect

from tests.browser import broken_words, browsers, chromium, hold  # noqa: F401
from tests.web.paging import SMALL_PHONE, button, caught_up, shows
from tests.web.serving import served  # noqa: F401


def overload(served):  # noqa: F811
    served.do("set-target", part="eyes", target=6)
    for command in ({"do": "use", "part": "eyes"}, {"do": "roll", "faces": [5]}, {"do": "force"}):
        served.send(command)


def test_an_overload_leads_with_help_and_asks_before_it_burns_out(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, "player-2", SMALL_PHONE)
    overload(served)
    shows(phone, "A friend can save it")
    button(phone, "Settle").click()
    shows(phone, "Eyes will burn out")
    assert served.state["parts"]["eyes"]["online"]
    hold(button(phone, "Yes, do it"))
    shows(phone, "SHUT DOWN")


def test_a_note_costs_what_its_writer_sees(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, "player-1")
    for left, text in ((11, "👨‍👩‍👧‍👦" * 3), (10, "🇳🇿" * 11)):
        phone.get_by_role("textbox", name="Note").fill(text)
        shows(phone, f"Costs 1 scrap, leaves {left}")
        button(phone, "Send to Player 2").click()
        shows(phone, f"{left} scraps left")


def test_a_writer_is_told_when_a_friend_has_no_phone(served, browsers):  # noqa: F811
    served.sit(3)
    phone = browsers.phone(served.url, served.join_code, "player-1")
    shows(phone, "Player 2 has no phone")
    phone.get_by_label("Player 3").check()
    expect(phone.get_by_text("has no phone")).to_have_count(0)


def test_the_complication_reaches_a_phone_only_when_it_is_revealed(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, "player-1")
    console = browsers.console(served.url, served.gm_token)
    button(console, "Draw a challenge").click()
    shows(console, "For you alone")
    caught_up(served, phone)
    expect(phone.get_by_text("Complication")).to_have_count(0)
    button(console, "Reveal the complication").click()
    shows(phone, "Complication:")


def test_no_word_breaks_at_double_size(served, browsers):  # noqa: F811
    phone = browsers.phone(served.url, served.join_code, "player-4")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    served.do("draw-challenge")
    overload(served)
    caught_up(served, phone)
    assert broken_words(phone) == []
