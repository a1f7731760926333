"""The console's Set up tab loses nothing that was typed, and refuses in plain words."""

import pytest
from playwright.sync_api import expect

from tests.browser import faults
from tests.hosting import GAMES
from tests.web.paging import button, shows


@pytest.fixture
def console(served, browsers):
    page = browsers.console(served.url, served.gm_token)
    button(page, "Set up").click()
    return page


def play(console, count):
    console.get_by_role("radio", name=str(count), exact=True).click()
    expect(console.locator("#setup-players .tag")).to_have_text(str(count))


def test_what_was_typed_outlasts_a_count_a_reload_and_another_game(served, console):
    console.locator("#setup-players-0-name").fill("Ines")
    console.locator("#setup-players-5-meal").fill("Gnocchi")
    console.locator("#setup-players-0-parts-0-power").fill("Static cling")
    console.locator("#setup-players-5-parts-0-power").fill("Roller skate")
    console.get_by_label("Name of the save").fill("Friday")
    play(console, 2)
    expect(console.locator("#setup-players-1-parts-1-power")).to_have_value("Roller skate")
    console.reload()
    console.get_by_role("radio", name=GAMES["droids"].title, exact=True).click()
    shows(console, GAMES["droids"].credit)
    console.get_by_role("radio", name=GAMES["aliens"].title, exact=True).click()
    shows(console, GAMES["aliens"].credit)
    play(console, 6)
    button(console, "Start afresh").click()
    button(console, "No, go back").click()
    button(console, "Start this table").click()
    shows(console, "Friday")
    table = served.ask("/api/table", token=served.gm_token).json["players"]
    typed = (table[0]["name"], table[5]["meal"], table[0]["parts"][0]["power"], table[5]["parts"][0]["power"])
    assert typed == ("Ines", "Gnocchi", "Static cling", "Roller skate")


@pytest.mark.parametrize("name", GAMES)
def test_any_change_of_count_gives_a_table_that_starts(served, console, name):
    def ready(count):
        return served.ask(f"/api/games/{name}?players={count}", token=served.gm_token).json["table"]

    walk = """async ([mine, ...tables]) => {
        const { recount } = await import("/static/console/recount.js");
        const aside = { players: {}, dealt: {} };
        return tables.slice(1).map((fresh, n) => (mine = recount(mine, tables[n], fresh, aside)));
    }"""
    tables, mine = [ready(count) for count in (3, 6, 2, 5, 3)], ready(3)
    mine["players"][2]["name"] = "Ines"
    recounted = console.evaluate(walk, [mine, *tables])
    assert [served.ask("/api/table/to-toml", each, served.gm_token).status for each in recounted] == [200] * 4
    assert recounted[-1] == mine


def test_a_games_own_refusal_marks_its_field_too(served, console):
    part = console.locator("#setup-players-1-parts-0-name")
    part.fill("Hair")
    button(console, "Start this table").click()
    shows(console, "Two parts are called Hair")
    expect(console.locator("[aria-invalid=true]")).to_have_value("Hair")


def test_a_refusal_is_in_plain_words_and_marks_its_field(served, console):
    served.do("draw-challenge")
    part = console.locator("#setup-players-1-parts-0-name")
    part.fill("\u200b")
    console.locator("#setup-players-0-name").fill(" player  2")
    expect(console.get_by_text("Another player has this name")).to_have_count(2)
    console.locator("#setup-players").click()
    button(console, "Start this table").click()
    shows(console, "“Game 1” of Body Parts stops here")
    button(console, "Yes, start it").click()
    shows(console, "Player 2, part 1: name must not be empty.")
    expect(part).to_be_focused()
    expect(part).to_have_attribute("aria-invalid", "true")
    expect(part).to_be_in_viewport()
    assert faults(console) == []

    part.fill("Eyes")
    expect(console.get_by_text("must not be empty")).to_have_count(0)
    button(console, "Remove Player 2").click()
    button(console, "Put back the player").click()
    expect(part).to_have_value("Eyes")
