"""A set of rules: each command with its owner and what it does, and when it is offered."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, overload

from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.offers import Offers
from bodyparts.gamekit.play import GM, Countdown, Moment, Step

State = TypeVar("State")
Sent = TypeVar("Sent", bound=Command)

Offering = Callable[[State], Offers] | Callable[[State, Countdown | None], Offers]


class _HasPlayer(Protocol):
    @property
    def player(self) -> str: ...


def its_player(_state: object, command: _HasPlayer) -> str:
    """For `by`: the command belongs to the player that it names."""
    return command.player


@dataclass(frozen=True)
class Rule(Generic[State, Sent]):
    command: type[Sent]
    owner: Callable[[State, Sent], str | None]
    apply: Callable[[State, Sent, Moment], Step[State]]


def _taking(count: int, function: Callable[..., Any]) -> Callable[..., Any]:
    """The function as one of `count` arguments, of which it may leave out the last."""
    if len(inspect.signature(function).parameters) == count:
        return function
    return lambda *arguments: function(*arguments[:-1])


@dataclass(frozen=True)
class _Declaring(Generic[State, Sent]):
    """The decorator that `Rules.on` gives. It holds a rule to the types of its state and its command."""

    rules: "Rules[State]"
    command: type[Sent]
    owner: Callable[[State, Sent], str | None]

    @overload
    def __call__(self, rule: Callable[[State, Sent], Step[State]]) -> Callable[[State, Sent], Step[State]]: ...

    @overload
    def __call__(
        self, rule: Callable[[State, Sent, Moment], Step[State]]
    ) -> Callable[[State, Sent, Moment], Step[State]]: ...

    def __call__(self, rule: Callable[..., Step[State]]) -> Callable[..., Step[State]]:
        self.rules._declared.append(Rule(self.command, self.owner, _taking(3, rule)))
        return rule


class Rules(Generic[State]):
    """Make one for each file of rules, and list them in the `Rulebook`."""

    def __init__(self) -> None:
        self._declared: list[Rule[State, Any]] = []
        self._offers: list[Callable[[State, Countdown | None], Offers]] = []
        self._edits: list[Callable[[State, Countdown | None], Offers]] = []

    def on(self, command: type[Sent], *, by: str | Callable[[State, Sent], str | None] = GM) -> _Declaring[State, Sent]:
        """Declare a command's rule: `(state, command)`, or `(state, command, moment)`, to a `Step`.

        `by` is `GM`, `ANY_PLAYER`, or a function that gives the player who may send it, or None for the GM.
        """
        fixed = by if isinstance(by, str) and by != GM else None
        return _Declaring(self, command, by if callable(by) else lambda _state, _command: fixed)

    def offers(self, offering: Offering[State]) -> Offering[State]:
        """Declare what can be done now: `(state)`, or `(state, countdown)`, to offers."""
        self._offers.append(_taking(2, offering))
        return offering

    def edits(self, offering: Offering[State]) -> Offering[State]:
        """The same for the GM's corrections, which come after all that is part of play."""
        self._edits.append(_taking(2, offering))
        return offering
