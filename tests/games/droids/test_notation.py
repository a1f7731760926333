import re
import sys
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bodyparts.gamekit import Refusal
from bodyparts.games.droids import content, notation, specials
from bodyparts.games.droids.parts import CONDITIONS, KINDS, SLOTS, Part

MAGNET = Part("MAGNET", "arm", "body", 1, 8)
CRANIUM = "TRANSPARENT CRANIUM (Head, A1) [D6, wears on evens only]"
SAMPLES = ["MAGNET (Arm, B1) [D8]", "GLOWING MINDCHIP (Head, M1) [D12]", CRANIUM]

fuzzing = settings(max_examples=300, deadline=None, derandomize=True)


@pytest.mark.parametrize("text", [*SAMPLES, "HUSK (Torso, HP2) [Scrap]", "ЩИТ (OLD) (Other) [D4, hums, then stops]"])
def test_a_part_is_shown_as_it_was_written(text):
    assert notation.write(notation.read(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "MAGNET (Arm, B1) [D8]",
        "magnet(arm,b1)[d8]",
        "  Magnet  (  ARM ,  b 1 )  [ d 8 ]  \r\n",
        "\ufeff- magnet\u00a0(arm b+1)\t[8].",
        "magnet (Arms, Body +1) [1d8]",
        "ＭＡＧＮＥＴ（Ａｒｍ，Ｂ１）［Ｄ８］",
    ],
)
def test_spacing_and_capitals_do_not_matter(text):
    assert notation.read(text) == MAGNET
    assert notation.read_all(text) == [MAGNET]


def test_accents_read_the_same_however_they_are_encoded():
    assert notation.read("cafetie\u0300re (torso) [d6]") == notation.read("CAFETI\u00c8RE (Torso) [D6]")


def test_every_kind_of_mod_has_its_letters():
    kinds = [notation.read(f"X (Arm, {mod}2) [D4]").kind for mod in ("B", "M", "S", "A", "F", "HP")]
    assert kinds == ["body", "mind", "spark", "armor", "firewall", "hp"]


@pytest.mark.parametrize("special", ["only deteriorates in even results", "Wears On  EVENS only!"])
def test_the_authors_wording_of_the_special_is_accepted(special):
    assert notation.write(notation.read(f"TRANSPARENT CRANIUM (Head, A1) [D6, {special}]")) == CRANIUM


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", " ", ", ", "\n* ", ""])
def test_a_pasted_list_gives_each_part(between):
    assert [notation.write(part) for part in notation.read_all(between.join(SAMPLES))] == SAMPLES


@pytest.mark.parametrize(
    ("text", "wrong", "allowed"),
    [
        ("", "it is empty", "MAGNET (Arm, B1) [D8]"),
        ("(Arm, B1) [D8]", "no name", "NAME (Slot, mod) [die]"),
        ("MAGNET (Arm, B1)", "no die", "[D8]"),
        ("MAGNET [D8]", "no slot", "(Arm, B1)"),
        ("MAGNET (Arm, B1 [D8]", "( is never closed", "(Arm, B1)"),
        ("MAGNET (Arm, B1) [D8", "[ is never closed", "[D8]"),
        ("MAGNET (Tail, B1) [D8]", "'Tail' is not a slot", "Arm, Leg, Torso, Head or Other"),
        ("MAGNET (Armpit, B1) [D8]", "'Armpit' is not a slot", "Arm, Leg, Torso, Head or Other"),
        ("MAGNET (Armpit) [D8]", "'Armpit' is not a slot", "Arm, Leg, Torso, Head or Other"),
        ("MAGNET (Arm, Q1) [D8]", "'Q1' is not a mod", "B (Body), M (Mind)"),
        ("MAGNET (Arm, B10) [D8]", "'B10' is not a mod", "0 to 9"),
        ("MAGNET (Arm, B-1) [D8]", "'B-1' is not a mod", "0 to 9"),
        ("MAGNET (Arm, B1) [D7]", "'D7' is not a condition", "D4, D6, D8, D10, D12, D20 or Scrap"),
        ("MAGNET (Arm, B1) [D8 hums]", "'D8 hums' is not a condition", "comma before a special"),
        ("MAGNET (Arm, B1) [D8], hums", "', hums' follows the ]", "[D6, special]"),
        ("MAGNET (Arm, B1) big [D8]", "'big' stands between", "NAME (Slot, mod) [die]"),
        ("M" * 41 + " (Arm) [D8]", "name is 41 characters", "40 or fewer"),
        (f"M (Arm) [D8, {'x' * 61}]", "special is 61 characters", "60 or fewer"),
        ("M\x1b (Arm) [D8]", "control character", "letters, figures"),
    ],
)
def test_a_refusal_says_what_is_wrong_and_what_is_allowed(text, wrong, allowed):
    with pytest.raises(Refusal) as refusal:
        notation.read(text)
    assert wrong in str(refusal.value) and allowed in str(refusal.value)


