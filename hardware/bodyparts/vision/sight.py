"""Everything die-like in one picture, before any verdict."""

from dataclasses import dataclass

import cv2
import numpy as np

from bodyparts.vision.networks import Networks, Spot, cut_out
from bodyparts.vision.pixels import FINDER_WIDTH, Array, Kind, crop

SURE = 0.9  # the odds that a face needs
PLAIN = 0.98  # odds that need no second look
MAYBE_COCKED = 0.05  # odds
STEP = 1.7  # between the pyramid's levels
FIRST_LOOK = 420  # pixels along the finest level that is always searched
WIDEST = (0.72, 0.58)  # of the picture's short and long sides: half the picture and a margin. More is the tray.
HAND_AREA = 2.5  # in die faces


@dataclass(frozen=True)
class Thing:
    """A die, or something that may be one."""

    spot: Spot
    odds: Array  # of each kind
    # From the die's centre to the face that shows most, in half widths. Perspective and cocking both add to it.
    tilt: tuple[float, float]
    cut: Array

    @property
    def kind(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @property
    def face(self) -> int | None:
        if self.kind > 6 or self.spot.score < 0.5:
            return None
        # Blur and tilt come by degrees, so a little of either is no rival to a face. Every other kind is.
        odds, degrees = self.odds[self.kind], self.odds[Kind.BLURRED] + self.odds[Kind.COCKED]
        return self.kind if odds > 0.5 and odds >= SURE * (1 - degrees) else None

    @property
    def presence(self) -> float:
        """How far both networks agree that this is a die of some sort."""
        return self.spot.score * float(1 - self.odds[Kind.NOTHING])

    @property
    def surely_there(self) -> bool:
        """Whether it is more than a mark on the table."""
        return self.presence > 0.6


@dataclass(frozen=True)
class Sight:
    things: list[Thing]
    hand: bool


def examine(networks: Networks, picture: Array, spot: Spot) -> Thing:
    """What lies at a spot. A likely face that is not plain gets a second look, closer and turned by 45 degrees."""
    cut = cut_out(picture, spot)
    views, tilt = networks.classify(cut)
    thing = Thing(spot, views.mean(axis=0), tilt, cut)
    if thing.kind > 6 or not 0.5 < thing.odds[thing.kind] < PLAIN or thing.odds[Kind.COCKED] > MAYBE_COCKED:
        return thing
    closer, _ = networks.classify(crop(picture, spot.x, spot.y, 0.9 * spot.width, turn=45))
    # On held-out scenes, the geometric mean of both looks refuses less and errs less than the first look alone.
    odds = np.exp(np.log(np.concatenate([views, closer]) + 1e-9).mean(axis=0))
    return Thing(spot, odds / odds.sum(), tilt, cut)


def _merged(spots: list[Spot]) -> list[Spot]:
    """One spot for each die that several levels proposed."""
    groups: list[list[Spot]] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        for group in groups:
            if spot.distance(group[0]) < 0.4 * group[0].width and 0.6 < spot.width / group[0].width < 1.67:
                group.append(spot)
                break
        else:
            groups.append([spot])
    merged = []
    for group in groups:
        places = [(spot.x, spot.y, spot.width) for spot in group]
        x, y, width = np.average(places, axis=0, weights=[spot.score**4 for spot in group]).tolist()
        merged.append(Spot(x, y, width, group[0].score))
    return merged


def _holds(tray: Thing, die: Thing) -> bool:
    """Whether one thing is a tray with the other in it, and not a die with the other for a pip."""
    inside = die.spot.width < tray.spot.width / 2 and tray.spot.distance(die.spot) < tray.spot.width / 2
    # A tray with one die in it looks very like a 1, so a 1 gets no benefit of the doubt.
    rival = tray.presence if tray.kind == 1 else max(0.9, tray.presence)
    # A pip can pass for a blurred die or a 1, but has no pips of its own.
    return inside and ((die.face or 0) > 1 or (die.kind != Kind.BLURRED and die.presence > rival))


def _distinct(things: list[Thing]) -> list[Thing]:
    """Drops a pip taken for a die, a tray taken for a die, and doubts of quite another size than the dice."""
    things = [thing for thing in things if not any(_holds(thing, other) for other in things)]
    dice = [thing.spot for thing in things if thing.face]
    kept: list[Thing] = []
    for thing in sorted(things, key=lambda thing: (not thing.face, -thing.presence)):
        spot = thing.spot
        if dice and not thing.face and not any(0.55 < spot.width / die.width < 1.8 for die in dice):
            continue
        if all(spot.distance(other.spot) > 0.6 * max(spot.width, other.spot.width) for other in kept):
            kept.append(thing)
    return kept


def _hand(maps: list[Array], things: list[Thing], shape: tuple[int, ...]) -> bool:
    """Whether neighbouring levels agree on a patch of skin that is larger than a few dice."""
    size = maps[0].shape[::-1]
    levels = np.array([cv2.resize(level, size) for level in maps[:4]]) > 0.85
    skin = (levels[:-1] & levels[1:]).any(axis=0)
    width = max((thing.spot.width for thing in things if thing.face), default=min(shape[:2]) / 8)
    return bool(skin.mean() * shape[0] * shape[1] > HAND_AREA * width**2)


def look_again(networks: Networks, picture: Array, sight: Sight) -> Sight:
    """Judges the same places afresh, in a picture where nothing has moved. It costs a fraction of `look`."""
    return Sight([examine(networks, picture, thing.spot) for thing in sight.things], sight.hand)


def look(networks: Networks, picture: Array) -> Sight:
    short, long = sorted(picture.shape[:2])
    spots: list[Spot] = []
    judged: dict[Spot, Thing] = {}

    def search(level: Array, scale: float) -> Array:
        found, hand = networks.find(level, scale)
        spots.extend(spot for spot in found if spot.width < min(WIDEST[0] * short, WIDEST[1] * long))
        return hand

    def judge() -> list[Thing]:
        merged = _merged(spots)
        for spot in set(merged) - set(judged):
            judged[spot] = examine(networks, picture, spot)
        return _distinct([judged[spot] for spot in merged if judged[spot].presence > 0.25])

    def shrunk(source: Array, by: float) -> Array:
        return cv2.resize(source, None, fx=by, fy=by, interpolation=cv2.INTER_AREA)

    finest = scale = 1.0 if long <= FIRST_LOOK / 1.3 else min(0.5, FIRST_LOOK / long)
    if short * scale < 8:
        return Sight([], hand=False)
    level = shrunk(picture, scale)
    hands = [search(level, scale)]
    while short * scale / STEP > 24:
        level, scale = shrunk(level, 1 / STEP), scale / STEP
        hands.append(search(level, scale))
    things = judge()
    # A large photo is searched more finely only while its dice, if any, are small enough to be missed.
    while finest < 0.4 and not any(t.presence > 0.8 and t.spot.width * finest > FINDER_WIDTH for t in things):
        finest = min(0.5, finest * STEP)
        search(shrunk(picture, finest), finest)
        things = judge()
    return Sight(things, _hand(hands, things, picture.shape))
