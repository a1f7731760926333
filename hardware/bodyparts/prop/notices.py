"""News that comes from no move: trouble on disk, and a phone that asks for a seat."""

from bodyparts.table.host import Host

_FILES = ("disk", "save", "seats")


class Notices:
    def __init__(self, host: Host, *, has_dial: bool) -> None:
        self._host = host
        self._where = "dial" if has_dial else "console"
        self._told: set[tuple[str, str]] = set()

    def forget_save(self) -> None:
        """Another save's fault is news, even in the same words."""
        self._told = {told for told in self._told if told[0] != "save"}

    def news(self) -> str | None:
        """What has not been said yet."""
        faults = self._host.health.faults
        current = {(part, faults[part]): ". ".join(faults[part].split(". ")[:2]) for part in _FILES if part in faults}
        for seat in self._host.seats():
            if seat.asking:
                current["asking", seat.player] = f"A new phone for {seat.name}? GM: see the {self._where}"
        told, self._told = self._told, set(current)
        return next((words for key, words in current.items() if key not in told), None)
