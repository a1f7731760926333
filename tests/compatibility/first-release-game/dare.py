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
    def player(self) -> str:
        return f"player-{self.turn + 1}"

    def passed(self, gain: int) -> "State":
        scores = tuple(score + gain * (n == self.turn) for n, score in enumerate(self.scores))
        return State(self.names, scores, (self.turn + 1) % len(self.names))


class Dare(kit.Command, frozen=True):
    """Ask for another die."""


class Bank(kit.Command, frozen=True):
    """Keep the pot, and pass the turn."""


class DareGame(kit.Game[State, Setup, kit.Station]):
    name = "dare"
    title = "Dare"
    credit = "The old dice game Pig."
    state_type = State
    setup_type = Setup
    station_type = kit.Station
    commands = (Dare, Bank)

    def ready_made(self, players: int | None = None) -> Setup:
        return Setup(tuple(f"Player {n + 1}" for n in range(players or 2)))

    def start(self, setup: Setup, dice: kit.Dice) -> State:
        return State(setup.players, (0,) * len(setup.players))

    def setup_of(self, state: State) -> Setup:
        return Setup(state.names)

    def players(self, state: State) -> dict[str, str]:
        return {f"player-{n}": name for n, name in enumerate(state.names, 1)}

    def prompt(self, state: State) -> kit.Prompt | None:
        wanted = kit.Prompt(sides=6, owner=state.player, why="Anything but a 1", stations=(state.turn + 1,))
        return wanted if state.rolling else None

    def choices(self, state: State, countdown: kit.Countdown | None) -> Sequence[kit.Choice]:
        owner, own = state.player, [state.turn + 1]
        if state.rolling:
            return [kit.offer("Cancel", kit.Cancel(), owner=owner, gesture="tap", stations=[kit.CHEST])]
        return [
            kit.offer("Dare", Dare(), owner=owner, cost="1 in 6 loses the pot", gesture="tap", stations=own),
            kit.offer(f"Bank {state.pot}", Bank(), owner=owner, gesture="hold", stations=own),
        ]

    def owner(self, state: State, command: kit.Command) -> str | None:
        return state.player

    def step(self, state: State, command: kit.Command, moment: kit.Moment) -> kit.Step[State]:
        name, station = state.names[state.turn], state.turn + 1
        match command:
            case kit.Roll(faces=(1,)):
                return kit.Step(state.passed(0), f"{name} lost the pot", (kit.Event("bust", station, "dizzy"),))
            case kit.Roll(faces=(face,)):
                return kit.Step(replace(state, pot=state.pot + face, rolling=False), f"{name} rolled {face}")
            case kit.Cancel():
                return kit.Step(replace(state, rolling=False), f"{name} thought again")
            case _ if state.rolling:
                raise kit.Refusal("Roll the die first.")
            case Dare():
                return kit.Step(replace(state, rolling=True), f"{name} dared")
        return kit.Step(state.passed(state.pot), f"{name} banked {state.pot}", (kit.Event("bank", station, "proud"),))

    def view(self, state: State) -> State:
        return state

    def stations(self, state: State) -> Sequence[kit.Station]:
        return [
            kit.Station(n=n + 1, title=name, value=str(score), detail=f"Pot {state.pot}", light="slow")
            if n == state.turn
            else kit.Station(n=n + 1, title=name, value=str(score), detail="")
            for n, (name, score) in enumerate(zip(state.names, state.scores, strict=True))
        ]

    def draw(self, station: kit.Station, canvas: kit.Canvas) -> None:
        canvas.text(0, 2, station.title, "bold")
        canvas.text(0, 30, station.detail)
        canvas.number(128, 17, station.value, 34, align="right")


GAME = DareGame()
