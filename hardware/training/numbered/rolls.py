"""Measures the live path on rendered rolls of numbered dice: `python -m training.numbered.rolls FONTS`.

Give it fonts that no network was trained on. Frames of 1280 x 960 come five times a second, on a simulated clock.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.area import Area
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.numbered.pixels import SIDES
from bodyparts.vision.numbered.teaching import Teacher
from bodyparts.vision.render.makes import Make, any_make
from bodyparts.vision.render.numerals import letter, scribble
from bodyparts.vision.render.polyhedra import polyhedron
from bodyparts.vision.render.surfaces import hand
from bodyparts.vision.render.tray import CENTRE, COLUMNS, HALF, MM, ROWS, Tray
from bodyparts.vision.verdict import Reading
from bodyparts.vision.watch import Watch
from training.numbered.fonts import Fonts
from training.rolls import follow, varied

# Used only for the published figures. Try changes on another.
SEED = 311226
TROUBLES = ("hand", "cocked", "other shape")
CONTRAST = 0.3  # as for pipped rolls
Outcome = tuple[list[str], str, str]  # the rows that a roll counts in, its outcome, and a note


def outcome(reading: Reading, faces: list[int]) -> str:
    """A refusal is "offered" if each die was read rightly or has its true face among its offers."""
    if not reading.reason:
        return "right" if sorted(reading.faces) == sorted(faces) else "wrong"
    if Counter(reading.faces) - Counter(faces):
        return "wrong"
    rest = list((Counter(faces) - Counter(reading.faces)).elements())
    if len(rest) == len(reading.offers):
        for order in permutations(rest):
            if all(face in offers for face, offers in zip(order, reading.offers, strict=True)):
                return "offered"
    return "refused"


def _settled(tray: Tray) -> Tray:
    """Skips the tumbling, which is most of a roll's rendering and which the reader only waits out."""
    tray.throws = [replace(throw, start=throw.start + throw.tumble, tumble=0) for throw in tray.throws]
    return tray


def play(eyes: Eyes, fonts: Fonts, rng: Generator, trouble: str | None) -> Outcome:
    tray, size = Tray(rng, varied(rng), zoom=2), float(rng.choice([14, 16, 16, 16, 18]))
    sides = int(rng.choice([*SIDES, 20]))

    def make(sides: int) -> Make:
        made = any_make(rng, sides, fonts.any(rng), CONTRAST)
        # Thinning a font can wipe out its hairlines, and leave a 4 that is really a 1.
        stroke = max(made.lettering.stroke, letter(made.lettering.font, "0").stroke)
        return replace(made, lettering=replace(made.lettering, stroke=stroke))

    for old in rng.choice(SIDES, rng.choice([0, 0, 0, 1, 2])).tolist():
        tray.throw(make(old), int(rng.integers(old)) + 1, -9, size)
    faces = (rng.integers(sides, size=rng.choice([1, 1, 1, 1, 1, 2, 2, 3]) if sides == 20 else 1) + 1).tolist()
    first = make(int(rng.choice([each for each in SIDES if each != sides])) if trouble == "other shape" else sides)
    # From 20 degrees, or less on a d20, until the next face is as near to level.
    edge = polyhedron(first.sides, first.squat).edge[1]
    least = min(np.radians(20), 0.85 * edge)
    tilt = rng.uniform(least, 2 * edge - least) if trouble == "cocked" else 0
    throws = [tray.throw(first, min(faces[0], first.sides), 0, size, tilt)]
    throws += [tray.throw(make(sides), face, 0, size) for face in faces[1:]]
    watch = Watch(eyes, Area(), [tray.picture(-0.1)], len(faces), sides)
    if trouble == "hand":
        x, y = rng.normal((throws[0].rest.x, throws[0].rest.y), 30)
        tray.hand = hand(rng, (ROWS, COLUMNS), (x, y), rng.uniform(16, 24) * MM)
    reading = follow(watch, _settled(tray))
    note = f"d{sides} {faces}: {reading}"
    if trouble:
        return [trouble], "refused" if reading.reason else outcome(reading, faces if trouble == "hand" else []), note
    cornered = any((abs(np.subtract((each.rest.x, each.rest.y), CENTRE)) > 0.55 * HALF).all() for each in throws)
    return ["plain", f"d{sides}", *["in a corner"] * cornered], outcome(reading, faces), note


def learn(rng: Generator, sides: int) -> Iterator[Outcome]:
    """A die with a rune on every face. Each is entered twice, and then rolled once more, in ever-changing light."""
    eyes = Eyes()
    teacher, make = Teacher(eyes.memory), any_make(rng, sides, contrast=CONTRAST)
    # The networks were trained on the runes below 3,000.
    runes = {face: scribble(int(rng.integers(10_000, 2**31))) for face in range(1, sides + 1)}
    make = replace(make, lettering=replace(make.lettering, emblems=runes))

    def roll(face: int) -> tuple[Watch, Reading]:
        tray = Tray(rng, varied(rng), zoom=2)
        tray.throw(make, face, 0)
        watch = Watch(eyes, Area(), [tray.picture(-0.1)], 1, sides)
        return watch, follow(watch, _settled(tray))

    for face in [*runes, *runes]:
        watch, reading = roll(face)
        teacher.saw(watch.dice, reading.faces)
        teacher.entered([face])
        yield ["while learning"], outcome(reading, [face]), f"d{sides} {face}: {reading}"
    for face in runes:
        reading = roll(face)[1]
        yield ["learnt", f"learnt d{sides}"], outcome(reading, [face]), f"d{sides} {face}: {reading}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--plain", type=int, default=2000)
    parser.add_argument("--troubled", type=int, default=150)
    parser.add_argument("--sets", type=int, default=2, help="of six dice with runes, to be learnt")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    eyes, fonts, counts = Eyes(), Fonts(options.fonts), dict[str, Counter[str]]()

    def rolls() -> Iterator[Outcome]:
        for number in range(options.plain):
            yield play(eyes, fonts, np.random.default_rng([options.seed, number, 0]), None)
        for number in range(options.troubled):
            yield play(eyes, fonts, np.random.default_rng([options.seed, number, 1]), TROUBLES[number % 3])
        for number in range(options.sets * len(SIDES)):
            yield from learn(np.random.default_rng([options.seed, number, 2]), SIDES[number % len(SIDES)])

    def report() -> None:
        for row, count in sorted(counts.items()):
            print(f"{row}: {count.total()} thrown,", *(f"{count[name]} {name}" for name in sorted(count)), flush=True)

    for number, (rows, result, note) in enumerate(rolls()):
        for row in rows:
            counts.setdefault(row, Counter())[result] += 1
        if result == "wrong" or (result != "right" and rows[0] in ("plain", "learnt")):
            print(f"{number}, {rows[0]}: {result}, {note}", flush=True)
        if number % 250 == 249:
            report()
    report()


if __name__ == "__main__":
    main()
