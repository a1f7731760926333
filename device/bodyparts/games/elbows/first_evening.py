"""A first evening as Toa: the rules in brief, and a practice with the ready-made team."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Banner, FirstEvening, Guest, Lesson, Tip
from bodyparts.games.elbows import pieces
from bodyparts.games.elbows.attack import Attack, Pick
from bodyparts.games.elbows.content import ready_made
from bodyparts.games.elbows.mending import PutBack
from bodyparts.games.elbows.setup import PlayerSetup, Setup
from bodyparts.games.elbows.state import State

PUT_BACK = Tip(
    "Put it back on",
    "It takes a turn in its phase",
    "A fallen piece cannot be used. Putting it back takes your turn in its phase; a leg goes back in any.",
)
TWO_DICE = Tip(
    "Pick the result",
    "Higher is not always better",
    "With two weapons you roll twice and choose. Where both sides are still on, you also choose the side.",
)
HOW_TO_PLAY = (
    Tip(
        "No hit points",
        "Hits knock pieces off you",
        "You are masked, snap-together warriors. Nobody has hit points: a hit knocks a piece off.",
    ),
    Tip(
        "Three phases",
        "Shooting, then powers, tools",
        "Each round has three phases: shooting, powers and tools. In each, the Toa go first and then the enemies.",
    ),
    Tip(
        "Act or move",
        "One turn in each phase",
        "On your turn, take that phase's action and a short move, or else only move, and go further.",
    ),
    Tip(
        "Attack: a d20",
        "Even: the mask. Odd: a joint",
        "An even roll knocks off the mask, and its power with it. An odd one knocks off all that hangs from a joint.",
    ),
    TWO_DICE,
    PUT_BACK,
)
TIPS = {
    "building": Tip(
        "Build a Toa",
        "Answer a few questions",
        "Choose a frame, joints and gear, then an element, a mask and a name. Everyone can do it at once.",
    ),
    "choosing": TWO_DICE,
    "fallen": PUT_BACK,
}


def _unmasked(state: State) -> State:
    """In the second phase, where masks go back on."""
    toa = list(state.players)[1 % len(state.players)]
    return pieces.knock_off(replace(state, phase=2, team="toa", acted=()), toa, "mask", breaks=False)


def _bare_faced(state: State) -> str:
    return next((fighter.name for key in state.players if "mask" in (fighter := state.fighters[key]).off), "")


LESSONS = (
    Lesson[State](
        title="Shoot",
        text="Anyone with a weapon: pick an enemy and roll a d20. Even takes the mask, and odd a joint.",
        commands=(Attack, Pick),
        cue=lambda state: None if state.attack else Banner("Got a weapon?", "Tap to shoot", "curious"),
        done=lambda before, after: bool(before.attack and not after.attack and any(each.face for each in after.deeds)),
    ),
    Lesson[State](
        title="Put a piece back",
        text="Say that they shot back, and a mask fell. Its Toa spends a turn to put it on again.",
        commands=(PutBack,),
        ready=lambda state: state if _bare_faced(state) else _unmasked(state),
        cue=lambda state: Banner(f"{_bare_faced(state)}:", "put your mask on", "hurt"),
        done=lambda _, after: not _bare_faced(after),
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
        """Ready-made enemies are matched to the number of players."""
        stock = table.enemies == ready_made(len(table.players)).enemies
        enemies = ready_made(len(guests)).enemies if stock else table.enemies
        return replace(table, players=tuple(PlayerSetup(guest.name) for guest in guests), enemies=enemies)

    def practice_setup(self, table: Setup) -> Setup:
        return ready_made(len(table.players))

    def matters(self, state: State) -> Iterator[str]:
        toa = [state.fighters[key] for key in state.players]
        if state.attack and state.attack.stage == "choosing":
            yield "choosing"
        if any(fighter.off for fighter in toa):
            yield "fallen"
        if any(fighter.draft is not None for fighter in toa):
            yield "building"
