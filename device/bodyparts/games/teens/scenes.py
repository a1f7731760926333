"""Scenes, the Luck that each one brings, and the calendar."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Event, Moment, Offer, Offers, Picker, Refusal, Rules, Step, count
from bodyparts.games.teens.deck import SCENES
from bodyparts.games.teens.state import LAST, State
from bodyparts.games.teens.steps import VALUES, WHO, ForTeen, editable, finished, written

rules = Rules[State]()


class NextScene(Command, frozen=True):
    """End the scene, and perhaps draw the next from the deck."""

    draw: bool = False


@rules.on(NextScene)
def next_scene(state: State, command: NextScene, moment: Moment) -> Step[State]:
    state.require_idle()
    drawn, card = state.drawn, ""
    if command.draw:
        if not state.house.scene_deck:
            raise Refusal("The deck of scenes is switched off at this table.")
        drawn = drawn if len(drawn) < len(SCENES) else drawn[-1:]
        left = [title for title in SCENES if title not in drawn]
        card = left[moment.dice(len(left)) - 1]
        drawn = (*drawn, card)
    heals = state.house.scenes_heal
    state = state.with_everyone(lambda teen: replace(teen.recovered() if teen.dazed or heals else teen, luck_used=0))
    opening = command.draw and state.scene == 1 and not state.begun and not state.card
    scene = 1 if opening else min(LAST, state.scene + 1)
    state = replace(state, scene=scene, drawn=drawn, card=card, results=(), flashes={}, bluff=None)
    return Step(state, f"Scene {scene}: {card}" if card else f"Scene {scene}", (Event("scene", mood="curious"),))


@rules.offers
def offers(state: State) -> Offers:
    if not state.busy():
        if state.house.scene_deck:
            yield Offer("Draw a scene", NextScene(draw=True), house=True)
        yield Offer("Next scene", NextScene(), house=True)


class SetLuck(ForTeen, frozen=True):
    """Set the Luck checks that a teen has used in this scene."""

    used: Annotated[int, Meta(ge=0, le=9, title="Luck checks used")]


@rules.on(SetLuck)
def set_luck(state: State, command: SetLuck) -> Step[State]:
    teen = replace(finished(state, command.player), luck_used=command.used)
    return written(state, command.player, teen, f"{count(command.used, 'Luck check')} used")


class SetCalendar(Command, frozen=True):
    week: Annotated[int, Meta(ge=1, le=LAST)]
    scene: Annotated[int, Meta(ge=1, le=LAST)]


@rules.on(SetCalendar)
def set_calendar(state: State, command: SetCalendar) -> Step[State]:
    return Step(replace(state, week=command.week, scene=command.scene), f"Week {command.week}, scene {command.scene}")


@rules.edits
def edits(state: State) -> Offers:
    if most := state.house.luck_checks:
        asks = [Ask("used", max=most)]
        each = [Offer(teen.name, SetLuck(key, min(most, teen.luck_used)), asks) for key, teen in editable(state)]
        yield Picker("Set Luck used", WHO, each, group=VALUES, house=True)
    if not state.check:
        yield Offer("Set week and scene", SetCalendar(state.week, state.scene), ["week", "scene"], group=VALUES)
