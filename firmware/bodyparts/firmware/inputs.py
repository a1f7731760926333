"""Catches edges in interrupts, since a die passes while I2C has the processor, and keeps them until acknowledged."""

from array import array
from time import ticks_ms  # type: ignore[attr-defined]

from machine import Pin, disable_irq, enable_irq

# Each input may have this many events waiting, so that a noisy one cannot crowd out the others.
SHARE = 16
MOST_INPUTS = 16
_SLOTS = SHARE * MOST_INPUTS

# A quarter turn of the dial's cycle, by the last and the present levels of A and B. A jump of two counts for nothing.
_QUARTERS = (0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0)
_AT_REST = 0b11


class Source:
    """The interrupt alone raises `queued`, and the main loop alone raises `freed`, so they need no lock."""

    def __init__(self, events: "Events", number: int) -> None:
        self.events = events
        self.number = number
        self.pins: list[Pin] = []
        self.value = 0
        self.since: int = ticks_ms()
        self.told: int | None = None
        self.queued = 0
        self.freed = 0

    def sense(self, _pin: object) -> None:
        """Runs in a hard interrupt, where nothing may be allocated."""
        self.change(self.pins[0].value())

    def change(self, value: int) -> None:
        if value != self.value:
            self.value = value
            self.since = ticks_ms()
        self.events.put(self)


class Dial(Source):
    """Its value is its position, in clicks. One that makes half a cycle for each click also rests with both closed."""

    def __init__(self, events: "Events", number: int, half: bool) -> None:
        super().__init__(events, number)
        self._half = half
        self._levels = _AT_REST
        self._quarters = 0

    def sense(self, _pin: object) -> None:
        levels = self.pins[0].value() << 1 | self.pins[1].value()
        self._quarters += _QUARTERS[self._levels << 2 | levels]
        self._levels = levels
        click = 0
        if levels == _AT_REST or (self._half and not levels):
            click = 1 if self._quarters >= 2 else -1 if self._quarters <= -2 else 0
            self._quarters = 0
        self.change(self.value + click)


class Events:
    """Numbered from 1. Those after `acknowledged`, up to `count`, are still here."""

    def __init__(self) -> None:
        self._sources: dict[int, Source] = {}
        self._ring = array("i", [0] * (3 * _SLOTS))
        self.count = 0
        self.acknowledged = 0

    def watch(self, source: Source, numbers: list[int]) -> None:
        """The source's first event is the state that it starts in."""
        if source.number in self._sources or len(self._sources) == MOST_INPUTS:
            raise ValueError
        source.pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in numbers]
        self._sources[source.number] = source
        for pin in source.pins:
            pin.irq(source.sense, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def put(self, source: Source) -> None:
        if source.told != source.value and source.queued - source.freed < SHARE:
            at = 3 * ((self.count + 1) % _SLOTS)
            self._ring[at] = source.since
            self._ring[at + 1] = source.number
            self._ring[at + 2] = source.value
            source.told = source.value
            source.queued += 1
            self.count += 1

    def get(self, n: int) -> list[int]:
        """The time, the pin and the value."""
        at = 3 * (n % _SLOTS)
        return list(self._ring[at : at + 3])

    def acknowledge(self, n: int) -> None:
        while self.acknowledged < min(n, self.count):
            self.acknowledged += 1
            self._sources[self.get(self.acknowledged)[1]].freed += 1

    def catch_up(self) -> None:
        """Queue the present state of each input that is new, or had used up its share."""
        for source in self._sources.values():
            if source.told != source.value:
                state = disable_irq()
                source.sense(None)
                enable_irq(state)

    def clear(self) -> None:
        for source in self._sources.values():
            for pin in source.pins:
                pin.irq(None)
        self._sources = {}
        self.count = self.acknowledged = 0
