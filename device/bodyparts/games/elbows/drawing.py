"""A station: the fighter on the left, and on the right its name with its shots and steps, or the news."""

import math

from bodyparts.gamekit import Canvas
from bodyparts.games.elbows import figure
from bodyparts.games.elbows.anatomy import PIECES, Piece, attached, side_of
from bodyparts.games.elbows.card import Card, unpacked

FLIGHT_SECONDS = 0.9

_LEFT = 53
_RIGHT = Canvas.WIDTH - 1
# On one line.
_LETTERS = 9
_FLOOR = Canvas.TALL_FOOT - 1
_ARROWS = {
    "front": "..#.. ..#.. ##### .###. ..#..",
    "back": "..#.. .###. ##### ..#.. ..#..",
    "left": "..#.. .##.. ##### .##.. ..#..",
    "right": "..#.. ..##. ##### ..##. ..#..",
}


def draw(card: Card, canvas: Canvas) -> None:
    time = canvas.progress(FLIGHT_SECONDS) if card.struck and card.doing != "key" else 1.0
    _fighter(card, canvas)
    _flight(card, canvas, time)
    # The words wait until the piece has flown across their room.
    if time == 1:
        _words(card, canvas)


def _fighter(card: Card, canvas: Canvas) -> None:
    off = unpacked(card.off)
    missing = [piece for piece in PIECES if not attached(off, piece)]
    figure.ghosts(canvas, missing)
    figure.torso(canvas, sturdy=card.sturdy)
    figure.limbs(canvas, set(PIECES) - set(missing), sturdy=card.sturdy)
    figure.carried(canvas, card.gear)
    if "head" not in off:
        figure.head(canvas, 18, 1, masked="mask" not in off, enemy=card.enemy)
    elif "head" not in unpacked(card.struck) or card.facing:
        canvas.pen.rectangle((38, 38, 51, _FLOOR), fill=0)
        figure.head(canvas, 39, 39, masked="mask" not in off, enemy=card.enemy)
        if card.facing:
            canvas.sprite(22, 0, _ARROWS[card.facing])
    for piece in unpacked(card.broken):
        figure.snapped(canvas, piece)
    if card.doing == "out":
        canvas.fade((0, 0, 51, _FLOOR))


def _flight(card: Card, canvas: Canvas, time: float) -> None:
    """What was struck spins away in an arc, and leaves a starburst where it was."""
    struck = unpacked(card.struck)
    before = set(unpacked(card.off)) - set(struck)
    for piece in struck:
        x, y = figure.socket(piece)
        if len(struck) == 1:
            _burst(canvas, x, y - 5 * (piece == "head"), 9 if piece == "mask" else 5)
        if time < 1:
            way = -1 if side_of(piece) == "left" or (piece == "head" and len(struck) > 1) else 1
            reach, lift = (30 if way < 0 else 100) * way, 1.6 * y if len(struck) == 1 else 60 - 1.8 * y
            shift = (round(reach * time), round((lift + 70) * time**2 - lift * time))
            layer = _fallen(card, piece, before).image.rotate(way * 400 * time, center=(x, y), translate=shift)
            canvas.pen.bitmap((0, 0), layer.crop((0, 0, Canvas.WIDTH, Canvas.TALL_FOOT)), fill=1)


def _fallen(card: Card, piece: Piece, before: set[Piece]) -> Canvas:
    layer = Canvas()
    if side_of(piece):
        hanging = [each for each in PIECES if attached(before, each) and not attached((piece,), each)]
        figure.limbs(layer, hanging, sturdy=card.sturdy)
    else:
        figure.head(layer, 18, 1, masked=piece == "mask" or "mask" not in unpacked(card.off), enemy=card.enemy)
    return layer


def _burst(canvas: Canvas, x: int, y: int, radius: int) -> None:
    for ray in range(8):
        dx, dy = math.cos(ray * math.pi / 4), math.sin(ray * math.pi / 4)
        ends = [(x + round(dx * far), y + round(dy * far)) for far in (radius - 1, radius + 2 - ray % 2)]
        if ends[1][1] < Canvas.TALL_FOOT:
            canvas.pen.line(ends, fill=1)


def _words(card: Card, canvas: Canvas) -> None:
    if card.face:
        _die(canvas, card.face)
        if card.doing == "key":
            # The target is known, and the weapon is what differs.
            canvas.write_name((_LEFT, 2, 101, 20), card.value, "small")
        else:
            canvas.write_name((_LEFT, 7, 101, 16), card.title)
        canvas.write((_LEFT, 25, _RIGHT, 47), card.detail)
        return
    lit = card.doing == "turn"
    if lit:
        canvas.pen.rounded_rectangle((_LEFT - 2, 0, _RIGHT, 13), 2, fill=1)
    canvas.write_name((_LEFT, 2, _RIGHT, 11), card.title, ink=int(not lit))
    if card.doing == "key":
        canvas.write((_LEFT, 18, _RIGHT, 32), card.value, "large")
        canvas.write((_LEFT, 38, _RIGHT, 47), card.detail)
        return
    if weapons := [(name, shots, holds) for name, shots, holds in card.lines if holds]:
        _shots(canvas, weapons)
    elif card.lines:
        name = card.lines[0][0]
        canvas.write_name((_LEFT, 21, _RIGHT, 30), name, "bold" if len(name) <= _LETTERS else "small")
    elif len(card.detail) <= _LETTERS:
        canvas.write_name((_LEFT, 21, _RIGHT, 30), card.detail)
    else:
        # Longer news takes the steps' line too.
        canvas.write_name((_LEFT, 17, _RIGHT, 47), card.detail)
        return
    canvas.write((_LEFT, 38, _RIGHT, 47), card.value)


def _die(canvas: Canvas, face: int) -> None:
    """A d20 seen face on is a hexagon."""
    x, y = 115, 11
    corners = [(0, -11), (12, -6), (12, 7), (0, 12), (-12, 7), (-12, -6)]
    canvas.pen.polygon([(x + dx, y + dy) for dx, dy in corners], fill=1)
    canvas.write((x - 11, y - 4, x + 11, y + 5), str(face), align="centre", ink=0)


def _shots(canvas: Canvas, weapons: list[tuple[str, int, int]]) -> None:
    """A row for each weapon, with a ball for each shot and a ring for each one spent."""
    for row, (name, shots, holds) in enumerate(weapons):
        top = 21 - 5 * (len(weapons) - 1) + 10 * row
        for shot in range(holds):
            left = _LEFT + 12 * shot
            canvas.pen.ellipse((left, top, left + 8, top + 8), fill=int(shot < shots), outline=1)
        if holds == 1:
            canvas.write_name((_LEFT + 12, top, _RIGHT, top + 7), name, "small")
