"""The game's face to the table."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bodyparts.gamekit import Banner, Canvas, Command, Dice, Odds, Prompt, Rulebook, house_rules
from bodyparts.games.teens import (
    checks,
    chronicle,
    creation,
    dice,
    drawing,
    gifts,
    harm,
    identity,
    knacks,
    money,
    odds,
    samples,
    scenes,
    seats,
    stations,
    stats,
    table_file,
    validation,
    view,
)
from bodyparts.games.teens.first_evening import Evening
from bodyparts.games.teens.setup import Setup
from bodyparts.games.teens.state import State
from bodyparts.games.teens.stations import Card
from bodyparts.games.teens.steps import ForTeen


class Teens(Rulebook[State, Setup, Card]):
    name = "teens"
    title = "Teenagers from Outer Space"
    credit = "An unofficial companion to a fan's character rules for Teenagers from Outer Space."
    state_type = State
    setup_type = Setup
    station_type = Card
    pages = Path(__file__).with_name("pages")
    adventures = (Path(__file__).with_name("adventure.toml"),)
    chronicle = chronicle.Yearbook()
    roster = seats.SEATING
    first_evening = Evening()
    rules = (
        *(each.rules for each in (checks, dice, harm, stats, identity, gifts, knacks, creation, scenes, money, seats)),
        house_rules(State, busy=State.busy, adjust=harm.within_house_rules),
    )

    def ready_made(self, players: int | None = None) -> Setup:
        return samples.ready_made(players or 4)

    def start(self, setup: Setup, dice: Dice) -> State:
        return table_file.start(setup, dice)

    def setup_of(self, state: State) -> Setup:
        return table_file.setup_of(seats.SEATING.everyone(state))

    def describe(self, state: State) -> Sequence[str]:
        return list(table_file.describe(state))

    def check_state(self, state: State) -> None:
        validation.check_state(state)

    def before(self, state: State, command: Command) -> State:
        """A result or a shout stays on its station until there is another step about that teen."""
        if not isinstance(command, ForTeen):
            return state
        flashes = {player: flash for player, flash in state.flashes.items() if player != command.player}
        moved_on = (*state.moved_on, command.player) if command.player in state.reading else state.moved_on
        return replace(state, flashes=flashes, moved_on=moved_on)

    def prompt(self, state: State) -> Prompt | None:
        return dice.prompt(state)

    def stations(self, state: State) -> Sequence[Card]:
        return [stations.station(state, player) for player in state.teens]

    def draw(self, station: Card, canvas: Canvas) -> None:
        drawing.draw(station, canvas)

    def banner(self, state: State) -> Banner:
        return stations.banner(state)

    def odds(self) -> Sequence[Odds]:
        return list(odds.table())

    def view(self, state: State) -> view.View:
        return view.view(state)
