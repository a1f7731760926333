"""The manual's links lead somewhere, and its settings are the product's."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec import to_builtins

from bodyparts import gamekit
from bodyparts.cli.settings import Settings
from bodyparts.prop.settings import PanelSettings
from bodyparts.table.setups import parse_setup
from tests.hosting import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_is_there(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_is_linked_from_another():
    linked = {(page.parent / path).resolve() for page in PAGES for path in re.findall(r"\]\(([^)#]+\.md)", text(page))}
    assert {page.resolve() for page in PAGES[1:]} <= linked


def test_every_setting_is_in_the_manual():
    sections = [*to_builtins(Settings()).values(), to_builtins(PanelSettings())]
    keys = {key for section in sections for key in section} - {"panels", "pins", "pico_pins"}
    assert [key for key in keys if f"`{key}`" not in text(ROOT / "docs/settings.md")] == []


def test_every_public_name_is_in_the_kits_reference():
    reference = text(ROOT / "docs/kit.md")
    members = [name for each in (gamekit.Rulebook, gamekit.Roster) for name in dir(each) if not name.startswith("_")]
    assert [name for name in (*gamekit.__all__, *members) if not re.search(rf"`{name}\b", reference)] == []


def test_the_manuals_table_file_plays():
    [example] = re.findall(r"```toml\n(.*?)```", text(ROOT / "docs/games/aliens.md"), re.DOTALL)
    game, setup = parse_setup(GAMES, tomllib.loads(example), "")
    assert [station.title for station in game.stations(game.start(setup, None))] == ["Nose", "Eyes", "Wings", "Wings"]
