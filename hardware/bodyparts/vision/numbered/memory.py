"""What players have taught the reader of their own dice, and how that weighs against the network."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from bodyparts.vision.numbered.prints import PRINT_BYTES, colour_of, likenesses, print_of
from bodyparts.vision.pixels import Array

MOST_LESSONS = 8  # of one face of one shape; the oldest goes first
ENOUGH = 2  # entries that must agree, so that one mistake is never believed
# Correlations: what the best lesson needs, what any other needs to count, and how near the best it must be.
MATCH, SUPPORT, RIVAL = 0.82, 0.74, 0.06
RIVAL_ON_A_D4 = 0.12  # whose sides all look much alike, since each holds three of its four glyphs
# Taken off the first two when the glyph is no numeral and every face has been entered, so that it must be one of them.
ALL_KNOWN = 0.09
TWINS = {6: 9, 9: 6}
Level = Annotated[int, Meta(ge=0, le=255)]
Print = Annotated[bytes, Meta(min_length=PRINT_BYTES, max_length=PRINT_BYTES)]


class Lesson(Struct, frozen=True):
    """One face that a person entered."""

    sides: Literal[4, 6, 8, 10, 12, 20]
    face: Annotated[int, Meta(ge=1)]
    colour: tuple[Level, Level, Level]
    # One, but a d4 has one for each side that was in view.
    prints: Annotated[tuple[Print, ...], Meta(min_length=1, max_length=3)]

    def __post_init__(self) -> None:
        if self.face > self.sides:
            raise ValueError(f"A d{self.sides} has no {self.face}.")


def lesson(sides: int, face: int, patches: Sequence[Array]) -> Lesson:
    return Lesson(sides, face, colour_of(patches[0]), tuple(map(print_of, patches)))  # type: ignore[arg-type]


def same_colour(a: Sequence[int], b: Sequence[int]) -> bool:
    """Whether two colours could be one die's, in different light."""
    first, second = (np.add(each, 25) / (sum(each) + 75) for each in (a, b))
    return bool(abs(first - second).sum() < 0.3)


@dataclass(frozen=True)
class Opinion:
    faces: tuple[int, ...]  # the likeliest first
    sure: bool


class Memory:
    """`lessons` is replaced whole and never changed, so that any thread may read it."""

    def __init__(self, lessons: Sequence[Lesson] = ()) -> None:
        self.lessons = tuple(lessons)

    def learn(self, new: Sequence[Lesson], instead_of: Sequence[Lesson] = ()) -> None:
        kept, counts = [], Counter[tuple[int, int]]()
        for each in reversed([*self.lessons, *new]):
            if not any(each is old for old in instead_of):
                counts[each.sides, each.face] += 1
                if counts[each.sides, each.face] <= MOST_LESSONS:
                    kept.append(each)
        self.lessons = tuple(reversed(kept))

    def weigh(self, sides: int, patches: Sequence[Array], odds: Array, network: Opinion) -> Opinion:
        """The network's opinion of a face, revised by the lessons that look like it."""
        lessons = [each for each in self.lessons if each.sides == sides]
        colour = colour_of(patches[0]) if lessons else ()
        lessons = [each for each in lessons if same_colour(each.colour, colour)]
        if not lessons:
            return network
        prints = [one for each in lessons for one in each.prints]
        starts = np.cumsum([0, *(len(each.prints) for each in lessons[:-1])])
        scores = np.max([likenesses(cut, prints, upright=sides == 4) for cut in patches], axis=0)
        ranked = sorted(zip(np.maximum.reduceat(scores, starts).tolist(), (e.face for e in lessons), strict=True))[::-1]
        best, face = ranked[0]
        learnt = {each for _, each in ranked}
        slack = ALL_KNOWN if len(learnt) == sides and odds[0] > 0.5 else 0
        if best < SUPPORT - slack:
            return network
        votes = sum(score > SUPPORT - slack for score, each in ranked if each == face)
        close = best - (RIVAL_ON_A_D4 if sides == 4 else RIVAL)
        rivals = [each for score, each in ranked if each != face and score > close]
        recalled = tuple(dict.fromkeys([face, *rivals[:1], *network.faces]))
        if network.sure:
            said = network.faces[0]
            # The network stands unless more lessons that plainly match are against it than for it.
            matches = [each for score, each in ranked if score > max(MATCH, best - RIVAL)]
            if 2 * matches.count(said) >= len(matches):
                return network
        # A glyph that is much like a face never yet entered, as a 6 is like a 9, may be that face.
        suspects = {int(each) + 1 for each in np.flatnonzero(odds[1:] > 0.2)} | {TWINS.get(face, face)}
        untaught = best < 0.95 and any(each <= sides and each not in learnt for each in suspects)
        return Opinion(recalled, best > MATCH - slack and votes - len(rivals) >= ENOUGH and not untaught)
