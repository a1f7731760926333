"""Runs OpenSCAD. Every size and position comes from the .scad files: none is repeated in Python."""

import hashlib
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from schematics import ROOT
from schematics.tools import ToolError, call

SOURCES = Path(__file__).parent
BUILD = ROOT / "build" / "enclosure"
# Meshes and renders that are kept from one run to the next.
CACHE = ROOT / "build" / "meshes"
BOARDS = ("zero", "full", "pico")
# Each controller, on the printed circuit boards and then hand-wired.
BUILDS = tuple((board, wired) for wired in (False, True) for board in BOARDS)


class Item(NamedTuple):
    """A printed piece or a bought module, where it sits on the table."""

    name: str
    position: list[float]
    rotation: list[float]
    colour: str


def is_printed(name: str) -> bool:
    return not name.endswith("-module")


def run(program: str, *arguments: str | Path) -> str:
    done = call(program, *arguments)
    output = done.stdout + done.stderr
    # OpenSCAD treats an unknown name as a warning and carries on without that shape.
    if "WARNING" in output:
        raise ToolError(f"{program} failed on {arguments[-1]}:\n{output[-1500:]}")
    return output


@dataclass
class Model:
    """The enclosure with some of its parameters changed, exported on demand into a folder."""

    folder: Path = BUILD
    changes: Mapping[str, object] = field(default_factory=dict)
    exported: set[Path] = field(default_factory=set)
    known: dict[tuple[str, bool], dict[str, Any]] = field(default_factory=dict)

    def _openscad(self, target: Path, **settings: object) -> None:
        defines = [f"-D{name}={json.dumps(value)}" for name, value in {**self.changes, **settings}.items()]
        run("openscad", "-o", target, *defines, SOURCES / "robot.scad")

    def _text(self, suffix: str, **settings: object) -> str:
        with tempfile.TemporaryDirectory() as folder:
            target = Path(folder, f"output{suffix}")
            self._openscad(target, **settings)
            return target.read_text("utf-8")

    def facts_of(self, board: str, wired: bool) -> dict[str, Any]:
        if (board, wired) not in self.known:
            echo = self._text(".echo", piece="facts", board=board, wired=wired)
            if not echo.startswith("ECHO: facts = "):
                raise ToolError(f"OpenSCAD could not read the enclosure:\n{echo}")
            self.known[board, wired] = dict(json.loads(echo.removeprefix("ECHO: facts = ")))
        return self.known[board, wired]

    @property
    def facts(self) -> dict[str, Any]:
        return self.facts_of(*BUILDS[0])

    def layout(self, board: str = BOARDS[0], wired: bool = False) -> list[Item]:
        return [Item(*entry) for entry in self.facts_of(board, wired)["layout"]]

    def keep_clear(self, board: str, wired: bool) -> list[Item]:
        return [Item(*entry) for entry in self.facts_of(board, wired)["keep_clear"]]

    def leads(self, board: str) -> dict[str, list[list[float]]]:
        return dict(self.facts_of(board, wired=False)["leads"])

    def print_turn(self, name: str) -> list[float]:
        return list(dict(self.facts["turns"]).get(name, [0, 0, 0]))

    def pieces(self) -> dict[str, int]:
        """How many to print of each piece, with the torso's base for every board."""
        counts = Counter({"coupon": 1})
        for board in BOARDS:
            counts |= Counter(item.name for item in self.layout(board) if is_printed(item.name))
        return dict(counts)

    def path(self, name: str, suffix: str = ".stl") -> Path:
        folder = self.folder if suffix == ".stl" and is_printed(name) else self.folder / "not-printed"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{name}{suffix}"

    def file(self, name: str, suffix: str = ".stl") -> Path:
        target = self.path(name, suffix)
        if target not in self.exported:
            # A piece's tree of shapes is quick to get, and its mesh is slow. The same tree keeps its mesh.
            stamp = self.folder / "not-printed" / f"{target.name}.tree"
            tree = hashlib.sha256(self._text(".csg", piece=name).encode()).hexdigest()
            if not (target.exists() and stamp.exists() and stamp.read_text("utf-8") == tree):
                self._openscad(target, piece=name)
                stamp.parent.mkdir(exist_ok=True)
                stamp.write_text(tree, "utf-8")
            self.exported.add(target)
        return target

    def export(self, names: Iterable[str]) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.file, dict.fromkeys(names)))
