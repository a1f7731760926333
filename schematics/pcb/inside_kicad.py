"""The jobs that need `pcbnew`, which imports only in KiCad's own Python. A job arrives as JSON on stdin.

This file is run by its path, so it imports nothing from the project.
"""

import itertools
import json
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pcbnew

# Where a design's origin lies on KiCad's page, whose y runs downwards.
ORIGIN = (150, 100)
GROUND = "GND"
VIA, DRILL = 0.6, 0.3
STITCH_PITCH = 6
GERBERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "F_Paste", "Edge_Cuts")


def nm(size: float) -> int:
    return round(size * 1e6)


def on_page(point: Sequence[float]) -> Any:
    return pcbnew.wxPoint(nm(ORIGIN[0] + point[0]), nm(ORIGIN[1] - point[1]))


def in_design(point: Any) -> list[float]:
    return [round(point.x / 1e6 - ORIGIN[0], 4), round(ORIGIN[1] - point.y / 1e6, 4)]


def extent(box: Any) -> list[float]:
    """Left, bottom, right and top."""
    corners = pcbnew.wxPoint(box.GetLeft(), box.GetBottom()), pcbnew.wxPoint(box.GetRight(), box.GetTop())
    return [*in_design(corners[0]), *in_design(corners[1])]


class Layout:
    def __init__(self, design: dict[str, Any], path: str, footprints: str) -> None:
        self.design = design
        Path(path).write_text("(kicad_pcb (version 20211014) (generator pcbnew))", "utf-8")
        # Loading, unlike making a new board, reads the rules from the project file beside it.
        self.board = pcbnew.LoadBoard(path)
        self.board.SetEnabledLayers(pcbnew.BOARD().GetEnabledLayers())
        self.board.SetCopperLayerCount(2)
        self.board.GetDesignSettings().SetAuxOrigin(on_page((0, 0)))
        # Coarser curves in the pours halve the file's size.
        self.board.GetDesignSettings().m_MaxError = nm(0.025)
        self.nets = {}
        for name in sorted({net for part in design["parts"].values() for net in part["nets"].values()}):
            self.nets[name] = pcbnew.NETINFO_ITEM(self.board, name)
            self.board.Add(self.nets[name])
        outline = design["outline"]
        for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
            self.line(start, end, pcbnew.Edge_Cuts, 0.1)
        for start, end in design["strokes"]:
            self.line(start, end, pcbnew.F_SilkS, 1)
        for text in design["texts"]:
            self.text(**text)
        self.laid: set[object] = set()
        for track in design["tracks"]:
            self.track(**track)
        for part in design["parts"].values():
            self.ground_vias(self.place(part, footprints))

    def line(self, start: Sequence[float], end: Sequence[float], layer: int, width: float) -> None:
        shape = pcbnew.PCB_SHAPE(self.board)
        shape.SetStart(on_page(start))
        shape.SetEnd(on_page(end))
        shape.SetLayer(layer)
        shape.SetWidth(nm(width))
        self.board.Add(shape)

    def text(self, words: str, spot: Sequence[float], size: float, back: bool) -> None:
        text = pcbnew.PCB_TEXT(self.board)
        text.SetText(words)
        text.SetPosition(on_page(spot))
        text.SetTextAngle(spot[2] * 10)
        text.SetTextSize(pcbnew.wxSize(nm(size), nm(size)))
        text.SetTextThickness(nm(size * 0.16))
        text.SetLayer(pcbnew.B_SilkS if back else pcbnew.F_SilkS)
        text.SetMirrored(back)
        self.board.Add(text)

    def track(self, net: str, width: float, points: Sequence[Sequence[float]], back: bool) -> None:
        for start, end in itertools.pairwise(points):
            # Branches of one net often share a stretch.
            stretch = (frozenset((tuple(start), tuple(end))), back)
            if math.dist(start, end) > 0.001 and stretch not in self.laid:
                self.laid.add(stretch)
                track = pcbnew.PCB_TRACK(self.board)
                track.SetStart(on_page(start))
                track.SetEnd(on_page(end))
                track.SetWidth(nm(width))
                track.SetLayer(pcbnew.B_Cu if back else pcbnew.F_Cu)
                track.SetNet(self.nets[net])
                self.board.Add(track)

    def via(self, net: str, point: Sequence[float]) -> None:
        via = pcbnew.PCB_VIA(self.board)
        via.SetPosition(on_page(point))
        via.SetWidth(nm(VIA))
        via.SetDrill(nm(DRILL))
        via.SetNet(self.nets[net])
        self.board.Add(via)

    def place(self, part: dict[str, Any], footprints: str) -> Any:
        library, name = part["component"]["footprint"].split(":")
        footprint = pcbnew.FootprintLoad(f"{footprints}/{library}.pretty", name)
        self.board.Add(footprint)
        footprint.SetFPID(pcbnew.LIB_ID(library, name))
        footprint.SetReference(part["ref"])
        footprint.SetValue(part["component"]["value"])
        footprint.SetPath(pcbnew.KIID_PATH(f"/{part['symbol_id']}"))
        # The silkscreen is kept for the labels. The fabrication layer still has every reference.
        footprint.Reference().SetVisible(False)
        if part["back"]:
            footprint.Flip(footprint.GetPosition(), False)
        footprint.SetOrientationDegrees(part["spot"][2])
        pads = list(footprint.Pads())
        xs, ys = [pad.GetPosition().x for pad in pads], [pad.GetPosition().y for pad in pads]
        target = on_page(part["spot"])
        footprint.Move(pcbnew.wxPoint(target.x - (min(xs) + max(xs)) // 2, target.y - (min(ys) + max(ys)) // 2))
        if missing := set(part["nets"]) - {pad.GetNumber() for pad in pads}:
            sys.exit(f"{part['ref']}'s footprint has no pad {', '.join(sorted(missing))}")
        for pad in pads:
            if net := part["nets"].get(pad.GetNumber()):
                pad.SetNet(self.nets[net])
        return footprint

    def ground_vias(self, footprint: Any) -> None:
        """Gives each surface pad on ground its own way to the back: under a chip, or beyond a smaller part."""
        middle = in_design(footprint.GetPosition())
        made: list[list[float]] = []
        for pad in footprint.Pads():
            if pad.GetNetname() != GROUND or pad.GetAttribute() != pcbnew.PAD_ATTRIB_SMD:
                continue
            start, box = in_design(pad.GetPosition()), extent(pad.GetBoundingBox())
            axis = round(footprint.GetOrientationDegrees() / 90) % 2
            side = math.copysign(1, start[axis] - middle[axis]) * (-1 if footprint.GetPadCount() > 3 else 1)
            end = list(start)
            end[axis] += side * ((box[axis + 2] - box[axis]) / 2 + 0.6)
            points = [start, end, *(near for near in made if math.dist(near, end) < 1)]
            self.track(GROUND, min(0.6, box[2] - box[0], box[3] - box[1]), points, back=False)
            if len(points) == 2:
                self.via(GROUND, end)
                made.append(end)

    def pour(self, net: str, corners: Sequence[Sequence[float]], layer: int) -> None:
        zone = pcbnew.ZONE(self.board)
        zone.SetLayer(layer)
        zone.SetNet(self.nets[net])
        zone.SetPriority(0 if net == GROUND else 1)
        zone.SetLocalClearance(nm(0.22))
        zone.SetMinThickness(nm(0.2))
        zone.SetThermalReliefGap(nm(0.3))
        zone.SetThermalReliefSpokeWidth(nm(0.4))
        zone.SetPadConnection(pcbnew.ZONE_CONNECTION_THERMAL if net == GROUND else pcbnew.ZONE_CONNECTION_FULL)
        zone.Outline().NewOutline()
        for corner in map(on_page, corners):
            zone.Outline().Append(corner.x, corner.y)
        self.board.Add(zone)

    def fill(self) -> None:
        self.board.BuildConnectivity()
        pcbnew.ZONE_FILLER(self.board).Fill(self.board.Zones())

    def stitch(self) -> None:
        """Ties the two sides' ground together wherever both have room for a via."""
        zones = [zone for zone in self.board.Zones() if zone.GetNetname() == GROUND]

        def filled(islands: int) -> list[Any]:
            for zone in zones:
                zone.SetIslandRemovalMode(islands)
            self.fill()
            return [pcbnew.SHAPE_POLY_SET(zone.GetFilledPolysList(zone.GetLayer())) for zone in zones]

        room, back = filled(pcbnew.ISLAND_REMOVAL_MODE_NEVER)
        room.BooleanIntersection(back, 0)
        # A via between two islands would ground neither.
        grounded, back = filled(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
        grounded.BooleanAdd(back, 0)
        room.BooleanIntersection(grounded, 0)
        room.Deflate(nm(VIA / 2 + 0.05), 16)
        taken = [in_design(track.GetPosition()) for track in self.board.GetTracks() if track.GetClass() == "PCB_VIA"]
        words = [extent(text.GetBoundingBox()) for text in self.board.GetDrawings() if text.GetClass() == "PTEXT"]
        grid: list[Sequence[float]] = [
            (x, y)
            for x, y in itertools.product(range(-60, 61, STITCH_PITCH), repeat=2)
            if not any(box[0] < x < box[2] and box[1] < y < box[3] for box in words)
        ]
        for pocket in range(room.OutlineCount()):
            inside = [spot for spot in grid if room.Contains(pcbnew.VECTOR2I(on_page(spot)), pocket)]
            # A pocket that the grid misses gets one via at its edge.
            for spot in inside or [in_design(room.Outline(pocket).CPoint(0))]:
                if all(math.dist(other, spot) > 1 for other in taken):
                    self.via(GROUND, spot)
                    taken.append(list(spot))


def describe(board: Any) -> dict[str, Any]:
    outline = pcbnew.SHAPE_POLY_SET()
    board.GetBoardPolygonOutlines(outline)
    ring = outline.Outline(0)
    parts = {}
    for footprint in board.GetFootprints():
        layer = pcbnew.B_Fab if footprint.IsFlipped() else pcbnew.F_Fab
        drawn = [item for item in footprint.GraphicalItems() if item.GetLayer() == layer and item.GetClass() != "MTEXT"]
        boxes = [extent(item.GetBoundingBox()) for item in drawn or footprint.Pads()]
        parts[footprint.GetReference()] = {
            "body": [pick(box[side] for box in boxes) for side, pick in enumerate((min, min, max, max))],
            "pads": sorted(
                (
                    {
                        "number": pad.GetNumber(),
                        "net": pad.GetNetname(),
                        "box": extent(pad.GetBoundingBox()),
                        "drill": pad.GetDrillSize().x / 1e6,
                    }
                    for pad in footprint.Pads()
                ),
                key=lambda pad: (pad["number"], pad["box"]),
            ),
        }
    return {
        "outline": [in_design(ring.CPoint(index)) for index in range(ring.PointCount())],
        "parts": dict(sorted(parts.items())),
        "copper": sorted(
            [
                *(track.GetNetname(), in_design(track.GetStart()), in_design(track.GetEnd()), track.GetWidth() / 1e6),
                "via" if track.GetClass() == "PCB_VIA" else "top" if track.GetLayer() == pcbnew.F_Cu else "bottom",
            ]
            for track in board.GetTracks()
        ),
    }


def place(design: dict[str, Any], path: str, footprints: str) -> dict[str, Any]:
    """What the router has to work round."""
    return describe(Layout(design, path, footprints).board)


def finish(design: dict[str, Any], path: str, footprints: str, tracks: list[Any], vias: list[Any]) -> None:
    layout = Layout(design, path, footprints)
    for track in tracks:
        layout.track(**track)
    for net, point in vias:
        layout.via(net, point)
    for net, corners in design["pours"].items():
        layout.pour(net, corners, pcbnew.F_Cu)
    if GROUND in layout.nets:
        for layer in (pcbnew.F_Cu, pcbnew.B_Cu):
            layout.pour(GROUND, design["outline"], layer)
        layout.stitch()
    layout.fill()
    layout.board.Save(path)


def plot(board: Any, folder: str) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(folder)
    options.SetPlotFrameRef(False)
    options.SetUseAuxOrigin(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetUseGerberX2format(True)
    options.SetIncludeGerberNetlistInfo(True)
    options.SetExcludeEdgeLayer(True)
    options.SetDrillMarksType(pcbnew.PCB_PLOT_PARAMS.NO_DRILL_SHAPE)
    for layer in GERBERS:
        plotter.SetLayer(getattr(pcbnew, layer))
        plotter.OpenPlotfile(layer, pcbnew.PLOT_FORMAT_GERBER, layer)
        plotter.PlotLayer()
    plotter.ClosePlot()
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetOptions(False, False, board.GetDesignSettings().GetAuxOrigin(), False)
    drills.SetFormat(True)
    # Slots as G85, which more makers and viewers read than routing commands.
    drills.SetRouteModeForOvalHoles(False)
    drills.CreateDrillandMapFilesSet(folder, True, False)


def inspect(path: str, folder: str) -> dict[str, Any]:
    """Plots a saved board and checks it against its project's rules, both into the folder."""
    board = pcbnew.LoadBoard(path)
    plot(board, folder)
    pcbnew.WriteDRCReport(board, f"{folder}/rules.txt", pcbnew.EDA_UNITS_MILLIMETRES, True)
    return describe(board)


if __name__ == "__main__":
    jobs: dict[str, Callable[..., object]] = {"place": place, "finish": finish, "inspect": inspect}
    json.dump(jobs[sys.argv[1]](**json.load(sys.stdin)), sys.stdout)
