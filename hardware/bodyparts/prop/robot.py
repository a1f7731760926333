"""The robot as a whole: gestures become commands, one at a time, and every change is shown."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bodyparts.gamekit import Refusal, Roll
from bodyparts.prop.board import Board
from bodyparts.prop.controls import Controls
from bodyparts.prop.gestures import Kind
from bodyparts.prop.inputs import Inputs
from bodyparts.prop.layout import Layout
from bodyparts.prop.menus import Node, Send
from bodyparts.prop.notices import Notices
from bodyparts.prop.outputs import Outputs
from bodyparts.prop.pins import DIAL
from bodyparts.prop.reader import DiceReader
from bodyparts.prop.reading import Reading
from bodyparts.prop.rolling import Rolling
from bodyparts.prop.settings import PropSettings
from bodyparts.prop.teacher import Teacher
from bodyparts.screens.frame import Picture
from bodyparts.screens.panels import Panels
from bodyparts.table.commands import GM
from bodyparts.table.host import Host
from bodyparts.table.mistakes import GameFault
from bodyparts.table.table import Change

log = logging.getLogger(__name__)

CHECK_SECONDS = 2
# An untouched menu, picker or question closes after this long. A QR code gets longer, for phones to come out.
PATIENCE = 20
QR_PATIENCE = 180
NOTICE_SECONDS = 30
# A die this soon after a roll belongs to it, and must not take its result off the chest.
STRAGGLER_SECONDS = 3

Job = Callable[[], Send | None]
Meanings = dict[Kind, object]


class Robot:
    """Build it on the loop, once the host is open."""

    def __init__(
        self, host: Host, settings: PropSettings, board: Board, panels: Panels, reader: DiceReader | None = None
    ) -> None:
        self._host = host
        self.settings = settings
        self._panels = panels
        self._jobs: asyncio.Queue[tuple[Job, str]] = asyncio.Queue()
        loop = asyncio.get_running_loop()

        def from_reader(job: Job) -> None:
            loop.call_soon_threadsafe(self._enqueue, job, "camera")

        self.rolling = Rolling(
            host.clock, reader if "tower" in settings.fitted else None, board.tray_light, from_reader
        )
        self.controls = Controls(host, settings, self.rolling)
        self._reading = Reading(host, self.controls.dial)
        self.add_rows(self._reading.rows)
        self.inputs = Inputs(host.clock, settings, self, host.health.report)
        layout = Layout(host, settings, self.controls, self.inputs.gestures)
        self.outputs = Outputs(host, settings, board, panels, layout, self.inputs.gestures)
        # What each button meant when it went down.
        self._meant: dict[str, Meanings] = {}
        self._seen: dict[str, Meanings | None] = {}
        self._touched = self._active = host.clock.time()
        self._rolled = float("-inf")
        self._notices = Notices(host, has_dial=DIAL in settings.fitted)
        self._teacher = Teacher()
        board.start(self.inputs, host.clock.time)
        self._disconnects = [
            host.changed.connect(self._changed),
            host.ticked.connect(self.outputs.tick),
            host.touched.connect(self._host_touched),
        ]
        self.rolling.begin(host.table.scene.prompt)
        self.controls.refresh()
        self._tell_news()
        self.outputs.show()
        # The loop may be about to spend a long while on imports.
        self.outputs.finish()
        self.outputs.report_panels()
        self._check_alarm = host.clock.call_at(host.clock.time() + CHECK_SECONDS, self._check)
        self._worker = loop.create_task(self._work())

    def add_rows(self, rows: Callable[[], list[Node]]) -> None:
        """More rows for the GM's menu. They are asked for again whenever the host is touched."""
        self.controls.more_rows.append(rows)

    def present(self, slides: Callable[[], list[Picture]]) -> None:
        """Show pictures on the front panel, one after another, until the last is passed or the game moves."""
        self.controls.dial.present(slides)
        self._wake()
        self.outputs.show()

    def meanings(self, place: str) -> Meanings:
        return {kind: binding.meaning for kind, binding in self.controls.bindings(place).items()}

    def expect(self, place: str, seen: Meanings | None) -> None:
        """The next press there was made by someone far away, who saw the button with these meanings."""
        self._seen[place] = seen

    def pressed(self, place: str) -> None:
        seen = self._seen.pop(place, None)
        self._meant[place] = self.meanings(place) if seen is None else seen
        self._touch(place)
        for shown in (place, self.outputs.layout.front):
            self.outputs.layout.passing.pop(shown, None)
        self.outputs.show()

    def released(self, place: str) -> None:
        # A gesture on its way to the table will be shown with its result, and drawing now would only delay that.
        if self._jobs.empty():
            self.outputs.show()

    def gesture(self, place: str, kind: Kind) -> None:
        self._touch(place)
        meant = self._meant[place].get(kind)
        self._enqueue(partial(self._perform, place, kind, meant), "dial" if place == DIAL else "station")

    def fell_short(self, place: str, kind: Kind) -> None:
        bindings = self.controls.bindings(place)
        if kind not in bindings:
            self._nothing_to_do(place, kind)
        else:
            self.outputs.flash(place, "Tap, or hold longer" if kind == "hold" and "tap" in bindings else "Hold longer")

    def turned(self, steps: int) -> None:
        if DIAL in self.settings.fitted:
            self._touch(DIAL)
            self.outputs.layout.passing.pop(self.outputs.layout.front, None)
            self._enqueue(partial(self.controls.dial.turn, steps), "dial")

    def dropped(self) -> None:
        self._enqueue(self._die_fell, "camera")

    def _die_fell(self) -> None:
        if self.rolling.prompt:
            self.rolling.dropped()
        elif self._host.clock.time() - self._rolled > STRAGGLER_SECONDS:
            self._wake()
            self.outputs.say("No roll was asked for", 3)

    def reconnected(self) -> None:
        self._panels.restart()
        self.outputs.lights.resend()
        self.rolling.relight()

    def _touch(self, place: str) -> None:
        self._touched = self._host.clock.time()
        self._wake()
        self.outputs.favour(place)

    def _wake(self) -> None:
        self._active = self._host.clock.time()
        self.outputs.painter.rest(-1)

    def _enqueue(self, job: Job, source: str) -> None:
        self._jobs.put_nowait((job, source))

    def _perform(self, place: str, kind: Kind, meant: object) -> Send | None:
        binding = self.controls.bindings(place).get(kind)
        if binding and binding.meaning == meant:
            return binding.act()
        if meant is None and not binding:
            self._nothing_to_do(place, kind)
        elif place != DIAL or not self.controls.dial.between:
            self.outputs.flash(place, "Changed! Look again" if binding else "Too late")
        return None

    def _nothing_to_do(self, place: str, kind: Kind) -> None:
        payload, bindings = self.outputs.layout.payload(place), self.controls.bindings(place)
        if payload and "tap" not in bindings:
            self.outputs.flash(place, payload.excuse)
        else:
            self.outputs.flash(place, "Just tap" if kind == "hold" and "tap" in bindings else "Nothing to do now")

    async def _work(self) -> None:
        while True:
            job, source = await self._jobs.get()
            try:
                await self._do(job, source)
            except (Refusal, GameFault) as refusal:
                self.outputs.say(str(refusal))
            except Exception:
                log.exception("A press could not be handled")
                self.outputs.say("That did not work. The log says why.")
            finally:
                # Faces that the table did not take would otherwise be sent again in place of every later press.
                if self.rolling.complete:
                    self.rolling.begin(self._host.table.scene.prompt)
                self.outputs.show()
                self._jobs.task_done()

    async def _do(self, job: Job, source: str) -> None:
        """The press is read only once it is the robot's turn, so no phone can change its meaning on the way."""
        send: Send | None = None

        def decide() -> tuple[object, str] | None:
            nonlocal send
            send = job()
            if self.rolling.complete:
                return Roll(tuple(self.rolling.faces)), self.rolling.source
            return (send.request, source) if send and not send.host else None

        await self._host.submit_when_ready(GM, decide)
        if send and send.host:
            await self._host.manage(send.request)
        elif send and self.rolling.prompt and self._is_bare():
            await self._host.submit(GM, Roll())

    def _is_bare(self) -> bool:
        """One button is no way to enter a face."""
        return len(self.settings.stations) == 1 and not {DIAL, "tower"} & set(self.settings.fitted)

    def _changed(self, change: Change) -> None:
        if change.kind == "opened":
            self.controls.put_away()
        elif change.kind not in ("note", "admitted") and not self.controls.dial.menu:
            self.controls.dial.present(list)
        if change.kind == "roll":
            self._rolled = self._host.clock.time()
        if (step := self._host.table.undo_window.past[0]).id == change.revision:
            self.rolling.follow(step)
            self._reading.follow(step)
        if change.new_prompt:
            self.rolling.begin(self._host.table.scene.prompt)
        self._wake()
        self.controls.refresh()
        self.outputs.react(change)
        if tip := self._teacher.tip(self._host.table, change):
            self.outputs.teach(tip)
        if change.kind == "opened":
            self._notices.forget_save()
            self._tell_news()
        # After the other listeners, so that no phone or display waits for a drawing.
        asyncio.get_running_loop().call_soon(self.outputs.show)

    def _tell_news(self) -> None:
        if news := self._notices.news():
            self._wake()
            self.outputs.say(news, NOTICE_SECONDS)

    def _host_touched(self) -> None:
        self.controls.dial.refresh()
        self._tell_news()
        self.outputs.show()

    def _check(self) -> None:
        now = self._host.clock.time()
        self._check_alarm = self._host.clock.call_at(now + CHECK_SECONDS, self._check)
        self._panels.check()
        if self._host.table.countdown and self._host.table.countdown.running:
            self._wake()
        stale = self.outputs.painter.rest(now - self._active - self.settings.dim_seconds)
        if self.controls.is_open and now - self._touched >= (QR_PATIENCE if self.controls.dial.viewing else PATIENCE):
            self.controls.put_away()
            stale = True
        if stale:
            self.outputs.show()

    async def settled(self) -> None:
        """Wait until every edge so far has been acted on and drawn."""
        for _ in range(2):
            # An edge takes one turn of the loop to become a job, and a reader's instant report takes another.
            await asyncio.sleep(0)
            await self._jobs.join()
        self.outputs.finish()
        await asyncio.to_thread(self._panels.flush)

    async def close(self) -> None:
        """Stop listening and go quiet. The panels and the board are their owner's to close."""
        for disconnect in self._disconnects:
            disconnect()
        self._check_alarm.cancel()
        self.inputs.let_go()
        self._worker.cancel()
        await asyncio.wait([self._worker])
        self.rolling.begin(None)
        self.outputs.close()
