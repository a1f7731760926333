"""The droid's picture: five sprites that rust away a step at a time, and fall in a pile as Scrap."""

import math
from functools import cache

from bodyparts.gamekit import Canvas
from bodyparts.games.droids.parts import CONDITIONS, SLOTS, Slot
from bodyparts.games.droids.stations import EMPTY

Pixels = frozenset[tuple[int, int]]

SCRAPPED = len(CONDITIONS) - 1
# The share of a part that is gone, from d4 to d20.
_RUSTED = (0, 0.04, 0.11, 0.2, 0.31, 0.46)

# Each slot's place in a figure of 38 by 50 pixels, and its sprite.
_SPRITES: dict[Slot, tuple[int, int, str]] = {
    "head": (
        11,
        0,
        """.......##.......
           .......##.......
           ..############..
           .##############.
           .##....##....##.
           ###.##.##.##.###
           ###.##.##.##.###
           ###....##....###
           .##############.
           .###.#.##.#.###.
           .##############.
           ..############..
           ......####......""",
    ),
    "torso": (
        10,
        14,
        """.################.
           ##################
           ##################
           ###............###
           ###.....#......###
           ###....#.#.....###
           ###.###..#.###.###
           ###.......#....###
           ###............###
           ##################
           ##################
           ###..##..###...###
           ###..##..#########
           ############...###
           .################.
           ..##############..
           ....##########....""",
    ),
    "arm": (
        29,
        14,
        """.####....
           ######...
           ######...
           ######...
           .#####...
           ...###...
           ...###...
           ...###...
           ..#####..
           ..##.##..
           ..#####..
           ...###...
           ..#####..
           ..#####..
           ..#####..
           ..#####..
           .#######.
           #########
           ###...###
           ##.....##
           ##.....##
           ###...###
           .##...##.""",
    ),
    "leg": (
        9,
        32,
        """...##############...
           ...##############...
           ...#####....#####...
           ....###......###....
           ....###......###....
           ....###......###....
           ...#####....#####...
           ...##.##....##.##...
           ...#####....#####...
           ....###......###....
           ...#####....#####...
           ...#####....#####...
           ...#####....#####...
           ....................
           ..######....######..
           .#######....#######.
           ########....########
           ########....########""",
    ),
    "other": (
        0,
        6,
        """..###....
           .#####...
           .#####...
           ..###....
           ...#.....
           ...#.....
           ...#.....
           ...#.....
           ..####...
           .######..
           ########.
           #########
           ####..###
           ###..###.
           ##....##.
           ###..###.
           ##..####.
           #########
           #########
           ########.
           .######..
           ..#..#...
           .######..""",
    ),
}


def draw_figure(canvas: Canvas, wear: str, falling: Slot | None = None) -> None:
    """The whole droid at the left edge. A part that has only just become Scrap is seen to fall."""
    for slot, level in zip(SLOTS, wear, strict=True):
        if slot == "other" and level == EMPTY:
            continue
        x, y, _ = _SPRITES[slot]
        fallen = canvas.progress(0.8) if slot == falling and level == str(SCRAPPED) else 1
        _plot(canvas, _pixels(slot, level, round(fallen**2 * 8) / 8), x, y, 1)


def draw_part(canvas: Canvas, x: int, y: int, slot: Slot, level: str, scale: int) -> None:
    """One part, centred on (x, y)."""
    rows = _SPRITES[slot][2].split()
    _plot(canvas, _pixels(slot, level, 1), x - len(rows[0]) * scale // 2, y - len(rows) * scale // 2, scale)


def _plot(canvas: Canvas, pixels: Pixels, left: int, top: int, scale: int) -> None:
    block = [(dx, dy) for dx in range(scale) for dy in range(scale)]
    canvas.pen.point([(left + x * scale + dx, top + y * scale + dy) for x, y in pixels for dx, dy in block], 1)


@cache
def _pixels(slot: Slot, level: str, fallen: float) -> Pixels:
    rows = _SPRITES[slot][2].split()
    whole = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"]
    if level == EMPTY:
        return _outline(rows)
    whole.sort(key=lambda at: _soundness(at[0], at[1], len(rows[0]), len(rows)))
    left = whole[round(len(whole) * _RUSTED[min(int(level), SCRAPPED - 1)]) :]
    if int(level) < SCRAPPED:
        return frozenset(left)
    ghost = {(x, y) for x, y in _outline(rows) if (x + y) % 2 == 0}
    return _pile(left[len(left) // 3 :], len(rows), fallen) | ghost


def _soundness(x: int, y: int, width: int, height: int) -> float:
    """Rust eats the lowest first. It spreads from three spots, with a ragged edge."""
    spots = ((width - 1, 0.2 * height, 0), (0, 0.75 * height, 1), (0.6 * width, 0.7 * height, 2))
    return min(math.hypot(x - sx, y - sy) + late for sx, sy, late in spots) + (x * 37 + y * 61 + x * y * 7) % 11 * 0.45


def _outline(rows: list[str]) -> Pixels:
    """The bare frame under a sprite: its edge, with the holes filled in."""
    lit = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}
    columns = {x: [y for lx, y in lit if lx == x] for x, _ in lit}
    # The gap between the legs, or in a claw, is open below and so is no hole.
    solid = lit | {
        (x, y)
        for y, row in enumerate(rows)
        for x in range(max(row.find("#"), 0), row.rfind("#"))
        if min(columns[x]) < y < max(columns[x])
    }
    return frozenset((x, y) for x, y in solid if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= solid)


def _pile(pixels: list[tuple[int, int]], height: int, fallen: float) -> Pixels:
    floor: dict[int, int] = {}
    moved = set()
    for x, y in sorted(pixels, key=lambda at: -at[1]):
        floor[x] = floor.get(x, height) - 1
        if (x * 5 + floor[x] * 3) % 7:
            moved.add((x, round(y + (floor[x] - y) * fallen)))
    return frozenset(moved)
