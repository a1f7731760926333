"""The rolls of creation, written once for software dice and for a player's own."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Dice, count
from bodyparts.games.teens import content
from bodyparts.games.teens.setup import POWERS, STATS
from bodyparts.games.teens.state import Stage, State, Teen

# Given sides, a count and what they are for, gives the faces.
Handful = Callable[[int, int, str], Sequence[int]]

OPENING = 5
DOLLARS_A_PIP = 5


class Wanted(Exception):
    """The player's own dice have not yet given these faces."""

    def __init__(self, sides: int, number: int, why: str) -> None:
        self.sides, self.number, self.why = sides, number, why


def software(dice: Dice) -> Handful:
    return lambda sides, number, _why: [dice(sides) for _ in range(number)]


def thrown(faces: Sequence[int]) -> Handful:
    """The faces so far, and `Wanted` when a roll needs more."""
    left = list(faces)

    def handful(sides: int, number: int, why: str) -> Sequence[int]:
        if len(left) < number:
            raise Wanted(sides, number, why)
        return [left.pop(0) for _ in range(number)]

    return handful


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def record(scores: tuple[int, ...], face: int, plain: bool) -> tuple[int, ...]:
    """The scores after one more die."""
    return (*scores, face) if scores or plain or face >= OPENING else scores


def stats(state: State, teen: Teen, roll: Handful) -> Teen:
    scores: tuple[int, ...] = ()
    plain, dice = state.options.plain_stats, 0
    while missing := len(STATS) - len(scores):
        for face in roll(6, missing, "stats") if scores or plain else roll(6, 1, "a 5 or 6 starts"):
            scores, dice = record(scores, face, plain), dice + 1
    discards = f", after {count(dice - len(scores), 'discard')}" if dice > len(scores) else ""
    rolled = f"{_spaced(scores)}{discards}: {sum(scores)} points"
    return replace(teen, stage="arrange", stats=dict(zip(STATS, scores, strict=True)), rolled=rolled)


def gifts(state: State, teen: Teen, roll: Handful) -> Teen:
    if teen.human:
        faces = roll(6, 2, "second ability")
        if sum(faces) >= state.house.ability_at:
            return replace(teen, stage="ability", rolled=f"{_spaced(faces)}: a second ability")
        return replace(teen, stage="points", rolled=f"{_spaced(faces)}: no second ability")
    faces, picks, rows = roll(6, POWERS, "powers"), roll(10, POWERS, "which powers"), state.lists.rows
    powers: list[str] = []
    for face, pick in zip(faces, picks, strict=True):
        if face >= state.house.power_at:
            onward = (*rows[pick - 1 :], *rows)
            powers.append(next(row for row in onward if not content.find(row, powers)))
    rolled = f"{_spaced(faces)} and {_spaced(picks)}: {', '.join(powers) or 'no powers'}"
    return replace(teen, stage="points", powers=tuple(powers), rolled=rolled)


def points(_: State, teen: Teen, roll: Handful) -> Teen:
    (face,) = roll(6, 1, "knack points")
    return replace(teen, stage="knacks", knack_points=face, rolled=count(face, "knack point"))


def allowance(roll: Handful) -> int:
    return sum(roll(6, 2, "allowance")) * DOLLARS_A_PIP


def cash(weekly: int, roll: Handful) -> int:
    return roll(6, 1, "starting cash")[0] * weekly


def money(_: State, teen: Teen, roll: Handful) -> Teen:
    weekly = allowance(roll)
    saved = cash(weekly, roll)
    return replace(teen, stage="name", allowance=weekly, cash=saved, rolled=f"${weekly} a week, and ${saved} saved")


def is_due(teen: Teen) -> bool:
    """Whether this step is a roll. Powers that have been agreed take the place of theirs."""
    return teen.stage in ROLLS and not (teen.stage == "gifts" and teen.powers)


ROLLS: dict[Stage, Callable[[State, Teen, Handful], Teen]] = {
    "stats": stats,
    "gifts": gifts,
    "points": points,
    "money": money,
}
