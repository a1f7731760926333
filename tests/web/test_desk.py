"""The GM's desk on a phone-sized console, with a player's phone and the TV."""

import tomllib

from playwright.sync_api import expect

from tests.browser import PHONE, faults, hold
from tests.table.test_desk import GMS_OWN, PICNIC, picnic
from tests.web.paging import button, caught_up, shows

# The lowest layer of speech and of sound, which keeps what it was asked for.
LISTENING = """
window.heard = [];
speechSynthesis.getVoices = () => [{ localService: false, lang: "en" }];
speechSynthesis.speak = (utterance) => heard.push(utterance.text);
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, time) { heard.push(value); return set.call(this, value, time); };
"""


def desk_of(served, browsers):
    console = browsers.console(served.url, served.gm_token, PHONE)
    console.get_by_role("button", name="Desk", exact=True).click()
    return console


def press(page, name):
    """By key, since a second tap in the same place so soon would be taken for a slip."""
    page.get_by_role("button", name=name, exact=True).last.press("Enter")


def test_a_scene_is_run_from_a_phone_sized_console(served, browsers):
    console, tv = desk_of(served, browsers), browsers.tv(served.url)
    phone = browsers.phone(served.url, served.host.keys.join_code, "player-1")
    tv.add_init_script(LISTENING)
    tv.reload()
    console.get_by_label("Load an adventure file").set_input_files(PICNIC)
    press(console, "Next: The meadow")
    for page in (console, phone, tv):
        shows(page, "Somebody coughs.")
    assert tv.evaluate("heard") == []

    press(tv, "Read aloud")
    press(tv, "Sounds")
    expect(button(tv, "Sounds")).to_have_attribute("aria-pressed", "true")
    said = ["The meadow", "The blanket is down, the sun is out, and the sandwiches are gone.", "Somebody coughs."]
    assert tv.evaluate("heard.splice(0)") == [*said, 1047, 1568]
    hold(button(console, "Reveal secret 1"))
    shows(tv, "A feather lies on the plate.")
    assert tv.evaluate("heard.splice(0)") == [1319, "A feather lies on the plate."]

    press(console, "Narrate")
    console.get_by_label("For everyone").fill("<b>A honk.</b>")
    press(console, "Narrate")
    shows(tv, "<b>A honk.</b>")
    press(console, "Whisper")
    console.get_by_label("For them alone").fill("It was you")
    press(console, "Whisper")
    shows(phone, "It was you")
    press(console, "Rain: one more")
    expect(tv.get_by_label("Rain: 1 of 4")).to_be_visible()

    press(console, "Ask for dice")
    console.get_by_label("d20").check()
    press(console, "Ask for 1d20")
    press(phone, "Roll a d20 for me")
    shows(tv, "rolled a d20")

    console.get_by_label("A note for you alone").fill("Half a thought")
    place = console.evaluate("scrollY")
    press(console, "To the game")
    press(console, "To the desk")
    assert console.evaluate("scrollY") == place > 0
    console.reload()
    press(console, "Add the note")
    expect(console.locator(".written", has_text="Half a thought")).to_be_visible()
    for page in (phone, tv):
        caught_up(served, page)
        assert [each for each in (*GMS_OWN, "Half a thought") if each in page.content()] == []
    assert "It was you" not in tv.content()
    assert faults(console) + faults(phone) + faults(tv) == []


def test_the_games_own_moves_are_beside_the_scene(served, browsers):
    console = desk_of(served, browsers)
    press(console, "Suspicion +1")
    expect(console.get_by_label("In the game")).to_contain_text("Suspicion 1")
    press(console, "Sleep till morning")
    expect(console.get_by_label("In the game")).to_contain_text("Day 2")


def test_the_editor_keeps_its_draft_follows_a_rename_and_points_at_a_slip(served, browsers):
    served.do("load-adventure", adventure=picnic())
    served.do("show-scene", scene="the meadow")
    console = desk_of(served, browsers)
    expect(button(console, "Download")).to_be_enabled()
    press(console, "Edit")
    button(console, "The pond").click()
    console.get_by_label("Title").fill("Home")
    console.reload()
    press(console, "Save")
    shows(console, "Home: its title is 'Home', like an earlier one")
    expect(console.get_by_label("Title")).to_be_focused()
    console.get_by_label("Title").fill("Home at last")
    assert faults(console) == []
    press(console, "Save")
    expect(button(console, "Next: Home at last")).to_be_visible()
    expect(button(console, "Download")).to_be_enabled()
    with console.expect_download() as download:
        press(console, "Download")
    scenes = tomllib.loads(download.value.path().read_text())["scenes"]
    assert (scenes[0]["next"], scenes[1]["secrets"]) == (["Home", "Home at last"], ["It has accomplices."])
