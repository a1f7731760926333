"""Every numbered die in one picture, and what each shows."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from bodyparts.vision.networks import Spot, cut_out, hand_in, merged, shrunk
from bodyparts.vision.numbered.memory import Memory, Opinion
from bodyparts.vision.numbered.networks import NumberedNetworks, log_odds, quarter_turns
from bodyparts.vision.numbered.pixels import FACE_CROP, REACH, SIDES, Shape, d4_sides, network_input, sample
from bodyparts.vision.numbered.pose import Facet, pose_of
from bodyparts.vision.numbered.prints import patch
from bodyparts.vision.numbered.top import top_of
from bodyparts.vision.pixels import FINDER_WIDTH, Array, turning
from bodyparts.vision.things import TOO_FAR, UNCLEAR, Sight, Thing, View

# How many times likelier than the next face a face must be. Under the camera a refusal costs only a tap.
SURE, SURE_IN_A_PHOTO = 33, 12
OVER_NO_NUMERAL = 3  # the same, against a logo or a covered face
BLURRED_ONE = 1.5  # taken off the score of a d4's 1, since any of its slanting numerals blurs into a bar
PLAIN = 0.998  # odds that need no second look
SURE_OF_SHAPE = 0.5
ODD_SHAPE = "a die's shape is unclear"
NARROWEST = 28  # pixels of die width, which is 38 from corner to corner
STEP = 1.7  # between the pyramid's levels
FIRST_LOOK = 250  # pixels along the finest level that is always searched
FINEST = 0.38  # the scale at which the narrowest dice are found
# The crops of a top face, each seen in its quarter turns, until one face is plain: eighths of a half turn, and a size.
LOOKS = [turning(np.pi * eighths / 8) * size for eighths, size in ((0, 1), (2, 0.94), (1, 1), (3, 1.05))]
PIPPED = -1  # the kind of a pipped die; a die of the wrong shape has its sides, negated


@dataclass(frozen=True, eq=False)
class Numbered(Thing):
    sides: int = 0  # as it seems, or 0 for no numbered die
    top: Facet | None = None  # set if it has the wanted shape, and a top face in plain view
    misgiving: str = ""  # why that face may only be offered, however clear it is
    corners: Array | None = None
    likeliest: tuple[int, ...] = ()
    patches: tuple[Array, ...] = ()  # its glyph, from which a lesson can be made


def _read(networks: NumberedNetworks, picture: Array, top: Facet, sides: int) -> tuple[Array, list[Array]]:
    """The odds of no numeral and of each face, and the glyph's patch."""
    views: list[Array] = []
    for look in LOOKS:
        cut = sample(picture, top.centre, top.axes @ look, FACE_CROP)
        views += list(networks.faces(quarter_turns(cut), SIDES.index(sides)))
        odds = np.exp(log_odds(np.mean(views, axis=0)))
        if odds.max() > PLAIN:
            break
    if sides > 10 and 0 < (best := odds.argmax()) <= 10:
        # A crop that is centred on one digit of two takes the other for an edge, or for a 1. A wider one does not.
        # It is the less keen of the two, so it has no say between single digits.
        cut = sample(picture, top.centre, top.axes * 1.25, FACE_CROP)
        wider = np.exp(networks.faces(quarter_turns(cut), SIDES.index(sides)).mean(axis=0))
        wider[:10] = wider[best] = 0
        odds = np.maximum(odds, wider)
    return odds, [patch(picture, top.centre, top.axes / max(REACH[sides], 1.3))]


def _read_d4(networks: NumberedNetworks, picture: Array, top: Facet, corners: Array) -> tuple[Array, list[Array]]:
    """Whichever kind it is, each side shows the number upright. The sides that face the lens count most."""
    sides = sorted(d4_sides(top.centre, corners), key=lambda side: -np.linalg.det(side[1]))
    areas = np.maximum([np.linalg.det(axes) for _, axes in sides], 0)
    weights = np.where(areas > 0.45 * areas[0], areas, 0)[[0, 1, 2, 0]] * (0.5, 1, 1, 0.5)
    crops = [sample(picture, centre, axes, FACE_CROP) for centre, axes in (*sides, (sides[0][0], sides[0][1] * 0.93))]
    views = networks.faces(network_input(np.array(crops)), SIDES.index(4))
    # Sides are separate witnesses, but share their ink and light, so they do not count in full.
    witnesses = np.sqrt(np.count_nonzero(weights[:3]))
    odds = np.exp(log_odds(weights @ views / weights.sum() * witnesses - (0, BLURRED_ONE, 0, 0, 0)))
    seen = [side for side, weight in zip(sides, weights, strict=False) if weight]
    return odds, [patch(picture, centre + axes @ (0, 0.2), axes * 0.9) for centre, axes in seen]


