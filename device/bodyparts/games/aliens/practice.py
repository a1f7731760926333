"""The practice: each of the game's moves once, and a different part for each."""

from collections.abc import Callable

from msgspec.structs import replace

from bodyparts.gamekit import Banner, Lesson, Mood, Note
from bodyparts.games.aliens.overload import ClearPledges, Pledge, Settle
from bodyparts.games.aliens.powers import Force, Use
from bodyparts.games.aliens.state import FRESH, Attempt, State
from bodyparts.games.aliens.telepathy import Broadcast

MISS = 2
BROADCAST_SECONDS = 10


def _turn(state: State, n: int) -> str:
    """A part of the player whose turn it is to try something."""
    firsts = list({part.player: key for key, part in reversed(state.units().items())}.values())[::-1]
    return firsts[n % len(firsts)]


def _asking(n: int, words: str, mood: Mood = "curious") -> Callable[[State], Banner | None]:
    return lambda state: None if state.attempt else Banner(f"{state.title(_turn(state, n))}:", words, mood)


def _idle(state: State) -> State:
    """Without a miss that the lesson before left open."""
    return state if not state.attempt or state.attempt.stage == "rolling" else replace(state, attempt=None)


def _missed(state: State) -> State:
    return state if state.attempt else replace(state, attempt=Attempt(_turn(state, 1), "missed", MISS))


def _overloaded(state: State) -> State:
    """The author's own example: at 4, a forced 1 makes 7. It is set up again if the part was let burn out."""
    if state.attempt:
        return state
    part = _turn(state, 2)
    rested = state.with_targets({key: FRESH for key, each in state.units().items() if not each.online}, revive=True)
    return replace(rested.with_targets({part: FRESH + 1}), attempt=Attempt(part, "overload", 1))


def _rescue(state: State) -> Banner:
    attempt = state.attempt_at("overload")
    if state.uncovered(attempt):
        return Banner(f"Save {state.title(attempt.part)}!", "A friend: take 1", "strained")
    return Banner(f"{state.title(attempt.part)}:", "now settle it", "proud")


def _scraps(state: State) -> int:
    return sum(player.scraps for player in state.players.values())


def _with_cards(state: State) -> State:
    """And with a short broadcast, which nobody has to sit through."""
    for player in () if all(each.scraps for each in state.players.values()) else state.players:
        state = state.with_scraps(player, state.house.scraps)
    return replace(state, options=replace(state.options, broadcast_seconds=BROADCAST_SECONDS))


def _was_rolled(before: State, after: State) -> bool:
    return bool(before.attempt and (after.result or (after.attempt and after.attempt.face)))


LESSONS = (
    Lesson[State](
        title="Roll",
        text="To use your power, tap your part and roll a die. The big number is your target: that or more works.",
        commands=(Use,),
        cue=_asking(0, "tap, then roll"),
        done=_was_rolled,
    ),
    Lesson[State](
        title="Miss",
        text=f"Now somebody else. This time, whatever falls counts as a {MISS}, which is under the target.",
        commands=(Use,),
        ready=_idle,
        cue=_asking(1, "you roll now"),
        done=_was_rolled,
        faces=(MISS,),
    ),
    Lesson[State](
        title="Force it",
        text="A miss can be forced into a success. The target then rises by as much as the roll fell short.",
        commands=(Force,),
        ready=_missed,
        cue=lambda state: Banner(f"{state.title(state.attempt_at('missed').part)}:", "force the miss", "worried"),
        done=lambda _, after: not after.attempt,
    ),
    Lesson[State](
        title="Save a friend",
        text="Pretend that a part at 4 forced a 1. That makes 7, and past 6 it burns out. A friend takes the extra "
        "point. Then its own player ends it: Settle on a phone, or a hold on their station.",
        commands=(Pledge, ClearPledges, Settle),
        ready=_overloaded,
        cue=_rescue,
        done=lambda _, after: bool(after.result and after.parts[after.result.part].online),
    ),
    Lesson[State](
        title="Pass a note",
        text="You cannot talk among yourselves. On a phone, scroll to your card and send one friend a note. "
        "With a paper card, tear off a piece, pass it, and tap the heart.",
        commands=(Note,),
        cue=lambda _: Banner("Pass a note,", "phone or paper", "curious"),
        done=lambda before, after: _scraps(after) < _scraps(before),
    ),
    Lesson[State](
        title="Burn a card",
        text="Burn what is left of your card to speak to everyone, as yourself, for a short while. Nobody may answer. "
        "On the robot, keep the heart down and hold your station.",
        commands=(Broadcast,),
        ready=_with_cards,
        cue=lambda _: Banner("To speak: hold", "heart + your part", "talking"),
        done=lambda before, after: _scraps(after) < _scraps(before),
    ),
)
