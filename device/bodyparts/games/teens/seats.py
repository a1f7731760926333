"""Players who come, go or start a new teen."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from bodyparts.gamekit import Command, Countdown, Event, Id, Offer, Offers, Picker, Roster, Rules, Step
from bodyparts.games.teens.setup import SEATS
from bodyparts.games.teens.state import State, Teen, in_words
from bodyparts.games.teens.steps import WHO

rules = Rules[State]()


def _forgetting(state: State, players: Collection[str]) -> State:
    """With no last check, Fake Out or news that names the teen of one of these players."""
    return replace(
        state,
        results=state.results if set(state.rollers).isdisjoint(players) else (),
        bluff=None if state.bluff in players else state.bluff,
        flashes={player: flash for player, flash in state.flashes.items() if player not in players},
    )


def _whose(teen: Teen) -> str:
    return teen.name or f"{teen.player}'s unfinished teen"


class Seats(Roster[State, Teen]):
    counts = range(1, SEATS + 1)

    def names(self, state: State) -> Mapping[str, str]:
        return {player: teen.player for player, teen in state.teens.items()}

    def renamed(self, state: State, player: str, name: str) -> State:
        return state.with_teen(player, replace(state.teens[player], player=name))

    def seated(self, state: State, player: str, name: str, character: Teen | None) -> State:
        teen = character or Teen(name, int(player.removeprefix("player-")))
        return replace(state, teens=dict(sorted({**state.teens, player: teen}.items())))

    def unseated(self, state: State, player: str) -> tuple[State, Teen]:
        others = {seat: teen for seat, teen in state.teens.items() if seat != player}
        return replace(_forgetting(state, [player]), teens=others), state.teens[player]

    def busy(self, state: State, player: str, countdown: Countdown | None) -> str | None:
        return state.busy() if player in state.teens else None

    def character_name(self, character: Teen) -> str:
        return character.name or "their unfinished teen"


SEATING = Seats()


class NewTeen(Command, frozen=True):
    """Start creation afresh, for one player or for all."""

    player: Id | None = None


def _until_the_first_check(state: State, command: NewTeen) -> str | None:
    # A teen who is half made cannot be thrown away for better dice.
    return command.player if command.player and state.teen(command.player).ready and not state.begun else None


@rules.on(NewTeen, by=_until_the_first_check)
def new_teen(state: State, command: NewTeen) -> Step[State]:
    old = {command.player: state.teen(command.player)} if command.player else state.teens
    state.require_idle()
    blank = {player: Teen(teen.player, teen.station) for player, teen in old.items()}
    label = f"{old[command.player].player if command.player else 'Everyone'} starts a new teen"
    if gone := in_words(teen.name for teen in old.values()):
        label += f", in place of {gone}"
    state = replace(_forgetting(state, old), teens=state.teens | blank)
    return Step(state, label, (Event("creation", mood="curious"),))


def _deleting(*teens: Teen) -> str:
    return f"This deletes {in_words(_whose(teen) for teen in teens if teen.stats)}."


@rules.edits
def edits(state: State) -> Offers:
    if state.busy() or not (teens := state.finished.items()):
        return
    if state.begun:
        each = [Offer(teen.name, NewTeen(player), warning=_deleting(teen)) for player, teen in teens]
        yield Picker("Replace a teen", WHO, each, group=SEATING.group, tone="danger")
    else:
        yield Offer("Everyone makes a teen", NewTeen(), warning=_deleting(*state.teens.values()))
        for player, teen in teens:
            yield Offer("Make a new teen", NewTeen(player), warning=_deleting(teen), subject=player)
