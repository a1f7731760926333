"""The aliens aboard: their coming and going, their last meals, and the name of their race."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts import gamekit as kit
from bodyparts.gamekit import Ask, Command, Countdown, Id, Moment, Name, Offer, Offers, Picker, Refusal, Rules, Step
from bodyparts.games.aliens import body, parts
from bodyparts.games.aliens.setup import Meal
from bodyparts.games.aliens.state import Alien, Player, State

rules = Rules[State]()


class Arrive(kit.Arrive, frozen=True):
    """Seat a late player, who then needs a part."""

    meal: Meal = ""


class Leave(kit.Leave, frozen=True):
    """Unseat a player, and hand their parts to the next one round the table, or to `heir`."""

    heir: Annotated[Id, Meta(title="Their parts go to")] | None = None


class SetName(kit.RenamePlayer, frozen=True):
    """Rename a player."""


def _own_parts(state: State, player: str) -> tuple[str, ...]:
    return tuple(key for key, part in state.parts.items() if part.player == player)


def _heirs(state: State, player: str) -> list[str]:
    """The others, from the next one round the table."""
    return sorted((key for key in state.players if key != player), key=lambda key: (key < player, key))


def _harms(state: State, player: str) -> Iterator[tuple[str, str]]:
    """Each heir, and what taking over would do to their own parts."""
    own = _own_parts(state, player)
    return ((heir, parts.harm_of_handing(state, own, heir)) for heir in _heirs(state, player))


def _gentlest(state: State, player: str) -> tuple[str, str]:
    """The next heir who would not suffer for it, or else the next."""
    return next((each for each in _harms(state, player) if not each[1]), None) or next(_harms(state, player))


def _without(state: State, player: str, heir: str) -> State:
    state = parts.handed(state, _own_parts(state, player), heir)
    return replace(state, players={key: other for key, other in state.players.items() if key != player})


class Crew(kit.Roster[State, Alien]):
    counts = range(2, 7)
    group = parts.GROUP
    renaming = SetName

    def names(self, state: State) -> Mapping[str, str]:
        return {key: player.name for key, player in state.players.items()}

    def renamed(self, state: State, player: str, name: str) -> State:
        return state.with_player(player, replace(state.players[player], name=name))

    def seated(self, state: State, player: str, name: str, character: Alien | None) -> State:
        alien = character or Alien("", state.house.scraps, state.day)
        scraps = min(alien.scraps, state.house.scraps) if alien.day == state.day else state.house.scraps
        return parts.handed(state.with_player(player, Player(name, alien.meal, scraps)), alien.parts, player)

    def unseated(self, state: State, player: str) -> tuple[State, Alien]:
        leaver = state.players[player]
        alien = Alien(leaver.meal, leaver.scraps, state.day, _own_parts(state, player))
        return _without(state, player, _gentlest(state, player)[0]), alien

    def busy(self, state: State, player: str, countdown: Countdown | None) -> str | None:
        # A newcomer has no part, and so disturbs nothing.
        if player not in state.players and player not in state.away:
            return None
        return state.busy() or ("Let the broadcast end first." if countdown else None)

    def character_name(self, character: Alien) -> str:
        return "their card"

    def consequence(self, before: State, after: State) -> str:
        moved = [part for key, part in after.parts.items() if part.player != before.parts[key].player]
        names = " and ".join(part.name for part in moved)
        taken = f"{after.players[moved[0].player].name} took over {names}" if moved else ""
        return parts.told(taken, parts.harm(before, after))

    def offer_arrival(self, name: str) -> Offer:
        return Offer("A player arrives", Arrive(name), ["name", "meal"], group=self.group)

    def offer_leave(self, state: State, player: str, name: str) -> Picker:
        offers = [
            Offer(
                state.players[heir].name, Leave(player, heir), warning=f"{parts.told(f'{name} leaves for good', harm)}."
            )
            for heir, harm in _harms(state, player)
        ]
        return Picker(name, "heir", offers)

    def offer_sitting_out(self, state: State, player: str, name: str) -> Offer:
        harm = _gentlest(state, player)[1]
        return Offer(name, kit.SitOut(player), warning=harm and f"{harm}.")


CREW = Crew()


@rules.on(Arrive)
def arrive(state: State, command: Arrive) -> Step[State]:
    step = CREW.arrive(state, command.name)
    [key] = step.state.players.keys() - state.players.keys()
    return replace(step, state=step.state.with_player(key, replace(step.state.players[key], meal=command.meal)))


@rules.on(Leave)
def leave(state: State, command: Leave, moment: Moment) -> Step[State]:
    step = CREW.leave(state, command.player, moment.countdown)
    if command.player in state.away:
        return step
    heir = command.heir or _heirs(state, command.player)[0]
    if heir == command.player:
        raise Refusal("Hand the parts to a player who is staying.")
    label = f"{state.players[command.player].name} left, and {state.player(heir).name} took over"
    return Step(after := _without(state, command.player, heir), parts.told(label, parts.harm(state, after)))


class SetMeal(Command, frozen=True):
    """Change a last meal, and with it a letter of the race's name."""

    player: Id
    meal: Meal


@rules.on(SetMeal)
def set_meal(state: State, command: SetMeal) -> Step[State]:
    player = state.player(command.player)
    fed = state.with_player(command.player, replace(player, meal=command.meal))
    return Step(fed, f"{player.name} last ate {command.meal or 'nothing'}")


class NameRace(Command, frozen=True):
    """Put the meals' initials in another order."""

    name: Name


@rules.on(NameRace)
def name_race(state: State, command: NameRace) -> Step[State]:
    return Step(body.named(state, command.name), f"The race is named {command.name.capitalize()}")


@rules.edits
def edits(state: State) -> Offers:
    meals = [Offer(player.name, SetMeal(key, player.meal), ["meal"]) for key, player in state.players.items()]
    yield Picker("Change a meal", "player", meals, group=parts.GROUP)
    if len(race := body.race(state)) > 1:
        ask = Ask("name", f"The letters of '{race}', in any order", min=len(race), max=len(race))
        yield Offer("Name the race", NameRace(race), [ask], group=parts.GROUP)
