"""Remembers what the buttons meant in each picture that a page was sent."""

from bodyparts.prop.robot import Meanings, Robot

# A page that is further behind than this has its press refused.
REMEMBERED = 100


class Labels:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._sent: dict[int, dict[str, Meanings]] = {}
        self._latest = 0

    def number(self) -> int:
        """For a picture that is about to be sent. It changes whenever a button's meaning has."""
        now = {place: self._robot.meanings(place) for place in self._robot.settings.places}
        if now != self._sent.get(self._latest):
            self._latest += 1
            self._sent[self._latest] = now
            self._sent.pop(self._latest - REMEMBERED, None)
        return self._latest

    def seen(self, place: str, number: int | None) -> Meanings | None:
        """None for the present ones, which the dial always gets: a push may follow turns that are on their way."""
        if number is None or place not in self._robot.settings.places:
            return None
        return self._sent.get(number, {}).get(place, {})
