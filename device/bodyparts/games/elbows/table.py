"""From a table file to a state and back, and what a state from outside has to satisfy."""

from collections.abc import Iterator

from msgspec.structs import replace

from bodyparts.gamekit import Refusal, checking
from bodyparts.games.elbows import gear, making
from bodyparts.games.elbows.anatomy import D20
from bodyparts.games.elbows.fights import joined, regrouped
from bodyparts.games.elbows.setup import MOST_ENEMIES, MOST_PLAYERS, Build, PlayerSetup, Setup
from bodyparts.games.elbows.state import LAST_ROUND, PHASES, Fighter, OpenAttack, State, whole

_SEATS = {f"player-{n}" for n in range(1, MOST_PLAYERS + 1)}
_ENEMIES = {f"enemy-{n}" for n in range(1, MOST_ENEMIES + 1)}


def start(setup: Setup) -> State:
    builds = [
        *((("players", n, "toa"), player.toa) for n, player in enumerate(setup.players) if player.toa),
        *((("enemies", n), build) for n, build in enumerate(setup.enemies)),
        *((("content", "enemies", n), build) for n, build in enumerate(setup.content.enemies)),
    ]
    for path, build in builds:
        with checking(*path):
            gear.check_build(build)
    for n, tool in enumerate(setup.content.tools):
        with checking("content", "tools", n):
            gear.check_gear(tool)
            if tool.kind != "tool":
                raise Refusal(f"{gear.title(tool)} is listed among the tools, so its kind must be 'tool'.")
    seats = {f"player-{n}": player for n, player in enumerate(setup.players, 1)}
    toa = {key: whole(seat.toa) if seat.toa else Fighter(making.BLANK, draft=()) for key, seat in seats.items()}
    state = State({key: seat.name for key, seat in seats.items()}, toa, setup.options, setup.house, setup.content)
    ready = bool(setup.enemies) and all(seat.toa for seat in setup.players)
    return replace(joined(state, setup.enemies), round=int(ready))


def setup_of(state: State) -> Setup:
    def toa(key: str) -> Build | None:
        fighter = state.fighters[key]
        if fighter.draft is not None:
            return None
        healed = state.with_fighter(key, replace(fighter, off=(), broken=()))
        carried = tuple(item.gear for item in regrouped(healed, key).fighters[key].carried().values())
        if sorted(map(repr, carried)) == sorted(map(repr, fighter.build.gear)):
            return fighter.build
        return replace(fighter.build, gear=carried, picked_up=not gear.loadout(carried))

    return Setup(
        players=tuple(PlayerSetup(name, toa(key)) for key, name in state.players.items()),
        enemies=tuple(enemy.build for enemy in state.enemies().values()),
        options=state.options,
        house=state.house,
        content=state.content,
    )


def describe(state: State) -> Iterator[str]:
    placed = state.stations()
    for key, fighter in state.fighters.items():
        where = f"Station {placed[key]}" if key in placed else "No station"
        held = ", ".join(f"{gear.title(item.gear)} ({slot})" for slot, item in fighter.carried().items())
        what = f"{fighter.name}, with {held or 'no gear'}" if fighter.draft is None else "a Toa still to build"
        yield f"{where}: {what}, played by {state.players.get(key, 'the GM')}"


def check(state: State) -> None:
    seated = state.players.keys()
    if not seated or not seated <= state.fighters.keys() & _SEATS or not state.away.keys() <= _SEATS - seated:
        raise Refusal("There must be a player, and each needs a Toa and a seat of their own.")
    if not state.enemies().keys() <= _ENEMIES or any(each.draft is not None for each in state.enemies().values()):
        raise Refusal(f"The enemies must be built, and be enemy-1 to enemy-{MOST_ENEMIES}.")
    if state.phase not in PHASES or not 0 <= state.round <= LAST_ROUND:
        raise Refusal(f"There is no phase {state.phase} of round {state.round}.")
    if not state.projectiles.keys() <= gear.WEAPONS.keys() or any(n < 1 for n in state.projectiles.values()):
        raise Refusal("The shots on the ground are of no weapon, or fewer than one.")
    for fighter in (*state.fighters.values(), *(absent.character for absent in state.away.values())):
        _check_fighter(fighter)
    if state.attack:
        _check_attack(state, state.attack)


def _check_fighter(fighter: Fighter) -> None:
    if not set(fighter.broken) <= set(fighter.off) or any(n < 1 for n in fighter.spares.values()):
        raise Refusal(f"{fighter.name} has a snapped joint that is still on, or less than one of a spare.")
    if any(not 0 <= item.shots <= gear.SHOTS[item.gear.kind] for item in fighter.items.values()):
        raise Refusal(f"{fighter.name} has more shots than a weapon holds, or fewer than none.")
    if (draft := fighter.draft) is not None:
        fixed = all(each.answer in making.FIXED.get(each.question, [each.answer]) for each in draft)
        if not fixed or [each.question for each in draft] != making.questions(draft)[:-1][: len(draft)]:
            raise Refusal("A Toa that is being built has answers that do not fit its questions.")


def _check_attack(state: State, attack: OpenAttack) -> None:
    fighter, _ = state.built(attack.fighter), state.built(attack.target)
    if not attack.slots or len(attack.slots) > 2 or not set(attack.slots) <= fighter.items.keys():
        raise Refusal(f"{fighter.name}'s attack must use one or two things that it carries.")
    rolled = len(attack.faces) == len(attack.slots) and all(1 <= face <= D20 for face in attack.faces)
    if attack.stage != "rolling" and not rolled:
        raise Refusal(f"{fighter.name}'s attack needs a face from 1 to {D20} for each weapon.")
