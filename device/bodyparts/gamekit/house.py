"""Changing an option or a house rule in mid-campaign."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec import inspect as kinds
from msgspec.structs import replace

from bodyparts.gamekit.commands import Command, Id, slug
from bodyparts.gamekit.offers import Ask, Offer, Picker
from bodyparts.gamekit.play import Refusal, Step
from bodyparts.gamekit.rules import Rules

State = TypeVar("State", bound=Struct)

GROUP = "House rules"


class SwitchRule(Command, frozen=True):
    """Switch an option or a house rule on or off."""

    rule: Id
    on: Annotated[bool, Meta(title="In use")]


class SetRule(Command, frozen=True):
    """Change the number in an option or a house rule."""

    rule: Id
    value: int


@dataclass(frozen=True)
class _Setting:
    section: str
    name: str
    kind: kinds.Type
    title: str


@cache
def _settings(state_type: type[Struct], sections: tuple[str, ...]) -> dict[str, _Setting]:
    state = kinds.type_info(state_type)
    assert isinstance(state, kinds.StructType)
    settings = {}
    for section in (field for field in state.fields if field.name in sections):
        assert isinstance(section.type, kinds.StructType)
        for field in section.type.fields:
            kind, title = field.type, field.name.replace("_", " ").capitalize()
            if isinstance(kind, kinds.Metadata):
                title = (kind.extra_json_schema or {}).get("title", title)
                kind = kind.type
            settings[slug(field.name)] = _Setting(section.name, field.name, kind, title)
    return settings


def house_rules(
    state_type: type[State],
    sections: tuple[str, ...] = ("options", "house"),
    *,
    busy: Callable[[State], str | None] | None = None,
    adjust: Callable[[State], State] | None = None,
) -> Rules[State]:
    """Rules that let the GM change each switch and number in those fields of the state.

    `busy` says why nothing can change just now. `adjust` makes the rest of the state fit the new rule, or refuses.
    """
    rules: Rules[State] = Rules()

    def of_kind(kind: type[kinds.Type]) -> dict[str, _Setting]:
        return {key: each for key, each in _settings(state_type, sections).items() if isinstance(each.kind, kind)}

    def find(rule: str, kind: type[kinds.Type]) -> _Setting:
        if rule not in of_kind(kind):
            raise Refusal(f"There is no such rule as '{rule}'. Use one of: {', '.join(of_kind(kind))}.")
        return of_kind(kind)[rule]

    def change(state: State, setting: _Setting, value: int, words: object) -> Step[State]:
        if busy and (reason := busy(state)):
            raise Refusal(reason)
        section = replace(getattr(state, setting.section), **{setting.name: value})
        changed = replace(state, **{setting.section: section})
        return Step(adjust(changed) if adjust else changed, f"The rule '{setting.title}' is now {words}")

    def switch_rule(state: State, command: SwitchRule) -> Step[State]:
        return change(state, find(command.rule, kinds.BoolType), command.on, "on" if command.on else "off")

    def set_rule(state: State, command: SetRule) -> Step[State]:
        setting = find(command.rule, kinds.IntType)
        low, high = _bounds(setting)
        if not low <= command.value <= high:
            raise Refusal(f"'{setting.title}' runs from {low} to {high}.")
        return change(state, setting, command.value, command.value)

    if of_kind(kinds.BoolType):
        rules.on(SwitchRule)(switch_rule)
    if of_kind(kinds.IntType):
        rules.on(SetRule)(set_rule)

    @rules.edits
    def edits(state: State) -> Iterator[Picker]:
        if busy and busy(state):
            return
        switches = [
            Offer(each.title, SwitchRule(key, getattr(getattr(state, each.section), each.name)), ["on"])
            for key, each in of_kind(kinds.BoolType).items()
        ]
        yield Picker("Switch a rule", "rule", switches, group=GROUP)
        numbers = [
            Offer(
                each.title,
                SetRule(key, getattr(getattr(state, each.section), each.name)),
                [Ask("value", min=_bounds(each)[0], max=_bounds(each)[1])],
            )
            for key, each in of_kind(kinds.IntType).items()
        ]
        yield Picker("Change a number", "rule", numbers, group=GROUP)

    return rules


def _bounds(setting: _Setting) -> tuple[int, int]:
    if not isinstance(kind := setting.kind, kinds.IntType) or kind.ge is None or kind.le is None:
        raise TypeError(f"The rule {setting.name} needs Meta(ge=..., le=...).")
    return kind.ge, kind.le
