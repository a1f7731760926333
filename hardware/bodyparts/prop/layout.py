"""What each place shows: the table's view, with the robot's own state laid over it."""

from dataclasses import dataclass

from msgspec.structs import replace

from bodyparts.gamekit import Canvas, Light, Station
from bodyparts.prop.controls import NUMBERS, Controls
from bodyparts.prop.gestures import Gestures, Kind
from bodyparts.prop.menus import Cursor, Node
from bodyparts.prop.pins import CHEST, DIAL
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.chest import Clock, DialEntry, Face, Menu, Message, Row
from bodyparts.screens.frame import Frame, Picture, Seconds
from bodyparts.screens.station import GameDrawing, SoftKey, Vacant
from bodyparts.table.host import Host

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
        if (asked := self._controls.confirming) and asked[0] == place:
            flash, hints = f"{asked[1].label}?", hints[-1:]
        if place == CHEST:
            picture = self._chest(passing)
            return Frame(
                replace(picture, hinted=bool(hints)) if isinstance(picture, Face) else picture, hints, held, flash=flash
            )
        return Frame(self._station(place), hints, held, Seconds.of(self._host.table.countdown), flash)

    def _front(self, passing: Passing | None, public: bool) -> Frame | None:
        controls, rolling = self._controls, self._controls.rolling
        if controls.viewing and not public:
            return Frame(controls.viewing)
        if controls.menu and not public:
            way_out = ("TAP", "back") if self.front == CHEST else ("HOLD", "close")
            return Frame(_menu(controls.menu), (("PUSH", "choose"), way_out))
        if passing and isinstance(passing.picture, Message):
            return Frame(passing.picture)
        if (prompt := rolling.prompt) and (
            rolling.dial or (self.front == CHEST and self._has_dial and prompt.sides != 6)
        ):
            which = f"{len(rolling.faces) + 1}/{prompt.count}" if prompt.count > 1 else ""
            back = controls.bindings(CHEST).get("tap") if self.front == CHEST else None
            hints = (("PUSH", "ok") if rolling.dial else ("TURN", "dial"), *([("TAP", back.hint)] if back else []))
            return Frame(DialEntry(prompt.why, prompt.sides, rolling.dial, which), hints)
        return None

    def _station(self, place: str) -> Picture:
        if node := self._controls.key_at(place):
            return _key(node)
        payload = self.payload(place)
        # Among keys, a lit station would look like one more. A dark one can say why it is not, such as SCRAP.
        if payload and (not self._controls.soft_keys or (self._controls.keys_are_the_games and payload.light == "off")):
            return GameDrawing(payload)
        return Vacant()

    def _chest(self, passing: Passing | None) -> Picture:
        table, rolling = self._host.table, self._controls.rolling
        if (countdown := table.countdown) and (seconds := Seconds.of(countdown)):
            return Clock(seconds, table.scene.players.get(countdown.player, ""))
        if prompt := rolling.prompt:
            so_far = f"So far: {', '.join(map(str, rolling.faces))}" if rolling.faces else ""
            if rolling.reading:
                return Face("curious", "Reading the dice", so_far)
            if rolling.asking or so_far:
                title = f"Die {len(rolling.faces) + 1} of {prompt.count}?" if prompt.count > 1 else "What did you roll?"
                return Face("curious", title, so_far or rolling.reason or "Tap that face")
        elif passing and passing.picture:
            return passing.picture
        banner = table.scene.banner
        return Face(
            banner.mood, banner.title, banner.detail, gaze(prompt.stations[0] if prompt and prompt.stations else None)
        )

    def _hints(self, place: str, now: float) -> tuple[tuple[tuple[str, str], ...], int]:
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
            return "slow" if "tap" in self._controls.bindings(CHEST) else "on"
        if self._controls.soft_keys:
            return "slow" if self._controls.key_at(place) else "off"
        payload = self.payload(place)
        return payload.light if payload else "off"


def gaze(station: int | None) -> int:
    """The robot looks toward the side that a station is on."""
    return 0 if station is None else 1 if station % 2 else -1


def _key(node: Node) -> Picture:
    return node.picture or SoftKey(node.short or node.label, node.cost, node.house, node.children is not None)


def _menu(walk: Cursor) -> Menu:
    def row(node: Node) -> Row:
        return Row(node.label, node.children is not None, node.house)

    nodes, n = walk.nodes, walk.row
    rows = (row(nodes[n - 1]) if n else None, row(nodes[n]), row(nodes[n + 1]) if n + 1 < len(nodes) else None)
    return Menu(walk.title or "GM's menu", rows, f"{n + 1}/{len(nodes)}", nodes[n].cost)