class NumberedEye:
    """Looks for dice of one shape."""

    def __init__(self, networks: NumberedNetworks, sides: int, memory: Memory) -> None:
        self._networks, self._sides, self._memory = networks, sides, memory

    def look(self, view: View) -> Sight:
        picture, (short, long) = view.picture, sorted(view.picture.shape[:2])
        spots: list[Spot] = []
        judged: dict[Spot, Numbered] = {}

        def search(level: Array, scale: float) -> Array:
            # A die that fills the picture needs some table round it.
            margin = 8 if min(level.shape[:2]) < 64 else 0
            padded = cv2.copyMakeBorder(level, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
            found, hand = self._networks.finder.find(padded, scale)
            moved = (replace(spot, x=spot.x - margin / scale, y=spot.y - margin / scale) for spot in found)
            spots.extend(spot for spot in moved if 0 < spot.x < picture.shape[1] and 0 < spot.y < picture.shape[0])
            return hand[2:-2, 2:-2] if margin else hand

        def judge() -> list[Numbered]:
            # Under the camera, whatever spans a quarter of the picture is the tray.
            proposed = [spot for spot in merged(spots) if not view.axis or spot.width < view.axis.span / 4]
            for spot in set(proposed) - set(judged):
                judged[spot] = self._posed(view, spot)
            return _distinct([judged[spot] for spot in proposed if judged[spot].presence > 0.25], self._sides)

        finest = scale = min(0.45, FIRST_LOOK / long)
        if short * scale < 8:
            return Sight([], hand=False)
        level = shrunk(picture, scale)
        hands = [search(level, scale)]
        while short * scale / STEP > 20:
            level, scale = shrunk(level, 1 / STEP), scale / STEP
            hands.append(search(level, scale))
        things = judge()
        # A large photo is searched more finely only while its dice, if any, are small enough to be missed.
        while finest < FINEST and not any(self._is_a_die(t) and t.spot.width * finest > FINDER_WIDTH for t in things):
            finest = min(0.45, finest * STEP)
            search(shrunk(picture, finest), finest)
            things = judge()
        widths = [thing.spot.width for thing in things if thing.surely_there]
        return Sight([self.read(view, thing) for thing in things], hand_in(hands, widths, picture.shape))

    def _is_a_die(self, thing: Numbered) -> bool:
        """A square tray looks very like a d6, and may hold the die that is wanted."""
        return thing.presence > 0.8 and (self._sides == 6 or thing.sides not in (0, 6))

    def again(self, view: View, thing: Numbered) -> Numbered:
        """Reads a die afresh, in a picture where nothing has moved. A pose or a shape that was plain is kept."""
        if (thing.top and not thing.misgiving) or (thing.sides != self._sides and thing.doubt != ODD_SHAPE):
            return self.read(view, replace(thing, cut=cut_out(view.picture, thing.spot)))
        return self.read(view, self._posed(view, thing.spot))

    def read(self, view: View, thing: Numbered) -> Numbered:
        if thing.top is None:
            return thing
        if thing.corners is None:
            odds, patches = _read(self._networks, view.detail, thing.top, self._sides)
        else:
            odds, patches = _read_d4(self._networks, view.detail, thing.top, thing.corners)
        ranked = tuple((np.argsort(-odds[1:]) + 1).tolist())
        lead = SURE if view.axis or self._sides == 4 else SURE_IN_A_PHOTO
        sure = bool(odds[ranked[0]] > max(lead * odds[ranked[1]], OVER_NO_NUMERAL * odds[0]))
        opinion = self._memory.weigh(self._sides, patches, odds, Opinion(ranked, sure))
        best = opinion.faces[0]
        face, doubt = (best, "") if opinion.sure and not thing.misgiving else (None, thing.misgiving or UNCLEAR)
        return replace(thing, kind=best, face=face, doubt=doubt, likeliest=opinion.faces, patches=tuple(patches))

    def _posed(self, view: View, spot: Spot) -> Numbered:
        zoom = view.zoom
        near = Spot((spot.x + 0.5) * zoom - 0.5, (spot.y + 0.5) * zoom - 0.5, spot.width * zoom, spot.score)
        pose = pose_of(self._networks, view.detail, near, self._sides)
        presence = spot.score**0.5 * float(1 - pose.shapes[Shape.NOTHING])
        shape = int(pose.shapes[: Shape.NOTHING].argmax())
        sides = 0 if shape == Shape.PIPPED else SIDES[shape]
        if sides == 4:
            # Any corner of a box or a shadow looks somewhat like a d4, and a real one looks very like one.
            presence **= 6
        thing = Numbered(spot, cut_out(view.picture, spot), presence, -sides or PIPPED, None, "", sides)
        odd = ODD_SHAPE if pose.shapes[shape] < SURE_OF_SHAPE else ""
        if sides != self._sides:
            return replace(thing, doubt=odd or f"a d{sides or 6}, not a d{self._sides}")
        if near.width < NARROWEST:
            return replace(thing, doubt=odd or TOO_FAR)
        top, doubt = top_of(view, spot, pose, sides)
        corners = pose.corners[:3] if sides == 4 else None
        return replace(thing, doubt=odd or doubt or UNCLEAR, misgiving=odd or doubt, top=top, corners=corners)


def _distinct(things: list[Numbered], wanted: int) -> list[Numbered]:
    """Drops a numeral taken for a die, a tray taken for a die, and doubts of quite another size than the dice."""

    def holds(outer: Numbered, inner: Numbered) -> bool:
        return inner.spot.width < 0.6 * outer.spot.width and outer.spot.distance(inner.spot) < 0.7 * outer.spot.width

    def is_tray(thing: Numbered) -> bool:
        """A square tray with a die in it looks very like a d6, and so does a die with the tray's corner."""
        dice = [each for each in things if each.presence > 0.9 and holds(thing, each)]
        if thing.presence < 0.97:
            return any(die.presence > max(0.97, thing.presence) or thing.presence < 0.8 for die in dice)
        return thing.sides in (0, 6) and any(d.sides == wanted and d.spot.width < thing.spot.width / 3 for d in dice)

    things = [thing for thing in things if not is_tray(thing)]
    things = [
        each for each in things if not any(holds(die, each) and die.presence > 0.8 and die.sides for die in things)
    ]
    kept: list[Numbered] = []
    for thing in sorted(things, key=lambda thing: -thing.presence):
        spot = thing.spot
        if kept and kept[0].presence > 0.8 and not 0.5 < spot.width / kept[0].spot.width < 2:
            continue
        if all(spot.distance(other.spot) > 0.6 * max(spot.width, other.spot.width) for other in kept):
            kept.append(thing)
    return kept
