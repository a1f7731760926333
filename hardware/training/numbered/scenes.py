"""Labelled scenes of numbered dice: `python -m training.numbered.scenes FONTS FOLDER FIRST LAST`."""

import math
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.numbered.pixels import REACH, SIDES, Shape
from bodyparts.vision.pixels import Array, turning
from bodyparts.vision.render.die import Die, Light, draw, shadow
from bodyparts.vision.render.makes import Make, any_make
from bodyparts.vision.render.numbered import NumberedDie
from bodyparts.vision.render.paint import any_colour, hsv, mix, noise, soften, spread, tint
from bodyparts.vision.render.solids import rotation
from bodyparts.vision.render.styles import any_style
from bodyparts.vision.render.surfaces import hand, outline, trinket
from training.numbered.fonts import Fonts
from training.scenes import SIDE, felt, film, photograph, table

SCENES = 1000  # to a shard
SHARES = (0.19, 0.09, 0.1, 0.14, 0.14, 0.34)  # of each shape
FACES = 6  # labelled on each die, from the one that faces the lens most
# A face: its crop, its tilt, the cosine of that, its number or 0 for no numeral, and the share of it that is hidden.
# A d4 has its point for a first face, and the corners of its base for the next three.
FACE = np.dtype(
    [("centre", "f", 2), ("axes", "f", (2, 2)), ("tilt", "f", 2), ("facing", "f"), ("value", "i"), ("hidden", "f")]
)
LABEL = np.dtype([("scene", "i"), ("centre", "f", 2), ("width", "f"), ("shape", "i"), ("faces", FACE, FACES)])


def _make(rng: Generator, fonts: Fonts, sides: int) -> Make:
    font = fonts.any(rng) if rng.random() < 0.97 else None
    make = any_make(rng, sides, font, contrast=rng.choice([0.13, 0.2, 0.3, 0.3]))
    if sides == 4:
        # Makers differ most in where a d4's numerals sit.
        height, drop = make.lettering.height * rng.uniform(1, 1.12), rng.normal(-0.05, 0.1)
        make = replace(make, lettering=replace(make.lettering, height=height, drop=drop))
    if sides == 10 and rng.random() < 0.07:
        turn = float(rng.choice([0, np.pi / 2, -np.pi / 2]))
        return replace(make, lettering=replace(make.lettering, tens=True, turn=turn, height=rng.uniform(0.85, 1.25)))
    share = rng.choice([0, 0.1, 1], p=[0.8, 0.12, 0.08])
    emblems = {value: fonts.emblem(rng) for value in range(1, sides + 1) if rng.random() < share}
    return replace(make, lettering=replace(make.lettering, emblems=emblems))


def _hidden(points: Array, covered: Array) -> float:
    x, y = points.round().astype(int).T
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    return float(1 - (covered[y[inside], x[inside]] < 0.5).sum() / len(x))


def _faces(die: NumberedDie, covered: Array) -> Array:
    solid, lettering, sides = die.solid, die.make.lettering, die.make.sides
    sight = die.eye / np.linalg.norm(die.eye)
    normals = solid.normals @ die.pose.T * (-1 if sides == 4 else 1)
    facing = normals @ sight
    # The normals, once the line of sight has been turned to the vertical.
    tilts = normals[:, :2] - np.outer((facing + normals[:, 2]) / (1 + sight[2]), sight[:2])
    grid = np.indices((5, 5)).reshape(2, -1).T / 4 - 0.5
    faces = np.zeros(FACES, FACE)
    for label, index in zip(faces, np.argsort(-facing), strict=False):
        value = die.values[index]
        if sides == 4:
            centre, axes = die.project(-3 * solid.inradius * solid.normals[index]), np.eye(2) * die.width / 2
        else:
            centre, steps = die.project(solid.centres[index]), solid.axes[index] * solid.face_radius * REACH[sides]
            axes = (die.project(solid.centres[index] + steps) - die.project(solid.centres[index] - steps)).T / 2
        label["centre"], label["axes"], label["tilt"], label["facing"] = centre, axes, tilts[index], facing[index]
        # A percentile die's 10 is what some d10s show.
        label["value"] = 0 if value in lettering.emblems or lettering.tens else value
        label["value"] = 10 if lettering.tens and value == 1 else label["value"]
        label["hidden"] = _hidden(centre + grid @ axes.T * 1.1, covered)
    return faces


def _places(rng: Generator, width: float) -> list[Array]:
    places: list[Array] = []
    wanted = rng.choice([1, 9, 9, 9, 9])
    edge = 0.62 * width if rng.random() < 0.9 else 0.15 * width
    for centre in rng.uniform(edge, SIDE - edge, (80, 2)):
        if len(places) < wanted and all(math.dist(centre, other) > 1.2 * width for other in places):
            places.append(centre)
    return places


def _ground(rng: Generator, tower: bool) -> Array:
    if tower:
        return felt(rng)
    if rng.random() < 0.7:
        return table(rng, 50)
    # Paper, card or creased cloth.
    colour = hsv(rng.random(), rng.random() ** 3, rng.uniform(0.4, 1))
    creases = np.tanh(noise(rng, (SIDE, SIDE), rng.uniform(15, 60), 3) * 3) * rng.uniform(0, 0.4) ** 2
    return tint(1 + creases + noise(rng, (SIDE, SIDE), 1.3) * rng.uniform(0, 0.06), colour)


