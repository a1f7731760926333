from fractions import Fraction

import pytest

from bodyparts.gamekit import Canvas, chance, expected_steps, lettering, outcomes, slug


def test_outcomes_follow_dice_that_depend_on_earlier_ones():
    assert outcomes(lambda dice: dice(4) if dice(2) == 1 else 0) == {0: Fraction(1, 2)} | dict.fromkeys(
        (1, 2, 3, 4), Fraction(1, 8)
    )
    assert chance(lambda dice: dice(6) + dice(6) == 7) == Fraction(1, 6)


def test_two_sixes_running_take_42_rolls():
    def after(sixes):
        return {0: Fraction(5, 6), (None if sixes else 1): Fraction(1, 6)}

    assert expected_steps(0, after) == 42


@pytest.mark.parametrize(
    ("name", "id"),
    [
        (" Left  Arm ", "left-arm"),
        ("left_arm", "left-arm"),
        ("Zoe\u0308", "zoë"),
        ("Хвост!", "хвост"),
        ("👁️ Eyes", "eyes"),
        ("1️⃣ Arm", "1-arm"),
    ],
)
def test_an_id_is_the_name_however_it_was_typed(name, id):
    assert slug(name) == id


@pytest.mark.parametrize("size", lettering.FACES)
def test_accents_greek_and_cyrillic_have_letters_of_their_own(size):
    missing = lettering.stamp("\U0001f9be", size).tobytes()
    assert all(lettering.stamp(letter, size).tobytes() != missing for letter in "éñßŁőΩώЖё…")


def test_long_text_stays_inside_its_room():
    canvas = Canvas()
    canvas.text(10, 2, "W" * 40, "large", width=50)
    canvas.paragraph((10, 20, 59, 40), "An extraordinarily long description " * 5, "large")
    left, _, right, bottom = canvas.image.getbbox()
    assert left >= 10 and right <= 60 and bottom <= 41


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    def dark(face):
        canvas = Canvas()
        canvas.die(0, 0, 51, face)
        return canvas.image.crop((5, 5, 46, 46)).histogram()[0]

    assert dark(face) == face * dark(1)
