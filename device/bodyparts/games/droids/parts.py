"""A part, and how it wears."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.games.droids.specials import Effect

Slot = Literal["arm", "leg", "torso", "head", "other"]
Attribute = Literal["body", "mind", "spark"]
Score = Literal["body", "mind", "spark", "hp"]
Kind = Literal["body", "mind", "spark", "armor", "firewall", "hp"]

SLOTS: tuple[Slot, ...] = ("arm", "leg", "torso", "head", "other")
ATTRIBUTES: tuple[Attribute, ...] = ("body", "mind", "spark")
SCORES: tuple[Score, ...] = (*ATTRIBUTES, "hp")

# In the order of the d6 that picks a mod's kind, each with its letters in the notation.
KINDS: dict[Kind, str] = {"body": "B", "mind": "M", "spark": "S", "armor": "A", "firewall": "F", "hp": "HP"}
SIZE_BY_FACE = (2, 1, 1, 0, 0, 0)

SCRAP = 0
CONDITIONS = (4, 6, 8, 10, 12, 20, SCRAP)


class Part(Struct, frozen=True, omit_defaults=True):
    name: str
    slot: Slot
    kind: Kind | None
    size: int
    die: int
    special: str = ""
    # What the rules make of the special, settled when the part enters the game.
    effect: Effect = "story"

    @property
    def scrap(self) -> bool:
        return self.die == SCRAP

    @property
    def wear(self) -> int:
        """From 0 at d4 to 6 as Scrap."""
        return CONDITIONS.index(self.die)

    @property
    def mod(self) -> int:
        """What it adds while installed."""
        return 0 if self.scrap and self.effect != "lasting" else self.size

    @property
    def repairable(self) -> bool:
        return not self.scrap and self.wear > 0 and self.effect != "sealed"

    def worn(self, steps: int) -> Self:
        """The part that many steps worse, or better if they are negative."""
        return replace(self, die=CONDITIONS[min(max(self.wear + steps, 0), len(CONDITIONS) - 1)])


def condition(die: int) -> str:
    return "Scrap" if die == SCRAP else f"d{die}"


def listed(parts: Iterable[Part]) -> str:
    """Such as "MAGNET, STILTS and FOGHORN"."""
    names = [part.name for part in parts]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
