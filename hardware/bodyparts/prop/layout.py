"""What each place shows: the table's view, with the robot's own state laid over it."""

from dataclasses import dataclass

from msgspec.structs import replace

from bodyparts.gamekit import Canvas, Light, Prompt, Station
from bodyparts.prop.bindings import NUMBERS
from bodyparts.prop.controls import OPEN_LOBBY, Controls
from bodyparts.prop.dial import Dial
from bodyparts.prop.gestures import Gestures, Kind
from bodyparts.prop.menus import Node
from bodyparts.prop.pins import CHEST, DIAL
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.chest import Clock, DialEntry, Face, Message
from bodyparts.screens.footer import Hints
from bodyparts.screens.frame import Frame, Picture, Seconds
from bodyparts.screens.menu import Cover, Row, YesOrNo
from bodyparts.screens.station import GameDrawing, Question, SoftKey, Vacant
from bodyparts.screens.welcome import Welcome
from bodyparts.table.host import Host
from bodyparts.table.lobby.views import prelude_at

# The bar waits this long, so that a tap does not flicker it.
BAR_DELAY = 0.2
BAR_STEP = 8


@dataclass(frozen=True)
class Passing:
    """Words or a picture that a place shows for a moment."""

    until: float
    words: str = ""
    picture: Picture | None = None


class Layout:
    def __init__(self, host: Host, settings: PropSettings, controls: Controls, gestures: Gestures) -> None:
        self._host = host
        self._controls = controls
        self._gestures = gestures
        self._has_dial = DIAL in settings.fitted
        # Where the menu and messages go: the chest, or else a station.
        self.front = CHEST if CHEST in settings.channels else next(iter(settings.channels), CHEST)
        self.passing: dict[str, Passing] = {}

    def payload(self, place: str) -> Station | None:
        return next((each for each in self._host.table.scene.stations if each.n == NUMBERS.get(place)), None)

    @property
    def chest_has_hints(self) -> bool:
        return bool(self._controls.bindings(CHEST))

    def frame(self, place: str, now: float, *, public: bool = False) -> Frame:
        """With `public`, it may leave the room: what lies under the GM's menu, a QR code or a message."""
        passing = self.passing.get(place)
        passing = passing if passing and passing.until > now else None
        if public and passing and isinstance(passing.picture, Message):
            passing = None
        if place == self.front and (frame := self._front(passing, public)):
            return frame
        hints, held = self._hints(place, now)
        flash = passing.words if passing else ""
        if asked := self._controls.question(place):
            return Frame(Question(asked.question), hints, held, flash=flash)
        if place == CHEST:
            if not (public or held) and (welcome := self._welcome(hints)):
                return Frame(welcome)
            picture = self._chest(passing)
            return Frame(replace(picture, hinted=bool(hints)) if isinstance(picture, Face) else picture, hints, held)
        picture = self._station(place)
        # The countdown would cover a key's words.
        seconds = None if isinstance(picture, SoftKey) else Seconds.of(self._host.table.countdown)
        return Frame(picture, hints, held, seconds, flash)

    def _front(self, passing: Passing | None, public: bool) -> Frame | None:
        dial, rolling = self._controls.dial, self._controls.rolling
        if passing and isinstance(passing.picture, Message):
            return Frame(passing.picture)
        if not public and (viewing := dial.viewing):
            return Frame(viewing)
        if not public and dial.menu:
            return menu_frame(dial)
        if (prompt := rolling.prompt) and (rolling.dial or self._is_for_the_dial(prompt)):
            which = f"{len(rolling.faces) + 1} of {prompt.count}" if prompt.count > 1 else ""
            hint = ("PUSH", "to enter it") if rolling.dial else ("TURN", "to the face")
            return Frame(DialEntry(prompt.why, prompt.sides, rolling.dial, which), (hint,))
        return None

    def _welcome(self, hints: Hints) -> Welcome | None:
        """Nothing passes over it, since somebody may be scanning."""
        table, links = self._host.table, self._host.links
        found = prelude_at(table)
        if not found or found[1].phase != "gathering" or table.scene.prompt or self._controls.is_open:
            return None
        names = tuple(guest.name for guest in found[1].guests.values())
        return Welcome(links.join_url, links.join_code, names, hints)

    def _is_for_the_dial(self, prompt: Prompt) -> bool:
        """Any die but a d6, if no camera will read it."""
        return self.front == CHEST and self._has_dial and prompt.sides != 6 and not self._controls.rolling.watching

    def _station(self, place: str) -> Picture:
        keys = self._controls.keys
        if node := keys.at(place):
            return key_picture(node)
        payload = self.payload(place)
        # Among keys, a lit station would look like one more. A dark one can say why it is not, such as SCRAP.
        if payload and (not keys.cursor or (keys.are_the_games and payload.light == "off")):
            return GameDrawing(payload)
        return Vacant()

    def _chest(self, passing: Passing | None) -> Picture:
        table, rolling = self._host.table, self._controls.rolling
        if seconds := Seconds.of(table.countdown):
            paused = "Paused. Resume on the GM's dial" if self._has_dial else "Paused. Resume on the console"
            return Clock(seconds, table.scene.countdown_name or "", paused)
        if prompt := rolling.prompt:
            so_far = f"So far: {', '.join(map(str, rolling.faces))}" if rolling.faces else ""
            if rolling.reading:
                return Face("curious", "Reading the dice", so_far)
            if rolling.asking or so_far:
                title = f"Die {len(rolling.faces) + 1} of {prompt.count}?" if prompt.count > 1 else "Which face?"
                return Face("curious", title, so_far or rolling.reason or "Tap your roll")
        elif (keys := self._controls.keys.cursor) and (asks := _asks(keys.path)):
            return Face("curious", asks)
        elif passing and passing.picture:
            return passing.picture
        banner = table.scene.banner
        return Face(
            banner.mood, banner.title, banner.detail, gaze(prompt.stations[0] if prompt and prompt.stations else None)
        )

    def _hints(self, place: str, now: float) -> tuple[Hints, int]:
        bindings, down = self._controls.bindings(place), self._gestures.down
        press = down.get(place)
        chording = place != CHEST and ("chord" in press.kinds if press else self._chest_is_held(now))
        kinds: tuple[Kind, ...] = ("chord",) if chording else ("tap", "hold")
        held = 0
        if press and kinds[-1] in press.kinds & bindings.keys() and now - press.since >= BAR_DELAY:
            kinds = kinds[-1:]
            held = min(
                Canvas.WIDTH, int((now - press.since) / self._gestures.hold * Canvas.WIDTH / BAR_STEP + 1) * BAR_STEP
            )
        return tuple(
            ("TAP" if kind == "tap" else "HOLD", bindings[kind].hint) for kind in kinds if kind in bindings
        ), held

    def _chest_is_held(self, now: float) -> bool:
        press = self._gestures.down.get(CHEST)
        return press is not None and now - press.since >= BAR_DELAY

    def light(self, place: str) -> Light:
        if place in self._gestures.down:
            return "on"
        if place == CHEST:
            seconds = Seconds.of(self._host.table.countdown)
            if seconds and seconds.running and seconds.left <= 10:
                return "fast" if seconds.left <= 3 else "slow"
            # The offer of a lobby is no decision that anyone is waiting for.
            return "on" if self._controls.bindings(CHEST).get("tap", OPEN_LOBBY) is OPEN_LOBBY else "slow"
        if self._controls.keys.cursor:
            return "slow" if self._controls.keys.at(place) else "off"
        payload = self.payload(place)
        return payload.light if payload else "off"


