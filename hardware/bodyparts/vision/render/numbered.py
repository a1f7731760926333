"""One numbered die, ray-cast from a lens that may be near."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array
from bodyparts.vision.render.die import Light
from bodyparts.vision.render.makes import Make
from bodyparts.vision.render.numerals import EXTENT, TEXELS, face_field
from bodyparts.vision.render.paint import Sprite, mix, noise, soften, spread, tint
from bodyparts.vision.render.polyhedra import Polyhedron, polyhedron


@dataclass(frozen=True)
class NumberedDie:
    make: Make
    face: int
    x: float
    y: float
    width: float
    pose: Array
    lean: tuple[float, float] = (0, 0)  # its offset from the lens's axis, over the lens's height
    stretch: Array = field(default_factory=lambda: np.eye(2))
    distance: float = 12  # the lens's height, in die widths

    @cached_property
    def solid(self) -> Polyhedron:
        return polyhedron(self.make.sides, self.make.squat)

    @cached_property
    def values(self) -> list[int]:
        """The number on each face. A d4 that lies on a face shows that face's number."""
        sides, rng = self.make.sides, np.random.default_rng([self.make.seed, self.face])
        return [self.face, *rng.permutation([value for value in range(1, sides + 1) if value != self.face]).tolist()]

    @property
    def eye(self) -> Array:
        return np.array([-self.lean[0] * self.distance, -self.lean[1] * self.distance, self.distance])

    def project(self, points: Array) -> Array:
        """From die widths about its centre, before it is posed, to the picture's pixels."""
        eye = self.eye
        rays = points @ self.pose.T - eye
        flat = eye[:2] - rays[..., :2] * eye[2] / rays[..., 2:]
        pixels: Array = flat @ self.stretch.T * self.width + (self.x, self.y)
        return pixels

    def shadow(self, light: Light, canvas: Array) -> None:
        corners = self.solid.corners @ self.pose.T * (1 - self.make.blunt / 2)
        cast = corners - np.outer(corners[:, 2] - corners[:, 2].min(), light.direction / light.direction[2])
        outline, sigma = self.project(cast @ self.pose), light.softness * self.width
        left, top = (outline.min(axis=0) - 2.5 * sigma - 1).astype(int)
        right, bottom = (outline.max(axis=0) + 2.5 * sigma + 2).astype(int)
        mask = np.zeros((bottom - top, right - left), np.uint8)
        cv2.fillConvexPoly(mask, cv2.convexHull((outline - (left, top)).astype(np.int32)), (255,), cv2.LINE_AA)
        alpha = soften(mask.astype(np.float32), sigma) * np.float32((1 - light.ambient) / 255)
        # A clear die throws a pool of its own colour.
        Sprite(left, top, tint(alpha, self.make.body * 0.5 * self.make.clear), alpha).paste(canvas)

    def draw(self, light: Light) -> Sprite:
        outline = self.project(self.solid.corners)
        left, top = np.floor(outline.min(axis=0)).astype(int).tolist()
        side = int(np.ptp(outline, axis=0).max()) + 3
        rng = np.random.default_rng([self.make.seed, self.face, 1])
        hit = _Hit(self, left, top, side)
        ink, colour = _painted(self, hit, rng)
        shade, shine = _lit(self, hit, ink, light, rng)
        return Sprite(left, top, colour * spread(shade * hit.cover) + spread(shine * hit.cover), hit.cover)


def _least(rows: Array) -> tuple[Array, Array]:
    """The least value in each column, and its row. `argmin` is slow along this axis."""
    least, index = rows.min(axis=0), np.zeros(rows.shape[1], np.intp)
    for number, row in enumerate(rows[1:], 1):
        np.copyto(index, number, where=row == least)
    return least, index


