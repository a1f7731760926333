"""A game's state as it is stored: with its version, and migrated on the way back."""

import logging
from typing import Any

import msgspec
from msgspec import Struct, field, json

from bodyparts.gamekit import Refusal
from bodyparts.table.setups import AnyGame

log = logging.getLogger(__name__)

# Inside the state, so that every copy of it keeps its version. No field can have this name. Version 1 leaves it out.
_VERSION = "$version"


class _Versioned(Struct):
    version: int = field(default=1, name=_VERSION)


def to_stored(game: AnyGame, state: Struct) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(state)
    return stored if game.state_version == 1 else {_VERSION: game.state_version, **stored}


def with_version(game: AnyGame, state: bytes) -> bytes:
    """The same for a state that is already JSON."""
    return state if game.state_version == 1 else json.encode({_VERSION: game.state_version, **json.decode(state)})


def from_stored(game: AnyGame, stored: bytes | dict[str, Any]) -> Struct:
    """The state, brought up to the game's present version."""
    data = stored if isinstance(stored, bytes) else json.encode(stored)
    try:
        version = json.decode(data, type=_Versioned).version
        if not 1 <= version <= game.state_version:
            raise Refusal(
                f"That step was saved by another version of the game: its state is of version {version}, "
                f"and this {game.title} reads up to {game.state_version}."
            )
        if game.state_version > 1:
            fields = json.decode(data)
            fields.pop(_VERSION, None)
            for older in range(version, game.state_version):
                fields = _migrated(game, fields, older)
            data = json.encode(fields)
        state: Struct = json.decode(data, type=game.state_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"That step was saved by another version of the game: {error}.") from None
    return state


def _migrated(game: AnyGame, fields: dict[str, Any], version: int) -> dict[str, Any]:
    """A migration meets the state before its types are checked, so one of the wrong shape can raise anything."""
    try:
        return game.migrate(fields, version)
    except Exception as error:
        log.warning("%s could not migrate a state from version %d", game.title, version, exc_info=True)
        cause = f"it cannot be migrated from version {version} ({type(error).__name__})"
        raise Refusal(f"That step was saved by another version of the game: {cause}.") from error
