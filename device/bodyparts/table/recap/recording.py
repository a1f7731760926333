"""Asks a game's chronicle about one step."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from bodyparts.gamekit import Chronicle, Command, Gauge, Roll
from bodyparts.table.recap.beat import Beat, Earned, Leaver, Worn
from bodyparts.table.setups import AnyGame

log = logging.getLogger(__name__)

_PLAIN: Chronicle[Any] = Chronicle()


class Side(NamedTuple):
    """A state, and the person in each of its seats."""

    state: Struct
    people: Mapping[str, str]


def chronicle_of(game: AnyGame) -> Chronicle[Any]:
    """A game of the first release may have something else by that name."""
    return game.chronicle if isinstance(game.chronicle, Chronicle) else _PLAIN


def beat_of(
    game: AnyGame, before: Side, command: Command, after: Side, corrected: tuple[Struct, Struct] | None = None
) -> Beat | None:
    """For a correction, `command` is the new roll, and `corrected` the states on either side of it.

    A mistake in a chronicle costs a detail of the recap, and never the step.
    """
    try:
        # There and back, so that the journal is given nothing that it could not read again.
        return msgspec.convert(msgspec.to_builtins(_beat(game, before, command, after, corrected)), Beat)
    except Exception as error:
        log.warning("The chronicle of %s failed with %s", game.title, type(error).__name__, exc_info=True)
        return None


def _beat(game: AnyGame, before: Side, command: Command, after: Side, corrected: tuple[Struct, Struct] | None) -> Beat:
    chronicle, people = chronicle_of(game), {**after.people, **before.people}
    start, end = corrected or (before.state, after.state)
    was, now = ((game.prompt(state), chronicle.attempt(state)) for state in (start, end))
    deed, roller, luck = chronicle.deed(start, command, end), "", None
    if rolled := isinstance(command, Roll):
        roller = people.get(was[0].owner or "", "") if was[0] else ""
        luck = chronicle.luck(start, command.faces)
    under_way = now != (None, None)
    return Beat(
        chapter=chronicle.chapter(end),
        fold="" if was == now and not rolled else "more" if under_way and not (deed and deed.line) else "last",
        line=deed.line if deed else "",
        omitted=deed is None,
        tone=deed.tone if deed else "plain",
        roller=roller,
        luck=(float(luck.chance), luck.passed) if luck else None,
        earned=tuple(Earned(a.id, people[seat], n) for a, seat, n in (deed.earned if deed else ()) if seat in people),
        worn=tuple(_worn(chronicle.gauges(before.state), chronicle.gauges(after.state))),
        left=tuple(_leavers(game, before, after)),
    )


def _worn(before: Sequence[Gauge], after: Sequence[Gauge]) -> Iterator[Worn]:
    earlier = {gauge.id: gauge for gauge in before}
    for gauge in after:
        was = earlier.pop(gauge.id, None)
        if was is None or (was.wear, was.most) != (gauge.wear, gauge.most):
            yield Worn(gauge.id, gauge.name, was.wear if was else None, gauge.wear, gauge.most)
    for gone in earlier.values():
        yield Worn(gone.id, gone.name, gone.wear, None, gone.most)


def _leavers(game: AnyGame, before: Side, after: Side) -> Iterator[Leaver]:
    for seat, person in before.people.items():
        if person not in after.people.values():
            playing = game.players(before.state)
            role = chronicle_of(game).role(before.state, seat) if seat in playing else ""
            yield Leaver(person, playing.get(seat) or game.away(before.state)[seat], role)
