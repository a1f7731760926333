"""Backups on a USB stick, from the dial. systemd mounts the stick while it is in use, so this needs no rights."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.maker import backups
from bodyparts.table.files import put_in_place

# Set by the systemd unit, as DEVICE:FOLDER.
STICK_VARIABLE = "BODYPARTS_STICK"

# Numbered, since a Pi may not know the date. The console's download has no number.
_NAME = re.compile(r"bodyparts-saves(?:-(\d{1,9}))?\.zip", re.IGNORECASE)


@dataclass(frozen=True)
class Stick:
    """`back_up` and `restore` block, and return what the chest should say."""

    device: Path
    folder: Path

    @classmethod
    def of_service(cls) -> "Stick | None":
        device, _, folder = os.environ.get(STICK_VARIABLE, "").partition(":")
        return cls(Path(device), Path(folder)) if folder else None

    @property
    def present(self) -> bool:
        return self.device.exists()

    def back_up(self, data: Path) -> str:
        number = max(self._backups(), default=0) + 1
        draft = self.folder / ".bodyparts-saves.new"
        try:
            try:
                with draft.open("wb") as file:
                    report = backups.back_up(data, file)
                put_in_place(draft, self.folder / f"bodyparts-saves-{number}.zip")
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"No backup was made. {error.strerror}. Try another stick.") from None
        return report.sentences("Backed up")

    def restore(self, data: Path) -> str:
        if not (found := self._backups()):
            raise Refusal("The stick has no backup.")
        try:
            with found[max(found)].open("rb") as file:
                return backups.restore(data, file).sentences("Restored")
        except OSError as error:
            raise Refusal(f"The stick cannot be read. {error.strerror}.") from None

    def _backups(self) -> dict[int, Path]:
        if not self.present:
            raise Refusal("Plug in a USB stick. It must be FAT or exFAT.")
        try:
            paths = list(self.folder.iterdir())
        except OSError as error:
            raise Refusal(f"The stick cannot be read. {error.strerror}.") from None
        return {int(found[1] or 0): path for path in paths if (found := _NAME.fullmatch(path.name))}
