"""What a save is made of. These shapes are format 1, in the journal and in an export alike."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, field

from bodyparts.gamekit import Countdown, Mood, Prompt
from bodyparts.table.desk.adventure import Adventure, Character, Track
from bodyparts.table.recap.beat import Beat

FORMAT = 1


class Lineup(Struct, frozen=True):
    """The person and the name in each seat, from one step until the next lineup's."""

    step: int
    people: dict[str, str]
    names: dict[str, str]


class AskedDice(Struct, frozen=True, omit_defaults=True):
    """Dice that the GM has asked for, apart from the rules."""

    sides: Annotated[int, Meta(ge=2, le=100)]
    count: Annotated[int, Meta(ge=1, le=20)]
    # Who is to roll, or nobody for the GM.
    person: str = ""
    why: str = ""


class Stage(Struct, frozen=True, omit_defaults=True):
    """What the GM has put before the table. Steps change it, so undo reaches it."""

    # The desk's `begun`, which says what adventure the scenes and secrets are of.
    adventure: int = 0
    # The id of the latest scene, and whether it has been put away.
    scene: str = ""
    hidden: bool = False
    # The ids of the scenes that have been shown, and of the secrets that have been revealed.
    visited: tuple[str, ...] = ()
    revealed: tuple[str, ...] = ()
    dice: AskedDice | None = None


class GmNote(Struct, frozen=True):
    # The revision that first wrote it.
    id: int
    text: str


class Desk(Struct, frozen=True, omit_defaults=True):
    """What the GM keeps. It is no part of any step, so undo never loses it."""

    notes: tuple[GmNote, ...] = ()
    cast: tuple[Character, ...] = ()
    tracks: tuple[Track, ...] = ()
    # The revision at which the adventure was first loaded. Editing it changes nothing here.
    begun: int = 0


class Loaded(Struct, frozen=True):
    """The adventure from now on, which may be none."""

    adventure: Adventure | None = None


class Narration(Struct, frozen=True, tag="narration", tag_field="kind"):
    text: str


class SceneShown(Struct, frozen=True, tag="scene", tag_field="kind"):
    """A copy of the words, so that no later edit rewrites the story."""

    adventure: str
    chapter: str
    title: str
    text: str
    ending: bool = False


class Reveal(Struct, frozen=True, tag="reveal", tag_field="kind"):
    text: str


class FreeRoll(Struct, frozen=True, tag="free-roll", tag_field="kind"):
    """With no faces it is the asking, or its withdrawal."""

    dice: AskedDice
    # The roller's name at the time, or empty for the GM.
    name: str
    faces: tuple[int, ...] = ()


# What a step of the GM's desk told the whole table. Such a step leaves the game's state as it was.
Told = Narration | SceneShown | Reveal | FreeRoll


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
    # The person in each seat. A seat's number is used again after its player leaves, and a person's id never is.
    people: dict[str, str] = {}
    # Random, and shared only with this save's copies. It tells its people from those of any other save.
    lineage: str = ""
    # The revision that opened the present prompt, which tells it from an equal one before it.
    prompt_since: int = 0
    # Who sat where when the first release stored notes, which name only seats. The latest comes first.
    lineups: tuple[Lineup, ...] = ()
    stage: Stage = Stage()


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
    countdown_change: CountdownChange | None = field(default=None, name="swap")
    # The people on the other side of a step that changed them. Undo and redo exchange them with the present ones.
    people: dict[str, str] | None = None
    # The countdown that the rules were told of, so that the step can be replayed.
    during: Countdown | None = None
    # What the GM or a person reads in place of the label. Nobody else is sent it.
    private: dict[str, str] | None = None
    told: Told | None = None
    # The robot's face and sound.
    mood: Mood = "calm"
    # The stage on the other side of a step that changed it. Undo and redo exchange it with the present one.
    stage: Stage | None = None
    # What the recap needs of it, since its state is not kept for long.
    beat: Beat | None = None


class SentNote(Struct, frozen=True, omit_defaults=True):
    """A private note, or a whisper if its sender is `gm`. Its id is its revision, which orders it among the steps."""

    id: int
    sender: str
    to: str
    cost: int
    text: str = ""
    # Who held the two seats, and what they were called.
    sender_person: str = ""
    to_person: str = ""
    sender_name: str = ""
    to_name: str = ""
    # With this it is no note, but a line of everyone's story that undo cannot take back.
    announcement: str = ""
    # It is in the recap only while both are set.
    sender_reveals: bool = False
    recipient_reveals: bool = False


class Write(Struct, frozen=True, omit_defaults=True):
    """Everything that one revision changes."""

    head: Head
    # A new step, and its state.
    entry: Entry | None = None
    state: Raw = Raw(b"null")
    # A step whose countdown or people were exchanged.
    amended: Entry | None = None
    note: SentNote | None = field(default=None, name="letter")
    receipt: str | None = None
    desk: Desk | None = None
    loaded: Loaded | None = None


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
    desk: Desk = Desk()
    adventure: Adventure | None = None
