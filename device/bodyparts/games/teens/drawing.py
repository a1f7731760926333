"""A station is a page of the yearbook: the photo on the left, and how things stand on the right."""

import math
from collections.abc import Callable

from bodyparts.gamekit import Canvas
from bodyparts.games.teens.portraits import SIZE, draw_portrait
from bodyparts.games.teens.stations import STAGES, Card, Show

_LEFT = 44
_WIDE = Canvas.WIDTH - _LEFT
_NAME = (_LEFT, 3, 127, 12)

_HEART = ".###...###. #####.##### ########### ########### .#########. ..#######.. ...#####... ....###.... .....#....."
_HOLLOW = ".###...###. #...#.#...# #....#....# #.........# .#.......#. ..#.....#.. ...#...#... ....#.#.... .....#....."
_SMALL_HEART = "##.## ##### ##### .###. ..#.."
_STAR = "..#.. ..#.. ##### .###. .#.#."
_CLOVER = """..##...##.. .####.####. #####.##### #####.##### .####.####. .....#..... .####.####.
    #####.##### #####.##### .####.####. ..##.#.##.. .....#..... ....#......"""
_SHORT = ("SMART", "RWP", "DRIVE", "COOL", "BOD", "LUCK", "LOOKS", "BONK")


def draw(card: Card, canvas: Canvas) -> None:
    _DRAWINGS[card.show](card, canvas)


def _photo(card: Card, canvas: Canvas, top: int, shake: int = 0) -> None:
    draw_portrait(canvas, shake, top, card.type, card.look, card.face)
    if card.grounded:
        bottom = top + SIZE - 1
        for x in (0, 9, 30, SIZE - 1):
            canvas.pen.rectangle((x - 1, top, x + 1, bottom), fill=0)
            canvas.pen.line((x, top, x, bottom), fill=1)
        canvas.pen.rectangle((0, top, SIZE - 1, bottom), outline=1)


def _photo_and_bonk(card: Card, canvas: Canvas, shake: int = 0) -> None:
    """For when something else has the place of the hearts."""
    _photo(card, canvas, 1, shake)
    for n in range(card.full):
        x = SIZE // 2 + 1 - 3 * card.full + 6 * n
        if n < card.bonk:
            canvas.sprite(x, 43, _SMALL_HEART)
        else:
            canvas.pen.point((x + 2, 45), 1)


def _teen(card: Card, canvas: Canvas) -> None:
    _photo(card, canvas, 5)
    canvas.write_name(_NAME, card.title)
    for n in range(card.full):
        canvas.sprite(_LEFT + n * 14, 17, _HEART if n < card.bonk else _HOLLOW)
    money = f"${card.cash}"
    if card.grounded or card.unpaid:
        canvas.write((_LEFT, 28, 112, 37), money)
        canvas.write((_LEFT, 41, 112, 48), "Grounded" if card.grounded else "No pay", "small")
    else:
        canvas.write((_LEFT, 31, 112, 45), money, "large")
    if card.lucky:
        canvas.sprite(116, 32, _CLOVER)


def _dazed(card: Card, canvas: Canvas) -> None:
    _photo(card, canvas, 7)
    turn = canvas.progress(3) * 2 * math.tau
    for n in range(3):
        angle = turn + n * math.tau / 3 + 0.5
        x, y = round(18 + 17 * math.cos(angle)), round(9 + 3 * math.sin(angle))
        canvas.pen.ellipse((x - 2, y - 1, x + 6, y + 6), fill=0)
        canvas.sprite(x, y, _STAR)
    canvas.write((_LEFT + 4, 2, 127, 16), "DAZED", "large")
    if card.word:
        canvas.number(_LEFT + 4, 23, card.word, 24)
        canvas.write((_LEFT + 32, 23, 127, 46), "more check" if int(card.word) == 1 else "more checks")
    else:
        canvas.write((_LEFT + 4, 23, 127, 46), "for this scene")


def _shout(canvas: Canvas, word: str, top: int) -> None:
    """A comic's burst. Only its spikes move, so that the word can be read from the first frame."""
    middle, reach = top + 10, round(7 + 3 * abs(math.cos(canvas.progress(0.5) * math.tau)))
    steps = [_LEFT + 1 + n * (_WIDE - 2) / 16 for n in range(17)]
    upper = [(x, middle - (reach if n % 2 == 0 else 7)) for n, x in enumerate(steps)]
    lower = [(x, 2 * middle - y) for x, y in reversed(upper)]
    canvas.pen.polygon([*upper, (steps[-1] - 3, middle), *lower, (steps[0] + 3, middle)], fill=1)
    canvas.write((_LEFT + 5, top + 6, 123, top + 15), word, align="centre", ink=0)


