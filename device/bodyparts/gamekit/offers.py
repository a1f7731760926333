"""What a game offers. A form comes from its command's own types, and an owner from its rule."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypedDict, Unpack

import msgspec
from msgspec import Struct
from msgspec import inspect as kinds
from msgspec.structs import replace

from bodyparts.gamekit.choices import Choice, Field, Gesture, Option, Tone
from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.shown import Station

OwnerOf = Callable[[Command], str | None]


class _Narrowing(Struct, kw_only=True):
    # Each allowed value's label.
    options: Mapping[Any, str] | None = None
    # The bounds of a number, or of a text's length.
    min: int | None = None
    max: int | None = None
    suggestions: Iterable[str] = ()


class Ask(_Narrowing):
    """A field to fill in, where the state narrows or rewords what the command's type allows."""

    name: str
    label: str = ""


class _Looks(Struct, kw_only=True):
    cost: str | None = None
    group: str = ""
    gesture: Gesture | None = None
    stations: Sequence[int] = ()
    hint: str = ""
    warning: str = ""
    house: bool = False
    picture: Station | None = None
    tone: Tone = "plain"
    chance: float | None = None
    subject: str | None = None
    one_hold: bool = False
    private: bool = False
    # Only for a command that any player may send, such as `Note`.
    owner: str | None = None

    def _choice(self, label: str, owner: str | None, form: "Form", options_warn: bool) -> Choice:
        command, fields = form
        return Choice(
            label,
            owner,
            self.cost,
            msgspec.to_builtins(command),
            fields,
            self.group,
            self.gesture,
            tuple(self.stations),
            self.hint,
            confirm=bool(self.warning) or options_warn,
            house=self.house,
            picture=self.picture,
            warning=self.warning,
            tone=self.tone,
            chance=self.chance,
            subject=self.subject,
            one_hold=self.one_hold,
            private=self.private,
        )


class _Changes(TypedDict, total=False):
    cost: str | None
    gesture: Gesture | None
    stations: Sequence[int]
    hint: str
    warning: str
    picture: Station | None
    tone: Tone
    one_hold: bool


class Offer(_Looks):
    """One command. The fields in `ask` are still to fill in, and open on the command's own values."""

    label: str
    command: Command
    ask: Sequence[str | Ask] = ()

    def but(self, **looks: Unpack[_Changes]) -> Self:
        """The same offer with other words or on another gesture."""
        return replace(self, **looks)


class Picker(_Looks):
    """One form for several subjects. `field` picks the subject, and the rest opens as that subject's own offer does.

    Each offer's label names its subject. With no offers, nothing is offered.
    """

    label: str
    field: str | Ask
    offers: Iterable["Offer | Picker"]

    def __post_init__(self) -> None:
        self.offers = tuple(self.offers)


Offers = Iterable[Offer | Picker]


# The command as the form opens, and its fields.
Form = tuple[Command, tuple[Field, ...]]

_MOST_KEPT = 300


