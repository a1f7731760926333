"""Exact odds, by playing the real rules through every face."""

from collections.abc import Iterator
from fractions import Fraction

from bodyparts.gamekit import Dice, Moment, Odds, Roll, chance, outcomes
from bodyparts.games.elbows import attack, gear, making
from bodyparts.games.elbows.anatomy import D20
from bodyparts.games.elbows.setup import Articulation, Build, Frame, Gear, Kind
from bodyparts.games.elbows.state import State, whole


def _struck(kinds: tuple[Kind, ...], frame: Frame, articulation: Articulation, dice: Dice) -> str:
    """What an intact target loses to an attacker who takes a hit whenever one is offered."""
    attacker = whole(Build(name="Attacker", gear=tuple(Gear(kind) for kind in kinds)))
    target = whole(Build(name="Target", frame=frame, articulation=articulation))
    fighters, moment = {"player-1": attacker, "enemy-1": target}, Moment(None, dice)
    state = State({"player-1": "Player 1"}, fighters, round=1, phase=gear.phases(Gear(kinds[0]))[0])
    state = attack.begin(state, attack.Attack("player-1", "enemy-1")).state
    state = attack.roll(state, Roll(tuple(dice(D20) for _ in kinds)), moment).state
    if state.attack and state.attack.stage == "choosing":
        best = max(attack.outcomes(state, state.attack), key=lambda outcome: bool(outcome.falls))
        state = attack.pick(state, attack.Pick(best.die, best.side), moment).state
    off = state.fighters["enemy-1"].off
    return "nothing" if not off else "mask" if off == ("mask",) else "joint"


def _spread(kinds: tuple[Kind, ...], frame: Frame, articulation: Articulation) -> dict[str, Fraction]:
    found = outcomes(lambda dice: _struck(kinds, frame, articulation, dice))
    return {result: found.get(result, Fraction(0)) for result in ("nothing", "mask", "joint")}


def _scores(*kinds: Kind, frame: Frame, articulation: Articulation) -> Fraction:
    return chance(lambda dice: _struck(kinds, frame, articulation, dice) != "nothing")


def table() -> Iterator[Odds]:
    for frame in making.FRAMES:
        for articulation in making.ARTICULATIONS:
            whom = f"against {frame}, {articulation}"
            for result, value in _spread(("sphere",), frame, articulation).items():
                yield Odds(f"Sphere, blaster or tool {whom}: {result}", value)
            yield Odds(f"Two tools {whom}: scores", _scores("tool", "tool", frame=frame, articulation=articulation))
            yield Odds(f"Disk {whom}: scores", _scores("disk", frame=frame, articulation=articulation))
    yield Odds("Spinner: scores", _scores("spinner", frame="normal", articulation="full"))
    yield Odds("Rocket: scores", _scores("rocket", frame="sturdy", articulation="limited"))
    yield Odds("Two rockets: score", _scores("rocket", "rocket", frame="sturdy", articulation="limited"))
