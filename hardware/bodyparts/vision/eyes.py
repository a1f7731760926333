"""Looks for the dice that a roll wants, with the networks for pips, those for numerals, or both."""

from dataclasses import replace
from functools import cached_property

from bodyparts.vision import sight as pips
from bodyparts.vision.networks import Networks
from bodyparts.vision.numbered.memory import Memory
from bodyparts.vision.numbered.networks import NumberedNetworks
from bodyparts.vision.numbered.sight import ODD_SHAPE, Numbered, NumberedEye
from bodyparts.vision.things import Sight, Thing, View


class Eyes:
    """For one thread at a time."""

    def __init__(self, memory: Memory | None = None) -> None:
        self.pipped, self.memory = Networks(), memory or Memory()

    @cached_property
    def numbered(self) -> NumberedNetworks:
        return NumberedNetworks()

    def look(self, view: View, sides: int | None) -> Sight:
        """With no `sides`, only pipped d6 are read. With 6, they may have pips or numerals."""
        if sides is None:
            return pips.look(self.pipped, view.picture)
        if sides != 6:
            return self._eye(sides).look(view)
        pipped = pips.look(self.pipped, view.picture)
        if pipped.things and all(thing.face for thing in pipped.things):
            return pipped
        numbered = self._eye(sides).look(view)
        dice = [each for each in numbered.things if isinstance(each, Numbered) and each.sides and each.surely_there]
        # A vague opinion must not replace a plain one, such as that a pipped die is cocked.
        dice = [die for die in dice if die.doubt != ODD_SHAPE]
        # Pips that were read stand, unless they are specks on a far larger die.
        read = [thing for thing in pipped.things if thing.face]
        dice = [die for die in dice if not any(_overlap(die, t) and die.spot.width < 2 * t.spot.width for t in read)]
        others = [thing for thing in pipped.things if not any(_overlap(die, thing) for die in dice)]
        return replace(pipped, things=[*others, *dice])

    def look_at_any(self, view: View) -> Sight:
        """Reads each die as the shape that it seems to be, for a preview."""
        sight = self.look(view, 6)

        def as_itself(thing: Thing) -> Thing:
            if isinstance(thing, Numbered) and thing.sides != 6:
                return self._eye(thing.sides).again(view, thing)
            return thing

        return replace(sight, things=[as_itself(thing) for thing in sight.things])

    def look_again(self, view: View, sides: int | None, sight: Sight) -> Sight:
        """Judges the same places afresh, in a picture where nothing has moved. It costs a fraction of `look`."""

        def again(thing: Thing) -> Thing:
            if sides and isinstance(thing, Numbered):
                return self._eye(sides).again(view, thing)
            return pips.examine(self.pipped, view.picture, thing.spot)

        return replace(sight, things=[again(thing) for thing in sight.things])

    def _eye(self, sides: int) -> NumberedEye:
        return NumberedEye(self.numbered, sides, self.memory)


def _overlap(a: Thing, b: Thing) -> bool:
    return a.spot.distance(b.spot) < 0.6 * max(a.spot.width, b.spot.width)
