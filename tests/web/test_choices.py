"""A press on a page does what its label said, or nothing, and nothing typed is lost."""

import pytest
from msgspec import Struct, to_builtins
from msgspec.structs import replace
from playwright.sync_api import expect

from bodyparts.gamekit import Choice, Command, Field, Option, Step, integer
from bodyparts.gamekit.words import characters
from tests.browser import faults, hold
from tests.hosting import seat
from tests.web.paging import SMALL_PHONE, button, caught_up, held_back, install, shows
from tests.web.plain import Plain, Setup

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


class Camp(Struct, frozen=True):
    setup: Setup
    last: str = "Nothing yet"
    rolling: bool = False
    stake: int = 1


class Bet(Command, frozen=True):
    pass


class Raise(Command, frozen=True):
    pass


class Burn(Command, frozen=True):
    pass


class Refit(Command, frozen=True):
    boat: str
    mast: str
    height: int
    motto: str


def masts(**heights):
    options = tuple(Option(mast, mast.title(), {"height": height}) for mast, height in heights.items())
    return Field("mast", "Mast", "option", options=options)


BOATS = (
    Option("tern", "Tern", {"motto": "Onward"}, (masts(fore=11, main=12),)),
    Option("gull", "Gull", {"motto": "Home", "mast": "aft"}, (masts(main=21, aft=22),), "The Gull loses its sails."),
)
FIELDS = (
    Field("boat", "Boat", "option", options=BOATS),
    masts(),
    integer("height", "Height", 1, 50),
    Field("motto", "Motto", "text", 1, 8),
)
REFIT = Choice("Refit", "player-1", None, to_builtins(Refit("tern", "", 1, "")), FIELDS)


class Harbour(Plain):
    name = "harbour"
    state_type = Camp
    commands = (Bet, Raise, Burn, Refit)

    def start(self, setup, dice):
        return Camp(setup)

    def choices(self, state, countdown):
        burn = Choice("Burn the map", "player-1", None, {"do": "burn"}, confirm=True, tone="danger")
        return [
            Choice(f"Bet {state.stake}", "player-1", None, {"do": "bet"}, tone="risky", chance=0.999),
            *([replace(burn, warning="The only map is lost.")] if state.stake < 3 else []),
            REFIT,
        ]

    def step(self, state, command, moment):
        after = replace(state, last=repr(command), stake=state.stake + isinstance(command, Raise))
        return Step(after, repr(command), private={"player-1": "You won"} if isinstance(command, Bet) else None)

    def briefing(self, state, viewer):
        return ["You are the stowaway."] if viewer == "player-1" else []


@pytest.fixture
def phone(served, browsers):
    install(served, Harbour())
    return browsers.phone(served.url, served.join_code, "player-1", SMALL_PHONE)


def test_a_press_takes_the_choice_that_was_under_the_finger(served, phone):
    expect(button(phone, "Bet")).to_have_text("Bet 199%")
    expect(button(phone, "Bet")).to_contain_class("warn")
    button(phone, "Bet").hover()
    phone.mouse.down()
    served.do("raise")
    shows(phone, "Bet 2")
    phone.mouse.up()
    shows(phone, "That has changed")
    assert served.state["last"] == "Raise()"

    button(phone, "Bet").hover()
    phone.mouse.down()
    served.do("refit", boat="tern", mast="fore", height=1, motto="Up")
    caught_up(served, phone)
    phone.mouse.up()
    expect(phone.locator(".latest")).to_have_text("Only you You won")


def test_what_destroys_says_so_first_and_takes_no_for_an_answer(served, phone):
    shows(phone, "You are the stowaway.")
    button(phone, "Burn the map").tap()
    shows(phone, "The only map is lost.")
    assert faults(phone) == []
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert served.state["last"] == "Nothing yet"

    button(phone, "Burn the map").click()
    hold(button(phone, "Yes, do it"))
    shows(phone, "Burn()")

    button(phone, "Burn the map").click()
    served.do("raise")
    served.do("raise")
    shows(phone, "That changed while you were deciding")
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_a_form_opens_on_its_subjects_own_values(served, phone):
    def holds(height, motto):
        expect(phone.get_by_label("Height")).to_have_value(str(height))
        expect(phone.get_by_label("Motto")).to_have_value(motto)

    button(phone, "Refit").click()
    holds(11, "Onward")
    phone.get_by_label("Motto").fill("Faster")
    phone.get_by_label("Gull").check()
    holds(22, "Home")
    phone.get_by_label("Tern").check()
    holds(11, "Faster")
    phone.get_by_label("Gull").check()
    phone.get_by_label("Main").check()
    phone.reload()
    holds(21, "Home")
    with phone.expect_request("**/api/commands") as sent:
        button(phone, "Do it").click()
        shows(phone, "The Gull loses its sails.")
        hold(button(phone, "Yes, do it"))
    assert sent.value.post_data_json.items() >= REFIT.answered("boat", "gull").answered("mast", "main").command.items()
    shows(phone, "Refit(boat='gull', mast='main', height=21, motto='Home')")


def test_a_limit_is_shown_and_counts_what_the_writer_sees(served, phone):
    button(phone, "Refit").click()
    phone.get_by_label("Motto").fill("")
    phone.keyboard.type("Ever onward")
    shows(phone, "3 too many: the most is 8")
    button(phone, "Do it").click()
    shows(phone, "Motto may have at most 8 characters, and has 11.")
    expect(phone.get_by_label("Motto")).to_have_value("Ever onward")
    phone.get_by_label("Motto").fill(FAMILY * 8)
    shows(phone, "8 of 8")
    button(phone, "Do it").click()
    shows(phone, "Refit(boat='tern'")

    samples = [FAMILY * 3, "🇳🇿" * 11, "👍🏽1️⃣", "नमस्ते क्षत्रिय", "น้ำแข็ง", "한글", "ẹ́ạ̈", "a\nb"]
    split = "async texts => texts.map((await import('/static/text.js')).characters)"
    assert phone.evaluate(split, samples) == [characters(each) for each in samples]


def test_a_note_outlasts_a_reload_and_a_slow_send(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-1")
    note = phone.get_by_label("Note", exact=True)
    phone.get_by_role("radio", name="Player 3").check()
    note.fill("Wave")
    phone.reload()
    deliver = held_back(phone, "**/api/commands")
    button(phone, "Send to Player 3").click()
    note.fill("Wave Now run")
    deliver()
    expect(note).to_have_value("Now run")
    assert [each["text"] for each in served.view(seat(3))["notes"]] == ["Wave"]


def test_a_half_written_note_never_changes_its_recipient(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-1")
    phone.get_by_label("Note", exact=True).fill("For the first in the list")
    served.do("leave", player="player-2")
    served.do("arrive")
    caught_up(served, phone)
    assert "player-2" in served.view()["players"]
    expect(phone.get_by_role("radio", checked=True)).to_have_count(0)
    phone.get_by_label("Note", exact=True).evaluate("box => box.form.requestSubmit()")
    shows(phone, "no longer there")
    assert served.view(seat(1))["notes"] == []

    served.do("undo")
    served.do("undo")
    expect(phone.get_by_role("radio", name="Player 2")).to_be_checked()
    expect(phone.get_by_label("Note", exact=True)).to_have_value("For the first in the list")
