"""The state of a game, and the questions that every rule asks of it."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Event, Mood, Refusal, RosterState
from bodyparts.games.aliens.setup import House, Options

FRESH = 3
LIMIT = 6
# A target of 6, forced from a roll of 1.
HIGHEST = 11

Stage = Literal["rolling", "missed", "overload"]

_OUT_OF_TURN: dict[Stage, str] = {
    "missed": "There is no missed roll to force or let fail.",
    "overload": "Nothing is overloading.",
    "rolling": "No roll is awaited.",
}


class Part(Struct, frozen=True):
    name: str
    power: str
    player: str
    station: int
    pair: str = ""
    target: int = FRESH
    # Shut down for the day, whatever rest does to the target meanwhile.
    burnt: bool = False

    @property
    def online(self) -> bool:
        return not self.burnt and self.target <= LIMIT

    def at(self, target: int) -> Self:
        """The part with a new target, burnt out if that is past the limit."""
        return replace(self, target=target, burnt=self.burnt or target > LIMIT)


class Player(Struct, frozen=True):
    name: str
    meal: str
    scraps: int


class Alien(Struct, frozen=True):
    """What is kept of a player who sits out."""

    meal: str
    scraps: int
    # The day that they left on. On any other they have a new card.
    day: int
    parts: tuple[str, ...] = ()


class Attempt(Struct, frozen=True):
    part: str
    stage: Stage = "rolling"
    face: int = 0
    pledges: dict[str, int] = {}


class Result(Struct, frozen=True):
    """How the last attempt ended. Its station shows it until the next step."""

    part: str
    face: int
    word: str


class Strain(Struct, frozen=True):
    pair: str
    joined: tuple[str, ...] = ()


class State(RosterState[Alien], frozen=True):
    players: dict[str, Player]
    parts: dict[str, Part]
    options: Options
    house: House
    race: str = ""
    day: int = 1
    # Hours in the present spell of rest, which is 0 while awake.
    resting: int = 0
    # Hours of rest that have not yet lowered a target.
    banked: int = 0
    attempt: Attempt | None = None
    result: Result | None = None
    strain: Strain | None = None
    tracks: dict[str, int] = {}
    # The titles drawn from the deck since it was shuffled, the current one last.
    drawn: tuple[str, ...] = ()
    # Whether the GM has told everyone the current one's complication.
    revealed: bool = False

    def part(self, part: str) -> Part:
        if part not in self.parts:
            raise Refusal(f"There is no part '{part}'. The parts are {', '.join(self.parts)}.")
        return self.parts[part]

    def player(self, player: str) -> Player:
        if player not in self.players:
            raise Refusal(f"There is no player '{player}'. The players are {', '.join(self.players)}.")
        return self.players[player]

    def pair(self, pair: str) -> list[str]:
        return [key for key, part in self.parts.items() if pair and part.pair == pair]

    def unit(self, part: str) -> list[str]:
        """The part, with its twin when one player runs both. The first speaks for the two."""
        this = self.part(part)
        return [key for key in self.pair(this.pair) if self.parts[key].player == this.player] or [part]

    def units(self) -> dict[str, Part]:
        """Each separate power, by the part that speaks for it."""
        return {key: part for key, part in self.parts.items() if self.unit(key)[0] == key}

    def title(self, part: str) -> str:
        return self.parts[part].pair if len(self.unit(part)) > 1 else self.parts[part].name

    def stations(self, part: str) -> list[int]:
        return [self.parts[key].station for key in self.unit(part)]

    def with_targets(self, targets: Mapping[str, int], *, revive: bool = False) -> Self:
        parts = dict(self.parts)
        for part, target in targets.items():
            for key in self.unit(part):
                parts[key] = (replace(parts[key], burnt=False) if revive else parts[key]).at(target)
        return replace(self, parts=parts)

    def with_player(self, key: str, player: Player) -> Self:
        return replace(self, players=dict(sorted({**self.players, key: player}.items())))

    def with_scraps(self, player: str, scraps: int) -> Self:
        return self.with_player(player, replace(self.player(player), scraps=scraps))

    def within_house_rules(self) -> Self:
        """With no card or track longer than the house rules now allow."""
        players = {key: replace(p, scraps=min(p.scraps, self.house.scraps)) for key, p in self.players.items()}
        tracks = {track: min(value, self.house.track_length) for track, value in self.tracks.items()}
        return replace(self, players=players, tracks=tracks)

    def usable(self) -> list[str]:
        """The powers that could be used just now."""
        return [] if self.busy() or self.resting else [key for key, part in self.units().items() if part.online]

    def attempt_at(self, stage: Stage) -> Attempt:
        if self.attempt is None or self.attempt.stage != stage:
            raise Refusal(_OUT_OF_TURN[stage])
        return self.attempt

    def forced_target(self, attempt: Attempt) -> int:
        target = self.parts[attempt.part].target
        return target + (target - attempt.face)

    def uncovered(self, attempt: Attempt) -> int:
        """The points of the overload that nobody has pledged to take."""
        return self.forced_target(attempt) - LIMIT - sum(attempt.pledges.values())

    def donors(self, attempt: Attempt) -> list[str]:
        roller = self.parts[attempt.part].player
        return [
            key
            for key, part in self.units().items()
            if part.player != roller and part.online and not (self.options.cap_donors and part.target >= LIMIT)
        ]

    def ended(self, attempt: Attempt, word: str) -> Self:
        return replace(self, attempt=None, result=Result(attempt.part, attempt.face, word))

    def event(self, part: str, kind: str, mood: Mood) -> tuple[Event, ...]:
        return (Event(kind, self.parts[part].station, mood),)

    def busy(self) -> str | None:
        """Why nothing new can start, if anything is under way."""
        if self.attempt:
            return f"Finish the attempt of {self.title(self.attempt.part)} first."
        if self.strain:
            return "Finish or call off the strenuous act first."
        return None

    def require_idle(self) -> None:
        if reason := self.busy():
            raise Refusal(reason)

    def require_awake(self) -> None:
        if self.resting:
            raise Refusal("The robot is at rest. The GM must wake it first.")
