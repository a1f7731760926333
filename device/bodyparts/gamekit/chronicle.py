"""What a game tells its recap."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from bodyparts.gamekit.choices import Tone
from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.roster import Introduce, RenamePlayer

State = TypeVar("State")


class Award(Struct, frozen=True):
    """It goes to whoever has most of something. "Forced {}" with the noun "roll" reads "Forced 3 rolls"."""

    # The journal keeps it, so it must never change.
    id: str
    title: str
    words: str
    noun: str


class Deed(Struct, frozen=True):
    """One step, as the recap tells it."""

    # For the step that ends an attempt, the whole attempt. Empty, the steps' labels are used.
    line: str = ""
    tone: Tone = "plain"
    # What it counts towards: an award, the player who earned it, and how much.
    earned: Sequence[tuple[Award, str, int]] = ()


class Luck(NamedTuple):
    """A roll's exact chance of passing, and whether it did."""

    chance: Fraction
    passed: bool


class Gauge(Struct, frozen=True):
    """Something that wears out."""

    id: str
    name: str
    # From 0, as new, to `most`, when it is out of action.
    wear: int
    most: int
    # The same in the game's words: "needs 5", or "d12".
    reading: str


class Chronicle(Generic[State]):
    """Each method has a default. All that they give is public, so none may tell a secret.

    They are asked as each step is played, and the journal keeps the answers, since it keeps only the latest states.
    """

    awards: Sequence[Award] = ()

    def chapter(self, state: State) -> str:
        """A heading, such as "Day 2". A new one starts a chapter."""
        return ""

    def attempt(self, state: State) -> object:
        """The attempt that is under way, or None. The steps that change it or the prompt fold into one line."""
        return None

    def deed(self, before: State, command: Command, after: State) -> Deed | None:
        """None leaves the step off the page, with any attempt that it ends."""
        return None if isinstance(command, Introduce | RenamePlayer) else Deed()

    def luck(self, state: State, faces: Sequence[int]) -> Luck | None:
        """For faces that answer this state's prompt. None for a roll that cannot pass or fail."""
        return None

    def gauges(self, state: State) -> Sequence[Gauge]:
        return ()

    def role(self, state: State, player: str) -> str:
        """What that player plays, in a few words."""
        return ""

    def standing(self, state: State) -> Sequence[str]:
        """How things stand, in a few sentences. With none, the recap lists the stations."""
        return ()
