"""A first evening in browsers."""

from tests.browser import PHONE, TV, expect, faults
from tests.first_evening import gather, practise, press


def test_five_phones_reach_their_first_roll_with_the_gm_typing_nothing(served, browsers):
    console = browsers.console(served.url, served.gm_token)
    press(console, "Open the lobby")
    code = console.locator(".invitation .numeral").inner_text()

    def look(moment, phone):
        if moment in ("Ed is in", "rules", "roll"):
            assert faults(phone) == []

    phones = gather(browsers, served.url, code, look)
    expect(phones[3].get_by_text("Whatever you say aloud, the robot says aloud.")).to_be_in_viewport(ratio=1)
    phones[2].reload()
    practise(phones, look)
    ann = phones[0]
    press(ann, "Use Eyes")
    press(ann, "Rolled 1")
    expect(ann.locator(".tip")).to_contain_text("Let a miss fail, or force it")

    view = served.view()
    assert [line["label"] for line in view["story"]][1:] == ["Eyes tried X-ray vision", "Eyes rolled 1, needing 3"]
    assert (list(view["players"].values()), view["state"]["race"]) == (["Ann", "Bo", "Cy", "Di", "Ed"], "sploh")
    expect(ann.get_by_text("Act natural")).to_have_count(0)
    press(ann, "Let it fail")
    served.do("use", part="eyes")
    served.do("roll", faces=[2])
    ann.get_by_role("button", name="Let it fail").wait_for()
    expect(ann.locator(".tip")).to_have_count(0)


def test_a_phone_sized_console_leads_with_the_lobby(served, browsers):
    console = browsers.console(served.url, served.gm_token, PHONE)
    expect(console.get_by_role("button", name="Open the lobby")).to_be_in_viewport(ratio=1)
    press(console, "Open the lobby")
    expect(console.locator(".invitation img")).to_be_in_viewport(ratio=1)
    served.do("take-station", station=5)
    console.get_by_label("has no phone. Their name").fill("Cy")
    press(console, "Save the name")
    expect(console.locator(".guests")).to_contain_text("Cy")
    press(console, "To the desk")
    expect(console.get_by_text("The game has not begun")).to_be_in_viewport()
    assert faults(console) == []


def test_the_lobby_says_when_phones_cannot_reach_its_address(served, browsers):
    served.manage("open-lobby")
    served.call(setattr, served.host, "address", "http://127.0.0.1:8080")
    console = browsers.console(served.url, served.gm_token, PHONE)
    expect(console.locator(".invitation")).to_contain_text("Phones cannot reach this address")


def test_only_a_tv_from_the_gms_link_shows_the_code(served, browsers):
    served.manage("new-game", game="teens", lobby=True)
    own, public = (browsers.open(f"{served.url}/tv{secret}", TV) for secret in (f"#{served.gm_token}", ""))
    expect(own.locator(".invitation")).to_contain_text(served.join_code)
    expect(public.locator(".invitation")).to_contain_text("on the robot's chest")
    assert served.join_code not in public.content() + served.ask("/api/seats").body.decode()
    assert served.ask("/api/lobby", {}).status == 401
    assert served.ask("/api/seats", {"code": "WRONG1", "lobby": True}).status == 403


def test_a_note_that_arrived_during_a_reload_leaves_its_box(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-1")
    # The table hears it, and its answer never comes.
    phone.evaluate("() => { const real = fetch; window.fetch = (...given) => real(...given) && new Promise(() => {}) }")
    phone.get_by_label("Note", exact=True).fill("Only once")
    press(phone, "Send to")
    phone.locator(".inbox").get_by_text("Only once").wait_for()
    phone.reload()
    expect(phone.get_by_label("Note", exact=True)).to_have_value("")
    assert len(served.host.table.notes) == 1


def test_a_game_with_no_sheet_or_lobby_puts_a_players_own_things_first(served, browsers, monkeypatch):
    for name in ("pages", "first_evening"):
        monkeypatch.setattr(served.games["aliens"], name, None)
    served.manage("new-game", game="aliens", lobby=True)
    phone = browsers.phone(served.url, served.join_code, "player-6")
    expect(phone.get_by_role("button", name="Use Right Leg")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".station.mine h2")).to_have_text("Right Leg")
    expect(phone.locator(".offer, .how-to-play")).to_have_count(0)
