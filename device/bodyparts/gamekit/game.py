"""The protocol between a game and the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bodyparts.gamekit.canvas import Canvas
from bodyparts.gamekit.choices import Choice
from bodyparts.gamekit.chronicle import Chronicle
from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.first_evening import FirstEvening
from bodyparts.gamekit.odds import Odds
from bodyparts.gamekit.play import Countdown, Dice, Moment, Prompt, Refusal, Step
from bodyparts.gamekit.shown import Banner, Station

State = TypeVar("State", bound=Struct)
Setup = TypeVar("Setup", bound=Struct)
Payload = TypeVar("Payload", bound=Station)


class Game(ABC, Generic[State, Setup, Payload]):
    """One game's rules: pure functions of an immutable state, with no clock, I/O or dice of their own.

    A base class, so that a later version can add a method with a default and break no game.
    Any method that is given a command or a setup may raise `Refusal`.
    """

    # The name of its entry point in the group `bodyparts.games`.
    name: str
    title: str
    # Whose game it is, in a sentence.
    credit: str
    player_counts: range = range(1, 7)

    # Saved as JSON after every step, so a new field needs a default.
    state_type: type[State]
    # Raise it when an older state needs `migrate`.
    state_version: int = 1
    # The table file. Each field's `Meta` gives its range, its comment in the file and its help on the console.
    setup_type: type[Setup]
    station_type: type[Payload]
    # Its own commands. The table adds roll, cancel, note, undo, redo, correct, pause, resume and hush.
    commands: Sequence[type[Command]]
    # A folder with `sheet.js`, and perhaps `sheet.css`, for the pages.
    pages: Path | None = None
    # The adventure files that come with it, which the console and the dial offer.
    adventures: Sequence[Path] = ()
    # What it tells the recap. Without one, the recap has the labels and the dice.
    chronicle: Chronicle[State] | None = None
    # Its lobby, its practice and its rules in brief. Without one a new table simply begins.
    first_evening: FirstEvening[Any, Any, Any] | None = None
    # Its drawings stay above `Canvas.TALL_FOOT`, and the robot sets the bottom line in type to read at arm's length.
    large_type: bool = False

    @abstractmethod
    def ready_made(self, players: int | None = None) -> Setup:
        """A table that plays at once, for that many players or the usual number."""

    @abstractmethod
    def start(self, setup: Setup, dice: Dice) -> State: ...

    @abstractmethod
    def setup_of(self, state: State) -> Setup:
        """A table file with the players, characters and house rules as they now stand."""

    @abstractmethod
    def players(self, state: State) -> Mapping[str, str]:
        """The seats: each player's name, by ids of the form `player-1`."""

    @abstractmethod
    def prompt(self, state: State) -> Prompt | None: ...

    @abstractmethod
    def choices(self, state: State, countdown: Countdown | None) -> Sequence[Choice]:
        """Everyone's legal commands. The table adds the roll; offer `Cancel` where a prompt may be withdrawn."""

    @abstractmethod
    def owner(self, state: State, command: Command) -> str | None:
        """The player who may send one of `commands`, `ANY_PLAYER`, or None when only the GM may."""

    @abstractmethod
    def step(self, state: State, command: Command, moment: Moment) -> Step[State]:
        """Apply a command. `Roll` and `Cancel` come only while a prompt is open, and the faces fit it."""

    @abstractmethod
    def view(self, state: State) -> Struct | Mapping[str, object]:
        """What everyone may see. It becomes the view's `state`."""

    @abstractmethod
    def stations(self, state: State) -> Sequence[Payload]: ...

    @abstractmethod
    def draw(self, station: Payload, canvas: Canvas) -> None:
        """Draw from the payload alone, so that a display fed by MQTT can do the same."""

    def view_for(self, state: State, viewer: str) -> Struct | Mapping[str, object]:
        """What `GM` or one player may see. Build it up from what they may know."""
        return self.view(state)

    def briefing(self, state: State, viewer: str) -> Sequence[str]:
        """Lines for that viewer's eyes alone, such as a secret role. Their page shows them with no code of yours."""
        return ()

    def describe(self, state: State) -> Sequence[str]:
        """What `bodyparts check` should say of a table that has just been laid out."""
        return ()

    def away(self, state: State) -> Mapping[str, str]:
        """The names of those who are sitting out, by the seats that are kept for them."""
        return {}

    def countdown_name(self, state: State, countdown: Countdown) -> str:
        """What the running countdown is for, in a few words."""
        return f"{self.players(state).get(countdown.player, 'Someone')} may speak"

    def migrate(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a state that was stored at `version` into one of the next version."""
        return stored

    def check_state(self, state: State) -> None:
        """Refuse an imported state that has the right types, but that play could never reach."""
        return

    def banner(self, state: State) -> Banner:
        return Banner(self.title)

    def odds(self) -> Sequence[Odds]:
        return ()

    def note_cost(self, state: State, sender: str, length: int, countdown: Countdown | None) -> int:
        """What a note of that many characters costs its sender."""
        raise Refusal(f"{self.title} has no private notes.")

    def charge(self, state: State, sender: str, cost: int) -> State:
        """Pay for a note. An undo pays again from the restored state, so this never refuses."""
        return state
