"""The state of a game, and the questions that every rule asks of it."""

from collections.abc import Callable, Iterable
from typing import Literal, Self

from msgspec import Struct, json
from msgspec.structs import replace

from bodyparts.gamekit import Refusal, RosterState, count, same_name
from bodyparts.games.teens.content import Lists, find, key, lists
from bodyparts.games.teens.setup import Content, House, Options, Stat, Type

# The steps of creation, in order, and then play.
Stage = Literal[
    "stats", "arrange", "type", "origin", "gifts", "ability", "points", "knacks", "traits", "money", "name", "ready"
]
Verdict = Literal["pass", "fail", "win", "lose", "tie"]

# The last scene and the last week.
LAST = 9999
# Bytes of JSON, at which an export can still be imported. Only a table file's longest lists come near it.
FULLEST = 96 * 1024


class Teen(Struct, frozen=True):
    """A player and their teen."""

    player: str
    station: int
    stage: Stage = "stats"
    name: str = ""
    type: Type = "human"
    origin: str = ""
    stats: dict[Stat, int] = {}
    knack_points: int = 0
    knacks: dict[str, int] = {}
    powers: tuple[str, ...] = ()
    ability: str = ""
    traits: tuple[str, ...] = ()
    allowance: int = 0
    cash: int = 0
    vehicle: str = ""
    gadgets: tuple[str, ...] = ()
    # The table's own line on what a power or the second ability does.
    about: dict[str, str] = {}
    # What the last roll of creation gave, in words.
    rolled: str = ""
    bonk_lost: int = 0
    # Checks that others have made since this teen was dazed.
    waited: int = 0
    luck_used: int = 0
    grounded: bool = False
    unpaid: bool = False

    @property
    def title(self) -> str:
        return self.name or self.player

    @property
    def ready(self) -> bool:
        return self.stage == "ready"

    @property
    def typed(self) -> bool:
        return self.stage not in ("stats", "arrange", "type")

    @property
    def human(self) -> bool:
        return self.type == "human"

    @property
    def bonk(self) -> int:
        return self.stats.get("bonk", 0) - self.bonk_lost

    @property
    def dazed(self) -> bool:
        return self.ready and self.bonk <= 0

    @property
    def points_left(self) -> int:
        return self.knack_points - sum(self.knacks.values())

    @property
    def gifts(self) -> tuple[str, ...]:
        return (*self.powers, self.ability) if self.ability else self.powers

    @property
    def tricks(self) -> tuple[str, ...]:
        """What can be used with no roll."""
        return (*self.gifts, *self.gadgets)

    @property
    def plain_vehicle(self) -> str:
        return "Car" if self.human else "Saucer"

    @property
    def things(self) -> tuple[str, ...]:
        """Everything with a name. No two share one, so a name is enough to pick any of them."""
        return (*self.knacks, *self.traits, *self.tricks)

    def lacking(self, names: Iterable[str]) -> list[str]:
        held = set(map(key, self.things))
        return [name for name in names if key(name) not in held]

    def without(self, *names: str) -> Self:
        """With those knacks, traits, gifts and gadgets gone."""
        return replace(
            self,
            knacks={knack: bonus for knack, bonus in self.knacks.items() if knack not in names},
            traits=tuple(trait for trait in self.traits if trait not in names),
            powers=tuple(power for power in self.powers if power not in names),
            gadgets=tuple(gadget for gadget in self.gadgets if gadget not in names),
            ability="" if self.ability in names else self.ability,
            about={gift: line for gift, line in self.about.items() if gift not in names},
        )

    def recovered(self) -> Self:
        return replace(self, bonk_lost=0, waited=0)


class Side(Struct, frozen=True):
    """One roller in a check. With no player it is a character of the GM's."""

    player: str | None
    stat: Stat
    base: int
    knack: str = ""
    bonus: int = 0
    face: int = 0

    @property
    def score(self) -> int:
        return self.base + self.bonus

    @property
    def total(self) -> int:
        return self.score + self.face


class Check(Struct, frozen=True):
    sides: tuple[Side, ...]
    stage: Literal["difficulty", "rival", "answer", "rolling"] = "difficulty"
    difficulty: int = 0

    @property
    def turn(self) -> Side:
        """The side that must decide or roll now."""
        return self.sides[-1] if self.stage == "answer" or self.sides[0].face else self.sides[0]


class Result(Struct, frozen=True):
    side: Side
    # The difficulty, or the rival's total.
    against: int
    verdict: Verdict
    # An idea of how it worked too well, if it did.
    backfire: str = ""


class Throwing(Struct, frozen=True):
    """A roll of creation that is being made with the player's own dice."""

    player: str
    faces: tuple[int, ...] = ()


class Flash(Struct, frozen=True):
    """Something that a station shouts about until its player's next step, or the table's next result."""

    word: str
    detail: str = ""
    hurt: bool = False