class Forms:
    """Turns offers into choices. Most forms outlast a step, and comparing one costs far less than making it."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, str | None, str | None], tuple[Offer | Picker, Form | None, bool]] = {}

    def choices(self, offers: Offers, owner_of: OwnerOf) -> list[Choice]:
        last, made, choices = self._last, {}, []
        for offer in offers:
            known = last.get(key := (offer.label, offer.owner, offer.subject))
            if known is None or known[0] != offer:
                form = _form(offer)
                known = offer, form, form is not None and any(map(_warns, form[1]))
            made[key] = _, form, options_warn = known
            if form:
                choices.append(offer._choice(offer.label, offer.owner or owner_of(form[0]), form, options_warn))
        # Forms that are withdrawn during a roll come back after it.
        self._last = last | made if len(last) < _MOST_KEPT else made
        return choices


def _warns(field: Field) -> bool:
    return any(each.warning or any(map(_warns, each.fields)) for each in field.options)


def _form(offer: Offer | Picker) -> Form | None:
    if isinstance(offer, Picker):
        return _picked(offer)
    asks = [Ask(each) if isinstance(each, str) else each for each in offer.ask]
    for ask in asks[:-1]:
        if _declared(type(offer.command), ask.name).is_id:
            raise TypeError(
                f"'{offer.label}' asks for {ask.name} and then for more, so every {ask.name} would open on the "
                "first one's values. Use a Picker."
            )
    return offer.command, tuple(_field(offer.command, ask) for ask in asks)


def _picked(picker: Picker) -> Form | None:
    cases = [(offer, *form) for offer in picker.offers if (form := _form(offer))]
    if not cases:
        return None
    ask = Ask(picker.field) if isinstance(picker.field, str) else picker.field
    _, first, usual = cases[0]
    asked = {ask.name, *(field.name for field in usual)}
    fixed = [name for name in first.__struct_fields__ if name not in asked]
    for offer, command, fields in cases:
        if (
            type(command) is not type(first)
            or [field.name for field in fields] != [field.name for field in usual]
            or any(getattr(command, name) != getattr(first, name) for name in fixed)
        ):
            raise TypeError(f"In '{picker.label}', '{offer.label}' differs from the first in more than what is asked.")
    # A field that is the same for everyone is left out, so that what was typed in it survives a change of subject.
    varying = [n for n, field in enumerate(usual) if any(fields[n].default != field.default for *_, fields in cases)]
    seen: Counter[str] = Counter()
    options = []
    for offer, command, fields in cases:
        seen[offer.label] += 1
        label = offer.label if seen[offer.label] == 1 else f"{offer.label} ({seen[offer.label]})"
        values = {fields[n].name: fields[n].default for n in varying}
        own = tuple(one for one, like in zip(fields, usual, strict=True) if replace(one, default=like.default) != like)
        options.append(Option(_option_value(command, ask.name), label, values or None, own, offer.warning))
    label = ask.label or _declared(type(first), ask.name).field.label
    return first, (Field(ask.name, label, "option", options=tuple(options), default=options[0].value), *usual)


def _option_value(command: Command, name: str) -> str:
    if not isinstance(value := getattr(command, name), str):
        raise TypeError(f"{type(command).__name__}.{name} is picked from options, so it must be a str.")
    return value


@dataclass(frozen=True)
class _Declared:
    field: Field
    is_id: bool = False


@cache
def _declared(command: type[Command], name: str) -> _Declared:
    """The field as the command's type has it."""
    struct = kinds.type_info(command)
    assert isinstance(struct, kinds.StructType)
    kind = next((field.type for field in struct.fields if field.name == name), None)
    if kind is None:
        raise TypeError(f"{command.__name__} has no field '{name}' to ask for.")
    extra: dict[str, Any] = {}
    while isinstance(kind, kinds.Metadata | kinds.UnionType):
        if isinstance(kind, kinds.Metadata):
            extra = {**(kind.extra or {}), **(kind.extra_json_schema or {}), **extra}
            kind = kind.type
        else:
            kind = next(each for each in kind.types if not isinstance(each, kinds.NoneType))
    label = extra.get("title") or _words(name)
    match kind:
        case kinds.IntType():
            return _Declared(Field(name, label, "integer", kind.ge, kind.le))
        case kinds.BoolType():
            return _Declared(Field(name, label, "boolean"))
        case kinds.LiteralType():
            options = tuple(Option(str(value), _words(str(value))) for value in kind.values)
            return _Declared(Field(name, label, "option", options=options))
        case kinds.StrType():
            multiline = bool(extra.get("multiline"))
            longest = extra.get("maxCharacters", kind.max_length)
            field = Field(name, label, "text", kind.min_length or 0, longest, multiline=multiline)
            return _Declared(field, bool(extra.get("id")))
    raise TypeError(f"{command.__name__}.{name} cannot be asked for. A form takes an int, a bool or a str.")


def _words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def _field(command: Command, ask: Ask) -> Field:
    declared, default = _declared(type(command), ask.name), getattr(command, ask.name)
    field = replace(declared.field, label=ask.label or declared.field.label, default=default)
    if ask.options is not None or field.type == "option":
        options = field.options if ask.options is None else tuple(Option(*pair) for pair in ask.options.items())
        return Field(field.name, field.label, "option", options=options, default=_option_value(command, ask.name))
    if declared.is_id:
        raise TypeError(f"{type(command).__name__}.{ask.name} is an id. Give its Ask the options, or use a Picker.")
    # An Ask only ever narrows, so a form cannot allow what its command would turn down.
    low = max((each for each in (field.min, ask.min) if each is not None), default=None)
    high = min((each for each in (field.max, ask.max) if each is not None), default=None)
    return replace(field, min=low, max=high, options=tuple(Option(s, s) for s in ask.suggestions))
