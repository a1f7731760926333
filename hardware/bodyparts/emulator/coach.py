"""Words for the emulator's page: what to do next, and what each panel says."""

from bodyparts.prop.controls import NUMBERS
from bodyparts.prop.pins import CHEST, DIAL
from bodyparts.prop.robot import Robot
from bodyparts.table.host import Host


class Coach:
    def __init__(self, host: Host, robot: Robot) -> None:
        self._host = host
        self._robot = robot
        self._controls = robot.controls
        self._stations = robot.settings.stations
        self._payload = robot.outputs.layout.payload

    def picture(self) -> dict[str, object]:
        advice, point = self._next()
        words = {place: self._words(place) for place in self._robot.settings.places}
        return {"advice": advice, "point": point, "chord": self._chord(), "words": words}

    def _name(self, place: str) -> str:
        if place == CHEST:
            return "the heart"
        payload = self._payload(place)
        return payload.title if payload else f"button {NUMBERS[place]}"

    def _words(self, place: str) -> str:
        banner, menu, payload = self._host.table.scene.banner, self._controls.menu, self._payload(place)
        if place == CHEST:
            shown = [menu.chosen.label] if menu else [banner.title, banner.detail]
        elif key := self._controls.key_at(place):
            shown = [key.label, key.cost]
        else:
            shown = [payload.title, payload.value, payload.detail] if payload else ["Not in use"]
        hints = [f"{kind}: {binding.hint}" for kind, binding in self._controls.bindings(place).items()]
        return ", ".join(filter(None, [*shown, *hints]))

    def _chord(self) -> str:
        chords = (self._controls.bindings(place).get("chord") for place in self._stations)
        chord = next(filter(None, chords), None) if CHEST in self._robot.settings.fitted else None
        how = "keep the heart down and hold a station. With a mouse, add Shift or use its right button."
        return f"{chord.hint.capitalize()}: {how}" if chord else ""

    def _next(self) -> tuple[str, list[str]]:
        """A sentence or two, and the parts to point at."""
        controls, prompt = self._controls, self._robot.rolling.prompt
        if controls.menu:
            return "This is the GM's menu. Turn the dial, and push it to choose. The heart goes back.", [DIAL]
        if controls.confirming:
            return "Hold it again to confirm, or tap the heart.", [controls.confirming[0]]
        if controls.soft_keys:
            return "Tap the face that the die shows." if prompt else "The stations are keys now. Tap one.", []
        if prompt:
            own = next(place for place in self._stations if controls.answers(prompt, place))
            if "tower" not in self._robot.settings.fitted or not (prompt.sides == 6 or self._robot.rolling.watching):
                return (
                    f"Roll a d{prompt.sides}: turn and push the dial, or hold {self._name(own)} to have it rolled.",
                    [own],
                )
            then = "" if self._robot.rolling.watching else " The stations will then ask what it shows."
            return f"Drop a die. Click the face that you want, or the tower.{then}", ["tower"]
        if urgent := [place for place in self._stations if self._light(place) in ("slow", "fast")]:
            urgent.sort(key=lambda place: self._light(place) != "fast")
            return self._decision(urgent), urgent[:2]
        if countdown := self._host.table.countdown:
            speaker = self._host.table.scene.players.get(countdown.player, "Someone")
            return f"{speaker} may speak, and nobody may answer. Hold the heart to end it early.", []
        if ready := [place for place in self._stations if "tap" in controls.bindings(place)]:
            suggested = ready[:2][-1]
            return f"Tap a lit button to play. Try {self._name(suggested)}.", [suggested]
        return "It is the GM's move. Push the dial for the menu.", [DIAL]

    def _light(self, place: str) -> str:
        payload = self._payload(place)
        return payload.light if payload else "off"

    def _decision(self, places: list[str]) -> str:
        """What the blinking stations and the chest offer, each kind of command once."""
        lines: dict[str, str] = {}
        for place in (*places, CHEST):
            for gesture in ("tap", "hold"):
                choices = self._host.table.scene.choices
                match [each for each in choices if NUMBERS[place] in each.stations and each.gesture == gesture]:
                    case []:
                        continue
                    case [choice]:
                        kind = choice.command["do"]
                        label = choice.label.rpartition(": ")[2] + (
                            f" ({_unbroken(choice.cost)})" if choice.cost else ""
                        )
                    case _:
                        kind, label = f"{gesture} for keys", "see the choices"
                lines.setdefault(kind, f"{gesture.capitalize()} {self._name(place)}: {label}.")
        return "\n".join(list(lines.values())[:3]) or "Tap a blinking button."


def _unbroken(cost: str) -> str:
    return cost.replace(" > ", "\u00a0>\u00a0")
