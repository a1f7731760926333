"""A board as plain data. Sizes are in millimetres, seen from the front, with y upwards as in the enclosure."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float]


@dataclass(frozen=True)
class Component:
    value: str
    description: str
    # Both are names in KiCad's own libraries.
    symbol: str
    footprint: str
    maker: str = ""
    number: str = ""
    # Its number at LCSC, from which JLCPCB assembles. Empty where none could be confirmed.
    lcsc: str = ""
    dollars: float = 0
    # Above the board, with its plug in and the wires bent over.
    height: float = 0
    # Of a round part. Any other takes up its footprint's outline.
    diameter: float = 0
    ohms: float = 0
    # An assembly service charges to load a part that is not always on its machines.
    setup_fee: bool = False


class Spot(NamedTuple):
    """A point and a turn anticlockwise. A part's spot is the middle of its pads."""

    x: float
    y: float
    turn: float = 0

    def at(self, along: float, across: float, turn: float = 0) -> "Spot":
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y = self.x + along * cos - across * sin, self.y + along * sin + across * cos
        return Spot(round(x, 4), round(y, 4), (self.turn + turn) % 360)

    @property
    def point(self) -> Point:
        return self.x, self.y


@dataclass
class Part:
    ref: str
    component: Component
    spot: Spot
    # Pad to net. A pad that is left out is not connected.
    nets: dict[str, str]
    label: str = ""
    back: bool = False
    # Its heading in the schematic.
    group: str = ""


@dataclass
class Track:
    net: str
    width: float
    points: Sequence[Point]
    back: bool = False


@dataclass
class Text:
    words: str
    spot: Spot
    size: float = 1
    back: bool = False


@dataclass
class Design:
    name: str
    count: int
    # Whether the board maker solders it, or the builder does.
    assembled: bool
    outline: Sequence[Point]
    signal_width: float
    parts: dict[str, Part] = field(default_factory=dict)
    # Laid by hand. The router leaves the nets of these alone.
    tracks: list[Track] = field(default_factory=list)
    # Copper on the front, by net. Ground fills the rest of both sides.
    pours: dict[str, Sequence[Point]] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    strokes: list[tuple[Point, Point]] = field(default_factory=list)
    # The heading of the parts that are added next.
    group: str = "Parts"

    def add(
        self,
        ref: str,
        component: Component,
        spot: Spot,
        nets: Sequence[str] | Mapping[int, str] | Mapping[str, str] = (),
        label: str = "",
        back: bool = False,
    ) -> None:
        """Places a part. A sequence of nets starts at pad 1."""
        if ref in self.parts:
            raise ValueError(f"Two parts of the {self.name} board are called {ref}")
        pads = nets.items() if isinstance(nets, Mapping) else enumerate(nets, 1)
        self.parts[ref] = Part(ref, component, spot, {str(pad): net for pad, net in pads}, label, back, self.group)

    def lay(self, net: str, width: float, *points: Point, back: bool = False) -> None:
        self.tracks.append(Track(net, width, points, back))

    def write(self, words: str, spot: Spot, size: float = 1, back: bool = False) -> None:
        # Never upside down.
        self.texts.append(Text(words, spot._replace(turn=spot.turn % 180), size, back))

    def resistors(self, net: str) -> list[Part]:
        return [part for part in self.parts.values() if part.component.ohms and net in part.nets.values()]


def chamfered(left: float, bottom: float, right: float, top: float, cut: float = 2) -> list[Point]:
    return [
        *((left + cut, bottom), (right - cut, bottom), (right, bottom + cut), (right, top - cut)),
        *((right - cut, top), (left + cut, top), (left, top - cut), (left, bottom + cut)),
    ]
