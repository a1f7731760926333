"""Hands the signals to tscircuit's router. Power is laid by hand, and ground is poured."""

import hashlib
import json
import math
import os
from itertools import groupby
from pathlib import Path
from typing import Any

from schematics import ROOT
from schematics.circuit.model import GROUND
from schematics.pcb.model import Design, Point, Track
from schematics.tools import call

PACKAGE = "@tscircuit/capacity-autorouter@0.0.1165"
WORK = ROOT / "build" / "router"
BOTH = ["top", "bottom"]
CLEARANCE = 0.15
# The router keeps as little as 0.07 mm between pieces of copper, so it is told that each is this much wider.
TRACK_PADDING, VIA_PADDING, PAD_PADDING = 0.085, 0.12, 0.12
# Enough to keep tracks from under a screw's head.
HOLE_PADDING = 2


def _obstacle(centre: Point, size: Point, layers: list[str], *joined: str) -> dict[str, Any]:
    x, y, width, height = (round(value, 4) for value in (*centre, *size))
    shape = {"type": "rect", "center": {"x": x, "y": y}, "width": width, "height": height}
    return shape | {"layers": layers, "connectedTo": list(joined)}


def _strip(start: Point, end: Point, width: float, layers: list[str]) -> dict[str, Any]:
    (x0, y0), (x1, y1) = start, end
    middle = (x0 + x1) / 2, (y0 + y1) / 2
    if x0 == x1 or y0 == y1:
        return _obstacle(middle, (abs(x1 - x0) + width, abs(y1 - y0) + width), layers)
    turn = round(math.degrees(math.atan2(y1 - y0, x1 - x0)), 2)
    return _obstacle(middle, (math.dist(start, end) + width, width), layers) | {"ccwRotationDegrees": turn}


def problem(design: Design, placed: dict[str, Any]) -> dict[str, Any]:
    """The board in the router's own format, Simple Route JSON."""
    done = {GROUND, "", *(track.net for track in design.tracks)}
    obstacles = []
    ends: dict[str, list[dict[str, Any]]] = {}
    for ref, part in placed["parts"].items():
        for index, pad in enumerate(part["pads"]):
            left, bottom, right, top = pad["box"]
            x, y = round((left + right) / 2, 4), round((bottom + top) / 2, 4)
            padding = PAD_PADDING if pad["number"] else HOLE_PADDING
            size = right - left + padding, top - bottom + padding
            layers, name = BOTH if pad["drill"] else ["top"], f"{ref}.{index}"
            obstacles.append(_obstacle((x, y), size, layers, *([] if pad["net"] in done else [name, pad["net"]])))
            if pad["net"] not in done:
                side = {"layers": BOTH} if pad["drill"] else {"layer": "top"}
                ends.setdefault(pad["net"], []).append({"x": x, "y": y, "pointId": name, "pcb_port_id": name, **side})
    for _, start, end, width, layer in placed["copper"]:
        obstacles.append(_strip(start, end, width + PAD_PADDING, BOTH if layer == "via" else [layer]))
    for corners in design.pours.values():
        xs, ys = zip(*corners, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        obstacles.append(_obstacle(middle, (max(xs) - min(xs), max(ys) - min(ys)), ["top"]))
    xs, ys = zip(*design.outline, strict=True)
    return {
        "layerCount": 2,
        "minTraceWidth": round(design.signal_width + TRACK_PADDING, 3),
        "minViaPadDiameter": round(0.6 + VIA_PADDING, 2),
        "minViaHoleEdgeToViaHoleEdgeClearance": 0.55,
        "minViaHoleDiameter": 0.3,
        "defaultObstacleMargin": CLEARANCE,
        "minTraceToPadEdgeClearance": CLEARANCE,
        "minViaEdgeToPadEdgeClearance": CLEARANCE,
        "minBoardEdgeClearance": 0.7,
        "bounds": {"minX": min(xs), "maxX": max(xs), "minY": min(ys), "maxY": max(ys)},
        "outline": [{"x": x, "y": y} for x, y in design.outline],
        "obstacles": obstacles,
        "connections": [{"name": net, "pointsToConnect": points} for net, points in sorted(ends.items())],
    }


def _solve(text: str) -> Any:
    """The router's traces. They are kept by the problem's hash, so that a new label or price routes nothing."""
    answer = WORK / f"{hashlib.sha256((PACKAGE + text).encode()).hexdigest()[:16]}.json"
    if not answer.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        if not (WORK / "node_modules").exists():
            call("npm", "install", "--no-audit", "--no-fund", "--prefix", WORK, PACKAGE)
        question = WORK / "problem.json"
        question.write_text(text, "utf-8")
        call(os.environ.get("NODE", "node"), Path(__file__).with_name("route.mjs"), WORK, question, answer)
    return json.loads(answer.read_text("utf-8"))


def route(design: Design, placed: dict[str, Any]) -> tuple[list[Track], list[tuple[str, Point]]]:
    """The tracks and vias of every net that is not laid by hand."""
    tracks, vias = [], set()
    for trace in _solve(json.dumps(problem(design, placed))):
        net = trace["connection_name"]
        for layer, run in groupby(trace["route"], lambda step: step.get("layer")):
            points = [(round(step["x"], 4), round(step["y"], 4)) for step in run]
            if layer:
                tracks.append(Track(net, design.signal_width, points, back=layer == "bottom"))
            else:
                vias.add((net, points[0]))
    return tracks, sorted(vias)
