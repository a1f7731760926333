"""A first evening at school: the rules in brief, and a practice with the ready-made class."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Banner, FirstEvening, Guest, Lesson, Tip
from bodyparts.games.teens.checks import Accept, Against, Answer, CallOff, Check, Contest, Oppose, OpposeGm, UseKnack
from bodyparts.games.teens.samples import ready_made
from bodyparts.games.teens.setup import PlayerSetup, Setup
from bodyparts.games.teens.state import State

BACKFIRE = Tip(
    "Too good!",
    "A huge total backfires",
    "A very high total works too well, and the GM says how that goes wrong.",
)
BONK = Tip(
    "Bonk",
    "At 0 you are dazed a while",
    "Harm to body or pride takes Bonk. With none left you are in a daze for a while, and then it is all back.",
)
RIVALS = Tip(
    "Rivals",
    "Both roll, and the higher wins",
    "A house rule: against a rival both roll. The higher total wins, and a tie changes nothing.",
)
HOW_TO_PLAY = (
    Tip(
        "It is a comedy",
        "Be bold. Hardly anyone dies",
        "You are teenagers, some from Earth and some not. Try the silly plan: the worst is a daze, or being grounded.",
    ),
    Tip(
        "Make a check",
        "Roll a d6, and add a stat",
        "A house rule: pick a stat, and roll a d6. Their total must reach the difficulty that the GM names.",
    ),
    Tip("Use a knack", "One that fits adds to the stat", "If one of your knacks fits, add its bonus to the check."),
    RIVALS,
    BACKFIRE,
    BONK,
)
TIPS = {
    "making": Tip(
        "Make a teen",
        "Begin by rolling your stats",
        "Roll eight stats, and follow the steps from there. Everyone can do it at once.",
    ),
    "rivals": RIVALS,
    "backfire": BACKFIRE,
    "dazed": BONK,
}

_CHECKING = (Check, UseKnack, CallOff)


def _was_settled(before: State, after: State) -> bool:
    return bool(before.check and not after.check and after.fresh and after.results != before.results)


def _afresh(state: State) -> State:
    """Without the last result, so that the next is known for a new one even if it is the same."""
    return replace(state, results=(), fresh=False) if state.check else state


LESSONS = (
    Lesson[State](
        title="Make a check",
        text="Anyone: pick a stat, add a knack if one fits, pick a difficulty, and roll a d6.",
        commands=(*_CHECKING, Against),
        cue=lambda state: None if state.check else Banner("Anyone: tap", "and try a stat", "curious"),
        done=_was_settled,
    ),
    Lesson[State](
        title="Take on a rival",
        text="Somebody else: pick a stat, and then a rival in place of a difficulty. Both roll, and the higher wins.",
        commands=(*_CHECKING, Contest, Oppose, OpposeGm, Answer, Accept),
        ready=_afresh,
        cue=lambda state: None if state.check else Banner("Now pick a stat", "and then a rival", "curious"),
        done=_was_settled,
    ),
)


class Evening(FirstEvening[State, Setup, None]):
    how_to_play = HOW_TO_PLAY
    tips = TIPS
    lessons = LESSONS
    wishes = None

    def has_own_players(self, table: Setup) -> bool:
        return table.players != ready_made(len(table.players)).players

    def setup(self, guests: Sequence[Guest[None]], table: Setup) -> Setup:
        return replace(table, players=tuple(PlayerSetup(guest.name) for guest in guests))

    def practice_setup(self, table: Setup) -> Setup:
        return ready_made(len(table.players))

    def matters(self, state: State) -> Iterator[str]:
        if state.check and state.check.stage == "answer":
            yield "rivals"
        if state.fresh and any(result.backfire for result in state.results):
            yield "backfire"
        if any(teen.dazed for teen in state.teens.values()):
            yield "dazed"
        if any(teen.stage == "stats" for teen in state.teens.values()):
            yield "making"
