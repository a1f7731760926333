"""What a save is made of. These shapes are format 1, in the journal and in an export alike."""

from typing import Any

from msgspec import Raw, Struct

from bodyparts.gamekit import Countdown, Prompt

FORMAT = 1


class Head(Struct, frozen=True):
    """Where a save stands."""

    game: str
    name: str
    # The table that it started from.
    setup: dict[str, Any]
    revision: int
    # The step that play has reached. Undo and redo move it.
    step: int
    countdown: Countdown | None = None


class Asked(Struct, frozen=True):
    """The prompt that a roll answered, and the step that was waiting for it."""

    prompt: Prompt
    step: int


class CountdownChange(Struct, frozen=True):
    """The countdown on the other side of a step that changed it. Undo and redo exchange it with the running one."""

    countdown: Countdown | None


class Entry(Struct, frozen=True, omit_defaults=True):
    """One step. Its id is the revision that it made."""

    id: int
    label: str
    command: dict[str, Any] = {}
    by: str = ""
    # Where it came from: page, station, dial, camera, software or replay.
    source: str = ""
    # The faces of any dice that the rules rolled for themselves.
    dice: tuple[int, ...] = ()
    asked: Asked | None = None
    swap: CountdownChange | None = None


class SentNote(Struct, frozen=True, omit_defaults=True):
    """A private note. Its id is the revision that it made, which orders it among the steps."""

    id: int
    sender: str
    to: str
    cost: int
    text: str = ""


class Write(Struct, frozen=True, omit_defaults=True):
    """Everything that one revision changes."""

    head: Head
    # A new step, and its state.
    entry: Entry | None = None
    state: Raw = Raw(b"null")
    # A step whose swap was exchanged.
    amended: Entry | None = None
    letter: SentNote | None = None
    receipt: str | None = None


class TrailLine(Struct, frozen=True):
    """A write that was committed on top of revision `after`. It always has the state of the step that it reached."""

    after: int
    write: Write


class ExportedStep(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A step as it is exported."""

    entry: Entry
    # Undone, and then replaced by another.
    abandoned: bool = False
    state: dict[str, Any] | None = None


class Archive(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole save."""

    format: int
    head: Head
    steps: list[ExportedStep]
    notes: list[SentNote] = []
