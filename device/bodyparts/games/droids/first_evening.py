"""A first evening as droids: the rules in brief, and a practice with the ready-made crew."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Banner, FirstEvening, Guest, Lesson, Tip
from bodyparts.games.droids.saves import Retry, Save, Weigh
from bodyparts.games.droids.setup import PlayerSetup, Setup, ready_made
from bodyparts.games.droids.state import Attempt, State

FAILURE = 17

RETRY = Tip(
    "Failed? Retry",
    "Roll the die of a part instead",
    "After a failed save, try once more with a part that could help, and roll its die in place of the d20.",
)
SCRAP = Tip(
    "Then it is Scrap",
    "A pass at d20 ends the part",
    "A pass with a d20 part turns it to Scrap, which loses its mod and cannot be repaired.",
)
HOW_TO_PLAY = (
    Tip(
        "You are a droid",
        "You use yourself up to get by",
        "You are a worn-out droid in a decaying world. Your own parts get you through, and every use wears them.",
    ),
    Tip(
        "Make a save",
        "d20: your score or less passes",
        "When it is risky, roll a d20 against BODY, MIND or SPARK. Low is good, and a 20 always fails.",
    ),
    RETRY,
    Tip(
        "Passing wears it",
        "Its die grows: d4, d6 ... d20",
        "A pass wears the part to the next larger die, so it helps less next time. A failed retry wears nothing.",
    ),
    SCRAP,
    Tip(
        "Names matter",
        "A magnet does what magnets do",
        "What a part can do is up to its name and the story. It may spare you a roll, or make matters worse.",
    ),
)
TIPS = {
    "building": Tip(
        "Build a droid",
        "Scores, parts, then a name",
        "Roll your scores, then your parts, then pick a name. Everyone can do it at once.",
    ),
    "retry": RETRY,
    "harm": Tip(
        "Harm",
        "HP goes first, then your score",
        "A house rule: damage comes off HP first. The rest comes off BODY, or MIND for a hack, and calls for a save.",
    ),
    "scrap": SCRAP,
}


def _failed(state: State) -> State:
    player = list(state.players)[1 % len(state.players)]
    return state if state.attempt else replace(state, attempt=Attempt(player, "failed", face=FAILURE))


LESSONS = (
    Lesson[State](
        title="Make a save",
        text="Anyone: pick BODY, MIND or SPARK, and roll a d20. Your score or less passes.",
        commands=(Save,),
        cue=lambda state: None if state.attempt else Banner("Anyone: tap", "and make a save", "curious"),
        done=lambda before, after: bool(before.attempt and (after.result or after.attempt)),
    ),
    Lesson[State](
        title="Retry with a part",
        text="This save has failed. Pick a part and roll its smaller die. If that passes, the part wears.",
        commands=(Retry, Weigh),
        ready=_failed,
        cue=lambda _: None,
        done=lambda _, after: not after.attempt,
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
        return replace(table, players=tuple(PlayerSetup(name=guest.name, guided=True) for guest in guests))

    def practice_setup(self, table: Setup) -> Setup:
        return ready_made(len(table.players))

    def matters(self, state: State) -> Iterator[str]:
        droids, stage = state.droids().values(), state.attempt and state.attempt.stage
        if stage == "failed":
            yield "retry"
        if stage in ("hit", "hack"):
            yield "harm"
        if any(part.scrap for droid in droids for part in droid.parts.values()):
            yield "scrap"
        if any(droid.building for droid in droids):
            yield "building"
