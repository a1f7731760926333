"""A place in a tree of nodes."""

from collections.abc import Callable

from bodyparts.prop.menus import Node


class Cursor:
    """It is kept by the nodes' keys, so it survives the tree being rebuilt after someone else's move."""

    def __init__(
        self, root: Callable[[], list[Node]], fit: Callable[[list[Node]], list[Node]] = lambda nodes: nodes
    ) -> None:
        self._root = root
        self._fit = fit
        # Each step down, and the row that it was on.
        self._path: list[tuple[Node, int]] = []
        self.row = 0
        self.nodes = fit(root())

    @property
    def path(self) -> list[Node]:
        return [node for node, _ in self._path]

    @property
    def depth(self) -> int:
        return len(self._path)

    @property
    def chosen(self) -> Node:
        return self.nodes[self.row]

    def refresh(self) -> bool:
        """Rebuild the tree. False if the chosen row is gone, and the cursor is left about where it was."""
        wanted = [*self._path, (self.chosen, self.row)] if self.nodes else []
        self._path, self.nodes = [], self._fit(self._root())
        for depth, (old, row) in enumerate(wanted, 1):
            found = next((n for n in (row, *range(len(self.nodes))) if self._is_at(n, old)), None)
            self.row = max(0, min(row, len(self.nodes) - 1)) if found is None else found
            if found is None or (depth < len(wanted) and not self.enter(self.chosen)):
                return False
        return True

    def _is_at(self, row: int, node: Node) -> bool:
        return row < len(self.nodes) and self.nodes[row].key == node.key

    def turn(self, steps: int) -> None:
        self.row = (self.row + steps) % len(self.nodes)

    def enter(self, node: Node) -> bool:
        """False, and nothing moves, if there is nothing under it."""
        if not (nodes := self._fit(node.children()) if node.children else []):
            return False
        self._path.append((node, next(row for row, each in enumerate(self.nodes) if each is node)))
        self.nodes, self.row = nodes, node.start if 0 <= node.start < len(nodes) else 0
        return True

    def back(self) -> None:
        node, row = self._path.pop()
        self.nodes, self.row = [node] * (row + 1), row
        self.refresh()
