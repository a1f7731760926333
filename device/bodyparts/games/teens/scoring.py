"""How the dice of a check fall: the verdict, backfire, and what the check uses up. All of it is house rules."""

from msgspec.structs import replace

from bodyparts.gamekit import Event, Mood, Prompt, Step
from bodyparts.games.teens.deck import BACKFIRES
from bodyparts.games.teens.setup import STATS, House
from bodyparts.games.teens.state import Check, Flash, Result, Side, State, Verdict

_MOODS: dict[Verdict, Mood] = {"pass": "happy", "fail": "worried", "win": "proud", "lose": "worried", "tie": "curious"}


def passes(total: int, difficulty: int) -> bool:
    return total >= difficulty


def contested(total: int, rivals: int) -> Verdict:
    return "tie" if total == rivals else "win" if total > rivals else "lose"


def backfires(total: int, house: House) -> bool:
    return 0 < house.backfire_at <= total


def by_face(score: int, difficulty: int, house: House) -> tuple[int, ...]:
    """What each face of the die would do: 0 fails, 1 passes, 2 backfires."""
    return tuple(passes(total, difficulty) * (1 + backfires(total, house)) for total in range(score + 1, score + 7))


def described(side: Side) -> str:
    return f"{STATS[side.stat]} with {side.knack}" if side.knack else STATS[side.stat]


def waiting(state: State, check: Check, label: str) -> Step[State]:
    station = state.teens[check.turn.player].station if check.turn.player else None
    return Step(replace(state, check=check), label, (Event("check", station, "curious"),))


def prompt(state: State, check: Check) -> Prompt | None:
    if check.stage != "rolling":
        return None
    side, first = check.turn, check.sides[0]
    goal = f" for {check.difficulty}" if check.difficulty else f" to beat {first.total}" if first.face else ""
    why = f"{state.title(side)}: d6 + {side.score}{goal}"
    stations = (state.teens[side.player].station,) if side.player else ()
    return Prompt(sides=6, owner=side.player, why=why, stations=stations)


def roll(state: State, check: Check, face: int) -> Step[State]:
    rolled = replace(check.turn, face=face)
    sides = tuple(rolled if side is check.turn else side for side in check.sides)
    if not sides[-1].face:
        return waiting(state, replace(check, sides=sides), f"{state.title(rolled)} sets {rolled.total} to beat")
    results = _results(state, sides, check.difficulty)
    state = replace(state, check=None, results=results, fresh=True, moved_on=(), flashes={}, begun=True)
    fired = sum(bool(result.backfire) for result in results)
    state = replace(state, backfires=state.backfires + fired, checks_made=state.checks_made + 1)
    events = [
        Event("backfire" if result.backfire else result.verdict, state.teens[result.side.player].station, _mood(result))
        for result in results
        if result.side.player
    ]
    state, woken = _after(state, sides)
    events += [Event("recovered", state.teens[player].station, "happy") for player in woken]
    label = "; ".join([_told(state, results), *(f"{state.teens[player].name} comes round" for player in woken)])
    return Step(state, label, tuple(events))


def _mood(result: Result) -> Mood:
    return "dizzy" if result.backfire else _MOODS[result.verdict]


def _results(state: State, sides: tuple[Side, ...], difficulty: int) -> tuple[Result, ...]:
    results = []
    for n, side in enumerate(sides):
        goal = difficulty or sides[1 - n].total
        verdict = ("pass" if passes(side.total, goal) else "fail") if difficulty else contested(side.total, goal)
        ideas = BACKFIRES[side.stat]
        too_well = verdict != "fail" and backfires(side.total, state.house)
        idea = ideas[(state.backfires + n) % len(ideas)] if too_well else ""
        results.append(Result(side, goal, verdict, idea))
    return tuple(results)


def _after(state: State, sides: tuple[Side, ...]) -> tuple[State, list[str]]:
    """Count the Luck that was used, and the check toward every daze. Also gives who came round."""
    lucky, woken = {side.player for side in sides if side.stat == "luck"}, []
    for player, teen in state.teens.items():
        if player in lucky:
            state = state.with_teen(player, replace(teen, luck_used=teen.luck_used + 1))
        elif teen.dazed and state.checks_to_wait(teen) == 1:
            state = state.with_teen(player, teen.recovered(), Flash("I'M OK!", "All Bonk is back"))
            woken.append(player)
        elif teen.dazed:
            state = state.with_teen(player, replace(teen, waited=teen.waited + 1))
    return state, woken


def _told(state: State, results: tuple[Result, ...]) -> str:
    first = max(results, key=lambda result: result.side.total)
    who, sums = state.title(first.side), f"{first.side.total} against {first.against}"
    if len(results) == 1:
        told = f"{who} {'passes' if first.verdict == 'pass' else 'fails'} {described(first.side)}: {sums}"
    else:
        other = next(result.side for result in results if result is not first)
        verb = "ties with" if first.verdict == "tie" else "beats"
        told = f"{who} {verb} {state.title(other) if other.player else 'the GM'}: {sums}"
    if fired := [state.title(result.side) for result in results if result.backfire]:
        return f"{told}, and it backfires{' on both' * (len(fired) > 1)}"
    return told
