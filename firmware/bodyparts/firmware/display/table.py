"""What one connection has learnt of a table. It does no I/O."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from bodyparts.firmware.display.panel import FRAME_BYTES

# Retained messages come one by one, so a missing one means nothing at first.
SURVEY_MS = 1000


class Table:
    def __init__(self, topic: str, screen: str, silence_ms: int) -> None:
        self._status, self._heartbeat, self._frames = (
            topic + "/status",
            topic + "/heartbeat",
            topic + "/frames/" + screen,
        )
        self.topics = [self._status, self._heartbeat, self._frames]
        self._silence_ms = silence_ms
        # It outlasts a connection, or a broker's stale "online" would bring a dead robot back.
        self._silent = False
        self.forget()

    def forget(self) -> None:
        """A new connection begins."""
        self.frame = b""
        self._online: bool | None = None
        self._heard = self._began = ticks_ms()
        self._surveyed = False

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        if not retained:
            self._heard, self._silent = ticks_ms(), False
        if topic == self._status and payload in (b"online", b"offline", b""):
            self._online = payload == b"online" if payload else None
        elif topic == self._frames and len(payload) in (0, FRAME_BYTES):
            self.frame = payload

    def state(self) -> str:
        """Either "live", or the name of a notice. A robot that sends frames always has a heartbeat."""
        self._surveyed = self._surveyed or ticks_diff(ticks_ms(), self._began) > SURVEY_MS
        self._silent = self._silent or ticks_diff(ticks_ms(), self._heard) >= self._silence_ms
        if self._online is False or (self._online and self.frame and self._silent):
            return "offline"
        if self._online and self.frame:
            return "live"
        if not self._surveyed:
            return "connecting"
        return "no-frames" if self._online else "no-table"
