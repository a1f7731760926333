"""What can happen next. Stations, dial, phones and console all draw these, so none of them knows a rule."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit.commands import Command
from bodyparts.gamekit.shown import Station

# The chest's number among a choice's stations.
CHEST = 0

# tap, hold: that gesture on one of the choice's stations. Choices that share one open as soft keys.
# chord: the chest down, then a hold. key: the stations become soft keys at once, with no press to open them.
Gesture = Literal["tap", "hold", "chord", "key"]


# What taking a choice would mean for its owner. Pages colour it by this, and never by its words.
Tone = Literal["plain", "good", "risky", "danger"]


class Option(Struct, frozen=True, omit_defaults=True):
    """One answer to a field. Where it is the subject of a form, it says how the rest of the form opens."""

    value: str
    label: str
    # The defaults of later fields, once this is picked.
    values: dict[str, int | str | bool | None] | None = None
    # Later fields whose bounds or options differ too. Each replaces the field of its name.
    fields: tuple["Field", ...] = ()
    # Takes the place of the choice's own warning.
    warning: str = ""


class Field(Struct, frozen=True, omit_defaults=True):
    """A part of a command that is still to fill in. For text, `min` and `max` bound the length."""

    name: str
    label: str
    type: Literal["integer", "text", "boolean", "option"]
    min: int | None = None
    max: int | None = None
    # With text, these are suggestions.
    options: tuple[Option, ...] = ()
    default: int | str | bool | None = None
    # Text that may have several lines.
    multiline: bool = False


class Choice(Struct, frozen=True, omit_defaults=True):
    """A legal command, and how to offer it. Make one with `offer`."""

    label: str
    owner: str | None
    cost: str | None
    command: dict[str, Any]
    fields: tuple[Field, ...] = ()
    group: str = ""
    gesture: Gesture | None = None
    stations: tuple[int, ...] = ()
    hint: str = ""
    confirm: bool = False
    house: bool = False
    picture: Station | None = None
    # What it destroys, by name. It comes with `confirm`, and is shown before the choice is taken.
    warning: str = ""
    tone: Tone = "plain"
    # From 0 to 1, where it is a gamble.
    chance: float | None = None
    # The id of the part, character or thing that it is about.
    subject: str | None = None
    # Its hint already says the outcome, so on its own station one hold is all the confirming that it needs.
    one_hold: bool = False
    # Only its owner's page and the console show it, and never the robot.
    private: bool = False
    # Set by the table. Sent back with the command, it has the command refused if the choice has changed its meaning.
    fingerprint: str = ""

    def answered(self, name: str, value: int | str | bool | None) -> "Choice":
        """The choice with one field filled in, and its later fields as that answer leaves them."""
        [field] = (field for field in self.fields if field.name == name)
        picked = next((each for each in field.options if each.value == value), Option("", ""))
        replaced, values = {each.name: each for each in picked.fields}, picked.values or {}
        rest = [replaced.get(each.name, each) for each in self.fields if each is not field]
        rest = [replace(each, default=values[each.name]) if each.name in values else each for each in rest]
        defaults = {each.name: each.default for each in rest if each.name in values or each.name in replaced}
        command = {**self.command, **defaults, name: value}
        return replace(self, command=command, fields=tuple(rest), warning=picked.warning or self.warning)


def offer(
    label: str,
    command: Command,
    *,
    owner: str | None = None,
    cost: str | None = None,
    fields: Sequence[Field] = (),
    group: str = "",
    gesture: Gesture | None = None,
    stations: Sequence[int] = (),
    hint: str = "",
    confirm: bool = False,
    house: bool = False,
    picture: Station | None = None,
) -> Choice:
    """Offer a command.

    owner: the player who may send it. With none it is the GM's, and appears in the dial's menu.
    cost: what it costs or risks, such as exact odds, shown before it is chosen.
    fields: what is still to fill in. The command's own values are their defaults.
    group: choices of one group share a heading, a submenu or a soft key.
    gesture, stations: how the robot's buttons send it. A "key" sits on its station where that is fitted.
    hint: the label in a word or two, for a station's bottom line or a soft key.
    confirm: the robot asks first, and on a page it takes a hold.
    house: it is a house rule, and is marked as one.
    picture: a payload for the game's `draw`, shown on its soft key in place of the words.
    """
    filled = tuple(replace(field, default=getattr(command, field.name)) for field in fields)
    payload = msgspec.to_builtins(command)
    return Choice(label, owner, cost, payload, filled, group, gesture, tuple(stations), hint, confirm, house, picture)


def integer(name: str, label: str, low: int, high: int) -> Field:
    return Field(name, label, "integer", low, high)


def boolean(name: str, label: str) -> Field:
    return Field(name, label, "boolean")


def option(name: str, label: str, labels: Mapping[str, str]) -> Field:
    """One of some values, given as a mapping from each value to its label."""
    return Field(name, label, "option", options=tuple(Option(*pair) for pair in labels.items()))


def text(name: str, label: str, longest: int, *, shortest: int = 1, suggestions: Sequence[str] = ()) -> Field:
    return Field(name, label, "text", shortest, longest, tuple(Option(s, s) for s in suggestions))
