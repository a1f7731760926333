"""Measures the live path on rendered rolls: `python -m training.rolls`.

Frames come from the robot's tray five times a second, on a simulated clock. Nothing here is a photo.
"""

import argparse
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from bodyparts.vision.area import Area
from bodyparts.vision.eyes import Eyes
from bodyparts.vision.render.styles import any_style
from bodyparts.vision.render.surfaces import hand
from bodyparts.vision.render.tray import COLUMNS, MM, ROWS, Conditions, Tray
from bodyparts.vision.verdict import Reading
from bodyparts.vision.watch import Watch

# Chosen before the first run, and used only for the published figures. Try changes on another.
SEED = 77001
TROUBLES = ("hand", "cocked", "spinning")
OUTCOMES = ("right", "refused", "wrong")
PATIENCE, FRAME = 3, 0.2


def varied(rng: Generator) -> Conditions:
    warmth = rng.normal(0, 0.1)
    return Conditions(
        exposure=np.exp(rng.uniform(np.log(0.35), np.log(1.3))),
        unevenness=rng.uniform(0, 0.25),
        cast=(1 - warmth, 1, 1 + warmth),
        lamp=(rng.uniform(0, 7), rng.uniform(0.7, 1.5)),
        glare=rng.uniform(0.1, 0.5) if rng.random() < 0.2 else 0,
        focus=rng.uniform(0.4, 1.4),
        noise=rng.uniform(1, 5),
        shake=rng.uniform(0.5, 2) if rng.random() < 0.25 else 0,
        flicker=rng.uniform(0, 0.03),
    )


def follow(watch: Watch, tray: Tray) -> Reading:
    """What the reader makes of the dice that leave the tower at time 0."""
    for time in np.arange(FRAME, PATIENCE, FRAME).tolist():
        if faces := watch.see(tray.picture(time), time):
            return Reading(faces)
        if watch.stuck:
            break
    return watch.refusal()


def play(eyes: Eyes, rng: Generator, trouble: str | None) -> tuple[str, str]:
    """One roll's outcome, and a note on it."""
    tray, size = Tray(rng, varied(rng)), float(rng.choice([12, 14, 16, 16, 16, 19]))
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        tray.throw(any_style(rng, contrast=0.3), int(rng.integers(1, 7)), -9, size)
    faces = rng.integers(1, 7, rng.choice([1, 1, 1, 1, 2, 2, 3, 5])).tolist()
    # Against a wall, 20 and 70 degrees both leave a face 20 degrees from level.
    degrees = rng.uniform(20, 70) if trouble == "cocked" else 0
    throws = [
        tray.throw(any_style(rng, contrast=0.3), face, 0, size, np.radians(degrees) if index == 0 else 0)
        for index, face in enumerate(faces)
    ]
    if trouble == "spinning":
        tray.throws[-1] = replace(throws[-1], spin=rng.uniform(0.5, 3.5))
    before = tray.picture(-0.1)
    if trouble == "hand":
        x, y = rng.normal((throws[0].rest.x, throws[0].rest.y), 30)
        tray.hand = hand(rng, (ROWS, COLUMNS), (x, y), rng.uniform(16, 24) * MM)
    reading = follow(Watch(eyes, Area(), [before], len(faces)), tray)
    if reading.reason:
        return "refused", reading.reason
    if trouble == "cocked":
        return "wrong", f"read a die at {degrees:.0f} degrees: {faces} as {reading.faces}"
    if sorted(reading.faces) == sorted(faces):
        return "right", ""
    # The robot would take these and wait for the rest, so this is no refusal.
    return "wrong", f"{faces} as {reading.faces}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--plain", type=int, default=2000)
    parser.add_argument("--troubled", type=int, default=500)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    eyes, counts = Eyes(), Counter[tuple[str, str]]()
    rolls = [(None, n) for n in range(options.plain)] + [(TROUBLES[n % 3], n) for n in range(options.troubled)]
    # Four plain rolls to each troubled one, so that a run that is stopped early has met both.
    rolls.sort(key=lambda roll: roll[1] * (4 if roll[0] else 1))
    for done, (trouble, number) in enumerate(rolls, 1):
        rng = np.random.default_rng([options.seed, number, bool(trouble)])
        outcome, note = play(eyes, rng, trouble)
        counts[trouble or "plain", outcome] += 1
        if outcome == "wrong" or (outcome == "refused" and not trouble):
            print(f"{trouble or 'plain'} {number}: {outcome}, {note}", flush=True)
        if done % 100 == 0 or done == len(rolls):
            totals = (
                f"{kind} {'/'.join(str(counts[kind, name]) for name in OUTCOMES)}" for kind in ("plain", *TROUBLES)
            )
            print(f"After {done} rolls, {'/'.join(OUTCOMES)}: {', '.join(totals)}", flush=True)


if __name__ == "__main__":
    main()
