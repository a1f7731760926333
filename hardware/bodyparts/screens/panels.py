"""Keeps up to seven panels showing their frames, on a thread that owns the I2C bus."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec import Struct, field
from PIL import Image

from bodyparts.screens.oled import BUS_ERRORS, PAGES, WIDTH, Bus, Driver, Oled, changed_runs, pack

BRIGHT = 0xCF
DIM = 0x01
MULTIPLEXER = "multiplexer"


class Fitting(Struct, frozen=True):
    driver: Driver = "ssd1306"
    upside_down: bool = False
    channel: int = 0


class _Panel(Struct):
    fitting: Fitting
    oled: Oled
    wanted: list[bytes] = field(default_factory=lambda: [bytes(WIDTH)] * PAGES)
    # What the chip is known to hold, or None before it has been started.
    shown: list[bytes | None] | None = None
    contrast: int | None = None
    lit: bool = False
    readable: bool = False
    # Waiting for its first frame, or for the next check after a fault.
    waiting: bool = True
    check_due: bool = False
    # Whether it has failed since the last check.
    retried: bool = False


class Panels:
    """Every method may be called from any thread and returns at once, except `flush` and `close`."""

    def __init__(
        self,
        bus: Bus,
        fittings: Mapping[str, Fitting],
        *,
        address: int = 0x3C,
        multiplexer: int | None = None,
        reset_multiplexer: Callable[[], None] = lambda: None,
    ) -> None:
        self._bus = bus
        self._multiplexer = multiplexer
        self._reset_multiplexer = reset_multiplexer
        oleds = {driver: Oled(bus, address, driver) for driver in {fitting.driver for fitting in fittings.values()}}
        self._panels = {place: _Panel(fitting, oleds[fitting.driver]) for place, fitting in fittings.items()}
        self._order = list(fittings)
        self._channel: int | None = None
        self._contrast = BRIGHT
        self._changed = threading.Condition()
        self._busy = False
        self._closing = False
        # The places, and the multiplexer, that do not answer. `on_fault` is called on the bus's thread when it changes.
        self.faulty: frozenset[str] = frozenset()
        self.on_fault: Callable[[], object] = lambda: None
        self._thread = threading.Thread(target=self._work, name="i2c", daemon=True)
        self._thread.start()

    def __contains__(self, place: str) -> bool:
        return place in self._panels

    def show(self, place: str, image: Image.Image, *, first: bool = False) -> None:
        """With `first`, this panel overtakes the others after the page that is being written."""
        panel = self._panels[place]
        pages = pack(image.rotate(180) if panel.fitting.upside_down else image)
        with self._changed:
            panel.wanted = pages
            panel.waiting = place in self.faulty and panel.waiting
            if first:
                self._order.sort(key=lambda other: other != place)
            self._changed.notify_all()

    def dim(self, dimmed: bool) -> None:
        with self._changed:
            self._contrast = DIM if dimmed else BRIGHT
            self._changed.notify_all()

    def check(self) -> None:
        """Try the lost panels again, and see that the others are still there. Call it every few seconds."""
        with self._changed:
            for panel in self._panels.values():
                panel.waiting, panel.check_due, panel.retried = False, panel.lit, False
            self._changed.notify_all()

    def restart(self) -> None:
        """Start and redraw every panel, after the whole bus has been away."""
        with self._changed:
            self._channel = None
            for panel in self._panels.values():
                panel.waiting, panel.shown = False, None
            self._changed.notify_all()

    def flush(self, timeout: float = 5) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._busy and self._next() is None, timeout)

    def close(self) -> None:
        """Blank every panel."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(3)

    def _next(self) -> str | None:
        for place in self._order:
            panel = self._panels[place]
            stale = panel.shown != panel.wanted or panel.contrast != self._contrast or not panel.lit
            if not panel.waiting and (stale or panel.check_due):
                return place
        return None

    def _work(self) -> None:
        while True:
            with self._changed:
                self._busy = False
                if self._next() is None:
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._closing or self._next() is not None)
                place = None if self._closing else self._next()
                self._busy = True
            if place is None:
                break
            self._serve(place)
        for panel in self._panels.values():
            with suppress(*BUS_ERRORS):
                self._select(panel)
                panel.oled.switch(False)

    def _serve(self, place: str) -> None:
        panel, blamed = self._panels[place], {place, MULTIPLEXER}
        try:
            self._select(panel)
            blamed = {place}
            self._advance(panel)
            blamed = set() if panel.lit else blamed & self.faulty
        except BUS_ERRORS:
            # A multiplexer that lost power has also lost its channel.
            self._channel, panel.shown, panel.lit = None, None, False
            # So has one that was reset, as it is when gpiozero claims that pin. That is no fault of the panel.
            if self._multiplexer is not None and not panel.retried and place not in self.faulty:
                panel.retried = True
                return
            panel.waiting = True
        faulty = self.faulty - {place, MULTIPLEXER} | blamed
        if faulty != self.faulty:
            self.faulty = faulty
            self.on_fault()

    def _select(self, panel: _Panel) -> None:
        channel = panel.fitting.channel
        if self._multiplexer is not None and channel != self._channel:
            try:
                self._bus.write_byte(self._multiplexer, 1 << channel)
            except OSError:
                # A shorted panel holds the whole bus down until the multiplexer lets go of its channel.
                self._reset_multiplexer()
                self._bus.write_byte(self._multiplexer, 1 << channel)
            self._channel = channel

    def _advance(self, panel: _Panel) -> None:
        """Do the next small thing that the panel needs: at most one page."""
        wanted, shown, contrast = panel.wanted, panel.shown, self._contrast
        if shown is None:
            panel.oled.start()
            panel.shown, panel.contrast, panel.lit, panel.check_due = [None] * PAGES, None, False, False
        elif shown != wanted:
            page = next(n for n in range(PAGES) if shown[n] != wanted[n])
            for start, end in changed_runs(shown[page], wanted[page]):
                panel.oled.write(page, start, wanted[page][start:end])
            shown[page] = wanted[page]
        elif panel.contrast != contrast:
            panel.oled.contrast(contrast)
            panel.contrast = contrast
        elif not panel.lit:
            panel.oled.switch(True)
            # The status is trusted only from a module that gives the right answer now.
            panel.readable = False
            with suppress(OSError):
                panel.readable = panel.oled.is_lit()
            panel.lit = True
        else:
            panel.check_due = False
            if not panel.readable:
                panel.oled.touch()
            elif not panel.oled.is_lit():
                panel.shown = None
