"""Choices as a tree, which the dial walks one row at a time and the stations walk as soft keys."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bodyparts.gamekit import Choice, Field, Prompt
from bodyparts.screens.frame import Picture
from bodyparts.screens.station import DieFace, GameDrawing

# A longer run of numbers is for typing.
MOST_NUMBERS = 10_000


@dataclass(frozen=True)
class Send:
    """A command for the game, or with `host` for the host."""

    command: dict[str, Any]
    host: bool = False


@dataclass(frozen=True)
class Node:
    label: str
    # A leaf sends a command, gives a die's face, or is only a picture to look at. Any other node has children.
    send: Send | None = None
    face: int = 0
    picture: Picture | None = None
    children: Callable[[], list["Node"]] | None = None
    # The row that its children open at.
    start: int = 0
    short: str = ""
    cost: str = ""
    group: str = ""
    house: bool = False
    station: int = 0


def pressable(choice: Choice) -> bool:
    """Whether buttons and a dial are enough to fill it in."""
    if any(field.type == "text" and field.min for field in choice.fields):
        return False
    asked = [field for field in choice.fields if field.type != "text"]
    return bool(asked) == bool(choice.fields) and all(_count(field) for field in asked)


def _count(field: Field) -> int:
    if field.type != "integer":
        return len(field.options) if field.type == "option" else 2
    span = 0 if field.min is None or field.max is None else field.max - field.min + 1
    return span if 0 < span <= MOST_NUMBERS else 0


def _values(field: Field) -> list[tuple[str, object]]:
    if field.type == "integer":
        return [(str(n), n) for n in range(field.min or 0, (field.max or 0) + 1)]
    if field.type == "option":
        return [(each.label, each.value) for each in field.options]
    return [("Yes", True), ("No", False)]


def node_for(choice: Choice, *, host: bool = False) -> Node:
    node = _filling(choice.label, choice.command, choice.fields, choice.confirm, host)
    return replace(
        node,
        picture=GameDrawing(choice.picture) if choice.picture else None,
        short=choice.hint,
        cost=choice.cost or "",
        group=choice.group,
        house=choice.house,
        station=choice.stations[0] if choice.gesture == "key" and choice.stations else 0,
    )


def _filling(label: str, command: dict[str, Any], fields: Sequence[Field], confirm: bool, host: bool) -> Node:
    asked = [field for field in fields if field.type != "text"]
    if not asked:
        leaf = Node(label, Send(command, host))
        return Node(label, children=lambda: [replace(leaf, label=f"Yes: {label}", short="Yes")]) if confirm else leaf
    field = asked[0]

    def children() -> list[Node]:
        return [
            replace(_filling(shown, {**command, field.name: value}, asked[1:], confirm, host), cost=field.label)
            for shown, value in _values(field)
        ]

    return Node(label, children=children, start=_default_row(field))


def _default_row(field: Field) -> int:
    if field.type == "integer":
        return field.default - (field.min or 0) if isinstance(field.default, int) else 0
    return next((row for row, (_, value) in enumerate(_values(field)) if value == field.default), 0)


def faces(prompt: Prompt) -> list[Node]:
    return [Node(str(face), face=face, picture=DieFace(face, prompt.sides)) for face in range(1, prompt.sides + 1)]


def correction(prompt: Prompt, given: tuple[int, ...] = ()) -> list[Node]:
    """Asks for each face of the last roll again."""
    last = len(given) + 1 == prompt.count
    return [
        Node(str(face), Send({"do": "correct", "faces": [*given, face]}), cost="It was")
        if last
        else Node(str(face), children=partial(correction, prompt, (*given, face)), cost=f"Die {len(given) + 1}")
        for face in range(1, prompt.sides + 1)
    ]


def grouped(nodes: Iterable[Node], *, always: bool = False) -> list[Node]:
    """Each group of several becomes one node, where its first member stood. With `always`, a group of one does too."""
    groups: dict[str | int, list[Node]] = {}
    for n, node in enumerate(nodes):
        groups.setdefault(node.group or n, []).append(node)
    return [
        Node(str(name), children=[replace(m, group="") for m in members].copy, house=all(m.house for m in members))
        if len(members) > 1 or (always and members[0].group)
        else members[0]
        for name, members in groups.items()
    ]


def squeezed(nodes: list[Node], keys: int) -> list[Node]:
    """At most `keys` nodes, by group and then by range."""
    if keys < 2 or len(nodes) <= keys:
        return nodes
    if len(by_group := grouped(nodes)) > 1:
        nodes = by_group
    if len(nodes) <= keys:
        return nodes
    labels = [node.label.casefold() for node in nodes]
    # A range means something only where the rows are in order, and beats paging only past two pages.
    if not (labels[0].lstrip("-").isdigit() or (len(nodes) >= 2 * keys and labels == sorted(labels))):
        return [*nodes[: keys - 1], Node("More", children=nodes[keys - 1 :].copy)]
    size = -(-len(nodes) // keys)
    runs = [nodes[start : start + size] for start in range(0, len(nodes), size)]
    return [
        Node(f"{run[0].label} to {run[-1].label}", children=run.copy, cost=run[0].cost) if len(run) > 1 else run[0]
        for run in runs
    ]


class Cursor:
    """A place in a tree. It is kept by labels, so it survives the tree being rebuilt after someone else's move."""

    def __init__(
        self, root: Callable[[], list[Node]], fit: Callable[[list[Node]], list[Node]] = lambda nodes: nodes
    ) -> None:
        self._root = root
        self._fit = fit
        # Each step down, as a label and the row that it was on.
        self._path: list[tuple[str, int]] = []
        self.row = 0
        self.nodes: list[Node] = []
        self.refresh()

    @property
    def depth(self) -> int:
        return len(self._path)

    @property
    def title(self) -> str:
        return self._path[-1][0] if self._path else ""

    @property
    def chosen(self) -> Node:
        return self.nodes[self.row]

    def refresh(self) -> None:
        pointed = self.chosen.label if self.row < len(self.nodes) else None
        nodes = self._fit(self._root())
        for depth, (label, row) in enumerate(self._path):
            node = _find(nodes, label, row)
            if node is None or node.children is None:
                del self._path[depth:]
                break
            nodes = self._fit(node.children())
        found = _find(nodes, pointed, self.row)
        self.nodes, self.row = nodes, next((row for row, node in enumerate(nodes) if node is found), 0)

    def turn(self, steps: int) -> None:
        self.row = (self.row + steps) % len(self.nodes)

    def enter(self, node: Node) -> None:
        assert node.children
        self._path.append((node.label, next(row for row, each in enumerate(self.nodes) if each is node)))
        self.nodes = self._fit(node.children())
        self.row = node.start if 0 <= node.start < len(self.nodes) else 0

    def back(self) -> None:
        _, row = self._path.pop()
        self.nodes = []
        self.refresh()
        self.row = min(row, len(self.nodes) - 1)


def _find(nodes: list[Node], label: str | None, row: int) -> Node | None:
    return next((node for node in (*nodes[row : row + 1], *nodes) if node.label == label), None)
