"""The Pico as a `Board`. One thread talks to it, and finds it again whenever it goes away."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from bodyparts.gamekit import Refusal
from bodyparts.prop import pins
from bodyparts.prop.board import BEAM, Listener
from bodyparts.prop.settings import PropSettings
from bodyparts.prop.usb.bus import UsbBus
from bodyparts.prop.usb.lines import BoardClock
from bodyparts.prop.usb.session import Lost, Pace, Session, connect

I2C_HERTZ = 400_000
# A page of a panel takes 230 characters. With no more than that queued, the pressed station can overtake the others.
BATCH = 240
_SOURCES = {pins.button(place): place for place in (*pins.PLACES, pins.DIAL)} | {BEAM: BEAM}
_PACE = Pace()


class UsbBoard:
    def __init__(self, settings: PropSettings, port: str | None = None, pace: Pace = _PACE) -> None:
        """Refuses if no board answers now. One that goes away later is waited for."""
        self.bus = UsbBus(self._submit)
        self._wiring = settings.pico_wiring
        self._sources = {self._wiring[signal]: source for signal, source in _SOURCES.items() if signal in self._wiring}
        self._named, self._pace = port, pace
        self._dial_cycle = ":half" if settings.dial_cycle == "half" else ""
        self._listener: Listener | None = None
        self._now: Callable[[], float] = lambda: 0.0
        self._changed = threading.Condition()
        self._orders: deque[tuple[str, Future[str]]] = deque()
        # What each output should be, and those of them that the board has yet to be told.
        self._outputs: dict[str, str] = {}
        self._unsent: dict[str, str] = {}
        self._fault: str | None = None
        self._woken = self._closing = self._interrupted = self._watching = False
        self._busy = True
        self._clock = BoardClock()
        self._values: dict[int, int] = {}
        session = connect(port, pace)
        self.port = session.name
        self._thread = threading.Thread(target=self._work, args=(session,), name="usb", daemon=True)
        self._thread.start()

    def start(self, listener: Listener, now: Callable[[], float]) -> None:
        with self._changed:
            self._now, self._listener = now, listener
            if self._fault:
                listener.link(self._fault)
            self._changed.notify_all()

    def light(self, place: str, on: bool) -> None:
        self._set("out", pins.light(place), int(on))

    def tray_light(self, on: bool) -> None:
        self._set("out", "tray-light", int(on))

    def tone(self, hertz: int | None) -> None:
        self._set("tone", "piezo", hertz or 0)

    def reset_multiplexer(self) -> None:
        if "mux-reset" in self._wiring:
            self._submit(f"pulse:{self._wiring['mux-reset']}").result()

    def flush(self) -> None:
        """Wait until the board has obeyed all so far and has no edge left to tell, or is known to be away."""
        self._wake()
        with self._changed:
            self._changed.wait_for(lambda: self._fault or not (self._busy or self._has_work()))

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()

    def _set(self, verb: str, signal: str, value: int) -> None:
        if signal in self._wiring:
            with self._changed:
                self._outputs[signal] = self._unsent[signal] = f"{verb}:{self._wiring[signal]}:{value}"
                self._changed.notify_all()

    def _submit(self, order: str) -> Future[str]:
        result: Future[str] = Future()
        with self._changed:
            self._changed.wait_for(lambda: len(order) + sum(len(queued) + 1 for queued, _ in self._orders) <= BATCH)
            if self._fault:
                result.set_result("nak")
            else:
                self._orders.append((order, result))
                self._changed.notify_all()
        return result

    def _wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify_all()

    def _has_work(self) -> bool:
        unwatched = self._listener and not self._watching
        return bool(self._orders or self._unsent or self._woken or self._closing or unwatched)

    def _work(self, first: Session) -> None:
        session: Session | None = first
        while session:
            why = "was closed"
            try:
                self._run_session(session)
            except Lost as lost:
                why = str(lost)
            finally:
                session.close()
                self._link(f"The USB board {why}. The game is safe, and goes on when the board is back.")
            session = self._reconnect()

    def _reconnect(self) -> Session | None:
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._closing, 3 * self._pace.beat):
                    return None
            with suppress(Refusal):
                return connect(self._named, self._pace)

    def _link(self, fault: str | None) -> None:
        with self._changed:
            self._interrupted = self._interrupted or self._listener is not None
            self._fault, self._busy = fault, fault is None
            if self._listener and not self._closing:
                self._listener.link(fault)
            while self._orders:
                self._orders.popleft()[1].set_result("nak")
            self._changed.notify_all()

    def _run_session(self, session: Session) -> None:
        self._clock, self._values, self._watching = BoardClock(), {}, False
        session.heard, session.wake = self._heard, self._wake
        resting = {number: 0 for signal, number in self._wiring.items() if signal.endswith("light")}
        resting |= {number: 1 for signal, number in self._wiring.items() if signal == "mux-reset"}
        bus = f"i2c:{pins.PICO['sda']}:{pins.PICO['scl']}:{I2C_HERTZ}"
        session.ask([bus, *(f"out:{number}:{level}" for number, level in resting.items())])
        with self._changed:
            self._unsent = dict(self._outputs)
        while self._orders or not self._closing:
            if self._listener and not self._watching:
                session.ask(self._inputs())
                self._watching = True
            if self._fault:
                self.bus.forget()
                self._link(None)
            self._exchange(session)
        session.say_bye()

    def _inputs(self) -> list[str]:
        wiring = self._wiring
        dial = [f"dial:{wiring['dial-a']}:{wiring['dial-b']}{self._dial_cycle}"] if "dial-a" in wiring else []
        return [*(f"in:{number}" for number in self._sources), *dial]

    def _exchange(self, session: Session) -> None:
        """One request, with whatever has gathered since the last."""
        with self._changed:
            if session.caught_up and not self._has_work():
                self._busy = False
                self._changed.notify_all()
                # A hold counts only once the board has vouched for it, so it is asked more often during a press.
                self._changed.wait_for(self._has_work, self._pace.beat / (5 if self._pressed() else 1))
            outputs, batch = list(self._unsent.values()), list(self._orders)
            self._unsent, self._woken, self._busy = {}, False, True
            self._orders.clear()
            self._changed.notify_all()
        try:
            results = session.ask([*outputs, *(order for order, _ in batch)])[len(outputs) :]
        except Lost:
            # They fail only after the listener has heard why, or the panels would be blamed.
            with self._changed:
                self._orders.extendleft(reversed(batch))
            raise
        for (_, future), result in zip(batch, results, strict=True):
            future.set_result(result)

    def _pressed(self) -> bool:
        return any(self._values.get(pin) == 0 for pin, source in self._sources.items() if source != BEAM)

    def _heard(self, ticks: int, event: tuple[int, int] | None) -> None:
        if not self._listener:
            return
        at = self._clock.place(ticks, self._now())
        if event is None:
            if self._pressed():
                self._listener.caught_up(at)
            return
        pin, value = event
        before, self._values[pin] = self._values.get(pin), value
        if source := self._sources.get(pin):
            # A button that is found down after an interruption is the end of an old press, not a new one.
            if before is not None or not (value or self._interrupted):
                self._listener.edge(source, not value, at)
                self._listener.caught_up(at)
        elif before is not None:
            self._listener.turned(value - before)
