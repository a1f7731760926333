"""Who sits at the table: arriving, leaving, names, and a character kept for next week."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from bodyparts.gamekit.commands import LONGEST_NAME, Command, Id, Name, up_to
from bodyparts.gamekit.offers import Offer, Picker
from bodyparts.gamekit.play import ANY_PLAYER, Countdown, Event, Moment, Refusal, Step
from bodyparts.gamekit.rules import Rules
from bodyparts.gamekit.words import same_name

Character = TypeVar("Character")

_PLAYERS = dict(enumerate(["one player", *(f"{n} players" for n in ("two", "three", "four", "five", "six"))], 1))


class Absent(Struct, Generic[Character], frozen=True):
    name: str
    character: Character


class RosterState(Struct, Generic[Character], frozen=True, kw_only=True):
    """The base of a state that has a roster."""

    # Those who are sitting out, by the seats that are kept for them.
    away: dict[str, Absent[Character]] = {}


State = TypeVar("State", bound=RosterState[Any])


class Arrive(Command, frozen=True):
    """Seat a late player."""

    name: Annotated[str, up_to(LONGEST_NAME)] = ""


class Leave(Command, frozen=True):
    """Unseat a player for good."""

    player: Id


class SitOut(Command, frozen=True):
    """Take a player out of play, and keep their seat and character."""

    player: Id


class ComeBack(Command, frozen=True):
    """Bring back a player who sat out."""

    player: Id


class RenamePlayer(Command, frozen=True):
    player: Id
    name: Name


class Introduce(Command, frozen=True):
    """Give one's own name."""

    name: Annotated[Name, Meta(title="Your name")]


