"""What is wrong with the robot, for the GM to see."""

import logging

from bodyparts.table.signals import Signal

log = logging.getLogger(__name__)


class Health:
    def __init__(self, changed: Signal[[]]) -> None:
        # What is wrong, by the part that it is wrong with.
        self.faults: dict[str, str] = {}
        self._changed = changed

    def report(self, part: str, fault: str | None) -> None:
        """Name what is wrong with a part of the robot, or say with None that it works again."""
        if self.faults.get(part) == fault:
            return
        if fault:
            log.warning("%s", fault)
            self.faults[part] = fault
        else:
            del self.faults[part]
        self._changed.emit()
