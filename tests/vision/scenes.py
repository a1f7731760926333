"""Rendered trays for the tests."""

from dataclasses import replace
from functools import cache

import numpy as np

from bodyparts.vision.area import Area
from bodyparts.vision.emulated import shop_die
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.render.tray import CENTRE, HEIGHT, Conditions, Tray
from bodyparts.vision.things import View
from bodyparts.vision.verdict import verdict
from bodyparts.vision.watch import Watch
from training.rolls import follow

LONG_AGO = -9
eyes = cache(Eyes)


def tray_with(*faces, seed=1, millimetres=16, **conditions):
    tray = Tray(np.random.default_rng(seed), Conditions(**conditions))
    for number, face in enumerate(faces):
        tray.throw(shop_die(number), face, LONG_AGO, millimetres)
    return tray


def photo_of(*faces, **options):
    return tray_with(*faces, **options).picture(0)


def read(picture, expect=None, sides=None):
    return verdict(eyes().look(View.of_photo(picture), sides), expect)


def tray_of(make, *faces, seed=1, at=None, start=LONG_AGO, **conditions):
    """Numbered dice, at the camera's full size. `at` is the first one's place, in a picture of 640 x 480."""
    tray = Tray(np.random.default_rng(seed), Conditions(**conditions), zoom=2)
    for face in faces:
        tray.throw(make, face, start)
    if at:
        first, lean = tray.throws[0], tuple((np.array(at) - CENTRE) / HEIGHT)
        tray.throws[0] = replace(first, rest=replace(first.rest, x=at[0], y=at[1], lean=lean))
    return tray


def rolled(tray, sides, wanted=1, reader=None):
    """The watch and its reading, for dice that leave the tower at time 0."""
    watch = Watch(reader or eyes(), Area(), [tray.picture(-0.1)], wanted, sides)
    tray.throws = [replace(throw, tumble=0) for throw in tray.throws]
    return watch, follow(watch, tray)


def with_lettering(make, **changes):
    return replace(make, lettering=replace(make.lettering, **changes))
