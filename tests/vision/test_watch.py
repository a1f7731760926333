"""Drops followed frame by frame on a simulated clock. The beam breaks at time 0."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

from bodyparts.vision.area import Area
from bodyparts.vision.emulated import shop_die
from bodyparts.vision.lookout import Lookout
from bodyparts.vision.pixels import KINDS
from bodyparts.vision.render.paint import Sprite
from bodyparts.vision.render.styles import any_style
from bodyparts.vision.render.surfaces import hand
from bodyparts.vision.render.tray import Conditions, Tray
from bodyparts.vision.watch import Watch
from tests.vision.scenes import eyes, tray_with
from training.rolls import play

WHOLE = Area()


def watching(tray, wanted=1, area=WHOLE):
    return Watch(eyes(), area, [tray.picture(-0.1)], wanted)


def outcome(watch, tray, until=1.6):
    """The faces and when they came, or the reason."""
    for time in np.arange(0.1, until, 0.15):
        if faces := watch.see(tray.picture(time), time):
            return faces, time
    return watch.reason, None


def test_a_die_is_read_only_after_it_has_lain_still():
    tray = tray_with()
    throw = tray.throw(shop_die(0), 4, 0)
    faces, time = outcome(watching(tray), tray)
    assert faces == (4,)
    assert time >= throw.tumble + 0.15


@pytest.mark.parametrize(
    "conditions",
    [{"exposure": 0.3}, {"exposure": 1.5}, {"glare": 0.5}, {"flicker": 0.1}, {"shake": 2.5}, {"cast": (0.6, 1, 1.2)}],
    ids=str,
)
def test_poor_light_and_a_shaky_mount_are_borne(conditions):
    tray = tray_with(6, **conditions)
    tray.throw(shop_die(1), 2, 0)
    assert outcome(watching(tray), tray, until=3)[0] == (2,)


def test_a_spinning_die_is_waited_for():
    tray = tray_with()
    throw = replace(tray.throw(shop_die(0), 5, 0), spin=1.2)
    tray.throws = [throw]
    faces, time = outcome(watching(tray), tray, until=3)
    assert faces == (5,)
    assert throw.settled(time)


def test_a_die_left_in_the_tray_is_not_the_new_one():
    tray = tray_with(6)
    assert outcome(watching(tray), tray, until=1)[0] == "no new die in the tray"


def test_a_new_die_may_show_the_same_face_as_an_old_one():
    tray = tray_with(6)
    tray.throw(shop_die(0), 6, 0)
    assert outcome(watching(tray, wanted=2), tray)[0] == (6,)


def test_a_knocked_die_is_not_taken_for_a_new_one():
    tray = tray_with(6)
    watch = watching(tray, wanted=2)
    tray.throws = []
    tray.throw(shop_die(0), 3, 0)
    tray.throw(shop_die(1), 2, 0)
    assert outcome(watch, tray)[0] == "a die in the tray was knocked"


def test_an_old_die_that_the_dark_hid_is_not_read():
    watch = watching(tray_with(6, exposure=0.005))
    assert outcome(watch, tray_with(6), until=1)[0] == "the light changed as the die fell"


def test_an_old_die_that_a_hand_hid_is_not_read():
    tray = tray_with(6)
    die = tray.throws[0].rest
    tray.hand = hand(np.random.default_rng(3), (480, 640), (die.x, die.y), 70)
    watch = watching(tray)
    tray.hand = None
    assert outcome(watch, tray, until=1)[0] == "a hand hid the tray as the die fell"


def test_more_dice_than_the_roll_needs_are_refused():
    tray = tray_with()
    tray.throw(shop_die(0), 3, 0)
    tray.throw(shop_die(1), 2, 0)
    assert outcome(watching(tray), tray)[0] == "too many dice"


@pytest.mark.parametrize("degrees", [30, 45, 55, 60])
def test_a_die_that_leans_on_a_wall_is_refused_though_it_faces_the_lens(degrees):
    tray = tray_with()
    tray.throw(shop_die(0), 3, 0, tilt=np.radians(degrees))
    assert outcome(watching(tray), tray, until=1.3)[0] == "a die is cocked"


@pytest.mark.parametrize(("seed", "degrees"), [(518, 55), (1280, 45), (1369, 50)])
def test_a_cocked_die_is_refused_though_one_of_its_faces_looks_flat_by_itself(seed, degrees):
    rng = np.random.default_rng(seed)
    tray = Tray(rng, Conditions())
    tray.throw(any_style(rng, contrast=0.3), 6, 0, tilt=np.radians(degrees))
    assert outcome(watching(tray), tray)[0] == "a die is cocked"


def test_dice_outside_the_marked_tray_are_ignored():
    tray = tray_with()
    inside, outside = tray.throw(shop_die(0), 3, 0), tray.throw(shop_die(1), 2, 0)
    tray.throws = [
        replace(throw, rest=replace(throw.rest, x=x, y=240, lean=((x - 320) / 680, 0)))
        for throw, x in ((inside, 420), (outside, 150))
    ]
    assert outcome(watching(tray, area=Area(left=0.45)), tray)[0] == (3,)


def test_with_no_beam_a_die_is_noticed_when_it_lands_and_not_when_it_is_picked_up():
    tray, lookout = tray_with(6), Lookout(eyes(), WHOLE)
    assert not any(lookout.fell(tray.picture(time)) for time in (-3, -2.8))
    tray.throws = []
    assert not any(lookout.fell(tray.picture(time)) for time in (-2, -1.8))
    tray.throw(shop_die(0), 3, 0)
    assert [lookout.fell(tray.picture(time)) for time in (0.1, 1, 1.2)] == [False, False, True]
    assert outcome(Watch(eyes(), WHOLE, [lookout.before], 1), tray)[0] == (3,)


def test_a_sleeve_that_hides_one_of_two_dice_is_not_overlooked():
    tray = tray_with()
    watch = watching(tray, wanted=2)
    seen = tray.throw(shop_die(0), 3, 0)
    left = 0 if seen.rest.x > 320 else 440
    tray.hand = Sprite(left, 0, np.full((480, 200, 3), 0.6, np.float32), np.ones((480, 200), np.float32))
    assert outcome(watch, tray)[0] == "a hand is in the way"


@pytest.mark.parametrize("shake", [0, 2])
def test_a_die_that_the_networks_miss_stops_the_others_being_taken_as_part_of_the_roll(shake):
    tray = tray_with(shake=shake)
    watch = watching(tray, wanted=2)
    seen = tray.throw(shop_die(0), 3, 0)
    # A die of the felt's own colour shows only its pips.
    left = 150 if seen.rest.x > 320 else 480
    tray.hand = Sprite(left, 240, np.full((9, 9, 3), 0.8, np.float32), np.ones((9, 9), np.float32))
    assert outcome(watch, tray)[0] == "something else has landed"


def test_a_doubt_that_comes_and_goes_is_the_reason_given():
    tray = tray_with()
    watch = watching(tray)
    tray.throw(shop_die(0), 3, 0)
    for time, dimming in ((1, 1), (1.2, 1), (1.4, 4), (1.6, 1)):
        assert not watch.see(tray.picture(time) // dimming, time)
    assert watch.reason == "the light changed as the die fell"


def test_a_1_that_looks_like_the_glare_it_landed_on_is_not_left_out_of_the_roll():
    assert play(eyes(), np.random.default_rng([6, 319, 0]), None) == ("refused", "something else has landed")


@pytest.mark.parametrize(("odds_of_3", "last"), [(0.7, (3,)), (0.3, ())])
def test_an_unclear_frame_does_not_count_and_starts_the_count_again_if_it_favours_another_face(odds_of_3, last):
    tray, wavering = tray_with(), copy(eyes())
    wavering.pipped = copy(wavering.pipped)
    watch = Watch(wavering, WHOLE, [tray.picture(-0.1)], 1)
    tray.throw(shop_die(0), 3, 0)
    assert not any(watch.see(tray.picture(time), time) for time in (1, 1.2, 1.4))
    odds = np.zeros((4, KINDS))
    odds[:, 2:4] = 1 - odds_of_3, odds_of_3
    wavering.pipped.classify = lambda cut, views=4: (odds, (0, 0))
    assert not watch.see(tray.picture(1.6), 1.6)
    assert watch.reason == "a face is unclear"
    del wavering.pipped.classify
    assert watch.see(tray.picture(1.8), 1.8) == last


def test_a_lean_of_20_degrees_does_not_pass_for_perspective():
    assert play(eyes(), np.random.default_rng([7, 215, 1]), "cocked") == ("refused", "a die is cocked")
