"""A game's state as it is stored: with its version, and migrated on the way back."""

from typing import Any

import msgspec
from msgspec import Struct, field, json

from bodyparts.gamekit import Refusal
from bodyparts.table.setups import AnyGame

# Inside the state, so that every copy of it keeps its version. No field can have this name. Version 1 leaves it out.
_VERSION = "$version"


class _Versioned(Struct):
    version: int = field(default=1, name=_VERSION)


def to_stored(game: AnyGame, state: Struct) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(state)
    return stored if game.state_version == 1 else {_VERSION: game.state_version, **stored}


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
                fields = game.migrate(fields, older)
            data = json.encode(fields)
        state: Struct = json.decode(data, type=game.state_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"That step was saved by another version of the game: {error}.") from None
    return state