def _roll(card: Card, canvas: Canvas) -> None:
    _photo_and_bonk(card, canvas)
    total = card.score + card.die
    if card.backfire:
        canvas.write((_LEFT, 0, 127, 14), card.word, "large", align="centre")
        canvas.write((_LEFT, 17, 127, 26), f"{total} vs {card.against}", align="centre")
        _shout(canvas, "BACKFIRE", 29)
        return
    if card.face == "glad":
        _shout(canvas, card.word, 1)
    else:
        canvas.write((_LEFT, 4, 127, 18), card.word, "large", align="centre")
    if card.die:
        canvas.die(_LEFT, 26, 21, card.die)
        canvas.number(87, 26, str(total), 21, align="centre")
    else:
        canvas.pen.rounded_rectangle((_LEFT, 26, _LEFT + 20, 46), 3, outline=1)
        canvas.write((_LEFT + 1, 27, _LEFT + 20, 45), "?", align="centre")
        canvas.write((68, 29, 105, 43), f"+{card.score}", "large", align="centre")
    if card.against:
        canvas.write((108, 23, 127, 46), f"vs\n{card.against}", align="centre")


def _news(card: Card, canvas: Canvas) -> None:
    done = canvas.progress(0.6) if card.face == "sad" else 1
    _photo_and_bonk(card, canvas, round(3 * (1 - done) * math.cos(done * 20)))
    _shout(canvas, card.word, 0)
    canvas.write_name((_LEFT, 25, 127, 47), card.detail, align="centre")


def _making(card: Card, canvas: Canvas) -> None:
    for n, (name, score) in enumerate(zip(_SHORT, card.row, strict=False)):
        x, y = n % 4 * 32, 1 + n // 4 * 26
        canvas.write((x, y, x + 31, y + 7), name, "small", align="centre")
        canvas.write((x, y + 11, x + 31, y + 20), str(score), align="centre")
    if card.row:
        return
    _photo(card, canvas, 1)
    for n in range(len(STAGES) - 1):
        canvas.pen.rectangle((4 + 3 * n, 43 if n <= int(card.value) else 47, 5 + 3 * n, 47), fill=1)
    canvas.write_name((_LEFT, 2, 127, 9), card.title, "small", align="centre")
    canvas.write((_LEFT, 14, 127, 36 if card.detail else 46), card.word, align="centre")
    canvas.write_name((_LEFT, 40, 127, 47), card.detail, "small", align="centre")


def _stat(card: Card, canvas: Canvas) -> None:
    canvas.house(0, 1)
    canvas.write((0, 12, 90, 26), card.title, "large")
    canvas.write_name((0, 35, 90, 44), card.detail)
    canvas.number(128, 5, card.value, 40, align="right")


def _difficulty(card: Card, canvas: Canvas) -> None:
    """Each face of the die, lit if it passes, so that the odds can be counted at a glance."""
    canvas.house(canvas.write((0, 4, 63, 18), card.title, "large") + 3, 4)
    canvas.number(128, 1, card.value, 22, align="right")
    for n, outcome in enumerate(card.row):
        x = 1 + n * 21
        if not outcome:
            canvas.pen.line((x + 6, 37, x + 13, 37), fill=1)
        elif outcome == 1:
            canvas.die(x, 28, 20, n + 1)
        else:
            spikes = [(10 if k % 2 == 0 else 7, k * math.tau / 16) for k in range(16)]
            canvas.pen.polygon([(x + 10 + r * math.cos(a), 38 + r * math.sin(a)) for r, a in spikes], fill=1)
            canvas.write((x + 1, 33, x + 20, 43), str(n + 1), align="centre", ink=0)


def _knack(card: Card, canvas: Canvas) -> None:
    canvas.write_name((0, 3, 100, 26), card.title)
    canvas.number(128, 1, card.value, 28, align="right")
    canvas.pen.line((0, 32, 127, 32), fill=1)
    canvas.write((0, 37, 9, 46), "→")
    canvas.write_name((11, 37, 127, 46), card.detail, "bold" if len(card.detail) <= 14 else "small")


def _portrait(card: Card, canvas: Canvas) -> None:
    draw_portrait(canvas, 0, 5, card.type, card.look, card.face)
    canvas.write_name((_LEFT, 3, 127, 28 if card.detail else 46), card.title, align="centre")
    canvas.write((_LEFT, 35, 127, 44), card.detail, align="centre")


_DRAWINGS: dict[Show, Callable[[Card, Canvas], None]] = {
    "teen": _teen,
    "making": _making,
    "dazed": _dazed,
    "roll": _roll,
    "news": _news,
    "stat": _stat,
    "difficulty": _difficulty,
    "knack": _knack,
    "portrait": _portrait,
}
