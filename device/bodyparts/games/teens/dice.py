"""Who has the dice: a check, or a player who makes a roll of creation."""

from msgspec.structs import replace

from bodyparts.gamekit import (
    CHEST,
    Cancel,
    Event,
    Moment,
    Offer,
    Offers,
    Prompt,
    Refusal,
    Roll,
    Rules,
    Step,
    its_player,
)
from bodyparts.games.teens import checks, odds, rolls, scoring
from bodyparts.games.teens.state import State, Teen, Throwing
from bodyparts.games.teens.steps import ForTeen, makers, making

rules = Rules[State]()

# Only a run of discards can pass this, and the oldest of those is then forgotten.
LONGEST_THROW = 100


class Throw(ForTeen, frozen=True):
    """Make the roll that creation has come to, in software or with the player's own dice."""

    own_dice: bool = False


@rules.on(Throw, by=its_player)
def throw(state: State, command: Throw, moment: Moment) -> Step[State]:
    teen = making(state, command.player, *rolls.ROLLS)
    if not rolls.is_due(teen):
        raise Refusal("Powers are either agreed or rolled. Drop the agreed ones to roll.")
    if not command.own_dice:
        return _rolled(state, command.player, rolls.software(moment.dice))
    state.require_idle()
    return Step(replace(state, throwing=Throwing(command.player)), f"{teen.title} takes the dice")


def _rolled(state: State, player: str, roll: rolls.Handful) -> Step[State]:
    before = state.teens[player]
    teen = rolls.ROLLS[before.stage](state, before, roll)
    event = Event("creation", teen.station, "curious")
    return Step(state.with_teen(player, teen), f"{teen.title} rolled {teen.rolled}", (event,))


def _label_and_cost(state: State, teen: Teen) -> tuple[str, str]:
    match teen.stage:
        case "stats":
            return "Roll stats", "8d6" if state.options.plain_stats else "8d6, from a 5+"
        case "points":
            return "Roll knack points", "1d6"
        case "money":
            return "Roll money", "2d6 x $5 a week"
        case _ if teen.human:
            return "Roll for an ability", f"{odds.second_ability(state.house.ability_at) * 36} in 36"
    return "Roll powers", f"1 or more: {1 - odds.powers(state.house.power_at).get(0, 0)}"


@rules.offers
def offers(state: State) -> Offers:
    if _can_cancel(state):
        yield Offer("Cancel", Cancel(), gesture="tap", stations=[CHEST], hint="cancel")
    for player, teen, mine in makers(state):
        if rolls.is_due(teen):
            label, cost = _label_and_cost(state, teen)
            yield mine(label, Throw(player), cost=cost, house=teen.stage == "gifts", tone="good")
            if not state.busy():
                yield mine("Use my own dice", Throw(player, own_dice=True))


def prompt(state: State) -> Prompt | None:
    if not (throwing := state.throwing):
        return scoring.prompt(state, state.check) if state.check else None
    try:
        _rolled(state, throwing.player, rolls.thrown(throwing.faces))
    except rolls.Wanted as wanted:
        teen = state.teens[throwing.player]
        why = f"{teen.title}: {wanted.why}"
        return Prompt(sides=wanted.sides, count=wanted.number, owner=throwing.player, why=why, stations=(teen.station,))
    return None


@rules.on(Roll)
def roll(state: State, command: Roll) -> Step[State]:
    if not state.throwing:
        return scoring.roll(state, checks.under_way(state, "rolling"), command.faces[0])
    player, faces = state.throwing.player, state.throwing.faces + command.faces
    try:
        return _rolled(replace(state, throwing=None), player, rolls.thrown(faces))
    except rolls.Wanted:
        label = f"{state.teens[player].title} rolled {' '.join(map(str, command.faces))}"
        return Step(replace(state, throwing=Throwing(player, faces[-LONGEST_THROW:])), label)


def _can_cancel(state: State) -> bool:
    if state.throwing:
        return not state.throwing.faces
    return state.check is not None and state.check.stage == "rolling" and not state.check.sides[0].face


@rules.on(Cancel)
def cancel(state: State, command: Cancel) -> Step[State]:
    if state.throwing:
        if not _can_cancel(state):
            raise Refusal("Some dice have fallen already. Finish the roll.")
        return Step(replace(state, throwing=None), f"{state.teens[state.throwing.player].title} put the dice down")
    check = checks.under_way(state, "rolling")
    if not _can_cancel(state):
        raise Refusal("The first die has fallen, so the second must follow.")
    return Step(replace(state, check=None), f"{state.title(check.turn)} backs out")
