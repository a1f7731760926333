"""Names a mistake in a game's code, before it can reach the save."""

import logging
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct, json
from msgspec.structs import replace

from bodyparts.gamekit import Countdown, Event, Refusal, Step
from bodyparts.table.setups import AnyGame

log = logging.getLogger(__name__)


class GameFault(Exception):
    """A game's code failed, and nothing changed. It is no `Refusal`, so that no test takes it for the rules' answer."""


class _Misuse(Exception):
    """What a game returned is not what the table asked for."""


@contextmanager
def naming_mistakes(game: AnyGame) -> Iterator[None]:
    try:
        yield
    except (Refusal, GameFault):
        raise
    except Exception as error:
        # An exception's own words may quote a secret from the state, so only the log has them.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}, line {frame.lineno})"
        fault = f"{game.title} has a mistake in its code: {error if isinstance(error, _Misuse) else place}."
        log.exception("%s", fault)
        raise GameFault(f"{fault} Nothing was changed, and the log says more.") from error


def encoded(value: object, what: str) -> bytes:
    try:
        return json.encode(value)
    except TypeError as error:
        raise _Misuse(f"{what} cannot be written as JSON ({error})") from error


def checked(step: object) -> Step[Struct]:
    """The step, if the journal can store it and read it back."""
    if not isinstance(step, Step):
        raise _Misuse(f"a step must return a Step, and not {type(step).__name__}")
    if not isinstance(step.state, Struct):
        raise _Misuse(f"Step.state must be the game's state, and not {type(step.state).__name__}")
    if not isinstance(step.label, str):
        raise _Misuse(f"Step.label must be text, and not {type(step.label).__name__}")
    if step.countdown and not _fits(step.countdown, Countdown):
        raise _Misuse("Step.countdown must be a Countdown(player, remaining_ms), in whole milliseconds")
    if step.private and not (isinstance(step.private, Mapping) and _fits(dict(step.private), dict[str, str])):
        raise _Misuse("Step.private must be a dict of text, by viewer")
    if step.events and not _are_events(step.events):
        log.warning("Step.events must be a tuple of Event. Those of '%s' were left out.", step.label)
        return replace(step, events=())
    return step


def _are_events(events: object) -> bool:
    return isinstance(events, tuple | list) and all(isinstance(each, Event) for each in events)


def _fits(value: object, shape: type) -> bool:
    try:
        return bool(json.decode(json.encode(value), type=shape) == value)
    except (TypeError, msgspec.ValidationError):
        return False


def unreadable(game: AnyGame, state: Struct) -> str | None:
    """A warning if the state breaks its own types. Play can go on, but the save would not open at this step."""
    try:
        json.decode(json.encode(state), type=game.state_type)
    except msgspec.ValidationError as error:
        return f"{game.title} made a state that it cannot read back ({error}). Undo that step before you stop."
    return None
