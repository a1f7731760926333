import re
from contextlib import closing
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from bodyparts.table.desk.adventure import flowed
from bodyparts.table.desk.adventure_files import read_adventure
from tests.hosting import GAMES, Hosting
from tests.recap.playing import play_opener
from tests.recap.pumpkin import Evening
from tests.recap.reader import both, page_of

SHIPPED = ("aliens", "droids", "teens", "elbows")
PUMPKIN = read_adventure(GAMES["aliens"].adventures[0])


@pytest.mark.parametrize(
    ("ending", "tracks"),
    [
        ("Home", "Home is at 6 of 6, and Suspicion at 4."),
        ("Room to let", "Home is at 6 of 6, and Suspicion at 4."),
        ("Caught", "Home is at 3 of 6, and Suspicion at 6."),
    ],
)
def test_the_whole_adventure_plays_to_each_ending_across_a_restart(table, ending, tracks):
    Evening(table).play(ending)
    page, everything = page_of(table), both(table)
    played = [scene for scene in PUMPKIN.scenes if not scene.ending or scene.title == ending]
    headings = {"Day 1", "Day 2", "Day 3", *(scene.title for scene in PUMPKIN.scenes)}
    assert [line for line in page.story if line in headings] == list(
        dict.fromkeys(heading for scene in played for heading in (scene.chapter, scene.title))
    )
    assert page.story[-1] == flowed(played[-1].text).split("\n\n")[-1]
    assert tracks in page.lines
    assert "Rolled 2 Eli tried Pogo stick, needing 5, and forced it into an overload. Bo took 1, and Ana took 1." in (
        page.story
    )
    assert page.after("Cleo to Dev") == "I could just shoot the cake"
    assert ("paid up" in everything) == (ending != "Caught")
    for private in ("IF IT FAILS", "THE ONE RULE", "known from the start", "point up"):
        assert private not in everything


def test_every_sample_part_has_a_scene_and_every_such_scene_does_without_it():
    for part in GAMES["aliens"].ready_made(6).players:
        (notes,) = [
            scene.notes for scene in PUMPKIN.scenes if re.search(f"The {part.parts[0].name}'s? moment", scene.notes)
        ]
        assert part.parts[0].power.casefold() in notes.casefold()
        # Even two players have the pogo stick.
        assert re.search(r"^NO .*\?", notes, re.MULTILINE) or part.parts[0].name == "Left Leg"


@pytest.mark.parametrize("game", SHIPPED[1:])
def test_an_opener_plays_and_its_game_has_a_recap(tmp_path, caplog, game):
    with closing(Hosting(tmp_path, game)) as table:
        play_opener(table, 45)
        page, (scene,) = page_of(table), read_adventure(GAMES[game].adventures[0]).scenes
        rolls = sum(bool(entry.asked) for entry in table.host.table._journal.story())
    assert not caplog.records
    assert all(flowed(secret) in page.story for secret in scene.secrets)
    assert rolls / 2 <= sum(line.startswith("Rolled ") for line in page.story) <= rolls
    assert "Awards" in page.lines and len(page.between("The cast", "Skip to how it all came out")) == 4


def test_the_wheel_has_each_adventure_marked_as_ours():
    root = Path(__file__).parents[2]
    packed = {Path(each.path) for each in WheelBuilder(str(root)).recurse_included_files()}
    assert root / "device/bodyparts/table/recap/page.css" in packed
    for game in SHIPPED:
        (path,) = GAMES[game].adventures
        assert path in packed
        assert read_adventure(path).credit.startswith("Written for this project. It is not by the author")
