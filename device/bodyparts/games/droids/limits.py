"""What a state must keep to, after an import or a change of house rule."""

from msgspec.structs import replace

from bodyparts.gamekit import Refusal
from bodyparts.games.droids.crew import SEATS
from bodyparts.games.droids.parts import CONDITIONS, SCORES, Part
from bodyparts.games.droids.rolls import DAMAGE, DEFENCES, SAVE_DIE
from bodyparts.games.droids.salvage import HEAP
from bodyparts.games.droids.setup import HIGHEST_SCORE, HIGHEST_TOTAL
from bodyparts.games.droids.state import LAST_WEEK, Attempt, Droid, State


def within_house_rules(state: State) -> State:
    """Refuses a rule that would cost a part, and gives each special the effect that it has from now on."""
    _check_room(state)

    def admitted(droid: Droid) -> Droid:
        parts = {slot: state.admit(part) for slot, part in droid.parts.items()}
        return replace(droid, parts=parts, spares=tuple(map(state.admit, droid.spares)))

    return replace(
        state,
        players={key: replace(each, droid=admitted(each.droid)) for key, each in state.players.items()},
        away={key: replace(each, character=admitted(each.character)) for key, each in state.away.items()},
        heap=tuple(map(state.admit, state.heap)),
    )


def _check_room(state: State) -> None:
    room = state.house.spares if state.house.salvage else 0
    for droid in state.all_droids().values():
        if len(droid.spares) > room:
            raise Refusal(f"{droid.name} has more spares than the {room} that this allows. Drop or give some first.")
    if len(state.heap) > (HEAP if state.house.salvage else 0):
        raise Refusal("The heap has more parts than this allows. Leave it behind first.")


def check(state: State) -> None:
    if not state.players or not state.all_droids().keys() <= set(SEATS) or state.players.keys() & state.away.keys():
        raise Refusal("The table needs a player, and each player a seat of their own from player-1 to player-6.")
    if not 1 <= state.week <= LAST_WEEK:
        raise Refusal(f"The week must be from 1 to {LAST_WEEK}.")
    _check_room(state)
    for droid in state.all_droids().values():
        _check_droid(droid)
    for part in state.heap:
        _check_part(part)
    for result in filter(None, (state.result, *state.earlier.values())):
        if result.die not in CONDITIONS or not 1 <= result.face <= result.die:
            raise Refusal(f"No d{result.die} at this table shows {result.face}.")
    if state.attempt and not _is_possible(state.attempt, droid := state.droid(state.attempt.player)):
        raise Refusal(f"The roll for {droid.name} lacks its die, its face or a working part.")


def _check_droid(droid: Droid) -> None:
    if (droid.own or not droid.building) and not all(1 <= droid.own.get(key, 0) <= HIGHEST_SCORE for key in SCORES):
        raise Refusal(f"{droid.name} needs BODY, MIND, SPARK and HP, each from 1 to {HIGHEST_SCORE}.")
    if not all(0 <= points <= HIGHEST_TOTAL for points in droid.lost.values()):
        raise Refusal(f"What {droid.name} has lost of a score must be from 0 to {HIGHEST_TOTAL}.")
    if any(part.slot != slot for slot, part in droid.parts.items()):
        raise Refusal(f"{droid.name} has a part in the wrong slot.")
    for part in (*droid.parts.values(), *droid.spares):
        _check_part(part)


def _check_part(part: Part) -> None:
    if part.die not in CONDITIONS or not 0 <= part.size <= 9:
        raise Refusal(f"{part.name} needs a condition from d4 to Scrap, and a mod from 0 to 9.")


def _is_possible(attempt: Attempt, droid: Droid) -> bool:
    if droid.building:
        return False
    if attempt.stage in (*DEFENCES, "strike"):
        return attempt.die in DAMAGE.values() and not attempt.slot
    if attempt.stage == "save":
        return not attempt.slot
    part = droid.parts.get(attempt.slot) if attempt.slot else None
    return 1 <= attempt.face <= SAVE_DIE and (attempt.stage == "failed" or bool(part and not part.scrap))
