"""The pages in real Chromium."""

import tomllib
from contextlib import closing

import pytest
from msgspec import json
from playwright.sync_api import expect

from bodyparts.table.commands import GM
from bodyparts.web.access import TRANSPORTS
from bodyparts.web.files import file_route
from tests.browser import LAPTOP, PHONE, faults, hold, take_seat
from tests.hosting import GAMES, seat
from tests.web.paging import button, caught_up, install, shows
from tests.web.plain import Pet, Plain, Setup
from tests.web.serving import Serving

MARKUP = "<img src=x onerror=f()>"


@pytest.fixture
def plain(served):
    return install(served, Plain())


def test_a_game_with_no_pages_is_played_from_the_shell(plain, browsers):
    phone = browsers.phone(plain.url, plain.join_code, "player-1")
    expect(button(phone, "Dare")).to_have_text(["Dare1 in 4"])
    button(phone, "Order").click()
    phone.get_by_label("Dish").press_sequentially("Eel ")
    plain.do("dare")
    caught_up(plain, phone)
    phone.keyboard.type("pie")
    button(phone, "More").click()
    phone.get_by_label("Large").check()
    phone.get_by_label("Hot").check()
    assert faults(phone) == []
    button(phone, "Rolled 17").click()
    button(phone, "Rolled 3").click()
    shows(phone, "Faces [17, 3]")
    button(phone, "Do it").click()
    shows(phone, "Order(dish='Eel pie', plates=2, size='l', hot=True)")

    button(phone, "Leap").click()
    shows(phone, "Keep it held down")
    assert plain.state["last"].startswith("Order")
    hold(button(phone, "Leap"))
    shows(phone, "Leap()")

    console = browsers.console(plain.url, plain.gm_token)
    button(console, "Dare").click()
    console.get_by_label("Faces rolled").fill("4, 21")
    console.keyboard.press("Enter")
    shows(console, "2 faces, each from 1 to 20")
    console.get_by_label("Faces rolled").fill("4, 12")
    console.keyboard.press("Enter")
    console.get_by_text("Correct the last roll").click()
    for face in (5, 12):
        button(console, f"Correct to {face}").click()
    shows(phone, "Corrected: Faces [5, 12]")


def test_the_form_serves_any_games_setup(plain, browsers):
    console = browsers.console(plain.url, plain.gm_token)
    button(console, "Set up").click()
    button(console, "Add player").click()
    console.get_by_label("Player 3", exact=True).fill("Third")
    button(console, "Remove Player 1").click()
    console.get_by_text("Pet", exact=True).click()
    console.get_by_label("Fill in: Pet").check()
    console.get_by_label("Kind").select_option("newt")
    console.get_by_label("Prices").fill('{"pie": 3}')
    console.get_by_label("Legs").fill("9")
    button(console, "Start this table").click()
    shows(console, "Pet: legs must be a whole number from 0 to 8")
    console.get_by_label("Legs").fill("4")
    with console.expect_download() as download:
        button(console, "Export as a table file").click()
    assert tomllib.loads(download.value.path().read_text())["pet"] == {"kind": "newt", "legs": 4}
    console.get_by_label("Legs").fill("2")
    console.get_by_label("Open a table file").set_input_files(download.value.path())
    button(console, "Yes, replace it").click()
    expect(console.get_by_label("Legs")).to_have_value("4")
    button(console, "Start this table").click()
    shows(console, "For a player")
    assert plain.host.table.state.setup == Setup(("Player 2", "Third"), Pet("newt", 4), {"pie": 3})


def test_every_installed_game_starts_from_its_untouched_form(served, browsers):
    console = browsers.console(served.url, served.gm_token)
    for name in reversed(list(GAMES)):
        button(console, "Set up").click()
        console.get_by_role("radio", name=GAMES[name].title, exact=True).click()
        shows(console, GAMES[name].credit)
        button(console, "Start this table").click()
        console.locator(f"html[data-game={name}] .desk").wait_for()
        assert json.encode(served.host.table.head.setup) == json.encode(GAMES[name].ready_made())


