"""What everyone sees as the view's state."""

from msgspec import Struct

from bodyparts.games.teens import content, stations
from bodyparts.games.teens.deck import SCENES
from bodyparts.games.teens.setup import House, Options, Stat, Type
from bodyparts.games.teens.state import Check, Result, Stage, State, Teen
from bodyparts.games.teens.steps import TASKS


class Making(Struct):
    step: Stage
    task: str
    # How many steps are behind, and how many there are.
    done: int
    steps: int
    rolled: str
    knack_points: int
    points_left: int


class TeenView(Struct):
    player: str
    name: str
    station: int
    making: Making | None
    type: Type | None
    look: int
    origin: str
    stats: dict[Stat, int]
    knacks: dict[str, int]
    powers: tuple[str, ...]
    abilities: tuple[str, ...]
    traits: tuple[str, ...]
    allowance: int
    cash: int
    vehicle: str
    gadgets: tuple[str, ...]
    # What their powers, abilities and gadgets do, where that is written down.
    about: dict[str, str]
    bonk: int
    dazed: str | None
    lucky: bool
    grounded: bool
    allowance_stopped: bool


class Scene(Struct):
    number: int
    title: str
    text: str


class Ware(Struct):
    price: int
    about: str


class View(Struct):
    week: int
    scene: Scene
    teens: dict[str, TeenView]
    check: Check | None
    results: tuple[Result, ...]
    # How many checks there have been, and the players who have done nothing since rolling in the last.
    checks_made: int
    reading: list[str]
    fake_out: str | None
    shop: dict[str, Ware]
    # The powers and second abilities on offer, while anyone is making a teen.
    gifts: dict[str, str]
    options: Options
    house: House


FAKE_OUT = "Aliens tend to believe what you say about human culture. No roll, but the GM may veto it."


def _about(state: State, name: str) -> str:
    return state.lists.about.get(content.key(name), "")


def view(state: State) -> View:
    lists, making = state.lists, any(not teen.ready for teen in state.teens.values())
    return View(
        week=state.week,
        scene=Scene(state.scene, state.card, SCENES.get(state.card, "")),
        teens={player: _teen(state, teen) for player, teen in state.teens.items()},
        check=state.check,
        results=state.results,
        checks_made=state.checks_made,
        reading=state.reading,
        fake_out=state.bluff,
        shop={name: Ware(price, _about(state, name)) for name, price in lists.prices.items()},
        gifts={name: _about(state, name) for name in (*lists.powers, *lists.abilities) if making},
        options=state.options,
        house=state.house,
    )


def _making(teen: Teen) -> Making:
    done, steps = stations.STAGES.index(teen.stage), len(stations.STAGES) - 1
    return Making(teen.stage, TASKS[teen.stage], done, steps, teen.rolled, teen.knack_points, teen.points_left)


def _teen(state: State, teen: Teen) -> TeenView:
    inborn = {"Fake Out": FAKE_OUT} if teen.typed and teen.human else {}
    return TeenView(
        player=teen.player,
        name=teen.title,
        station=teen.station,
        making=None if teen.ready else _making(teen),
        type=teen.type if teen.typed else None,
        look=stations.look(teen),
        origin=teen.origin,
        stats=teen.stats,
        knacks=teen.knacks,
        powers=teen.powers,
        abilities=(*inborn, *([teen.ability] if teen.ability else [])),
        traits=teen.traits,
        allowance=teen.allowance,
        cash=teen.cash,
        vehicle=teen.vehicle,
        gadgets=teen.gadgets,
        about=inborn | {name: state.about(teen, name) for name in teen.tricks},
        bonk=teen.bonk,
        dazed=state.daze(teen) if teen.dazed else None,
        lucky=state.lucky(teen),
        grounded=teen.grounded,
        allowance_stopped=teen.unpaid,
    )
