"""Words for the emulator's page: what to do next, and what each panel says."""

from msgspec.structs import replace

from bodyparts.gamekit import Choice, Countdown, Prompt
from bodyparts.gamekit.canvas import written
from bodyparts.prop.bindings import NUMBERS
from bodyparts.prop.gestures import Kind
from bodyparts.prop.pins import CHEST, DIAL
from bodyparts.prop.robot import Robot
from bodyparts.screens.frame import Frame, Seconds
from bodyparts.table.host import Host
from bodyparts.table.lobby.views import lobby_view

# A sentence or two, and the parts to point at.
Advice = tuple[str, list[str]]

_PRESSES: tuple[Kind, ...] = ("tap", "hold")
_MOST_LINES = 3


class Coach:
    def __init__(self, host: Host, robot: Robot) -> None:
        self._host = host
        self._robot = robot
        self._controls = robot.controls
        self._stations = robot.settings.stations
        self._layout = robot.outputs.layout
        # The text of each place's last frame, since finding it takes a drawing.
        self._read: dict[str, tuple[Frame, list[str]]] = {}

    def picture(self) -> dict[str, object]:
        advice, point = self._next()
        words = {place: self._words(place) for place in self._robot.settings.places}
        return {"advice": advice, "point": point, "chord": self._chord(), "words": words, "time": self._time()}

    def _name(self, place: str) -> str:
        if place == CHEST:
            return "the heart"
        payload = self._layout.payload(place)
        return payload.title if payload else f"button {NUMBERS[place]}"

    def _words(self, place: str) -> str:
        """For a screen reader: all that the panel says, and what it only shows as a picture or a light."""
        frame = self._layout.frame(place, self._host.clock.time())
        plain = replace(frame, hints=(), held=0, seconds=None)
        if self._read.get(place, (None,))[0] != plain:
            self._read[place] = plain, [text.words for text in written(plain.render(self._host.table.game))]
        shown, payload, dial = self._read[place][1], self._layout.payload(place), self._controls.dial
        if place == self._layout.front and dial.menu and not (dial.between or dial.viewing):
            under = dial.menu.chosen.label if dial.answer is None else f"{'Yes' if dial.answer else 'No'} is chosen"
            shown = [*shown, under]
        elif key := self._controls.keys.at(place):
            shown = [key.label, key.cost, *shown]
        elif payload:
            shown = [payload.title, payload.value, payload.detail, *shown]
        if seconds := Seconds.of(self._host.table.countdown):
            shown = [*shown, f"{seconds.left} seconds left"]
        hints = [f"{kind}: {binding.hint}" for kind, binding in self._controls.bindings(place).items()]
        said = dict.fromkeys(" ".join(words.split()) for words in [*shown, *hints] if words)
        return ", ".join(said) or "Not in use"

    def _time(self) -> str:
        """For a screen reader to announce, so it changes only every ten seconds."""
        if not (seconds := Seconds.of(self._host.table.countdown)):
            return ""
        return (
            f"{-(-seconds.left // 10) * 10} seconds or less" if seconds.running else f"Paused at {seconds.left} seconds"
        )

    def _chord(self) -> str:
        chords = (choice for place in self._stations for choice in self._controls.offered(place, "chord"))
        chord = next(chords, None) if CHEST in self._robot.settings.fitted else None
        how = "Keep the heart down and hold a station. With a mouse, add Shift or use its right button."
        return f"{chord.label}. {how}" if chord else ""

    def _next(self) -> Advice:
        controls, prompt = self._controls, self._robot.rolling.prompt
        if controls.dial.menu:
            return "This is the GM's menu. Turn the dial, and push it to choose. The heart goes back.", [DIAL]
        for place in self._robot.settings.places:
            if asked := controls.question(place):
                return f"{asked.question}\nHold for yes, or tap for no.", [place]
        if controls.keys.cursor:
            return self._keys(), []
        if prompt:
            return self._roll(prompt)
        if advice := self._lobby():
            return advice
        if urgent := [place for place in self._stations if self._light(place) in ("slow", "fast")]:
            return self._decision(sorted(urgent, key=lambda place: self._light(place) != "fast"))
        if countdown := self._host.table.countdown:
            return self._countdown(countdown)
        if ready := [place for place in self._stations if "tap" in controls.bindings(place)]:
            suggested = ready[:2][-1]
            return f"Tap a lit button to play. Try {self._name(suggested)}.", [suggested]
        return "It is the GM's move. Push the dial for the menu.", [DIAL]

    def _lobby(self) -> Advice | None:
        lobby, tap = lobby_view(self._host.table), self._controls.offered(CHEST, "tap")
        if not lobby or lobby.phase == "offered" or self._host.table.countdown:
            return None
        if lobby.lesson:
            return f"Practice, {lobby.lesson.number} of {lobby.lesson.of}. {lobby.lesson.text}", []
        onward = f"Tap the heart: {tap[0].label}." if tap else ""
        what = "Each player taps a station, or scans the code. " if lobby.phase == "gathering" else ""
        return f"{what}{onward}".strip(), [CHEST] if tap else []

    def _keys(self) -> str:
        if self._robot.rolling.prompt:
            return "Tap the face that the die shows."
        keys = ((NUMBERS[place], self._controls.keys.at(place)) for place in self._stations)
        return "The stations are keys now. Tap one.\n" + ", ".join(f"{n}\u00a0{key.label}" for n, key in keys if key)

    def _roll(self, prompt: Prompt) -> Advice:
        own = next(place for place in self._stations if self._controls.answers(prompt, place))
        watching = self._robot.rolling.watching
        if "tower" not in self._robot.settings.fitted or not (prompt.sides == 6 or watching):
            return f"Roll a d{prompt.sides}: turn and push the dial, or hold {self._name(own)} to have it rolled.", [
                own
            ]
        then = "" if watching else " The stations will then ask what it shows."
        return f"Drop a die. Click the face that you want, or the tower.{then}", ["tower"]

    def _countdown(self, countdown: Countdown) -> Advice:
        if not countdown.running:
            return "The countdown is paused. To resume it, push the dial and turn to that row.", [DIAL]
        return f"{self._host.table.scene.countdown_name}. Hold the heart to end it early.", []

    def _light(self, place: str) -> str:
        payload = self._layout.payload(place)
        return payload.light if payload else "off"

    def _decision(self, places: list[str]) -> Advice:
        """What the blinking stations and the chest offer, each kind of command once, with what is dangerous last."""
        offers: list[tuple[bool, str, str, str]] = []
        for place in (*places, CHEST):
            for press in _PRESSES:
                how = f"{press.capitalize()} {self._name(place)}"
                match self._controls.offered(place, press):
                    case []:
                        continue
                    case [choice]:
                        dangerous = choice.tone == "danger" or bool(choice.warning)
                        offers.append((dangerous, choice.command["do"], f"{how}: {_spelt_out(choice)}.", place))
                    case _:
                        offers.append((False, f"{press} for keys", f"{how}: see the choices.", place))
        lines: dict[str, tuple[str, str]] = {}
        for _, kind, line, place in sorted(offers, key=lambda offer: offer[0]):
            lines.setdefault(kind, (line, place))
        shown = list(lines.values())[:_MOST_LINES]
        return "\n".join(line for line, _ in shown) or "Tap a blinking button.", [place for _, place in shown[:2]]


def _spelt_out(choice: Choice) -> str:
    return f"{choice.label} ({choice.cost})" if choice.cost else choice.label
