import pytest

from bodyparts.prop import pins
from schematics import shopping
from schematics.circuit import budget, wiring
from schematics.pcb import budget as board_budget
from schematics.pcb import designs, exports
from schematics.shopping import Build

each_controller = pytest.mark.parametrize("board", ["pi", "pico"])


def count(build, words):
    return sum(line.quantity for line in shopping.lines(build) if words in line.part)


@each_controller
def test_the_hand_wired_list_has_every_part_once_and_what_joins_them(board):
    build = Build(board, wired=True)
    refs = [ref for line in shopping.lines(build) for ref in line.references.split()]
    assert sorted(refs) == sorted(wiring.build(board).parts)
    assert count(build, "OLED") == len(pins.PLACES)
    assert count(build, "panel that has 10k") == 14
    assert all(count(build, words) for words in ("Stranded wire", "sleeving", "Solder"))


@each_controller
def test_the_board_list_has_every_board_loose_part_and_lead(board):
    build = Build(board, wired=False)
    refs = {ref for line in shopping.lines(build) for ref in line.references.split()}
    for name, design in designs.build().items():
        assert count(build, f"The {name} board") * shopping.BATCH >= design.count
        fitted = {f"{name}-parts.csv"} if design.assembled else {f"{name}:{p.ref}" for p in exports.bought(design)}
        assert fitted <= refs
    assert [count(build, f"XH lead, {ways} ways") for ways in (7, 5, 4, 3)] == [7, 1, 1, 1]
    assert count(build, "ribbon") == (board == "pi")
    # Three for each station, four each for the main board and the camera, and two each for the beams and the light.
    assert count(build, "M2") == 33 + 4 * (board == "pi")


@each_controller
def test_the_board_build_takes_forty_joints_and_two_hours_at_most(board):
    assert [shopping.board_joints(designs.build()[name]) for name in ("dial", "beams", "light")] == [11, 13, 13]
    assert shopping.joints(Build(board, wired=False)) <= 40 < 250 < shopping.joints(Build(board, wired=True))
    assert shopping.hours(Build(board, wired=False)) <= 2


def test_the_test_piece_prints_in_ten_minutes():
    assert shopping.measured()["plates"]["test-piece"]["minutes"] <= 10


def test_even_one_large_panel_can_overheat_the_regulator():
    drawn = board_budget.loads(designs.build(), "pi")
    over = [
        [m.what.split(",")[0] for m in budget.with_large_panels(drawn, "pi", n) if m.value > m.limit] for n in (0, 1)
    ]
    assert over == [[], ["Regulator's junction"]]
