"""Shows that each check can fail. `python -m schematics.check_enclosure` runs them on every piece."""

import importlib
import re

import pytest

from schematics.enclosure import scad, template
from schematics.tools import ToolError
from tests.programs import need
from tests.schematics.extra import need_extra


@pytest.fixture(scope="module")
def solids():
    need_extra("trimesh", "manifold3d")
    return importlib.import_module("schematics.enclosure.solids")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    need("openscad")
    # Coarse curves export several times faster, and the holes under test have their own fineness.
    return lambda **changes: scad.Model(tmp_path_factory.mktemp("stl"), {"$fs": 4, "$fa": 30, **changes})


@pytest.fixture(scope="module")
def stock(model):
    return model()


def test_both_dice_clear_the_tower(solids, stock):
    assert pytest.approx({"16 mm d6": 27.71, "22 mm d20": 27.68}, abs=0.01) == solids.DICE
    # The exit is 30 mm high over a floor that slopes at 12 degrees.
    assert solids.narrowest_gap(stock) == pytest.approx(29.34, abs=0.05)
    assert solids.tower_faults(stock) + solids.beam_faults(stock) == []


def test_long_baffles_jam_the_tower(solids, model):
    faults = solids.tower_faults(model(baffle_reach=37))
    assert [fault.split(" needs")[0] for fault in faults] == ["a 16 mm d6", "a 22 mm d20"]


def test_a_tight_print_is_caught_at_the_cut_outs(solids, model):
    assert solids.face_faults(model(fit=-0.2), "left-leg") == [
        "left-leg: the panel's fence is too small",
        "left-leg: the button's hole is too small",
    ]


def test_pieces_may_touch_but_not_overlap(solids, stock):
    lamp, diffuser = (item for item in stock.layout() if item.name in ("lamp", "diffuser"))
    assert solids.clashes(stock, [lamp, diffuser]) == []
    raised = diffuser._replace(position=[*diffuser.position[:2], 0.1])
    assert solids.clashes(stock, [lamp, raised])[0].startswith("lamp and diffuser share")


def test_a_board_whose_leds_miss_their_holes_clashes(solids, stock):
    board, parts, lamp = (item for item in stock.layout() if item.name == "lamp" or item.name.startswith("light-"))
    assert solids.clashes(stock, [lamp, board, parts]) == []
    shifted = parts._replace(position=[parts.position[0] + 1, *parts.position[1:]])
    assert solids.clashes(stock, [lamp, shifted])[0].startswith("lamp and light-parts-module share")


def test_a_short_lead_is_named(solids):
    way = {"BEAMS": [[0, 0, 0], [300, 400, 0]]}
    assert solids.short_leads(way, {"BEAMS": 550}) == []
    assert solids.short_leads(way, {"BEAMS": 500}) == ["the lead to BEAMS needs 550 mm, and has 500"]


def test_a_plate_has_named_pieces_and_none_may_overlap_or_leave_the_bed(solids):
    plates = importlib.import_module("schematics.enclosure.plates")
    caps = plates.read(plates.FOLDER / "caps.3mf")
    assert [piece.name for piece in caps] == ["cap"] * 7
    assert plates.faults("caps", caps) == []
    assert plates.faults("caps", [caps[0], caps[0]])[0].startswith("cap and cap share")
    caps[0].matrix[2, 3] += 1
    assert plates.faults("caps", caps) == ["cap does not lie on the bed of caps"]


def test_a_holed_or_oversize_piece_is_refused(solids, stock):
    shape = solids.mesh(stock, "tray")
    assert solids.print_faults("tray", shape) == []
    shape.apply_scale(1.1)
    shape.update_faces(list(range(1, len(shape.faces))))
    assert solids.print_faults("tray", shape) == [
        "tray is not watertight",
        "tray is 189 mm long, and the bed is 180",
    ]


def test_the_robot_has_seven_stations_and_a_base_for_each_board(stock):
    names = [item.name for item in stock.layout(wired=True)]
    assert names.count("panel-module") == names.count("button-module") == 7
    assert stock.pieces()["cap"] == [item.name for item in stock.layout()].count("station-pcb-module") == 7
    assert {"torso-base-zero", "torso-base-full", "torso-base-pico"} <= set(stock.pieces())


def test_the_paper_template_is_full_size(stock):
    (floor,) = template.rings(stock, "tray-flat")
    assert sorted(floor) == [(-70, -50), (-70, 50), (70, -50), (70, 50)]
    (box,) = set(re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", template.PDF.read_bytes()))
    assert [float(points) * 25.4 / 72 for points in box] == pytest.approx([210, 279])


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="The program openscad is not on the PATH"):
        scad.Model(tmp_path).file("coupon")
