"""Moving through creation: on, back, or to the end at random. Every player can be at a different step at once."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Dice, Moment, Offers, Refusal, Rules, Step, count, its_player
from bodyparts.games.teens import content, identity, rolls
from bodyparts.games.teens.setup import BEST_KNACK, TRAITS, TYPES, Words
from bodyparts.games.teens.state import Flash, Stage, State, Teen, in_words
from bodyparts.games.teens.steps import TASKS, ForTeen, OnStation, makers, making, news, onward

T = TypeVar("T")

rules = Rules[State]()

ONWARD: dict[Stage, Stage] = {
    "arrange": "type",
    "origin": "gifts",
    "gifts": "points",
    "knacks": "traits",
    "traits": "money",
    "name": "ready",
}
# No way leads back past a roll, or it could be rolled again.
BACK: dict[Stage, Stage] = {
    "type": "arrange",
    "origin": "type",
    "gifts": "origin",
    "traits": "knacks",
    "money": "traits",
}


class Keep(ForTeen, frozen=True):
    """End this step of creation. The last may give the name and the vehicle with it."""

    name: Words = ""
    vehicle: Words = ""


def _unfinished(teen: Teen) -> str | None:
    """Why this step cannot end yet, if it cannot."""
    if teen.stage not in ONWARD or (teen.stage == "gifts" and teen.human):
        return f"{TASKS[teen.stage]} first."
    if teen.stage == "knacks" and teen.points_left:
        return f"Spend every knack point first: {teen.points_left} left."
    if teen.stage == "traits" and len(teen.traits) < TRAITS:
        return f"Pick {count(TRAITS - len(teen.traits), 'more trait')} first."
    return None


@rules.on(Keep, by=its_player)
def keep(state: State, command: Keep) -> Step[State]:
    player = command.player
    teen = making(state, player, "name") if command.name or command.vehicle else making(state, player)
    if reason := _unfinished(teen):
        raise Refusal(reason)
    if teen.stage == "name":
        teen = identity.named(state, player, command.name or teen.title)
        return _enrolled(state, player, replace(teen, vehicle=command.vehicle or teen.vehicle or teen.plain_vehicle))
    stage = ONWARD[teen.stage]
    return Step(state.with_teen(player, onward(teen, stage)), f"{teen.title}, next: {TASKS[stage].lower()}")


def _enrolled(state: State, player: str, teen: Teen) -> Step[State]:
    flash, label = Flash("HELLO!", TYPES[teen.type]), f"{teen.name} ({TYPES[teen.type]}) joins the class"
    return news(state, player, onward(teen, "ready"), flash, label, "enrolled", "proud")


def _offer_onward(state: State, player: str, teen: Teen, mine: OnStation) -> Offers:
    if teen.stage == "name":
        if state.name_is_free(player, teen.title):
            yield mine("Join the class", Keep(player), cost=f"As {teen.title}", tone="good")
        asks = [Ask("name", min=1), Ask("vehicle", teen.plain_vehicle, suggestions=identity.vehicles(teen))]
        yield mine("Join the class", Keep(player, teen.name, teen.vehicle), asks, tone="good", gesture=None)
    elif teen.stage == "origin" and not teen.origin:
        yield mine("No special origin", Keep(player))
    elif teen.stage == "gifts" and not teen.powers:
        yield mine("No powers", Keep(player))
    else:
        yield mine("Next", Keep(player), tone="good")


class Back(ForTeen, frozen=True):
    """Return to the step before, unless dice decided it."""


def _lost_going_back(teen: Teen) -> str:
    return in_words([teen.origin, *teen.powers]) if teen.stage == "gifts" else ""


@rules.on(Back, by=its_player)
def back(state: State, command: Back) -> Step[State]:
    teen = making(state, command.player)
    if teen.stage not in BACK:
        raise Refusal("There is no going back from this step. The GM can undo a roll.")
    moved, label = replace(teen, stage=BACK[teen.stage]), f"{teen.title}, again: {TASKS[BACK[teen.stage]].lower()}"
    if lost := _lost_going_back(teen):
        moved, label = replace(moved.without(*teen.powers), origin=""), f"{label}. No more {lost}"
    return Step(state.with_teen(command.player, moved), label)


class Surprise(ForTeen, frozen=True):
    """Do the rest of creation at random."""


@rules.on(Surprise, by=its_player)
def surprise(state: State, command: Surprise, moment: Moment) -> Step[State]:
    return finish_at_random(state, command.player, moment.dice)


def finish_at_random(state: State, player: str, dice: Dice) -> Step[State]:
    def pick(among: Iterable[T]) -> T:
        listed = list(among)
        return listed[dice(len(listed)) - 1]

    teen, lists = making(state, player), state.lists
    while teen.stage != "name":
        if rolls.is_due(teen):
            teen = rolls.ROLLS[teen.stage](state, teen, rolls.software(dice))
        elif teen.stage == "type":
            teen = replace(teen, stage="gifts", type=pick(TYPES), origin=pick(("", *content.ORIGINS)))
        elif teen.stage == "ability":
            teen = replace(teen, stage="points", ability=pick(teen.lacking(lists.abilities)))
        elif teen.stage == "knacks" and teen.points_left:
            knack = {pick(teen.lacking(lists.knacks)): dice(min(BEST_KNACK, teen.points_left))}
            teen = replace(teen, knacks=teen.knacks | knack)
        elif teen.stage == "traits" and len(teen.traits) < TRAITS:
            teen = replace(teen, traits=(*teen.traits, pick(teen.lacking(lists.traits))))
        else:
            teen = replace(teen, stage=ONWARD[teen.stage])
    name = teen.name or pick(identity.free_nicknames(state))
    return _enrolled(state, player, replace(teen, name=name, vehicle=teen.vehicle or pick(identity.vehicles(teen))))


@rules.offers
def offers(state: State) -> Offers:
    for player, teen, mine in makers(state):
        if not _unfinished(teen):
            yield from _offer_onward(state, player, teen, mine)
        if teen.stage in BACK:
            lost = _lost_going_back(teen)
            yield mine("Go back", Back(player), warning=lost and f"{teen.title} loses {lost}.")
        label = "All at random" if teen.stage == "stats" else "The rest at random"
        yield mine(label, Surprise(player), warning=f"Dice finish {teen.title}, with no way back.")
