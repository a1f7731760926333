"""Makes a press do what its label said, or nothing.

A fingerprint is `TABLE.CHOICE.OPTIONS`: short digests of the table, of what the choice means, and of each of its
options in turn. Only the options that a command picks are checked, so a change to any other refuses nothing.
"""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from bodyparts.gamekit import Choice, Command, Field, Option, slug
from bodyparts.table.errors import Stale

# In bytes, each three of which make four characters.
_SHORT, _LONG = 3, 6
_OPTION_LENGTH = 4


def _digest(size: int, *parts: object) -> str:
    return urlsafe_b64encode(hashlib.blake2b(json.encode(parts), digest_size=size).digest()).decode()


def fixed_values(choice: Choice) -> dict[str, Any]:
    """The part of its command that no field fills in."""
    asked = {each.name for each in choice.fields}
    return {key: value for key, value in choice.command.items() if key not in asked}


def all_values(command: Command) -> dict[str, Any]:
    """Its JSON form, with the values too that equal their defaults."""
    names = zip(command.__struct_encode_fields__, command.__struct_fields__, strict=True)
    values: dict[str, Any] = to_builtins(command)
    return {encoded: to_builtins(getattr(command, name)) for encoded, name in names} | values


def offered_as(choices: Sequence[Choice], command: Mapping[str, Any]) -> list[Choice]:
    """The choices that could have made that command."""
    return [
        choice
        for choice in choices
        if choice.command["do"] == command["do"]
        and all(json.encode(value) == json.encode(command.get(key)) for key, value in fixed_values(choice).items())
    ]


@dataclass(frozen=True)
class Context:
    """What a verb acts on that its choice does not show, such as the step that undo would cross."""

    target: object
    # The same in words, if the label does not say it.
    words: str = ""


@dataclass(frozen=True)
class Fingerprints:
    """Of the choices at one moment."""

    # The game's title and the save's name.
    table: str
    # The person and the name in each seat.
    people: Mapping[str, str]
    names: Mapping[str, str]
    # By verb.
    contexts: Mapping[str, Context] = field(default_factory=dict)
    # The label of the last step.
    latest: str = ""

    @staticmethod
    def identity(choice: Choice) -> bytes:
        """Which choice it is, whatever its words. A menu keeps its place by this."""
        return json.encode((choice.owner, fixed_values(choice)))

    def stamped(self, choice: Choice) -> Choice:
        options = "".join(dict.fromkeys(self._options(choice, choice.fields)))
        return replace(choice, fingerprint=f"{_digest(_SHORT, self.table)}.{self._meaning(choice)}.{options}")

    def _person(self, value: object) -> str | None:
        return self.people.get(value) if isinstance(value, str) else None

    def _meaning(self, choice: Choice) -> str:
        fixed, context = fixed_values(choice), self.contexts.get(choice.command["do"])
        people = [self._person(each) for each in (choice.owner, choice.subject, *fixed.values())]
        # Where options have warnings, the picked one's is what the sender saw.
        warning = "" if any(map(_warns, choice.fields)) else choice.warning
        words, asked = (choice.label, choice.cost, warning), [each.name for each in choice.fields]
        return _digest(_LONG, fixed, asked, choice.owner, words, people, context and context.target)

    def _options(self, choice: Choice, fields: Sequence[Field]) -> Iterator[str]:
        for each in fields:
            if each.type == "option":
                for option in each.options:
                    yield self._option(choice, each, option)
                    yield from self._options(choice, option.fields)

    def _option(self, choice: Choice, of: Field, option: Option) -> str:
        # A person who has changed their name is still the one who was meant.
        label = "" if option.label == self.names.get(option.value) else option.label
        warning = (option.warning or choice.warning) if _warns(of) else ""
        return _digest(_SHORT, of.name, option.value, label, warning, self._person(option.value))

    def check(self, choices: Sequence[Choice], command: Mapping[str, Any], fingerprint: str) -> None:
        """Raise `Stale` unless one of `choices` means by the command what the fingerprint's choice meant."""
        table, _, rest = fingerprint.partition(".")
        meaning, _, options = rest.partition(".")
        if table != _digest(_SHORT, self.table):
            raise Stale(f"That was for another game. The table is now {self.table}.")
        alike = [choice for choice in choices if choice.command["do"] == command["do"]]
        if choice := next((each for each in alike if self._meaning(each) == meaning), None):
            seen = {options[n : n + _OPTION_LENGTH] for n in range(0, len(options), _OPTION_LENGTH)}
            self._check_options(choice, command, seen)
        elif now := offered_as(alike, command) or (alike if len(alike) == 1 else None):
            context = self.contexts.get(command["do"])
            cost = f" ({now[0].cost})" if now[0].cost else ""
            words = f"It is now: {now[0].label}{cost}", context.words if context else "", now[0].warning
            raise Stale(_sentences("That has changed", *words))
        else:
            raise Stale(_sentences("That is no longer on offer", self.latest and f"The last step was: {self.latest}"))

    def _check_options(self, choice: Choice, command: Mapping[str, Any], seen: set[str]) -> None:
        rest = choice
        while rest.fields:
            asked = rest.fields[0]
            value = command.get(asked.name)
            if asked.type == "option" and value is not None:
                # An id has been through `slug` by now, and its option's value may not have.
                picked = [each for each in asked.options if str(value) in (each.value, slug(each.value))]
                if not picked:
                    now = ", ".join(each.label for each in asked.options)
                    raise Stale(_sentences("That has changed", f"'{asked.label}' is now one of: {now}"))
                option = next((each for each in picked if self._option(choice, asked, each) in seen), None)
                if option is None:
                    now = f"'{asked.label}' is now {picked[0].label}"
                    raise Stale(_sentences("That has changed", now, picked[0].warning))
                value = option.value
            rest = rest.answered(asked.name, value)


def _warns(of: Field) -> bool:
    return any(option.warning for option in of.options)


def _sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts if part)