def gaze(station: int | None) -> int:
    """The robot looks toward the side that a station is on."""
    return 0 if station is None else 1 if station % 2 else -1


def _is_number(node: Node) -> bool:
    return isinstance(node.value, int)


def key_picture(node: Node) -> Picture:
    opens = node.children is not None
    return node.picture or SoftKey(node.short or node.label, node.cost, node.house, opens, _is_number(node))


def _asks(path: list[Node]) -> str:
    """The field that the keys are answers to, however many ranges or pages lie between."""
    return next((node.asks for node in reversed(path) if node.asks), "")


def menu_frame(dial: Dial) -> Frame:
    menu = dial.menu
    assert menu
    if dial.between:
        words = "Turn to a row" if dial.between == "opened" else "That row is gone"
        return Frame(Cover("GM's menu", words), (("PUSH", "close"),))
    node, parent = menu.chosen, menu.path[-1] if menu.depth else Node("GM's menu")
    if dial.answer is not None:
        return Frame(YesOrNo(node.question, dial.answer))
    return Frame(
        Row(
            parent.asks or parent.label,
            node.label,
            menu.row,
            len(menu.nodes),
            node.cost,
            opens=node.children is not None,
            house=node.house,
            number=_is_number(node),
            about=parent.label if parent.asks and not _is_number(parent) else "",
        )
    )
