"""The fonts that rendered dice are numbered in, from a folder of unpacked Debian packages."""

import re
from pathlib import Path

from numpy.random import Generator

from bodyparts.vision.render.numerals import Glyph, letter, scribble

# Files whose digits are symbols, outlines or hairlines.
UNFIT = re.compile(r"awesome|D050000L|Symbols|_[IK]\.|Outline|Thin|Hair|ExtraLight|Math|OCRB[EFLX]", re.I)
SLANTED = re.compile(r"ital|obl|It\.|I\.otf", re.I)
ICONS = [chr(code) for code in range(0xF000, 0xF2E0) if code % 16 != 15]
# Signs, and letters that look like no digit.
SIGNS = [chr(code) for code in range(0x2600, 0x2668)] + list("AEFHKMNRWXY#%&*+?@ΔΛΞΠΣΦΨΩλξπψЖЩЮЯДЛ")


class Fonts:
    def __init__(self, folder: Path) -> None:
        files = sorted(path for path in folder.rglob("*.[ot]tf") if not path.is_symlink())
        if not files:
            raise SystemExit(f"There are no fonts in {folder}. docs/camera.md says how to fetch them.")
        families: dict[str, list[str]] = {}
        for path in files:
            if not UNFIT.search(path.name):
                # Few dice have italics.
                copies = 1 if SLANTED.search(path.name) else 8
                families.setdefault(path.stem.split("-")[0][:8].lower(), []).extend([str(path)] * copies)
        self.families = [each for each in families.values() if len(each) >= 8]
        self._named = {path.name: str(path) for path in files}

    def any(self, rng: Generator) -> str:
        family = self.families[rng.integers(len(self.families))]
        return family[rng.integers(len(family))]

    def emblem(self, rng: Generator) -> Glyph:
        """A logo, a sign or a rune."""
        kind = rng.random()
        if kind < 0.25:
            return scribble(int(rng.integers(3000)))
        font, characters = ("FontAwesome.otf", ICONS) if kind < 0.65 else ("DejaVuSans.ttf", SIGNS)
        try:
            return letter(self._named[font], characters[rng.integers(len(characters))])
        except ZeroDivisionError:
            # The font has nothing at that code.
            return self.emblem(rng)
