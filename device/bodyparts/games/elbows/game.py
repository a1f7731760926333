"""The game's face to the table."""

from collections.abc import Sequence
from pathlib import Path

from bodyparts.gamekit import Banner, Canvas, Command, Dice, Moment, Odds, Prompt, Rulebook, Step, house_rules
from bodyparts.games.elbows import (
    actions,
    attack,
    building,
    chronicle,
    content,
    drawing,
    fights,
    ground,
    mending,
    odds,
    quick,
    roster,
    stations,
    table,
    turns,
    values,
    view,
)
from bodyparts.games.elbows.card import Card
from bodyparts.games.elbows.first_evening import Evening
from bodyparts.games.elbows.roster import PLAYERS
from bodyparts.games.elbows.setup import Setup
from bodyparts.games.elbows.state import State


class Elbows(Rulebook[State, Setup, Card]):
    name = "elbows"
    title = "Lime Green Elbows"
    credit = "An unofficial companion to Lime Green Elbows."
    state_type = State
    setup_type = Setup
    station_type = Card
    pages = Path(__file__).with_name("pages")
    adventures = (Path(__file__).with_name("adventure.toml"),)
    chronicle = chronicle.Rounds()
    rules = (
        *(
            module.rules
            for module in (attack, actions, mending, building, quick, turns, fights, values, ground, roster)
        ),
        house_rules(State, busy=State.busy),
    )
    roster = PLAYERS
    first_evening = Evening()

    def ready_made(self, players: int | None = None) -> Setup:
        return content.ready_made(players or 4)

    def start(self, setup: Setup, dice: Dice) -> State:
        return table.start(setup)

    def setup_of(self, state: State) -> Setup:
        return table.setup_of(PLAYERS.everyone(state))

    def describe(self, state: State) -> Sequence[str]:
        return list(table.describe(state))

    def check_state(self, state: State) -> None:
        table.check(state)

    def before(self, state: State, command: Command) -> State:
        return turns.with_news(state, command)

    def step(self, state: State, command: Command, moment: Moment) -> Step[State]:
        return ground.swept(state, super().step(state, command, moment))

    def prompt(self, state: State) -> Prompt | None:
        return attack.prompt(state)

    def stations(self, state: State) -> Sequence[Card]:
        return stations.stations(state)

    def draw(self, station: Card, canvas: Canvas) -> None:
        drawing.draw(station, canvas)

    def banner(self, state: State) -> Banner:
        return stations.banner(state)

    def odds(self) -> Sequence[Odds]:
        return list(odds.table())

    def view(self, state: State) -> view.View:
        return view.view(state)
