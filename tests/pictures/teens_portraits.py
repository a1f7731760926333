"""Redraws the pages' copy of the stations' portraits: python -m tests.pictures.teens_portraits"""

from itertools import product
from typing import get_args

from PIL import Image

from bodyparts.gamekit import Canvas
from bodyparts.games.teens import GAME
from bodyparts.games.teens.portraits import SIZE, draw_portrait
from bodyparts.games.teens.setup import TYPES
from bodyparts.games.teens.stations import Face

PATH = GAME.pages / "portraits.png"
TINTS = dict(zip(TYPES, ("#ffd98a", "#8fd8ff", "#d3b4ff", "#b6f26b"), strict=True))


def portraits():
    sheet = Image.new("RGB", (12 * SIZE, 5 * SIZE), "#0b0d14")
    for (column, (type, look)), (row, face) in product(enumerate(product(TYPES, range(3))), enumerate(get_args(Face))):
        canvas = Canvas()
        draw_portrait(canvas, 0, 0, type, look, face)
        sheet.paste(TINTS[type], (column * SIZE, row * SIZE), canvas.image.crop((0, 0, SIZE, SIZE)))
    return sheet


if __name__ == "__main__":
    portraits().quantize(8).save(PATH, optimize=True)
