"""Whether a die lies flat, given that the lens looks straight down on the point `axis`."""

from dataclasses import replace

import numpy as np

from bodyparts.vision.networks import Networks, cut_out
from bodyparts.vision.pixels import Array, Kind
from bodyparts.vision.sight import MAYBE_COCKED, Thing

# A flat die's top shifts outwards by its offset from the lens's axis over the lens's height.
# These bound a die's width over that height: 16 mm at 200 mm gives 0.087.
PERSPECTIVE = (0.06, 0.11)
COCKED_BEYOND = 0.19  # of tilt that perspective does not explain; about 11 degrees


def _leans(die: Thing, offset: Array) -> bool:
    if die.odds[Kind.COCKED] > MAYBE_COCKED:
        # Two faces may show almost equally. Their tilts are opposite, and the estimate between them looks flat.
        return True
    perspective = np.clip(offset @ die.tilt / (offset @ offset + 1e-6), *PERSPECTIVE)
    return bool(np.linalg.norm(die.tilt - offset * perspective) > COCKED_BEYOND)


def cocked(networks: Networks, picture: Array, die: Thing, axis: tuple[float, float]) -> bool:
    """Whether its sides show otherwise than those of a flat die at that place."""
    spot = die.spot
    offset = np.subtract((spot.x, spot.y), axis) / spot.width
    if _leans(die, offset):
        return True
    # The finder may frame just one face of a cocked die. A wider look, away from that face, takes in the other.
    x, y = np.subtract((spot.x, spot.y), np.multiply(die.tilt, 0.3 * spot.width)).tolist()
    wider = replace(spot, x=x, y=y, width=1.15 * spot.width)
    cut = cut_out(picture, wider)
    views, tilt = networks.classify(cut)
    return _leans(Thing(wider, views.mean(axis=0), tilt, cut), offset)
