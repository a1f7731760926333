"""A game on the first release's contract that is awkward on purpose.

Its players are a list, so that a leaver shifts everyone after them, and it lets two of them share a name.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bodyparts.gamekit import (
    GM,
    Cancel,
    Command,
    Game,
    Id,
    Name,
    Note,
    Prompt,
    Refusal,
    Roll,
    Station,
    Step,
    offer,
    option,
    text,
)
from tests.hosting import GAMES


class Setup(Struct, frozen=True):
    names: tuple[str, ...]


class Guest(Struct, frozen=True):
    name: str
    stamps: int = 100
    role: str = ""


class State(Struct, frozen=True):
    guests: tuple[Guest, ...]
    score: Annotated[int, Meta(ge=0)] = 0
    rolls_due: int = 0
    over: bool = False


class Arrive(Command, frozen=True):
    name: Name


class Leave(Command, frozen=True):
    player: Id


class Rename(Command, frozen=True):
    player: Id
    name: Name


class Deal(Command, frozen=True):
    player: Id
    role: Name


class Throw(Command, frozen=True):
    times: int = 1


class Spend(Command, frozen=True):
    points: int


class Gamble(Command, frozen=True):
    """The rules roll for themselves."""


class Restock(Command, frozen=True): ...


class Dust(Command, frozen=True):
    fingerprint: str


class End(Command, frozen=True): ...


def _index(player):
    return int(player.removeprefix("player-")) - 1


def _with(state, player, **changes):
    guests = list(state.guests)
    guests[_index(player)] = replace(guests[_index(player)], **changes)
    return replace(state, guests=tuple(guests))


class Parlour(Game):
    name, title, credit = "parlour", "Parlour", "Made for the tests."
    state_type, setup_type, station_type = State, Setup, Station
    commands = (Arrive, Leave, Rename, Deal, Throw, Spend, Gamble, Restock, Dust, End)

    def ready_made(self, players=None):
        return Setup(tuple(f"Player {n + 1}" for n in range(players or 4)))

    def start(self, setup, dice):
        return State(tuple(map(Guest, setup.names)))

    def setup_of(self, state):
        return Setup(tuple(guest.name for guest in state.guests))

    def players(self, state):
        return {f"player-{n}": guest.name for n, guest in enumerate(state.guests, 1)}

    def prompt(self, state):
        return Prompt(sides=6, owner="player-1", why="For the score") if state.rolls_due else None

    def choices(self, state, countdown):
        if state.over:
            return []
        players = self.players(state)
        offers = [offer("Throw", Throw()), offer("Dust", Dust("left thumb")), offer("End", End())]
        offers.append(offer("Spend", Spend(1), cost="the last point" if state.score == 1 else "a point"))
        for player in players:
            if others := {seat: name for seat, name in players.items() if seat != player}:
                fields = [option("to", "To", others), text("text", "Note", 100)]
                offers.append(offer("Send a note", Note(next(iter(others)), ""), owner=player, fields=fields))
        return offers

    def owner(self, state, command):
        return None

    def step(self, state, command, moment):
        players = self.players(state)
        if getattr(command, "player", "player-1") not in players:
            raise Refusal("There is no such player.")
        match command:
            case Arrive(name) if len(players) < 6:
                return Step(replace(state, guests=(*state.guests, Guest(name))), f"{name} arrived")
            case Leave(player) if len(players) > 2:
                guests = tuple(guest for n, guest in enumerate(state.guests) if n != _index(player))
                return Step(replace(state, guests=guests), f"{players[player]} left")
            case Rename(player, name):
                return Step(_with(state, player, name=name), f"{players[player]} is {name}")
            case Deal(player, role):
                private = {player: f"You are the {role}", GM: f"{players[player]} is the {role}"}
                return Step(_with(state, player, role=role), "A role was dealt", private=private)
            case Throw(times):
                return Step(replace(state, rolls_due=times), "Dice, please")
            case Roll((face,)):
                return Step(replace(state, score=state.score + face, rolls_due=state.rolls_due - 1), f"Rolled {face}")
            case Cancel():
                return Step(replace(state, rolls_due=0), "No dice")
            case Spend(points) if points <= state.score:
                left = state.score - points
                return Step(replace(state, score=left), f"Spent {points}" if left else "Spent everything")
            case Gamble():
                return Step(replace(state, score=state.score + moment.dice(100)), "Gambled")
            case Restock():
                return Step(replace(state, guests=tuple(replace(g, stamps=100) for g in state.guests)), "Restocked")
            case Dust(fingerprint):
                return Step(state, f"Found a {fingerprint}")
            case End():
                return Step(replace(state, over=True), "The end")
        raise Refusal("There is not enough for that.")

    def view(self, state):
        return {"score": state.score, "stamps": {guest.name: guest.stamps for guest in state.guests}}

    def view_for(self, state, viewer):
        known = state.guests if viewer == GM else [state.guests[_index(viewer)]]
        return self.view(state) | {"roles": {guest.name: guest.role for guest in known if guest.role}}

    def stations(self, state):
        return []

    def draw(self, station, canvas): ...

    def note_cost(self, state, sender, length, countdown):
        return length

    def charge(self, state, sender, cost):
        return _with(state, sender, stamps=state.guests[_index(sender)].stamps - cost)


def games_with(game):
    return {"aliens": GAMES["aliens"], game.name: game}


def start_table(table, game, names):
    """Start a new game of `parlour` or `aliens` with those players."""
    if game == "parlour":
        setup = {"names": names}
    else:
        setup = {"players": [{"name": name, "parts": [{"name": f"Fin {n}"}]} for n, name in enumerate(names)]}
    table.manage("new-game", game=game, table=setup)
