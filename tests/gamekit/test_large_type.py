"""Text that never shrinks, and the check that says when a screen cannot be read."""

import pytest
from msgspec import Struct

from bodyparts.gamekit import Canvas
from bodyparts.gamekit.canvas import written
from bodyparts.screens.frame import Frame
from tests.legible import faults

LINE = (0, 2, 127, 11)


def lines(canvas):
    return [line for text in written(canvas) for _, _, line in text.lines]


def test_our_words_turn_pages_and_none_is_lost():
    words, seen, age = "Nobody may answer until the time is up", [], 0
    for _ in range(4):
        canvas = Canvas(age)
        canvas.write(LINE, words)
        seen += lines(canvas)
        age += canvas.stale_in
    assert seen == ["Nobody may", "answer until the", "time is up", "Nobody may"]


def test_a_paragraph_is_kept_on_one_page():
    canvas = Canvas()
    canvas.write((0, 2, 127, 38), "Is the paper card used up?\nNo card until the morning.")
    assert lines(canvas) == ["Is the paper", "card used up?"]


@pytest.mark.parametrize(
    ("box", "name", "shown"),
    [
        (LINE, "Left Arm", ["Left Arm"]),
        (LINE, "Bartholomew Fitzwilliam", ["Bartholomew Fit…"]),
        ((0, 2, 63, 24), "Bartholomew Fitzwilliam", ["Bartholo", "mew Fit…"]),
        ((0, 2, 63, 24), "Al  of the Seven Seas", ["Al of", "the Sev…"]),
    ],
)
def test_a_name_ends_in_an_ellipsis(box, name, shown):
    canvas = Canvas()
    canvas.write_name(box, name)
    assert lines(canvas) == shown


def test_large_type_gives_way_to_bold_and_no_further():
    canvas = Canvas()
    for words in ("SAVED", "SAVED AT SIX", "SAVED AT SIX, BY A FRIEND"):
        canvas.write((0, 0, 127, 14), words, "large")
    assert [(text.size, text.pages) for text in written(canvas)] == [("large", 1), ("bold", 1), ("bold", 2)]


class Sketch(Struct):
    strokes: object

    def draw(self, canvas, game):
        self.strokes(canvas)


@pytest.mark.parametrize(
    ("strokes", "hint", "fault"),
    [
        (lambda c: c.text(0, 2, "a line that has to shrink", "bold"), "go", "capitals of 6"),
        (lambda c: c.write((0, 2, 40, 40), "Overload"), "go", "cut or broken"),
        (lambda c: c.text(100, 2, "Overload", "bold"), "go", "off the glass"),
        (lambda c: c.write((0, 44, 127, 53), "Overload"), "go", "under the bottom line"),
        (lambda c: (c.write(LINE, "Overload"), c.write(LINE, "Left Arm Up", align="right")), "go", "runs into"),
        (lambda c: c.write(LINE, "Overload"), "burn the card", "too long"),
    ],
)
def test_the_check_names_what_cannot_be_read(strokes, hint, fault):
    [found] = faults(Frame(Sketch(strokes), (("HOLD", hint),)))
    assert fault in found


def test_the_check_passes_a_long_name_and_a_hint_of_twelve_letters():
    name = Sketch(lambda canvas: canvas.write_name(LINE, "Ж" * 24))
    assert faults(Frame(name, (("HOLD", "let it slide"),))) == []
