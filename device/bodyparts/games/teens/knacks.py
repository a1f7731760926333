"""Knacks and traits, and dropping anything from a sheet."""

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Name, Offer, Offers, Picker, Refusal, Rules, Step, count
from bodyparts.games.teens import content
from bodyparts.games.teens.setup import BEST_KNACK, KNACKS, TRAITS, Bonus, Gift
from bodyparts.games.teens.state import State, Teen
from bodyparts.games.teens.steps import SHEETS, WHO, ForTeen, editable, its_maker, makers, one_of, sheet, written

rules = Rules[State]()


class SetKnack(ForTeen, frozen=True):
    """Take a knack, or change its bonus."""

    name: Name
    bonus: Bonus


@rules.on(SetKnack, by=its_maker)
def set_knack(state: State, command: SetKnack) -> Step[State]:
    before = sheet(state, command.player, "knacks")
    name = content.find(command.name, before.knacks) or state.new_thing(before, command.name, state.lists.knacks)
    teen = replace(before, knacks=before.knacks | {name: command.bonus})
    if not teen.ready and teen.points_left < 0:
        raise Refusal(f"{teen.title} has {count(before.points_left, 'knack point')} left. Lower or drop a knack.")
    if len(teen.knacks) > KNACKS:
        raise Refusal(f"A sheet holds {KNACKS} knacks. Drop one first.")
    return written(state, command.player, teen, f"{name} +{command.bonus}")


class AddTrait(ForTeen, frozen=True):
    name: Name


@rules.on(AddTrait, by=its_maker)
def add_trait(state: State, command: AddTrait) -> Step[State]:
    teen = sheet(state, command.player, "traits")
    if len(teen.traits) == TRAITS:
        raise Refusal(f"A teen has {TRAITS} traits. Drop one first.")
    name = state.new_thing(teen, command.name, state.lists.traits)
    return written(state, command.player, replace(teen, traits=(*teen.traits, name)), name)


class Drop(ForTeen, frozen=True):
    """Remove a knack, trait, power, second ability or gadget."""

    name: Gift


def _droppable(teen: Teen) -> tuple[str, ...]:
    picked = {"gifts": teen.powers, "knacks": tuple(teen.knacks), "traits": teen.traits}
    return teen.things if teen.ready else picked.get(teen.stage, ())


@rules.on(Drop, by=its_maker)
def drop(state: State, command: Drop) -> Step[State]:
    teen = sheet(state, command.player, "gifts", "knacks", "traits")
    if not (name := content.find(command.name, _droppable(teen))):
        raise Refusal(f"'{command.name}' cannot be dropped. These can: {', '.join(_droppable(teen)) or 'nothing'}.")
    return written(state, command.player, teen.without(name), f"no more {name}")


@rules.offers
def offers(state: State) -> Offers:
    lists = state.lists
    for player, teen, mine in makers(state, "knacks"):
        if most := min(BEST_KNACK, teen.points_left):
            names, bonus = teen.lacking(lists.knacks), [Ask("bonus", max=most)] * (most > 1)
            yield mine("Pick a knack", SetKnack(player, names[0], 1), [one_of("name", "Knack", names), *bonus])
            yield mine("Write a knack", SetKnack(player, "", 1), [Ask("name", "Knack"), *bonus])
    for player, teen, mine in makers(state, "traits"):
        if len(teen.traits) < TRAITS:
            names = teen.lacking(lists.traits)
            yield mine("Pick a trait", AddTrait(player, names[0]), [one_of("name", "Trait", names)])
            yield mine("Write a trait", AddTrait(player, ""), [Ask("name", "Trait")])
    for player, teen, mine in makers(state, "gifts", "knacks", "traits"):
        # What came from a list can be picked again, so only a player's own words are lost.
        listed = {*lists.powers, *lists.knacks, *lists.traits}
        held = [
            Offer(name, Drop(player, name), warning="" if name in listed else f"{name} is deleted.")
            for name in reversed(_droppable(teen))
        ]
        yield Picker("Drop one", Ask("name", "Drop"), held, **mine.keywords)


@rules.edits
def edits(state: State) -> Offers:
    teens, knack = editable(state), Ask("name", "Knack")
    roomy = [(player, teen) for player, teen in teens if len(teen.knacks) < KNACKS]
    new = [Offer(teen.name, SetKnack(player, "", 1), [knack, "bonus"]) for player, teen in roomy]
    yield Picker("Add a knack", WHO, new, group=SHEETS)

    def bonuses(player: str, teen: Teen) -> Picker:
        return Picker(teen.name, knack, [Offer(k, SetKnack(player, k, n), ["bonus"]) for k, n in teen.knacks.items()])

    yield Picker("Change a knack", WHO, [bonuses(*each) for each in teens], group=SHEETS)

    trait = Ask("name", "Trait", suggestions=state.lists.traits)
    new = [Offer(teen.name, AddTrait(player, ""), [trait]) for player, teen in teens if len(teen.traits) < TRAITS]
    yield Picker("Add a trait", WHO, new, group=SHEETS)

    def things(player: str, teen: Teen) -> Picker:
        held = [Offer(name, Drop(player, name), warning=f"{teen.name} loses {name}.") for name in reversed(teen.things)]
        return Picker(teen.name, Ask("name", "Take away"), held)

    yield Picker("Take something away", WHO, [things(*each) for each in teens], group=SHEETS, tone="danger")
