"""From what was seen to the faces, or the reason to ask instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from bodyparts.vision.numbered.sight import Numbered
from bodyparts.vision.things import HAND, Sight, Thing

MOST_DICE = 8


@dataclass(frozen=True)
class Reading:
    faces: tuple[int, ...] = ()  # sorted in a photo, and from left to right in a live roll
    reason: str = ""  # why some or all of the dice were not read
    # For each die that has a top face but was not read, its likeliest faces. Only with these can a refusal have faces.
    offers: tuple[tuple[int, ...], ...] = ()


def faces_of(things: Sequence[Thing]) -> Reading:
    """All of the faces or none: the weakest die decides."""
    if not things:
        return Reading(reason="no dice in sight")
    for thing in sorted(things, key=lambda thing: -thing.presence):
        if thing.doubt:
            return Reading(reason=thing.doubt)
    widths = [thing.spot.width for thing in things]
    if max(widths) > 2.2 * min(widths):
        return Reading(reason="something looks like a die, but is the wrong size")
    return Reading(tuple(sorted(thing.kind for thing in things)))


def verdict(sight: Sight, expect: int | None = None) -> Reading:
    things = sight.things
    read = [thing for thing in things if thing.face]
    shapes = {die.sides for die in read if isinstance(die, Numbered)}
    if shapes and len(read) == expect:
        # Every die is accounted for, so only another of the same shape matters. The rest of the bag may lie about.
        things = [t for t in things if t.face or (isinstance(t, Numbered) and t.sides in shapes and t.presence > 0.9)]
    elif sight.hand:
        return Reading(reason=HAND)
    elif shapes or len(read) == expect:
        # A faint doubt is the table's texture.
        things = [thing for thing in things if thing.face or thing.surely_there]
    reading = faces_of(things)
    count = len(reading.faces)
    if count and expect is not None and count != expect:
        return Reading(reason=f"found {count} {'die' if count == 1 else 'dice'}, not {expect}")
    if count > MOST_DICE:
        return Reading(reason=f"more than {MOST_DICE} dice")
    return reading
