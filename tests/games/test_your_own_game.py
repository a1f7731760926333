"""The manual's fifth game, installed as a package of its own, as it is now and as the first release had it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import browsers, chromium  # noqa: F401
from tests.hosting import GAMES

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", params=["docs/examples/dare", "tests/compatibility/first-release-game"])
def with_dare(request, tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    flags = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, ROOT / request.param], check=True)
    return {**os.environ, "PYTHONPATH": str(target)}


def test_it_plays_on_the_stations(start_daemon, with_dare):
    daemon = start_daemon("--game", "dare", env=with_dare)
    blank = daemon.ok("/api/emulator/panels/station-1.png")
    daemon.tap("station-1")
    daemon.input("tower", faces=[5])
    daemon.hold("station-1")
    daemon.restart()
    assert [station["value"] for station in daemon.view()["stations"]] == ["5", "0"]
    assert daemon.ok("/api/emulator/panels/station-1.png") != blank


def test_it_plays_on_a_phone(start_daemon, with_dare, browsers):  # noqa: F811
    daemon = start_daemon("--game", "dare", env=with_dare)
    phone = browsers.phone(daemon.url, daemon.join_code, "player-1")
    phone.get_by_role("button", name="Dare").click()
    phone.get_by_role("button", name="Rolled 4").click()
    phone.get_by_role("button", name="Bank 4").click()
    expect(phone.get_by_role("button", name="Dare")).to_have_count(0)
    assert daemon.view()["state"]["scores"] == [4, 0]


def test_nothing_outside_the_games_names_one_but_the_default():
    names = re.compile(rf"\b({'|'.join(GAMES)})\b")
    sources = [path for top in ("device", "hardware", "server", "firmware") for path in (ROOT / top).rglob("*")]
    found = {
        (path.parent.name, name)
        for path in sources
        if path.suffix in (".py", ".js", ".html", ".css") and "games" not in path.relative_to(ROOT).parts
        for name in names.findall(path.read_text(encoding="utf-8"))
    }
    assert found == {("cli", "aliens")}
