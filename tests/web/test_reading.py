"""Every result can be read: on a small phone, at double size, and by ear."""

from playwright.sync_api import expect

from tests.browser import PHONE, broken_words
from tests.web.paging import SMALL_PHONE, button, caught_up, shows


def last_step(served):
    return served.view()["story"][-1]["label"]


def test_a_rolls_result_is_in_view_on_a_small_phone_though_others_move(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-2", SMALL_PHONE)
    button(phone, "Use Eyes").click()
    button(phone, "Rolled 6").click()
    phone.locator(".result").wait_for()
    result = last_step(served)
    served.do("draw-challenge")
    for words in (result, last_step(served)):
        expect(phone.locator("#dock").get_by_text(words)).to_be_in_viewport(ratio=1)


def test_a_long_step_leaves_a_small_phone_its_sheet_and_opens_at_a_tap(served, browsers):
    served.manage("new-game", game="elbows", players=6)
    served.do("add-enemy", kind="sniper", count=9)
    phone = browsers.phone(served.url, served.join_code, "player-1", SMALL_PHONE)
    served.do("next")
    served.do("run-enemies")
    caught_up(served, phone)
    line = phone.locator(".latest")
    assert line.bounding_box()["height"] < 600 / 8
    line.tap()
    assert line.evaluate("line => line.scrollHeight <= line.clientHeight + 1")
    expect(line).to_be_in_viewport(ratio=1)


def test_the_console_shows_the_last_step_and_keeps_its_groups_as_they_were_left(served, browsers):
    console = browsers.console(served.url, served.gm_token)
    states = "groups => groups.map(group => [group.firstChild.textContent, group.open])"
    groups = console.locator(".side .card details")
    for summary in groups.locator("summary").all():
        summary.click()
    left = groups.evaluate_all(states)
    assert any(opened for _, opened in left)
    for command in ({"do": "use", "part": "eyes"}, {"do": "roll", "faces": [1]}, {"do": "force"}):
        served.send(command)
        caught_up(served, console)
    assert groups.evaluate_all(states) == left
    expect(console.get_by_role("listitem").filter(has_text=last_step(served))).to_be_in_viewport(ratio=1)


def test_a_screen_reader_hears_the_countdown_and_every_step(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-2")
    heard = phone.locator("[aria-live]")
    phone.clock.install()
    served.do("broadcast", player="player-3")
    expect(heard).to_contain_text(f"{last_step(served)}Player 3 may speak: 30 seconds")
    phone.clock.run_for(9500)
    phone.clock.run_for(1000)
    expect(heard).to_contain_text("20 seconds left")
    served.do("pause")
    shows(phone, "The GM resumes it")
    expect(phone.locator("#page")).not_to_contain_text("may speak")
    served.do("set-target", part="eyes", target=7)
    expect(heard).to_contain_text(last_step(served))


def test_no_word_of_the_shell_breaks_in_the_middle_at_double_size(served, browsers):
    phone = browsers.open(f"{served.url}/#{served.join_code}", PHONE)
    phone.route("**/sheet.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    button(phone, "Player 2").wait_for()
    assert broken_words(phone) == []
    button(phone, "Player 2").click()
    served.do("broadcast", player="player-3")
    for command in ({"do": "use", "part": "eyes"}, {"do": "roll", "faces": [1]}):
        served.send(command)
        caught_up(served, phone)
        assert broken_words(phone) == []
