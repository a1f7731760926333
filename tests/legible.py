"""Whether a screen can be read from a chair. A pixel of the 1.3 inch panel is 0.23 mm."""

from itertools import combinations

from bodyparts.gamekit import Canvas, lettering
from bodyparts.gamekit.canvas import written
from bodyparts.screens.frame import BADGE, Frame
from bodyparts.screens.station import GameDrawing

SMALLEST = 8


def _boxes(text):
    for x, y, line in text.lines:
        yield x, y, x + lettering.width(line, text.size) - 2, y + lettering.FACES[text.size].capital - 1


def _meet(one, other):
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _is_users(word, names):
    return any(piece in word for name in names for piece in name.split() if len(piece) > 8)


def faults(frame, game=None, *, names=(), age=99.0):
    """What is wrong with the frame's text, in words. `names` is the users' text, whose long words may be broken."""
    texts = written(frame.render(game, age))
    drawing = Canvas(age)
    frame.picture.draw(drawing, game)
    games_own = isinstance(frame.picture, GameDrawing)
    found = []
    for text in texts:
        if lettering.FACES[text.size].capital < SMALLEST:
            found.append(f"{text.words!r} has capitals of {lettering.FACES[text.size].capital} pixels")
        ours = [word for word in text.lost if not text.users and not _is_users(word, names)]
        if ours or (not text.users and text.words.endswith("…") and not names):
            found.append(f"{text.words!r} is cut or broken")
        if any(left < 0 or top < 0 or right > 127 or bottom > 63 for left, top, right, bottom in _boxes(text)):
            found.append(f"{text.words!r} runs off the glass")
        if text.pages > 1 and text.lines and text.lines[0][1] >= Canvas.TALL_FOOT and frame.hints:
            found.append(f"the hint {text.words!r} is too long for the bottom line")
    for text in written(drawing):
        if games_own and text.pages > 1:
            found.append(f"{text.words!r} does not fit its box")
        if (games_own or frame.hints) and any(box[3] + 2 > Canvas.TALL_FOOT for box in _boxes(text)):
            found.append(f"{text.words!r} runs under the bottom line")
        badge = (*BADGE, Canvas.TALL_FOOT)
        if frame.seconds and any(
            _meet(box, badge) and (box[2] > badge[2] or box[1] < badge[1]) for box in _boxes(text)
        ):
            found.append(f"{text.words!r} is half hidden by the countdown")
    for one, other in combinations(written(drawing), 2):
        if any(_meet(a, b) for a in _boxes(one) for b in _boxes(other)):
            found.append(f"{one.words!r} runs into {other.words!r}")
    if games_own and drawing.image.crop((0, Canvas.TALL_FOOT + 1, 128, 64)).getbbox():
        found.append("the drawing runs under the bottom line")
    return found


def assert_legible(shown, game=None, *, names=()):
    """`shown` is a frame, or a station's payload for `game` to draw. An animation is checked at its start too."""
    frame = shown if isinstance(shown, Frame) else Frame(GameDrawing(shown))
    assert not [fault for age in (0.0, 99.0) for fault in faults(frame, game, names=names, age=age)], shown
