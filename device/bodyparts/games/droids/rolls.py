"""How dice are read: a save, a retry's wear, and damage."""

from collections.abc import Sequence
from typing import Literal

from bodyparts.games.droids.parts import Attribute, Kind, Part
from bodyparts.games.droids.specials import Effect
from bodyparts.games.droids.state import Droid, Stage

Force = Literal["impaired", "normal", "enhanced"]

SAVE_DIE = 20
BLOW_OUT_DIE = 4
BOOST = 2
DAMAGE: dict[Force, int] = {"impaired": 4, "normal": 6, "enhanced": 12}
# What softens each kind of attack, and what it comes off once HP is gone.
DEFENCES: dict[Stage, tuple[Kind, Attribute]] = {"hit": ("armor", "body"), "hack": ("firewall", "mind")}


def split(face: int, guard: int, hp: int) -> tuple[int, int]:
    """The damage that HP takes, and the damage that gets past it."""
    damage = max(0, face - guard)
    return min(damage, hp), max(0, damage - hp)


def passes(face: int, target: int, strictly_under: bool) -> bool:
    return face != SAVE_DIE and (face < target if strictly_under else face <= target)


def retry_target(droid: Droid, attribute: Attribute, part: Part) -> int:
    return droid.score(attribute) + BOOST * (part.effect == "boosted")


def dice_for(effect: Effect) -> int:
    return 2 if effect in ("lucky", "glitchy") else 1


def kept(faces: Sequence[int], effect: Effect) -> int:
    return max(faces) if effect == "glitchy" else min(faces)


def wear(face: int, passed: bool, effect: Effect) -> int:
    """The steps that a retry wears its part."""
    if not passed:
        return int(effect == "frail")
    match effect:
        case "evens":
            return int(face % 2 == 0)
        case "odds":
            return face % 2
        case "brittle":
            return 2
        case "one-mends" if face == 1:
            return -1
    return 1
