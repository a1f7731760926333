"""What the robot asks of anything that can read dice in the tray."""

from collections.abc import Sequence
from typing import Protocol


class Report(Protocol):
    def __call__(self, faces: Sequence[int], reason: str, offers: Sequence[Sequence[int]] = (), /) -> None:
        """The faces of the dice that have just arrived, and in a few words why any were not read.

        A game may give each die its own meaning, so the faces must not be sorted.
        `offers` has, for each die that has a top face but was not read, its likeliest faces, with the best first.
        """


class DiceReader(Protocol):
    """Every method is called on the loop, and returns at once."""

    def knows(self, sides: int) -> bool:
        """Whether it reads dice of that many sides. Rolls of any other kind go to the dial and the stations."""

    def arm(self, sides: int) -> None:
        """A roll has been asked for, and the tray light is on. What lies in the tray now is not part of it."""

    def read(self, wanted: int, report: Report) -> None:
        """A die crossed the beam, and the roll still lacks `wanted` dice.

        Calls `report` once, from any thread, with one to `wanted` new faces or with a reason.
        A later `read`, `arm` or `rest` replaces a reading that has not reported.
        """

    def patience(self) -> float:
        """The seconds after `read` at which it gives up. They may grow meanwhile, if the machine proves slow."""

    def entered(self, faces: Sequence[int]) -> None:
        """The table has taken these faces for the roll that it was armed for, from the reader or from a person."""

    def corrected(self, faces: Sequence[int]) -> None:
        """The GM says that the roll last `entered` showed these faces."""

    def rest(self) -> None:
        """No roll is awaited, and the tray light is off."""
