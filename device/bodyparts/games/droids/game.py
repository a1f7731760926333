"""The game's face to the table."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bodyparts.gamekit import Banner, Canvas, Command, Dice, Odds, Prompt, Rulebook, house_rules
from bodyparts.games.droids import (
    building,
    chronicle,
    crew,
    drawing,
    harm,
    limits,
    odds,
    prompts,
    salvage,
    saves,
    setup,
    stations,
    story,
    values,
    view,
)
from bodyparts.games.droids.first_evening import Evening
from bodyparts.games.droids.state import State
from bodyparts.games.droids.stations import Panel
from bodyparts.games.droids.view import View


class Droids(Rulebook[State, setup.Setup, Panel]):
    name = "droids"
    title = "Body Parts: droids"
    credit = "An unofficial companion to Body Parts, a hack of Into the Odd. Harm follows Into the Odd."
    state_type = State
    setup_type = setup.Setup
    station_type = Panel
    pages = Path(__file__).with_name("pages")
    adventures = (Path(__file__).with_name("adventure.toml"),)
    chronicle = chronicle.Weeks()
    roster = crew.CREW
    first_evening = Evening()
    rules = (
        *(module.rules for module in (saves, prompts, harm, salvage, building, values, story)),
        house_rules(State, busy=State.busy, adjust=limits.within_house_rules),
    )

    def ready_made(self, players: int | None = None) -> setup.Setup:
        return setup.ready_made(players or 4)

    def start(self, setup: setup.Setup, dice: Dice) -> State:
        return crew.start(setup, dice)

    def setup_of(self, state: State) -> setup.Setup:
        return crew.setup_of(crew.CREW.everyone(state))

    def describe(self, state: State) -> Sequence[str]:
        return list(crew.describe(state))

    def check_state(self, state: State) -> None:
        limits.check(state)

    def before(self, state: State, command: Command) -> State:
        earlier = state.earlier | ({state.result.player: state.result} if state.result else {})
        earlier.pop(getattr(command, "player", ""), None)
        return replace(state, result=None, earlier=earlier, telling=False)

    def prompt(self, state: State) -> Prompt | None:
        return prompts.prompt(state)

    def stations(self, state: State) -> Sequence[Panel]:
        return stations.panels(state)

    def draw(self, station: Panel, canvas: Canvas) -> None:
        drawing.draw(station, canvas)

    def banner(self, state: State) -> Banner:
        return stations.banner(state)

    def odds(self) -> Sequence[Odds]:
        return list(odds.table())

    def view(self, state: State) -> View:
        return view.view(state)
