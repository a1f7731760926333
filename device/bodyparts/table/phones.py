"""Which phone is which person. Each function gives new keys, and none of them writes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bodyparts.gamekit import same_name
from bodyparts.table.keys import Keys, Phone, Stay
from bodyparts.table.people import seat_of
from bodyparts.table.table import Table

# How many phones with no seat are remembered, and how many revoked tokens are told why.
REMEMBERED = 50

NO_SEAT = "The new game has no seat for you, and yours is another player's. Join again."
REQUEST_LAPSED = "That seat has changed since you asked for it. Join again."


@dataclass(frozen=True)
class Seats:
    """A table's people, by ids that no other save's can equal."""

    lineage: str
    people: Mapping[str, str]
    names: Mapping[str, str]
    revision: int

    @classmethod
    def at(cls, table: Table) -> "Seats":
        head, names = table.head, {**table.scene.away, **table.scene.players}
        people = {seat: f"{head.lineage}/{person}" for seat, person in head.people.items()}
        return cls(head.lineage, people, {seat: names[seat] for seat in people}, head.revision)


def holder_of(keys: Keys, person: str) -> Phone | None:
    return next((phone for phone in keys.phones if phone.person == person and not phone.waiting), None)


def asking_for(keys: Keys, person: str) -> Phone | None:
    return next((phone for phone in keys.phones if phone.person == person and phone.waiting), None)


def earlier_holder(keys: Keys, person: str) -> Phone | None:
    """The phone whose notes an admission would hand on: the seat's, or one that lost it to a change of table."""
    lost = (phone for phone in keys.phones if not phone.token and _last_stay(keys, phone, person))
    return holder_of(keys, person) or next(lost, None)


def _last_stay(keys: Keys, phone: Phone, person: str) -> Stay | None:
    """The phone's stay as that person, if no other phone has been them since."""
    ended = keys.released.get(person)
    return next((stay for stay in phone.stays if stay.person == person and stay.until == ended), None)


def seated(keys: Keys, phone: Phone, person: str, after: int = 0) -> Phone:
    """The phone as that person. It reads nothing up to `after`, nor anything that was another phone's."""
    last = _last_stay(keys, phone, person)
    stay = Stay(person, last.after if last else max(after, keys.released.get(person, 0)))
    return replace(phone, person=person, waiting=False, stays=(*(each for each in phone.stays if each != last), stay))


def revoked(keys: Keys, phones: Iterable[Phone | None], why: str) -> Keys:
    """Without those phones, each of which will be told why."""
    gone = [phone for phone in phones if phone]
    told = [*keys.revoked.items(), *((phone.token, why) for phone in gone if phone.token)]
    kept = tuple(phone for phone in keys.phones if phone not in gone)
    return replace(keys, phones=kept, revoked=dict(told[-REMEMBERED:]))


def released(keys: Keys, phone: Phone, revision: int, why: str) -> Keys:
    """Without the phone, and with its notes closed to whoever is that person next."""
    if phone.person and not phone.waiting:
        keys = replace(keys, released={**keys.released, phone.person: revision})
        keys = revoked(keys, [asking_for(keys, phone.person)], REQUEST_LAPSED)
    return revoked(keys, [phone], why)


def followed(keys: Keys, seats: Seats) -> Keys:
    """With each phone where its person now sits. A leaver's has no seat, and an undo can bring it back."""
    lapsed = [phone for phone in keys.phones if phone.waiting and not seat_of(seats.people, phone.person)]
    keys = revoked(keys, lapsed, REQUEST_LAPSED)
    phones, tokens = [], {}
    for phone in keys.phones:
        if seat := seat_of(seats.people, phone.person):
            by_number = phone.by_number and phone.name == seats.names[seat]
            phones.append(replace(phone, seat=seat, name=seats.names[seat], left=False, by_number=by_number))
            if not phone.waiting:
                tokens[seat] = phone.token
        else:
            phones.append(replace(phone, left=True) if phone.person else phone)
    return replace(keys, phones=tuple(phones), seats=tokens, lineage=seats.lineage, names=tuple(seats.names.values()))


def carried(keys: Keys, seats: Seats) -> Keys:
    """With the phones moved to another table."""
    known = {phone.token for phone in keys.phones}
    # The first release stored only a token for each seat.
    older = [Phone(token, seat) for seat, token in keys.seats.items() if token not in known]
    keys = revoked(keys, [phone for phone in keys.phones if phone.waiting], REQUEST_LAPSED)
    ended = {phone.person: seats.revision for phone in keys.phones if phone.person}
    # Those who have a seat come first, and so win a name or a number that two phones could claim.
    phones = [_stood_up(phone, seats.revision) for phone in sorted(keys.phones, key=lambda each: not each.person)]
    keys = replace(keys, released=keys.released | ended)
    move = _Reseating(keys, seats, [*older, *phones])
    move.by_name_or_past(left=False)
    move.by_number()
    move.by_name_or_past(left=True)
    lost = [phone for phone in move.standing if phone.token and move.is_anothers(phone.seat)]
    standing = [replace(phone, token="") if phone in lost else phone for phone in move.standing]
    keys = replace(revoked(keys, lost, NO_SEAT), phones=(*move.sitting.values(), *standing[:REMEMBERED]))
    return followed(keys, seats)


def _stood_up(phone: Phone, revision: int) -> Phone:
    stays = tuple(replace(stay, until=revision) if stay.until is None else stay for stay in phone.stays)
    return replace(phone, person="", stays=stays)


class _Reseating:
    def __init__(self, keys: Keys, seats: Seats, phones: list[Phone]) -> None:
        self._keys = keys
        self._seats = seats
        self.standing = phones
        self.sitting: dict[str, Phone] = {}

    def by_name_or_past(self, *, left: bool) -> None:
        # The first two tests tell namesakes apart.
        self._place(lambda phone, seat: self._is_named(phone, seat) and self._sat_in(phone, seat), left=left)
        self._place(lambda phone, seat: self._is_named(phone, seat) and phone.seat == seat, left=left)
        self._place(self._is_named, left=left)
        self._place(self._sat_in, left=left)

    def by_number(self) -> None:
        self._place(lambda phone, seat: phone.seat == seat and not self.is_anothers(seat), left=False)

    def is_anothers(self, seat: str) -> bool:
        """Whether the seat now belongs to one of the last table's players."""
        name = self._seats.names.get(seat)
        return seat in self.sitting or (name is not None and any(same_name(name, each) for each in self._keys.names))

    def _is_named(self, phone: Phone, seat: str) -> bool:
        return same_name(phone.name, self._seats.names[seat])

    def _sat_in(self, phone: Phone, seat: str) -> bool:
        return _last_stay(self._keys, phone, self._seats.people[seat]) is not None

    def _place(self, belongs: Callable[[Phone, str], bool], *, left: bool) -> None:
        for phone in [each for each in self.standing if each.token and each.left == left]:
            free = (seat for seat in self._seats.people if seat not in self.sitting)
            if seat := next((each for each in free if belongs(phone, each)), None):
                # A phone that merely keeps its number must not read what was written to the seat's own player.
                # One from the first release has no name yet, and has always been whoever has its number.
                own = not phone.name or (self._is_named(phone, seat) and not phone.by_number)
                sitting = seated(self._keys, phone, self._seats.people[seat], 0 if own else self._seats.revision)
                self.sitting[seat] = replace(sitting, name=self._seats.names[seat], by_number=not own)
                self.standing.remove(phone)
