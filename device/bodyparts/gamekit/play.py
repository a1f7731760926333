"""What passes between the table and the rules in one step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, Generic, Literal, TypeVar

from msgspec import Struct

State = TypeVar("State")

# Given a number of sides, gives a face.
Dice = Callable[[int], int]

# Who the GM is, wherever a player's id could stand.
GM: Final = "gm"
# The owner of a command that each player may send for themselves, and the GM for nobody.
ANY_PLAYER: Final = "any-player"

Mood = Literal["calm", "curious", "happy", "proud", "worried", "strained", "hurt", "dizzy", "asleep", "talking"]


class Refusal(Exception):
    """The rules say no. The message is a sentence that a player can act on."""

    # Which value of a table file it is about, as keys and indexes.
    path: tuple[str | int, ...] = ()


@contextmanager
def checking(*path: str | int) -> Iterator[None]:
    """Say which part of the setup any refusal inside is about, so that the console can mark it."""
    try:
        yield
    except Refusal as refusal:
        refusal.path = (*path, *refusal.path)
        raise


class Prompt(Struct, frozen=True, kw_only=True):
    """Dice that the table waits for, from any source."""

    kind: Literal["roll"] = "roll"
    sides: int
    count: int = 1
    owner: str | None = None
    why: str = ""
    # The stations whose buttons answer it. With none, any station does.
    stations: tuple[int, ...] = ()


class Countdown(Struct, frozen=True):
    player: str
    remaining_ms: int
    running: bool = True


class Event(Struct, frozen=True):
    """Something that just happened. The mood picks the robot's face and sound."""

    kind: str
    station: int | None = None
    mood: Mood = "calm"


class Moment(Struct, frozen=True):
    """All that the rules may know beyond their state."""

    countdown: Countdown | None
    # Software dice, for rolls that nobody waits for, such as a random character. The journal keeps their faces.
    dice: Dice
    # The player whose seat sent the command. From the console or the robot it is `GM`.
    sender: str = GM


class Step(Struct, Generic[State], frozen=True):
    """The next state, and a label that reads well in the story and after "Undo:"."""

    state: State
    label: str
    events: tuple[Event, ...] = ()
    # A countdown for the table to start.
    countdown: Countdown | None = None
    # What `GM` or a player reads in their own story, in place of the label. Nobody else is sent it.
    private: dict[str, str] | None = None