def test_a_double_tap_and_a_lost_answer_each_apply_once(served, browsers):
    console = browsers.console(served.url, served.gm_token)
    button(console, "Home +1").hover()
    console.evaluate("performance.now = () => 1000")
    console.mouse.down()
    console.mouse.up()
    console.locator("[data-do=undo]").wait_for()
    console.mouse.down(click_count=2)
    console.mouse.up(click_count=2)

    sent = []

    def lose_the_answers(route):
        sent.append(route.request.post_data_json)
        served.ask("/api/commands", sent[-1], served.gm_token)
        route.abort()

    console.route("**/api/commands", lose_the_answers, times=3)
    button(console, "Draw a challenge").click()
    shows(console, "The table does not answer")
    with console.expect_response("**/api/commands") as again:
        button(console, "Draw a challenge").click()
    assert (again.value.status, [again.value.request.post_data_json["id"]] * 3) == (200, [each["id"] for each in sent])
    assert (served.view()["revision"], served.state["tracks"]["home"]) == (3, 1)


def test_a_seat_lasts_until_the_gm_frees_it(served, browsers):
    phone = browsers.open(f"{served.url}/#WRONG1", PHONE)
    button(phone, "Player 2").click()
    shows(phone, "That is not the join code")
    assert faults(phone) == []
    phone.get_by_label("Join code").fill(served.join_code.lower())
    take_seat(phone, "player-2").reload()
    phone.get_by_label("Note", exact=True).fill("Half a thought")

    served.run(served.stop())
    shows(phone, "Reconnecting")
    served.run(served.start())
    served.do("note", seat(1), to="player-2", text="While you were away")
    shows(phone, "While you were away")
    expect(phone.get_by_label("Note", exact=True)).to_have_value("Half a thought")

    served.manage("free-seat", player="player-2")
    shows(phone, "The GM freed this seat")
    take_seat(phone, "player-2")
    assert "While you were away" not in phone.content()


