"""The stations as keys: for a die's faces, for choices that share a button, and for those that a game calls for."""

from collections.abc import Callable
from functools import partial

from bodyparts.gamekit import Prompt
from bodyparts.prop.cursor import Cursor
from bodyparts.prop.forms import faces
from bodyparts.prop.menus import Node, Send, squeezed
from bodyparts.prop.pins import CHEST, STATIONS
from bodyparts.prop.rolling import Rolling
from bodyparts.prop.settings import PropSettings

_BACK = Node("Back", "back")


def _keeps_its_keys(picker: Cursor) -> bool:
    """Rebuild it. False if a key on show is now another's, so that a finger on its way would miss what it was for."""
    depth, shown = picker.depth, [node.key for node in picker.nodes]
    picker.refresh()
    return picker.depth == depth and [node.key for node in picker.nodes[: len(shown)]] == shown


class SoftKeys:
    def __init__(self, settings: PropSettings, rolling: Rolling, games_keys: Callable[[], list[Node]]) -> None:
        self._stations = settings.stations
        # With no chest, a key has to do the backing out.
        self._way_out = [] if CHEST in settings.fitted else [_BACK]
        self._rolling = rolling
        self._games_keys = games_keys
        # Keys that a press opened, that the game calls for, and that stand for faces in one attempt at a roll.
        self.picker: Cursor | None = None
        self._games: Cursor | None = None
        self._faces: tuple[int, Cursor] | None = None

    def refresh(self) -> None:
        called_for = bool(self._games_keys())
        if self.picker and (self._rolling.prompt or called_for or not _keeps_its_keys(self.picker)):
            self.picker = None
        if not called_for:
            self._games = None
        elif self._games:
            self._games.refresh()
        else:
            self._games = self._cursor(self._games_keys)

    def _cursor(self, root: Callable[[], list[Node]]) -> Cursor:
        return Cursor(root, partial(squeezed, keys=len(self._stations)))

    def open(self, root: Callable[[], list[Node]]) -> None:
        """A single choice with fields opens at its first field."""
        self.picker = self._cursor(lambda: root() + self._way_out)
        if len(root()) == 1:
            self.picker.enter(self.picker.nodes[0])

    @property
    def cursor(self) -> Cursor | None:
        """The keys on show."""
        rolling = self._rolling
        if rolling.prompt is None:
            return self.picker or self._games
        if not rolling.asking:
            return None
        if self._faces is None or self._faces[0] != rolling.attempt:
            self._faces = rolling.attempt, self._cursor(partial(self._face_keys, rolling.prompt, rolling.offers))
        return self._faces[1]

    def _face_keys(self, prompt: Prompt, guesses: tuple[int, ...]) -> list[Node]:
        """The reader's best guesses come first, unless every face has a station of its own."""
        every = faces(prompt)
        if not guesses or prompt.sides <= len(self._stations):
            return every
        return [*(every[face - 1] for face in guesses), Node("Other", "other", children=every.copy)]

    @property
    def are_the_games(self) -> bool:
        """Whether the keys on show are the ones that the game called for, with nothing opened on top."""
        return self._games is not None and self.cursor is self._games and not self._games.depth

    def at(self, place: str) -> Node | None:
        if (cursor := self.cursor) is None or place not in self._stations:
            return None
        if len(self._stations) == 1:
            return cursor.chosen
        placed = {STATIONS[node.station - 1]: node for node in cursor.nodes if 0 < node.station <= len(STATIONS)}
        if len(placed) < len(cursor.nodes) or not placed.keys() <= set(self._stations):
            placed = dict(zip(self._stations, cursor.nodes, strict=False))
        return placed.get(place)

    def pick(self, node: Node) -> Send | None:
        if node.children and (cursor := self.cursor):
            cursor.enter(node)
        elif node.face:
            self._rolling.add([node.face], "station")
        else:
            self.picker = self._games = None
            self.refresh()
        return node.send
