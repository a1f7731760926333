"""Any script reaches the glass, and the panel's own letters stay as they were released."""

import hashlib
import subprocess
import sys
import unicodedata

import pytest

from bodyparts.gamekit import lettering, shaping
from bodyparts.gamekit.words import characters
from tests.robot import contains

NAMES = ["左腕", "오른팔", "ساق", "Mắt", "🦾", "יד ימין", "बायाँ हाथ", "แขนซ้าย", "👁️ Eyes"]
RELEASED = ["Left arm", "Zoë's Łódź tail…", "Αριστερό χέρι", "Левая рука стреляет лазером по всем врагам", "W" * 40, ""]


def pixels(words, size="bold"):
    image = lettering.stamp(words, size)
    return image.size, image.tobytes()


def test_latin_greek_and_cyrillic_are_as_released():
    digest = hashlib.sha256()
    for words in RELEASED:
        for size in lettering.FACES:
            fitted = [lettering.fit(words, size, room) for room in (3, 50, 128)]
            wrapped = [lettering.wrap(words, size, *box) for box in ((50, 21), (120, 45), (4, 4))]
            digest.update(repr((pixels(words, size), fitted, wrapped)).encode())
    assert digest.hexdigest()[:16] == "b995fd7127be3b06"


def test_they_load_no_shaper():
    script = f"""
import sys
from bodyparts.gamekit import Canvas
for words in {RELEASED!r}:
    Canvas().text(0, 0, words, "large", width=60)
    Canvas().paragraph((0, 0, 60, 30), words, "large")
assert not {{"uharfbuzz", "bidi", "regex"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-X", "utf8", "-"], input=script.encode(), check=True)


def test_every_letter_of_the_basic_plane_has_a_glyph():
    letters = (chr(n) for n in range(0x10000) if unicodedata.category(chr(n))[0] in "LMN")
    assert [each for each in letters if not shaping.has_glyph(shaping.UNIFONT, each)] == []
    assert all(shaping.has_glyph(shaping.UNIFONT_UPPER, emoji) for emoji in "🦾🦿👁🫀🧠🤖🫠🩷")
    assert sorted(shaping.NOTO.values()) == sorted(f"noto/{path.name}" for path in shaping.FONTS.glob("noto/*"))


@pytest.mark.parametrize("size", lettering.FACES)
def test_no_name_is_drawn_as_boxes(size):
    letters = {each for name in NAMES for each in characters(name)} - {" "}
    assert len({pixels(each, size) for each in [*letters, "\U0010fffd"]}) == len(letters) + 1


def test_hebrew_runs_from_right_to_left_around_its_numbers_and_brackets():
    yod, dalet = "יד"

    def drawn(words):
        return "".join(run.text for run in shaping.runs(words, lambda _: True))

    assert drawn(f"{yod}{dalet} (12)") == f"(12) {dalet}{yod}"
    assert drawn(f"{yod}{dalet} may speak") == f"{dalet}{yod} may speak"
    word = lettering.stamp(yod + dalet, "bold")
    assert contains(word.crop((0, 0, 8, word.height)), lettering.stamp(dalet, "bold"))


def test_arabic_is_joined():
    initial, final, alone = "ﺳ", "ﺎ", "ﻕ"
    assert pixels("ساق") == pixels(initial + final + alone) != pixels("\u200c".join("ساق"))


def test_devanagari_forms_conjuncts():
    assert lettering.width("क्ष", "bold") < lettering.width("क्\u200cष", "bold") - 4


def test_thai_marks_stack():
    assert lettering.stamp("ที่", "bold").height > lettering.stamp("ที", "bold").height


def test_accents_typed_apart_and_skin_tones_draw_as_the_plain_form():
    assert pixels("Ma\u0306\u0301t") == pixels("Mắt")
    assert pixels("👍🏽") == pixels("👍")


@pytest.mark.parametrize("name", [*NAMES, "👨‍👩‍👧🇯🇵", "a\u2067b\u202eש\x00\n\u0301"])
def test_long_text_stays_in_its_room_and_no_character_is_cut(name):
    words = f"{name} " * 12
    whole = {*characters(words), "…"}
    line, size = lettering.fit(words, "large", 70)
    assert line.endswith("…") and lettering.stamp(line, size).width == lettering.width(line, size) <= 71
    assert set(characters(line)) <= whole
    lines, size = lettering.wrap(words, "large", 70, 40)
    assert lines and all(lettering.width(each, size) <= 71 for each in lines)
    assert sum(lettering.line_height(each, size) for each in lines) <= 42


def test_ideographs_wrap_without_spaces_and_no_line_starts_with_a_full_stop():
    assert lettering.wrap("左腕です。右腕", "bold", 65, 60) == (["左腕で", "す。右腕"], "bold")


def test_the_names_reach_the_robots_glass(robot):
    for name in NAMES[:6]:
        part = next(key for key, each in robot.state["parts"].items() if each["station"] == 2)
        robot.do("rename-part", part=part, name=name)
        assert contains(robot.image(2), lettering.stamp(name, "bold")), name
