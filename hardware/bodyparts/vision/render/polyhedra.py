"""The true shapes of numbered dice, in die widths. Seen from above, each spans as much as a cube's diagonal."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from bodyparts.vision.pixels import Array
from bodyparts.vision.render.solids import frames

SPAN = 1.35  # die widths from corner to corner, seen from above


@dataclass(frozen=True)
class Polyhedron:
    """Face 0 looks up, but for a d4, which lies on it."""

    normals: Array
    inradius: float
    corners: Array
    centres: Array  # of the largest circle in each face
    face_radius: float  # of that circle
    axes: Array  # for each face, rightwards and downwards as its numeral is read

    @property
    def edge(self) -> tuple[float, float]:
        """The bearing from the top face to its nearest neighbour, and the tilt at which both are equally high."""
        ups = self.normals * np.sign(self.normals[0, 2])
        x, y, z = ups[1 + ups[1:, 2].argmax()]
        return float(np.arctan2(y, x)), float(np.arccos(z) / 2)


def _normals(sides: int, squat: float) -> Array:
    if sides != 10:
        return frames(sides)[:, 2]
    normals = np.array([(np.cos(k * np.pi / 5), np.sin(k * np.pi / 5), squat * (-1) ** k) for k in range(10)])
    normals /= np.linalg.norm(normals[0])
    upright: Array = normals @ np.array([np.cross((0, 1, 0), normals[0]), (0, 1, 0), normals[0]]).T
    return upright


@cache
def polyhedron(sides: int, squat: float = 0.9) -> Polyhedron:
    """`squat` is for a d10: at 0.9 it is as tall as it is wide."""
    normals = _normals(sides, squat)
    trios = normals[np.array(list(combinations(range(sides), 3)))]
    meetings = np.linalg.inv(trios[abs(np.linalg.det(trios)) > 1e-6]).sum(axis=2)
    corners = np.unique(meetings[(meetings @ normals.T).max(axis=1) < 1 + 1e-6].round(6) + 0.0, axis=0)
    inradius = SPAN / 2 / np.hypot(corners[:, 0], corners[:, 1]).max()
    corners *= inradius
    centres, axes, radius = [], [], 0.0
    for normal in normals:
        own = corners[corners @ normal > inradius - 1e-4]
        own = own[np.argsort(np.arctan2(np.cross(own - own.mean(0), own[0]) @ normal, (own - own.mean(0)) @ own[0]))]
        edges = np.roll(own, -1, axis=0) - own
        inwards = np.cross(normal, edges / np.linalg.norm(edges, axis=1, keepdims=True))
        inwards *= np.sign(inwards[0] @ (own.mean(axis=0) - own[0]))
        # The point in the face that is equally far from every edge.
        system = np.vstack([np.column_stack([inwards, -np.ones(len(own))]), [*normal, 0]])
        *centre, radius = np.linalg.lstsq(system, [*(inwards * own).sum(axis=1), inradius], rcond=None)[0]
        # A numeral points at the furthest corner, but on a cube at an edge.
        down = inwards[0] if sides == 6 else centre - own[np.linalg.norm(own - centre, axis=1).round(4).argmax()]
        down /= np.linalg.norm(down)
        centres.append(centre)
        axes.append((np.cross(down, normal), down))
    return Polyhedron(normals, float(inradius), corners, np.array(centres), float(radius), np.array(axes))