def test_a_list_names_the_part_that_cannot_be_read():
    with pytest.raises(Refusal, match=r"'FIN \(Tail\) \[D6\]': 'Tail' is not a slot"):
        notation.read_all("MAGNET (Arm, B1) [D8]\nFIN (Tail) [D6]")


def test_a_special_left_outside_the_brackets_is_told_where_it_goes():
    with pytest.raises(Refusal, match=r"follows the \].*\[D6, special\]"):
        notation.read_all("MAGNET (Arm, B1) [D8], wears on evens only")


def test_a_list_holds_twelve_parts_at_most():
    assert len(notation.read_all(SAMPLES[0] * 12)) == 12
    with pytest.raises(Refusal, match="at most 12"):
        notation.read_all(SAMPLES[0] * 13)


def test_our_own_names_and_specials_can_be_written():
    for name in (name for names in content.PART_NAMES.values() for name in names):
        assert notation.name(name) == name
    for special in specials.TABLE:
        assert notation.special(special) == special


anything = st.text(st.characters(exclude_categories=()), max_size=12)
# Letters that grow, split or turn into punctuation when capitalised or normalised.
awkward = st.text("aßŉǰΐıİﬃ㎒⑴ͅ\u0301\u0323¨…℀\u200b\u00ad\u2028\u3000（）［］﹇ ,.-`()[]", max_size=8)
tokens = st.sampled_from([*"()[],+ \n", *SLOTS, *KINDS.values(), "1", "d8", "D20", "scrap", "X", specials.EVENS])
soup = st.lists(tokens | awkward, max_size=14).map("".join)
shaped = st.builds(
    "{} ({}{}) [{}, {}]".format,
    anything | awkward,
    st.sampled_from(SLOTS),
    st.sampled_from(["", ", B1", " hp0"]),
    st.sampled_from(["d4", "Scrap"]),
    anything | awkward,
)


@st.composite
def mistyped(draw):
    text = draw(st.sampled_from(SAMPLES))
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(tokens | awkward) + text[at + draw(st.integers(0, 4)) :]


WRONG = "is empty|has no|is not a|is never closed|follows the|stands between|characters long|holds a|too many"
ALLOWED = "Write a part as|Use |Keep a|Give "


@fuzzing
@given(anything | soup | shaped | mistyped())
@example("ß" * 17 + "(arm)[d4]")
@example("ΐ\u0323 (arm) [d4]")
def test_any_text_round_trips_or_is_refused_with_cause_and_cure(text):
    for reader in (notation.read_all, lambda text: [notation.read(text)]):
        try:
            parts = reader(text)
        except Refusal as refusal:
            message = str(refusal)
            assert re.search(f"({WRONG}).*\\. ({ALLOWED})", message)
            assert message.isprintable() and len(message) < 320
        else:
            assert [notation.read(notation.write(part)) for part in parts] == parts
            assert notation.read_all("\n".join(map(notation.write, parts))) == parts


@fuzzing
@given(
    st.builds(
        Part,
        st.sampled_from(content.PART_NAMES["arm"]),
        st.sampled_from(SLOTS),
        st.sampled_from(list(KINDS)),
        st.integers(0, 9),
        st.sampled_from(CONDITIONS),
        st.sampled_from(["", *specials.TABLE]),
        st.just("story"),
    ),
    st.randoms(use_true_random=True),
)
def test_any_part_survives_any_spacing_and_capitals(part, random):
    words = re.findall(r"[()\[\],]|[^()\[\], ]+ ?", notation.write(part))
    spaced = "".join(word + random.choice(["", " ", "\t", "\r\n ", "\u00a0"]) for word in words)
    assert notation.read("".join(random.choice([c.lower(), c.upper()]) for c in spaced)) == part


def _work(monkeypatch, text):
    """The calls that reading makes, and the longest text that reaches a step which could be worse than linear."""
    calls, longest = 0, 0

    def count(*_):
        nonlocal calls
        calls += 1

    def watched(function):
        def watching(how, text):
            nonlocal longest
            longest = max(longest, len(text))
            return function(how, text)

        return watching

    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", watched(unicodedata.normalize))
        patch.setattr(re, "fullmatch", watched(re.fullmatch))
        before = sys.getprofile()
        sys.setprofile(count)
        try:
            notation.read_all(text)
        except Refusal:
            pass
        finally:
            sys.setprofile(before)
    return calls, longest


@settings(fuzzing, max_examples=60)
@given(soup.filter(bool), st.integers(0, len(CRANIUM)))
@example("\u0301\u0323", 3)
@example("b", 27)
@example("(", 0)
@example(" ", 20)
@example(CRANIUM, 0)
def test_long_input_costs_only_a_few_linear_passes(unit, at):
    def work(times):
        return _work(pytest.MonkeyPatch(), CRANIUM[:at] + unit * times + CRANIUM[at:])

    work(1)
    (calls, _), (calls_when_longer, longest) = work(300), work(6000)
    assert calls_when_longer <= calls + 10
    assert longest <= notation.LONGEST_PART
