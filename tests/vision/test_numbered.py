"""Numbered dice, in photos and under the robot's camera."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from bodyparts.vision.emulated import shop_die, shop_make
from bodyparts.vision.render.numerals import scribble
from bodyparts.vision.render.polyhedra import polyhedron
from bodyparts.vision.render.solids import rotation
from bodyparts.vision.verdict import Reading
from tests.vision.scenes import LONG_AGO, photo_of, read, rolled, tray_of, tray_with, with_lettering

MIDDLE = (320, 240)
D20 = shop_make(20, 2)


def close_up(make, face, reach=100, **options):
    """A photo of one die from straight above. The die spans 150 pixels."""
    picture = tray_of(make, face, at=MIDDLE, **options).picture(0)
    return picture[480 - reach : 480 + reach, 640 - reach : 640 + reach]


@pytest.mark.parametrize(("sides", "face"), [(4, 3), (6, 5), (8, 7), (10, 10), (12, 11), (20, 18)])
def test_each_shape_is_read_and_a_d10s_0_is_10(sides, face):
    assert read(close_up(shop_make(sides, sides), face), 1, sides) == Reading((face,))


@pytest.mark.parametrize("mark", ["dot", "bar"])
@pytest.mark.parametrize("face", [6, 9])
def test_6_and_9_are_told_apart_by_their_mark(mark, face):
    assert read(close_up(with_lettering(shop_make(12), six=mark), face), 1, 12).faces == (face,)


def test_a_d4_that_shows_its_number_along_the_table_is_read():
    make = with_lettering(shop_make(4), bottom_read=True, height=0.68)
    assert read(close_up(make, 2), 1, 4).faces == (2,)


def test_a_die_may_be_48_pixels_wide_or_fill_the_picture():
    assert read(cv2.resize(close_up(D20, 7, reach=78), (900, 900)), 1, 20).faces == (7,)
    small = cv2.resize(close_up(D20, 7, reach=300), None, fx=0.32, fy=0.32, interpolation=cv2.INTER_AREA)
    assert read(cv2.copyMakeBorder(small, 500, 220, 100, 860, cv2.BORDER_REPLICATE), 1, 20).faces == (7,)


def test_another_shape_is_refused_by_name():
    assert read(close_up(shop_make(12), 3), 1, 20).reason == "a d12, not a d20"
    assert read(close_up(shop_make(8), 3), 1, 6).reason == "a d8, not a d6"
    assert read(photo_of(3), 1, 8).reason == "a d6, not a d8"


def test_with_6_sides_pips_and_numerals_mix_and_without_only_pips_are_read():
    tray = tray_of(shop_make(6), 5)
    tray.throw(shop_die(1), 2, LONG_AGO)
    assert read(tray.picture(0), 2, 6).faces == (2, 5)
    assert read(tray.picture(0), 2).reason == "not a pipped d6"


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (30, 30)])
def test_a_blank_picture_of_any_shape_has_no_dice(shape):
    assert read(np.zeros((*shape, 3), np.uint8), sides=20).reason == "no dice in sight"


def test_a_small_die_is_found_in_a_tray_that_looks_like_a_huge_d6():
    tray = tray_with(4)
    x, y = round(tray.throws[0].rest.x), round(tray.throws[0].rest.y)
    picture = cv2.resize(tray.picture(0)[y - 45 : y + 45, x - 60 : x + 60], (2000, 1500))
    die = close_up(shop_make(10, 10), 7, reach=90)
    picture[700:790, 950:1040] = cv2.resize(die, (90, 90), interpolation=cv2.INTER_AREA)
    assert read(picture, 1, 10) == Reading((7,))


def test_an_empty_tray_has_no_dice():
    assert read(photo_of(), 1, 6).reason == read(photo_of(), 1, 20).reason == "no dice in sight"


def test_a_fingertip_over_one_digit_is_named_and_the_other_digit_not_read():
    picture = close_up(D20, 18, reach=140).copy()
    cv2.line(picture, (158, 140), (280, 160), (90, 130, 200), 44)
    assert read(picture, 1, 20).reason == "a die is partly hidden"


def test_several_d20s_are_read_beside_an_old_die_of_another_shape():
    tray = tray_of(D20, 20, 1, 13, start=0)
    tray.throw(shop_make(8), 4, LONG_AGO)
    from_the_left = sorted(tray.throws[:3], key=lambda throw: throw.rest.x)
    assert rolled(tray, 20, wanted=3)[1] == Reading(tuple(throw.rest.face for throw in from_the_left))


def test_in_a_corner_the_top_face_is_read_though_its_neighbour_faces_the_lens():
    tray = tray_of(D20, 14, at=(520, 372), start=0)
    die = tray.throws[0].rest
    pose = rotation(np.arctan2(-die.lean[1], -die.lean[0]) - die.solid.edge[0])
    tray.throws = [replace(tray.throws[0], rest=replace(die, pose=pose))]
    assert rolled(tray, 20)[1] == Reading((14,))


@pytest.mark.parametrize("sides", [8, 20])
def test_a_die_that_rests_on_an_edge_is_cocked(sides):
    tray = tray_of(None)
    tray.throw(shop_make(sides), 3, 0, tilt=polyhedron(sides).edge[1])
    assert rolled(tray, sides)[1] == Reading(reason="a die is cocked")


def test_a_die_that_leans_a_little_is_cocked_but_offers_its_face():
    tray = tray_of(None)
    tray.throw(shop_make(12), 3, 0, tilt=np.radians(16))
    reading = rolled(tray, 12)[1]
    assert (reading.faces, reading.reason, reading.offers[0][0]) == ((), "a die is cocked", 3)


def test_a_6_with_no_mark_offers_6_and_9():
    make = with_lettering(shop_make(12), six="", turn=np.pi / 2)
    reading = rolled(tray_of(make, 6, start=0, focus=1.2), 12)[1]
    assert (reading.faces, reading.reason) == ((), "a face is unclear")
    assert set(reading.offers[0][:2]) == {6, 9}


def test_beside_an_unclear_die_the_plain_one_is_still_read():
    make = with_lettering(D20, emblems={20: scribble(10_001)})
    reading = rolled(tray_of(make, 20, 4, start=0), 20, wanted=2)[1]
    assert (reading.faces, [len(offers) for offers in reading.offers]) == ((4,), [3])
