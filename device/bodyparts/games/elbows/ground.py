"""The gear that lies on the ground, and the GM's say over who carries what."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Id, Offer, Offers, Picker, Refusal, Rules, Step
from bodyparts.games.elbows import gear
from bodyparts.games.elbows.setup import Gear, Kind, Words
from bodyparts.games.elbows.state import MOST_DROPPED, Fighter, Item, Slot, State

rules = Rules[State]()


def takeable(state: State, fighter: Fighter) -> dict[str, str]:
    """The name of each dropped thing that the fighter has room for, by its id."""
    lying = {thing: each.item.gear for thing, each in state.dropped.items()}
    sorts = {(each.kind, each.shooting_tool): each for each in lying.values()}
    fits = {sort for sort, each in sorts.items() if fighter.room_for(each)}
    return {thing: gear.title(each) for thing, each in lying.items() if (each.kind, each.shooting_tool) in fits}


def taken(state: State, key: str, thing: str) -> State:
    fighter, item = state.fighters[key], state.dropped[thing].item
    if not (slot := fighter.room_for(item.gear)):
        why = gear.too_much([item.gear, *(each.gear for each in fighter.items.values())]) or "no hand is free"
        raise Refusal(f"{fighter.name} cannot take {gear.title(item.gear)}: {why}.")
    rest = {other: each for other, each in state.dropped.items() if other != thing}
    return replace(state.with_fighter(key, fighter.holding(slot, item)), dropped=rest)


def laid(state: State, item: Item) -> State:
    """With something put down on purpose."""
    if len(state.dropped) >= MOST_DROPPED:
        raise Refusal(f"There is no room for {gear.title(item.gear)}: the ground holds {MOST_DROPPED} pieces of gear.")
    return state.with_dropped(item, kept=not state.round)


def swept(before: State, step: Step[State]) -> Step[State]:
    """A blow cannot be refused, so on a full ground what it knocks loose displaces the oldest unclaimed gear."""
    dropped = step.state.dropped
    # An older save may hold more, and keeps that many.
    if (excess := len(dropped) - max(MOST_DROPPED, len(before.dropped))) <= 0:
        return step
    lost = sorted(dropped, key=lambda thing: (dropped[thing].owner != "", dropped[thing].kept))[:excess]
    after = replace(step.state, dropped={thing: each for thing, each in dropped.items() if thing not in lost})
    names = ", ".join(gear.title(dropped[thing].item.gear) for thing in lost)
    return replace(step, state=after, label=f"{step.label}. Lost in the clutter: {names}")


class HandBack(Command, frozen=True):
    """Put gear from the ground into a fighter's hand. It takes no turn."""

    fighter: Id
    thing: Id


@rules.on(HandBack)
def hand_back(state: State, command: HandBack) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    if command.thing not in state.dropped:
        raise Refusal(f"No '{command.thing}' lies on the ground. There is: {', '.join(state.dropped) or 'no gear'}.")
    name = gear.title(state.dropped[command.thing].item.gear)
    return Step(taken(state, command.fighter, command.thing), f"{fighter.name} was handed {name}")


class Give(Command, frozen=True):
    """Hand a fighter new gear. With no room for it, it lands on the ground."""

    fighter: Id
    kind: Kind
    name: Words = ""
    power: Words = ""
    moves: Annotated[bool, Meta(title="Gives movement")] = False
    shooting_tool: bool = False


@rules.on(Give)
def give(state: State, command: Give) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    new = Gear(command.kind, command.name, command.power, command.moves, command.shooting_tool)
    gear.check_gear(new)
    item = Item(new, gear.SHOTS[new.kind])
    if slot := fighter.room_for(new):
        after = state.with_fighter(command.fighter, fighter.holding(slot, item))
        return Step(after, f"{fighter.name} got {gear.title(new)}")
    return Step(laid(state, item), f"{gear.title(new)} lies at {fighter.name}'s feet")


class TakeAway(Command, frozen=True):
    """Take what a fighter carries in a slot out of the game."""

    fighter: Id
    slot: Slot


@rules.on(TakeAway)
def take_away(state: State, command: TakeAway) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    label = f"{fighter.name} lost {gear.title(fighter.item(command.slot).gear)}"
    return Step(state.with_fighter(command.fighter, fighter.holding(command.slot, None)), label)


@rules.edits
def edits(state: State) -> Offers:
    group, fighters = "Gear", state.editable()
    yield Picker("Hand gear back", "fighter", _handing_back(state), group=group)
    if takers := {key: each.name for key, each in fighters.items() if len(state.dropped) < MOST_DROPPED}:
        first, whom = next(iter(takers)), Ask("fighter", "To whom?", options=takers)
        ask = [Ask("name", min=1), Ask("power", "Second function"), Ask("moves"), whom]
        yield Offer("Give a tool", Give(first, "tool"), ask, group=group)
        ask = [Ask("kind", "Weapon", options=gear.WEAPONS), Ask("name"), Ask("shooting_tool"), whom]
        yield Offer("Give a weapon", Give(first, "sphere"), ask, group=group)
        spellbound = {kind: name for kind, name in gear.WEAPONS.items() if kind in gear.SPELLBOUND}
        ask = [Ask("kind", "Weapon", options=spellbound), Ask("power", "Its spell", min=1), whom]
        yield Offer("Give a spell", Give(first, "spinner"), ask, group=group)
    carriers = [Picker(each.name, Ask("slot", "Gear"), _taking_away(key, each)) for key, each in fighters.items()]
    yield Picker("Take gear away", "fighter", carriers, group=group, tone="danger")


def _handing_back(state: State) -> Offers:
    for key, fighter in state.editable().items() if state.dropped else ():
        if things := takeable(state, fighter):
            own = min(things, key=lambda thing: state.dropped[thing].owner != key)
            yield Offer(fighter.name, HandBack(key, own), [Ask("thing", "Gear", options=things)])


def _taking_away(key: str, fighter: Fighter) -> Offers:
    for slot, item in fighter.carried().items():
        name = gear.title(item.gear)
        yield Offer(name, TakeAway(key, slot), warning=f"{fighter.name} loses {name} for good.")
