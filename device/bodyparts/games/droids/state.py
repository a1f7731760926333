"""The state of a game, and the questions that every rule asks of it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal, Self, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Command, Event, Id, Mood, Refusal, RosterState, Tone, slug
from bodyparts.games.droids import specials
from bodyparts.games.droids.parts import SLOTS, Attribute, Kind, Part, Score, Slot
from bodyparts.games.droids.setup import House, NameSetup, Options, SpecialSetup
from bodyparts.games.droids.specials import Effect

Status = Literal["building", "working", "disabled", "out", "destroyed"]
Stage = Literal["save", "failed", "weighing", "retry", "blow-out", "hit", "hack", "strike"]

LAST_WEEK = 9999
STATUS_WORDS: dict[Status, str] = {
    "building": "still being built",
    "working": "working",
    "disabled": "disabled until a short rest",
    "out": "out of play until a week's rest",
    "destroyed": "destroyed",
}


class Droid(Struct, frozen=True, dict=True):
    name: str
    # Its own scores, before mods and harm. Empty until they are rolled.
    own: dict[Score, int] = {}
    lost: dict[Score, int] = {}
    parts: dict[Slot, Part] = {}
    spares: tuple[Part, ...] = ()
    disabled: bool = False
    building: bool = False

    @cached_property
    def _mods(self) -> Counter[Kind | None]:
        totals: Counter[Kind | None] = Counter()
        for part in self.parts.values():
            totals[part.kind] += part.mod
        return totals

    def mods(self, kind: Kind) -> int:
        return self._mods.get(kind, 0)

    def full(self, score: Score) -> int:
        return self.own.get(score, 0) + self.mods(score)

    def score(self, score: Score) -> int:
        return max(0, self.full(score) - self.lost.get(score, 0))

    @cached_property
    def status(self) -> Status:
        if self.building:
            return "building"
        if self.lost and not self.score("body"):
            return "destroyed"
        if self.lost and not (self.score("mind") and self.score("spark")):
            return "out"
        return "disabled" if self.disabled else "working"

    @property
    def in_play(self) -> bool:
        return self.status in ("working", "disabled")

    @property
    def fate(self) -> str:
        """The end of a label, for a droid that the step has stopped."""
        return "" if self.status == "working" else f". It is {STATUS_WORDS[self.status]}"

    def part(self, slot: Slot) -> Part:
        if slot not in self.parts:
            raise Refusal(f"{self.name} has nothing in the {slot.capitalize()} slot.")
        return self.parts[slot]

    def with_part(self, part: Part) -> Self:
        parts = {**self.parts, part.slot: part}
        return replace(self, parts={slot: parts[slot] for slot in SLOTS if slot in parts})

    def without(self, slot: Slot) -> Self:
        return replace(self, parts={key: part for key, part in self.parts.items() if key != slot})

    def at(self, score: Score, value: int) -> Self:
        """The droid with that score harmed or healed to a value, kept between 0 and its full one."""
        lost = {**self.lost, score: self.full(score) - min(max(value, 0), self.full(score))}
        return replace(self, lost={key: points for key, points in lost.items() if points})


class Player(Struct, frozen=True):
    name: str
    droid: Droid


class Attempt(Struct, frozen=True):
    """The roll or decision that the table is waiting for."""

    player: str
    stage: Stage
    attribute: Attribute = "body"
    # The save follows harm, so failing it disables the droid.
    critical: bool = False
    # The failed save's face.
    face: int = 0
    slot: Slot | None = None
    # The damage die.
    die: int = 0


class Result(Struct, frozen=True):
    """How a droid's roll ended."""

    player: str
    word: str
    note: str
    die: int
    face: int
    # The part that it changed.
    slot: Slot | None = None
    tone: Tone = "plain"


class Scene(Struct, frozen=True):
    place: str
    trouble: str
    prize: str


