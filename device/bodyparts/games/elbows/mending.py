"""Putting a piece back, and picking things up. In a fight each takes the turn, and between fights none."""

from functools import partial

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Id, Offer, Offers, Refusal, Rules, Step, count
from bodyparts.games.elbows import chances, gear, ground, making, pieces, turns
from bodyparts.games.elbows.anatomy import Piece, joint_of, words
from bodyparts.games.elbows.setup import Articulation
from bodyparts.games.elbows.state import MOST_DROPPED, MOST_SPARES, Fighter, Slot, State, counted

rules = Rules[State]()


class PutBack(Command, frozen=True):
    """Snap a fallen piece on again."""

    fighter: Id
    piece: Piece


@rules.on(PutBack, by=turns.its_fighter)
def put_back(state: State, command: PutBack) -> Step[State]:
    fighter, piece = turns.actor(state, command.fighter, in_peace=True), command.piece
    if fighter.has(piece):
        raise Refusal(f"{fighter.name}'s {words(piece)} is on.")
    if why := pieces.obstacle(fighter, piece):
        raise Refusal(f"{fighter.name}'s {words(piece)} cannot go back yet: {why}.")
    turns.require_phase(state, pieces.phases(fighter, piece), f"{fighter.name}'s {words(piece)} goes back")
    state = state.with_fighter(command.fighter, pieces.mended(fighter, piece))
    shown, label = f"{joint_of(piece).capitalize()} back on", f"put the {words(piece)} back"
    return turns.done(state, command.fighter, shown, label, "mend", "happy")


def _unfilled(fighter: Fighter, kind: str) -> Slot | None:
    """The emptiest weapon that takes that projectile."""
    slots = [s for s, item in fighter.carried().items() if item.gear.kind == kind and item.shots < gear.SHOTS[kind]]
    return min(slots, key=lambda slot: fighter.items[slot].shots, default=None)


def within_reach(state: State, key: str) -> dict[str, str]:
    """What is worth picking up, by its id."""
    fighter = state.fighters[key]
    things = ground.takeable(state, fighter)
    things |= {kind: f"{kind} shot" for kind in state.projectiles if _unfilled(fighter, kind)}
    if wanted := pieces.wanted_joints(fighter):
        offered = set()
        for whose, piece in pieces.loose_joints(state):
            if (joint := joint_of(piece)) in wanted and (whose, joint) not in offered:
                offered.add((whose, joint))
                things[f"{whose}-{piece}"] = f"{state.fighters[whose].name}'s {joint} joint"
    return things


def at_hand(state: State, key: str) -> list[str]:
    """Of what is within reach, the shots, and the gear that the fighter lost itself."""
    fighter = state.fighters[key]
    own = [thing for thing, each in state.dropped.items() if each.owner == key and fighter.room_for(each.item.gear)]
    return own + [kind for kind in state.projectiles if _unfilled(fighter, kind)]


class PickUp(Command, frozen=True):
    """Take a projectile (`sphere`), dropped gear (`gear-1`) or a loose joint (`enemy-1-left-knee`)."""

    fighter: Id
    thing: Id


@rules.on(PickUp, by=turns.its_fighter)
def pick_up(state: State, command: PickUp) -> Step[State]:
    key, thing = command.fighter, command.thing
    fighter = turns.actor(state, key, in_peace=True)
    joints = {f"{whose}-{piece}": (whose, piece) for whose, piece in pieces.loose_joints(state)}
    if thing in state.dropped:
        name = gear.title(state.dropped[thing].item.gear)
        state, shown = ground.taken(state, key, thing), f"Took {name}"
    elif thing in state.projectiles:
        name, shown = f"a {thing} shot", "Reloaded"
        if not (slot := _unfilled(fighter, thing)):
            raise Refusal(f"{fighter.name} carries no weapon with room for {name}.")
        loaded = replace(fighter.items[slot], shots=fighter.items[slot].shots + 1)
        state = state.with_fighter(key, fighter.holding(slot, loaded))
        state = state.with_projectiles(thing, state.projectiles[thing] - 1)
    elif thing in joints:
        whose, piece = joints[thing]
        name = f"{state.fighters[whose].name}'s {joint_of(piece)} joint"
        state, shown = _salvaged(state, key, whose, piece), "Took a joint"
    else:
        near = ", ".join(within_reach(state, key)) or "nothing"
        raise Refusal(f"No '{thing}' lies on the ground. {fighter.name} could use: {near}.")
    return turns.done(state, key, shown, f"picked up {name}", "pick-up")