class _Hit:
    """Where each pixel's ray enters and leaves the die, in the die's own coordinates."""

    def __init__(self, die: NumberedDie, left: int, top: int, side: int) -> None:
        solid, self.shape = die.solid, (side, side)
        self.eye = eye = (die.eye @ die.pose).astype(np.float32)
        rows, columns = np.indices(self.shape, np.float32).reshape(2, -1)
        unproject = (die.pose.T[:, :2] @ np.linalg.inv(die.stretch) / die.width).astype(np.float32)
        origins = unproject @ np.array([columns + float(left - die.x), rows + float(top - die.y)])
        rays, normals = origins - eye[:, None], solid.normals.astype(np.float32)
        heights = normals @ eye - solid.inradius
        heights[abs(heights) < 1e-2] = -1e-2
        self.front, self.back = np.flatnonzero(heights > 0), np.flatnonzero(heights < 0)
        nearness = (normals / -heights[:, None]) @ rays
        (entry, self.face), (leaving, self.far_face) = _least(nearness[self.front]), _least(-nearness[self.back])
        near, far = 1 / np.maximum(entry, 0.1), 1 / np.maximum(-leaving, 0.1)
        self.far_points = eye[:, None] + rays * far
        # A sphere wears off the corners.
        ball, length = np.linalg.norm(solid.corners, axis=1).max() * (1 - die.make.blunt), (rays * rays).sum(axis=0)
        middle = -(eye @ rays) / length
        half = np.sqrt(np.maximum(middle * middle - float(eye @ eye - ball**2) / length, 0))
        near, far = np.maximum(near, middle - half), np.minimum(far, middle + half)
        self.depth = np.maximum((far - near) * die.distance, 0).reshape(self.shape)
        self.cover = np.minimum(self.depth * float(die.width * 0.3), 1)
        self.points = eye[:, None] + rays * near
        # How far each point lies beyond each face's plane, which is 0 for its own face.
        self.beyond = normals @ self.points - solid.inradius
        self.worn = np.clip((np.sqrt((self.points * self.points).sum(axis=0)) - float(ball) + 0.02) * 12, 0, 0.25)


def _corner_values(die: NumberedDie, face: int) -> list[int]:
    """A d4's corner has the number of the face opposite it."""
    right, down = die.solid.axes[face]
    others = [other for other in range(4) if other != face]
    bearings = [np.arctan2(-die.solid.normals[other] @ right, die.solid.normals[other] @ down) for other in others]
    return [die.values[others[index]] for index in np.argsort(np.mod(np.add(bearings, 0.1), 2 * np.pi))]


def _on_faces(die: NumberedDie, faces: Array, index: Array, points: Array) -> tuple[Array, Array]:
    """Where points lie on their faces, in radii of the largest circle in one."""
    axes = die.solid.axes[faces] / die.solid.face_radius
    offsets = -(axes * die.solid.centres[faces, None]).sum(axis=2, keepdims=True)
    places = axes.reshape(-1, 3).astype(np.float32) @ points + offsets.reshape(-1, 1).astype(np.float32)
    first = index * (2 * len(index)) + np.arange(len(index))
    return places.take(first), places.take(first + len(index))


def _painted(die: NumberedDie, hit: _Hit, rng: Generator) -> tuple[Array, Array]:
    """The ink's mask, and the colour of ink and body together."""
    make, shape, width = die.make, hit.shape, die.width
    extent = EXTENT[make.sides]
    values = [_corner_values(die, int(face)) if make.sides == 4 else [die.values[face]] for face in hit.front]
    atlas = np.hstack([face_field(make.lettering, make.sides, each) for each in values])

    def field_at(u: Array, v: Array, tile: Array) -> Array:
        x, y = (np.clip((each / (2 * extent) + 0.5) * TEXELS - 0.5, 0, TEXELS - 1) for each in (u, v))
        x += (tile * TEXELS).astype(np.float32)
        texels = cv2.remap(atlas, x.reshape(shape), y.reshape(shape), cv2.INTER_LINEAR)
        return texels * float(2 * extent * die.solid.face_radius * width)

    u, v = _on_faces(die, hit.front, hit.face, hit.points)
    # A face that is seen aslant has softer edges to its ink, or it would alias.
    facing = np.sqrt(np.maximum(die.solid.normals[hit.front] @ hit.eye / np.linalg.norm(hit.eye), 0.05))
    ink = np.clip(field_at(u, v, hit.face) * facing.astype(np.float32)[hit.face].reshape(shape) + 0.5, 0, 1)
    if make.ornament and make.sides != 4:
        scrolls = np.clip(1.5 - abs(noise(rng, shape, width / 18)) * 4, 0, 1)
        ink = np.maximum(ink, scrolls * (u * u + v * v > 0.95).reshape(shape) * float(make.ornament))
    if make.border:
        edges = np.clip(hit.beyond * float(width) + float(make.border * width), 0, 1).sum(axis=0)
        ink = np.maximum(
            ink, np.clip(edges - min(1, float(make.border * width)), 0, 1).reshape(shape) * rng.uniform(0.4, 1)
        )

    colour = tint(np.ones(shape, np.float32), make.body)
    if make.marbling:
        veins = noise(rng, shape, width * rng.uniform(0.12, 0.6), rng.uniform(1, 3))
        if rng.random() < 0.6:
            veins = np.sin(veins * rng.uniform(1.5, 5) + noise(rng, shape, width / 8) * 0.5)
        colour = mix(colour, make.vein, np.clip(veins * rng.uniform(0.3, 1) + 0.35, 0, 1) * float(make.marbling))
    if make.speckle:
        for fleck in (make.vein, make.body * rng.uniform(0.1, 0.7)):
            flecks = noise(rng, shape, max(1.0, width * rng.uniform(0.015, 0.05))) - rng.uniform(0.2, 1.5)
            colour = mix(colour, fleck, np.clip(flecks * 2, 0, 1) * float(make.speckle))
    if make.clear:
        # The far faces show through as patches of light and shade, with their numerals back to front.
        patches = rng.normal(0, 0.3, len(hit.back)).astype(np.float32)[hit.far_face].reshape(shape)
        glow = soften(patches, width * 0.015) + 0.6 * np.exp(-3 * hit.depth) + 0.15 * noise(rng, shape, width / 6)
        colour = colour * spread(np.maximum(1 + glow * float(make.clear), 0.1)) + spread(np.maximum(glow, 0) * 0.12)
        far_u, far_v = _on_faces(die, hit.back, hit.far_face, hit.far_points + rng.normal(0, 0.1, (3, 1)).astype("f"))
        ghost = np.clip(field_at(far_u, far_v, (hit.far_face + 1) % len(values)) + 0.5, 0, 1)
        colour = mix(colour, make.ink, soften(ghost, width * rng.uniform(0.005, 0.03)) * float(make.clear * 0.4))
    if make.glitter:
        sparks = noise(rng, shape, max(1.0, width * rng.uniform(0.01, 0.025))) - rng.uniform(0.8, 1.8)
        colour += spread(np.clip(sparks, 0, 1) * float(make.glitter))
    worn = np.clip(1 - float(make.wear) * (1 + noise(rng, shape, width / 12)), 0.3, 1)
    return ink, mix(colour, make.ink, ink * worn)


