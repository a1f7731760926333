"""The recap: weeks for chapters, one sentence for a check, and lost Bonk as wear."""

from collections.abc import Sequence
from fractions import Fraction

from bodyparts.gamekit import Award, Cancel, Chronicle, Command, Deed, Gauge, Luck, Roll
from bodyparts.games.teens import checks, gifts, harm, scoring
from bodyparts.games.teens.setup import TYPES
from bodyparts.games.teens.state import Result, State, Teen
from bodyparts.games.teens.steps import ForTeen

BACKFIRED = Award("backfired", "Most likely to overdo it", "Had {} work far too well", "check")
BONKED = Award("bonked", "Most likely to see stars", "Took {} of Bonk", "point")
FAKED = Award("faked", "Most likely to go into politics", "Tried {}", "Fake Out")

_FACES = range(1, 7)


class Yearbook(Chronicle[State]):
    awards = (BACKFIRED, BONKED, FAKED)

    def chapter(self, state: State) -> str:
        return f"Week {state.week}"

    def attempt(self, state: State) -> object:
        return state.check or state.throwing

    def luck(self, state: State, faces: Sequence[int]) -> Luck | None:
        """The first die of an opposed check decides nothing yet."""
        if not (check := state.check) or not (check.difficulty or check.sides[0].face):
            return None
        goal, score = check.difficulty or check.sides[0].total + 1, check.turn.score
        passing = sum(scoring.passes(score + face, goal) for face in _FACES)
        return Luck(Fraction(passing, len(_FACES)), scoring.passes(score + faces[0], goal))

    def deed(self, before: State, command: Command, after: State) -> Deed | None:
        match command:
            case Roll() if before.check:
                return Deed() if after.check else _checked(after, after.results)
            case Roll() | Cancel() | checks.CallOff():
                return None
            case ForTeen(player=player) if player in after.teens and not after.teens[player].ready:
                return None
            case harm.Hit(player=player):
                lost = before.teens[player].bonk - after.teens[player].bonk
                return Deed(tone="danger", earned=[(BONKED, player, lost)])
            case gifts.FakeOut(player=player):
                return Deed(tone="good", earned=[(FAKED, player, 1)])
        return super().deed(before, command, after)

    def gauges(self, state: State) -> Sequence[Gauge]:
        return [
            Gauge(player, teen.name, teen.bonk_lost, teen.stats["bonk"], "dazed" if teen.dazed else f"Bonk {teen.bonk}")
            for player, teen in state.finished.items()
        ]

    def role(self, state: State, player: str) -> str:
        teen = state.teens[player]
        return f"{teen.name}, a {TYPES[teen.type]}" if teen.ready else "Still making a teen"

    def standing(self, state: State) -> Sequence[str]:
        return [f"It is week {state.week}, scene {state.scene}.", *map(_standing, state.finished.values())]


def _standing(teen: Teen) -> str:
    troubles = [word for word, so in (("dazed", teen.dazed), ("grounded", teen.grounded)) if so]
    is_ = f"is {' and '.join(troubles)}, and " if troubles else ""
    return f"{teen.name} {is_}has ${teen.cash}."


def _checked(state: State, results: Sequence[Result]) -> Deed:
    first, *rivals = results
    tried = f"{state.title(first.side)} tried {scoring.described(first.side)}"
    for rival in rivals:
        tried += f" against {state.title(rival.side) if rival.side.player else 'the GM'}"
    verb = {"pass": "passed", "fail": "failed", "win": "won", "lose": "lost", "tie": "tied"}[first.verdict]
    line = f"{tried}, and {verb}: {first.side.total} against {first.against}."
    fired = [each for each in results if each.backfire]
    for each in fired:
        line += f" For {state.title(each.side)} it worked too well." if rivals else " It worked far too well."
    earned = [(BACKFIRED, each.side.player, 1) for each in fired if each.side.player]
    return Deed(line, "risky" if fired else "good" if first.verdict in ("pass", "win") else "plain", earned)
