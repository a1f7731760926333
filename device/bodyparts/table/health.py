"""What is wrong with the robot, for the GM to see."""

import logging
import time

from bodyparts.table.signals import Signal

# A loose wire or a weak Wi-Fi signal can bring the same fault back many times a second.
REPEAT_SECONDS = 600

log = logging.getLogger(__name__)


class Health:
    def __init__(self, changed: Signal[[]]) -> None:
        # What is wrong, by the part that it is wrong with.
        self.faults: dict[str, str] = {}
        self._changed = changed
        # When each recent fault was logged.
        self._logged: dict[str, float] = {}

    def report(self, part: str, fault: str | None) -> None:
        """Name what is wrong with a part of the robot, or say with None that it works again."""
        if self.faults.get(part) == fault:
            return
        if fault:
            self._log(fault)
            self.faults[part] = fault
        else:
            del self.faults[part]
        self._changed.emit()

    def _log(self, fault: str) -> None:
        now = time.monotonic()
        self._logged = {text: at for text, at in self._logged.items() if now - at < REPEAT_SECONDS}
        if fault not in self._logged:
            self._logged[fault] = now
            log.warning("%s", fault)
