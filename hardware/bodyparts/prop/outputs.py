"""Keeps the panels, lights and buzzer in step with the table."""

import asyncio
import math

from bodyparts.gamekit import Countdown, Tip
from bodyparts.prop.board import Board
from bodyparts.prop.gestures import Gestures
from bodyparts.prop.layout import Layout, Passing, gaze
from bodyparts.prop.lights import Lights
from bodyparts.prop.painter import Painter
from bodyparts.prop.pins import CHEST, MUX_ADDRESS, STATIONS
from bodyparts.prop.settings import PropSettings
from bodyparts.prop.sound import Speaker
from bodyparts.screens.chest import Face, Message
from bodyparts.screens.frame import Frame
from bodyparts.screens.panels import MULTIPLEXER, Panels
from bodyparts.screens.welcome import RuleCard
from bodyparts.table.host import Host
from bodyparts.table.signals import Signal
from bodyparts.table.table import Change
from bodyparts.table.timing import Alarm
from bodyparts.table.tunes import MOODS, WARNINGS, Tune

FLASH_SECONDS = 1.5
REACTION_SECONDS = 2.5
TIP_SECONDS = 8
BAR_SECONDS = 1 / 16
# Drawing holds Python's lock, so the other panels wait for about as long as the bus takes over the first.
HEAD_START = 0.012


class Outputs:
    def __init__(
        self, host: Host, settings: PropSettings, board: Board, panels: Panels, layout: Layout, gestures: Gestures
    ) -> None:
        self._host = host
        self._settings = settings
        self._panels = panels
        self._gestures = gestures
        self.layout = layout
        self.painter = Painter(panels)
        # Every panel has been given its frame.
        self.drawn: Signal[[]] = Signal()
        self.lights = Lights(board, host.clock)
        self._speaker = Speaker(board, host.clock)
        self._alarm: Alarm | None = None
        self._closed = False
        self._order = list(settings.channels)
        self._loop = loop = asyncio.get_running_loop()
        self._rest: asyncio.Handle | None = None
        panels.on_fault = lambda: loop.call_soon_threadsafe(self.report_panels)

    def favour(self, place: str) -> None:
        """Draw this place first from now on, since that is where someone is looking."""
        favourite = place if place in self._order else self.layout.front
        self._order.sort(key=lambda other: other != favourite)

    def show(self) -> None:
        """Draw the favoured panel and the lights now, and the other panels a moment later."""
        if self._closed:
            return
        for place in self._order[:1]:
            self._paint(place, self._host.clock.time())
        self.lights.show({place: self.layout.light(place) for place in self._settings.places})
        self._rest = self._rest or self._loop.call_later(HEAD_START, self.finish)

    def finish(self) -> None:
        """Draw whatever `show` left for later."""
        if self._closed or not self._rest:
            return
        self._rest.cancel()
        self._rest = None
        if self._alarm:
            self._alarm.cancel()
        now = self._host.clock.time()
        due = [passing.until for passing in self.layout.passing.values() if passing.until > now]
        due += [self._paint(place, now) for place in self._order]
        if any(press.kinds for press in self._gestures.down.values()):
            due.append(now + BAR_SECONDS)
        if (soonest := min(due, default=math.inf)) < math.inf:
            self._alarm = self._host.clock.call_at(soonest, self.show)
        self.drawn.emit()

    def public_frame(self, place: str) -> Frame:
        """For displays. Every place has one, whether or not its panel is fitted."""
        return self.layout.frame(place, self._host.clock.time(), public=True)

    def _paint(self, place: str, now: float) -> float:
        frame = self.layout.frame(place, now)
        return self.painter.paint(place, frame, self._host.table.game, now, first=place == self._order[0])

    def flash(self, place: str, words: str) -> None:
        """A short answer to a press, where it was made."""
        if place in STATIONS:
            self.layout.passing[place] = Passing(self._host.clock.time() + FLASH_SECONDS, words)
        else:
            self.say(words, FLASH_SECONDS)

    def say(self, words: str, seconds: float = 5) -> None:
        """Fill the chest with a message, until time or the next press clears it."""
        message = Message(words)
        until = self._host.clock.time() + max(seconds, message.seconds)
        self.layout.passing[self.layout.front] = Passing(until, picture=message)

    def react(self, change: Change) -> None:
        if change.kind in ("note", "admitted"):
            return
        event = change.events[-1]
        face = Face(event.mood, change.label, gaze=gaze(event.station), hinted=self.layout.chest_has_hints)
        until = self._host.clock.time() + max(REACTION_SECONDS, face.seconds)
        self.layout.passing = {CHEST: Passing(until, picture=face)}
        self._play(MOODS.get(event.mood))

    def teach(self, tip: Tip) -> None:
        """In place of the reaction to a step, until time or the next press clears it."""
        self.layout.passing[CHEST] = Passing(self._host.clock.time() + TIP_SECONDS, picture=RuleCard(tip))

    def tick(self, countdown: Countdown) -> None:
        self._play(WARNINGS.get(countdown.remaining_ms // 1000))
        self.show()
        if CHEST in self._order and not self._closed:
            self._paint(CHEST, self._host.clock.time())

    def _play(self, tune: Tune | None) -> None:
        if tune and self._host.keys.sound:
            self._speaker.play(tune)

    def report_panels(self) -> None:
        faulty = self._panels.faulty
        # One cause gets one message: a lost board explains the multiplexer, and that explains the panels.
        on_board = "board" not in self._host.health.faults
        lost = f"The multiplexer at 0x{MUX_ADDRESS:02X} does not answer. Check it, or set prop.multiplexer = false."
        self._host.health.report(MULTIPLEXER, lost if on_board and MULTIPLEXER in faulty else None)
        for place in self._settings.channels:
            alone = on_board and place in faulty and MULTIPLEXER not in faulty
            self._host.health.report(
                f"{place}-panel", f"The panel of {place} does not answer. Check its wires." if alone else None
            )

    def close(self) -> None:
        self._closed = True
        self._panels.on_fault = lambda: None
        if self._alarm:
            self._alarm.cancel()
        self._speaker.play(())
        self.lights.show(dict.fromkeys(self._settings.places, "off"))
