"""Which of a die's faces is on top, and whether it lies flat."""

from dataclasses import replace

import numpy as np

from bodyparts.vision.networks import Spot
from bodyparts.vision.numbered.pose import Facet, Pose
from bodyparts.vision.pixels import Array
from bodyparts.vision.things import COCKED, COVERED, UNCLEAR, View

# The picture's width over the focal length. More slack would let a die that leans on a wall pass for a flat one.
LIVE_PERSPECTIVE = (0.85, 1.15)
# A photo may be cut from any part of a lens's picture, so its dice may lean outwards or not at all.
PHOTO_PERSPECTIVE = (0, 0.5)
# The degrees by which a top face may be off level, and by which it must beat the next face:
# under a lens that looks straight down, and in a photo.
LIVE_TILT, LIVE_LEAD = 12, 16
PHOTO_TILT, PHOTO_LEAD = {4: 32, 6: 32, 8: 27, 10: 22, 12: 25, 20: 17}, 10
D20_TOP = 0.545  # die widths above its centre
D4_POINT = 0.8  # edges above its base


def top_of(view: View, spot: Spot, pose: Pose, sides: int) -> tuple[Facet | None, str]:
    """The top face, if one can be made out, and any reason not to trust it."""
    rows, columns = view.picture.shape[:2]
    x, y, span = view.axis or (columns / 2, rows / 2, max(rows, columns))
    offset = np.array([spot.x - x, spot.y - y]) / span
    perspective = LIVE_PERSPECTIVE if view.axis else PHOTO_PERSPECTIVE
    ranked = sorted((_degrees_from_flat(facet, offset, perspective), n) for n, facet in enumerate(pose.facets))
    if not ranked or (sides == 4 and len(pose.corners) < 3):
        return None, UNCLEAR
    (off_level, index), (rival, _), *_ = [*ranked, (180, 0)]
    top = pose.facets[index]
    if top.hidden > 0.5:
        return None, COVERED
    tilt, lead = (LIVE_TILT, LIVE_LEAD) if view.axis else (PHOTO_TILT[sides], PHOTO_LEAD)
    if rival < off_level + lead or off_level > (2.5 if sides == 4 else 1.5) * tilt:
        return None, COCKED
    if view.axis and sides == 4:
        # Its point is often too faint to see, but stands over the middle of its base.
        base = pose.corners[:3]
        edge = np.hypot(*(base - np.roll(base, 1, axis=0)).T).mean()
        top = replace(top, centre=0.15 * top.centre + 0.85 * (base.mean(axis=0) + offset * D4_POINT * edge))
    if view.axis and sides == 20:
        # Its faces are so small that the geometry places the top one as well as the network does.
        expected = (np.array([spot.x, spot.y]) + offset * D20_TOP * spot.width + 0.5) * view.zoom - 0.5
        top = replace(top, centre=(top.centre + expected) / 2)
    return top, COCKED if off_level > tilt else "" if top.support > 0.5 else UNCLEAR


def _degrees_from_flat(facet: Facet, offset: Array, perspective: tuple[float, float]) -> float:
    """How far a face is from the top face of a flat die, at the likeliest perspective.

    `offset` leads from the lens's axis to the die, in picture widths.
    """
    normal = np.array([*facet.tilt, np.sqrt(max(0.01, 1 - facet.tilt @ facet.tilt))])
    flats = np.column_stack([np.outer(np.linspace(*perspective, 9), offset), np.ones(9)])
    cosines = flats @ normal / np.linalg.norm(flats, axis=1) / np.linalg.norm(normal)
    return float(np.degrees(np.arccos(min(1, cosines.max()))))
