"""What a game gives to people who have never played it: a lobby, a practice, and its rules in brief."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit.canvas import Canvas
from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.play import Refusal
from bodyparts.gamekit.rules import Rules
from bodyparts.gamekit.shown import Banner, Station

State = TypeVar("State")
Setup = TypeVar("Setup")
Wishes = TypeVar("Wishes")

FREE = "Free"


class Tip(Struct, frozen=True):
    """One rule. A panel shows the title over the gist, in one line of 16 characters and two. A page shows the text."""

    title: str
    gist: str
    text: str


def draw_tip(canvas: Canvas, title: str, gist: str) -> None:
    canvas.pen.rounded_rectangle((0, 0, 127, 17), 4, fill=1)
    canvas.write((1, 4, 127, 13), title, align="centre", ink=0)
    canvas.write((0, 23, 127, 46), gist, align="centre")


@dataclass(frozen=True, kw_only=True)
class Lesson(Generic[State]):
    """One thing for the group to try, on a scratch state."""

    title: str
    # For the pages.
    text: str
    # All else is off offer meanwhile, but for the roll and its withdrawal.
    commands: tuple[type[Command], ...]
    # Whether the step from the one state to the other ends it.
    done: Callable[[State, State], bool]
    # What the chest says. With None it is the game's own banner.
    cue: Callable[[State], Banner | None]
    # The state in which it can be tried. It is asked after every step, so leave alone a state that is under way.
    ready: Callable[[State], State] = lambda state: state
    # What any roll counts as, for a lesson that needs a miss.
    faces: tuple[int, ...] = ()


class Guest(Struct, Generic[Wishes], frozen=True):
    name: str
    # What they have chosen so far.
    wishes: Wishes
    # Otherwise they came in by pressing a station.
    on_phone: bool = False


class Gathering(Struct, Generic[Wishes], frozen=True, kw_only=True):
    """Those who are in the lobby, by seat."""

    guests: dict[str, Guest[Wishes]] = {}
    # The group is answering the game's `question`.
    deciding: bool = False

    def guest(self, player: str) -> Guest[Wishes]:
        if player not in self.guests:
            raise Refusal("Join the lobby first, by giving your name.")
        return self.guests[player]

    def wishing(self, player: str, wishes: Wishes) -> Self:
        return replace(self, guests={**self.guests, player: replace(self.guest(player), wishes=wishes)})


class FirstEvening(ABC, Generic[State, Setup, Wishes]):
    """The table sees to seats, names and the order of events. With no `rules`, names are all that the lobby asks."""

    # At most six, one for each station. The first is the rule that nobody may miss.
    how_to_play: Sequence[Tip]
    # By the ids that `matters` gives.
    tips: Mapping[str, Tip] = {}
    lessons: Sequence[Lesson[State]] = ()
    # A newcomer's: a struct, or None.
    wishes: Wishes
    # The lobby's own commands, whose verbs are none of the game's.
    rules: Sequence[Rules[Gathering[Wishes]]] = ()

    @abstractmethod
    def has_own_players(self, table: Setup) -> bool:
        """Whether somebody has written its characters. The lobby then keeps them, and only hands out the seats."""

    @abstractmethod
    def setup(self, guests: Sequence[Guest[Wishes]], table: Setup) -> Setup:
        """`table` with these players, in this order and with these names. There are as many as the game allows."""

    def practice_setup(self, table: Setup) -> Setup:
        """The table to practise on, where the real one has its characters still to make."""
        return table

    def matters(self, state: State) -> Iterable[str]:
        """The ids of the tips that bear on this state, the most pressing first."""
        return ()

    def question(self, gathering: Gathering[Wishes]) -> Banner | None:
        """What the group settles together once everyone is in, as it now stands."""
        return None

    def holder(self, gathering: Gathering[Wishes], station: int) -> str | None:
        """Whose station it is."""
        return seat if (seat := f"player-{station}") in gathering.guests else None

    def pressed(self, station: int) -> Wishes:
        """The wishes of someone who comes in by pressing that station."""
        return self.wishes

    def place(self, gathering: Gathering[Wishes], station: int) -> Station:
        """What a station shows in the lobby."""
        seat = self.holder(gathering, station)
        name = gathering.guests[seat].name if seat else FREE
        return Station(n=station, title=f"Seat {station}", value=name, detail="", light="on" if seat else "slow")

    def draw(self, place: Station, canvas: Canvas) -> None:
        canvas.write_name((0, 3, 127, 12), place.title)
        canvas.write_name((0, 20, 127, 44), place.value, "large", align="centre")
