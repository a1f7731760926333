"""What must hold of every step and every state."""

import re

from msgspec import Struct, json, to_builtins

from bodyparts.gamekit import GM, Canvas, Countdown, Event, Station, Step
from bodyparts.table.setups import AnyGame, parse_setup

LARGEST_PAYLOAD = 512


class Fault(Exception):
    """The game broke its contract with the table."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def check_step(game: AnyGame, step: object) -> Step[Struct]:
    if not isinstance(step, Step):
        raise Fault(f"A rule gave {step!r:.60}, and must give a Step.")
    require(isinstance(step.state, game.state_type), f"Step.state must be a {game.state_type.__name__}.")
    require(isinstance(step.label, str) and step.label, "Step.label must say what happened.")
    events: object = step.events
    whole = isinstance(events, tuple | list) and all(isinstance(each, Event) for each in events)
    require(whole, "Step.events must be a tuple of Event. One event needs its comma: (Event(...),).")
    require(isinstance(step.countdown, Countdown | None), "Step.countdown must be a Countdown(player, milliseconds).")
    viewers = {GM, *game.players(step.state), *game.away(step.state)}
    require((step.private or {}).keys() <= viewers, "Each key of Step.private must be GM or a player's id.")
    return step


def check_state(game: AnyGame, state: Struct) -> None:
    """It saves and resumes as it is, and everyone's view of it can be sent."""
    resumed = json.decode(json.encode(state), type=game.state_type)
    require(resumed == state, "The state is not the same after a save. Do its values match its annotations?")
    game.check_state(state)
    players = game.players(state)
    require(all(re.fullmatch(r"player-[1-6]", each) for each in players), "Players' ids are player-1 to player-6.")
    json.encode([game.view(state), game.banner(state)])
    for viewer in (GM, *players):
        json.encode([game.view_for(state, viewer), list(game.briefing(state, viewer))])
    stations = game.stations(state)
    numbers = {station.n for station in stations} & set(range(1, 7))
    require(len(numbers) == len(stations), "Each station needs its own `n`, from 1 to 6.")
    for station in stations:
        size = len(json.encode(station))
        require(size < LARGEST_PAYLOAD, f"Station {station.n} takes {size} bytes. Use `shorten` on players' text.")


def check_drawing(game: AnyGame, station: Station, age: float) -> None:
    canvas = Canvas(age)
    game.draw(json.decode(json.encode(station), type=game.station_type), canvas)
    foot = Canvas.TALL_FOOT + 1 if game.large_type else Canvas.FOOT
    bottom = (canvas.image.getbbox() or (0, 0, 0, 0))[3]
    require(bottom <= foot, f"Station {station.n} is drawn down to row {bottom - 1}, into the robot's bottom line.")


def check_table_file(game: AnyGame, state: Struct) -> None:
    setup = game.setup_of(state)
    read = parse_setup({game.name: game}, to_builtins(setup), game.name)[1]
    require(read == setup, "What `setup_of` gives is not the same after it is written to a table file.")
