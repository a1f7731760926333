"""Every pipped die in one picture, and all that looks like one, before any verdict."""

from dataclasses import dataclass

import numpy as np

from bodyparts.vision.networks import Networks, Spot, cut_out, hand_in, merged, shrunk
from bodyparts.vision.pixels import FINDER_WIDTH, Array, Kind, crop
from bodyparts.vision.things import COCKED, COVERED, TOO_FAR, UNCLEAR, Sight, Thing

SURE = 0.9  # the odds that a face needs
LIKELY, PLAIN = 0.4, 0.98  # between these odds, a face gets a second look
MAYBE_COCKED = 0.05  # odds
STEP = 1.7  # between the pyramid's levels
FIRST_LOOK = 420  # pixels along the finest level that is always searched
WIDEST = (0.72, 0.58)  # of the picture's short and long sides: half the picture and a margin. More is the tray.
NARROWEST = 16  # pixels; below this, pips run together
DOUBTS: dict[int, str] = {
    Kind.COCKED: COCKED,
    Kind.NOT_PIPPED: "not a pipped d6",
    Kind.BLURRED: "a die is blurred",
    Kind.COVERED: COVERED,
}


@dataclass(frozen=True, eq=False)
class Pipped(Thing):
    odds: Array  # of each kind
    # From the die's centre to the face that shows most, in half widths. Perspective and cocking both add to it.
    tilt: tuple[float, float]


def judged_as(spot: Spot, odds: Array, tilt: tuple[float, float], cut: Array) -> Pipped:
    kind = int(odds[1:].argmax()) + 1
    # Blur and tilt come by degrees, so a little of either is no rival to a face. Every other kind is.
    degrees = odds[Kind.BLURRED] + odds[Kind.COCKED]
    sure = kind <= 6 and spot.score >= 0.5 and odds[kind] > 0.5 and odds[kind] >= SURE * (1 - degrees)
    doubt = TOO_FAR if spot.width < NARROWEST else "" if sure else DOUBTS.get(kind, UNCLEAR)
    presence = spot.score * float(1 - odds[Kind.NOTHING])
    return Pipped(spot, cut, presence, kind, kind if sure else None, doubt, odds, tilt)


def examine(networks: Networks, picture: Array, spot: Spot) -> Pipped:
    """What lies at a spot. A likely face that is not plain gets a second look, closer and turned by 45 degrees."""
    cut = cut_out(picture, spot)
    views, tilt = networks.classify(cut)
    thing = judged_as(spot, views.mean(axis=0), tilt, cut)
    if thing.kind > 6 or not LIKELY < thing.odds[thing.kind] < PLAIN or thing.odds[Kind.COCKED] > MAYBE_COCKED:
        return thing
    closer, _ = networks.classify(crop(picture, spot.x, spot.y, 0.9 * spot.width, turn=45))
    # On held-out scenes, the geometric mean of both looks refuses less and errs less than the first look alone.
    odds = np.exp(np.log(np.concatenate([views, closer]) + 1e-9).mean(axis=0))
    return judged_as(spot, odds / odds.sum(), tilt, cut)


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


def look(networks: Networks, picture: Array) -> Sight:
    short, long = sorted(picture.shape[:2])
    spots: list[Spot] = []
    judged: dict[Spot, Thing] = {}

    def search(level: Array, scale: float) -> Array:
        found, hand = networks.finder.find(level, scale)
        spots.extend(spot for spot in found if spot.width < min(WIDEST[0] * short, WIDEST[1] * long))
        return hand

    def judge() -> list[Thing]:
        proposed = merged(spots)
        for spot in set(proposed) - set(judged):
            judged[spot] = examine(networks, picture, spot)
        return _distinct([judged[spot] for spot in proposed if judged[spot].presence > 0.25])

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
    return Sight(things, hand_in(hands, [thing.spot.width for thing in things if thing.face], picture.shape))
