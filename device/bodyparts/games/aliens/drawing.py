"""A station: the part on the left, the target on the right, card or die between, and power or news below."""

from bodyparts.gamekit import Canvas
from bodyparts.gamekit.lettering import line_height
from bodyparts.games.aliens.icons import draw_icon
from bodyparts.games.aliens.state import FRESH
from bodyparts.games.aliens.stations import Limb

_LEFT = 39
_CARD = (_LEFT, 17, 88, 26)
_BOTTOM_LINE = (_LEFT, 39, 127, 48)
# In small letters: what fits beside the target, and below it.
_BESIDE, _BELOW = 9, 15


def draw(limb: Limb, canvas: Canvas) -> None:
    target = int(limb.value)
    wide = target >= 10
    canvas.write_name((0, 3, 64 if wide else 91, 12), limb.title)
    draw_icon(canvas, 0, 16, limb.icon, target - FRESH)
    if limb.doing == "down":
        canvas.fade((0, 15, 35, 49))
    _target(limb, canvas, wide)
    if limb.face:
        canvas.die(_LEFT, 16, 21, limb.face)
    elif limb.doing == "rolling":
        canvas.pen.rounded_rectangle((_LEFT, 16, _LEFT + 20, 36), 3, outline=1)
        canvas.write((_LEFT + 1, 17, _LEFT + 20, 35), "?", align="centre")
    elif not wide:
        _card(limb, canvas)
    if news := limb.note or {"rolling": "ROLL", "asleep": "z z z"}.get(limb.doing):
        canvas.write(_BOTTOM_LINE, news)
    else:
        _power(limb.detail, canvas)


def _target(limb: Limb, canvas: Canvas, wide: bool) -> None:
    alarm = limb.doing == "overload"
    if alarm:
        canvas.pen.rounded_rectangle((93, 0, 127, 39), 4, fill=1)
    canvas.number(
        128 if wide else 111, 2 if alarm else 0, limb.value, 36, align="right" if wide else "centre", ink=int(not alarm)
    )


def _power(power: str, canvas: Canvas) -> None:
    if line_height(power, "small") > line_height("", "small"):
        # A taller script has room for one line, clear of the bottom one.
        canvas.write_name((_LEFT, 35, 93, 42), power, "small")
        return
    first, _, rest = power.partition(" ")
    if len(power) > _BELOW and rest and len(first) <= _BESIDE:
        canvas.write_name((_LEFT, 30, 94, 37), first, "small")
        power = rest
    canvas.write_name((_LEFT, 41, 127, 48), power, "small")


def _card(limb: Limb, canvas: Canvas) -> None:
    """The note card, torn shorter by each scrap that is spent."""
    left, top, right, bottom = _CARD
    for x in range(left, right + 1, 3):
        canvas.pen.point([(x, top), (x, bottom)], 1)
    if not limb.scraps:
        canvas.write((left, top + 1, right, bottom - 1), "no card", "small", align="centre")
        return
    edge = left + 3 + (right - left - 3) * limb.scraps // limb.card
    for y in range(top, bottom + 1):
        tear = 0 if limb.scraps == limb.card else (0, 1, 2, 1)[y % 4]
        canvas.pen.line((left, y, edge - tear, y), fill=1)
    if edge > left + 8:
        canvas.pen.line((left + 3, top + 3, edge - 5, top + 3), fill=0)
        canvas.pen.line((left + 3, top + 6, (left + edge) // 2 + 2, top + 6), fill=0)
