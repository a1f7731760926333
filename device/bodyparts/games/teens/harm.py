"""Bonk and dazes."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Offer, Offers, Picker, Refusal, Rules, Step, its_player
from bodyparts.games.teens.setup import BEST, Score
from bodyparts.games.teens.state import Flash, State
from bodyparts.games.teens.steps import VALUES, WHO, ForTeen, actors, editable, finished, news, written

rules = Rules[State]()


class Hit(ForTeen, frozen=True):
    bonk: Score


@rules.on(Hit, by=its_player)
def hit(state: State, command: Hit) -> Step[State]:
    before = state.able(command.player)
    state.require_idle()
    if command.bonk > state.house.hardest_hit:
        raise Refusal(f"A hit takes 1 to {state.house.hardest_hit} Bonk at this table.")
    teen = replace(before, bonk_lost=before.bonk_lost + min(command.bonk, before.bonk))
    label = f"{teen.name} takes {command.bonk} Bonk"
    if teen.dazed:
        return news(state, command.player, teen, None, f"{label} and is dazed", "dazed", "dizzy")
    flash = Flash("BONK!", f"{before.bonk}→{teen.bonk}", hurt=True)
    return news(state, command.player, teen, flash, f"{label}: {teen.bonk} left", "hit", "hurt")


@rules.offers
def offers(state: State) -> Offers:
    ask = Ask("bonk", "Bonk lost", max=state.house.hardest_hit)
    for player, teen, more in () if state.busy() else actors(state):
        yield more("Take a hit", Hit(player, 1), [ask], cost=f"{teen.bonk} Bonk left", house=True)


class SetBonk(ForTeen, frozen=True):
    """Set the Bonk that is left, up to the stat. 0 dazes."""

    bonk: Annotated[int, Meta(ge=0, le=BEST)]


@rules.on(SetBonk)
def set_bonk(state: State, command: SetBonk) -> Step[State]:
    teen = finished(state, command.player)
    most = teen.stats["bonk"]
    teen = replace(teen, bonk_lost=max(0, most - command.bonk), waited=0)
    return written(state, command.player, teen, f"Bonk set to {teen.bonk} of {most}")


class SetDaze(ForTeen, frozen=True):
    """Daze a teen for that many more checks."""

    checks: Annotated[int, Meta(ge=1, le=9, title="Checks to wait")]


@rules.on(SetDaze)
def set_daze(state: State, command: SetDaze) -> Step[State]:
    teen = finished(state, command.player)
    if not state.house.dazed_checks:
        raise Refusal("At this table a daze lasts until the scene ends. Set Bonk to 0 instead.")
    teen = replace(teen, bonk_lost=teen.stats["bonk"], waited=state.house.dazed_checks - command.checks)
    return written(state, command.player, teen, f"dazed {state.daze(teen)}")


@rules.edits
def edits(state: State) -> Offers:
    teens = editable(state)
    each = [Offer(teen.name, SetBonk(key, teen.bonk), [Ask("bonk", max=teen.stats["bonk"])]) for key, teen in teens]
    yield Picker("Set Bonk left", WHO, each, group=VALUES)
    if state.house.dazed_checks:
        each = [Offer(teen.name, SetDaze(key, min(9, state.checks_to_wait(teen))), ["checks"]) for key, teen in teens]
        yield Picker("Set a daze", WHO, each, group=VALUES, house=True)


def within_house_rules(state: State) -> State:
    """After the length of a daze has changed, one that has already lasted as long ends with the next check."""
    checks = state.house.dazed_checks
    return state.with_everyone(lambda teen: replace(teen, waited=min(teen.waited, checks - 1) if checks else 0))
