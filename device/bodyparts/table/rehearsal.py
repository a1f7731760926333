"""Tries an imported save on its game, so that what would fail in play is refused beforehand, by name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct, json

from bodyparts.gamekit import Cancel, Canvas, Choice, Command, Countdown, Moment, Refusal, Roll
from bodyparts.gamekit.play import GM
from bodyparts.table.commands import by_verb
from bodyparts.table.journal import Journal
from bodyparts.table.people import charged, signed, with_people
from bodyparts.table.records import Head
from bodyparts.table.scene import scene_of
from bodyparts.table.setups import AnyGame, software_dice
from bodyparts.table.states import from_stored
from bodyparts.table.validate import parse

_MOST_DICE = 1000
# One roll can lead to another, as a hit does to its damage.
_ROLLS_AHEAD = 4


class Unplayable(Exception):
    """Its message says what was being tried, and what came of it."""


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, msgspec.ValidationError) as error:
        raise Unplayable(f"{what}: {error}") from error
    except Exception as error:
        # The game's code has met a state from outside, and may have raised anything.
        raise Unplayable(f"{what}: {type(error).__name__} {error}") from error


def rehearse(game: AnyGame, head: Head, journal: Journal, steps: Sequence[int]) -> None:
    """Check the state of each of `steps`. The present one is also shown, drawn and played one move on."""
    with _trying("its table cannot be read"):
        msgspec.convert(head.setup, game.setup_type)
    for step in steps:
        with _trying(f"the state at revision {step} is not one of {game.title}"):
            state = from_stored(game, journal.state(step))
            game.check_state(state)
            scene_of(game, state, head.countdown)
    with _trying("its notes cannot be paid for"):
        state = from_stored(game, journal.state(head.step))
        notes = [note for note in journal.notes(after=head.step) if not note.announcement]
        head = with_people(game, journal, head, state, notes)
        state = charged(game, state, head.people, [signed(head, note) for note in notes])
    with _trying("its present state cannot be shown"):
        _show(game, state, head.countdown)
        json.encode(game.setup_of(state))
        choices = game.choices(state, head.countdown)
    with _trying("its present state cannot be drawn"):
        for payload in (*game.stations(state), *(choice.picture for choice in choices if choice.picture)):
            game.draw(payload, Canvas(0))
    with _trying("its open roll cannot be played"):
        _roll_out(game, state, head.countdown, _ROLLS_AHEAD)
    for choice in choices:
        with _trying(f"its choice '{choice.label}' cannot be played"):
            for command in _commands(game, choice):
                _play(game, state, command, head.countdown)


def _show(game: AnyGame, state: Struct, countdown: Countdown | None) -> None:
    json.encode(scene_of(game, state, countdown))
    for viewer in (GM, *game.players(state)):
        json.encode(game.view_for(state, viewer))
    if countdown:
        game.countdown_name(state, countdown)


def _play(game: AnyGame, state: Struct, command: Command, countdown: Countdown | None) -> Struct | None:
    # The rules may well refuse a form that is still to be filled in.
    with suppress(Refusal):
        if not isinstance(command, Roll | Cancel):
            game.owner(state, command)
        step = game.step(state, command, Moment(countdown, software_dice(0)))
        scene_of(game, step.state, step.countdown or countdown)
        after: Struct = step.state
        return after
    return None


def _roll_out(game: AnyGame, state: Struct, countdown: Countdown | None, rolls: int) -> None:
    """Answer the open roll, and those that follow from it, with the lowest faces and with the highest."""
    if rolls and (prompt := game.prompt(state)):
        if not (1 <= prompt.count <= _MOST_DICE and prompt.sides >= 1):
            raise Refusal(f"it asks for {prompt.count} dice of {prompt.sides} sides")
        for face in (1, prompt.sides):
            if after := _play(game, state, Roll((face,) * prompt.count), countdown):
                _roll_out(game, after, countdown, rolls - 1)


def _commands(game: AnyGame, choice: Choice) -> Iterator[Command]:
    """The choice's command with its defaults, if that is a whole command of the game's own."""
    fields = dict(choice.command)
    if kind := by_verb((*game.commands, Cancel)).get(fields.pop("do")):
        with suppress(Refusal):
            yield parse(fields, kind)
