"""Choices as nodes. Each field to fill in is one level of the tree."""

from functools import partial

from msgspec.structs import replace

from bodyparts.gamekit import Choice, Field, Prompt
from bodyparts.prop.menus import Node, Send
from bodyparts.screens.station import DieFace, GameDrawing
from bodyparts.table.commands import Correct, Sent
from bodyparts.table.fingerprints import Fingerprints

# A longer run of numbers is for typing.
MOST_NUMBERS = 10_000

Answer = int | str | bool


def pressable(choice: Choice) -> bool:
    """Whether buttons and a dial are enough to fill it in."""
    asked = _asked(choice)
    if len(asked) < len(choice.fields):
        # Text can be left out only if it is an optional extra. With nothing but a subject beside it, it is the point,
        # unless the game has put the choice on a button, where nobody can type.
        if not asked or ([field.type for field in asked] == ["option"] and not choice.gesture):
            return False
        if any(field.min or field.default for field in choice.fields if field.type == "text"):
            return False
    return all(_count(field) for field in asked)


def _asked(choice: Choice) -> list[Field]:
    return [field for field in choice.fields if field.type != "text"]


def _count(field: Field) -> int:
    if field.type != "integer":
        return len(field.options) if field.type == "option" else 2
    span = 0 if field.min is None or field.max is None else field.max - field.min + 1
    return span if 0 < span <= MOST_NUMBERS else 0


def _answers(field: Field) -> list[tuple[str, Answer]]:
    if field.type == "integer":
        return [(str(n), n) for n in range(field.min or 0, (field.max or 0) + 1)]
    if field.type == "option":
        return [(each.label, each.value) for each in field.options]
    return [("Yes", True), ("No", False)]


def node_for(choice: Choice, *, host: bool = False) -> Node:
    node = _filling(choice, (), host)
    return replace(
        node,
        label=choice.label,
        key=Fingerprints.identity(choice),
        picture=GameDrawing(choice.picture) if choice.picture else None,
        short=choice.hint,
        cost=choice.cost or "",
        group=choice.group,
        house=choice.house,
        station=choice.stations[0] if choice.gesture == "key" and choice.stations else 0,
        # A form's fingerprint changes with any of its options, and the table checks the one that is picked.
        terms=None if choice.fields else choice.fingerprint,
    )


def _filling(choice: Choice, given: tuple[str, ...], host: bool) -> Node:
    """The node that takes the choice on from here. `given` holds the labels of the answers so far."""
    if asked := _asked(choice):
        children = partial(_rows, choice, asked[0], given, host)
        return Node("", children=children, asks=asked[0].label, start=_default_row(asked[0]))
    question = ""
    if choice.confirm or choice.warning:
        what = f"{choice.label} ({', '.join(given)})" if given else choice.label
        # The loss comes first, since the rest may be on a later page. A game with no warning may name it in the cost.
        question = f"{choice.warning or choice.cost or ''}\n{what.rstrip('?')}?".lstrip()
    return Node("", send=Send(choice, host), question=question)


def _rows(choice: Choice, field: Field, given: tuple[str, ...], host: bool) -> list[Node]:
    rows = []
    for label, answer in _answers(field):
        rest = choice.answered(field.name, answer)
        # An answer may bring fields of its own.
        if all(not each.min if each.type == "text" else _count(each) for each in rest.fields):
            node, value = _filling(rest, (*given, label), host), None if field.type == "boolean" else answer
            rows.append(replace(node, label=label, key=answer, value=value, terms=(choice.label, choice.cost)))
    return rows


def _default_row(field: Field) -> int:
    if field.type == "integer":
        return field.default - (field.min or 0) if isinstance(field.default, int) else 0
    return next((row for row, (_, value) in enumerate(_answers(field)) if value == field.default), 0)


def faces(prompt: Prompt) -> list[Node]:
    return [
        Node(str(face), face, face=face, value=face, picture=DieFace(face, prompt.sides))
        for face in range(1, prompt.sides + 1)
    ]


def correction(choice: Choice, prompt: Prompt, given: tuple[int, ...] = ()) -> Node:
    """Asks for each face of the last roll again. It is another row as soon as it would correct another roll."""
    label, key = (str(given[-1]), given[-1]) if given else (choice.label, ("correct", choice.fingerprint))
    node = Node(label, key, value=given[-1] if given else None)
    if len(given) == prompt.count:
        return replace(node, send=Send(Sent(Correct(given), choice.fingerprint)))
    return replace(
        node,
        asks=f"Die {len(given) + 1} showed" if prompt.count > 1 else "The die showed",
        children=lambda: [correction(choice, prompt, (*given, face)) for face in range(1, prompt.sides + 1)],
    )
