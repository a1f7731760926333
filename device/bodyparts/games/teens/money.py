"""Cash, the gadget shop, paydays and parents."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Event, Name, Offer, Offers, Picker, Refusal, Rules, Step, its_player
from bodyparts.games.teens import content
from bodyparts.games.teens.setup import GADGETS, RICHEST, Allowance, Cash
from bodyparts.games.teens.state import LAST, Flash, State, Teen
from bodyparts.games.teens.steps import SHEETS, VALUES, WHO, ForTeen, actors, editable, news, written

rules = Rules[State]()


def _paying(teen: Teen, dollars: int) -> Teen:
    if dollars > teen.cash:
        raise Refusal(f"That costs ${dollars}, and {teen.name} has ${teen.cash}.")
    return replace(teen, cash=teen.cash - dollars)


def _owning(state: State, teen: Teen, name: str) -> Teen:
    name = state.new_thing(teen, name, state.lists.prices)
    if len(teen.gadgets) == GADGETS:
        raise Refusal(f"A locker holds {GADGETS} gadgets. The GM must take one away first.")
    return replace(teen, gadgets=(*teen.gadgets, name))


class Buy(ForTeen, frozen=True):
    name: Name


@rules.on(Buy, by=its_player)
def buy(state: State, command: Buy) -> Step[State]:
    teen, prices = state.able(command.player), state.lists.prices
    if not (name := content.find(command.name, prices)):
        raise Refusal(f"The shop has no '{command.name}'. It sells {', '.join(prices)}.")
    teen, label = _paying(_owning(state, teen, name), prices[name]), f"{teen.name} buys {name} for ${prices[name]}"
    return news(state, command.player, teen, Flash("SOLD!", name), label, "bought", "happy")


class Spend(ForTeen, frozen=True):
    """Pay for something that the shop does not list."""

    dollars: Annotated[int, Meta(ge=1, le=RICHEST)]


@rules.on(Spend, by=its_player)
def spend(state: State, command: Spend) -> Step[State]:
    teen = _paying(state.able(command.player), command.dollars)
    return Step(state.with_teen(command.player, teen), f"{teen.name} spends ${command.dollars}: ${teen.cash} left")


@rules.offers
def offer_shopping(state: State) -> Offers:
    prices = state.lists.prices
    for player, teen, more in actors(state):
        stock = {name: f"{name} ${prices[name]}" for name in teen.lacking(prices) if prices[name] <= teen.cash}
        if stock and len(teen.gadgets) < GADGETS:
            yield more("Gadget shop", Buy(player, next(iter(stock))), [Ask("name", "Gadget", options=stock)])
        if teen.cash:
            yield more("Spend cash", Spend(player, min(5, teen.cash)), [Ask("dollars", max=teen.cash)], gesture=None)


class Payday(Command, frozen=True):
    """Start a new week, and pay every allowance that is not stopped."""


@rules.on(Payday)
def payday(state: State, command: Payday) -> Step[State]:
    if not state.house.paydays:
        raise Refusal("Paydays are switched off at this table.")
    for player, teen in state.finished.items():
        if teen.unpaid:
            state = state.with_teen(player, teen, Flash("NO PAY", "Allowance stopped", hurt=True))
        else:
            paid = replace(teen, cash=min(RICHEST, teen.cash + teen.allowance))
            state = state.with_teen(player, paid, Flash(f"+${paid.cash - teen.cash}", f"Now ${paid.cash}"))
    week = min(LAST, state.week + 1)
    return Step(replace(state, week=week), f"Payday: week {week} begins", (Event("payday", mood="happy"),))


class Ground(ForTeen, frozen=True):
    grounded: bool = True


@rules.on(Ground)
def ground(state: State, command: Ground) -> Step[State]:
    teen = replace(state.made(command.player), grounded=command.grounded)
    if teen.grounded:
        flash = Flash("GROUNDED", "Go to your room", hurt=True)
        return news(state, command.player, teen, flash, f"{teen.name} is grounded", "grounded", "worried")
    return news(state, command.player, teen, Flash("FREE!"), f"{teen.name} is free to go out", "freed", "happy")


class StopAllowance(ForTeen, frozen=True):
    stopped: bool = True


@rules.on(StopAllowance)
def stop_allowance(state: State, command: StopAllowance) -> Step[State]:
    teen = replace(state.made(command.player), unpaid=command.stopped)
    label = f"The allowance of {teen.name} is {'stopped' if teen.unpaid else 'back'}"
    return news(state, command.player, teen, None, label, "allowance", "worried" if teen.unpaid else "happy")


@rules.offers
def offer_parents(state: State) -> Offers:
    if state.house.paydays and not state.busy():
        yield Offer("Payday", Payday(), house=True)
    for player, teen in state.finished.items():
        label = f"Let {teen.name} out" if teen.grounded else f"Ground {teen.name}"
        yield Offer(label, Ground(player, not teen.grounded), group="Grounding", subject=player)
    for player, teen in state.finished.items():
        label = f"{'Restart' if teen.unpaid else 'Stop'} {teen.name}'s pay"
        yield Offer(label, StopAllowance(player, not teen.unpaid), group="Allowances", subject=player)


class Give(ForTeen, frozen=True):
    """Hand over a gadget, listed or not, for nothing."""

    name: Name


@rules.on(Give)
def give(state: State, command: Give) -> Step[State]:
    teen = _owning(state, state.made(command.player), command.name)
    name = teen.gadgets[-1]
    return news(state, command.player, teen, Flash("MINE!", name), f"{teen.name} gets {name}", "gift", "happy")


class SetCash(ForTeen, frozen=True):
    dollars: Cash


@rules.on(SetCash)
def set_cash(state: State, command: SetCash) -> Step[State]:
    teen = state.made(command.player)
    return written(state, command.player, replace(teen, cash=command.dollars), f"cash ${teen.cash}→${command.dollars}")


class SetAllowance(ForTeen, frozen=True):
    dollars: Annotated[Allowance, Meta(title="Dollars a week")]


@rules.on(SetAllowance)
def set_allowance(state: State, command: SetAllowance) -> Step[State]:
    teen = state.made(command.player)
    words = f"allowance ${teen.allowance}→${command.dollars}"
    return written(state, command.player, replace(teen, allowance=command.dollars), words)


@rules.edits
def edits(state: State) -> Offers:
    teens = editable(state)
    each = [Offer(teen.name, SetCash(player, teen.cash), ["dollars"]) for player, teen in teens]
    yield Picker("Set cash", WHO, each, group=VALUES)
    each = [Offer(teen.name, SetAllowance(player, teen.allowance), ["dollars"]) for player, teen in teens]
    yield Picker("Set an allowance", WHO, each, group=VALUES)
    gadget = Ask("name", "Gadget", suggestions=state.lists.prices)
    each = [Offer(teen.name, Give(player, ""), [gadget]) for player, teen in teens if len(teen.gadgets) < GADGETS]
    yield Picker("Give a gadget", WHO, each, group=SHEETS)
