"""Offers the GM's host commands, and hands each to the part that carries it out."""

from collections.abc import Awaitable, Callable, Iterable

from bodyparts.gamekit import Choice, Refusal
from bodyparts.table import managing as do
from bodyparts.table.commands import decode, verb
from bodyparts.table.fingerprints import Context, Fingerprints, all_values
from bodyparts.table.keys import KeyStore, new_code
from bodyparts.table.library import Library
from bodyparts.table.lobby.state import OpenLobby
from bodyparts.table.lobby.usher import Usher
from bodyparts.table.seating import Seating


class Manager:
    def __init__(self, library: Library, seating: Seating, store: KeyStore, usher: Usher) -> None:
        self._usher = usher
        self._library = library
        self._seating = seating
        self._store = store
        # Set where the machine can be shut down.
        self.power_off: Callable[[], Awaitable[None]] | None = None

    def seat_choices(self) -> list[Choice]:
        return self._stamped(do.seat_choices(self._seating.seats()))

    def choices(self) -> list[Choice]:
        """All of them, for the dial's menu."""
        library = self._library
        playing = f"'{library.table.head.name}' of {library.table.game.title}"
        choices = [
            *do.machine_choices(sound=self._store.keys.sound),
            *do.game_choices(library.games, playing, library.other_saves()),
            *([do.power_choice()] if self.power_off else []),
        ]
        return self.seat_choices() + self._stamped(choices)

    def _stamped(self, choices: Iterable[Choice]) -> list[Choice]:
        return [self._fingerprints(choice.subject).stamped(choice) for choice in choices]

    def _fingerprints(self, seat: str | None) -> Fingerprints:
        """A choice about a seat is about its phones too: the GM must not admit one that asked a moment later."""
        table, contexts = self._library.table, {}
        if seat and seat in table.head.people:
            holder, asking = self._seating.tokens_at(seat)
            contexts = {verb(each): Context(asking, "Another phone is asking") for each in (do.Admit, do.TurnAway)}
            contexts[verb(do.FreeSeat)] = Context(holder, "Another phone has the seat")
        return Fingerprints(table.fingerprints.table, table.head.people, {}, contexts)

    async def apply(self, request: object) -> None:
        command, envelope = decode(request, do.HOST_COMMANDS)
        if envelope.fingerprint:
            seat = command.player if isinstance(command, do.Admit | do.TurnAway | do.FreeSeat) else None
            choices = [each for each in self.seat_choices() if each.subject == seat] if seat else self.choices()
            self._fingerprints(seat).check(choices, all_values(command), envelope.fingerprint)
        match command:
            case do.NewGame():
                await self._usher.new_game(command)
            case OpenLobby():
                await self._usher.open()
            case do.OpenSave():
                await self._library.open_save(command)
            case do.FreeSeat(player):
                await self._seating.free(player)
            case do.Admit(player):
                await self._seating.admit(player)
            case do.TurnAway(player):
                await self._seating.turn_away(player)
            case do.NewCode():
                await self._store.change(join_code=new_code())
            case do.Sound(on):
                await self._store.change(sound=on)
            case do.PowerOff():
                if self.power_off is None:
                    raise Refusal("This machine is not the robot's to power off.")
                await self.power_off()
