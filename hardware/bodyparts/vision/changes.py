"""What differs between two pictures. These checks use no network, and so catch what the networks miss."""

from collections.abc import Sequence

import cv2
import numpy as np

from bodyparts.vision.pixels import Array
from bodyparts.vision.things import Thing

SHAKE = 5  # the furthest that a mount may shift a half-size picture, in pixels


def likeness(a: Array, b: Array) -> float:
    """The correlation of two crops' faces, at the best of a few small shifts."""
    face, around = (cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY) for cut in (a[11:-11, 11:-11], b[6:-6, 6:-6]))
    return float(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max())


def thumbnail(picture: Array) -> Array:
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return grey.astype(np.float32)


def stirred(before: Array, now: Array) -> bool:
    """Whether anything moved further than a shaking mount would move it, whatever the exposure did."""
    now = now * ((before.mean() + 1) / (now.mean() + 1))
    reach = np.ones((5, 5), np.uint8)
    beyond = np.maximum(now - cv2.dilate(before, reach), cv2.erode(before, reach) - now)
    return int((beyond > 24).sum()) > 12


def intruded(before: Array, now: Array, dice: Sequence[Thing]) -> bool:
    """Whether something larger than dice has arrived. It catches hands that the finder does not know."""
    before, now = thumbnail(before), thumbnail(now)
    # A hand shifts the mean brightness, so the exposure is judged by the median change.
    ratio = (now + 4) / (before + 4)
    odd = (abs(np.log(ratio / np.median(ratio))) > 0.4).astype(np.uint8)
    for die in dice:
        # Its shadow goes with it.
        cv2.circle(odd, (round(die.spot.x / 4), round(die.spot.y / 4)), round(die.spot.width * 0.4), (0,), -1)
    width = min(die.spot.width for die in dice) / 4
    # Thin lines are the edges of a picture that shook.
    return bool(cv2.morphologyEx(odd, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)).sum() > 2 * width**2)


class Comparison:
    """The tray before a roll and now, at half size, with the exposure and the mount's shake undone."""

    def __init__(self, before: Array, now: Array) -> None:
        before, now = (cv2.GaussianBlur(cv2.pyrDown(each).astype(np.float32), (3, 3), 0) for each in (before, now))
        now *= np.median((before[::4, ::4] + 4) / (now[::4, ::4] + 4), axis=(0, 1))
        # The cap keeps bright dice from outweighing the tray.
        greys = [cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (before, now)]
        was, became = (np.minimum(grey, 2 * greys[0].mean()) for grey in greys)
        inner = np.s_[SHAKE:-SHAKE, SHAKE:-SHAKE]
        left, top = cv2.minMaxLoc(cv2.matchTemplate(was, became[inner], cv2.TM_SQDIFF))[2]
        self._now = now = now[inner]
        self._before = before = before[top : top + now.shape[0], left : left + now.shape[1]]
        self._noise = np.median(abs(now[::4, ::4] - before[::4, ::4]))

    def overlooked(self, things: Sequence[Thing]) -> bool:
        """Whether anything has arrived besides `things` and their shadows, be it only a pip."""
        lighter = self._lighter(0.12) & ~self._near(things, 1.05)
        darker = self._darker(0.12) & ~self._near(things, 2)
        return self._faces(lighter | darker, things) > 0.015

    def spills(self, dice: Sequence[Thing], things: Sequence[Thing]) -> bool:
        """Whether one of `dice` reaches further than a flat die could: then its spot holds just one face of two."""
        # A white die's glow on the felt is fainter than this.
        beyond = self._lighter(0.5) & self._near(dice, 1.5) & ~self._near(things, 0.8)
        return self._faces(beyond, dice) > 0.03

    def _lighter(self, share: float) -> Array:
        return self._exceeds(self._now - cv2.dilate(self._before, np.ones((3, 3), np.uint8)), share)

    def _darker(self, share: float) -> Array:
        return self._exceeds(cv2.erode(self._before, np.ones((3, 3), np.uint8)) - self._now, share)

    def _exceeds(self, change: Array, share: float) -> Array:
        mask: Array = (change > share * self._before + 3 + 4 * self._noise).any(axis=2)
        return mask

    def _near(self, things: Sequence[Thing], widths: float) -> Array:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        for spot in (thing.spot for thing in things):
            centre = round(spot.x / 2) - SHAKE, round(spot.y / 2) - SHAKE
            cv2.circle(mask, centre, round(spot.width / 2 * widths), (1,), -1)
        return mask.astype(bool)

    @staticmethod
    def _faces(mask: Array, things: Sequence[Thing]) -> float:
        """A mask's area, in faces of the smallest thing."""
        return float(mask.sum() / (min(thing.spot.width for thing in things) / 2) ** 2)