def test_a_socket_that_died_in_silence_is_replaced_on_waking(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-2")
    phone.clock.install()

    def fall_silent():
        for transport in served.server.app[TRANSPORTS]:
            transport.pause_reading()
            transport.write = lambda _: None

    served.call(fall_silent)
    served.do("set-day", day=9)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.clock.run_for(4500)
    shows(phone, "Day 9")


def reach(target):
    target.wait_for()
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail("Tab never gets there")


def test_the_console_needs_only_a_keyboard(served, browsers):
    console = browsers.console(served.url, served.gm_token)
    for name in ("Use Hair", "Rolled 1", "Force it", "Sleep till morning", "Undo: Slept"):
        reach(button(console, name))
        console.keyboard.press("Enter")
    button(console, "Redo: Slept").wait_for()
    assert served.state["parts"]["hair"]["target"] == 5
    reach(console.get_by_text("Set up", exact=True))
    console.keyboard.press("Enter")
    reach(button(console, "Start this table"))
    console.keyboard.press("Enter")
    reach(button(console, "Yes, start it"))
    console.keyboard.press("Enter")
    shows(console, "Game 2")


def test_the_shared_screen_keeps_its_layout_on_a_phone(served, browsers):
    heading = browsers.open(f"{served.url}/tv", PHONE).get_by_role("heading", name="Right Arm")
    box = heading.bounding_box()
    assert box["width"] > box["height"]


def test_play_needs_only_a_keyboard(served, browsers):
    phone = browsers.open(f"{served.url}/#{served.join_code}", PHONE)

    for name in ("Player 2", "Use Eyes", "Rolled 1", "Force it"):
        reach(button(phone, name))
        phone.keyboard.press("Enter")
    reach(phone.get_by_role("radio", name="Player 1"))
    for key in ("ArrowRight", "Tab", "H", "i", "Tab", "Enter"):
        phone.keyboard.press(key)
    shows(phone, "11 scraps left")
    reach(button(phone, "Burn the card"))
    phone.keyboard.down("Space")
    shows(phone, "This time is yours")
    assert served.state["parts"]["eyes"]["target"] == 5
    assert [note["text"] for note in served.view(seat(3))["notes"]] == ["Hi"]


def test_every_page_is_accessible_and_shows_markup_as_text(served, browsers):
    served.do("set-name", player="player-1", name=MARKUP)
    served.do("set-power", part="eyes", power="W" * 40)
    served.do("note", seat(1), to="player-2", text=MARKUP)
    served.do("draw-challenge")
    for part, target in (("eyes", 6), ("hair", 7), ("left-arm", 4), ("left-leg", 5)):
        served.do("set-target", part=part, target=target)
    served.do("broadcast", player="player-3")
    served.do("use", part="eyes")
    served.do("roll", faces=[4])
    served.do("force")
    served.call(served.host.health.report, "station-2", "The screen of station 2 does not answer.")

    def check(page):
        shows(page, MARKUP)
        assert (page.locator("img[src=x]").count(), faults(page)) == (0, [])

    phone = browsers.open(f"{served.url}/#{served.join_code}", PHONE)
    check(phone)
    check(take_seat(phone, "player-2"))
    tv = browsers.tv(served.url)
    check(tv)
    assert tv.locator(":is(button, a, input, summary):not(.switches *)").count() == 0
    check(browsers.printed(served.url))

    console = browsers.open(f"{served.url}/gm#stale")
    shows(console, "not this table's GM link")
    assert faults(console) == []
    console.get_by_label("Or paste the link").fill(served.host.gm_url)
    console.keyboard.press("Enter")
    tabs = {"Play": "For a player", "Seats": "Online", "Set up": "An unofficial", "Story": MARKUP, "Saves": "Playing"}
    for tab, words in {**tabs, "Robot": "station 2 does not answer"}.items():
        console.set_viewport_size(LAPTOP["viewport"])
        console.get_by_role("navigation").get_by_role("button", name=tab).click()
        shows(console, words)
        assert (console.locator("img[src=x]").count(), faults(console)) == (0, []), tab
        console.set_viewport_size(PHONE["viewport"])
        assert console.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"], tab


def test_the_console_keeps_its_token_and_runs_seats_saves_and_panels(tmp_path, browsers):
    panel = tmp_path / "panel.js"
    panel.write_text("export default async (card, api) => card.append((await api.get('/api/view')).host.save + '!');")

    def extend(server):
        server.app.add_routes([file_route("/panel.js", panel)])
        server.add_panel("Extra", "/panel.js")
        server.add_link("Elsewhere", "/tv")

    with closing(Serving(tmp_path / "data", extend=extend)) as served:
        served.sit(4)
        console = browsers.console(served.url, served.gm_token)
        assert console.url == f"{served.url}/gm"
        console.reload()
        expect(console.get_by_role("link", name="Elsewhere")).to_have_attribute("href", "/tv")
        button(console, "Robot").click()
        shows(console, "Game 1!")
        with console.expect_response("**/api/host*"):
            console.get_by_label("Sound").click()
        button(console, "Seats").click()
        shows(console, "Offline")
        button(console, "Free the seat of Player 4").click()
        hold(button(console, "Yes, do it"))
        expect(console.get_by_text("Offline")).to_have_count(0)

        button(console, "Saves").click()
        with console.expect_download() as download:
            button(console, "Export Game 1").click()
        console.get_by_label("Another name").fill("Copy")
        console.get_by_label("Choose an exported save").set_input_files(download.value.path())
        button(console, "Resume Copy").click()
        shows(console, "For a player")
        host = served.view(GM)["host"]
        assert (host["save"], host["sound"], served.host.keys.seats) == ("Copy", False, {})
