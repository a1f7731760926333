"""The players and their Toa: coming, going and names."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import (
    Ask,
    Command,
    Countdown,
    Id,
    Leave,
    Moment,
    Name,
    Offer,
    Offers,
    Picker,
    Roster,
    Rules,
    SitOut,
    Step,
)
from bodyparts.games.elbows import fights, making
from bodyparts.games.elbows.state import Fighter, State

rules = Rules[State]()


def _parting(state: State, key: str) -> str:
    """The warning before a fighter is taken off the table."""
    fighter, ending = state.fighters[key], " The fight ends." * fights.is_last(state, key)
    if key not in state.players:
        return f"{fighter.name} is deleted.{ending}"
    return f"{state.players[key]} leaves for good, and {PLAYERS.character_name(fighter)} is deleted.{ending}"


class Players(Roster[State, Fighter]):
    def names(self, state: State) -> Mapping[str, str]:
        return state.players

    def renamed(self, state: State, player: str, name: str) -> State:
        return replace(state, players={**state.players, player: name})

    def seated(self, state: State, player: str, name: str, character: Fighter | None) -> State:
        if character is None:
            state, character = fights.without(state, [player]), Fighter(making.BLANK, draft=())
        players = dict(sorted({**state.players, player: name}.items()))
        toa = {key: state.fighters.get(key, character) for key in players}
        return replace(state, players=players, fighters=toa | state.enemies())

    def unseated(self, state: State, player: str) -> tuple[State, Fighter]:
        """Its claim on fallen gear stays, and so does a turn that it has taken, in case it comes back."""
        after = replace(fights.without(state, [player]), dropped=state.dropped, acted=state.acted)
        toa = state.fighters[player]
        return fights.settled(after), replace(toa, fired=None)

    def busy(self, state: State, player: str, countdown: Countdown | None) -> str | None:
        return state.busy()

    def character_name(self, character: Fighter) -> str:
        return "their unfinished Toa" if character.build == making.BLANK else character.name

    def consequence(self, before: State, after: State) -> str:
        return fights.VERDICTS[after.winner] if before.round and not after.round else ""

    def arrive(self, state: State, name: str) -> Step[State]:
        # This game's event has always been the command's own name.
        return replace(super().arrive(state, name), events=())

    def leave(self, state: State, player: str, countdown: Countdown | None = None) -> Step[State]:
        step = super().leave(state, player, countdown)
        return replace(step, events=fights.ending(state, step.state))

    def offer_leave(self, state: State, player: str, name: str) -> Offer:
        return Offer(name, Leave(player), warning=_parting(state, player))

    def offer_sitting_out(self, state: State, player: str, name: str) -> Offer:
        return Offer(
            name, SitOut(player), warning="No other Toa stands, so the fight is lost." * fights.is_last(state, player)
        )


PLAYERS = Players()


class Remove(Command, frozen=True):
    """Take an enemy, or a player and their Toa, off the table."""

    fighter: Annotated[Id, Meta(title="Who")]


@rules.on(Remove)
def remove(state: State, command: Remove, moment: Moment) -> Step[State]:
    if command.fighter in state.players or command.fighter in state.away:
        return PLAYERS.leave(state, command.fighter, moment.countdown)
    enemy = state.idle_fighter(command.fighter)
    return fights.decided(fights.without(state, [command.fighter]), f"{enemy.name} left")


class Rename(Command, frozen=True):
    """Change a fighter's name, element or mask power, or its player's name."""

    fighter: Id
    what: Literal["name", "element", "mask", "player"]
    to: Name


@rules.on(Rename, by=lambda state, command: state.owner(command.fighter) if command.what == "name" else None)
def rename(state: State, command: Rename) -> Step[State]:
    if command.what == "player":
        return PLAYERS.rename(state, command.fighter, command.to)
    fighter = state.built(command.fighter)
    renamed = replace(fighter, build=replace(fighter.build, **{command.what: command.to}))
    return Step(state.with_fighter(command.fighter, renamed), f"{fighter.name}'s {command.what} is now {command.to}")


@rules.edits
def edits(state: State) -> Offers:
    group, name, fighters = "Fighters", [Ask("to", "Name")], state.editable().items()
    for key in state.players:
        if (toa := state.fighters[key]).draft is None:
            yield Offer("Rename the Toa", Rename(key, "name", toa.name), name, group="You", subject=key)
    enemies = [
        Offer(each.name, Rename(key, "name", each.name), name) for key, each in fighters if key not in state.players
    ]
    yield Picker("Rename an enemy", "fighter", enemies, group=group)
    elements = [
        Offer(each.name, Rename(key, "element", each.build.element), [Ask("to", "Element")]) for key, each in fighters
    ]
    yield Picker("Change an element", "fighter", elements, group=group)
    masks = [
        Offer(each.name, Rename(key, "mask", each.build.mask), [Ask("to", "Mask power")]) for key, each in fighters
    ]
    yield Picker("Change a mask", "fighter", masks, group=group)
    if not state.attack:
        names = {key: each.name for key, each in state.enemies().items()} | (
            state.players if len(state.players) > 1 else {}
        )
        leavers = [Offer(who, Remove(key), warning=_parting(state, key)) for key, who in names.items()]
        yield Picker("Take off the table", "fighter", leavers, group=group, tone="danger")
