"""The manual's hidden-role game, on phones and the robot."""

import random
import runpy
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import json
from msgspec.structs import replace

from bodyparts.checker.playing import RandomGame
from bodyparts.prop.pins import PLACES
from bodyparts.table.commands import GM, PUBLIC
from tests.browser import browsers, chromium  # noqa: F401
from tests.hosting import GAMES, seat
from tests.robot import Play
from tests.web.paging import button, shows
from tests.web.serving import Serving

PULSE = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/pulse/pulse.py"))["GAME"]


@pytest.fixture
def deal(monkeypatch):
    """Installs the game. `deal(n)` makes player n the spy of the next one, and changes nothing else."""
    start = PULSE.start
    monkeypatch.setitem(GAMES._points, "pulse", None)
    monkeypatch.setitem(GAMES._loaded, "pulse", PULSE)
    return lambda n: monkeypatch.setattr(PULSE, "start", lambda *args: replace(start(*args), spy=f"player-{n}"))


def all_that_shows(robot):
    views = {str(viewer): json.encode(robot.host.view(viewer)) for viewer in (PUBLIC, *map(seat, range(1, 5)))}
    glass = b"".join(robot.image(place).tobytes() for place in PLACES)
    return views | {
        "glass": glass,
        "events": repr(robot.changes),
        "dial": [each.label for each in robot.host.table.choices],
    }


def play(folder, second_letter):
    """All touch the Head, who touches the Arms. All but the last vote."""
    with closing(Play(folder, "pulse", PULSE.ready_made(4))) as robot:
        seen = [all_that_shows(robot)]
        for n in (1, 2, 3, 4):
            robot.tap(n)
            robot.pick("touch Arms" if n == 1 else "touch Head")
            seen.append(all_that_shows(robot))
        for n, letter in ((1, "A"), (2, second_letter), (3, "A")):
            robot.do("vote", seat(n), player=f"player-{n}", letter=letter)
            seen.append(all_that_shows(robot))
        robot.tap(4)
        robot.pick("vote A")
        assert "spy" in robot.state
        assert {each["command"]["do"] for each in robot.view(GM)["choices"]}.isdisjoint({"touch", "vote"})
        return seen


def who_can_tell(one, other):
    return {way for a, b in zip(one, other, strict=True) for way in a if a[way] != b[way]}


def test_a_role_or_a_vote_is_in_nobody_elses_bytes(deal, tmp_path):
    deal(3)
    first, other_vote = play(tmp_path / "first", "A"), play(tmp_path / "other vote", "B")
    deal(4)
    other_spy = play(tmp_path / "other spy", "A")
    assert who_can_tell(first, other_spy) == {"player-3", "player-4"}
    assert who_can_tell(first, other_vote) == {"player-2"}


def test_it_plays_to_its_end_on_a_phone_with_no_page_code(deal, tmp_path, browsers):  # noqa: F811
    deal(1)
    with closing(Serving(tmp_path, "pulse", PULSE.ready_made(3))) as served:
        phone = browsers.phone(served.url, served.join_code, "player-1")
        shows(phone, "You are the human spy")
        for n in (2, 3):
            served.do("touch", player=f"player-{n}", target="player-1")
        button(phone, "touch Arms").click()
        shows(phone, "You felt a pulse")
        for n in (2, 3):
            served.do("vote", player=f"player-{n}", letter="A")
        button(phone, "vote A").click()
        shows(phone, "Spy: Head")
        phone.close()


def test_the_checker_plays_it_to_its_end():
    play = RandomGame(PULSE, random.Random(1))
    play.start()
    for _ in range(60):
        if not play.over:
            play.move()
    assert play.over
