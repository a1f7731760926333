"""How fights begin and end, and the enemies in them."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import (
    CHEST,
    Ask,
    Command,
    Dice,
    Event,
    Id,
    Moment,
    Mood,
    Offer,
    Offers,
    Picker,
    Refusal,
    Rules,
    Step,
    count,
    shorten,
    slug,
)
from bodyparts.games.elbows import content, gear, making, pieces, turns
from bodyparts.games.elbows.anatomy import PIECES, joint_of
from bodyparts.games.elbows.setup import MOST_ENEMIES, Build
from bodyparts.games.elbows.state import Item, State, Team, whole

rules = Rules[State]()

RANDOM = "random"
VERDICTS: dict[Team | None, str] = {"toa": "The Toa won", "enemies": "The enemies won", None: "The fight is over"}
# A name of this length still has room for a number.
_LONGEST_STEM = 37


def bestiary(state: State) -> dict[str, Build]:
    builds = (*content.ENEMIES, *state.content.enemies)
    return {slug(build.name) or f"kind-{n}": build for n, build in enumerate(builds, 1)}


def joined(state: State, builds: Iterable[Build]) -> State:
    """With more enemies, each under a name of its own."""
    for build in builds:
        key = next(key for n in range(1, MOST_ENEMIES + 1) if (key := f"enemy-{n}") not in state.fighters)
        taken = {fighter.name for fighter in state.fighters.values()}
        stem = shorten(build.name, _LONGEST_STEM) if len(build.name) > _LONGEST_STEM else build.name
        names = (build.name, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
        state = state.with_fighter(key, whole(replace(build, name=next(n for n in names if n not in taken))))
    return state


def without(state: State, keys: Iterable[str]) -> State:
    gone = set(keys)
    return replace(
        state,
        players={key: name for key, name in state.players.items() if key not in gone},
        fighters={key: fighter for key, fighter in state.fighters.items() if key not in gone},
        dropped={key: replace(each, owner="") if each.owner in gone else each for key, each in state.dropped.items()},
        acted=tuple(key for key in state.acted if key not in gone),
        called="" if state.called in gone else state.called,
        news={key: deed for key, deed in state.news.items() if key not in gone},
    )


def _stranger(state: State, dice: Dice) -> Build:
    build = making.rolled(state, (), dice)
    return replace(build, name=f"Dark {build.name}")


def room(state: State) -> int:
    return MOST_ENEMIES - len(state.standing("enemies"))


class AddEnemy(Command, frozen=True):
    """Call in enemies of a listed kind, or of a `random` build."""

    kind: Id
    count: Annotated[int, Meta(ge=1, le=MOST_ENEMIES, title="How many")] = 1


@rules.on(AddEnemy)
def add_enemy(state: State, command: AddEnemy, moment: Moment) -> Step[State]:
    state.require_idle()
    kinds = bestiary(state)
    if command.kind not in (*kinds, RANDOM):
        raise Refusal(f"There is no enemy '{command.kind}'. Choose from {', '.join(kinds)} or {RANDOM}.")
    if command.count > room(state):
        raise Refusal(f"A fight holds {MOST_ENEMIES} enemies, so there is room for {room(state)} more.")
    fallen = [key for key, enemy in state.enemies().items() if enemy.defeated]
    cleared = fallen[: max(0, len(state.enemies()) + command.count - MOST_ENEMIES)]
    instead = f", in place of {', '.join(state.fighters[key].name for key in cleared)}" if cleared else ""
    state = without(state, cleared)
    after = joined(state, (kinds.get(command.kind) or _stranger(state, moment.dice) for _ in range(command.count)))
    names = ", ".join(enemy.name for key, enemy in after.fighters.items() if key not in state.fighters)
    return Step(after, f"{names} arrived{instead}", (Event("enemy", mood="worried"),))


class Defeat(Command, frozen=True):
    """Take a fighter out of the fight, or bring one back."""

    fighter: Id
    defeated: bool = True


@rules.on(Defeat)
def defeat(state: State, command: Defeat) -> Step[State]:
    fighter = state.built(command.fighter)
    turns.require_fight(state)
    after = state.with_fighter(command.fighter, replace(fighter, defeated=command.defeated))
    if not command.defeated:
        return Step(after, f"{fighter.name} is back in the fight")
    mood: Mood = "hurt" if command.fighter in state.players else "proud"
    return decided(after, f"{fighter.name} is defeated", turns.event(state, "defeat", command.fighter, mood))


def is_last(state: State, key: str) -> bool:
    """Whether the fight would end without this fighter."""
    is_toa = key in state.players
    allies = (each for other, each in state.fighters.items() if other != key and (other in state.players) == is_toa)
    return bool(state.round) and state.fighters[key].active and not any(each.active for each in allies)


def settled(state: State) -> State:
    """After someone has left the fight: it goes on, or the side that still stands has won."""
    if not state.round or (state.standing("toa") and state.standing("enemies")):
        return turns.moved_on(state)
    return _ended(state, "toa" if state.standing("toa") else "enemies")


def ending(before: State, after: State) -> tuple[Event, ...]:
    """The event of a fight that has just been decided, if it has."""
    if after.round or not before.round:
        return ()
    return (Event("fight-over", mood="proud" if after.winner == "toa" else "dizzy"),)


def decided(state: State, label: str, events: tuple[Event, ...] = ()) -> Step[State]:
    after = settled(state)
    over = ending(state, after)
    return Step(after, f"{label}. {VERDICTS[after.winner]}" if over else label, over or events)


class EndFight(Command, frozen=True):
    """Stop the fight with no winner."""


@rules.on(EndFight)
def end_fight(state: State, _: EndFight) -> Step[State]:
    turns.require_fight(state)
    return Step(_ended(state, None), VERDICTS[None], (Event("fight-over"),))


def _ended(state: State, winner: Team | None) -> State:
    for key, fighter in state.fighters.items():
        state = state.with_fighter(key, replace(fighter, fired=None))
        if key in state.players:
            state = state.with_fighter(key, replace(state.fighters[key], defeated=False))
            state = regrouped(state, key) if state.house.regroup else state
        elif fighter.defeated:
            state = state.with_fighter(key, replace(state.fighters[key], items={}))
            for item in fighter.carried().values():
                state = state.with_dropped(item)
    lying = {} if state.house.regroup else state.projectiles
    away = {key: replace(each, character=replace(each.character, defeated=False)) for key, each in state.away.items()}
    state = replace(state, winner=winner, projectiles=lying, away=away)
    return replace(state, round=0, phase=1, team="toa", acted=(), called="", news={})


def regrouped(state: State, key: str) -> State:
    """With all back on that can go back, its own gear in hand, and every weapon loaded."""
    fighter, dropped = state.fighters[key], dict(state.dropped)
    for piece in PIECES:
        if piece in fighter.off and not pieces.obstacle(fighter, piece):
            fighter = pieces.mended(fighter, piece)
    for thing, each in state.dropped.items():
        if each.owner == key and fighter.active and (slot := fighter.room_for(each.item.gear)):
            fighter = fighter.holding(slot, dropped.pop(thing).item)
    loaded = {slot: Item(item.gear, gear.SHOTS[item.gear.kind]) for slot, item in fighter.items.items()}
    return replace(state.with_fighter(key, replace(fighter, items=loaded)), dropped=dropped)


def _moving_on(state: State) -> tuple[State, str]:
    """The state as a new fight finds it, and in words what stays behind on the old ground."""
    for key, fighter in state.fighters.items():
        if state.house.regroup if key in state.players else fighter.active:
            state = regrouped(state, key)
    # A Toa with a snapped arm keeps its gear for when it has a hand again.
    toa = {*state.players, *state.away}
    along = {
        thing: replace(each, kept=False) for thing, each in state.dropped.items() if each.kept or each.owner in toa
    }
    left = Counter(gear.title(each.item.gear) for thing, each in state.dropped.items() if thing not in along)
    names = [name if n == 1 else f"{name} ({n})" for name, n in left.items()]
    names += [count(n, f"{kind} shot") for kind, n in state.projectiles.items()]
    wanted = {joint for key in state.players for joint in pieces.wanted_joints(state.fighters[key])}
    loose = {joint_of(piece) for key, piece in pieces.loose_joints(state) if key not in toa} if wanted else set()
    names += [f"a loose {joint} joint" for joint in sorted(wanted & loose)]
    return replace(state, dropped=along, projectiles={}), f"Left behind: {', '.join(names)}" if names else ""


class StartFight(Command, frozen=True):
    """Begin round 1. If no enemy stands, the last ones come again, rebuilt."""


@rules.on(StartFight)
def start_fight(state: State, _: StartFight, moment: Moment) -> Step[State]:
    if state.round:
        raise Refusal("A fight is already on.")
    if not (toa := state.standing("toa")):
        raise Refusal("Nobody has built a Toa yet.")
    state, left = _moving_on(state)
    if state.standing("enemies"):
        state = without(state, [key for key, enemy in state.enemies().items() if enemy.defeated])
    else:
        again = [enemy.build for enemy in state.enemies().values()]
        builds = again or [_stranger(state, moment.dice) for _ in range((len(toa) + 1) // 2)]
        state = joined(without(state, state.enemies()), builds)
    after = replace(state, round=1, phase=1, team="toa", winner=None)
    label = f"A fight begins against {', '.join(enemy.name for enemy in after.enemies().values())}"
    return Step(after, f"{label}. {left}" if left else label, (Event("fight", mood="strained"),))


@rules.offers
def offers(state: State) -> Offers:
    if state.attack:
        return
    if state.round:
        yield from _defeats(state)
        cost, regroup = "The Toa regroup" if state.house.regroup else None, state.house.regroup
        yield Offer("End the fight", EndFight(), cost=cost, warning="Nobody wins.", house=regroup, tone="risky")
    elif state.standing("toa"):
        cost = None if state.standing("enemies") else "Same enemies" if state.enemies() else "Random enemies"
        start = Offer("Start a fight", StartFight(), cost=cost, gesture="tap", stations=[CHEST], hint="fight")
        left = _moving_on(state)[1]
        yield start.but(warning=f"{left}.", tone="risky") if left else start.but(tone="good")
    if free := room(state):
        kinds = {key: build.name for key, build in bestiary(state).items()} | {RANDOM: "A random build"}
        ask = [Ask("count", max=free)]
        yield Picker("Add enemies", "kind", [Offer(name, AddEnemy(key), ask) for key, name in kinds.items()])


def _defeats(state: State) -> Offers:
    standing = []
    for side in (state.standing("enemies"), state.standing("toa")):
        for key in side:
            name = state.fighters[key].name + " (ends the fight)" * (len(side) == 1)
            standing.append(Offer(name, Defeat(key)))
            if state.fighters[key].helpless():
                yield Offer(f"Defeat {name}", Defeat(key), cost="Helpless", subject=key)
    yield Picker("Call a defeat", "fighter", standing)
    fallen = [Offer(fighter.name, Defeat(key, False)) for key, fighter in state.fighters.items() if fighter.defeated]
    yield Picker("Bring a fighter back", "fighter", fallen)
