"""Who a teen is: their type, origin, name and vehicle."""

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Name, Offer, Offers, Picker, Refusal, Rules, Step, its_player
from bodyparts.games.teens import content, stations
from bodyparts.games.teens.setup import TYPES, Type, Words
from bodyparts.games.teens.state import State, Teen, in_words
from bodyparts.games.teens.steps import (
    SHEETS,
    WHO,
    ForTeen,
    editable,
    its_maker,
    makers,
    one_of,
    onward,
    sheet,
    written,
)

rules = Rules[State]()

_PASSES: dict[Type, str] = {
    "human": "Has Fake Out",
    "near-human": "Often passes",
    "not-very-near-human": "Hardly passes",
    "real-weirdie": "Never passes",
}


class SetType(ForTeen, frozen=True):
    type: Type


def _lost_by_crossing(teen: Teen) -> str:
    """What a human loses by becoming an alien, or an alien by becoming human."""
    return in_words([*teen.gifts, "" if teen.vehicle == teen.plain_vehicle else teen.vehicle])


@rules.on(SetType, by=its_maker)
def set_type(state: State, command: SetType) -> Step[State]:
    before = sheet(state, command.player, "type")
    teen, words = replace(before, type=command.type), TYPES[command.type]
    if teen.human != before.human:
        teen = replace(teen.without(*teen.gifts), vehicle=teen.vehicle and teen.plain_vehicle)
        words += f", and no more {lost}" if (lost := _lost_by_crossing(before)) else ""
    return written(state, command.player, onward(teen, "origin"), words)


def _offer_types(player: str, teen: Teen) -> Picker:
    warning = f"{teen.name} loses {lost}." if (lost := _lost_by_crossing(teen)) else ""
    types = [
        Offer(TYPES[type], SetType(player, type), warning="" if (type == "human") == teen.human else warning)
        for type in dict.fromkeys([teen.type, *TYPES])
    ]
    return Picker(teen.name, "type", types)


class SetOrigin(ForTeen, frozen=True):
    origin: Words


@rules.on(SetOrigin, by=its_maker)
def set_origin(state: State, command: SetOrigin) -> Step[State]:
    teen = replace(sheet(state, command.player, "origin"), origin=command.origin)
    return written(state, command.player, onward(teen, "gifts"), command.origin or "no special origin")


class SetName(ForTeen, frozen=True):
    """Name a teen."""

    name: Name


def named(state: State, player: str, name: str) -> Teen:
    if not state.name_is_free(player, name):
        raise Refusal(f"Another teen is already called {name}. Add an initial, or use a nickname.")
    return replace(state.teens[player], name=name)


def free_nicknames(state: State) -> list[str]:
    return [name for name in content.NICKNAMES if state.name_is_free("", name)]


@rules.on(SetName, by=its_player)
def set_name(state: State, command: SetName) -> Step[State]:
    sheet(state, command.player)
    return written(state, command.player, named(state, command.player, command.name), f"now called {command.name}")


class SetVehicle(ForTeen, frozen=True):
    name: Name


def vehicles(teen: Teen) -> tuple[str, ...]:
    return content.CARS if teen.human else content.SAUCERS


@rules.on(SetVehicle, by=its_maker)
def set_vehicle(state: State, command: SetVehicle) -> Step[State]:
    teen = replace(sheet(state, command.player, "name"), vehicle=command.name)
    return written(state, command.player, teen, f"drives {command.name}")


@rules.offers
def offers(state: State) -> Offers:
    for player, teen, mine in makers(state, "type"):
        for type, name in TYPES.items():
            picture = stations.portrait_key(replace(teen, type=type), name)
            yield mine(name, SetType(player, type), cost=_PASSES[type], picture=picture)
    for player, _, mine in makers(state, "origin"):
        yield mine("Pick an origin", SetOrigin(player, content.ORIGINS[0]), [one_of("origin", "", content.ORIGINS)])
        yield mine("Write an origin", SetOrigin(player, ""), [Ask("origin", min=1)])
    for player, teen, mine in makers(state, "name"):
        names, kind = free_nicknames(state), teen.plain_vehicle
        yield mine("Pick a nickname", SetName(player, names[0]), [one_of("name", "Nickname", names)])
        names = list(vehicles(teen))
        yield mine(f"Pick a {kind.lower()}", SetVehicle(player, names[0]), [one_of("name", kind, names)])


@rules.edits
def edits(state: State) -> Offers:
    teens = editable(state)
    yield Picker("Change a type", WHO, [_offer_types(player, teen) for player, teen in teens], group=SHEETS)
    each = [
        Offer(teen.name, SetOrigin(player, teen.origin), [Ask("origin", "Origin, if any")]) for player, teen in teens
    ]
    yield Picker("Change an origin", WHO, each, group=SHEETS)
    each = [Offer(teen.name, SetVehicle(player, teen.vehicle), [Ask("name", "Vehicle")]) for player, teen in teens]
    yield Picker("Change a vehicle", WHO, each, group=SHEETS)
    for player, teen in teens:
        yield Offer("Rename the teen", SetName(player, teen.name), ["name"], subject=player)
