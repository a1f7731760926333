"""School photos, 40 pixels square: three looks for each type, and a face for each mood."""

from collections.abc import Callable

from bodyparts.gamekit import Canvas
from bodyparts.games.teens.setup import Type
from bodyparts.games.teens.stations import Face

SIZE = 40

# Where the eyes are, and the height of the mouth.
Features = tuple[list[tuple[int, int]], int]


def _head(c: Canvas) -> None:
    c.pen.rounded_rectangle((8, 36, 31, 46), 4, fill=1)
    c.pen.ellipse((6, 8, 33, 36), fill=0)
    c.pen.ellipse((7, 9, 32, 35), fill=1)


def _hair(c: Canvas, points: list[tuple[int, int]]) -> None:
    c.pen.polygon(points, fill=0, outline=1)


def _human(c: Canvas, look: int) -> Features:
    if look == 1:
        for x in (0, 31):
            c.pen.ellipse((x, 12, x + 8, 29), fill=0, outline=1)
    else:
        for x in (4, 31):
            c.pen.ellipse((x, 21, x + 4, 27), fill=1)
    _head(c)
    if look == 0:
        c.pen.pieslice((7, 4, 32, 28), 180, 360, fill=0, outline=1)
        c.pen.rounded_rectangle((22, 13, 39, 16), 1, fill=0, outline=1)
        c.pen.rectangle((17, 8, 21, 11), fill=1)
    elif look == 1:
        _hair(c, [(6, 21), (7, 11), (13, 6), (26, 6), (32, 11), (33, 21), (27, 17), (20, 11), (13, 17)])
    else:
        spikes = [(6, 20), (3, 8), (9, 10), (9, 2), (15, 7), (20, 0), (24, 7), (31, 2), (30, 10), (36, 8), (33, 20)]
        _hair(c, [*spikes, (28, 14), (23, 17), (19, 14), (14, 17), (11, 14)])
    return [(14, 22), (25, 22)], 29


def _near_human(c: Canvas, look: int) -> Features:
    c.pen.polygon([(0, 14), (9, 20), (8, 28)], fill=1)
    c.pen.polygon([(39, 14), (30, 20), (31, 28)], fill=1)
    _head(c)
    if look == 0:
        for x, lean in ((10, -3), (25, 7)):
            c.pen.polygon([(x, 11), (x + lean, 1), (x + 5, 9)], fill=1)
    else:
        for x, lean in ((14, -4), (25, 4)) if look == 1 else ((20, 0),):
            c.pen.line((x, 9, x + lean, 3), fill=1)
            c.pen.ellipse((x + lean - 2, 0, x + lean + 2, 4), fill=1)
    _hair(c, [(6, 19), (8, 11), (14, 7), (25, 7), (31, 11), (33, 19), (26, 14), (20, 18), (13, 14)])
    return [(14, 22), (25, 22)], 29


def _not_very_near_human(c: Canvas, look: int) -> Features:
    c.pen.rectangle((17, 33, 22, 39), fill=1)
    c.pen.rounded_rectangle((9, 37, 30, 46), 3, fill=1)
    if look == 0:
        c.pen.ellipse((2, 1, 37, 26), fill=1)
        c.pen.polygon([(5, 20), (34, 20), (24, 34), (15, 34)], fill=1)
        return [(11, 17), (20, 9), (28, 17)], 26
    if look == 1:
        for x in (3, 26):
            c.pen.polygon([(x + 1, 14), (x + 5, 0), (x + 10, 12)], fill=1)
        c.pen.ellipse((2, 8, 37, 34), fill=1)
        return [(11, 19), (20, 16), (28, 19)], 26
    c.pen.rounded_rectangle((5, 9, 34, 34), 3, fill=1)
    c.pen.line((20, 9, 20, 3), fill=1)
    c.pen.ellipse((18, 0, 22, 4), fill=1)
    for x in (1, 36):
        c.pen.rectangle((x, 17, x + 2, 26), fill=1)
    c.pen.line((8, 12, 31, 12), fill=0)
    return [(13, 19), (26, 19)], 27


def _real_weirdie(c: Canvas, look: int) -> Features:
    for x in range(2, 36, 8):
        c.pen.rounded_rectangle((x, 26, x + 4, 39 - x % 16 // 4), 2, fill=1)
    if look == 1:
        c.pen.ellipse((1, 1, 39, 33), fill=1)
        return [(9, 16), (16, 9), (24, 9), (31, 16), (20, 17)], 25
    c.pen.rounded_rectangle((2, 16, 38, 33), 8, fill=1)
    eyes = [(7, 8), (20, 5), (33, 8)] if look == 0 else [(11, 5), (29, 8)]
    for x, y in eyes:
        c.pen.line((x, y, (x + 20) // 2, 20), fill=1, width=2)
        c.pen.ellipse((x - 5, y - 5, x + 5, y + 5), fill=1)
    return eyes, 23


_HEADS: dict[Type, Callable[[Canvas, int], Features]] = {
    "human": _human,
    "near-human": _near_human,
    "not-very-near-human": _not_very_near_human,
    "real-weirdie": _real_weirdie,
}
_EYES = {
    "calm": ".###. .#.#. .###. .###. .###.",
    "glad": "..... .###. ##.## #...# .....",
    "sad": "..... ##### .###. .###. .....",
    "dazed": "#...# .#.#. ..#.. .#.#. #...#",
}
_MOUTHS = {
    "calm": "#........# .##....##. ...####...",
    "glad": "########## .########. ..######.. ...####...",
    "sad": ".......... ...####... .##....##. #........#",
    "dazed": ".......... .##..##..# #..##..##.",
}


def draw_portrait(canvas: Canvas, x: int, y: int, type: Type, look: int, face: Face) -> None:
    photo = Canvas()
    if face == "unknown":
        photo.pen.rounded_rectangle((8, 35, 31, 46), 4, outline=1)
        photo.pen.ellipse((6, 5, 33, 33), outline=1)
        photo.write((1, 12, 39, 26), "?", "large", align="centre")
    else:
        eyes, mouth = _HEADS[type](photo, look)
        for across, down in eyes:
            photo.sprite(across - 2, down - 2, _EYES[face], ink=0)
        photo.sprite(15, mouth, _MOUTHS[face], ink=0)
    canvas.pen.bitmap((x, y), photo.image.crop((0, 0, SIZE, SIZE)), fill=1)
