"""A station: the droid on the left, and its scores or its roll on the right. Also the soft keys."""

from collections.abc import Callable

from bodyparts.gamekit import Canvas
from bodyparts.games.droids.figure import draw_figure, draw_part
from bodyparts.games.droids.parts import ATTRIBUTES, SLOTS
from bodyparts.games.droids.stations import Face, Panel

_LEFT = 42
_TITLE = (_LEFT, 3, 127, 12)
_LAST_LINE = (0, 39, 127, 48)

# Each die's outline, in a box of 27 pixels.
_SHAPES = {
    4: ((13, 0), (27, 24), (-1, 24)),
    6: ((3, 2), (23, 2), (24, 3), (24, 23), (23, 24), (3, 24), (2, 23), (2, 3)),
    8: ((13, 0), (26, 13), (13, 26), (0, 13)),
    10: ((13, 0), (26, 14), (26, 18), (13, 26), (0, 18), (0, 14)),
    12: ((13, 0), (26, 10), (21, 25), (5, 25), (0, 10)),
    20: ((13, 0), (25, 6), (25, 20), (13, 26), (1, 20), (1, 6)),
}


def draw(panel: Panel, canvas: Canvas) -> None:
    _FACES[panel.face](panel, canvas)


def _die(canvas: Canvas, x: int, y: int, size: int, sides: int, face: int) -> None:
    """A lit die with its face, or an empty one with its name."""
    corners = [(x + round(dx * (size - 1) / 26), y + round(dy * (size - 1) / 26)) for dx, dy in _SHAPES[sides]]
    canvas.pen.polygon(corners, fill=1 if face else None, outline=1)
    low = size // 4 if sides == 4 else 0
    box = (x, y + low, x + size - 1, y + size - 1)
    canvas.write(box, str(face) if face else f"d{sides}", align="centre", ink=int(not face))


def _heading(panel: Panel, canvas: Canvas) -> None:
    draw_figure(canvas, panel.wear)
    canvas.write_name(_TITLE, panel.title)