class State(RosterState[Droid], frozen=True):
    players: dict[str, Player]
    options: Options
    house: House
    specials: tuple[SpecialSetup, ...] = ()
    part_names: tuple[NameSetup, ...] = ()
    heap: tuple[Part, ...] = ()
    week: int = 1
    scene: Scene | None = None
    # The scene is on the stations until the next step, since it is too long for the chest.
    telling: bool = False
    attempt: Attempt | None = None
    # Of the last step, if that was a roll.
    result: Result | None = None
    # Earlier results by player, each shown until that droid's next step.
    earlier: dict[str, Result] = {}

    def droid(self, player: str) -> Droid:
        if player not in self.players:
            raise Refusal(f"There is no player '{player}'. The players are {', '.join(self.players)}.")
        return self.players[player].droid

    def droids(self) -> dict[str, Droid]:
        return {key: player.droid for key, player in self.players.items()}

    def all_droids(self) -> dict[str, Droid]:
        """With those whose players are sitting out."""
        return self.droids() | {key: absent.character for key, absent in self.away.items()}

    def with_droid(self, player: str, droid: Droid) -> Self:
        return replace(self, players={**self.players, player: replace(self.players[player], droid=droid)})

    def result_of(self, player: str) -> Result | None:
        return self.result if self.result and self.result.player == player else self.earlier.get(player)

    def next_step(self, droid: Droid) -> Literal["scores", "parts", "name"]:
        """What a droid on the bench needs next."""
        if not droid.own:
            return "scores"
        return "parts" if len(droid.parts) < self.house.starting_parts else "name"

    def in_use(self, attempt: Attempt) -> Part:
        """The part that a retry or blow-out has picked."""
        assert attempt.slot
        return self.droid(attempt.player).parts[attempt.slot]

    def rolling(self, player: str) -> bool:
        return self.attempt is not None and self.attempt.player == player

    def free(self, player: str, *allowed: Status) -> Droid:
        """A droid that is not in the middle of a roll, and has one of those statuses if any are given."""
        droid = self.droid(player)
        if self.rolling(player):
            self.require_idle()
        if allowed and droid.status not in allowed:
            built = allowed == ("building",)
            raise Refusal(f"{droid.name} is {'already built' if built else STATUS_WORDS[droid.status]}.")
        return droid

    def idle_droids(self, *allowed: Status) -> dict[str, Droid]:
        """Those that `free` would give."""
        return {key: each for key, each in self.droids().items() if each.status in allowed and not self.rolling(key)}

    def busy(self) -> str | None:
        return f"Finish the roll for {self.droid(self.attempt.player).name} first." if self.attempt else None

    def require_idle(self) -> None:
        if reason := self.busy():
            raise Refusal(reason)

    def require_house(self, rule: str) -> None:
        if not getattr(self.house, rule):
            raise Refusal(f"The house rule '{rule}' is off at this table. The GM can switch it on.")

    def guard(self, droid: Droid, kind: Kind) -> int:
        """The Armor or Firewall that counts."""
        return min(droid.mods(kind), self.house.armor_cap)

    def special_table(self) -> dict[str, Effect]:
        ours = specials.TABLE if self.house.specials else {specials.EVENS: specials.TABLE[specials.EVENS]}
        return ours | {special.text: special.effect for special in self.specials}

    def admit(self, part: Part) -> Part:
        """The part with the effect that its special has at this table."""
        return replace(part, effect=specials.effect(part.special, self.special_table())) if part.special else part


class ForDroid(Command, frozen=True):
    """The base of a command about one player's droid."""

    player: Id


class OnStation(TypedDict):
    owner: str
    gesture: Literal["tap", "hold"] | None
    stations: tuple[int]


def on_station(state: State, player: str, gesture: Literal["tap", "hold"] | None) -> OnStation:
    """Puts an offer on a player's own station. While dice are awaited the buttons are the roller's."""
    return {"owner": player, "gesture": None if state.attempt else gesture, "stations": (station(player),)}


def station(player: str) -> int:
    return int(player.removeprefix("player-"))


def event(player: str, kind: str, mood: Mood) -> tuple[Event, ...]:
    return (Event(kind, station(player), mood),)


def keyed(parts: Iterable[Part]) -> dict[str, Part]:
    """Loose parts by the ids that commands use: `magnet`, and `magnet-2` for a second of that name."""
    found: dict[str, Part] = {}
    for part in parts:
        key = stem = _stem(part.name)
        copy = 1
        while key in found:
            copy += 1
            key = f"{stem}-{copy}"
        found[key] = part
    return found


@lru_cache(maxsize=128)
def _stem(name: str) -> str:
    return slug(name)[:36].rstrip("-") or "part"
