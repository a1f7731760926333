"""A fighter in pixels, 50 wide and 50 tall. Its left is drawn on the left, as in a mirror."""

from collections.abc import Collection, Mapping
from functools import cache

from PIL import Image

from bodyparts.gamekit import Canvas
from bodyparts.games.elbows.anatomy import PIECES, Piece, joint_of, side_of

WIDTH = 49

Point = tuple[int, int]

# On the left side: each joint, and the far end of what it holds.
_BONES: dict[str, tuple[Point, Point]] = {
    "shoulder": ((14, 17), (12, 26)),
    "elbow": ((12, 26), (6, 32)),
    "hand": ((6, 32), (3, 33)),
    "hip": ((20, 33), (16, 39)),
    "knee": ((16, 39), (16, 45)),
    "ankle": ((16, 45), (11, 48)),
}
_NECK = (24, 13)

_TOA_MASK = """
    ....#####.... ..####.####.. .#####.#####. ######.###### #...#####...# ##...###...##
    ############# .###.###.###. .##.#...#.##. ..#.#####.#.. ...#######...
"""
_ENEMY_MASK = """
    #...........# ##..#####..## ############# .###########. .#..#####..#. .##...#...##.
    .###########. ..#########.. ..#.#.#.#.#.. ..#.......#.. ...#.#.#.#...
"""
_BARE_HEAD = """
    ............. ............. ....#####.... ...#.....#... ...#.#.#.#... ...#.#.#.#...
    ...#.....#... ...#..#..#... ....#...#.... .....###..... ......#......
"""
_TOA_CHEST = """
    ############### ############### ######...###### .#####.#.#####. .#####...#####. ..###########..
    ..##.#####.##.. ...#..###..#... ...#..###..#... ....#.###.#.... ......###...... ....#######....
    ....#######.... .....#####..... ......###......
"""
_STURDY_CHEST = """
    ############### ############### ######...###### ######.#.###### ######...###### ###############
    .#...........#. .#############. .#############. ..#.........#.. ..###########.. ..###########..
    ...#########... .....#####..... ......###......
"""
_GEAR = {
    "tool": "..#.. .##.. .###. .###. .###. .###. .###. .###. .###. .###. ..#.. ##### ..#.. ..#..",
    "sphere": "..... ..... ..... .###. ##### ##### .###. ..... #...# #...# ##### .###. ..#.. ..#..",
    "disk": "..... ..... .###. #...# #.#.# #...# .###. ..... ##### .###. ..#.. ..#.. ..#.. ..#..",
    "rocket": "..... ..#.. .###. .###. .###. ##### #.#.# ..... ##### #.#.# ##### .###. ..#.. ..#..",
    "blaster": "...#. ..#.. .###. ..#.. .#... ..... .#.#. .#.#. .###. .###. ##### .###. ..#.. ..#..",
    "spinner": "..###.. .#.#.#. #..#..# ####### #..#..# .#.#.#. ..###..",
}


def _placed(side: str, point: Point) -> Point:
    return (WIDTH - 1 - point[0], point[1]) if side == "right" else point


def socket(piece: Piece) -> Point:
    """Where the piece is held on."""
    if not side_of(piece):
        return _NECK if piece == "head" else (_NECK[0], 6)
    return _placed(side_of(piece), _BONES[joint_of(piece)][0])


def head(canvas: Canvas, x: int, y: int, *, masked: bool, enemy: bool) -> None:
    canvas.sprite(x, y, _BARE_HEAD if not masked else _ENEMY_MASK if enemy else _TOA_MASK)


def torso(canvas: Canvas, *, sturdy: bool) -> None:
    canvas.sprite(17, 16, _STURDY_CHEST if sturdy else _TOA_CHEST)
    canvas.pen.rectangle((23, 12, 25, 15), fill=1)
    canvas.pen.rectangle((21, 30, 27, 33), fill=1)


def limbs(canvas: Canvas, shown: Collection[Piece], *, sturdy: bool) -> None:
    drawn = [piece for piece in PIECES[2:] if piece in shown]
    for piece in drawn:
        side, joint = side_of(piece), joint_of(piece)
        # Drawn on the left and flipped, since Pillow's thick lines are not symmetrical.
        canvas.pen.bitmap((0, 0), _bone(joint, side, sturdy).image, fill=1)
    for piece in drawn:
        x, y = socket(piece)
        radius = 3 if joint_of(piece) == "shoulder" else 2
        if joint_of(piece) != "hand":
            canvas.pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=1)
            canvas.pen.point((x, y), 0)


@cache
def _bone(joint: str, side: str, sturdy: bool) -> Canvas:
    layer = Canvas()
    (x, y), end = _BONES[joint]
    if joint == "hand":
        layer.pen.rounded_rectangle((x - 5, y - 1, x - 1, y + 3), 1, fill=1)
    elif joint == "ankle":
        layer.pen.polygon([(x + 2, y + 2), (x + 2, y + 4), (x - 7, y + 4), (x - 5, y + 2)], fill=1)
    else:
        layer.pen.line((x, y, *end), fill=1, width=4 if sturdy else 2)
    if side == "right":
        layer.image = layer.image.crop((0, 0, WIDTH, Canvas.HEIGHT)).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return layer


def ghosts(canvas: Canvas, missing: Collection[Piece]) -> None:
    """Dots where the fallen pieces belong."""
    for piece in missing:
        if side := side_of(piece):
            (x, y), (to_x, to_y) = _BONES[joint_of(piece)]
            dots = 1 if joint_of(piece) == "hand" else 3
            for n in range(1, dots + 1):
                canvas.pen.point(_placed(side, (x + (to_x - x) * n // dots, y + (to_y - y) * n // dots)), 1)


def snapped(canvas: Canvas, piece: Piece) -> None:
    x, y = socket(piece)
    y -= 4 * (piece == "head")
    canvas.pen.ellipse((x - 3, y - 3, x + 3, y + 3), fill=0)
    canvas.sprite(x - 2, y - 2, "#...# .#.#. ..#.. .#.#. #...#")


def carried(canvas: Canvas, kinds: Mapping[str, str]) -> None:
    """Gear by slot."""
    places = {"left": (1, 16), "right": (WIDTH - 6, 16), "back": (WIDTH - 15, 5), "back-2": (8, 5)}
    for slot, kind in kinds.items():
        canvas.sprite(*places[slot], _GEAR[kind])