def _scores(panel: Panel, canvas: Canvas) -> None:
    for (left, right), attribute, score in zip(((41, 67), (69, 95), (97, 127)), ATTRIBUTES, panel.scores, strict=False):
        ink = int(attribute[0] not in panel.harmed)
        if not ink:
            canvas.pen.rounded_rectangle((left, 15, right, 39), 2, fill=1)
        canvas.write((left, 16, right, 23), attribute.upper(), "small", align="centre", ink=ink)
        canvas.number((left + right + 1) // 2, 25, str(score), 14, align="centre", ink=ink)


def _droid(panel: Panel, canvas: Canvas) -> None:
    _heading(panel, canvas)
    _scores(panel, canvas)
    if not panel.guard:
        return
    hp, full, armor, firewall = panel.guard
    guards = " ".join(f"{letter}{points}" for letter, points in (("A", armor), ("F", firewall)) if points)
    room = 71 - (canvas.write((96, 41, 127, 48), guards, "small", align="right") + 3 if guards else 0)
    pitch = min(8, room // max(full, 1))
    canvas.write((_LEFT, 41, 95, 48), "HP" if pitch >= 4 else f"HP {hp}/{full}", "small")
    for cell in range(full if pitch >= 4 else 0):
        left = _LEFT + 15 + cell * pitch
        canvas.pen.rectangle((left, 41 if cell < hp else 48, left + pitch - 3, 48), fill=1)


def _building(panel: Panel, canvas: Canvas) -> None:
    _heading(panel, canvas)
    if panel.scores:
        _scores(panel, canvas)
        canvas.write((_LEFT, 41, 127, 48), panel.detail, "small", align="centre")
    else:
        canvas.write((_LEFT, 17, 127, 48), "An empty frame")


def _down(panel: Panel, canvas: Canvas) -> None:
    _heading(panel, canvas)
    canvas.fade((0, 0, _LEFT - 3, Canvas.TALL_FOOT - 1))
    canvas.pen.rounded_rectangle((_LEFT, 15, 127, 28), 2, fill=1)
    canvas.write((_LEFT, 17, 127, 26), panel.value, align="centre", ink=0)
    canvas.write((_LEFT, 30, 127, 48), panel.detail, "small", align="centre")


def _roll(panel: Panel, canvas: Canvas) -> None:
    draw_figure(canvas, panel.wear)
    if panel.blow:
        canvas.pen.rounded_rectangle((3, 15, 34, 32), 3, fill=1, outline=0)
        canvas.write((4, 19, 34, 28), panel.blow, align="centre", ink=0)
    canvas.write_name(_TITLE, panel.value)
    _die(canvas, _LEFT, 16, 33, panel.die, 0)
    if panel.against is None:
        canvas.write((78, 16, 127, 48), panel.detail, align="centre")
    else:
        canvas.number(103, 16, str(panel.against), 22, align="centre")
        canvas.write((78, 41, 127, 48), panel.unit, "small", align="centre")


def _result(panel: Panel, canvas: Canvas) -> None:
    draw_figure(canvas, panel.wear, panel.slot)
    _die(canvas, _LEFT, 0, 25, panel.die, panel.rolled)
    canvas.write((68, 5, 127, 19), panel.value, "large", align="centre")
    canvas.write((_LEFT, 26, 127, 48), panel.detail.replace(", ", "\n"), align="centre")


def _save(panel: Panel, canvas: Canvas) -> None:
    canvas.write((0, 1, 63, 15), panel.title, "large")
    canvas.write_name((0, 22, 63, 31), panel.detail)
    canvas.write((0, 39, 63, 48), panel.note)
    canvas.number(97, 0, panel.value, 35, align="centre")
    canvas.write((66, 39, 127, 48), "or less", align="centre")


def _slot(panel: Panel, canvas: Canvas) -> None:
    assert panel.slot
    level = panel.wear[SLOTS.index(panel.slot)]
    if panel.die:
        canvas.write_name((0, 3, 127, 12), panel.title, align="centre")
        draw_part(canvas, 19, 26, panel.slot, level, 1)
        canvas.number(80, 16, panel.value, 20, align="centre")
        canvas.write(_LAST_LINE, panel.detail, align="centre")
    else:
        draw_part(canvas, 20, 25, panel.slot, level, 2)
        canvas.write_name((_LEFT, 3, 127, 25), panel.title, align="centre")
        canvas.write((_LEFT, 32, 127, 46), panel.value, "large", align="centre")


def _blow_out(panel: Panel, canvas: Canvas) -> None:
    canvas.pen.rounded_rectangle((0, 0, 127, 20), 3, fill=1)
    canvas.write((0, 3, 127, 17), panel.title, "large", align="centre", ink=0)
    canvas.house(4, 7, ink=0)
    canvas.write((0, 25, 127, 34), panel.detail, align="centre")
    canvas.write(_LAST_LINE, f"{panel.note} to stop you", align="centre")


def _no_retry(panel: Panel, canvas: Canvas) -> None:
    _die(canvas, 8, 1, 33, panel.die, panel.rolled)
    canvas.write((50, 0, 120, 34), panel.title, "large", align="centre")
    canvas.write(_LAST_LINE, panel.note, align="centre")


def _scene(panel: Panel, canvas: Canvas) -> None:
    canvas.pen.rounded_rectangle((0, 0, 127, 9), 2, fill=1)
    canvas.house(3, 2, ink=0)
    canvas.write((0, 1, 127, 8), panel.title, "small", align="centre", ink=0)
    canvas.write((0, 13, 127, 48), panel.detail[:1].upper() + panel.detail[1:], align="centre")


_FACES: dict[Face, Callable[[Panel, Canvas], None]] = {
    "droid": _droid,
    "building": _building,
    "down": _down,
    "roll": _roll,
    "result": _result,
    "save": _save,
    "slot": _slot,
    "blow-out": _blow_out,
    "no-retry": _no_retry,
    "scene": _scene,
}
