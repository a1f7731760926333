"""The fighters, the ground between them, and whose turn it is."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Refusal, RosterState
from bodyparts.games.elbows import anatomy, gear
from bodyparts.games.elbows.anatomy import ARMS, Facing, Piece
from bodyparts.games.elbows.setup import MOST_PLAYERS, Build, Content, Gear, House, Options

Team = Literal["toa", "enemies"]
# Spinners ride on the back.
Slot = Literal["right", "left", "back", "back-2"]
Question = Literal["frame", "articulation", "loadout", "weapon", "spell", "tool", "element", "mask", "name"]

SLOTS: tuple[Slot, ...] = get_args(Slot)
PHASES = {1: "Shooting", 2: "Powers", 3: "Tools"}
LAST_ROUND = 999
MOST_SPARES = 9
# Of each kind of shot, and of gear: enough for every hand in the largest fight.
MOST_LYING = 99
MOST_DROPPED = 36


class Item(Struct, frozen=True):
    gear: Gear
    shots: int


class Dropped(Struct, frozen=True, omit_defaults=True):
    item: Item
    # Who lost it and wants it back; nobody, if it was put down on purpose.
    owner: str = ""
    # Set aside by the Toa between fights, so that it comes along to the next.
    kept: bool = False


class Answer(Struct, frozen=True):
    question: Question
    answer: str
    power: str = ""
    moves: bool = False


class Fighter(Struct, frozen=True, omit_defaults=True):
    # Its gear is what the fighter was built with; `items` is what it carries now.
    build: Build
    items: dict[Slot, Item] = {}
    # Joints that have come apart. What hangs from one is gone with it, but not listed.
    off: tuple[Piece, ...] = ()
    # Those of `off` that need a replacement joint.
    broken: tuple[Piece, ...] = ()
    spares: dict[str, int] = {}
    facing: Facing | None = None
    # By side, what a fallen arm held.
    held: dict[str, Gear] = {}
    # What it fired in this round's first phase.
    fired: Gear | None = None
    defeated: bool = False
    # The answers so far, while a player is building it.
    draft: tuple[Answer, ...] | None = None

    @property
    def name(self) -> str:
        return self.build.name

    @property
    def active(self) -> bool:
        return not self.defeated and self.draft is None

    def has(self, piece: Piece) -> bool:
        return anatomy.attached(self.off, piece)

    def steps(self) -> tuple[int, int]:
        return anatomy.steps(self.build.articulation, self.off)

    def carried(self) -> dict[Slot, Item]:
        return {slot: self.items[slot] for slot in SLOTS if slot in self.items}

    def item(self, slot: Slot) -> Item:
        if slot not in self.items:
            raise Refusal(f"{self.name} has nothing in '{slot}'. In use: {', '.join(self.carried()) or 'none'}.")
        return self.items[slot]

    def ready(self, phase: int) -> list[Slot]:
        """What it can attack with in that phase."""
        return [
            slot
            for slot, item in self.carried().items()
            if phase in gear.phases(item.gear) and (item.shots or item.gear.kind == "tool")
        ]

    def helpless(self) -> bool:
        return not anatomy.legs(self.off) and not self.ready(1) and not self.ready(3)

    def room_for(self, new: Gear) -> Slot | None:
        if gear.too_much([new, *(item.gear for item in self.items.values())]):
            return None
        slots = SLOTS[2:] if new.kind == "spinner" else [hand for hand in SLOTS[:2] if self.has(ARMS[hand][-1])]
        return next((slot for slot in slots if slot not in self.items), None)

    def holding(self, slot: Slot, item: Item | None) -> "Fighter":
        others = {key: each for key, each in self.items.items() if key != slot}
        return replace(self, items={**others, slot: item} if item else others)


class OpenAttack(Struct, frozen=True):
    fighter: str
    target: str
    # One die for each.
    slots: tuple[Slot, ...]
    stage: Literal["rolling", "choosing", "head"] = "rolling"
    faces: tuple[int, ...] = ()


class Deed(Struct, frozen=True):
    """What a fighter did, for the screens."""

    fighter: str
    words: str
    target: str = ""
    face: int = 0
    pieces: tuple[Piece, ...] = ()


class State(RosterState[Fighter], frozen=True):
    players: dict[str, str]
    # A Toa has its player's id.
    fighters: dict[str, Fighter]
    options: Options = Options()
    house: House = House()
    content: Content = Content()
    # 0 between fights.
    round: int = 0
    phase: int = 1
    team: Team = "toa"
    acted: tuple[str, ...] = ()
    # The enemy that the GM called out of order.
    called: str = ""
    attack: OpenAttack | None = None
    dropped: dict[str, Dropped] = {}
    projectiles: dict[str, int] = {}
    # Those of the last step.
    deeds: tuple[Deed, ...] = ()
    winner: Team | None = None
    # Until a first turn is taken, players may swap their Toa for one of their own.
    begun: bool = False
    # By fighter, the earlier deed that its station still shows, so that another's step does not wipe a result.
    news: dict[str, Deed] = {}

    def fighter(self, key: str) -> Fighter:
        if key not in self.fighters:
            raise Refusal(f"There is no fighter '{key}'. The fighters are {', '.join(self.fighters)}.")
        return self.fighters[key]

    def built(self, key: str) -> Fighter:
        if (fighter := self.fighter(key)).draft is not None:
            raise Refusal(f"{self.players[key]} is still building a Toa. Finish it first.")
        return fighter

    def player(self, key: str) -> str:
        if key not in self.players:
            raise Refusal(f"There is no player '{key}'. The players are {', '.join(self.players)}.")
        return self.players[key]

    def owner(self, key: str) -> str | None:
        return key if key in self.players else None

    def team_of(self, key: str) -> Team:
        return "toa" if key in self.players else "enemies"

    def enemies(self) -> dict[str, Fighter]:
        return {key: fighter for key, fighter in self.fighters.items() if key not in self.players}

    def editable(self) -> dict[str, Fighter]:
        """The fighters whose values the GM can set now."""
        return {} if self.attack else {key: each for key, each in self.fighters.items() if each.draft is None}

    def standing(self, team: Team) -> list[str]:
        return [key for key, fighter in self.fighters.items() if fighter.active and self.team_of(key) == team]

    def foes(self, key: str) -> list[str]:
        return self.standing("enemies" if key in self.players else "toa")

    def waiting(self) -> list[str]:
        """Who has yet to take this turn, with the next enemy first."""
        left = [key for key in self.standing(self.team) if self.round and key not in self.acted]
        return sorted(left, key=lambda key: key != self.called)

    def stations(self) -> dict[str, int]:
        """Each Toa's station. Enemies take the rest, and a defeated one gives way to one that has none."""
        placed = {key: int(key.rpartition("-")[2]) for key in self.players}
        free = [n for n in range(1, MOST_PLAYERS + 1) if n not in placed.values()]
        enemies = list(self.enemies())
        reserves = (key for key in enemies[len(free) :] if self.fighters[key].active)
        for key, n in zip(enemies, free, strict=False):
            placed[key if self.fighters[key].active else next(reserves, key)] = n
        return placed

    def with_fighter(self, key: str, fighter: Fighter) -> "State":
        return replace(self, fighters={**self.fighters, key: fighter})

    def with_dropped(self, item: Item, owner: str = "", *, kept: bool = False) -> "State":
        key = next(key for n in range(1, len(self.dropped) + 2) if (key := f"gear-{n}") not in self.dropped)
        return replace(self, dropped={**self.dropped, key: Dropped(item, owner, kept)})

    def with_projectiles(self, kind: str, count: int) -> "State":
        return replace(self, projectiles=counted(self.projectiles, kind, min(count, MOST_LYING)))

    def busy(self) -> str | None:
        return f"Finish {self.fighters[self.attack.fighter].name}'s attack first." if self.attack else None

    def require_idle(self) -> None:
        if reason := self.busy():
            raise Refusal(reason)

    def idle_fighter(self, key: str) -> Fighter:
        self.require_idle()
        return self.built(key)


def counted(counts: dict[str, int], key: str, count: int) -> dict[str, int]:
    return {name: n for name, n in {**counts, key: count}.items() if n}


def whole(build: Build) -> Fighter:
    """A fighter fresh from its build, with every weapon loaded."""
    fighter = Fighter(build)
    for each in build.gear:
        if slot := fighter.room_for(each):
            fighter = fighter.holding(slot, Item(each, gear.SHOTS[each.kind]))
    return fighter
