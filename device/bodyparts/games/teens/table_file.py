"""Reading a table file into a game, and writing one from a game."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec.structs import astuple, replace

from bodyparts.gamekit import Dice, Refusal, checking, count, same_name
from bodyparts.games.teens import content, creation, rolls
from bodyparts.games.teens.setup import STATS, TRAITS, Description, Knack, Options, PlayerSetup, Setup, Stats, TeenSetup
from bodyparts.games.teens.state import State, Teen

ALLOWANCES = range(2 * rolls.DOLLARS_A_PIP, 12 * rolls.DOLLARS_A_PIP + 1, rolls.DOLLARS_A_PIP)


def start(setup: Setup, dice: Dice) -> State:
    _check_table(setup)
    teens = {}
    for n, seat in enumerate(setup.players, 1):
        with checking("players", n - 1, "teen"):
            sheet = None if seat.random else seat.teen
            teens[f"player-{n}"] = _from_file(Teen(seat.name, n), sheet, setup.options, dice)
    state = State(teens, setup.options, setup.house, setup.content)
    for player, seat in zip(teens, setup.players, strict=True):
        if seat.random:
            state = creation.finish_at_random(state, player, dice).state
    state.require_room()
    return replace(state, flashes={})


def describe(state: State) -> Iterator[str]:
    for one, other in combinations(state.finished.values(), 2):
        if same_name(one.name, other.name):
            yield f"The teens of {one.player} and {other.player} are both called {one.name}. Rename one of them."


def _repeated(names: Iterable[str]) -> str | None:
    listed = list(names)
    return next((name for n, name in enumerate(listed) if content.find(name, listed[:n])), None)


def _check_table(setup: Setup) -> None:
    if list(setup.house.difficulties) != sorted(set(setup.house.difficulties)):
        raise Refusal("The four difficulties must rise from easy to wild, as in 5, 7, 9, 11.")
    added = setup.content
    if name := _repeated(thing.name for things in (added.powers, added.abilities, added.gadgets) for thing in things):
        raise Refusal(f"The content has '{name}' twice. Give each power, ability and gadget its own name.")
    if row := _repeated(str(power.row) for power in added.powers if power.row):
        raise Refusal(f"Two powers take row {row} of the d10 table. Give each its own row, or 0 for none.")


def _beyond_creation(sheet: TeenSetup, options: Options) -> str | None:
    """What creation could not have given, if anything."""
    total, least = sum(astuple(sheet.stats)), len(STATS) - 1 + (1 if options.plain_stats else rolls.OPENING)
    points = sum(knack.bonus for knack in sheet.knacks)
    if total < least:
        return f"stats that add up to {total}, and the dice give {least} to 48"
    if not 1 <= points <= 6:
        return f"{count(points, 'point')} of knacks, and a d6 buys 1 to 6"
    if len(sheet.traits) != TRAITS:
        return f"{count(len(sheet.traits), 'trait')}, and everyone picks {TRAITS}"
    if sheet.allowance is not None and sheet.allowance not in ALLOWANCES:
        return f"an allowance of {sheet.allowance}, and 2d6 x 5 gives 10 to 60 in fives"
    return None


def _from_file(seat: Teen, sheet: TeenSetup | None, options: Options, dice: Dice) -> Teen:
    if sheet is None:
        return seat
    if sheet.type == "human" and sheet.powers:
        raise Refusal(f"{sheet.name} is human, and only aliens have powers. Change the type, or remove the powers.")
    if sheet.type != "human" and sheet.ability:
        raise Refusal(f"{sheet.name} is an alien, and only humans have a second ability. Make it a power instead.")
    if not sheet.approved and (fault := _beyond_creation(sheet, options)):
        raise Refusal(f"{sheet.name} has {fault}. Change that, or mark the teen as approved.")
    allowance = rolls.allowance(rolls.software(dice)) if sheet.allowance is None else sheet.allowance
    teen = replace(
        seat,
        stage="ready",
        name=sheet.name,
        type=sheet.type,
        origin=sheet.origin,
        stats={stat: getattr(sheet.stats, stat) for stat in STATS},
        knacks={knack.name: knack.bonus for knack in sheet.knacks},
        powers=sheet.powers,
        ability=sheet.ability,
        traits=sheet.traits,
        allowance=allowance,
        cash=rolls.cash(allowance, rolls.software(dice)) if sheet.cash is None else sheet.cash,
        vehicle=sheet.vehicle,
        gadgets=sheet.gadgets,
    )
    if name := _repeated([*(knack.name for knack in sheet.knacks), *teen.traits, *teen.tricks]):
        raise Refusal(f"{sheet.name} has '{name}' twice. Give each knack, trait, power and gadget its own name.")
    return replace(teen, vehicle=teen.vehicle or teen.plain_vehicle, about=_about(teen, sheet.descriptions))


def _about(teen: Teen, descriptions: Iterable[Description]) -> dict[str, str]:
    about = {}
    for each in descriptions:
        if not (gift := content.find(each.name, teen.gifts)):
            raise Refusal(f"{teen.name} has a description of '{each.name}', but no power or ability of that name.")
        if gift in about:
            raise Refusal(f"{teen.name} has two descriptions of '{gift}'. Keep one.")
        about[gift] = each.about
    return {gift: line for gift, line in about.items() if line}


def _to_file(teen: Teen, options: Options) -> TeenSetup:
    sheet = TeenSetup(
        name=teen.name,
        type=teen.type,
        origin=teen.origin,
        traits=teen.traits,
        powers=teen.powers,
        ability=teen.ability,
        allowance=teen.allowance,
        cash=teen.cash,
        vehicle=teen.vehicle,
        gadgets=teen.gadgets,
        stats=Stats(*(teen.stats[stat] for stat in STATS)),
        knacks=tuple(Knack(*knack) for knack in teen.knacks.items()),
        descriptions=tuple(Description(*each) for each in teen.about.items()),
    )
    return replace(sheet, approved=_beyond_creation(sheet, options) is not None)


def setup_of(state: State) -> Setup:
    seats = tuple(
        PlayerSetup(teen.player, teen=_to_file(teen, state.options) if teen.ready else None)
        for teen in state.teens.values()
    )
    return Setup(seats, state.options, state.house, state.content)
