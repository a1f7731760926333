"""Time passing: rests, the week, and a new scene."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Command, Event, Moment, Offer, Offers, Rules, Step
from bodyparts.games.droids import content, values
from bodyparts.games.droids.parts import Part
from bodyparts.games.droids.state import LAST_WEEK, Scene, State

rules = Rules[State]()

_RESTED = (Event("rest", None, "asleep"),)


class ShortRest(Command, frozen=True):
    """Restore HP, and get disabled droids going."""


@rules.on(ShortRest)
def short_rest(state: State, _: ShortRest) -> Step[State]:
    state.require_idle()
    for player, droid in state.idle_droids("working", "disabled", "out").items():
        state = state.with_droid(player, replace(droid.at("hp", droid.full("hp")), disabled=False))
    return Step(replace(state, earlier={}), "The crew took a short rest", _RESTED)


class RestWeek(Command, frozen=True):
    """Restore attributes as well, for every droid that is not destroyed."""


@rules.on(RestWeek)
def rest_week(state: State, _: RestWeek) -> Step[State]:
    state.require_idle()
    for player, droid in state.idle_droids("working", "disabled", "out").items():
        parts = {slot: _after_a_week(part) for slot, part in droid.parts.items()}
        state = state.with_droid(player, replace(droid, lost={}, disabled=False, parts=parts))
    week = min(state.week + 1, LAST_WEEK)
    return Step(replace(state, week=week, earlier={}), f"The crew rested until week {week}", _RESTED)


def _after_a_week(part: Part) -> Part:
    return part.worn(-1) if part.effect == "self-mending" and part.repairable else part


class RollScene(Command, frozen=True):
    """Roll a place, a trouble and a prize."""


@rules.on(RollScene)
def roll_scene(state: State, _: RollScene, moment: Moment) -> Step[State]:
    state.require_house("scenes")
    scene = Scene(*(rows[moment.dice(len(rows)) - 1] for rows in (content.PLACES, content.TROUBLES, content.PRIZES)))
    label = f"{scene.place}. {scene.trouble}. The prize: {scene.prize}"
    return Step(replace(state, scene=scene, telling=True, earlier={}), label, (Event("scene", None, "curious"),))


@rules.offers
def offers(state: State) -> Offers:
    if not state.attempt:
        if state.house.harm or any(droid.disabled for droid in state.droids().values()):
            yield Offer("Take a short rest", ShortRest(), cost="Restores HP", group="Rest", house=True)
        yield Offer("Rest a week", RestWeek(), cost="Restores attributes", group="Rest", house=True)
    if state.house.scenes:
        yield Offer("Roll a scene", RollScene(), house=True)


class SetWeek(Command, frozen=True):
    week: Annotated[int, Meta(ge=1, le=LAST_WEEK)]


@rules.on(SetWeek)
def set_week(state: State, command: SetWeek) -> Step[State]:
    return Step(replace(state, week=command.week), f"It is week {command.week}")


@rules.edits
def edits(state: State) -> Offers:
    yield Offer("Set the week", SetWeek(state.week), ["week"], group=values.GROUP)
