"""The robot's circuit and enclosure as code. `python -m schematics` makes every drawing and list."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images" / "build"
OUTPUT = ROOT / "schematics" / "output"
# What the slicer and OpenSCAD said of the enclosure, for the lists and tables.
MEASURED = OUTPUT / "enclosure.json"
