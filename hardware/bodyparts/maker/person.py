"""What the doctor asks of the person at the robot, and how it asks at a terminal."""

from collections.abc import Sequence
from typing import Protocol

import click

# What a panel can look like, besides showing the test pattern of some place.
DARK, UPSIDE_DOWN, SHIFTED = "dark", "upside-down", "shifted"
NONE, SEVERAL = "none", "several"


class Person(Protocol):
    # How many seconds an action may take.
    patience: float

    def press(self, place: str) -> None: ...

    def turn_clockwise(self, clicks: int) -> None:
        """It returns once they have all been turned."""

    def drop_die(self) -> None: ...

    def panel(self, place: str, places: Sequence[str]) -> str:
        """The place that its pattern names, if that is whole and upright, or else what is wrong with it."""

    def light(self, expected: str, places: Sequence[str]) -> str:
        """The one place that is lit, or none, or several."""

    def sees_tray_light(self) -> bool: ...

    def hears_tone(self) -> bool: ...


class AtTerminal:
    """It talks on stderr, which leaves stdout to the report. Enter always means that all is well."""

    patience = 15.0

    def _ask_to(self, action: str) -> None:
        click.echo(f"> {action} (I wait {self.patience:.0f} seconds.)", err=True)

    def press(self, place: str) -> None:
        self._ask_to("Push the dial." if place == "dial" else f"Tap the button of {place}.")

    def turn_clockwise(self, clicks: int) -> None:
        words = f"> Turn the dial exactly {clicks} clicks clockwise, and then press Enter"
        click.prompt(words, default="", show_default=False, err=True)

    def drop_die(self) -> None:
        self._ask_to("Drop a die down the tower.")

    def _yes(self, question: str) -> bool:
        return click.confirm(f"> {question}", default=True, err=True)

    def _choose(self, question: str, answers: Sequence[str]) -> str:
        answer: str = click.prompt(f"> {question}", type=click.Choice(answers, case_sensitive=False), err=True)
        return answer

    def panel(self, place: str, places: Sequence[str]) -> str:
        if self._yes(f"Does {place} show its own name, upright, in a frame with four clean sides?"):
            return place
        click.echo(
            f"  '{SHIFTED}' is a frame with one side missing or speckled. Or give the name that it shows.", err=True
        )
        return self._choose("What is it like?", [DARK, UPSIDE_DOWN, SHIFTED, *(p for p in places if p != place)])

    def light(self, expected: str, places: Sequence[str]) -> str:
        if self._yes(f"Is the button of {expected} lit, and no other?"):
            return expected
        return self._choose("Which is lit?", [NONE, SEVERAL, *(place for place in places if place != expected)])

    def sees_tray_light(self) -> bool:
        return self._yes("Is the tray light on?")

    def hears_tone(self) -> bool:
        return self._yes("Do you hear one clear note?")
