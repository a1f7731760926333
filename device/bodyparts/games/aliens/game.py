"""The game's face to the table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bodyparts.gamekit import GM, Banner, Canvas, Command, Countdown, Dice, Odds, Prompt, Rulebook, house_rules
from bodyparts.games.aliens import (
    body,
    chronicle,
    crew,
    drawing,
    odds,
    overload,
    parts,
    powers,
    repairs,
    resting,
    setup,
    stations,
    story,
    strain,
    telepathy,
    view,
)
from bodyparts.games.aliens.first_evening import Evening
from bodyparts.games.aliens.state import State
from bodyparts.games.aliens.stations import Limb
from bodyparts.games.aliens.view import View


class Aliens(Rulebook[State, setup.Setup, Limb]):
    name = "aliens"
    title = "Body Parts"
    credit = "An unofficial companion to Body Parts: Aliens Fake Being a Human."
    state_type = State
    state_version = 2
    setup_type = setup.Setup
    station_type = Limb
    pages = Path(__file__).with_name("pages")
    adventures = (Path(__file__).with_name("adventure.toml"),)
    chronicle = chronicle.Days()
    roster = crew.CREW
    first_evening = Evening()
    rules = (
        *(module.rules for module in (powers, overload, resting, repairs, story, strain, telepathy, parts, crew)),
        house_rules(State, busy=State.busy, adjust=State.within_house_rules),
    )

    def ready_made(self, players: int | None = None) -> setup.Setup:
        return setup.ready_made(players or 6)

    def start(self, setup: setup.Setup, dice: Dice) -> State:
        return body.start(setup)

    def setup_of(self, state: State) -> setup.Setup:
        return body.setup_of(crew.CREW.everyone(state))

    def describe(self, state: State) -> Sequence[str]:
        return list(body.describe(state))

    def migrate(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        return body.with_clean_ids(stored)

    def check_state(self, state: State) -> None:
        body.check(state)

    def before(self, state: State, command: Command) -> State:
        return replace(state, result=None)

    def prompt(self, state: State) -> Prompt | None:
        if state.attempt is None or state.attempt.stage != "rolling":
            return None
        key, part = state.attempt.part, state.parts[state.attempt.part]
        why = f"{state.title(key)}: {part.target} or more"
        return Prompt(sides=6, owner=part.player, why=why, stations=tuple(state.stations(key)))

    def note_cost(self, state: State, sender: str, length: int, countdown: Countdown | None) -> int:
        return telepathy.note_cost(state, sender, length, countdown)

    def charge(self, state: State, sender: str, cost: int) -> State:
        return telepathy.charge(state, sender, cost)

    def stations(self, state: State) -> Sequence[Limb]:
        return [stations.station(state, key) for key in state.parts]

    def draw(self, station: Limb, canvas: Canvas) -> None:
        drawing.draw(station, canvas)

    def banner(self, state: State) -> Banner:
        return stations.banner(state)

    def odds(self) -> Sequence[Odds]:
        return list(odds.table())

    def view(self, state: State) -> View:
        return view.view(state, with_secrets=False)

    def view_for(self, state: State, viewer: str) -> View:
        return view.view(state, with_secrets=viewer == GM)
