"""Outside programs, and ways to write files that come out the same each time."""

import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path

from PIL import Image


class ToolError(Exception):
    """An outside program is missing, or refused its input."""


def call(program: str, *arguments: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    if not (path := shutil.which(program)):
        raise ToolError(f"The program {program} is not on the PATH. docs/design-files.md says what to install.")
    done = subprocess.run([path, *arguments], input=stdin, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ToolError(f"{program} failed on {arguments[-1]}:\n{(done.stdout + done.stderr)[-1500:]}")
    return done


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def save_picture(image: Image.Image, path: Path) -> None:
    """With a palette, which makes a drawing a third of the size."""
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


def write_zip(path: Path, members: Mapping[str, str]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            # A bare ZipInfo is dated 1980, whatever the clock says.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED, 9)


def read_zip(path: Path) -> dict[str, str]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
