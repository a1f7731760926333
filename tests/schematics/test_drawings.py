import re
from xml.etree import ElementTree

import pytest

from bodyparts.prop import pins
from schematics import ROOT, files, jobs, stamps
from schematics.circuit import wiring
from schematics.drawings import harness, schematic
from schematics.enclosure import scad
from tests.schematics.extra import need_extra

CURE = "Run `python -m schematics` and commit what it writes."
PAGES = ("build*.md", "boards.md", "circuit.md", "design-files.md", "enclosure.md")
GUIDE = sorted(page for pattern in PAGES for page in (ROOT / "docs").glob(pattern))


def stale_jobs():
    return [job.name for job in jobs.jobs() if not job.is_fresh()]


def test_the_drawings_lists_and_tables_are_fresh():
    assert files.stale(files.drawings_and_lists()) == [], CURE


def test_the_netlists_are_fresh():
    need_extra("skidl")
    assert files.stale(files.netlists()) == [], CURE


def test_the_boards_plates_and_pictures_are_fresh():
    assert stale_jobs() == [], CURE


def test_a_moved_pin_makes_everything_that_shows_it_stale(monkeypatch):
    monkeypatch.setitem(pins.PI, "station-1-button", 21)
    assert {path.name for path in files.stale(files.drawings_and_lists())} == {
        *("breadboard.svg", "schematic-pi.svg", "harness-pi.svg", "pinout-pi.svg", "build.md", "circuit.md")
    }
    assert stale_jobs() == ["main board", "main schematic", "boards' shapes"]


def test_a_changed_size_makes_the_plates_and_pictures_stale(monkeypatch, tmp_path):
    for source in scad.SOURCES.glob("*.*"):
        # Windows line endings alone are no change.
        (tmp_path / source.name).write_text(source.read_text("utf-8"), "utf-8", newline="\r\n")
    monkeypatch.setattr(scad, "SOURCES", tmp_path)
    assert stale_jobs() == []
    sizes = tmp_path / "sizes.scad"
    sizes.write_text(sizes.read_text("utf-8").replace("wall = 2;", "wall = 3;"), "utf-8")
    assert stale_jobs() == ["plates", "pictures"]


def test_a_made_file_that_is_edited_or_lost_is_stale(monkeypatch, tmp_path):
    monkeypatch.setattr(stamps, "ROOT", tmp_path)
    monkeypatch.setattr(stamps, "FILE", tmp_path / "stamps.json")
    board = tmp_path / "main.kicad_pcb"
    board.write_text("copper", "utf-8")
    stamps.record("board", "sources", [board])
    assert stamps.is_fresh("board", "sources")
    board.write_text("other copper", "utf-8")
    assert not stamps.is_fresh("board", "sources")
    board.unlink()
    assert not stamps.is_fresh("board", "sources")


@pytest.mark.parametrize("board", ["pi", "pico"])
def test_the_schematic_leaves_out_only_the_repeated_stations(board):
    circuit = wiring.build(board)
    repeats = {ref for ref in circuit.parts if re.fullmatch(r"(J|DS|SW)[2-7]|R[2-7][123]", ref)}
    assert schematic.compose(circuit).drawn == set(circuit.parts) - repeats
    words = set(ElementTree.fromstring(schematic.draw(circuit)).itertext())
    assert set(pins.PI) <= words


def test_the_harness_traces_a_lead_back_to_the_header():
    wires = harness.lead_wires(wiring.build("pi"), "station-3")
    assert [wire[1:] for wire in wires] == [
        ("pin 6: GND", "", "1", "panel GND, button COM"),
        ("panels' 3.3 V", "U3 OUT", "2", "panel VCC, R32, R33"),
        ("pin 5: GPIO3", "U1 SC2", "3", "panel SCL, R33"),
        ("pin 3: GPIO2", "U1 SD2", "4", "panel SDA, R32"),
        ("pin 21: GPIO9", "R31 1k", "5", "button NO"),
        ("pin 22: GPIO25", "U2 in 3, out 14", "6", "button LED-"),
        ("pin 2: 5V", "", "7", "button LED+"),
    ]


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.name)
def test_the_guides_pictures_and_downloads_exist(page):
    links = re.findall(r"\]\(((?:images|\.\.)/[^)]+|build[^)#]*\.md)", page.read_text("utf-8"))
    assert links
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("board", ["pi", "pico"])
def test_the_harness_shows_both_legs_of_every_resistor_and_an_end_for_every_way(board):
    circuit = wiring.build(board)
    wires = harness.hub_wires(circuit) + [wire for lead in circuit.leads for wire in harness.lead_wires(circuit, lead)]
    for ref, part in circuit.parts.items():
        if part.kind.ohms and part.where != "tower":
            in_line = [wire for wire in wires if re.search(rf"\b{ref}\b", wire.through)]
            legs = {wire.net for wire in wires if re.search(rf"\b{ref}\b", wire.end)}
            assert in_line or legs == set(part.nets.values()), ref
    assert harness.lead_wires(circuit, "tower")[3].end == "joined to way 1 at the tower"


def test_every_step_of_a_guide_has_a_picture_of_its_own():
    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("build-robot.md", "build-wired.md"))
    steps = re.split(r"^## \d+\. ", pages, flags=re.MULTILINE)[1:]
    pictures = [picture for step in steps for picture in re.findall(r"!\[.+\]\((.+)\)", step)[:1]]
    assert len(set(pictures)) == len(steps) == 20
