"""The doctor's checks of the multiplexer and the panels."""

from collections.abc import Iterator
from contextlib import suppress

from bodyparts.gamekit import Canvas
from bodyparts.maker.findings import Finding, ok, skipped
from bodyparts.maker.header import Header
from bodyparts.maker.person import DARK, SHIFTED, UPSIDE_DOWN, Person
from bodyparts.prop import pins
from bodyparts.prop.board import Board, light_panels
from bodyparts.prop.settings import PropSettings
from bodyparts.screens.oled import BUS_ERRORS

# Where a panel answers if the address resistor on its back has been moved.
OTHER_ADDRESS = 0x3D


def pattern(place: str) -> Canvas:
    """The two chips' columns differ by two, so the wrong driver pushes one side of this frame off the glass."""
    canvas = Canvas()
    canvas.pen.rectangle((0, 0, Canvas.WIDTH - 1, Canvas.HEIGHT - 1), outline=1, width=2)
    canvas.pen.polygon([(64, 5), (50, 24), (78, 24)], fill=1)
    canvas.write((4, 28, 123, 42), place, "large", align="centre")
    canvas.write((4, 48, 123, 57), "4 clean sides?", align="centre")
    return canvas


class PanelChecks:
    def __init__(self, board: Board, settings: PropSettings, header: Header, person: Person | None) -> None:
        self._board, self._settings, self._header, self._person = board, settings, header, person

    def findings(self) -> Iterator[Finding]:
        if self._settings.multiplexer:
            self._board.reset_multiplexer()
            if not self._answers(pins.MUX_ADDRESS):
                yield self._no_multiplexer()
                yield skipped("panels", "They cannot be reached without the multiplexer.")
                return
            yield ok("multiplexer", f"It answers at 0x{pins.MUX_ADDRESS:02X}.")
        silent = {place: finding for place in self._settings.channels if (finding := self._probe(place))}
        yield from silent.values()
        answering = [place for place in self._settings.channels if place not in silent]
        if self._person:
            yield from self._look(self._person, answering)
        else:
            yield from (ok(f"{place}-panel", "It answers. Nobody has looked at it.") for place in answering)

    def _answers(self, address: int) -> bool:
        """A zero closes the multiplexer's channels, and to a panel is the start of a command that never comes."""
        try:
            self._board.bus.write_byte(address, 0)
        except BUS_ERRORS:
            return False
        return True

    def _no_multiplexer(self) -> Finding:
        message = f"The multiplexer does not answer at 0x{pins.MUX_ADDRESS:02X}."
        if self._answers(pins.PANEL_ADDRESS):
            cure = "A panel is straight on {} and {}. If it is the only one, set prop.multiplexer = false."
            return self._header.fault("multiplexer", message, cure, "sda", "scl")
        cure = "Check its 3.3 V and ground, SDA from {}, SCL from {}, RST from {}, and that A0 to A2 are grounded."
        return self._header.fault("multiplexer", message, cure, "sda", "scl", "mux-reset")

    def _probe(self, place: str) -> Finding | None:
        check, channel, muxed = f"{place}-panel", self._settings.channels[place], self._settings.multiplexer
        if muxed:
            with suppress(*BUS_ERRORS):
                self._board.bus.write_byte(pins.MUX_ADDRESS, 1 << channel)
        if self._answers(pins.PANEL_ADDRESS):
            return None
        if self._answers(OTHER_ADDRESS):
            cure = "Move the address resistor on its back to the place marked 0x78."
            return Finding(check, "fault", f"The panel of {place} is at address 0x3D, not 0x3C.", cure)
        if muxed and not self._answers(pins.MUX_ADDRESS):
            self._board.reset_multiplexer()
            cure = f"Look for a short on SD{channel} or SC{channel}, which lead to {{}} and {{}}."
            return self._header.fault(check, f"The lead of {place} holds the whole bus down.", cure, "sda", "scl")
        way = f"the multiplexer's SD{channel} and SC{channel}, which lead to " if muxed else ""
        cure = f"Check the order of its VCC and GND, and that its SDA and SCL go to {way}{{}} and {{}}."
        return self._header.fault(check, f"The panel of {place} does not answer.", cure, "sda", "scl")

    def _look(self, person: Person, places: list[str]) -> Iterator[Finding]:
        panels = light_panels(self._board, self._settings)
        try:
            for place in places:
                panels.show(place, pattern(place).image)
            panels.flush(timeout=30)
            # A board may batch its writes, and a check waits for them.
            panels.check()
            panels.flush(timeout=30)
            seen = {place: person.panel(place, places) for place in places}
        finally:
            panels.close()
        crossed = {place: name for place, name in seen.items() if name in places and name != place}
        for place, look in seen.items():
            yield self._judge(place, look, mendable=sorted(crossed) == sorted(crossed.values()))

    def _judge(self, place: str, look: str, *, mendable: bool) -> Finding:
        check, panel, key = f"{place}-panel", self._settings.panel(place), f"prop.panels.{place}"
        settings: dict[str, int | str]
        if look == place:
            return ok(check, "It answers, and shows the test pattern.")
        if look == UPSIDE_DOWN:
            message, cure = f"The panel of {place} is upside down.", "Set its rotation."
            settings = {f"{key}.rotation": 180 - panel.rotation}
        elif look == SHIFTED:
            other = "ssd1306" if panel.driver == "sh1106" else "sh1106"
            message = f"The panel of {place} is an {other.upper()}, set as an {panel.driver.upper()}."
            cure, settings = "Set its driver.", {f"{key}.driver": other}
        elif look == DARK:
            message, settings = f"The panel of {place} answers, but stays dark.", {}
            cure = "Check that its VCC has 3.3 V: it can answer on the power of the bus alone. Else try another panel."
        else:
            channels = self._settings.channels
            message = f"The panel of {place} is on the multiplexer's channel {channels[look]}, which is {look}'s."
            cure = f"Move its lead to channel {channels[place]}."
            settings = {f"{key}.channel": channels[look]} if mendable else {}
        return Finding(check, "fault", message, cure, settings=settings)
