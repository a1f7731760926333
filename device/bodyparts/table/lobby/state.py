"""Where a lobby stands, and its commands."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Command, Gathering, Guest, Id, Station, same_name

State = TypeVar("State")
Wishes = TypeVar("Wishes")

# In order. The game's own state is on show from "practice" on.
Phase = Literal["gathering", "deciding", "rules", "practice", "practised", "over"]
STATIONS = range(1, 7)
# Five others cannot have taken them all.
STAND_INS = tuple(f"Player {n}" for n in STATIONS)


class Lobby(Gathering[Wishes], Generic[Wishes, State], frozen=True, kw_only=True):
    phase: Phase = "gathering"
    # The table came with its own characters, so the guests are its players.
    fixed: bool = False
    # Empty seats that a phone still holds, from an earlier game or since it stepped out. They are given out last.
    held: tuple[str, ...] = ()
    lesson: int = 0
    practice: State | None = None

    @property
    def page(self) -> str:
        """It changes each time that the group moves on."""
        return f"lesson-{self.lesson + 1}" if self.phase == "practice" else self.phase

    def at(self, phase: Phase) -> Self:
        return replace(self, phase=phase, deciding=phase == "deciding")

    def with_guest(self, seat: str, guest: Guest[Wishes]) -> Self:
        held = tuple(each for each in self.held if each != seat)
        return replace(self, guests=dict(sorted({**self.guests, seat: guest}.items())), held=held)

    def is_named(self, name: str, but: str) -> bool:
        return any(same_name(name, guest.name) for seat, guest in self.guests.items() if seat != but)

    def stand_in(self, seat: str) -> str:
        """The name of whoever has that seat and has given none."""
        own = STAND_INS[int(seat.removeprefix("player-")) - 1]
        return next(name for name in (own, *STAND_INS) if not self.is_named(name, seat))

    def closed_up(self) -> Self:
        """With no gaps between the seats. A phone follows its name, and keeps it.

        A stand-in name is renumbered only where the station goes by the seat, as it does for a guest with no wishes.
        """
        lobby = replace(self, guests={seat_at(n): each for n, each in enumerate(self.guests.values(), 1)})
        for seat, guest in lobby.guests.items():
            if guest.name in STAND_INS and guest.wishes is None and not (self.fixed or guest.on_phone):
                lobby = lobby.with_guest(seat, replace(guest, name=lobby.stand_in(seat)))
        return replace(lobby, held=())


def seat_at(n: int) -> str:
    return f"player-{n}"


class Place(Station, frozen=True, kw_only=True):
    """A station in the lobby, which the game's first evening draws."""


class Poster(Station, frozen=True, kw_only=True):
    """A station that shows one of the rules."""


class OpenLobby(Command, frozen=True):
    """Open the lobby of a table that has not been played."""


class JoinLobby(Command, frozen=True):
    """Count a phone's seat in. The table sends it when a seat is claimed."""

    player: Id


class TakeStation(Command, frozen=True):
    """Come in without a phone, by pressing a station."""

    station: Annotated[int, Meta(ge=1, le=6)]


class LeaveLobby(Command, frozen=True):
    player: Id


class MoveOn(Command, frozen=True):
    """Go to what comes after `page`. Of two who press at once, the second is refused."""

    page: Annotated[str, Meta(max_length=20)]
    player: Id | None = None


class PlayNow(Command, frozen=True):
    """End the lobby or the practice, and begin the game with those who are in."""

    player: Id | None = None