def _salvaged(state: State, key: str, whose: str, piece: Piece) -> State:
    # Its owner is left without that joint, just as if it had snapped.
    state = pieces.knock_off(state, whose, piece, breaks=True)
    fighter, joint = state.fighters[key], joint_of(piece)
    if (spares := fighter.spares.get(joint, 0) + 1) > MOST_SPARES:
        raise Refusal(f"{fighter.name} cannot carry more than {MOST_SPARES} {joint} joints.")
    return state.with_fighter(key, replace(fighter, spares=counted(fighter.spares, joint, spares)))


class Drop(Command, frozen=True):
    """Put something down to free a hand. It takes no turn."""

    fighter: Id
    slot: Slot


@rules.on(Drop, by=turns.its_fighter)
def drop(state: State, command: Drop) -> Step[State]:
    fighter = turns.actor(state, command.fighter, in_peace=True)
    item = fighter.item(command.slot)
    after = ground.laid(state.with_fighter(command.fighter, fighter.holding(command.slot, None)), item)
    return Step(after, f"{fighter.name} put down {gear.title(item.gear)}")


class Rebuild(Command, frozen=True):
    """Change articulation between fights."""

    fighter: Id
    articulation: Articulation


@rules.on(Rebuild, by=turns.its_fighter)
def rebuild(state: State, command: Rebuild) -> Step[State]:
    fighter = state.built(command.fighter)
    if state.round:
        raise Refusal("Rebuilding has to wait until the fight is over.")
    rebuilt = replace(fighter, build=replace(fighter.build, articulation=command.articulation))
    label = f"rebuilt with {command.articulation} articulation"
    return turns.done(state.with_fighter(command.fighter, rebuilt), command.fighter, "Rebuilt", label, "mend", "happy")


@rules.offers
def offers(state: State) -> Offers:
    for actor in turns.actors(state):
        if not state.round:
            yield _offer_rebuild(actor)
        yield from _offer_mending(state, actor)


def _offer_rebuild(actor: turns.Actor) -> Offer:
    build = actor.fighter.build
    others = [each for each in making.ARTICULATIONS if each != build.articulation]
    labels = {each: f"{each.capitalize()}. {chances.trade_off(build.frame, each)}" for each in others}
    command, ask = Rebuild(actor.key, others[0]), [Ask("articulation", options=labels)]
    return actor.offer("rebuild", command, "rebuild", f"Now {build.articulation}", ask, gesture="tap", group="Mend")


def _offer_mending(state: State, actor: turns.Actor) -> Offers:
    key, fighter = actor.key, actor.fighter
    # Between fights, mending is the action and so takes the tap.
    offer = actor.offer if state.round else partial(actor.offer, gesture="tap", group="Mend")
    cost = f"With {count(fighter.steps()[1], 'step')}" if state.round else None
    for piece in pieces.mendable(state, fighter):
        price = "Uses a spare" if piece in fighter.broken else cost
        yield offer(f"put the {words(piece)} back", PutBack(key, piece), f"{words(piece)} on", price)
    # Whether a thing has an offer of its own never depends on what else lies there, so no bystander changes one.
    things = within_reach(state, key)
    for thing in at_hand(state, key):
        name = things.pop(thing)
        yield offer(f"pick up {name}", PickUp(key, thing), f"get {name}", cost)
    if things:
        ask = [Ask("thing", "Pick up what?", options=things)]
        yield offer("pick something up", PickUp(key, next(iter(things))), "pick up", cost, ask)
    if fighter.items and len(ground.takeable(state, fighter)) < len(state.dropped) < MOST_DROPPED:
        held = {slot: gear.title(item.gear) for slot, item in fighter.carried().items()}
        ask = [Ask("slot", "Put down what?", options=held)]
        yield offer("free a hand", Drop(key, next(iter(held))), "put down", "Takes no turn", ask)
