"""Droids in real Chromium, from making a character to wearing it out."""

from playwright.sync_api import expect

from tests.browser import broken_words, browsers, chromium, faults, hold  # noqa: F401
from tests.web.paging import SMALL_PHONE, button, caught_up, shows
from tests.web.serving import served  # noqa: F401


def test_a_droid_is_built_worn_and_mended(served, browsers):  # noqa: F811
    served.manage("new-game", game="droids", players=2)
    phone = browsers.phone(served.url, served.join_code, "player-1")
    console = browsers.console(served.url, served.gm_token)

    button(phone, "Build a new droid").click()
    shows(phone, "Tinpot and all its parts will be lost.")
    hold(phone.locator("dialog [data-hold]"))
    button(phone, "Use my own dice").click()
    phone.get_by_label("BODY (2d6)").fill("8")
    button(phone, "Do it").click()
    button(phone, "Type or paste parts").click()
    pasted = phone.get_by_label("Parts, such as")
    pasted.fill("magnet(tail,b1)[d8]")
    button(phone, "Do it").click()
    expect(phone.get_by_text("Use Arm, Leg, Torso, Head or Other").first).to_be_visible()
    expect(pasted).to_have_value("magnet(tail,b1)[d8]")
    expect(button(phone, "Roll all the rest")).to_have_count(0)
    pasted.fill("magnet(arm,b1)[d8]\n<b>lamp</b> (head) [d6]\nwheel (leg) [d12]")
    button(phone, "Do it").click()
    expect(phone.get_by_text("<B>LAMP</B> (Head) [D6]", exact=True)).to_be_visible()
    assert faults(phone) == []
    phone.get_by_label("Its name").fill("Clank")
    button(phone, "Switch it on").click()

    button(phone, "BODY save for Clank: 9 or less: 45%").click()
    button(phone, "Rolled 13").click()
    expect(button(phone, "Retry with MAGNET")).to_contain_text("100%, d8→d10")
    assert faults(phone) == []
    button(phone, "Retry with MAGNET").click()
    button(phone, "Rolled 5").click()
    expect(console.get_by_text("MAGNET (Arm, B1) [D10]", exact=True)).to_be_visible()
    button(console, "Repair: MAGNET").click()
    expect(phone.get_by_text("MAGNET (Arm, B1) [D8]", exact=True)).to_be_visible()

    button(console, "Hit Clank, impaired").click()
    button(console, "Rolled 2").click()
    expect(phone.get_by_text("HP 1 of 3", exact=True)).to_be_visible()

    button(console, "Type or paste parts").click()
    console.get_by_label("Parts, such as").fill("CLAW (Arm, M2) [D4]")
    button(console, "Do it").click()
    button(phone, "Fit: CLAW").click()
    expect(button(phone, "MIND save for Clank: 9 or less")).to_be_visible()
    expect(button(phone, "Drop: MAGNET")).to_be_visible()

    for page in (phone, console, browsers.tv(served.url), browsers.printed(served.url)):
        expect(page.get_by_text("CLAW (Arm, M2) [D4]", exact=True)).to_be_visible()
        assert faults(page) == []


def test_a_small_phone_keeps_a_result_in_view_and_its_words_whole(served, browsers):  # noqa: F811
    served.manage("new-game", game="droids", players=2)
    served.do("add-salvage", parts="MAGNET (Arm) [D4] MAGNET (Arm) [D6] MAGNET (Arm) [D6]")
    served.do("take", player="player-1", part="magnet")
    phone = browsers.phone(served.url, served.join_code, "player-1", SMALL_PHONE)
    button(phone, "Fit: MAGNET").nth(1).click()
    expect(phone.locator(".droids-heap li")).to_have_count(1)
    assert served.view()["state"]["droids"]["player-1"]["parts"]["arm"]["die"] == 6
    button(phone, "Deal damage, normal").click()
    button(phone, "Rolled 4").click()
    expect(phone.locator(".droids-result")).to_contain_text("DEALT")
    served.do("remove", player="player-2", slot="leg")
    caught_up(served, phone)
    expect(phone.locator(".droids-result")).to_be_in_viewport(ratio=1)

    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    assert broken_words(phone) == []
    for verb, fields in (("save", {"player": "player-1", "attribute": "spark"}), ("roll", {"faces": [20]})):
        served.do(verb, **fields)
    caught_up(served, phone)
    assert broken_words(phone) == []
