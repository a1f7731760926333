"""The five printed circuit boards: their parts and layout, and the steps from there to a board maker's files."""

from schematics import OUTPUT

FOLDER = OUTPUT / "boards"