class Roster(ABC, Generic[State, Character]):
    """A game says how a player goes into its state and comes out. The commands, refusals and offers are all here."""

    counts = range(1, 7)
    # The heading of its offers.
    group = "Players"
    # A game that has always had another verb for it names that here. Both then work.
    renaming: type[RenamePlayer] = RenamePlayer

    def __init__(self) -> None:
        self.rules: Rules[State] = Rules()
        self.rules.on(Arrive)(lambda state, command: self.arrive(state, command.name))
        self.rules.on(Leave)(lambda state, command, moment: self.leave(state, command.player, moment.countdown))
        self.rules.on(RenamePlayer)(self._rename)
        if self.renaming is not RenamePlayer:
            self.rules.on(self.renaming)(self._rename)
        self.rules.on(Introduce, by=ANY_PLAYER)(self._introduce)
        self.rules.on(SitOut)(self._sit_out)
        self.rules.on(ComeBack)(self._come_back)
        self.rules.edits(self._offers)

    @abstractmethod
    def names(self, state: State) -> Mapping[str, str]:
        """The name of each player who is in play, by seat."""

    @abstractmethod
    def renamed(self, state: State, player: str, name: str) -> State: ...

    @abstractmethod
    def seated(self, state: State, player: str, name: str, character: Character | None) -> State:
        """The state with one more player, whose character is None if they are new."""

    @abstractmethod
    def unseated(self, state: State, player: str) -> tuple[State, Character]:
        """The state without that player, and what to keep in case they come back."""

    def busy(self, state: State, player: str, countdown: Countdown | None) -> str | None:
        """Why that seat cannot be emptied or filled just now, if it cannot."""
        return None

    def character_name(self, character: Character) -> str:
        """For the warning of what goes with a leaver."""
        return "their character"

    def consequence(self, before: State, after: State) -> str:
        """What else a coming or going did, as a clause for the story."""
        return ""

    def offer_arrival(self, name: str) -> Offer:
        return Offer("A player arrives", Arrive(name), ["name"], group=self.group)

    def offer_leave(self, state: State, player: str, name: str) -> Offer | Picker:
        """One subject of "A player leaves"."""
        return self._offer_deleting(player, Absent(name, self.unseated(state, player)[1]))

    def _offer_deleting(self, player: str, leaver: Absent[Character]) -> Offer:
        warning = f"{leaver.name} leaves for good, and {self.character_name(leaver.character)} is deleted."
        return Offer(leaver.name, Leave(player), warning=warning)

    def offer_sitting_out(self, state: State, player: str, name: str) -> Offer | Picker:
        """One subject of "A player sits out"."""
        return Offer(name, SitOut(player))

    def absent(self, state: State) -> dict[str, str]:
        """The name of each player who is sitting out, by seat."""
        return {player: absent.name for player, absent in state.away.items()}

    def everyone(self, state: State) -> State:
        """The state with all who sit out back in play, as a table file should have it."""
        for player in state.away:
            state = self._returned(state, player)
        return state

    def arrive(self, state: State, name: str) -> Step[State]:
        if (player := self._free_seat(state)) is None:
            kept = f", and a seat is kept for {next(iter(state.away.values())).name}" if state.away else ""
            raise Refusal(f"The game seats {_PLAYERS[self.counts[-1]]} at most{kept}.")
        self._require_free(state, player, None)
        name = self._unused(state, player, name or self._stand_in_name(state, player))
        event = Event("arrival", _number(player), "happy")
        return Step(self.seated(state, player, name, None), f"{name} joined the table", (event,))

    def leave(self, state: State, player: str, countdown: Countdown | None = None) -> Step[State]:
        if player in state.away:
            return Step(_without_absent(state, player), f"{state.away[player].name} left")
        name = self._going(state, player, countdown)
        return self._step(state, self.unseated(state, player)[0], f"{name} left")

    def rename(self, state: State, player: str, name: str) -> Step[State]:
        label = f"{self._name(state, player)} is now {self._unused(state, player, name)}"
        return Step(self.renamed(state, player, name), label)

    def _rename(self, state: State, command: RenamePlayer) -> Step[State]:
        return self.rename(state, command.player, command.name)

    def _introduce(self, state: State, command: Introduce, moment: Moment) -> Step[State]:
        return self.rename(state, moment.sender, command.name)

    def _sit_out(self, state: State, command: SitOut, moment: Moment) -> Step[State]:
        name = self._going(state, command.player, moment.countdown)
        after, character = self.unseated(state, command.player)
        away = {**state.away, command.player: Absent(name, character)}
        return self._step(state, replace(after, away=dict(sorted(away.items()))), f"{name} is sitting out")

    def _come_back(self, state: State, command: ComeBack) -> Step[State]:
        if command.player not in state.away:
            raise Refusal(f"{self._name(state, command.player)} is not sitting out.")
        self._require_free(state, command.player, None)
        event = Event("arrival", _number(command.player), "happy")
        label = f"{state.away[command.player].name} is back"
        return self._step(state, self._returned(state, command.player), label, event)

    def _step(self, before: State, after: State, label: str, *events: Event) -> Step[State]:
        return Step(after, ". ".join(filter(None, [label, self.consequence(before, after)])), events)

    def _returned(self, state: State, player: str) -> State:
        absent = state.away[player]
        return self.seated(_without_absent(state, player), player, absent.name, absent.character)

    def _name(self, state: State, player: str) -> str:
        names = self.names(state)
        if player in state.away:
            raise Refusal(f"{state.away[player].name} is sitting out. Bring them back first.")
        if player not in names:
            raise Refusal(f"There is no player '{player}'. The players are {', '.join(names)}.")
        return names[player]

    def _all_names(self, state: State) -> dict[str, str]:
        return {**self.names(state), **self.absent(state)}

    def _going(self, state: State, player: str, countdown: Countdown | None) -> str:
        """The name of a player who may get up from the table now."""
        name = self._name(state, player)
        self._require_free(state, player, countdown)
        if len(self.names(state)) <= self.counts[0]:
            raise Refusal(f"The game needs at least {_PLAYERS[self.counts[0]]}, so {name} has to stay.")
        return name

    def _require_free(self, state: State, player: str, countdown: Countdown | None) -> None:
        if reason := self.busy(state, player, countdown):
            raise Refusal(reason)

    def _is_taken(self, state: State, player: str, name: str) -> bool:
        return any(same_name(name, other) for seat, other in self._all_names(state).items() if seat != player)

    def _unused(self, state: State, player: str, name: str) -> str:
        if self._is_taken(state, player, name):
            raise Refusal(f"Another player is already called {name}. Add an initial, or use a nickname.")
        return name

    def _free_seat(self, state: State) -> str | None:
        taken = self._all_names(state)
        return next((seat for n in range(1, self.counts[-1] + 1) if (seat := f"player-{n}") not in taken), None)

    def _stand_in_name(self, state: State, player: str) -> str:
        names = (f"Player {n}" for n in (_number(player), *range(1, self.counts[-1] + 1)))
        return next(name for name in names if not self._is_taken(state, player, name))

    def _offers(self, state: State, countdown: Countdown | None) -> Iterator[Offer | Picker]:
        names, absent = self.names(state), self.absent(state)
        spare = len(names) > self.counts[0]
        going = {player: name for player, name in names.items() if spare and not self.busy(state, player, countdown)}
        if (free := self._free_seat(state)) and not self.busy(state, free, None):
            yield self.offer_arrival(self._stand_in_name(state, free))
        back = [Offer(name, ComeBack(key)) for key, name in absent.items() if not self.busy(state, key, None)]
        yield Picker("A player comes back", "player", back, group=self.group)
        resting = [self.offer_sitting_out(state, key, name) for key, name in going.items()]
        yield Picker("A player sits out", "player", resting, group=self.group)
        leaving = [self.offer_leave(state, key, name) for key, name in going.items()]
        yield Picker("A player leaves", "player", leaving, group=self.group, tone="danger")
        lapsed = [self._offer_deleting(key, each) for key, each in state.away.items()]
        yield Picker("Give up a kept seat", "player", lapsed, group=self.group, tone="danger")
        renaming = [Offer(name, self.renaming(key, name), ["name"]) for key, name in names.items()]
        yield Picker("Rename a player", "player", renaming, group=self.group)
        for player, name in names.items():
            yield Offer("Change your name", Introduce(name), ["name"], owner=player, group="You")


def _number(player: str) -> int:
    return int(player.removeprefix("player-"))


def _without_absent(state: State, player: str) -> State:
    return replace(state, away={seat: absent for seat, absent in state.away.items() if seat != player})
