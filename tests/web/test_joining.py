"""Taking, moving and giving up a seat, on the pages."""

from playwright.sync_api import expect

from tests.browser import PHONE, faults, take_seat
from tests.hosting import seat
from tests.web.paging import button, shows


def door(served, browsers):
    return browsers.open(f"{served.url}/#{served.join_code}", PHONE)


def taken(served):
    return [each["player"] for each in served.ask("/api/seats").json["seats"] if each["taken"]]


def test_the_gm_admits_a_player_on_a_new_phone(served, browsers):
    old = browsers.phone(served.url, served.join_code, "player-2")
    for text in ("Keep this", "And this", "This too"):
        served.do("note", seat(1), to="player-2", text=text)
    console, new = browsers.console(served.url, served.gm_token), door(served, browsers)

    def ask():
        button(new, "Player 2").click()
        button(new, "Yes, ask the GM").click()
        shows(new, "Waiting for the GM")
        shows(console, "A new phone asks for the seat of Player 2")

    ask()
    assert "Keep this" not in new.content()
    button(console, "Turn away").click()
    shows(new, "Pick your seat")
    ask()
    new.reload()
    shows(new, "Waiting for the GM")
    assert faults(new) == faults(console) == []
    button(console, "Admit").click()
    button(console, "Yes, do it").click()
    shows(new, "Keep this")
    button(new, "Put all away").click()
    expect(new.locator("#dock .slip")).to_have_count(0)
    expect(old.get_by_role("alert").first).to_contain_text("another phone")
    assert "Keep this" not in old.content()


def test_a_claim_whose_reply_is_lost_still_gives_the_seat(served, browsers):
    phone = door(served, browsers)

    def lose_the_reply(route):
        if route.request.method == "POST":
            served.ask("/api/seats", route.request.post_data_json)
        route.abort()

    button(phone, "Player 3").wait_for()
    phone.route("**/api/seats", lose_the_reply)
    button(phone, "Player 3").click()
    shows(phone, "Still trying")
    assert taken(served) == ["player-3"]
    phone.unroute("**/api/seats")
    phone.reload()
    button(phone, "Your seat: Player 3").wait_for()


def test_a_player_gives_up_the_wrong_seat_and_says_their_name(served, browsers):
    phone = door(served, browsers)
    button(phone, "Player 1").click()
    button(phone, "Wrong seat?").click()
    button(phone, "Yes, give it up").click()
    button(phone, "Player 4").click()
    phone.get_by_label("What do your friends call you?").fill("Ngozi")
    assert faults(phone) == []
    phone.keyboard.press("Enter")
    expect(button(phone, "Your seat: Ngozi")).to_have_attribute("aria-expanded", "false")
    assert (taken(served), served.view()["players"]["player-4"]) == (["player-4"], "Ngozi")


def test_a_leaver_is_signed_out_until_an_undo_or_another_seat(served, browsers):
    leaver, friend = (browsers.phone(served.url, served.join_code, f"player-{n}") for n in (2, 3))
    served.do("set-name", player="player-2", name="Ines")
    served.do("note", seat(2), to="player-3", text="Goodbye")
    served.do("leave", player="player-2")
    shows(leaver, "You are signed out")
    served.do("undo")
    button(leaver, "Your seat: Ines").wait_for()

    served.do("redo")
    served.do("arrive")
    shows(leaver, "You are signed out")
    take_seat(leaver, "player-2")
    assert "Goodbye" not in leaver.content()
    shows(friend, "From Ines")
