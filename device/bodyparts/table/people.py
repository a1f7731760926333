"""Who is in each seat. A game knows only seats and names, so the table follows people from one state to the next."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from bodyparts.table.errors import Damaged
from bodyparts.table.journal import Journal
from bodyparts.table.records import Head, Lineup, SentNote
from bodyparts.table.setups import AnyGame
from bodyparts.table.states import from_stored

UNKNOWN_NAME = "A player who left"


def names_in(game: AnyGame, state: Struct) -> dict[str, str]:
    """Every seat's name, with those who are sitting out."""
    return dict(sorted({**game.away(state), **game.players(state)}.items()))


def seat_of(people: Mapping[str, str], person: str) -> str | None:
    return next((seat for seat, each in people.items() if each == person), None)


def _new_person(revision: int, seat: str, name: str) -> str:
    # Not random, so that a replay with a seed always gives the same view.
    return hashlib.blake2b(json.encode((revision, seat, name)), digest_size=5).hexdigest()


def fits(people: Mapping[str, str], names: Mapping[str, str]) -> bool:
    return people.keys() == names.keys() and len(set(people.values())) == len(people)


def matched(
    people: Mapping[str, str],
    before: Mapping[str, str],
    after: Mapping[str, str],
    revision: int,
    earlier: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """The people once the names `before` have become `after`.

    A name that moves takes its person along, since a game may close up its seats when a player leaves. Another name
    in the same seat is a rename. Any other seat holds a newcomer, unless `earlier` says who has come back to it.
    """
    closed_up = before.keys() != after.keys() and any(before.get(seat, name) != name for seat, name in after.items())
    # Once seats have shifted, nothing says which of two namesakes is which.
    bearers = Counter(before.values())
    unplaced = {seat: name for seat, name in before.items() if not (closed_up and bearers[name] > 1)}
    found = {seat: people[seat] for seat, name in after.items() if unplaced.get(seat) == name}
    unplaced = {seat: name for seat, name in unplaced.items() if seat not in found}
    for seat, name in after.items():
        if seat not in found and (old := next((key for key, each in unplaced.items() if each == name), None)):
            found[seat] = people[old]
            del unplaced[old]
    for seat, name in after.items():
        if seat not in found:
            person = people[seat] if seat in unplaced and not closed_up else (earlier or {}).get(seat)
            found[seat] = person if person and person not in found.values() else _new_person(revision, seat, name)
    return {seat: found[seat] for seat in after}


def with_people(game: AnyGame, journal: Journal, head: Head, state: Struct, notes: Sequence[SentNote]) -> Head:
    """The head with a person in every seat. A new save has none yet, and nor has one from the first release."""
    names = names_in(game, state)
    if fits(head.people, names):
        return head
    people = matched({}, {}, names, head.step, head.people)
    unsigned = [note.id for note in notes if not note.sender_person]
    if head.lineups or not unsigned:
        return replace(head, people=people)
    return replace(
        head, people=people, lineups=tuple(_lineups(game, journal, Lineup(head.step, people, names), unsigned[0]))
    )


def _lineups(game: AnyGame, journal: Journal, lineup: Lineup, back_to: int) -> Iterator[Lineup]:
    """Walks back through the stored states. Notes from before the oldest go to the people who sat there then."""
    names = lineup.names
    while lineup.step > back_to and (past := journal.undo_window(lineup.step).past[1:]):
        step = past[0].id
        try:
            earlier = names_in(game, from_stored(game, journal.state(step)))
        except Damaged:
            break
        people = matched(lineup.people, names, earlier, step)
        if people != lineup.people:
            yield lineup
            lineup = Lineup(step, people, earlier)
        lineup, names = replace(lineup, step=step), earlier
    yield replace(lineup, step=0)


def lineup_at(head: Head, revision: int) -> Lineup:
    """Who sat where at a revision that the first release made."""
    return next((lineup for lineup in head.lineups if lineup.step <= revision), Lineup(0, {}, {}))


def signed(head: Head, note: SentNote) -> SentNote:
    """The note with its people and their names, which the first release did not store."""
    if note.sender_person:
        return note
    then = lineup_at(head, note.id)
    return replace(
        note,
        sender_person=then.people.get(note.sender, ""),
        to_person=then.people.get(note.to, ""),
        sender_name=then.names.get(note.sender, UNKNOWN_NAME),
        to_name=then.names.get(note.to, UNKNOWN_NAME),
    )


def charged(game: AnyGame, state: Struct, people: Mapping[str, str], notes: Sequence[SentNote]) -> Struct:
    """The state with those notes paid for by their writers, and never by whoever has the seat now."""
    for note in notes:
        if seat := seat_of(people, note.sender_person):
            state = game.charge(state, seat, note.cost)
    return state
