"""The commands of the GM's desk, which every game has."""

from typing import Annotated, Any

from msgspec import Meta

from bodyparts.gamekit import Command, Id, up_to
from bodyparts.gamekit.commands import LONGEST_NOTE
from bodyparts.table.desk.adventure import MOST_STEPS, MULTILINE, About, Passage, Title

LONGEST_REASON = 120
MOST_DICE = 20
MOST_SIDES = 100

Words = Annotated[str, Meta(min_length=1, max_length=LONGEST_NOTE), MULTILINE]
Sides = Annotated[int, Meta(ge=2, le=MOST_SIDES)]
Count = Annotated[int, Meta(ge=1, le=MOST_DICE)]


class Narrate(Command, frozen=True):
    """Add a line to the story."""

    text: Words


class AskRoll(Command, frozen=True):
    """Ask a player, or else the GM, for dice that the rules know nothing of."""

    sides: Sides
    count: Count = 1
    player: Id | None = None
    why: Annotated[str, up_to(LONGEST_REASON)] = ""


class ShowScene(Command, frozen=True):
    """Put a scene of the adventure before the table, by its title or id."""

    scene: Id


class HideScene(Command, frozen=True):
    """Take the scene off the TV and the phones."""


class RevealSecret(Command, frozen=True):
    """Show everyone a secret of the scene that is showing. They count from 1."""

    number: Annotated[int, Meta(ge=1, le=100)]


class Whisper(Command, frozen=True):
    """Tell one seat something, at no cost."""

    to: Id
    text: Words


class KeepNote(Command, frozen=True):
    """Write a private note, or with `note` rewrite the one of that id."""

    text: Annotated[Passage, Meta(min_length=1)]
    note: int | None = None


class DropNote(Command, frozen=True):
    note: int


class KeepCharacter(Command, frozen=True):
    """Add to the GM's cast, or with `was` replace the character of that name."""

    name: Title
    about: About = ""
    notes: Passage = ""
    was: Title | None = None


class DropCharacter(Command, frozen=True):
    name: Title


class KeepTrack(Command, frozen=True):
    """Add a progress track, or with `was` replace the one of that name, as far as it is filled."""

    name: Title
    steps: Annotated[int, Meta(ge=1, le=MOST_STEPS)] = 6
    shown: bool = False
    was: Title | None = None


class MoveTrack(Command, frozen=True):
    name: Title
    at: Annotated[int, Meta(ge=0, le=MOST_STEPS)]


class DropTrack(Command, frozen=True):
    name: Title


class StartAdventure(Command, frozen=True):
    """Load an adventure that comes with the game, by its title or id."""

    name: Id


class LoadAdventure(Command, frozen=True):
    """With `edit`, or with the loaded one's title, it is a new edition of that one, and play keeps its place."""

    adventure: dict[str, Any]
    edit: bool = False


class CloseAdventure(Command, frozen=True):
    """Remove the adventure and its tracks from this save."""


# Steps, which undo takes back.
Telling = Narrate | AskRoll | ShowScene | HideScene | RevealSecret
# No steps, so that undo never loses what was typed.
Keeping = (
    KeepNote
    | DropNote
    | KeepCharacter
    | DropCharacter
    | KeepTrack
    | MoveTrack
    | DropTrack
    | StartAdventure
    | LoadAdventure
    | CloseAdventure
)
