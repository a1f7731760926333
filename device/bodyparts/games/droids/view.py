"""What everyone sees: the view's state."""

from msgspec import Struct

from bodyparts.games.droids import chances, notation
from bodyparts.games.droids.parts import ATTRIBUTES, KINDS, SCORES, SLOTS, Attribute, Part, Score, Slot
from bodyparts.games.droids.rolls import DAMAGE, DEFENCES, Force
from bodyparts.games.droids.setup import House, Options
from bodyparts.games.droids.state import Attempt, Droid, Result, Scene, Stage, State, Status, keyed, station


class PartView(Struct):
    text: str
    name: str
    slot: Slot
    mod: str
    # None for Scrap.
    die: int | None
    wear: int
    special: str
    effect: str


class ScoreView(Struct):
    now: int
    full: int
    mods: int


class DroidView(Struct):
    name: str
    station: int
    status: Status
    # While it is being built: "scores", "parts" or "name".
    step: str | None
    scores: dict[Score, ScoreView]
    chances: dict[Attribute, str]
    armor: int
    firewall: int
    parts: dict[Slot, PartView | None]
    spares: dict[str, PartView]
    # Its latest, until its next step, a rest or a scene.
    result: Result | None
    # The chance that a hit or a hack of each force gets past its HP.
    past_hp: dict[Stage, dict[Force, str]]
    # The id by which it would `fit` each part of the heap. A spare of the same name comes first.
    fit_ids: dict[str, str]


class PlayerView(Struct):
    name: str


class View(Struct):
    week: int
    players: dict[str, PlayerView]
    # By player.
    droids: dict[str, DroidView]
    heap: dict[str, PartView]
    attempt: Attempt | None
    # Of the last step, if that was a roll.
    result: Result | None
    damage_dice: dict[Force, int]
    scene: Scene | None
    options: Options
    house: House


def view(state: State) -> View:
    return View(
        week=state.week,
        players={key: PlayerView(player.name) for key, player in state.players.items()},
        droids={key: _droid(state, key, droid) for key, droid in state.droids().items()},
        heap={key: _part(part) for key, part in keyed(state.heap).items()},
        attempt=state.attempt,
        result=state.result,
        damage_dice=DAMAGE,
        scene=state.scene,
        options=state.options,
        house=state.house,
    )


def _part(part: Part) -> PartView:
    mod = f"{KINDS[part.kind]}{part.size}" if part.kind else ""
    text = notation.write(part)
    return PartView(text, part.name, part.slot, mod, part.die or None, part.wear, part.special, part.effect)


def _droid(state: State, player: str, droid: Droid) -> DroidView:
    shown = [score for score in SCORES if droid.own and (score != "hp" or state.house.harm)]
    loose = list(keyed((*droid.spares, *state.heap)))
    return DroidView(
        name=droid.name,
        station=station(player),
        status=droid.status,
        step=state.next_step(droid) if droid.building else None,
        scores={score: ScoreView(droid.score(score), droid.full(score), droid.mods(score)) for score in shown},
        chances={attribute: chances.of_save(state, droid, attribute).percent for attribute in ATTRIBUTES if droid.own},
        armor=state.guard(droid, "armor"),
        firewall=state.guard(droid, "firewall"),
        parts={slot: _part(droid.parts[slot]) if slot in droid.parts else None for slot in SLOTS},
        spares={key: _part(part) for key, part in keyed(droid.spares).items()},
        result=state.result_of(player),
        past_hp={attack: chances.past_hp(state, droid, attack) for attack in DEFENCES},
        fit_ids=dict(zip(keyed(state.heap), loose[len(droid.spares) :], strict=True)),
    )
