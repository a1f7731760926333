"""What each button does right now. It reads the game's choices, and knows none of its rules."""

from collections.abc import Callable
from functools import partial

from bodyparts.gamekit import Choice, Prompt, Roll
from bodyparts.prop.bindings import NUMBERS, Binding, Bindings
from bodyparts.prop.dial import Dial
from bodyparts.prop.forms import node_for, pressable
from bodyparts.prop.gestures import KINDS, Kind
from bodyparts.prop.gm_menu import gm_menu
from bodyparts.prop.menus import Node, Send
from bodyparts.prop.pins import CHEST, DIAL
from bodyparts.prop.rolling import Rolling
from bodyparts.prop.settings import PropSettings
from bodyparts.prop.soft_keys import SoftKeys
from bodyparts.screens.footer import fits_alone
from bodyparts.table.host import Host
from bodyparts.table.lobby.state import OpenLobby
from bodyparts.table.lobby.views import is_offered

# Stands for the station among choices that are keys wherever they fall.
_ANYWHERE = -1

OPEN_LOBBY = Binding("new here?", lambda: Send(OpenLobby(), host=True))


class Controls:
    def __init__(self, host: Host, settings: PropSettings, rolling: Rolling) -> None:
        self._host = host
        self._stations = settings.stations
        self._fitted = [number for place, number in NUMBERS.items() if place in settings.fitted]
        self.rolling = rolling
        # Each gives more rows for the menu.
        self.more_rows: list[Callable[[], list[Node]]] = []
        self.dial = Dial(host.clock, rolling, self._rows)
        self.keys = SoftKeys(settings, rolling, partial(self._nodes, _ANYWHERE, "key"))
        self._offered: dict[tuple[int, str], list[Choice]] = {}
        # What a place has been asked to confirm, and the gesture that offered it.
        self._questions: dict[str, tuple[Node, Kind]] = {}

    def _rows(self) -> list[Node]:
        return gm_menu(self._host, self._fitted, [node for rows in self.more_rows for node in rows()])

    def _nodes(self, number: int, gesture: str) -> list[Node]:
        return [node_for(choice) for choice in self._offered.get((number, gesture), [])]

    def refresh(self) -> None:
        """Catch up with the table."""
        self._offered = {}
        for choice in self._host.table.scene.choices:
            if choice.gesture and pressable(choice):
                for n in [_ANYWHERE] if choice.gesture == "key" else choice.stations:
                    self._offered.setdefault((n, choice.gesture), []).append(choice)
        self.dial.refresh()
        self.keys.refresh()
        self._questions = {place: asked for place, asked in self._questions.items() if self.question(place)}

    @property
    def is_open(self) -> bool:
        return bool(self.dial.menu or self.keys.picker or any(map(self.question, self._questions)))

    def put_away(self) -> None:
        """Close whatever was left open. It decides nothing."""
        self.dial.close()
        self.keys.picker, self._questions = None, {}

    def question(self, place: str) -> Node | None:
        """What the place is asking about. A question lasts only while its button would still ask the very same."""
        if place not in self._questions:
            return None
        node, kind = self._questions[place]
        binding = self._unasked(place).get(kind)
        return node if binding and binding.about == node.meaning else None

    def bindings(self, place: str) -> Bindings:
        if place == DIAL:
            return self.dial.bindings()
        if node := self.question(place):
            no, yes = partial(self._answer, place, None), partial(self._answer, place, node)
            return {"tap": Binding("no", no, node.meaning), "hold": Binding("yes", yes, node.meaning)}
        return self._unasked(place) | (self._backing_out() if place == CHEST else {})

    def _unasked(self, place: str) -> Bindings:
        offered = {kind: binding for kind in KINDS if (binding := self._from_choices(place, kind))}
        if place == CHEST:
            spare: Kind = "hold" if "tap" in offered else "tap"
            lobby: Bindings = {spare: OPEN_LOBBY} if is_offered(self._host.table) else {}
            return lobby | offered
        chord: Bindings = {kind: binding for kind, binding in offered.items() if kind == "chord"}
        if self.keys.cursor:
            return chord | self._soft_key(place)
        if (prompt := self.rolling.prompt) and self.answers(prompt, place):
            return chord | {
                "tap": Binding("pick", self.rolling.ask, prompt),
                "hold": Binding("roll", lambda: Send(Roll()), prompt),
            }
        return offered

    def answers(self, prompt: Prompt, place: str) -> bool:
        """Whether a station's button belongs to the roll. Any does, if the roller's own is not fitted."""
        own = [station for station in self._stations if NUMBERS[station] in prompt.stations]
        return place in (own or self._stations)

    def offered(self, place: str, kind: Kind) -> list[Choice]:
        return self._offered.get((NUMBERS[place], kind), [])

    def _from_choices(self, place: str, kind: Kind) -> Binding | None:
        open_keys = partial(self.keys.open, partial(self._nodes, NUMBERS[place], kind))
        match self.offered(place, kind):
            case []:
                return None
            case [choice]:
                node, hint = node_for(choice), choice.hint or choice.label
                if node.children:
                    return Binding(hint, open_keys, node.meaning)
                if node.question and not (choice.one_hold and kind == "hold"):
                    return Binding(hint, partial(self._ask, place, kind, node), node.meaning)
                return Binding(hint, lambda: node.send, node.meaning)
            case choices:
                groups = {choice.group for choice in choices}
                group = groups.pop().lower() if len(groups) == 1 else ""
                return Binding(group if group and fits_alone(group) else "choose", open_keys)

    def _soft_key(self, place: str) -> Bindings:
        cursor, node = self.keys.cursor, self.keys.at(place)
        if not (cursor and node):
            return {}
        kind: Kind = "tap" if len(self._stations) > 1 else "hold"
        act = partial(self._ask, place, kind, node) if node.question else partial(self.keys.pick, node)
        # Answers to two questions may be alike, and so may a face in two attempts.
        where = [each.key for each in cursor.path], self.rolling.attempt if self.rolling.prompt else None
        about = node.meaning if node.question else (node.meaning, where)
        if kind == "hold":
            return {"tap": Binding("next", partial(cursor.turn, 1)), "hold": Binding("this", act, about)}
        return {"tap": Binding("I rolled this" if node.face else "more" if node.children else "choose", act, about)}

    def _ask(self, place: str, kind: Kind, node: Node) -> None:
        self._questions[place] = node, kind

    def _answer(self, place: str, node: Node | None) -> Send | None:
        del self._questions[place]
        if node is None:
            return None
        return self.keys.pick(node) if self.keys.at(place) else node.send

    def _backing_out(self) -> Bindings:
        cursor, rolling = self.keys.cursor, self.rolling
        if back := self.dial.back():
            return {"tap": back}
        if any(map(self.question, self._questions)):
            return {"tap": Binding("no", self._questions.clear)}
        if cursor and cursor.depth:
            return {"tap": Binding("back", cursor.back, [node.key for node in cursor.path])}
        if self.keys.picker:
            return {"tap": Binding("back", self.put_away)}
        if rolling.asking or rolling.faces:
            return {"tap": Binding("roll again", partial(rolling.begin, rolling.prompt))}
        return {}
