"""The note card: private notes, and burning it to speak."""

from typing import Annotated

from msgspec import Meta

from bodyparts.gamekit import (
    Ask,
    Command,
    Countdown,
    Event,
    Id,
    Moment,
    Note,
    Offer,
    Offers,
    Picker,
    Refusal,
    Rules,
    Step,
    count,
    its_player,
)
from bodyparts.games.aliens.setup import MOST_SCRAPS
from bodyparts.games.aliens.state import Player, State

rules = Rules[State]()


def _holder(state: State, player: str) -> Player:
    holder = state.player(player)
    if not holder.scraps:
        raise Refusal(f"{holder.name} has no card left until a new day.")
    return holder


def _stations(state: State, player: str) -> list[int]:
    return [part.station for part in state.parts.values() if part.player == player]


def note_cost(state: State, sender: str, length: int, countdown: Countdown | None) -> int:
    if not state.house.phone_notes:
        raise Refusal("This table passes its notes on paper.")
    if countdown:
        raise Refusal("No notes during a broadcast.")
    scraps, cost = _holder(state, sender).scraps, -(-length // state.house.scrap_length)
    if cost > scraps:
        raise Refusal(f"That note needs {count(cost, 'scrap')}, and your card has {scraps}. Make it shorter.")
    return cost


def charge(state: State, sender: str, cost: int) -> State:
    if sender not in state.players:
        return state
    return state.with_scraps(sender, max(0, state.players[sender].scraps - cost))


class Broadcast(Command, frozen=True):
    """Destroy a card to speak to everyone."""

    player: Id


@rules.on(Broadcast, by=its_player)
def broadcast(state: State, command: Broadcast, moment: Moment) -> Step[State]:
    holder = _holder(state, command.player)
    state.require_awake()
    if moment.countdown:
        raise Refusal("One broadcast at a time.")
    return Step(
        state.with_scraps(command.player, 0),
        f"{holder.name} burnt their card to speak",
        (Event("broadcast", min(_stations(state, command.player), default=None), "talking"),),
        Countdown(command.player, state.options.broadcast_seconds * 1000),
    )


class SpendCard(Command, frozen=True):
    """Mark a paper card as used up."""

    player: Id


@rules.on(SpendCard, by=its_player)
def spend_card(state: State, command: SpendCard) -> Step[State]:
    label = f"{_holder(state, command.player).name} used up their card"
    event = Event("card", min(_stations(state, command.player), default=None), "worried")
    return Step(state.with_scraps(command.player, 0), label, (event,))


class SetScraps(Command, frozen=True):
    player: Id
    scraps: Annotated[int, Meta(ge=0, le=MOST_SCRAPS)]


@rules.on(SetScraps)
def set_scraps(state: State, command: SetScraps) -> Step[State]:
    if command.scraps > state.house.scraps:
        raise Refusal(f"A card holds 0 to {state.house.scraps} scraps at this table.")
    label = f"Set the card of {state.player(command.player).name} to {count(command.scraps, 'scrap')}"
    return Step(state.with_scraps(command.player, command.scraps), label)


@rules.offers
def offers(state: State, countdown: Countdown | None) -> Offers:
    for key, player in state.players.items():
        if player.scraps:
            yield from _card(state, key, countdown)
            yield Offer(f"Use up the card of {player.name}", SetScraps(key, 0), group="Cards", subject=key)
        if player.scraps < state.house.scraps:
            yield Offer(
                f"Give {player.name} a new card", SetScraps(key, state.house.scraps), group="Cards", subject=key
            )


def _card(state: State, key: str, countdown: Countdown | None) -> Offers:
    player, own, length = state.players[key], _stations(state, key), state.house.scrap_length
    if not countdown and state.house.phone_notes:
        text = Ask("text", "Note", max=player.scraps * length)
        notes = [Offer(them.name, Note(other, ""), [text]) for other, them in state.players.items() if other != key]
        cost = f"1 scrap for each {length} characters"
        yield Picker("Send a note", "to", notes, owner=key, cost=cost, group="Card", house=True)
    if not countdown and not state.resting:
        yield Offer(
            f"Burn the card: speak for {state.options.broadcast_seconds} s",
            Broadcast(key),
            cost="The whole card",
            tone="risky",
            group="Card",
            gesture="chord",
            stations=own,
            hint="burn card",
        )
    yield Offer(
        "Mark the paper card used up",
        SpendCard(key),
        cost="The whole card",
        warning=f"Is {player.name}'s card all gone? The next comes in the morning.",
        group="Card",
        gesture=None if state.busy() else "hold",
        stations=own,
        hint="card",
    )


@rules.edits
def edits(state: State) -> Offers:
    ask = [Ask("scraps", max=state.house.scraps)]
    cards = [Offer(player.name, SetScraps(key, player.scraps), ask) for key, player in state.players.items()]
    yield Picker("Set a card", "player", cards, group="Set a value")
