"""The steps of creation, and who may write on a sheet: its player at the right step, and the GM ever after."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Event, Id, Mood, Offer, Refusal, Step
from bodyparts.games.teens.state import Flash, Stage, State, Teen

TASKS: dict[Stage, str] = {
    "stats": "Roll your stats",
    "arrange": "Arrange your stats",
    "type": "Choose a type",
    "origin": "Choose an origin",
    "gifts": "Find your gifts",
    "ability": "Choose a second ability",
    "points": "Roll knack points",
    "knacks": "Buy knacks",
    "traits": "Pick three traits",
    "money": "Roll your money",
    "name": "Name your teen",
}

# The first field of the GM's forms, and their two headings.
WHO = Ask("player", "Teen")
VALUES = "Set a value"
SHEETS = "Change a sheet"

# `Offer`, with a teen's group, gesture and station filled in.
OnStation = partial[Offer]


class ForTeen(Command, frozen=True):
    player: Id


def its_maker(state: State, command: ForTeen) -> str | None:
    """For `by`: the command is a player's while they make their teen, and the GM's afterwards."""
    return None if state.teen(command.player).ready else command.player


def makers(state: State, *stages: Stage) -> Iterator[tuple[str, Teen, OnStation]]:
    """Those at one of the stages, or at any. A tap on their station opens their offers, which fit on six keys."""
    for player, teen in state.teens.items():
        throwing = state.throwing and state.throwing.player == player
        if not (teen.ready or throwing) and (not stages or teen.stage in stages):
            gesture: Literal["tap"] | None = None if state.busy() else "tap"
            yield player, teen, partial(Offer, group="Make a teen", gesture=gesture, stations=[teen.station])


def actors(state: State) -> Iterator[tuple[str, Teen, OnStation]]:
    """Those who can act. A hold on their station opens their rarer offers."""
    gesture: Literal["hold"] | None = None if state.busy() else "hold"
    for player, teen in state.teens.items():
        if teen.ready and not teen.dazed:
            yield player, teen, partial(Offer, group="More", gesture=gesture, stations=[teen.station])


def editable(state: State) -> Iterable[tuple[str, Teen]]:
    """The sheets that the GM can change now."""
    return () if state.check else state.finished.items()


def one_of(name: str, label: str, names: Iterable[str]) -> Ask:
    return Ask(name, label, options={each: each for each in names})


def making(state: State, player: str, *stages: Stage) -> Teen:
    """The unfinished teen, who must be at one of the stages if any is given."""
    teen = state.teen(player)
    if teen.ready:
        raise Refusal(f"{teen.name} is finished. Only the GM can change the sheet now.")
    if state.throwing and state.throwing.player == player:
        state.require_idle()
    if stages and teen.stage not in stages:
        raise Refusal(f"That is not this step. {teen.player}: {TASKS[teen.stage].lower()}.")
    return teen


def finished(state: State, player: str) -> Teen:
    """A finished teen, to change. A check has already shown its odds, so no sheet changes during one."""
    if state.check:
        state.require_idle()
    return state.made(player)


def sheet(state: State, player: str, *stages: Stage) -> Teen:
    """A teen to change, who is finished or at one of the stages."""
    return finished(state, player) if state.teen(player).ready else making(state, player, *stages)


def onward(teen: Teen, stage: Stage) -> Teen:
    return teen if teen.ready else replace(teen, stage=stage, rolled="")


def written(state: State, player: str, teen: Teen, words: str) -> Step[State]:
    return Step(state.with_teen(player, teen), f"{state.teens[player].title}: {words}")


def news(state: State, player: str, teen: Teen, flash: Flash | None, label: str, kind: str, mood: Mood) -> Step[State]:
    return Step(state.with_teen(player, teen, flash), label, (Event(kind, teen.station, mood),))
