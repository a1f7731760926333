"""Packs the pieces onto plates of one colour, writes each as 3MF, and asks the slicer what it takes."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import trimesh
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from schematics import OUTPUT
from schematics.enclosure import solids
from schematics.enclosure.scad import BOARDS, Model, run
from schematics.tools import ToolError, read_zip, write_zip

FOLDER = OUTPUT / "plates"
COLOURS = {"#2fb3ad": "teal", "#b9c7d2": "grey", "#ff8a2b": "orange", "#27364d": "navy", "#ffffff": "white"}
# Round each piece, and inside the bed's edge.
GAP, BORDER = 3, 2
SLICER = (
    *("--export-gcode", "--dont-arrange", "--bed-shape", "0x0,180x0,180x180,0x180", "--max-print-height", "180"),
    *("--skirts", "0", "--layer-height", "0.3", "--first-layer-height", "0.3"),
    *("--perimeters", "2", "--fill-density", "15%", "--fill-pattern", "grid", "--filament-density", "1.24"),
)
CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
MODEL = "3D/3dmodel.model"
PACKAGE = {
    "[Content_Types].xml": (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
    ),
    "_rels/.rels": (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Target="/{MODEL}" Id="model" '
        'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
    ),
}


class Piece(NamedTuple):
    name: str
    # As OpenSCAD made it, and the matrix that puts it on the plate.
    mesh: Any
    matrix: Any

    def on_plate(self) -> Any:
        return self.mesh.copy().apply_transform(self.matrix)


def _shadow(shape: Any) -> Image.Image:
    """What a piece covers, a millimetre to a pixel."""
    image = Image.new("L", (solids.BED, solids.BED))
    draw = ImageDraw.Draw(image)
    for triangle in shape.triangles[:, :, :2]:
        draw.polygon(triangle.ravel().tolist(), 255)
    return image


def _find_room(name: str, shape: Any, plate: list[Piece]) -> Piece | None:
    taken = np.zeros((solids.BED, solids.BED))
    for piece in plate:
        taken += np.asarray(_shadow(piece.on_plate()).filter(ImageFilter.MaxFilter(2 * GAP + 1))) > 0
    options = []
    for quarter in range(4):
        matrix = trimesh.transformations.rotation_matrix(quarter * np.pi / 2, (0, 0, 1)).round()
        matrix[:3, 3] = -shape.copy().apply_transform(matrix).bounds[0]
        turned = Piece(name, shape, matrix).on_plate()
        width, depth = np.ceil(turned.extents[:2]).astype(int)
        # The overlap at every shift at once.
        overlap = np.fft.irfft2(np.fft.rfft2(taken) * np.conj(np.fft.rfft2(np.asarray(_shadow(turned)) > 0)))
        free = np.argwhere(
            overlap[BORDER : solids.BED - BORDER - depth + 1, BORDER : solids.BED - BORDER - width + 1] < 0.5
        )
        if len(free):
            y, x = free[0] + BORDER
            matrix[:2, 3] += x, y
            options.append((y + depth, x, quarter, matrix))
    return Piece(name, shape, min(options)[3]) if options else None


def _groups(model: Model) -> dict[str, list[str]]:
    colours = {item.name: COLOURS.get(item.colour) for board in BOARDS for item in model.layout(board)}
    # What only some builds need has plates of its own.
    apart = {"coupon": "test-piece", "cap": "caps", **{f"torso-base-{board}": f"base-{board}" for board in BOARDS}}
    groups: dict[str, list[str]] = {}
    for name, count in model.pieces().items():
        groups.setdefault(apart.get(name) or str(colours[name]), []).extend([name] * count)
    return groups


def pack(model: Model) -> Iterator[tuple[str, list[Piece]]]:
    """Largest first, each on the first plate that has room."""
    for group, names in _groups(model).items():
        shapes = {name: solids.mesh(model, name) for name in names}
        plates: list[list[Piece]] = []
        for name in sorted(names, key=lambda name: -shapes[name].extents[:2].prod()):
            for plate in [*plates, []]:
                if piece := _find_room(name, shapes[name], plate):
                    plates += [] if plate else [plate]
                    plate.append(piece)
                    break
            else:
                raise ToolError(f"{name} does not fit the bed.")
        for number, plate in enumerate(plates, 1):
            low, high = trimesh.util.concatenate([piece.on_plate() for piece in plate]).bounds[:, :2]
            for piece in plate:
                piece.matrix[:2, 3] += (solids.BED - low - high) / 2
            yield f"{group}-{number}" if len(plates) > 1 else group, plate


def _xml(plate: list[Piece]) -> str:
    objects, items = [], []
    for number, (name, shape, matrix) in enumerate(plate, 1):
        objects += [
            f'<object id="{number}" name="{name}" type="model"><mesh><vertices>',
            *(f'<vertex x="{x:.6g}" y="{y:.6g}" z="{z:.6g}"/>' for x, y, z in shape.vertices),
            "</vertices><triangles>",
            *(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in shape.faces),
            "</triangles></mesh></object>",
        ]
        transform = " ".join(f"{value + 0:.6g}" for value in matrix[:3].T.ravel())
        items.append(f'<item objectid="{number}" transform="{transform}"/>')
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<model unit="millimeter" xmlns="{CORE}">'
    return "\n".join([head, "<resources>", *objects, "</resources><build>", *items, "</build></model>\n"])


def read(path: Path) -> list[Piece]:
    root = ElementTree.fromstring(read_zip(path)[MODEL])
    objects = {entry.attrib["id"]: entry for entry in root.iter(f"{{{CORE}}}object")}
    pieces = []
    for item in root.iter(f"{{{CORE}}}item"):
        entry = objects[item.attrib["objectid"]]
        vertices = [[float(v.attrib[axis]) for axis in "xyz"] for v in entry.iter(f"{{{CORE}}}vertex")]
        faces = [[int(t.attrib[f"v{n}"]) for n in "123"] for t in entry.iter(f"{{{CORE}}}triangle")]
        matrix = np.eye(4)
        matrix[:3] = np.array(item.attrib["transform"].split(), float).reshape(4, 3).T
        pieces.append(Piece(entry.attrib["name"], trimesh.Trimesh(vertices, faces), matrix))
    return pieces


def committed() -> dict[str, list[Piece]]:
    return {path.stem: read(path) for path in sorted(FOLDER.glob("*.3mf"))}


def faults(name: str, plate: list[Piece]) -> list[str]:
    found = [fault for piece in plate for fault in solids.print_faults(piece.name, piece.mesh)]
    placed = [(piece.name, piece.on_plate()) for piece in plate]
    for piece, shape in placed:
        low, high = shape.bounds
        if abs(low[2]) > 0.01 or low[:2].min() < 0 or high.max() > solids.BED:
            found.append(f"{piece} does not lie on the bed of {name}")
    return found + solids.overlaps(combinations([(piece, solids.closed(piece, shape)) for piece, shape in placed], 2))


def picture(plates: dict[str, list[Piece]], colours: dict[str, str]) -> Image.Image:
    """Every plate from above, with its name."""
    columns, scale, caption = 5, 3, 60
    cell = solids.BED * scale + 30
    page = Image.new("RGB", (columns * cell + 30, -(-len(plates) // columns) * (cell + caption) + 10), "white")
    draw = ImageDraw.Draw(page)
    for index, (name, plate) in enumerate(plates.items()):
        left, top = 30 + index % columns * cell, caption + 10 + index // columns * (cell + caption)
        draw.text((left, top - 12), f"{name}.3mf", "#1c2633", ImageFont.load_default(44), anchor="ls")
        draw.rounded_rectangle((left, top, left + cell - 30, top + cell - 30), 12, "#7d8794")
        for piece in plate:
            shape = piece.on_plate()
            # From the bed upwards, so that walls and posts show on their floors.
            for face in np.argsort(shape.triangles_center[:, 2]):
                if shape.face_normals[face, 2] > 0.1:
                    light = 1 if shape.triangles_center[face, 2] < 3 else 0.86
                    shade = tuple(round(light * value) for value in ImageColor.getrgb(colours[piece.name]))
                    corners = shape.triangles[face, :, :2] * (scale, -scale) + (left, top + cell - 30)
                    draw.polygon(corners.ravel().tolist(), shade)
    return page.reduce(2)


def _slice(path: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, "plate.gcode")
        output = run("prusa-slicer", *SLICER, "--datadir", folder, "--output", target, path)
        if not target.exists() or "Empty layer" in output:
            raise ToolError(f"{path.name} does not slice:\n{output}")
        gcode = target.read_text("utf-8")
    (time,) = re.findall(r"; estimated printing time \(normal mode\) = (.*)", gcode)
    minutes = sum(
        int(n) * {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}[unit] for n, unit in re.findall(r"(\d+)(\w)", time)
    )
    return {"grams": float(re.findall(r"; filament used \[g\] = ([\d.]+)", gcode)[0]), "minutes": round(minutes)}


def make(model: Model, before: dict[str, Any]) -> dict[str, Any]:
    """Writes the plates and gives their figures. One that has not changed keeps those in `before`."""
    FOLDER.mkdir(exist_ok=True)
    figures = {}
    for name, plate in pack(model):
        path, members = FOLDER / f"{name}.3mf", PACKAGE | {MODEL: _xml(plate)}
        if name in before and path.exists() and read_zip(path) == members:
            figures[name] = before[name]
        else:
            write_zip(path, members)
            figures[name] = {"pieces": Counter(piece.name for piece in plate), **_slice(path)}
    for path in FOLDER.glob("*.3mf"):
        if path.stem not in figures:
            path.unlink()
    return figures
