"""Coming into the lobby, giving a name, and stepping out."""

from typing import Any

from msgspec.structs import replace

from bodyparts.gamekit import (
    ANY_PLAYER,
    Event,
    FirstEvening,
    Guest,
    Moment,
    Offer,
    Offers,
    Refusal,
    Rules,
    Step,
    its_player,
)
from bodyparts.gamekit.roster import Introduce, RenamePlayer
from bodyparts.table.lobby.state import STAND_INS, STATIONS, JoinLobby, LeaveLobby, Lobby, TakeStation, seat_at

AnyLobby = Lobby[Any, Any]


class Seats:
    def __init__(self, evening: FirstEvening[Any, Any, Any], most: int) -> None:
        self._evening = evening
        self._all = [seat_at(n) for n in range(1, most + 1)]
        self.rules = Rules[AnyLobby]()
        self.rules.on(JoinLobby, by=its_player)(self._join)
        self.rules.on(Introduce, by=ANY_PLAYER)(self._introduce)
        self.rules.on(RenamePlayer)(self._rename)
        self.rules.on(TakeStation)(self._take_station)
        self.rules.on(LeaveLobby, by=its_player)(self._leave)
        self.rules.offers(self._offers)

    def names(self, lobby: AnyLobby) -> dict[str, str]:
        """Until the practice an empty seat has a name too, so that a phone can claim it."""
        seats = lobby.guests if lobby.fixed or lobby.practice or lobby.phase == "over" else self._all
        return {seat: lobby.guests[seat].name if seat in lobby.guests else lobby.stand_in(seat) for seat in seats}

    def empty(self, lobby: AnyLobby) -> list[str]:
        """In the order in which they are given out."""
        seats = () if lobby.fixed or lobby.phase == "over" else self._all
        return sorted((seat for seat in seats if seat not in lobby.guests), key=lambda seat: seat in lobby.held)

    def _on_phone(self, lobby: AnyLobby, seat: str) -> Guest[Any]:
        if seat in lobby.guests:
            return replace(lobby.guests[seat], on_phone=True)
        # A practice has no gaps between its seats.
        if seat not in self.empty(lobby)[: 1 if lobby.practice else None]:
            raise Refusal("That seat cannot be filled now.")
        return Guest(lobby.stand_in(seat), self._evening.wishes, on_phone=True)

    def _join(self, lobby: AnyLobby, command: JoinLobby) -> Step[AnyLobby]:
        guest = self._on_phone(lobby, command.player)
        return Step(lobby.with_guest(command.player, guest), f"{guest.name} is in", _ARRIVAL)

    def _introduce(self, lobby: AnyLobby, command: Introduce, moment: Moment) -> Step[AnyLobby]:
        _require_unused(lobby, moment.sender, command.name)
        guest = replace(self._on_phone(lobby, moment.sender), name=command.name)
        return Step(lobby.with_guest(moment.sender, guest), f"{guest.name} is in", _ARRIVAL)

    def _rename(self, lobby: AnyLobby, command: RenamePlayer) -> Step[AnyLobby]:
        guest = lobby.guest(command.player)
        _require_unused(lobby, command.player, command.name)
        named = lobby.with_guest(command.player, replace(guest, name=command.name))
        return Step(named, f"{guest.name} is now {command.name}", _ARRIVAL)

    def _take_station(self, lobby: AnyLobby, command: TakeStation) -> Step[AnyLobby]:
        empty, own = self.empty(lobby), seat_at(command.station)
        if lobby.phase != "gathering" or not empty:
            raise Refusal("Nobody more can come in by pressing a station.")
        if holder := self._evening.holder(lobby, command.station):
            raise Refusal(f"{lobby.guests[holder].name} has that station.")
        for seat in sorted(empty, key=lambda each: (each in lobby.held, each != own)):
            joined = lobby.with_guest(seat, Guest(lobby.stand_in(seat), self._evening.pressed(command.station)))
            if self._evening.holder(joined, command.station) == seat:
                label = f"{joined.guests[seat].name} took {self._evening.place(joined, command.station).title}"
                return Step(joined, label, (Event("arrival", command.station, "happy"),))
        raise Refusal("That station has no seat in this game.")

    def _leave(self, lobby: AnyLobby, command: LeaveLobby) -> Step[AnyLobby]:
        guest = lobby.guest(command.player)
        if lobby.fixed or lobby.practice or lobby.phase == "over":
            raise Refusal("The players are settled. Once the game has begun, the GM can let one leave.")
        guests = {seat: each for seat, each in lobby.guests.items() if seat != command.player}
        held = (*lobby.held, command.player) if guest.on_phone else lobby.held
        return Step(replace(lobby, guests=guests, held=held), f"{guest.name} stepped out", (Event("leave"),))

    def _offers(self, lobby: AnyLobby) -> Offers:
        if lobby.phase == "over":
            return
        for seat, name in self.names(lobby).items():
            yield Offer("Give your name", Introduce(name), ["name"], owner=seat)
        for seat, guest in lobby.guests.items():
            if not guest.on_phone:
                label = f"Give {guest.name} a name" if guest.name in STAND_INS else f"Rename {guest.name}"
                yield Offer(label, RenamePlayer(seat, guest.name), ["name"], subject=seat)
        if lobby.fixed or lobby.practice:
            return
        holders = {n: self._evening.holder(lobby, n) for n in STATIONS} if lobby.phase == "gathering" else {}
        for n, holder in holders.items():
            if not holder and self.empty(lobby):
                label = f"Take {self._evening.place(lobby, n).title}"
                yield Offer(label, TakeStation(n), gesture="tap", stations=[n], hint="it's mine", group="Join")
        for seat, guest in lobby.guests.items():
            own = [n for n, holder in holders.items() if holder == seat]
            # A phone's player loses what they typed, and may not be the one who is pressing.
            warning = f"{guest.name} leaves the lobby." if guest.on_phone else ""
            leave = Offer(f"{guest.name} steps out", LeaveLobby(seat), warning=warning, subject=seat)
            yield leave.but(gesture="hold", stations=own, hint="give up") if own else leave


def _require_unused(lobby: AnyLobby, seat: str, name: str) -> None:
    if lobby.is_named(name, seat):
        raise Refusal(f"Another player is already called {name}. Add an initial, or use a nickname.")


_ARRIVAL = (Event("arrival", mood="happy"),)
