"""Labelled scenes for training: any dice on any table, in any light, through any camera."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.pixels import Array, Kind, turning
from bodyparts.vision.render.die import Die, Light, draw, shadow
from bodyparts.vision.render.paint import any_colour, hsv, mix, noise, soften, spread, tint
from bodyparts.vision.render.solids import rotation
from bodyparts.vision.render.styles import Style, any_style
from bodyparts.vision.render.surfaces import hand, lettering, outline, surface, trinket

SIDE = 192
# Rows of labels to a scene: x, y, width, kind, tilt x, tilt y, and a bit for each answer that is not wrong.
# An unused row has no width.
MOST = 12


def table(rng: Generator, width: float) -> Array:
    canvas = surface(rng, SIDE)
    if rng.random() < 0.3:
        mask = spread(outline(rng, SIDE, rng.uniform(100, 300)))
        canvas += (surface(rng, SIDE) - canvas) * mask
    for _ in range(rng.choice([0, 0, 1, 2, 5])):
        mask = soften(outline(rng, SIDE, width * rng.uniform(0.3, 6)), rng.uniform(0, 1.5))
        canvas = mix(canvas, any_colour(rng), mask * rng.uniform(0.3, 1))
    if rng.random() < 0.15:
        glare = np.clip(noise(rng, canvas.shape, rng.uniform(30, 90)) - 0.5, 0, 1)
        sparkle = np.clip(1 + noise(rng, canvas.shape, rng.uniform(1, 5), rng.uniform(1, 6)) * rng.random(), 0, 2)
        canvas += spread(glare * sparkle)
    if rng.random() < 0.08:
        canvas = mix(canvas, any_colour(rng), lettering(rng, SIDE, width) * rng.uniform(0.3, 1))
    if rng.random() < 0.08:
        # A lamp's reflection in a glossy table.
        distance = np.hypot(*(np.indices((SIDE, SIDE)) - rng.uniform(0, SIDE, (2, 1, 1))))
        canvas += spread(rng.uniform(0.3, 1.2) / (1 + (distance / width / rng.uniform(0.1, 0.6)) ** 2))
    return canvas


def _places(rng: Generator, width: float) -> list[tuple[Array, float]]:
    """Centres and yaws. Some dice lie flush against another, which is the hardest way to touch."""
    places: list[tuple[Array, float]] = []
    wanted = rng.choice([1, 3, 8, MOST, MOST, MOST])
    for _ in range(60):
        if len(places) == wanted:
            break
        centre, turn, room = rng.uniform(0.35 * width, SIDE - 0.35 * width, 2), rng.uniform(0, 7), 1.25
        if places and rng.random() < 0.12:
            beside, yaw = places[rng.integers(len(places))]
            step = turning(yaw + rng.integers(4) * np.pi / 2) @ (rng.uniform(1.02, 1.1), rng.normal(0, 0.25))
            centre, turn, room = beside + step * width, yaw + rng.normal(0, 0.06), 1.01
        clear = all(math.dist(centre, other) > room * width for other, _ in places)
        if clear and centre.min() > 0 and centre.max() < SIDE:
            places.append((centre, turn))
    return places


def _label(die: Die, blur: float, covered: Array) -> list[float]:
    """`blur` is 1 where a die starts to be too blurred, and `covered` masks what lies over the dice."""
    faces = die.faces()
    areas = faces[:, 2] @ die.eye()
    second, first = np.argsort(areas)[-2:]
    along, across, normal = faces[first]
    steps = np.linspace(-0.33, 0.33, 5)
    x, y = die.project(normal / 2 + steps[:, None, None] * along + steps[:, None] * across).T.astype(int)
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    hidden = 1 - (covered[y[inside], x[inside]] < 0.5).sum() / x.size
    steep = areas[second] / areas[first]
    if hidden > 0.85:
        return nothing(die.x, die.y, die.width)
    # Each doubt has a level from which it is a fair answer, and one from which the face no longer is.
    doubts = {
        Kind.COVERED: (hidden, 0.05, 0.22),
        Kind.BLURRED: (blur, 1, 1.5),
        Kind.NOT_PIPPED: (die.style.numbered, 0, 0),
        Kind.COCKED: (steep, 0.52, 0.68),
    }
    kind = next((doubt for doubt, (level, _, sure) in doubts.items() if level > sure), die.values()[first])
    fair = {kind, *(doubt for doubt, (level, start, _) in doubts.items() if level > start)}
    tilt = (die.project(normal) - (die.x, die.y)) / die.width
    return [die.x, die.y, die.width, kind, *tilt, sum(1 << answer for answer in fair)]


def nothing(x: float, y: float, width: float) -> list[float]:
    return [x, y, width, Kind.NOTHING, 0, 0, 1 << Kind.NOTHING]


def photograph(rng: Generator, canvas: Array, focus: float) -> Array:
    gain = np.exp(noise(rng, canvas.shape, rng.uniform(60, 200)) * rng.uniform(0, 0.45))
    if rng.random() < 0.25:
        gain *= 1 - soften(outline(rng, SIDE, rng.uniform(60, 250)), rng.uniform(1, 10)) * rng.uniform(0.2, 0.7)
    exposure = rng.uniform(0.15, 0.5) if rng.random() < 0.1 else rng.uniform(0.65, 1.3)
    gain /= gain.mean()
    # A camera's automatic exposure lifts a dark scene.
    gain *= np.clip(0.8 / (canvas[::4, ::4].max() + 0.05), 1, 2.5)
    canvas = np.maximum(canvas, 0) ** np.float32(rng.choice([1, 0.75]))
    canvas = soften(canvas * tint(gain, exposure * np.exp(rng.normal(0, 0.08, 3))), focus)
    canvas += spread(noise(rng, canvas.shape, rng.uniform(1, 2)) * (0.035 * rng.random() ** 2 * exposure**0.5))
    if rng.random() < 0.3:
        canvas += (canvas - soften(canvas, rng.uniform(1, 2.5))) * rng.uniform(0.3, 1.5)
    curve = (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.25)) * rng.uniform(0.8, 1.1) + rng.normal(
        0, 0.03
    ) * exposure
    picture = cv2.LUT(
        cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255), np.clip(curve * 255, 0, 255).astype(np.uint8)
    )
    if rng.random() < 0.25:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.6:
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(30, 95))])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture


def felt(rng: Generator) -> Array:
    colour = hsv(rng.random(), rng.uniform(0, 0.7), rng.uniform(0.08, 0.3))
    glare = np.clip(noise(rng, (SIDE, SIDE), 120), 0, 1) * rng.choice([0, 0, 0, 0.2, 0.5])
    cloth: Array = tint(1 + 0.07 * noise(rng, (SIDE, SIDE), 1.5), colour) + spread(glare.astype(np.float32))
    return cloth


def film(rng: Generator, canvas: Array, focus: float) -> Array:
    """A raw frame of video at a fixed exposure, which may be far too low."""
    exposure = np.exp(rng.uniform(np.log(0.25), np.log(1.3)) + rng.normal(0, 0.1, 3))
    lit = soften(canvas * (exposure * 255).astype(np.float32), focus)
    grainy: Array = lit + spread(noise(rng, canvas.shape, 1.2) * rng.uniform(1, 5))
    return np.clip(grainy, 0, 255).astype(np.uint8)


def _make(rng: Generator, usual: Style) -> tuple[Style, int]:
    if rng.random() < 0.13:
        sides = int(rng.choice([6, 6, 6, 6, 4, 8, 10, 12, 20]))
        face = 1 if rng.random() < 0.15 else int(rng.integers(sides)) + 1
        return any_style(rng, sides, numbered=True), face
    # Some colours that differ plainly to the eye are close in a grey picture.
    style = usual if rng.random() < 0.25 else any_style(rng, contrast=rng.choice([0.1, 0.16, 0.3, 0.3]))
    # Sixes are laid out in more ways than the other faces.
    return style, min(6, int(rng.integers(1, 8)))


def scene(seed: int, number: int) -> tuple[Array, Array, Array]:
    """A picture, its labels, and a mask of the hand in it at a quarter of the size."""
    rng = np.random.default_rng([seed, number])
    # Close-ups show that a pip is not a die.
    width = rng.uniform(70, 150) if rng.random() < 0.06 else np.exp(rng.uniform(np.log(20), np.log(54)))
    # A tower's tray is dark, and the lens is so near that the dice at its walls are seen well aslant.
    tower = 30 < width < 54 and rng.random() < 0.4
    canvas = felt(rng) if tower else table(rng, min(width, 50))
    bearing, height = rng.uniform(0, 7), rng.uniform(0.45, 1.5)
    lamp = np.array([np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height)])
    light = Light(lamp, rng.uniform(0.08, 0.9), rng.uniform(0.02, 0.2), frontal=max(0, rng.uniform(-1.2, 0.9)))
    squash = np.exp(rng.normal(0, 0.08)) if rng.random() < 0.4 and not tower else 1
    stretch = turning(bearing * 3) @ np.diag([squash, 1 / squash]) @ turning(-bearing * 3)
    slant = rng.uniform(-0.32, 0.32, 2) if tower else rng.normal(0, rng.choice([0.05, 0.15, 0.25]), 2)
    focus = rng.uniform(0.06, 0.14) * width if rng.random() < 0.015 else 0.3 + 0.04 * width * rng.random() ** 2.5

    labels, dice, usual = [], [], any_style(rng)
    if rng.random() < 0.12:
        # A table of the dice's own colour leaves little but their pips.
        canvas = mix(canvas, usual.body * rng.uniform(0.8, 1.1), np.full((SIDE, SIDE), 0.9, np.float32))
    for (x, y), yaw in _places(rng, width) if rng.random() < 0.94 else []:
        if rng.random() < 0.14:
            trinket(rng, x, y, min(width, 54)).paste(canvas)
            labels.append(nothing(x, y, min(width, 54)))
            continue
        tilt = rng.uniform(0.15, 0.95) if rng.random() < (0.3 if tower else 0.18) else 0
        lean = slant + (np.array([x, y]) - SIDE / 2) / width * 0.04 + rng.normal(0, 0.03, 2)
        pose = rotation(yaw, tilt, yaw + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.35))
        size = width * rng.uniform(0.88, 1.03)
        dice.append(Die(*_make(rng, usual), x, y, size, pose, (lean[0], lean[1]), stretch))
        shadow(dice[-1], light, canvas)
    blurs, glossy = [], 0.4 if light.frontal else 0.1
    dice.sort(key=lambda die: -np.hypot(*die.lean))
    for die in dice:
        sprite = draw(die, replace(light, sheen=rng.uniform(0.1, 0.7) if rng.random() < glossy else 0))
        travel, spin = np.zeros(2), 0.0
        if rng.random() < 0.08:
            travel, spin = (rng.normal(0, 0.25, 2), 0) if rng.random() < 0.5 else (travel, rng.uniform(10, 120))
            sprite = sprite.smeared((travel[0] * die.width, travel[1] * die.width), spin)
        sprite.paste(canvas)
        # A spinning 1 looks like a round die at rest.
        spin = min(spin, 25) if die.face == 1 else spin
        blurs.append(max(focus / die.width / 0.06, np.hypot(*travel) / 0.15, spin / 22))

    covered, skin = np.zeros((2, SIDE, SIDE), np.float32)
    if rng.random() < 0.13:
        x, y = rng.uniform(30, SIDE - 30, 2)
        fingers = hand(rng, canvas.shape, (x, y), rng.uniform(10, 44))
        drop = np.array([[1, 0, -lamp[0] * 25], [0, 1, -lamp[1] * 25]])
        canvas *= spread(1 - soften(cv2.warpAffine(fingers.alpha, drop, (SIDE, SIDE)), 6) * rng.uniform(0, 0.6))
        fingers.paste(canvas)
        covered = skin = fingers.alpha
    elif rng.random() < 0.06:
        covered = outline(rng, SIDE, rng.uniform(50, 150))
        canvas = mix(canvas, any_colour(rng), covered)
    labels += [_label(die, blur, covered) for die, blur in zip(dice, blurs, strict=True)]
    rows = np.array(labels + [[0] * 7] * (MOST - len(labels)), np.float32)
    small = cv2.resize(skin, (SIDE // 4, SIDE // 4), interpolation=cv2.INTER_AREA)
    picture = (film if tower else photograph)(rng, canvas, focus)
    return picture, rows, (small * 255).astype(np.uint8)
