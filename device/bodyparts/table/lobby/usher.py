"""Opens and closes the lobby, and finds phones their seats in it. The host calls each method in its turn."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from bodyparts.gamekit import Guest, Refusal, slug
from bodyparts.table.commands import GM
from bodyparts.table.errors import Forbidden
from bodyparts.table.library import Library
from bodyparts.table.lobby import scratch
from bodyparts.table.lobby.prelude import Prelude
from bodyparts.table.lobby.state import STAND_INS, JoinLobby
from bodyparts.table.lobby.views import is_offered, prelude_at
from bodyparts.table.managing import NewGame
from bodyparts.table.mistakes import naming_mistakes
from bodyparts.table.seating import Claimed, Seating
from bodyparts.table.table import Services


class Usher:
    def __init__(self, library: Library, seating: Seating, services: Services) -> None:
        self._library = library
        self._seating = seating
        self._services = services

    def _present(self) -> dict[str, str]:
        """The name in each seat whose phone is here now."""
        return {seat.player: seat.name for seat in self._seating.seats() if seat.online}

    async def new_game(self, command: NewGame) -> None:
        present = self._present()
        await self._library.new_game(command)
        if command.lobby and is_offered(self._library.table):
            await self.open(present)

    async def open(self, present: Mapping[str, str] | None = None) -> None:
        """Those whose phones are here, or who have given a name, are in at once. Opening it twice is no mistake."""
        library, table = self._library, self._library.table
        if prelude_at(table):
            return
        if not is_offered(table):
            cause = "This table's game has begun." if table.game.first_evening else "This game has no lobby."
            raise Refusal(f"{cause} A late player joins by picking a seat.")
        with naming_mistakes(table.game):
            prelude = Prelude(table.game, msgspec.convert(table.head.setup, table.game.setup_type))
            lobby = prelude.start(prelude.table, self._services.dice)
        lobby = replace(
            lobby, held=() if lobby.fixed else tuple(seat.player for seat in self._seating.seats() if seat.taken)
        )
        if lobby.fixed:
            named = {seat: replace(each, name=table.scene.players[seat]) for seat, each in lobby.guests.items()}
            lobby = replace(lobby, guests=named)
        introduced = {seat: name for seat, name in table.scene.players.items() if name not in STAND_INS}
        for seat, name in (self._present() | introduced if present is None else present).items():
            if seat in prelude.seats.empty(lobby) and not lobby.is_named(name, seat):
                lobby = lobby.with_guest(seat, Guest(name, prelude.evening.wishes, on_phone=True))
        await library.settled()
        await self._services.on_disk(lambda: scratch.create(library.save, table, prelude, lobby, self._services))
        try:
            await library.reopen()
        except BaseException:
            scratch.discard(library.save)
            raise

    async def follow(self) -> None:
        """After any command: begin the game if its lobby is over."""
        library = self._library
        if (found := prelude_at(library.table)) and found[1].phase == "over":
            await library.reopen()
            await self._services.on_disk(lambda: scratch.discard(library.save))

    async def claim(
        self, code: str, player: str | None, *, returning: bool = False, claim: str = "", person: str | None = None
    ) -> Claimed:
        """As the seating's, and the seat is then in the lobby. With no `player` it is the lobby's next."""
        if not self._seating.is_join_code(code):
            raise Forbidden("That is not the join code. Ask the GM for it.")
        seat = slug(player) if player else self._seating.claimed_by(claim) or await self._next_seat()
        claimed = await self._seating.claim(code, seat, returning=returning, claim=claim, person=person)
        found = prelude_at(self._library.table)
        guest = found and found[1].guests.get(seat)
        if found and not claimed.waiting and not (guest and guest.on_phone):
            await self._library.table.submit(GM, JoinLobby(seat), "page")
        return claimed

    async def _next_seat(self) -> str:
        await self.open()
        found = prelude_at(self._library.table)
        assert found
        empty, seats = found[0].seats.empty(found[1]), {each.player: each for each in self._seating.seats()}
        if not (empty := [each for each in empty if each not in seats or not seats[each].online]):
            raise Refusal("Every seat has its player. Pick yours.")
        seat = min(empty, key=lambda each: each in seats and seats[each].taken)
        if seat not in seats:
            # The practice has begun, and its seats are only those of its players.
            await self._library.table.submit(GM, JoinLobby(seat), "page")
        elif seats[seat].taken:
            await self._seating.free(seat)
        return seat
