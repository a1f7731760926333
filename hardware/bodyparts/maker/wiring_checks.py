"""The doctor's checks of the wiring: every input and output, through the same board that the game uses."""

import queue
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from bodyparts.gamekit import Refusal
from bodyparts.maker.findings import Finding, ok, skipped
from bodyparts.maker.header import Header
from bodyparts.maker.panel_checks import PanelChecks
from bodyparts.maker.person import NONE, SEVERAL, Person
from bodyparts.prop import pins
from bodyparts.prop.board import BEAM, Board
from bodyparts.prop.settings import PropSettings

CLOCKWISE, ANTICLOCKWISE = "clockwise", "anticlockwise"
NOTE_HERTZ = 880
# So many presses of a button that nobody is touching are a loose wire.
CHATTER = 3
# Enough that half or twice as many cannot be a miscount.
CLICKS = 8


def _signal(source: str) -> str:
    return BEAM if source == BEAM else pins.button(source)


class Recorder:
    """The board's listener. It records each input that becomes active, and each turn of the dial."""

    def __init__(self) -> None:
        self.active: set[str] = set()
        self.lost: str | None = None
        self._heard: queue.SimpleQueue[str] = queue.SimpleQueue()

    def edge(self, source: str, active: bool, at: float) -> None:
        (self.active.add if active else self.active.discard)(source)
        if active:
            self._heard.put(source)

    def caught_up(self, at: float) -> None:
        pass

    def turned(self, steps: int) -> None:
        self._heard.put(CLOCKWISE if steps > 0 else ANTICLOCKWISE)

    def link(self, fault: str | None) -> None:
        self.lost = self.lost or fault

    def drain(self) -> list[str]:
        return [self._heard.get() for _ in range(self._heard.qsize())]

    def first(self, seconds: float, wanted: Callable[[str], bool]) -> str | None:
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while not wanted(heard := self._heard.get(timeout=max(0, deadline - time.monotonic()))):
                pass
            return heard
        return None


