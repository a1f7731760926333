"""What the journal keeps of a step for the recap. These shapes are part of format 1."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bodyparts.gamekit import Tone

Amount = Annotated[int, Meta(ge=0, le=10**6)]


class Worn(Struct, frozen=True, array_like=True):
    """A gauge that a step changed."""

    id: str
    name: str
    # None before it is there, and once it is gone.
    was: Amount | None
    now: Amount | None
    most: Amount


class Earned(Struct, frozen=True, array_like=True):
    award: str
    person: str
    amount: Amount


class Leaver(Struct, frozen=True, array_like=True):
    person: str
    name: str
    role: str


class Beat(Struct, frozen=True, omit_defaults=True):
    """All of it is public."""

    chapter: str = ""
    # Its place in an attempt. With "" it is a line by itself, even while an attempt is under way.
    fold: Literal["", "more", "last"] = ""
    line: str = ""
    omitted: bool = False
    tone: Tone = "plain"
    # The person who rolled, their chance of passing, and whether they did.
    roller: str = ""
    luck: tuple[Annotated[float, Meta(ge=0, le=1)], bool] | None = None
    earned: tuple[Earned, ...] = ()
    worn: tuple[Worn, ...] = ()
    left: tuple[Leaver, ...] = ()
