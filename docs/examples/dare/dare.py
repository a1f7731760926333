"""Dare: roll as often as you dare. A 1 loses the pot, and banking keeps it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bodyparts import gamekit as kit


class Setup(Struct, frozen=True):
    players: Annotated[tuple[kit.Name, ...], Meta(min_length=1, max_length=6, description="Who plays.")]


class State(Struct, frozen=True):
    names: tuple[str, ...]
    scores: tuple[int, ...]
    turn: int = 0
    pot: int = 0
    rolling: bool = False

    @property
    def name(self) -> str:
        return self.names[self.turn]

    def passed(self, gain: int) -> "State":
        scores = tuple(score + gain * (n == self.turn) for n, score in enumerate(self.scores))
        return State(self.names, scores, (self.turn + 1) % len(self.names))


rules = kit.Rules[State]()


def whose_turn(state: State, _: object = None) -> str:
    return f"player-{state.turn + 1}"


class Dare(kit.Command, frozen=True):
    """Ask for another die."""


@rules.on(Dare, by=whose_turn)
def dare(state: State, _: Dare) -> kit.Step[State]:
    if state.rolling:
        raise kit.Refusal("Roll the die first.")
    return kit.Step(replace(state, rolling=True), f"{state.name} dared")


@rules.on(kit.Roll)
def roll(state: State, command: kit.Roll) -> kit.Step[State]:
    [face] = command.faces
    if face == 1:
        return kit.Step(state.passed(0), f"{state.name} lost the pot", (kit.Event("bust", state.turn + 1, "dizzy"),))
    return kit.Step(replace(state, pot=state.pot + face, rolling=False), f"{state.name} rolled {face}")


@rules.on(kit.Cancel)
def cancel(state: State, _: kit.Cancel) -> kit.Step[State]:
    return kit.Step(replace(state, rolling=False), f"{state.name} thought again")


class Bank(kit.Command, frozen=True):
    """Keep the pot, and pass the turn."""


@rules.on(Bank, by=whose_turn)
def bank(state: State, _: Bank) -> kit.Step[State]:
    if state.rolling:
        raise kit.Refusal("Roll the die first.")
    event = kit.Event("bank", state.turn + 1, "proud")
    return kit.Step(state.passed(state.pot), f"{state.name} banked {state.pot}", (event,))


@rules.offers
def offers(state: State) -> kit.Offers:
    own = [state.turn + 1]
    if state.rolling:
        yield kit.Offer("Cancel", kit.Cancel(), gesture="tap", stations=[kit.CHEST], hint="cancel")
    else:
        yield kit.Offer("Dare", Dare(), cost="1 in 6 loses it", tone="risky", gesture="tap", stations=own, hint="dare")
        yield kit.Offer(f"Bank {state.pot}", Bank(), tone="good", gesture="hold", stations=own, hint="bank")


class SetScore(kit.Command, frozen=True):
    player: kit.Id
    score: Annotated[int, Meta(ge=0, le=999)]


@rules.on(SetScore)
def set_score(state: State, command: SetScore) -> kit.Step[State]:
    seats = GAME.players(state)
    if command.player not in seats:
        raise kit.Refusal(f"There is no player '{command.player}'.")
    scores = tuple(
        command.score if seat == command.player else was for seat, was in zip(seats, state.scores, strict=True)
    )
    return kit.Step(replace(state, scores=scores), f"{seats[command.player]} now has {command.score}")


@rules.edits
def edits(state: State) -> kit.Offers:
    seats = zip(GAME.players(state).items(), state.scores, strict=True)
    scores = [kit.Offer(name, SetScore(seat, min(score, 999)), ask=["score"]) for (seat, name), score in seats]
    yield kit.Picker("Set a score", "player", scores)


class DareGame(kit.Rulebook[State, Setup, kit.Station]):
    name = "dare"
    title = "Dare"
    credit = "The old dice game Pig."
    state_type = State
    setup_type = Setup
    rules = (rules,)

    def ready_made(self, players: int | None = None) -> Setup:
        return Setup(tuple(f"Player {n + 1}" for n in range(players or 2)))

    def start(self, setup: Setup, dice: kit.Dice) -> State:
        return State(setup.players, (0,) * len(setup.players))

    def setup_of(self, state: State) -> Setup:
        return Setup(state.names)

    def players(self, state: State) -> dict[str, str]:
        return {f"player-{n}": name for n, name in enumerate(state.names, 1)}

    def prompt(self, state: State) -> kit.Prompt | None:
        wanted = kit.Prompt(sides=6, owner=whose_turn(state), why="Anything but a 1", stations=(state.turn + 1,))
        return wanted if state.rolling else None

    def view(self, state: State) -> State:
        return state

    def stations(self, state: State) -> Sequence[kit.Station]:
        return [
            kit.Station(
                n=n + 1, title=kit.shorten(name, 100), value=str(score), detail=f"Pot {state.pot}", light="slow"
            )
            if n == state.turn
            else kit.Station(n=n + 1, title=kit.shorten(name, 100), value=str(score), detail="")
            for n, (name, score) in enumerate(zip(state.names, state.scores, strict=True))
        ]


GAME = DareGame()
