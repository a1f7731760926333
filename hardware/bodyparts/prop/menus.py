"""The tree that the dial walks one row at a time, and the stations walk as soft keys."""

from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Choice, Command
from bodyparts.screens.frame import Picture
from bodyparts.table.commands import Sent


class Send(Struct, frozen=True):
    """Something for the game to do, or with `host` for the host."""

    request: Command | Choice | Sent
    host: bool = False


class Node(Struct, frozen=True):
    label: str
    # What tells it from its neighbours when the tree is rebuilt. Labels are only for people.
    key: Hashable = None
    # A leaf sends, runs, gives a die's face, or is only a picture to look at. Any other node has children.
    send: Send | None = None
    run: Callable[[], None] | None = None
    face: int = 0
    picture: Picture | None = None
    children: Callable[[], list["Node"]] | None = None
    # What a leaf asks before it acts.
    question: str = ""
    # What its children are answers to, and the row that they open at.
    asks: str = ""
    start: int = 0
    short: str = ""
    cost: str = ""
    group: str = ""
    house: bool = False
    station: int = 0
    # The number or id that it stands for. Rows that are in this order can be shown as ranges.
    value: int | str | None = None
    # Whatever else must be unchanged for a press to mean the same.
    terms: object = None

    @property
    def meaning(self) -> object:
        return self.key, self.label, self.cost, self.question, self.terms


def submenu(label: str, key: Hashable, members: list[Node]) -> Node:
    return Node(label, key, children=members.copy, house=all(member.house for member in members))


def grouped(nodes: Iterable[Node], *, always: bool = False) -> list[Node]:
    """Each group of several becomes one node, where its first member stood. With `always`, a group of one does too."""
    groups: dict[str | int, list[Node]] = {}
    for n, node in enumerate(nodes):
        groups.setdefault(node.group or n, []).append(node)
    return [
        submenu(str(name), ("group", name), [replace(member, group="") for member in members])
        if len(members) > 1 or (always and members[0].group)
        else members[0]
        for name, members in groups.items()
    ]


def squeezed(nodes: list[Node], keys: int) -> list[Node]:
    """At most `keys` nodes, by group and then by range or by page."""
    if keys < 2 or len(nodes) <= keys:
        return nodes
    if len(by_group := grouped(nodes)) > 1:
        nodes = by_group
    if len(nodes) <= keys:
        return nodes
    if not _suits_ranges(nodes, keys):
        return [*nodes[: keys - 1], Node("More", "more", children=nodes[keys - 1 :].copy)]
    size = -(-len(nodes) // keys)
    runs = [nodes[start : start + size] for start in range(0, len(nodes), size)]
    return [
        Node(f"{run[0].label} to {run[-1].label}", (run[0].key, run[-1].key), children=run.copy)
        if len(run) > 1
        else run[0]
        for run in runs
    ]


def _suits_ranges(nodes: list[Node], keys: int) -> bool:
    """A range means something only where the rows are in order. Among names it beats paging only past two pages."""
    if all(isinstance(node.value, int) for node in nodes):
        return True
    names = [node.value.casefold() for node in nodes if isinstance(node.value, str)]
    return len(names) == len(nodes) >= 2 * keys and names == sorted(names)
