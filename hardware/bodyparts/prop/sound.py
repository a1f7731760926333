"""Plays a tune on the buzzer."""

from bodyparts.prop.board import Board
from bodyparts.table.timing import Alarm, Clock
from bodyparts.table.tunes import Tune


class Speaker:
    def __init__(self, board: Board, clock: Clock) -> None:
        self._board = board
        self._clock = clock
        self._alarm: Alarm | None = None

    def play(self, tune: Tune) -> None:
        """Cuts short whatever was playing."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        self._board.tone(tune[0][0] or None if tune else None)
        if tune:
            self._alarm = self._clock.call_at(self._clock.time() + tune[0][1] / 1000, lambda: self.play(tune[1:]))