def scene(fonts: Fonts, seed: int, number: int) -> tuple[Array, Array, Array]:
    """A picture, a label for each thing in it, and a mask of the hand in it at a quarter of the size."""
    rng = np.random.default_rng([seed, number, 20])
    tower = rng.random() < 0.38
    width = rng.uniform(46 if tower else 36, 76)
    canvas = _ground(rng, tower)
    bearing, height = rng.uniform(0, 7), rng.uniform(0.5, 1.55)
    lamp = np.array([np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height)])
    softness = 0.01 + 0.2 * rng.random() ** 1.5
    light = Light(lamp, rng.uniform(0.2, 0.95), softness, frontal=max(0, rng.uniform(-1.5, 0.7)))
    squash = np.exp(rng.normal(0, 0.07)) if rng.random() < 0.3 and not tower else 1
    stretch = turning(bearing * 3) @ np.diag([squash, 1 / squash]) @ turning(-bearing * 3)

    dice: list[NumberedDie] = []
    others, sprites = [], []
    for x, y in _places(rng, width) if rng.random() < 0.97 else []:
        lean = rng.uniform(-0.33, 0.33, 2) if tower else rng.normal(0, rng.choice([0.08, 0.2]), 2)
        tilt = rng.uniform(0.1, 0.7) if rng.random() < 0.2 else 0
        pose, size = rotation(rng.uniform(0, 7), tilt, rng.uniform(0, 7)), width * rng.uniform(0.9, 1.05)
        lit, kind = replace(light, sheen=rng.uniform(0.05, 0.55) if rng.random() < 0.16 else 0), rng.random()
        if kind < 0.035:
            trinket(rng, x, y, size).paste(canvas)
            others.append((x, y, size, Shape.NOTHING))
        elif kind < 0.075:
            pipped = Die(any_style(rng), int(rng.integers(1, 7)), x, y, size * 0.95, pose, (lean[0], lean[1]), stretch)
            shadow(pipped, light, canvas)
            sprites.append(draw(pipped, lit))
            others.append((x, y, pipped.width, Shape.PIPPED))
        else:
            sides = int(rng.choice(SIDES, p=SHARES))
            # Sixes and nines are the easiest to mistake.
            face = int(rng.choice([6, 9]) if sides > 8 and rng.random() < 0.08 else rng.integers(sides) + 1)
            distance = 12 if tower else np.exp(rng.uniform(np.log(4), np.log(30)))
            make = _make(rng, fonts, sides)
            if not tower and not dice and rng.random() < 0.1:
                # A table of the die's own colour leaves little but its numerals and its shadow.
                canvas = mix(canvas, make.body * rng.uniform(0.7, 1.1), np.full((SIDE, SIDE), 0.85, np.float32))
            dice.append(NumberedDie(make, face, x, y, size, pose, (lean[0], lean[1]), stretch, distance))
            dice[-1].shadow(light, canvas)
            sprites.append(dice[-1].draw(lit))
            if rng.random() < 0.03:
                travel = rng.normal(0, 0.035, 2) * size
                sprites[-1] = sprites[-1].smeared((travel[0], travel[1]), 0)
    for sprite in sprites:
        sprite.paste(canvas)

    covered, skin = np.zeros((2, SIDE, SIDE), np.float32)
    if rng.random() < 0.06:
        x, y = rng.uniform(30, SIDE - 30, 2)
        fingers = hand(rng, canvas.shape, (x, y), rng.uniform(18, 60))
        canvas *= spread(1 - soften(fingers.alpha, 9) * rng.uniform(0, 0.6))
        fingers.paste(canvas)
        covered = skin = fingers.alpha
    elif rng.random() < 0.07:
        covered = outline(rng, SIDE, rng.uniform(50, 130))
        canvas = mix(canvas, any_colour(rng), covered)

    labels = np.zeros(len(dice) + len(others), LABEL)
    labels["scene"] = number
    for label, die in zip(labels, dice, strict=False):
        label["centre"], label["width"], label["shape"] = (die.x, die.y), die.width, SIDES.index(die.make.sides)
        label["faces"] = _faces(die, covered)
    for label, (x, y, size, shape) in zip(labels[len(dice) :], others, strict=True):
        label["centre"], label["width"], label["shape"] = (x, y), size, shape
        label["faces"]["hidden"] = _hidden(np.array([[x, y]]), covered)
    if tower:
        picture = film(rng, canvas, width * rng.uniform(0.005, 0.026))
    else:
        picture = photograph(rng, canvas, 0.35 + 0.02 * width * rng.random() ** 2.5)
    small = cv2.resize(skin, (SIDE // 4, SIDE // 4), interpolation=cv2.INTER_AREA)
    return picture, labels, (small * 255).astype(np.uint8)


def render(fonts: Fonts, folder: Path, seed: int) -> None:
    pictures, labels, hands = zip(*(scene(fonts, seed, number) for number in range(SCENES)), strict=True)
    # The labels go last, since training takes them as the sign of a whole shard.
    for name, array in (("pictures", pictures), ("hands", hands), ("labels", np.concatenate(labels))):
        np.save(folder / f"{seed:03}-{name}.npy", np.asarray(array))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    Path(sys.argv[2]).mkdir(exist_ok=True)
    for shard in range(int(sys.argv[3]), int(sys.argv[4]) + 1):
        render(Fonts(Path(sys.argv[1])), Path(sys.argv[2]), shard)