class WiringChecks:
    def __init__(
        self, board: Board, settings: PropSettings, header: Header, person: Person | None, pause: Callable[[], None]
    ) -> None:
        """`pause` returns once the board has caught up, and contacts have stopped bouncing."""
        self._board, self._settings, self._header, self._person, self._pause = board, settings, header, person, pause
        self._recorder = Recorder()
        self._buttons = [place for place in (*pins.PLACES, pins.DIAL) if place in settings.fitted]
        self._faulty: set[str] = set()

    def findings(self) -> Iterator[Finding]:
        self._board.start(self._recorder, time.monotonic)
        for finding in self._steps():
            if self._recorder.lost:
                raise Refusal("The USB board went away. Check its cable, and look for a short on 5 V.")
            yield finding

    def _steps(self) -> Iterator[Finding]:
        person, fitted = self._person, self._settings.fitted
        yield from self._at_rest()
        yield from PanelChecks(self._board, self._settings, self._header, person).findings()
        if person is None:
            yield skipped("walk", "Buttons, lights, dial, tower and buzzer need you. Run this in a terminal.")
            return
        yield from self._presses(person)
        yield from self._lights(person)
        if "dial" in fitted:
            yield from self._dial(person)
        if "tower" in fitted:
            yield from self._tower(person)
        if "buzzer" in fitted:
            yield self._buzzer(person)

    def _at_rest(self) -> Iterator[Finding]:
        self._pause()
        restless = {source for source, count in Counter(self._recorder.drain()).items() if count >= CHATTER}
        self._faulty = self._recorder.active | restless
        for source in sorted(self._faulty - {CLOCKWISE, ANTICLOCKWISE}):
            signal, what = _signal(source), "The tower's beam" if source == BEAM else f"The button of {source}"
            if source in restless:
                message, cure = f"{what} flickers by itself on {{}}.", "Look for a loose or touching wire."
            elif source == BEAM:
                message = f"{what} is blocked: {{}} is low."
                cure = "Take out any die, line each lens up with its hole, and check the emitters' power."
            else:
                message = f"{what} is stuck down: {{}} is low."
                cure = "Use the switch's NO and C terminals, not NC or the lamp's, and look for a short to ground."
            yield self._header.fault(signal, message, cure, signal)
        if not self._faulty:
            yield ok("inputs", "Nothing is pressed or blocked.")

    def _await(self, person: Person, action: Callable[[], None]) -> str | None:
        self._recorder.drain()
        action()
        heard = self._recorder.first(
            person.patience, lambda heard: heard not in {*self._faulty, CLOCKWISE, ANTICLOCKWISE}
        )
        # The bounce of this release must not pass for the next press.
        deadline = time.monotonic() + person.patience
        while heard in self._recorder.active and time.monotonic() < deadline:
            time.sleep(0.01)
        self._pause()
        return heard

    def _presses(self, person: Person) -> Iterator[Finding]:
        heard = {}
        for place in self._buttons:
            if place not in self._faulty:
                heard[place] = self._await(person, partial(person.press, place))
        moves = self._header.moves({_signal(p): _signal(at) for p, at in heard.items() if at and at != p})
        for place, at in heard.items():
            signal = _signal(place)
            if at == place:
                yield ok(signal, "It is heard.")
            elif at is None:
                cure = "Follow that wire to the switch, and the switch's other side to ground."
                yield self._header.fault(signal, f"The button of {place} does nothing on {{}}.", cure, signal)
            else:
                message = f"The button of {place} is swapped: it is on {{}}, which is {at}'s."
                cure = "Move its wire to {}."
                yield self._header.fault(signal, message, cure, _signal(at), signal, settings=moves[signal])

    def _lights(self, person: Person) -> Iterator[Finding]:
        places, seen = self._settings.places, {}
        for place in places:
            self._board.light(place, True)
            self._pause()
            seen[place] = person.light(place, places)
            self._board.light(place, False)
        moves = self._header.moves(
            {pins.light(lit): pins.light(p) for p, lit in seen.items() if lit in places and lit != p}
        )
        for place, lit in seen.items():
            signal = pins.light(place)
            if lit == place:
                yield ok(signal, "It lights.")
            elif lit == NONE:
                cure = "Follow that wire through the lamp driver, check the lamp's 5 V, and turn its LED round."
                yield self._header.fault(signal, f"The light of {place} stays dark on {{}}.", cure, signal)
            elif lit == SEVERAL:
                cure = "Look for solder that joins its wire to a neighbour, or a lamp's return that touches ground."
                yield self._header.fault(
                    signal, f"The light of {place}, on {{}}, is not the only one lit.", cure, signal
                )
            else:
                theirs = pins.light(lit)
                message = f"The light of {lit} is swapped: it is on {{}}, which is {place}'s."
                yield self._header.fault(
                    theirs, message, "Move its wire to {}.", signal, theirs, settings=moves[theirs]
                )

    def _dial(self, person: Person) -> Iterator[Finding]:
        self._recorder.drain()
        person.turn_clockwise(CLICKS)
        self._pause()
        heard, contacts = Counter(self._recorder.drain()), ("dial-a", "dial-b")
        steps = heard[CLOCKWISE] - heard[ANTICLOCKWISE]
        if not steps:
            cure = "Check CLK on {} and DT on {}, and the dial's ground and 3.3 V."
            yield self._header.fault("dial", "The dial does not count.", cure, *contacts)
            return
        if steps > 0:
            yield ok("dial", "It counts the right way.")
        else:
            moves = self._header.moves({"dial-a": "dial-b", "dial-b": "dial-a"})
            cure = "Swap the wires on {} and {}."
            settings = moves["dial-a"] | moves["dial-b"]
            yield self._header.fault("dial", "The dial counts backwards.", cure, *contacts, settings=settings)
        yield self._dial_clicks(abs(steps))

    def _dial_clicks(self, steps: int) -> Finding:
        """Some KY-040s go through a whole cycle of their contacts for each click, and some through half of one."""
        check, setting = "dial-clicks", self._settings.dial_cycle
        other, steps_if_other = ("half", CLICKS // 2) if setting == "full" else ("full", CLICKS * 2)
        # A hand may miscount by a click.
        if abs(steps - CLICKS) <= 1:
            return ok(check, f"Each click is one step: this dial makes a {setting} cycle for each.")
        counted = f"{CLICKS} clicks counted as {steps}"
        if abs(steps - steps_if_other) <= max(1, steps_if_other // CLICKS):
            message = f"{counted}: this dial makes a {other} cycle for each click."
            return Finding(check, "fault", message, "Set its cycle.", settings={"prop.dial_cycle": other})
        cure = "Run the doctor again, and turn slowly. If it is still wrong, look for a loose wire on {} or {}."
        return self._header.fault(check, f"{counted}.", cure, "dial-a", "dial-b")

    def _tower(self, person: Person) -> Iterator[Finding]:
        if BEAM not in self._faulty:
            if self._await(person, person.drop_die) == BEAM:
                yield ok(BEAM, "It sees a die.")
            else:
                cure = "Follow that wire to both receivers, check their power, use an opaque die, and shade the exit."
                yield self._header.fault(BEAM, "The tower's beam misses the die on {}.", cure, BEAM)
        self._board.tray_light(True)
        self._pause()
        lit = person.sees_tray_light()
        self._board.tray_light(False)
        cure = "Follow that wire to the transistor, whose emitter goes to ground, and check which way the LEDs are."
        dark = self._header.fault("tray-light", "The tray light stays dark on {}.", cure, "tray-light")
        yield ok("tray-light", "It lights.") if lit else dark

    def _buzzer(self, person: Person) -> Finding:
        self._board.tone(NOTE_HERTZ)
        self._pause()
        heard = person.hears_tone()
        self._board.tone(None)
        cure = "Follow that wire through its resistor to the piezo, and on to ground. The piezo must be a passive one."
        silent = self._header.fault("buzzer", "The buzzer gives no clear note on {}.", cure, "piezo")
        return ok("buzzer", "It sounds.") if heard else silent
