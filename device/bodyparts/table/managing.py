"""The GM's commands to the host: games, saves, seats, sound and power. None of them is a step in a game."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Choice, Command, Id, integer, offer
from bodyparts.table.commands import by_verb
from bodyparts.table.lobby.state import OpenLobby
from bodyparts.table.saves import LONGEST_NAME, Save
from bodyparts.table.setups import Games, playable
from bodyparts.table.views import Seat

SaveName = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class NewGame(Command, frozen=True):
    """Start a game in a new save, from `table` or else ready-made. The old save is kept."""

    game: Id
    players: Annotated[int, Meta(ge=1, le=6)] | None = None
    name: SaveName | None = None
    table: dict[str, Any] | None = None
    # Open its lobby, if its game has one.
    lobby: bool = False


class OpenSave(Command, frozen=True):
    """Resume a save. With no name it is that game's latest, or a ready-made table if it has none."""

    game: Id
    name: SaveName | None = None


class FreeSeat(Command, frozen=True):
    """Revoke a seat's token. Its next holder sees no earlier notes."""

    player: Id


class Admit(Command, frozen=True):
    """Move a seat, with its notes, to the phone that asked for it. The old phone is signed out."""

    player: Id


class TurnAway(Command, frozen=True):
    """Refuse the phone that asked for a seat."""

    player: Id


class NewCode(Command, frozen=True):
    """Change the join code. Those who are seated stay."""


class Sound(Command, frozen=True):
    on: bool


class PowerOff(Command, frozen=True):
    """Shut the Pi down."""


HOST_COMMANDS = by_verb((NewGame, OpenLobby, OpenSave, FreeSeat, Admit, TurnAway, NewCode, Sound, PowerOff))


def _with_warning(choice: Choice, warning: str) -> Choice:
    return replace(choice, confirm=True, warning=warning)


def seat_choices(seats: Sequence[Seat]) -> Iterator[Choice]:
    for seat in seats:
        if seat.asking:
            admit = offer(f"Admit {seat.name}'s new phone", Admit(seat.player), hint="admit")
            warning = f"The new phone gets {seat.name}'s seat and notes, and the old one is signed out."
            yield replace(_with_warning(admit, warning), subject=seat.player)
            yield replace(offer(f"Turn away {seat.name}'s new phone", TurnAway(seat.player)), subject=seat.player)
    for seat in seats:
        if seat.taken:
            free = offer(f"Free the seat of {seat.name}", FreeSeat(seat.player), group="Seats", hint=seat.name)
            warning = f"{seat.name}'s phone is signed out, and loses its notes for good."
            yield replace(_with_warning(free, warning), subject=seat.player, tone="danger")


def machine_choices(*, sound: bool) -> Iterator[Choice]:
    new_code = offer("Change the join code", NewCode(), group="Join code")
    yield _with_warning(new_code, "The old code and its QR code stop working. Those who are seated stay.")
    yield offer("Turn the sound off" if sound else "Turn the sound on", Sound(not sound))


def game_choices(games: Games, playing: str, saves: Sequence[Save]) -> Iterator[Choice]:
    """`playing` names the open save."""
    loaded, put_away = playable(games), f"{playing} is put away, under Saves."
    for name, game in loaded.items():
        counts = game.player_counts
        players = integer("players", "How many play?", counts[0], counts[-1])
        new_game = offer(game.title, NewGame(name, counts[-1]), fields=[players], group="New game", hint=name)
        yield _with_warning(new_game, f"A new game starts. {put_away}")
    for save in saves:
        if save.game in loaded:
            label = f"{save.name}: {loaded[save.game].title}"
            resume = offer(label, OpenSave(save.game, save.name), group="Saves", hint=save.name)
            yield _with_warning(resume, f"That save opens. {put_away}")


def power_choice() -> Choice:
    return _with_warning(offer("Power off", PowerOff()), "The robot and the phones' pages stop. The game is saved.")
