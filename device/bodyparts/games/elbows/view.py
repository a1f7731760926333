"""What everyone sees: the view's state."""

from functools import cache

from msgspec import Struct

from bodyparts.games.elbows import anatomy, fights, gear, making, pieces
from bodyparts.games.elbows.anatomy import D20, PIECES, Piece
from bodyparts.games.elbows.setup import Articulation, Frame, House, Options
from bodyparts.games.elbows.state import PHASES, Deed, Fighter, Item, OpenAttack, State


class ItemView(Struct):
    kind: str
    name: str
    power: str
    moves: bool
    shots: int
    holds: int
    phases: tuple[int, ...]


class FallenView(Struct):
    broken: bool
    phases: tuple[int, ...]
    # Why it cannot go back yet, if so.
    obstacle: str


class DraftView(Struct):
    question: str
    asks: str
    help: str
    step: int
    steps: int
    answers: list[str]


class FighterView(Struct):
    name: str
    player: str | None
    station: int | None
    element: str
    mask: str
    frame: str
    articulation: str
    loadout: str | None
    gear: dict[str, ItemView]
    fallen: dict[Piece, FallenView]
    # The fallen pieces, and all that hangs from them.
    missing: list[Piece]
    facing: str | None
    spares: dict[str, int]
    steps_moving: int
    steps_acting: int
    # What each face of a sphere, blaster or tool takes from this build, or null where it resists.
    faces: tuple[str | None, ...]
    helpless: bool
    defeated: bool
    draft: DraftView | None


class PlayerView(Struct):
    name: str


class View(Struct):
    # 0 between fights.
    round: int
    phase: int
    phase_name: str
    team: str
    waiting: list[str]
    verdict: str | None
    players: dict[str, PlayerView]
    fighters: dict[str, FighterView]
    attack: OpenAttack | None
    last: tuple[Deed, ...]
    dropped: dict[str, ItemView]
    projectiles: dict[str, int]
    options: Options
    house: House


def view(state: State) -> View:
    placed = state.stations()
    return View(
        round=state.round,
        phase=state.phase,
        phase_name=PHASES[state.phase],
        team=state.team,
        waiting=state.waiting(),
        verdict=fights.VERDICTS[state.winner] if state.winner else None,
        players={key: PlayerView(name) for key, name in state.players.items()},
        fighters={key: _fighter(each, state.owner(key), placed.get(key)) for key, each in state.fighters.items()},
        attack=state.attack,
        last=state.deeds,
        dropped={key: _item(each.item) for key, each in state.dropped.items()},
        projectiles=state.projectiles,
        options=state.options,
        house=state.house,
    )


@cache
def _faces(frame: Frame, articulation: Articulation) -> tuple[str | None, ...]:
    blows = (anatomy.blow("tool", face, frame, articulation, ()) for face in range(1, D20 + 1))
    return tuple(anatomy.joint_of(blow.outcomes[0][0]) if blow.outcomes else None for blow in blows)


def _item(item: Item) -> ItemView:
    thing = item.gear
    holds = gear.SHOTS[thing.kind]
    return ItemView(thing.kind, gear.title(thing), thing.power, thing.moves, item.shots, holds, gear.phases(thing))


def _fighter(fighter: Fighter, player: str | None, station: int | None) -> FighterView:
    draft = None
    if (answers := fighter.draft) is not None:
        question, step, steps = making.progress(answers)
        said = [making.wording(answer) for answer in answers]
        draft = DraftView(question, making.ASKS[question], making.HELP[question], step, steps, said)
        fighter = making.preview(answers)
    build, (moving, acting) = fighter.build, fighter.steps()
    return FighterView(
        name=build.name,
        player=player,
        station=station,
        element=build.element,
        mask=build.mask,
        frame=build.frame,
        articulation=build.articulation,
        loadout=gear.loadout([item.gear for item in fighter.items.values()]),
        gear={slot: _item(item) for slot, item in fighter.carried().items()},
        fallen={
            piece: FallenView(piece in fighter.broken, pieces.phases(fighter, piece), pieces.obstacle(fighter, piece))
            for piece in fighter.off
        },
        missing=[piece for piece in PIECES if not fighter.has(piece)] if fighter.off else [],
        facing=fighter.facing,
        spares=fighter.spares,
        steps_moving=moving,
        steps_acting=acting,
        faces=_faces(build.frame, build.articulation),
        helpless=fighter.helpless(),
        defeated=fighter.defeated,
        draft=draft,
    )
