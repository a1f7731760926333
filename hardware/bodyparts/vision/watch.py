"""One drop of dice, followed frame by frame. It has no clock and no thread: the caller brings both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bodyparts.vision.area import Area, Axis
from bodyparts.vision.changes import Comparison, intruded, likeness, stirred, thumbnail
from bodyparts.vision.cocking import cocked
from bodyparts.vision.networks import Networks, cut_out
from bodyparts.vision.pixels import Array
from bodyparts.vision.sight import Sight, Thing, look, look_again
from bodyparts.vision.verdict import COCKED, HAND, UNCLEAR, Reading, faces_of

AGREEING_FRAMES = 3
AGREEING_SECONDS = 0.25
SEARCH_SECONDS = 0.9  # between searches of a tray that is still, but cannot be read
NUDGE = 0.35  # die widths. A die cannot turn over in less, and a shaky mount moves it by less.
MOVING = "the dice are still moving"


class Agreed(NamedTuple):
    time: float
    faces: tuple[int, ...]
    dice: list[Thing]


def _unmoved(a: Thing, b: Thing) -> bool:
    return a.spot.distance(b.spot) < NUDGE * a.spot.width


class Watch:
    """`before` holds pictures from just before the beam broke, oldest first. What they show is not part of the roll."""

    def __init__(self, networks: Networks, area: Area, before: Sequence[Array], wanted: int) -> None:
        self.reason = MOVING
        self.sight = Sight([], hand=False)
        self._networks, self._area, self._wanted = networks, area, wanted
        self._last: Array | None = None
        self._searched: float | None = None
        self._agreed: list[Agreed] = []
        self._before: Array | None = None
        self._old: list[Thing] = []
        # Set if no later picture could help.
        self.hopeless = "the die fell before the camera saw the tray"
        for picture in [*before[-1:], *before[:-1][:1]]:
            sight = look(networks, area.of(picture))
            self.hopeless = "a hand hid the tray as the die fell" if sight.hand else ""
            if not sight.hand:
                self._before, self._old = area.of(picture), sight.things
                break

    def see(self, picture: Array, time: float) -> tuple[int, ...]:
        """The new faces, once enough frames agree. Until then nothing, and `reason` says why."""
        tray = self._area.of(picture)
        last, self._last = self._last, thumbnail(tray)
        if last is None or stirred(last, self._last):
            self.reason, self._agreed, self.sight = MOVING, [], Sight([], hand=False)
            self._searched = None
            return ()
        if self._searched is None or (not self._agreed and time > self._searched + SEARCH_SECONDS):
            self.sight, self._searched = look(self._networks, tray), time
        else:
            self.sight = look_again(self._networks, tray, self.sight)
        new, reading = self._new_dice(tray, self._area.axis(picture))
        if reading.reason:
            self.reason = reading.reason
            # Noise can tip a face just under the odds it needs. Such a frame does not count, but undoes no others.
            if not (self._agreed and reading.reason == UNCLEAR and self._same(self._agreed[0], new)):
                self._agreed = []
            return ()
        if self._agreed and not self._same(self._agreed[0], new):
            self.reason, self._agreed = MOVING, []
        self._agreed.append(Agreed(time, reading.faces, new))
        enough = len(self._agreed) >= AGREEING_FRAMES and time - self._agreed[0].time >= AGREEING_SECONDS
        return reading.faces if enough else ()

    @staticmethod
    def _same(first: Agreed, dice: list[Thing]) -> bool:
        # A die that spins stays in its place, so its looks must stay the same too.
        return tuple(sorted(die.kind for die in dice)) == first.faces and all(
            any(_unmoved(die, was) and likeness(die.cut, was.cut) > 0.85 for was in first.dice) for die in dice
        )

    def _new_dice(self, tray: Array, axis: Axis) -> tuple[list[Thing], Reading]:
        before = self._before
        if before is None:
            return [], Reading(reason=self.hopeless)
        if self.sight.hand:
            return [], Reading(reason=HAND)
        if not 0.4 < (np.median(before[::8, ::8]) + 2) / (np.median(tray[::8, ::8]) + 2) < 2.5:
            # An old die could have been hidden by the dark.
            return [], Reading(reason="the light changed as the die fell")
        new = list(self.sight.things)
        for old in self._old:
            same = [
                thing
                for thing in new
                if _unmoved(old, thing) and (old.kind == thing.kind or likeness(old.cut, thing.cut) > 0.85)
            ]
            if not same and old.surely_there:
                # Nothing tells which of the dice that moved is the new one.
                return [], Reading(reason="a die in the tray was knocked")
            new = [thing for thing in new if not any(thing is match for match in same)]
        # The networks may have missed an old die, but the pixels cannot.
        new = [thing for thing in new if likeness(thing.cut, cut_out(before, thing.spot)) < 0.8]
        if not new:
            return [], Reading(reason="no new die in the tray")
        if intruded(before, tray, new):
            return [], Reading(reason=HAND)
        reading = faces_of(new)
        if reading.reason:
            return new, reading
        comparison = Comparison(before, tray)
        if comparison.spills(new, self.sight.things) or any(cocked(self._networks, tray, die, axis) for die in new):
            return [], Reading(reason=COCKED)
        if len(reading.faces) > self._wanted:
            return [], Reading(reason="too many dice")
        known = new + [old for old in self._old if old.surely_there]
        if len(reading.faces) < self._wanted and comparison.overlooked(known):
            # The rest of the roll may be there already, and the table would wait for it in vain.
            return [], Reading(reason="something else has landed")
        return new, reading