def _lit(die: NumberedDie, hit: _Hit, ink: Array, light: Light, rng: Generator) -> tuple[Array, Array]:
    """What multiplies each pixel's colour, and the white that is added to it."""
    make, shape, flats = die.make, hit.shape, die.solid.normals.astype(np.float32)
    # Near an edge the faces' normals are blended, which rounds it.
    normals = flats.T @ np.maximum(hit.beyond + max(make.bevel, 0.8 / die.width), 0) + hit.points * (hit.worn + 1e-4)
    normals /= np.sqrt((normals * normals).sum(axis=0)) + 1e-9
    lamp, up = (light.direction @ die.pose).astype(np.float32), die.pose[2].astype(np.float32) @ normals
    lit = np.maximum(lamp @ normals, 0) / max(float(light.direction[2]), 0.6)
    shade = float(light.ambient) * (0.7 + 0.3 * up) + float(1 - light.ambient) * lit
    shade = (shade * (1 - float(light.frontal) * (1 - np.maximum(up, 0) ** 2))).reshape(shape)
    groove = soften(ink, die.width * 0.012)
    across, down = (float(each * make.relief * die.width * 0.006) for each in light.direction[:2])
    slope = cv2.Sobel(groove, cv2.CV_32F, 1, 0) * across + cv2.Sobel(groove, cv2.CV_32F, 0, 1) * down
    shade *= np.clip(1 + slope, 0.4, 1.6)

    sight = hit.eye / np.linalg.norm(hit.eye)
    halfway = (lamp + sight) / np.linalg.norm(lamp + sight)
    curved = np.clip(100 - (flats[hit.front] @ normals).max(axis=0) * 100, 0, 1)
    shine = (np.maximum(halfway @ normals, 0.5) ** 30 * (0.12 + 0.88 * curved)).reshape(shape) * float(make.gloss)
    # Each face mirrors its own part of the room, and the one that faces the lamp mirrors that.
    mirrored = rng.random(len(hit.front)) ** 4 * 0.2 * make.gloss
    mirrored[(flats[hit.front] @ (halfway if rng.random() < 0.5 else sight)).argmax()] += light.sheen
    veil = np.clip(0.7 + rng.uniform(0.05, 0.4) * noise(rng, shape, die.width * 0.5), 0, 1.4)
    shine += (mirrored.astype(np.float32)[hit.face] * (1 - curved)).reshape(shape) * veil * (1 - 0.6 * ink)
    return shade, shine + np.maximum(slope, 0) * float(0.25 * make.gloss)
