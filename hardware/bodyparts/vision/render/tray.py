"""The robot's own tray, 140 x 100 mm and 200 mm below the camera, with dice thrown into it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array
from bodyparts.vision.render.die import Die, Light, draw, shadow
from bodyparts.vision.render.makes import Make
from bodyparts.vision.render.numbered import NumberedDie
from bodyparts.vision.render.paint import Sprite, hsv, noise, soften, spread, tint
from bodyparts.vision.render.polyhedra import polyhedron
from bodyparts.vision.render.solids import rotation
from bodyparts.vision.render.styles import Style

COLUMNS, ROWS = 640, 480
MM = 3.4  # pixels to a millimetre on the tray's floor
HEIGHT = 200 * MM
HALF = np.array([70, 50]) * MM
CENTRE = np.array([COLUMNS, ROWS]) / 2
CHUTE = CENTRE - (HALF[0] + 20, 0)
AnyDie = Die | NumberedDie


@dataclass(frozen=True)
class Conditions:
    exposure: float = 1
    unevenness: float = 0.1  # of the light across the tray
    cast: tuple[float, float, float] = (1, 1, 1)
    lamp: tuple[float, float] = (4, 1.1)  # bearing and elevation, in radians
    glare: float = 0
    focus: float = 0.6  # blur, in pixels
    noise: float = 2  # in grey levels
    shake: float = 0  # in pixels
    flicker: float = 0


@dataclass(frozen=True)
class Throw:
    """A die that leaves the chute at `start`, tumbles, perhaps spins on a corner, and ends as `rest`."""

    rest: AnyDie
    start: float
    tumble: float = 0.55
    spin: float = 0

    def settled(self, time: float) -> bool:
        return time >= self.start + self.tumble + self.spin

    def sprite(self, time: float, light: Light) -> tuple[AnyDie, Sprite]:
        if self.settled(time):
            return self.rest, _draw(self.rest, light)
        left = max(0, 1 - (time - self.start) / self.tumble)
        path = (self.rest.x, self.rest.y) - CHUTE
        x, y = (self.rest.x, self.rest.y) - path * left**2
        pose = rotation(3 * left**2, -9 * left**1.5, math.atan2(path[1], path[0])) @ self.rest.pose
        turning = 40 * left
        if self.spin:
            # It slows as it spins on a corner, and topples only at the very end.
            to_go = self.start + self.tumble + self.spin - time
            pose = rotation(9 * to_go**1.5) @ rotation(0, 0.955 * min(1, to_go / 0.15), 1) @ pose
            turning += 13 * to_go**0.5
        die = replace(self.rest, x=x, y=y, pose=pose, lean=_lean(x, y))
        travel = path * 2 * left / self.tumble / 60
        return die, _draw(die, light).smeared((travel[0], travel[1]), turning)


def _draw(die: AnyDie, light: Light) -> Sprite:
    return die.draw(light) if isinstance(die, NumberedDie) else draw(die, light)


def _lean(x: float, y: float) -> tuple[float, float]:
    return (x - CENTRE[0]) / HEIGHT, (y - CENTRE[1]) / HEIGHT


def _backdrop(rng: Generator) -> Array:
    shape = (ROWS, COLUMNS)
    wood = 1 + 0.07 * noise(rng, shape, 2.5, 40) + 0.06 * noise(rng, shape, 30, 12)
    canvas = tint(wood, hsv(0.075, 0.55, rng.uniform(0.35, 0.55)))
    felt = tint(
        1 + 0.07 * noise(rng, shape, 1.5), hsv(rng.uniform(0.35, 0.7), rng.uniform(0.1, 0.6), rng.uniform(0.12, 0.22))
    )
    for size, level in ((1.17, 0.3), (1.11, 0.1)):
        cv2.rectangle(
            canvas,
            (CENTRE - HALF * size).astype(int).tolist(),
            (CENTRE + HALF * size).astype(int).tolist(),
            (level,) * 3,
            -1,
        )
    (left, top), (right, bottom) = (CENTRE - HALF).astype(int), (CENTRE + HALF).astype(int)
    canvas[top:bottom, left:right] = felt[top:bottom, left:right]
    canvas[190:290, : left - 1] = 0.22
    return canvas


class Tray:
    """Its pictures are `zoom` times 640 x 480. Only numbered dice at rest are drawn that finely, to save time."""

    def __init__(self, rng: Generator, conditions: Conditions, zoom: int = 1) -> None:
        self._zoom = zoom
        self.luck = rng  # where dice land. Give it its own, and the landings do not depend on the pictures taken.
        self.throws: list[Throw] = []
        self.hand: Sprite | None = None
        self._rng, self._conditions = rng, conditions
        bearing, elevation = conditions.lamp
        lamp = np.array([math.cos(bearing), math.sin(bearing), math.tan(elevation)]) * math.cos(elevation)
        self._light = Light(lamp, 0.6, 0.1, conditions.glare * 0.4)
        shape = (ROWS, COLUMNS)
        self._backdrop = _backdrop(rng)
        if conditions.glare:
            x, y = CENTRE + rng.uniform(-0.6, 0.6, 2) * HALF
            spot = np.outer(
                np.exp(-(((np.arange(ROWS) - y) / 70) ** 2)), np.exp(-(((np.arange(COLUMNS) - x) / 90) ** 2))
            )
            self._backdrop += spread(spot * conditions.glare)
        field = np.exp(noise(rng, shape, 400) * conditions.unevenness)
        self._gain = tint(field / field.mean(), np.array(conditions.cast) * conditions.exposure * 255)
        self._grain = spread(noise(rng, (ROWS + 32, COLUMNS + 32), 1.3) * conditions.noise)
        self._resting: list[tuple[AnyDie, Sprite]] = []
        self._still: tuple[list[object], Array] | None = None
        self._fine: list[Sprite] = []

    def throw(self, style: Style | Make, face: int, start: float, millimetres: float = 16, tilt: float = 0) -> Throw:
        """Lands a die clear of the others. With a `tilt`, in radians, it leans on a wall."""
        rng, width = self.luck, millimetres * MM * HEIGHT / (HEIGHT - millimetres * MM / 2)
        room = HALF - width * 0.68
        for _ in range(200):
            offset, pose = rng.uniform(-room, room), rotation(rng.uniform(0, 7))
            if tilt:
                wall = int(rng.integers(3))
                inwards = (np.pi, np.pi / 2, -np.pi / 2)[wall]
                offset[min(wall, 1)] = (room[0], -room[1], room[1])[wall]
                yaw = inwards + rng.normal(0, 0.1)
                if isinstance(style, Make):
                    yaw += np.pi - polyhedron(style.sides, style.squat).edge[0]
                pose = rotation(yaw, tilt, inwards)
            x, y = CENTRE + offset
            if all(math.dist((x, y), (other.rest.x, other.rest.y)) > 1.3 * width for other in self.throws):
                break
        place = (face, x, y, width, pose, _lean(x, y))
        die = NumberedDie(style, *place) if isinstance(style, Make) else Die(style, *place)
        throw = Throw(die, start, rng.uniform(0.4, 0.7))
        self.throws = [*self.throws, throw]
        return throw

    def _sprite(self, throw: Throw, time: float) -> tuple[AnyDie, Sprite]:
        if not throw.settled(time) or (self.hand and isinstance(throw.rest, NumberedDie)):
            return throw.sprite(time, self._light)
        self._resting = [drawn for drawn in self._resting if any(drawn[0] is each.rest for each in self.throws)]
        if not any(die is throw.rest for die, _ in self._resting):
            fine = self._is_fine(throw, time)
            self._resting.append((throw.rest, self._finely(throw.rest)) if fine else throw.sprite(time, self._light))
        return next(drawn for drawn in self._resting if drawn[0] is throw.rest)

    def _is_fine(self, throw: Throw, time: float) -> bool:
        return self._zoom > 1 and isinstance(throw.rest, NumberedDie) and throw.settled(time) and not self.hand

    def _finely(self, die: AnyDie) -> Sprite:
        """A die at the picture's full size, as the lens blurs it and the lamp lights it."""
        zoom, pad = self._zoom, 8
        x, y = (np.array([die.x, die.y]) + 0.5) * zoom - 0.5
        sprite = _draw(replace(die, x=x, y=y, width=die.width * zoom), self._light)
        layers = np.pad(np.dstack([sprite.colour, sprite.alpha]), ((pad, pad), (pad, pad), (0, 0)))
        layers = soften(layers, self._conditions.focus * zoom)
        gain = self._gain[int(die.y), int(die.x)]
        return Sprite(sprite.left - pad, sprite.top - pad, layers[..., :3] * gain, layers[..., 3])

    def _compose(self, throws: Sequence[Throw], time: float) -> Array:
        canvas, self._fine = self._backdrop.copy(), []
        drawn = [self._sprite(throw, time) for throw in throws]
        for die, _ in drawn:
            if isinstance(die, NumberedDie):
                die.shadow(self._light, canvas)
            else:
                shadow(die, self._light, canvas)
        for throw, (_, sprite) in zip(throws, drawn, strict=True):
            if self._is_fine(throw, time):
                self._fine.append(sprite)
            else:
                sprite.paste(canvas)
        if self.hand:
            self.hand.paste(canvas)
        canvas *= self._gain
        return soften(canvas, self._conditions.focus)

    def picture(self, time: float) -> Array:
        throws = [throw for throw in self.throws if throw.start <= time]
        present: list[object] = [self.hand, *throws]
        if self._still and list(map(id, self._still[0])) == list(map(id, present)):
            canvas = self._still[1]
        else:
            canvas = self._compose(throws, time)
            self._still = (present, canvas) if all(throw.settled(time) for throw in throws) else None
        rng, conditions = self._rng, self._conditions
        x, y = rng.integers(32, size=2)
        grain = self._grain[y : y + ROWS, x : x + COLUMNS]
        flicker = 1 + rng.normal(0, conditions.flicker)
        picture = cv2.addWeighted(canvas, flicker, grain, 1, 0, dtype=cv2.CV_8U)
        if self._zoom > 1:
            picture = cv2.resize(picture, None, fx=self._zoom, fy=self._zoom)
        for sprite in self._fine:
            rows, columns = sprite.alpha.shape
            part = picture[sprite.top : sprite.top + rows, sprite.left : sprite.left + columns]
            alpha = spread(sprite.alpha)
            part[:] = np.clip(part * (1 - alpha) + sprite.colour * flicker + grain[:rows, :columns] * alpha, 0, 255)
        if not conditions.shake:
            return picture
        shift = np.column_stack([np.eye(2), rng.normal(0, conditions.shake, 2) * self._zoom])
        return cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
