from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from bodyparts.vision.advice import DARK, GLARE, NO_DICE, OUT_OF_FOCUS, TOO_FAR, advise
from bodyparts.vision.area import Area
from bodyparts.vision.emulated import shop_die
from bodyparts.vision.networks import Spot
from bodyparts.vision.pixels import KINDS, Kind
from bodyparts.vision.render.solids import rotation
from bodyparts.vision.render.styles import any_style
from bodyparts.vision.render.surfaces import hand
from bodyparts.vision.render.tray import Throw
from bodyparts.vision.sight import _distinct, examine, judged_as, look
from tests.vision.scenes import LONG_AGO, eyes, photo_of, read, tray_with


@pytest.mark.parametrize("faces", [(1,), (2, 5), (1, 2, 3, 3, 4, 5, 6, 6)])
def test_one_to_eight_dice_are_read(faces):
    assert read(photo_of(*faces)).faces == faces


def test_dice_that_lie_flush_are_told_apart():
    tray = tray_with(2)
    die = replace(tray.throws[0].rest, y=240, pose=rotation(0), lean=(0, 0))
    tray.throws = [Throw(replace(die, x=260 + n * die.width, face=face), LONG_AGO) for n, face in enumerate((6, 6, 3))]
    assert read(tray.picture(0)).faces == (3, 6, 6)


def test_a_die_may_fill_half_the_picture():
    tray = tray_with(5)
    tray.throws = [Throw(replace(tray.throws[0].rest, x=320, y=240, width=240, lean=(0, 0)), LONG_AGO)]
    assert read(tray.picture(0)).faces == (5,)


def test_dice_30_pixels_wide_are_found_in_a_large_photo():
    small = photo_of(3, 4, millimetres=8.8)
    assert read(cv2.copyMakeBorder(small, 500, 220, 100, 860, cv2.BORDER_REPLICATE)).faces == (3, 4)


def test_a_wrong_count_is_refused():
    assert read(photo_of(2, 5), expect=3).reason == "found 2 dice, not 3"
    assert read(photo_of(2, 5), expect=1).reason == "found 2 dice, not 1"


def test_nine_dice_are_too_many():
    assert read(photo_of(*[4] * 9, millimetres=12)).reason == "more than 8 dice"


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (9, 9), (480, 640)])
def test_a_blank_picture_of_any_shape_has_no_dice(shape):
    assert read(np.zeros((*shape, 3), np.uint8)).reason == "no dice in sight"


def test_an_empty_tray_is_not_a_giant_die():
    assert read(photo_of(), expect=1).reason == "no dice in sight"


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_numbered_dice_are_refused_even_beside_a_good_one(sides):
    tray = tray_with(3)
    tray.throw(any_style(np.random.default_rng(sides), sides, numbered=True, contrast=0.4), 1, LONG_AGO)
    assert read(tray.picture(0), expect=2).faces == ()


def test_a_cocked_die_is_refused():
    tray = tray_with()
    tray.throw(shop_die(0), 3, LONG_AGO, tilt=1)
    assert read(tray.picture(0)).reason == "a die is cocked"


def test_a_blurred_die_is_refused():
    assert read(photo_of(5, focus=6.5)).reason == "a die is blurred"


def test_a_hand_is_refused():
    tray = tray_with(5)
    tray.hand = hand(np.random.default_rng(3), (480, 640), (320, 240), 60)
    assert read(tray.picture(0)).reason == "a hand is in the way"


@pytest.mark.parametrize(
    ("faces", "options", "advice"),
    [
        ((3, 4), {}, []),
        ((), {}, [NO_DICE]),
        ((3, 4), {"exposure": 0.15, "noise": 1}, [DARK]),
        ((3, 4), {"glare": 1.5}, [GLARE]),
        ((3, 4), {"focus": 6.5}, [OUT_OF_FOCUS]),
        ((3, 4), {"millimetres": 7}, [TOO_FAR]),
    ],
)
def test_the_advice_names_what_to_mend(faces, options, advice):
    picture = photo_of(*faces, **options)
    assert advise(eyes().pipped, picture, look(eyes().pipped, picture), Area().axis(picture)) == advice


@pytest.mark.parametrize("score", [0.8, 0.99])
def test_a_tray_with_one_die_in_it_is_no_giant_1(score):
    def thing(width, kind, score):
        return judged_as(Spot(320, 240, width, score), np.eye(KINDS)[kind], (0, 0), None)

    tray, numbered = thing(260, 1, 0.75), thing(50, Kind.NOT_PIPPED, score)
    assert [kept.kind for kept in _distinct([tray, numbered])] == [Kind.NOT_PIPPED]


@pytest.mark.parametrize(("closer", "face"), [(0.9, 1), (0.45, None)])
def test_a_face_that_only_just_beats_a_blur_is_settled_by_a_second_look(closer, face):
    def views(odds_of_1):
        odds = np.zeros((4, KINDS))
        odds[:, [1, Kind.BLURRED, Kind.NOTHING]] = odds_of_1, 0.8 * (1 - odds_of_1), 0.2 * (1 - odds_of_1)
        return odds, (0, 0)

    looks = iter([views(0.48), views(closer)])
    networks = SimpleNamespace(classify=lambda cut: next(looks))
    assert examine(networks, photo_of(1), Spot(100, 100, 40, 1)).face == face
