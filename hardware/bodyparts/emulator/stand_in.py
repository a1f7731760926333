"""A dice reader that is simply told what fell."""

from collections.abc import Sequence

from bodyparts.prop.reader import Report


class StandInReader:
    def __init__(self) -> None:
        self._tray: list[int] = []
        self._unsure: Sequence[Sequence[int]] = ()

    def land(self, faces: Sequence[int], unsure: Sequence[Sequence[int]] = ()) -> None:
        """`unsure` has the guesses at each further die that it cannot make out."""
        self._tray, self._unsure = list(faces), unsure

    def knows(self, sides: int) -> bool:
        return True

    def arm(self, sides: int) -> None:
        self.land(())

    def read(self, wanted: int, report: Report) -> None:
        faces, unsure = self._tray, self._unsure
        self.land(())
        if unsure:
            report(faces, "A face is unclear", unsure)
        elif not faces:
            report((), "No die in the tray")
        elif len(faces) > wanted:
            report((), "Too many dice")
        else:
            report(faces, "")

    def patience(self) -> float:
        return 3

    def entered(self, faces: Sequence[int]) -> None:
        pass

    def corrected(self, faces: Sequence[int]) -> None:
        pass

    def rest(self) -> None:
        self.land(())
