"""One drop of dice, followed frame by frame. It has no clock and no thread: the caller brings both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bodyparts.vision.area import Area
from bodyparts.vision.changes import Comparison, intruded, likeness, stirred, thumbnail
from bodyparts.vision.cocking import cocked
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.networks import cut_out
from bodyparts.vision.numbered.sight import Numbered
from bodyparts.vision.pixels import Array
from bodyparts.vision.sight import Pipped
from bodyparts.vision.things import COCKED, HAND, UNCLEAR, Sight, Thing, View
from bodyparts.vision.verdict import Reading, faces_of

AGREEING_FRAMES = 3
AGREEING_SECONDS = 0.25
SEARCH_SECONDS = 0.9  # between searches of a tray that is still, but cannot be read
UNCLEAR_FRAMES = 5  # after which a numeral that stays unclear is not worth waiting for
MOST_OFFERS = 3
NUDGE = 0.35  # die widths. A die cannot turn over in less, and a shaky mount moves it by less.
MOVING = "the dice are still moving"


class Agreed(NamedTuple):
    time: float
    faces: tuple[int, ...]
    dice: list[Thing]


def _unmoved(a: Thing, b: Thing) -> bool:
    return a.spot.distance(b.spot) < NUDGE * a.spot.width


def _from_the_left(dice: Sequence[Thing]) -> list[Thing]:
    """A game may give each die of a roll its own meaning, so their order must not depend on their faces."""
    return sorted(dice, key=lambda die: die.spot.x)


def _offers(die: Thing) -> tuple[int, ...]:
    return die.likeliest[:MOST_OFFERS] if isinstance(die, Numbered) and die.doubt else ()


class Watch:
    """`before` holds pictures from just before the beam broke, oldest first. What they show is not part of the roll."""

    def __init__(self, eyes: Eyes, area: Area, before: Sequence[Array], wanted: int, sides: int = 6) -> None:
        self.reason = MOVING
        self.sight = Sight([], hand=False)
        # The new dice in the last frame, if each was read or has faces to offer.
        self.dice: list[Thing] = []
        self._eyes, self._area, self._wanted, self._sides = eyes, area, wanted, sides
        self._last: Array | None = None
        self._searched: float | None = None
        self._agreed: list[Agreed] = []
        # Each frame's dice, since they last moved.
        self._history: list[list[Thing]] = []
        self._before: Array | None = None
        self._old: Sequence[Thing] = []
        # Set if no later picture could help.
        self.hopeless = "the die fell before the camera saw the tray"
        for picture in [*before[-1:], *before[:-1][:1]]:
            view = View.of_tray(picture, area)
            sight = eyes.look(view, sides)
            self.hopeless = "a hand hid the tray as the die fell" if sight.hand else ""
            if not sight.hand:
                self._before, self._old = view.picture, sight.things
                break

    @property
    def stuck(self) -> bool:
        """Whether a player's tap would now settle it sooner than more frames."""
        return len(self._history) - len(self._agreed) >= UNCLEAR_FRAMES and bool(self.refusal().offers)

    def refusal(self) -> Reading:
        """Why there is no reading so far. If every doubtful die has offers, it has those, and the other faces."""
        faces, offers = [], []
        for die in _from_the_left(self.dice):
            seen = [each.face for frame in self._history for each in frame if _unmoved(die, each)]
            if die.face and seen.count(die.face) >= AGREEING_FRAMES and set(seen) <= {die.face, None}:
                faces.append(die.face)
            else:
                offers.append(die.likeliest[:MOST_OFFERS] if isinstance(die, Numbered) else (die.kind,))
        reason = next((die.doubt for die in self.dice if die.doubt), UNCLEAR)
        return Reading(tuple(faces), reason, tuple(offers)) if offers else Reading(reason=self.reason)

    def see(self, picture: Array, time: float) -> tuple[int, ...]:
        """The new faces from left to right, once enough frames agree. Until then nothing, and `reason` says why."""
        view = View.of_tray(picture, self._area)
        last, self._last = self._last, thumbnail(view.picture)
        if last is None or stirred(last, self._last):
            self.reason, self._agreed, self.sight = MOVING, [], Sight([], hand=False)
            self._searched, self._history, self.dice = None, [], []
            return ()
        if self._searched is None or (not self._agreed and time > self._searched + SEARCH_SECONDS):
            self.sight, self._searched = self._eyes.look(view, self._sides), time
        else:
            self.sight = self._eyes.look_again(view, self._sides, self.sight)
        new, reading = self._new_dice(view)
        self.dice = new if all(die.face or _offers(die) for die in new) else []
        if self.dice:
            self._history.append(self.dice)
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
        return tuple(die.kind for die in _from_the_left(new)) if enough else ()

    @staticmethod
    def _same(first: Agreed, dice: list[Thing]) -> bool:
        # A die that spins stays in its place, so its looks must stay the same too.
        return tuple(sorted(die.kind for die in dice)) == first.faces and all(
            any(_unmoved(die, was) and likeness(die.cut, was.cut) > 0.85 for was in first.dice) for die in dice
        )

    def _new_dice(self, view: View) -> tuple[list[Thing], Reading]:
        before, tray, axis = self._before, view.picture, view.axis
        if before is None or axis is None:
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
            # The pips' finder may pass over a numbered die that has not moved.
            there = isinstance(old, Numbered) and likeness(old.cut, cut_out(tray, old.spot)) > 0.85
            if not (same or there) and old.surely_there:
                # Nothing tells which of the dice that moved is the new one.
                return [], Reading(reason="a die in the tray was knocked")
            new = [thing for thing in new if not any(thing is match for match in same)]
        # The networks may have missed an old die, but the pixels cannot.
        new = [thing for thing in new if likeness(thing.cut, cut_out(before, thing.spot)) < 0.8]
        if not new:
            return [], Reading(reason="no new die in the tray")
        if intruded(before, tray, new):
            return [], Reading(reason=HAND)
        if sum(bool(die.face) for die in new) == self._wanted:
            # Every die is accounted for, so a faint doubt about a numbered one is a shadow or a glint.
            new = [die for die in new if die.face or die.surely_there or not isinstance(die, Numbered)]
        reading = faces_of(new)
        if reading.reason and not (any(map(_offers, new)) and all(die.face or _offers(die) for die in new)):
            return (new if reading.reason == UNCLEAR else []), reading
        # Numbered dice were checked against the lens's geometry as they were read.
        pipped = [die for die in new if isinstance(die, Pipped)]
        if pipped and (
            Comparison(before, tray).spills(pipped, self.sight.things)
            or any(cocked(self._eyes.pipped, tray, die, axis) for die in pipped)
        ):
            return [], Reading(reason=COCKED)
        if len(new) > self._wanted:
            return [], Reading(reason="too many dice")
        known = new + [old for old in self._old if old.surely_there]
        if len(new) < self._wanted and Comparison(before, tray).overlooked(known):
            # The rest of the roll may be there already, and the table would wait for it in vain.
            return [], Reading(reason="something else has landed")
        return new, reading
