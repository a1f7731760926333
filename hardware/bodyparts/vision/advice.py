"""What to mend in a camera's set-up, judged from one picture of the tray."""

import cv2
import numpy as np

from bodyparts.vision.area import Axis
from bodyparts.vision.cocking import cocked
from bodyparts.vision.networks import Networks
from bodyparts.vision.pixels import Array, Kind
from bodyparts.vision.sight import Pipped
from bodyparts.vision.things import COCKED, Sight

DARK = "Too dark. Check the tray light, or add a lamp."
GLARE = "Glare. Move or diffuse the lamp, or line the tray with something matt."
OUT_OF_FOCUS = "Out of focus. Refocus the lens, or move the camera further from the tray."
TOO_FAR = "Too far. Move the camera closer, until a die is at least 30 pixels wide."
SLANTED = "The dice look tilted. Point the camera straight down, and lay the dice flat."
NO_DICE = "Put a die or two in the tray to check the focus and the distance."


def advise(networks: Networks, tray: Array, sight: Sight, axis: Axis) -> list[str]:
    grey = cv2.cvtColor(tray, cv2.COLOR_BGR2GRAY)
    dice = [thing for thing in sight.things if thing.presence > 0.5]
    floor = grey.copy()
    for die in dice:
        # A white die may burn out and still be read.
        if die.face:
            cv2.circle(floor, (round(die.spot.x), round(die.spot.y)), round(die.spot.width), (0,), -1)
    brightest = np.percentile(grey[::2, ::2], 99.8)
    far = any(die.spot.width < 28 for die in dice)
    pipped = [die for die in dice if isinstance(die, Pipped)]
    tilted = any(die.doubt == COCKED for die in dice) or any(
        die.face and cocked(networks, tray, die, axis) for die in pipped
    )
    faults = {
        DARK: brightest < (60 if dice else 25),
        GLARE: (floor > 248).mean() > 0.01,
        OUT_OF_FOCUS: brightest >= 60 and any(die.kind == Kind.BLURRED for die in pipped),
        TOO_FAR: far,
        SLANTED: tilted and not far,
        NO_DICE: not dice,
    }
    return [advice for advice, applies in faults.items() if applies]
