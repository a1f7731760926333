"""What every view says of the lobby, and of the rules that matter now. None of it is secret."""

from typing import Literal

from msgspec import Struct

from bodyparts.gamekit import Tip
from bodyparts.table.lobby.prelude import Prelude
from bodyparts.table.lobby.scratch import LOBBY, is_unplayed
from bodyparts.table.lobby.seats import AnyLobby
from bodyparts.table.lobby.state import STAND_INS, STATIONS
from bodyparts.table.setups import AnyGame
from bodyparts.table.table import Table


class LessonView(Struct, frozen=True):
    number: int
    of: int
    title: str
    text: str


class GuestInfo(Struct, frozen=True):
    player: str
    # They have given a name, and so do not go by a stand-in.
    named: bool
    # The one that they have taken, or 0.
    station: int


class LobbyView(Struct, frozen=True):
    phase: Literal["offered", "gathering", "deciding", "rules", "practice", "practised", "over"]
    # Those who are in.
    guests: list[GuestInfo]
    # A newcomer can be given a seat.
    room: bool
    lesson: LessonView | None


class HowToPlay(Struct, frozen=True):
    title: str
    rules: list[Tip]
    tips: dict[str, Tip]


def prelude_at(table: Table) -> tuple[Prelude, AnyLobby] | None:
    return (table.game, table.state) if isinstance(table.game, Prelude) else None  # type: ignore[return-value]


def _is_unplayed(table: Table) -> bool:
    return is_unplayed(table.undo_window) and not (table.notes or table.whispers)


def is_offered(table: Table) -> bool:
    return bool(table.game.first_evening) and _is_unplayed(table) and table.undo_window.past[-1].source != LOBBY


def has_just_begun(table: Table) -> bool:
    """Whether its lobby has ended, and play has not yet started."""
    return _is_unplayed(table) and table.undo_window.past[-1].source == LOBBY


def lobby_view(table: Table) -> LobbyView | None:
    if not (found := prelude_at(table)):
        return LobbyView("offered", [], False, None) if is_offered(table) else None
    prelude, lobby = found
    lesson = prelude.practice.lesson(lobby)
    shown = LessonView(lobby.lesson + 1, len(prelude.practice.lessons), lesson.title, lesson.text) if lesson else None
    stations = {prelude.evening.holder(lobby, n): n for n in STATIONS}
    guests = [GuestInfo(seat, each.name not in STAND_INS, stations.get(seat, 0)) for seat, each in lobby.guests.items()]
    return LobbyView(lobby.phase, guests, bool(prelude.seats.empty(lobby)), shown)


def tips(table: Table) -> list[str]:
    """A practice has none, since its lessons say the same."""
    evening = table.game.first_evening
    return list(evening.matters(table.state)) if evening else []


def how_to_play(game: AnyGame) -> HowToPlay:
    evening = game.evening if isinstance(game, Prelude) else game.first_evening
    return HowToPlay(game.title, list(evening.how_to_play) if evening else [], dict(evening.tips) if evening else {})
