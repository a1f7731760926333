"""`bodyparts dice`: the camera's reader, on photos."""

import csv
import ctypes
import json
import platform
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from bodyparts import vision

if TYPE_CHECKING:
    from bodyparts.vision.verdict import Reading

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
save_marked = click.option(
    "--save-marked",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save a copy of each photo here, marked with what was found.",
)
SHAPES = {"d4": 4, "d6": 6, "d6-numerals": 6, "d6-pips": 6, "d8": 8, "d10": 10, "d12": 12, "d20": 20}
LARGE = 3 * 1024 * 1024  # bytes in a decoded photo
SIDES = sorted(set(SHAPES.values()))


class Label(NamedTuple):
    file: str
    faces: tuple[int, ...]
    die: str


@click.group()
def dice() -> None:
    """Read dice in photos."""


def _save(folder: Path, photo: Path, jpeg: bytes) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target, copies = folder / f"{photo.stem}-marked.jpg", 1
        while target.exists():
            copies += 1
            target = folder / f"{photo.stem}-marked-{copies}.jpg"
        target.write_bytes(jpeg)
    except OSError as error:
        raise click.ClickException(f"Cannot save in {folder}: {error.strerror}. Choose another folder.") from None


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps a large photo's memory once it is freed, and a run of them piles up."""
    if platform.libc_ver()[0] == "glibc":
        mmap_threshold = -3
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**20)


def _readings(photos: Sequence[tuple[Path, int | None, int | None]], folder: Path | None) -> Iterator["Reading"]:
    """Each photo comes with the number of dice that are expected in it, and their sides."""
    if not vision.installed():
        raise click.ClickException(vision.INSTALL)
    from bodyparts.vision.eyes import Eyes
    from bodyparts.vision.photos import NotAPhotoError, jpeg, load, mark
    from bodyparts.vision.things import View
    from bodyparts.vision.verdict import Reading, verdict

    _give_back_large_blocks()
    eyes = Eyes()

    def reading(path: Path, expect: int | None, sides: int | None) -> Reading:
        nonlocal eyes
        try:
            picture = load(path)
        except NotAPhotoError as error:
            return Reading(reason=str(error))
        sight = eyes.look(View.of_photo(picture), sides)
        if picture.size > LARGE:
            # OpenCV keeps the buffers of a large search, and the next photo may need the room.
            eyes = Eyes()
        if folder:
            mark(picture, sight)
            _save(folder, path, jpeg(picture))
        return verdict(sight, expect)

    with click.progressbar(photos, label="Reading", file=sys.stderr, show_pos=True, hidden=len(photos) < 2) as bar:
        for photo in bar:
            yield reading(*photo)


def _spaced(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)


@dice.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--expect", type=click.IntRange(1, 8), metavar="N", help="Refuse unless there are N dice.")
@click.option("--sides", type=click.Choice(SIDES), help="Read dice of this many sides. Without it, pipped d6.")
@as_json
@save_marked
def read(
    photos: tuple[str, ...], expect: int | None, sides: int | None, as_json: bool, save_marked: Path | None
) -> None:
    """Print the faces in each JPEG or PNG, or the reason for refusing it."""
    readings = _readings([(Path(photo), expect, sides) for photo in photos], save_marked)
    for photo, reading in zip(photos, readings, strict=True):
        if sys.stderr.isatty():
            # Wipe the bar, which is drawn again below this line.
            click.echo("\r\x1b[K", nl=False, err=True)
        if as_json:
            click.echo(json.dumps({"file": photo, "faces": reading.faces or None, "reason": reading.reason or None}))
        else:
            click.echo(f"{_printable(photo)}: {_spaced(reading.faces) or f'refused, {reading.reason}'}")


def _labels(path: Path) -> list[Label]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file, restval="", skipinitialspace=True)
            table.fieldnames = [name.strip().lower() for name in table.fieldnames or []]
            rows = [(table.line_num, row) for row in table]
    except OSError as error:
        raise click.ClickException(
            f"Cannot open {path}: {error.strerror}. It should list the photos, in the columns file and faces."
        ) from None
    except (UnicodeDecodeError, csv.Error):
        raise click.ClickException(f"{path} is not CSV in UTF-8. Save it as that.") from None
    if not {"file", "faces"} <= set(table.fieldnames):
        raise click.ClickException(f"{path} must start with the line: file,faces")
    labels = []
    for line, row in rows:
        name, faces = row["file"].strip(), row["faces"].split()
        if not name and not faces:
            continue
        if None in row or not all(face.isdecimal() and len(face) < 4 for face in faces):
            raise click.ClickException(f"{path}, line {line}: write the faces as numbers with spaces between: 2 5 5")
        if not (path.parent / name).is_file():
            raise click.ClickException(f"{path}, line {line}: there is no photo {name!r}. Mend or remove the line.")
        labels.append(Label(name, tuple(sorted(map(int, faces))), row.get("die", "").strip().lower()))
    if not labels:
        raise click.ClickException(f"{path} lists no photos. Add a line for each, such as: roll.jpg,2 5")
    return labels


@dice.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--numbered", is_flag=True, help="Read each photo as the shape in its `die` column, such as d20.")
@as_json
@save_marked
def evaluate(folder: Path, numbered: bool, as_json: bool, save_marked: Path | None) -> None:
    """Count the rolls that are right, refused and wrong against FOLDER/labels.csv."""
    labels = _labels(folder / "labels.csv")
    # A die that it does not know, such as a d100, is read as a d6, and must be refused.
    photos = [(folder / name, len(faces) or 1, SHAPES.get(die, 6) if numbered else None) for name, faces, die in labels]
    counts, lines, misses = {"right": 0, "refused": 0, "wrong": 0}, [], []
    for (name, faces, die), reading in zip(labels, _readings(photos, save_marked), strict=True):
        readable = die in ("", *(SHAPES if numbered else ("d6", "d6-pips")))
        outcome = "refused" if reading.reason else "right" if readable and reading.faces == faces else "wrong"
        counts[outcome] += 1
        if outcome != "right":
            misses.append(
                {"file": name, "label": faces, "faces": reading.faces or None, "reason": reading.reason or None}
            )
            truth = (_spaced(faces) or "no dice") if readable else _printable(die) if numbered else "no pipped d6"
            detail = reading.reason or f"read {_spaced(reading.faces)}, labelled {truth}"
            lines.append(f"{_printable(name)}: {outcome}, {detail}")
    if as_json:
        click.echo(json.dumps({"photos": len(labels), **counts, "misses": misses}))
    else:
        shares = ", ".join(f"{count} {name} ({count / len(labels):.1%})" for name, count in counts.items())
        click.echo("\n".join([*lines, f"{len(labels)} {'photo' if len(labels) == 1 else 'photos'}: {shares}"]))
