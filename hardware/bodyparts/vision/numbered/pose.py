"""A die's shape, and where its faces are."""

from dataclasses import dataclass

import numpy as np

from bodyparts.vision.networks import Spot
from bodyparts.vision.numbered.networks import VIEWS, NumberedNetworks, log_odds, quarter_turns
from bodyparts.vision.numbered.pixels import CELL_CENTRES, POSE_CROP, POSE_WIDTHS, SIDES, Map, Shape, sample
from bodyparts.vision.pixels import Array

# Eight views in all: the quarter turns of an upright crop, and of one that is mirrored about a slanting line.
LOOKS = (np.eye(2), np.array([[1, 1], [1, -1]]) / 2**0.5)
QUARTERS = [np.linalg.matrix_power([[0, -1], [1, 0]], turns) for turns in range(VIEWS)]
SAME_PLACE = 0.17  # die widths within which votes are for one face
VOTES_FOR_A_FACE = 3  # cells that vote for a plain face, in each view


@dataclass(frozen=True)
class Facet:
    """One face, or the point of a d4."""

    centre: Array
    axes: Array  # of its crop
    tilt: Array  # its normal, across the line of sight
    support: float  # 1 if every view agrees that it is there
    hidden: float  # the odds that something lies over it


@dataclass(frozen=True)
class Pose:
    shapes: Array  # the odds of each
    facets: list[Facet]
    corners: Array  # of a d4's base, the best supported first


def _sigmoid(scores: Array) -> Array:
    odds: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return odds


def _votes(maps: Array, turn: Array, spot: Spot, kind: Map, d4: bool) -> Array:
    """A row for each cell that sees a place of that kind: weight, x, y, tilt, size, skew and hidden."""
    heat = _sigmoid(maps[kind])
    if d4:
        # It surely has a point and three corners, however faintly they show.
        heat /= heat.max() + 1e-9
    cells, reach = heat > 0.25, spot.width * POSE_WIDTHS / 2
    said = maps[:, cells]
    places = turn @ (CELL_CENTRES[:, cells] + said[Map.OFFSET : Map.TILT]) * reach + [[spot.x], [spot.y]]
    # A skew has no head or tail, so it turns twice as fast as the picture.
    (a, b), (c, d) = turn
    skews = np.array([[a * a - b * b, 2 * a * b], [a * c - b * d, a * d + b * c]]) @ said[Map.SKEW : Map.HIDDEN]
    tilts, sizes = turn @ said[Map.TILT : Map.SIZE], said[Map.SIZE] + np.log(reach)
    return np.vstack([heat[cells], places, tilts, sizes, skews, _sigmoid(said[Map.HIDDEN])]).T


def _gathered(votes: Array, width: float, views: int) -> list[Facet]:
    facets = []
    places = votes[:, 1] + 1j * votes[:, 2]
    apart, left = abs(places[:, None] - places) / (SAME_PLACE * width), np.ones(len(votes), bool)
    backing = np.maximum(1 - 2 * apart, 0) * votes[:, :1]
    while left.any():
        # Start where they are densest. A stray vote between two faces of a d20 is within reach of both.
        group = left & (apart[(backing[left].sum(axis=0) * left).argmax()] < 1)
        weights = votes[group, 0]
        x, y, tilt_x, tilt_y, size, along, diagonal, hidden = weights**2 @ votes[group, 1:] / (weights**2).sum()
        skew = np.hypot(along, diagonal) + 1e-9
        stretch = np.cosh(skew) * np.eye(2) + np.sinh(skew) / skew * np.array([[along, diagonal], [diagonal, -along]])
        support = weights.sum() / views / VOTES_FOR_A_FACE
        facets.append(Facet(np.array([x, y]), np.exp(size) * stretch, np.array([tilt_x, tilt_y]), support, hidden))
        left &= ~group
    return [facet for facet in facets if facet.support > 0.15]


def pose_of(networks: NumberedNetworks, picture: Array, spot: Spot, wanted: int) -> Pose:
    """What has other than the `wanted` sides gets no faces, and only one look if that is plain."""
    views: list[tuple[Array, Array]] = []
    shape, no_corners = SIDES.index(wanted), np.empty((0, 2))
    for look in LOOKS:
        cut = sample(picture, np.array([spot.x, spot.y]), look * spot.width * POSE_WIDTHS / 2, POSE_CROP)
        views += zip(networks.maps(quarter_turns(cut)), look @ QUARTERS, strict=True)
        shapes = np.exp(log_odds(np.array([maps[Map.SHAPE :].mean(axis=(1, 2)) for maps, _ in views]))).mean(axis=0)
        if shapes[shape] < 0.1:
            break
    if shapes[: Shape.NOTHING].argmax() != shape:
        return Pose(shapes, [], no_corners)

    def found(kind: Map) -> list[Facet]:
        votes = [_votes(maps, turn, spot, kind, d4=wanted == 4) for maps, turn in views]
        return _gathered(np.vstack(votes), spot.width, len(views))

    if wanted == 4:
        return Pose(shapes, found(Map.FACE)[:1], np.array([corner.centre for corner in found(Map.CORNER)]))
    return Pose(shapes, found(Map.FACE), no_corners)
