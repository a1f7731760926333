"""The pages read no label: with every word scrambled, the same taps play the same game, in the same colours."""

import random
from contextlib import closing

import pytest

from bodyparts.table.commands import GM
from tests.hosting import GAMES
from tests.prop.test_labels import scramble, scrambled
from tests.web.paging import caught_up
from tests.web.serving import Serving

MOVES = 14
# Buttons that act at one tap. Undo and redo would only go over the same ground.
TAPS = "button[data-do]:enabled:not([data-hold], [aria-haspopup], [aria-expanded], [data-do=undo], [data-do=redo])"
# Every element's kind, its classes, which give it its colour, and whether it warns or takes a hold.
LOOKS = """() => [...document.querySelectorAll("#page *:not(.unseen)")].map((each) => [
    each.tagName, each.getAttribute("class"), each.getAttribute("aria-haspopup"), each.hasAttribute("data-hold"),
].join())"""


def scramble_what_is_shown(game, monkeypatch):
    banner, stations, prompt = game.banner, game.stations, game.prompt
    monkeypatch.setattr(game, "banner", lambda state: scrambled(banner(state), "title", "detail"))
    monkeypatch.setattr(game, "prompt", lambda state: (asked := prompt(state)) and scrambled(asked, "why"))
    monkeypatch.setattr(
        game, "stations", lambda state: [scrambled(each, "title", "detail", "excuse") for each in stations(state)]
    )


def play(folder, name, browsers):
    luck, seen = random.Random(2), []
    with closing(Serving(folder, name, GAMES[name].ready_made(2))) as served:
        console = browsers.console(served.url, served.gm_token)
        phone = browsers.phone(served.url, served.join_code, "player-1")
        for _ in range(MOVES):
            view = served.view(GM)
            for page in (console, phone):
                caught_up(served, page)
                page.locator("html:not([data-sending])").wait_for()
            seen.append((served.host.table.state, console.evaluate(LOOKS), phone.evaluate(LOOKS)))
            page = phone if phone.locator(TAPS).count() and luck.random() < 0.7 else console
            if prompt := view["prompt"]:
                served.do("roll", faces=[luck.randint(1, 2)] * prompt["count"])
            elif taps := page.locator(TAPS).count():
                page.locator(TAPS).nth(luck.randrange(min(taps, 3))).evaluate("(button) => button.click()")
                page.locator(f"html:not([data-revision='{view['revision']}'])").wait_for()
        story = served.view()["story"]
        for page in (console, phone):
            page.close()
    return seen, story


@pytest.mark.parametrize("name", GAMES)
def test_the_same_taps_reach_the_same_states_with_the_same_warnings_and_colours(name, tmp_path, browsers, monkeypatch):
    plain, story = play(tmp_path / "plain", name, browsers)
    scramble(GAMES[name], monkeypatch)
    scramble_what_is_shown(GAMES[name], monkeypatch)
    reworded, other_story = play(tmp_path / "scrambled", name, browsers)
    assert len(story) > 5 and story != other_story
    for move, (one, other) in enumerate(zip(plain, reworded, strict=True)):
        assert one == other, f"move {move}"
