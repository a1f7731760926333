"""From what was seen to the faces, or the reason to ask instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from bodyparts.vision.pixels import Kind
from bodyparts.vision.sight import Sight, Thing

MOST_DICE = 8
NARROWEST = 16  # pixels; below this, pips run together
HAND = "a hand is in the way"
COCKED = "a die is cocked"
UNCLEAR = "a face is unclear"
DOUBTS: dict[int, str] = {
    Kind.COCKED: COCKED,
    Kind.NOT_PIPPED: "not a pipped d6",
    Kind.BLURRED: "a die is blurred",
    Kind.COVERED: "a die is partly hidden",
}


@dataclass(frozen=True)
class Reading:
    faces: tuple[int, ...] = ()  # sorted, and empty on a refusal
    reason: str = ""


def doubt(thing: Thing) -> str:
    """Why a thing cannot be read, or nothing if it can."""
    if thing.spot.width < NARROWEST:
        return "the dice are too far away"
    return "" if thing.face else DOUBTS.get(thing.kind, UNCLEAR)


def faces_of(things: Sequence[Thing]) -> Reading:
    """All of the faces or none: the weakest die decides."""
    if not things:
        return Reading(reason="no dice in sight")
    for thing in sorted(things, key=lambda thing: -thing.presence):
        if doubt(thing):
            return Reading(reason=doubt(thing))
    widths = [thing.spot.width for thing in things]
    if max(widths) > 2.2 * min(widths):
        return Reading(reason="something looks like a die, but is the wrong size")
    return Reading(tuple(sorted(thing.kind for thing in things)))


def verdict(sight: Sight, expect: int | None = None) -> Reading:
    if sight.hand:
        return Reading(reason=HAND)
    things = sight.things
    if sum(bool(thing.face) for thing in things) == expect:
        # Every die is accounted for, so a faint doubt is the table's texture.
        things = [thing for thing in things if thing.face or thing.surely_there]
    reading = faces_of(things)
    count = len(reading.faces)
    if count and expect is not None and count != expect:
        return Reading(reason=f"found {count} {'die' if count == 1 else 'dice'}, not {expect}")
    if count > MOST_DICE:
        return Reading(reason=f"more than {MOST_DICE} dice")
    return reading
