"""Seats and their phones: joining, returning, admitting and freeing. The host calls each in its turn."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bodyparts.gamekit import Refusal, slug
from bodyparts.table import phones
from bodyparts.table.commands import PUBLIC, Viewer
from bodyparts.table.errors import Forbidden, Stale, Unknown, Unsaved
from bodyparts.table.keys import Keys, KeyStore, Phone, matches, new_token
from bodyparts.table.phones import Seats
from bodyparts.table.signals import Signal
from bodyparts.table.table import Table
from bodyparts.table.views import Reads, Seat, View, guest_view, seat_view

FREED = "The GM freed this seat."
GIVEN_UP = "This phone gave up its seat."
MOVED = "The GM moved your seat, with its notes, to another phone. If that phone is not yours, tell the table."
TURNED_AWAY = "The GM did not admit this phone."
OVERTAKEN = "Another phone has since asked for that seat."


@dataclass(frozen=True)
class Claimed:
    token: str
    # It shows nothing private until the GM admits it.
    waiting: bool


class Seating:
    def __init__(self, store: KeyStore, table: Callable[[], Table], touched: Signal[[]]) -> None:
        self._store = store
        self._table = table
        self._touched = touched
        self._sockets: Counter[str | None] = Counter()
        self._unwritten = False

    @property
    def _keys(self) -> Keys:
        return self._store.keys

    @property
    def _seats(self) -> Seats:
        return Seats.at(self._table())

    def viewer(self, token: str | None) -> Viewer:
        """Whose the token is at this moment."""
        if token is None:
            return PUBLIC
        if viewer := self._keys.holder(token):
            return viewer
        why = next((why for old, why in self._keys.revoked.items() if matches(old, token)), None)
        raise Unknown(why or "That token is not known here. The GM may have freed the seat: join again.")

    def current(self, viewer: Viewer) -> Viewer:
        return self.viewer(viewer.token) if viewer.token else viewer

    def _phone(self, token: str | None) -> Phone | None:
        return next((phone for phone in self._keys.phones if phone.token == token), None)

    def view(self, viewer: Viewer) -> View:
        """A phone's view."""
        table, viewer = self._table(), self.current(viewer)
        if viewer.player and viewer.player in table.head.people:
            return seat_view(table, viewer.player, self.reads(viewer.player))
        phone = self._phone(viewer.token)
        return guest_view(table, waiting=phone is not None and phone.waiting)

    def reads(self, seat: str) -> Reads:
        """What the seat's phone may read, or the next one to claim it."""
        keys, seats = self._keys, self._seats
        person = seats.people[seat]
        phone = phones.holder_of(keys, person) or phones.seated(keys, Phone("", seat), person)
        prefix = f"{seats.lineage}/"
        stays = [(stay.person.removeprefix(prefix), stay) for stay in phone.stays if stay.person.startswith(prefix)]

        def reads(person: str, seat: str, revision: int) -> bool:
            return any(
                each == person and max(stay.after, keys.freed.get(seat, 0)) < revision <= (stay.until or revision)
                for each, stay in stays
            )

        return reads

    def seats(self) -> list[Seat]:
        keys, table, seats = self._keys, self._table(), self._seats
        return [
            Seat(
                seat,
                seats.names[seat],
                taken=seat in keys.seats,
                online=seat in keys.seats and self._sockets[keys.seats[seat]] > 0,
                person=table.head.people[seat],
                away=seat not in table.scene.players,
                asking=phones.asking_for(keys, person) is not None,
                returnable=phones.earlier_holder(keys, person) is not None,
            )
            for seat, person in seats.people.items()
        ]

    def tokens_at(self, seat: str) -> tuple[str | None, str | None]:
        """The seat's token, and that of the phone which is asking for it."""
        asking = phones.asking_for(self._keys, self._seats.people[seat])
        return self._keys.seats.get(seat), asking.token if asking else None

    @contextmanager
    def present(self, viewer: Viewer) -> Iterator[None]:
        """Count a phone as online for as long as its socket lives."""
        self._count(viewer.token, 1)
        try:
            yield
        finally:
            self._count(viewer.token, -1)

    def _count(self, token: str | None, change: int) -> None:
        if token:
            self._sockets[token] += change
            self._sockets = +self._sockets
            self._touched.emit()

    def follow(self) -> None:
        """Move the phones with their people, after a change and before any view of it is built."""
        keys = phones.followed(self._keys, self._seats)
        if keys != self._keys:
            self._store.keys, self._unwritten = keys, True

    async def write_followed(self) -> None:
        """Only a start on another save needs this, to know the last table's names. The step stands if it fails."""
        if self._unwritten:
            with suppress(Unsaved):
                await self._store.write(self._keys)
                self._unwritten = False

    async def _keep(self, keys: Keys) -> None:
        await self._store.keep(phones.followed(keys, self._seats))
        self._touched.emit()

    def is_join_code(self, code: str) -> bool:
        return matches(self._keys.join_code, code.strip().upper())

    def claimed_by(self, claim: str) -> str | None:
        """The seat that an earlier claim with this id got."""
        phones = (each for each in self._keys.phones if claim and each.token and matches(each.claim, claim))
        return next((each.seat for each in phones if each.person in self._seats.people.values()), None)

    async def claim(
        self, code: str, player: str, *, returning: bool = False, claim: str = "", person: str | None = None
    ) -> Claimed:
        """Take a free seat, or with `returning` ask for a taken one. A repeat of `claim` gets the same token."""
        if not self.is_join_code(code):
            raise Forbidden("That is not the join code. Ask the GM for it.")
        keys, seats, seat = self._keys, self._seats, slug(player)
        repeated = next((each for each in keys.phones if claim and each.token and matches(each.claim, claim)), None)
        if repeated and repeated.person == seats.people.get(seat):
            return Claimed(repeated.token, repeated.waiting)
        if seat not in seats.people:
            raise Refusal(f"There is no such seat. The seats are {', '.join(seats.people)}.")
        if person not in (None, self._table().head.people[seat]):
            raise Stale(f"That has changed. The seat is now that of {seats.names[seat]}.")
        if repeated:
            keys = phones.released(keys, repeated, seats.revision, GIVEN_UP)
        wanted, phone = seats.people[seat], Phone(new_token(), seat, claim=claim)
        if returning and phones.earlier_holder(keys, wanted):
            phone = replace(phone, person=wanted, waiting=True)
        elif seat in keys.seats:
            raise Refusal(f"The seat of {seats.names[seat]} is taken. If it is yours, ask the GM to admit this phone.")
        else:
            if (secrets := self._table().secrets.get(seat)) and secrets.briefing:
                # Otherwise anyone with the code could sit down, read a secret role and get up again, unseen.
                await self._table().announce_admission(seat, by_gm=False)
            phone = phones.seated(keys, phone, wanted)
        keys = phones.revoked(keys, [phones.asking_for(keys, wanted)], OVERTAKEN)
        await self._keep(replace(keys, phones=(*keys.phones, phone)))
        return Claimed(phone.token, phone.waiting)

    def _asking(self, seat: str) -> Phone:
        if seat in self._seats.people and (phone := phones.asking_for(self._keys, self._seats.people[seat])):
            return phone
        raise Refusal("No phone is asking for that seat.")

    async def admit(self, seat: str) -> None:
        """Hand the seat and its notes to the phone that asked."""
        asking = self._asking(seat)
        # The story first: a failure in between must not leave an admission that nobody can see.
        await self._table().announce_admission(seat)
        old = phones.earlier_holder(self._keys, asking.person)
        new = replace(old or asking, token=asking.token, claim=asking.claim)
        if not (old and old.person):
            new = phones.seated(self._keys, new, asking.person)
        keys = phones.revoked(self._keys, [old], MOVED)
        await self._keep(replace(keys, phones=tuple(new if each == asking else each for each in keys.phones)))

    async def turn_away(self, seat: str) -> None:
        await self._keep(phones.revoked(self._keys, [self._asking(seat)], TURNED_AWAY))

    async def free(self, seat: str) -> None:
        if not (phone := self._phone(self._keys.seats.get(seat))):
            raise Refusal("That seat is not taken.")
        await self._keep(phones.released(self._keys, phone, self._seats.revision, FREED))

    async def give_up(self, viewer: Viewer) -> None:
        """Sign a phone out. As when the GM frees its seat, the next holder sees no earlier notes."""
        if not (phone := self._phone(self.current(viewer).token)):
            raise Forbidden("Only a player's phone can give up a seat.")
        await self._keep(phones.released(self._keys, phone, self._seats.revision, GIVEN_UP))
