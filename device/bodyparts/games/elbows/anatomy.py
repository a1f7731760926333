"""The joint tree, and what each face of the d20 does to it."""

from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple, get_args

from bodyparts.games.elbows.setup import Articulation, Frame, Kind

Side = Literal["left", "right"]
Joint = Literal["head", "shoulder", "elbow", "hand", "hip", "knee", "ankle"]
Facing = Literal["front", "right", "back", "left"]
Piece = Literal[
    "mask",
    "head",
    "left-shoulder",
    "left-elbow",
    "left-hand",
    "right-shoulder",
    "right-elbow",
    "right-hand",
    "left-hip",
    "left-knee",
    "left-ankle",
    "right-hip",
    "right-knee",
    "right-ankle",
]

# Each limb is listed from the body outward.
PIECES: tuple[Piece, ...] = get_args(Piece)
SIDES: tuple[Side, ...] = get_args(Side)
JOINTS: tuple[Joint, ...] = get_args(Joint)
FACINGS: tuple[Facing, ...] = get_args(Facing)
ARMS: dict[str, tuple[Piece, ...]] = {"left": PIECES[2:5], "right": PIECES[5:8]}
LEGS: dict[str, tuple[Piece, ...]] = {"left": PIECES[8:11], "right": PIECES[11:14]}
LIMBS = (*ARMS.values(), *LEGS.values())

D20 = 20
ODD_FACES: dict[int, Joint] = {
    1: "head",
    3: "knee",
    5: "knee",
    7: "elbow",
    9: "shoulder",
    11: "ankle",
    13: "ankle",
    15: "hip",
    17: "hip",
    19: "hand",
}
IMMUNE: dict[Articulation, tuple[int, ...]] = {"full": (), "decent": (1, 3, 5), "limited": (1, 3, 5, 7, 9)}
EXTRA_STEPS: dict[Articulation, int] = {"full": 2, "decent": 1, "limited": 0}
MOVEMENT_TOOL_STEPS = 3

_ROCKETED: tuple[Piece, ...] = ("mask", "head", *(limb[0] for limb in LIMBS))
# A mask stays on a fallen head, so nothing carries it off.
_PATH = {piece: limb[: at + 1] for limb in (PIECES[:1], PIECES[1:2], *LIMBS) for at, piece in enumerate(limb)}


class Blow(NamedTuple):
    """What one die can do. Each outcome is the pieces that it takes; with none, `excuse` says why."""

    outcomes: tuple[tuple[Piece, ...], ...] = ()
    excuse: str = ""


def words(piece: str) -> str:
    return piece.replace("-", " ")


def joint_of(piece: Piece) -> str:
    return piece.rpartition("-")[2]


def side_of(piece: Piece) -> str:
    return piece.rpartition("-")[0]


def attached(off: Collection[Piece], piece: Piece) -> bool:
    return not any(link in off for link in _PATH[piece])


def in_the_way(off: Collection[Piece], piece: Piece) -> Piece | None:
    """The piece nearer the body that has to go back first."""
    nearer: tuple[Piece, ...] = ("head",) if piece == "mask" else _PATH[piece][:-1]
    return next((link for link in nearer if link in off), None)


def legs(off: Collection[Piece]) -> int:
    return sum(attached(off, leg[-1]) for leg in LEGS.values())


def steps(articulation: Articulation, off: Collection[Piece]) -> tuple[int, int]:
    """Steps in a turn spent moving, and in one with an action."""
    extra = EXTRA_STEPS[articulation]
    return ((0, 0), (1, 0), (3 + extra, 1 + extra))[legs(off)]


def facing(face: int) -> Facing:
    return FACINGS[(face - 1) // 5]


def resists(frame: Frame, articulation: Articulation, face: int) -> bool:
    immune = IMMUNE[articulation]
    if face % 2:
        return face in immune
    return frame == "sturdy" or (face - 1 in immune and face + 1 in immune)


@cache
def _named(joint: str) -> tuple[Piece, ...]:
    return tuple(piece for piece in PIECES if joint_of(piece) == joint)


def blow(kind: Kind, face: int, frame: Frame, articulation: Articulation, off: Collection[Piece]) -> Blow:
    if kind == "rocket":
        if face != D20:
            return Blow(excuse="needs a 20")
        pieces = tuple(piece for piece in _ROCKETED if attached(off, piece))
        return Blow((pieces,)) if pieces else Blow(excuse="nothing left")
    if kind == "spinner":
        return Blow(excuse="spell only")
    if kind == "disk" and face % 2:
        return Blow(excuse="masks only")
    joint = ODD_FACES.get(face, "mask")
    if resists(frame, articulation, face):
        return Blow(excuse=f"{joint} holds")
    outcomes = tuple((piece,) for piece in _named(joint) if attached(off, piece))
    return Blow(outcomes, "" if outcomes else f"{joint} gone")
