"""The table's own commands, who is sending, and how a request becomes a command."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, to_builtins

from bodyparts.gamekit import Cancel, Choice, Command, Note, Roll
from bodyparts.gamekit.commands import Faces
from bodyparts.table.desk.commands import Keeping, Telling, Whisper
from bodyparts.table.errors import Malformed
from bodyparts.table.validate import parse, pick


@dataclass(frozen=True)
class Viewer:
    """A guest is a phone with no seat: it is waiting to be admitted, or its player is not at this table."""

    role: Literal["public", "guest", "seat", "gm"]
    player: str | None = None
    # A phone's. Its seat may change while a command waits its turn, so the host looks the token up again.
    token: str | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.player or self.role


PUBLIC = Viewer("public")
GM = Viewer("gm")


class Undo(Command, frozen=True):
    """Take back the last step."""


class Redo(Command, frozen=True):
    """Play the step that was last taken back."""


class Correct(Command, frozen=True):
    """Give other faces for the last roll."""

    faces: Faces


class Pause(Command, frozen=True):
    """Stop the countdown where it is."""


class Resume(Command, frozen=True):
    """Let a paused countdown run on."""


class Hush(Command, frozen=True):
    """End the countdown early."""


# The first release's. Each takes the place of a game's own command of the same name.
SHARED: tuple[type[Command], ...] = (Roll, Cancel, Note, Undo, Redo, Correct, Pause, Resume, Hush)
# Any that the table gains go here. A game may have had the name first, so its own command wins.
ADDED: tuple[type[Command], ...] = (*get_args(Telling), Whisper, *get_args(Keeping))


@dataclass(frozen=True)
class Sent:
    """A typed command, with the fingerprint of the choice that its sender saw."""

    command: Command
    fingerprint: str = ""


class Envelope(Struct, frozen=True):
    """What any command may carry besides its own fields."""

    id: Annotated[str, Meta(min_length=1, max_length=128)] | int | None = None
    revision: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    fingerprint: Annotated[str, Meta(extra={"verbatim": True})] | None = None


def verb(command: Command | type[Command]) -> str:
    return str(command.__struct_config__.tag)


def by_verb(commands: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return {verb(command): command for command in commands}


def known_commands(games_own: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return by_verb((*ADDED, *games_own, *SHARED))


def takes_fingerprint(command: type[Command]) -> bool:
    """False for a game's command that has its own field of that name."""
    return "fingerprint" not in command.__struct_encode_fields__


def _as_sent(request: object) -> object:
    """Typed commands are checked like any others, since a struct's bounds are not enforced when it is built."""
    match request:
        case Command():
            return to_builtins(request)
        case Sent(command, fingerprint) | Choice(command=command, fingerprint=fingerprint):
            return to_builtins(command) | ({"fingerprint": fingerprint} if fingerprint else {})
    return request


def _take(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    taken: dict[str, Any] = {}
    for key in list(fields):
        if (name := key.strip().casefold()) in names:
            if name in taken:
                raise Malformed(f"{name} is given twice.")
            taken[name] = fields.pop(key)
    return taken


def decode(request: object, known: Mapping[str, type[Command]]) -> tuple[Command, Envelope]:
    """`request` is a JSON object, a `Command`, a `Sent`, or a `Choice` with its fields answered."""
    request = _as_sent(request)
    if not isinstance(request, dict):
        raise Malformed('A command is a JSON object, such as {"do": "undo"}.')
    fields: dict[str, Any] = dict(request)
    outer = _take(fields, "do", "id", "revision")
    if "do" not in outer:
        raise Malformed('A command needs "do", such as {"do": "undo"}.')
    typed = outer.pop("do")
    name = typed if isinstance(typed, str) and typed in known else pick(typed, known, "command")
    if takes_fingerprint(known[name]):
        outer |= _take(fields, "fingerprint")
    return parse(fields, known[name]), parse(outer, Envelope)
