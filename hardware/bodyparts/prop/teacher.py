"""Tells a group that came through the lobby each rule once, when it first matters."""

from bodyparts.gamekit import Tip
from bodyparts.table.lobby.views import has_just_begun
from bodyparts.table.table import Change, Table


class Teacher:
    def __init__(self) -> None:
        # None at a table whose players did not say that they were new.
        self._told: set[str] | None = None

    def tip(self, table: Table, change: Change) -> Tip | None:
        evening = table.game.first_evening
        if change.kind == "opened":
            self._told = set() if has_just_begun(table) else None
        if evening is None or self._told is None or change.kind in ("note", "admitted") or table.countdown:
            return None
        if change.kind == "opened":
            # Even a group that skipped everything hears this one.
            return evening.how_to_play[0]
        if key := next((each for each in evening.matters(table.state) if each not in self._told), None):
            self._told.add(key)
            return evening.tips[key]
        return None
