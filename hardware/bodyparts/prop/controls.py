"""What each button does right now. It reads the game's choices, and knows none of its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bodyparts import gamekit
from bodyparts.gamekit import Choice, Prompt
from bodyparts.prop.gestures import Kind
from bodyparts.prop.gm_menu import gm_menu
from bodyparts.prop.menus import Cursor, Node, Send, faces, node_for, pressable, squeezed
from bodyparts.prop.pins import CHEST, DIAL, STATIONS
from bodyparts.prop.rolling import Rolling
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.frame import Picture
from bodyparts.table.host import Host

NUMBERS = {CHEST: gamekit.CHEST} | {place: n for n, place in enumerate(STATIONS, 1)}
SOFTWARE_ROLL = Send({"do": "roll"})
_BACK = Node("Back")


@dataclass(frozen=True)
class Binding:
    hint: str
    act: Callable[[], Send | None]
    # With the hint, what the press means. A press that began under another meaning is ignored.
    about: object = None

    @property
    def meaning(self) -> object:
        return self.hint, self.about


Bindings = dict[Kind, Binding]


class Controls:
    def __init__(self, host: Host, settings: PropSettings, rolling: Rolling) -> None:
        self._host = host
        self._stations = settings.stations
        self._fitted = settings.fitted
        self.rolling = rolling
        self.menu: Cursor | None = None
        # A picture that the menu has opened, such as a QR code.
        self.viewing: Picture | None = None
        # Soft keys that a press opened, that the game's choices call for, and that stand for a die's faces.
        self._picker: Cursor | None = None
        self._keys: Cursor | None = None
        self._faces: tuple[int, Cursor] | None = None
        # The place that was asked to hold again, and for what.
        self.confirming: tuple[str, Choice] | None = None
        self._offered: dict[tuple[int, str], list[Choice]] = {}

    def refresh(self) -> None:
        """Catch up with the table."""
        self._offered = {}
        for choice in self._host.table.scene.choices:
            if choice.gesture and pressable(choice):
                for n in [-1] if choice.gesture == "key" else choice.stations:
                    self._offered.setdefault((n, choice.gesture), []).append(choice)
        if self.confirming and self.confirming[1] not in self._host.table.scene.choices:
            self.confirming = None
        if self.menu:
            self.menu.refresh()
        if self._picker:
            self._picker.refresh()
            if self.rolling.prompt or (-1, "key") in self._offered or self._picker.nodes in ([], [_BACK]):
                self._picker = None
        if (-1, "key") not in self._offered:
            self._keys = None
        elif self._keys:
            self._keys.refresh()
        else:
            self._keys = self._cursor(-1, "key")

    @property
    def is_open(self) -> bool:
        return bool(self.menu or self._picker or self.confirming)

    def put_away(self) -> None:
        """Close whatever was left open. It decides nothing."""
        self.menu = self.viewing = self._picker = self.confirming = None

    def _cursor(self, n: int, gesture: str) -> Cursor:
        def root() -> list[Node]:
            nodes = [node_for(choice) for choice in self._offered.get((n, gesture), [])]
            # With no chest, a key has to do its backing out.
            return nodes + [_BACK] * (CHEST not in self._fitted and gesture != "key")

        return Cursor(root, partial(squeezed, keys=len(self._stations)))

    @property
    def soft_keys(self) -> Cursor | None:
        prompt = self.rolling.prompt
        if prompt is None:
            return self._picker or self._keys
        if not self.rolling.asking:
            return None
        if self._faces is None or self._faces[0] != self.rolling.attempt:
            self._faces = (
                self.rolling.attempt,
                Cursor(partial(faces, prompt), partial(squeezed, keys=len(self._stations))),
            )
        return self._faces[1]

    @property
    def keys_are_the_games(self) -> bool:
        """Whether the keys on show are the ones that the game called for, with nothing opened on top."""
        return self._keys is not None and self.soft_keys is self._keys and not self._keys.depth

    def key_at(self, place: str) -> Node | None:
        if (cursor := self.soft_keys) is None:
            return None
        if len(self._stations) == 1:
            return cursor.chosen
        placed = {STATIONS[node.station - 1]: node for node in cursor.nodes if 0 < node.station <= len(STATIONS)}
        if len(placed) < len(cursor.nodes) or not placed.keys() <= set(self._stations):
            placed = dict(zip(self._stations, cursor.nodes, strict=False))
        return placed.get(place)

    def bindings(self, place: str) -> Bindings:
        if place == DIAL:
            return self._dial()
        offered = self._from_choices(place)
        if place == CHEST:
            return offered | self._backing_out()
        chord: Bindings = {kind: binding for kind, binding in offered.items() if kind == "chord"}
        if cursor := self.soft_keys:
            return chord | self._soft_key(cursor, place)
        if prompt := self.rolling.prompt:
            return chord | self._dice(prompt) if self.answers(prompt, place) else offered
        return offered

    def answers(self, prompt: Prompt, place: str) -> bool:
        """Whether a station's button belongs to the roll. Any does, if the roller's own is not fitted."""
        own = [station for station in self._stations if NUMBERS[station] in prompt.stations]
        return place in (own or self._stations)

    def _from_choices(self, place: str) -> Bindings:
        bindings: Bindings = {}
        kinds: tuple[Kind, ...] = ("tap", "hold", "chord")
        for kind in kinds:
            choices = self._offered.get((NUMBERS[place], kind), [])
            if len(choices) > 1:
                groups = {choice.group for choice in choices}
                hint = groups.pop().lower() if len(groups) == 1 else ""
                bindings[kind] = Binding(hint or "choose", partial(self._open_picker, NUMBERS[place], kind))
            elif choices:
                bindings[kind] = self._single(place, kind, choices[0])
        return bindings

    def _single(self, place: str, kind: Kind, choice: Choice) -> Binding:
        hint, about = choice.hint or choice.label, choice.command["do"]
        if choice.fields:
            return Binding(hint, partial(self._open_picker, NUMBERS[place], kind, enter=True), about)
        if choice.confirm and self.confirming != (place, choice):
            return Binding(hint, partial(setattr, self, "confirming", (place, choice)), about)
        return Binding("again: yes" if choice.confirm else hint, lambda: Send(choice.command), about)

    def _open_picker(self, n: int, kind: Kind, *, enter: bool = False) -> None:
        self._picker = self._cursor(n, kind)
        if enter:
            self._picker.enter(self._picker.nodes[0])

    def _dice(self, prompt: Prompt) -> Bindings:
        return {
            "tap": Binding("faces", self.rolling.ask, prompt),
            "hold": Binding("roll it", lambda: SOFTWARE_ROLL, prompt),
        }

    def _soft_key(self, cursor: Cursor, place: str) -> Bindings:
        if (node := self.key_at(place)) is None:
            return {}
        hint = "I rolled this" if node.face else "more" if node.children else "choose"
        pick = Binding(
            hint, partial(self._pick, cursor, node), (node.label, node.send, cursor.depth, self.rolling.attempt)
        )
        if len(self._stations) == 1:
            return {"tap": Binding("next", partial(cursor.turn, 1)), "hold": Binding("this", pick.act, pick.about)}
        return {"tap": pick}

    def _pick(self, cursor: Cursor, node: Node) -> Send | None:
        if node.children:
            cursor.enter(node)
        elif node.face:
            self.rolling.add([node.face], "station")
        elif cursor is not self.menu:
            self._picker = self._keys = None
            self.refresh()
        elif node.send:
            self.menu = None
        else:
            self.viewing = node.picture
        return node.send

    def _backing_out(self) -> Bindings:
        cursor, rolling = self.menu or self.soft_keys, self.rolling
        if self.viewing:
            back = Binding("back", partial(setattr, self, "viewing", None), "picture")
        elif cursor and cursor.depth:
            back = Binding("back", cursor.back, cursor.title)
        elif self.is_open:
            back = Binding("back", self.put_away)
        elif rolling.asking or rolling.faces:
            back = Binding("roll again", partial(rolling.begin, rolling.prompt))
        else:
            return {}
        return {"tap": back}

    def _dial(self) -> Bindings:
        if self.viewing:
            return {"tap": self._backing_out()["tap"], "hold": Binding("close", self.put_away)}
        if menu := self.menu:
            node = menu.chosen
            return {
                "tap": Binding("choose", partial(self._pick, menu, node), (node.label, menu.depth)),
                "hold": Binding("close", self.put_away),
            }
        bindings: Bindings = {"hold": Binding("menu", self._open_menu)}
        if not self.rolling.prompt:
            bindings["tap"] = bindings["hold"]
        elif face := self.rolling.dial:
            bindings["tap"] = Binding("enter", partial(self.rolling.add, [face], "dial"), self.rolling.attempt)
        else:
            bindings["tap"] = Binding("pick", partial(self.rolling.turn, 1))
        return bindings

    def _open_menu(self) -> None:
        self.menu = Cursor(partial(gm_menu, self._host, [NUMBERS[place] for place in NUMBERS if place in self._fitted]))

    def turn(self, steps: int) -> None:
        if self.menu:
            self.viewing = None
            self.menu.turn(steps)
        elif self.rolling.prompt:
            self.rolling.turn(steps)
        else:
            self._open_menu()