class State(RosterState[Teen], frozen=True):
    teens: dict[str, Teen]
    options: Options
    house: House
    content: Content
    scene: int = 1
    week: int = 1
    # The titles drawn from the deck since it was shuffled, and the one in play.
    drawn: tuple[str, ...] = ()
    card: str = ""
    check: Check | None = None
    throwing: Throwing | None = None
    # The scene's last check. While it is fresh, each roller is shown it until they have moved on.
    results: tuple[Result, ...] = ()
    fresh: bool = False
    moved_on: tuple[str, ...] = ()
    checks_made: int = 0
    flashes: dict[str, Flash] = {}
    # The player whose Fake Out the GM can still veto.
    bluff: str | None = None
    backfires: int = 0
    # Until the first check, a player may trade their teen for a new one.
    begun: bool = False

    @property
    def lists(self) -> Lists:
        return lists(self.content)

    @property
    def everyone(self) -> dict[str, Teen]:
        """With the teens of those who sit out."""
        return self.teens | {player: absent.character for player, absent in self.away.items()}

    @property
    def finished(self) -> dict[str, Teen]:
        return {player: teen for player, teen in self.teens.items() if teen.ready}

    @property
    def rollers(self) -> list[str]:
        """The players who took part in the last check."""
        return [result.side.player for result in self.results if result.side.player]

    @property
    def reading(self) -> list[str]:
        """Those of them who are still shown its result."""
        return [player for player in self.rollers if self.fresh and player not in self.moved_on]

    def teen(self, player: str) -> Teen:
        if player in self.away:
            raise Refusal(f"{self.away[player].name} is sitting out. Bring them back first.")
        if player not in self.teens:
            raise Refusal(f"There is no player '{player}'. The players are {', '.join(self.teens)}.")
        return self.teens[player]

    def made(self, player: str) -> Teen:
        if not (teen := self.teen(player)).ready:
            raise Refusal(f"{teen.player} must finish making a teen first.")
        return teen

    def able(self, player: str) -> Teen:
        if (teen := self.made(player)).dazed:
            raise Refusal(f"{teen.name} is dazed {self.daze(teen)}.")
        return teen

    def checks_to_wait(self, teen: Teen) -> int:
        """Checks that others must still make, or 0 where only the scene's end will do."""
        return max(0, self.house.dazed_checks - teen.waited)

    def daze(self, teen: Teen) -> str:
        left = self.checks_to_wait(teen)
        return f"for {count(left, 'more check')}" if left else "until the scene ends"

    def lucky(self, teen: Teen) -> bool:
        return not self.house.luck_checks or teen.luck_used < self.house.luck_checks

    def about(self, teen: Teen, thing: str) -> str:
        """What it does, if that is written down."""
        return teen.about.get(thing) or self.lists.about.get(key(thing), "")

    def title(self, side: Side) -> str:
        return self.teens[side.player].name if side.player else "The GM"

    def name_is_free(self, player: str, name: str) -> bool:
        """A teen may keep a name that an old table file gave to two."""
        holders = [seat for seat, teen in self.everyone.items() if teen.name and same_name(teen.name, name)]
        return not holders or player in holders

    def new_thing(self, teen: Teen, name: str, listed: Iterable[str]) -> str:
        """The name of something to add to a sheet, as our list spells it if it is there."""
        if held := find(name, teen.things):
            raise Refusal(f"{teen.title} already has {held}. Pick something with another name.")
        self.require_room()
        return find(name, listed) or name

    def require_room(self) -> None:
        if len(json.encode(self)) > FULLEST:
            raise Refusal("The sheets and the table's own lists hold too much text to save. Drop or shorten some.")

    def with_teen(self, player: str, teen: Teen, flash: Flash | None = None) -> Self:
        flashes = {**self.flashes, player: flash} if flash else self.flashes
        return replace(self, teens={**self.teens, player: teen}, flashes=flashes)

    def with_everyone(self, change: Callable[[Teen], Teen]) -> Self:
        """Time passes for those who sit out too."""
        away = {player: replace(absent, character=change(absent.character)) for player, absent in self.away.items()}
        return replace(self, teens={player: change(teen) for player, teen in self.teens.items()}, away=away)

    def busy(self) -> str | None:
        """Why nothing else can take the dice, if anything has them."""
        if self.check:
            return f"Finish or call off the check of {self.title(self.check.sides[0])} first."
        if self.throwing:
            return f"{self.teens[self.throwing.player].title} has the dice. Finish that roll first."
        return None

    def require_idle(self) -> None:
        if reason := self.busy():
            raise Refusal(reason)


def in_words(names: Iterable[str]) -> str:
    """Such as "Hover, Blink and Copycat". Empty names are left out."""
    *most, last = [name for name in names if name] or [""]
    return f"{', '.join(most)} and {last}" if most else last
