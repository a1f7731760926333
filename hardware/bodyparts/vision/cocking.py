"""Whether a pipped die lies flat, given that the lens looks straight down."""

import numpy as np

from bodyparts.vision.area import Axis
from bodyparts.vision.networks import Networks
from bodyparts.vision.pixels import Array, Kind, crop
from bodyparts.vision.sight import MAYBE_COCKED, Pipped

# Whatever its size, a flat die seems to tilt outwards by its offset from the lens's axis over the focal length.
# These bound the picture's width over that length, for a field of view from 41 to 74 degrees.
PERSPECTIVE = (0.75, 1.5)
COCKED_BEYOND = 0.19  # of tilt that perspective does not explain; about 11 degrees
WORTH_TURNING = 0.001  # odds. Below these, one view is enough, and quicker than four.


def cocked(networks: Networks, picture: Array, die: Pipped, axis: Axis) -> bool:
    """Whether its sides show otherwise than those of a flat die at that place."""
    if die.odds[Kind.COCKED] > MAYBE_COCKED:
        # Two faces may show almost equally. Their tilts are opposite, and the estimate between them looks flat.
        return True
    spot = die.spot
    offset = np.array([spot.x - axis.x, spot.y - axis.y]) / axis.span
    perspective = np.clip(offset @ die.tilt / (offset @ offset + 1e-9), *PERSPECTIVE)
    if np.linalg.norm(die.tilt - offset * perspective) > COCKED_BEYOND:
        return True
    # The finder may frame just one face of a cocked die. A wider look, away from that face, takes in the other.
    x, y = np.subtract((spot.x, spot.y), np.multiply(die.tilt, 0.3 * spot.width)).tolist()
    cut = crop(picture, x, y, 1.15 * spot.width)
    wider, _ = networks.classify(cut, views=1)
    if wider[0, Kind.COCKED] > WORTH_TURNING:
        wider, _ = networks.classify(cut)
    return bool(wider[:, Kind.COCKED].mean() > MAYBE_COCKED)
