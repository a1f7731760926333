"""The recap: rounds for chapters, one sentence for an attack, and missing pieces as wear."""

from collections.abc import Sequence

from bodyparts.gamekit import Award, Cancel, Chronicle, Command, Deed, Gauge, Luck, Roll, count
from bodyparts.games.elbows import actions, attack, building, chances, gear, mending, quick, roster, turns
from bodyparts.games.elbows.anatomy import PIECES, words
from bodyparts.games.elbows.state import Fighter, OpenAttack, State

STRUCK = Award("struck", "Demolition expert", "Knocked off {}", "piece")
LOST = Award("lost", "Some assembly required", "Lost {}", "piece")
MENDED = Award("mended", "Good as new", "Put {} back on", "piece")

# The picture is full at this many missing pieces, and out of action only at defeat.
BATTERED = 6

_UNTOLD = (Cancel, actions.Move, turns.Next, turns.Call, building.Choose, building.StepBack, roster.Rename)


class Rounds(Chronicle[State]):
    awards = (STRUCK, LOST, MENDED)

    def chapter(self, state: State) -> str:
        return f"Round {state.round}" if state.round else ""

    def attempt(self, state: State) -> object:
        return state.attack

    def luck(self, state: State, faces: Sequence[int]) -> Luck | None:
        if not (blow := state.attack) or blow.stage != "rolling":
            return None
        kinds = [state.fighters[blow.fighter].items[slot].gear.kind for slot in blow.slots]
        rolled = OpenAttack(blow.fighter, blow.target, blow.slots, "choosing", tuple(faces))
        hit = any(outcome.falls for outcome in attack.outcomes(state, rolled))
        return Luck(chances.to_hit(kinds, state.fighters[blow.target]), hit)

    def deed(self, before: State, command: Command, after: State) -> Deed | None:
        if isinstance(command, _UNTOLD):
            return None
        if isinstance(command, mending.PutBack):
            return Deed(earned=[(MENDED, command.fighter, 1)])
        if not isinstance(command, Roll | attack.Pick | quick.RunEnemies):
            return super().deed(before, command, after)
        earned = []
        # The roll for a head's direction repeats the blow that took it off.
        for blow in () if before.attack and before.attack.stage == "head" else after.deeds:
            if blow.pieces and blow.target:
                earned += [(STRUCK, blow.fighter, len(blow.pieces)), (LOST, blow.target, len(blow.pieces))]
        if not before.attack or after.attack:
            return Deed(tone="danger" if earned else "plain", earned=earned)
        line, hit = _told(before, before.attack, after)
        return Deed(
            line, "plain" if not hit else "danger" if before.attack.target in before.players else "good", earned
        )

    def gauges(self, state: State) -> Sequence[Gauge]:
        return [_gauge(key, state.fighters[key]) for key in state.players if state.fighters[key].draft is None]

    def role(self, state: State, player: str) -> str:
        toa = state.fighters[player]
        if toa.draft is not None:
            return "Still building a Toa"
        arms = ", ".join(dict.fromkeys(gear.title(each) for each in toa.build.gear))
        return ". ".join(filter(None, (f"{toa.name}, Toa of {toa.build.element}".removesuffix(" of "), arms)))

    def standing(self, state: State) -> Sequence[str]:
        foes = ", ".join(state.fighters[key].name for key in state.standing("enemies"))
        verdicts = {"toa": "The Toa won their last fight.", "enemies": "The Toa lost their last fight."}
        fight = verdicts[state.winner] if state.winner else "No fight is on."
        toa = [state.fighters[key] for key in state.players]
        hurt = [f"{each.name} is missing: {', '.join(map(words, each.off))}." for each in toa if each.off]
        return [f"It is round {state.round}, against {foes}." if state.round else fight, *hurt]


def _gauge(key: str, toa: Fighter) -> Gauge:
    missing = sum(not toa.has(piece) for piece in PIECES) if toa.off else 0
    if toa.defeated:
        return Gauge(key, toa.name, BATTERED + 1, BATTERED + 1, "defeated")
    reading = f"{count(missing, 'piece')} off" if missing else "whole"
    return Gauge(key, toa.name, min(missing, BATTERED), BATTERED + 1, reading)


def _told(before: State, blow: OpenAttack, after: State) -> tuple[str, bool]:
    """The attack in a sentence, and whether it hit."""
    name, target, now = before.fighters[blow.fighter].name, before.fighters[blow.target], after.fighters[blow.target]
    if blow.stage == "head":
        return f"{name} knocked off {target.name}'s head, which landed facing {now.facing}.", True
    if not (fallen := next((each.pieces for each in reversed(after.deeds) if each.target == blow.target), ())):
        return f"{name} missed {target.name}.", False
    verb = "snapped" if target.build.frame == "sturdy" else "knocked off"
    return f"{name} {verb} {target.name}'s {attack.named(fallen)}.", True
