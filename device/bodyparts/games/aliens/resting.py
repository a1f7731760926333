"""Game time: rest, and new days."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Command, Countdown, Event, Moment, Offer, Offers, Refusal, Rules, Step, count
from bodyparts.games.aliens.state import FRESH, LIMIT, State

NIGHT = 8
FULL_RESET = 24
LAST_DAY = 9999

rules = Rules[State]()


class Rest(Command, frozen=True):
    """Leave the robot unused, until `wake`."""

    hours: Annotated[int, Meta(ge=1, le=7 * 24)]


@rules.on(Rest)
def rest(state: State, command: Rest, moment: Moment) -> Step[State]:
    rested = _pass(state, command.hours, moment)
    return Step(rested, f"Rested {count(command.hours, 'hour')}", (Event("rest", mood="asleep"),))


def _pass(state: State, hours: int, moment: Moment) -> State:
    state.require_idle()
    if moment.countdown:
        raise Refusal("Rest cannot start during a broadcast.")
    spell = state.resting + hours
    steps, banked = divmod(state.banked + hours, NIGHT)
    parts = {
        key: replace(part, target=FRESH if spell >= FULL_RESET else max(FRESH, part.target - steps))
        for key, part in state.parts.items()
    }
    return replace(state, parts=parts, resting=spell, banked=banked)


class Wake(Command, frozen=True):
    """End the rest. Left to itself, eight hours or more start a new day."""

    new_day: bool | None = None


@rules.on(Wake)
def wake(state: State, command: Wake) -> Step[State]:
    if not state.resting:
        raise Refusal("The robot is already awake.")
    keeps_hours = state.resting < FULL_RESET and not state.options.unbroken_rest
    awake = replace(state, resting=0, banked=state.banked if keeps_hours else 0)
    if not (state.resting >= NIGHT if command.new_day is None else command.new_day):
        return Step(awake, "Woke up", (Event("wake", mood="happy"),))
    parts = {
        key: replace(
            part,
            burnt=False,
            target=part.target if state.options.revive_needs_rest else min(LIMIT, part.target),
        )
        for key, part in state.parts.items()
    }
    players = {key: replace(player, scraps=state.house.scraps) for key, player in state.players.items()}
    day = min(LAST_DAY, state.day + 1)
    morning = replace(awake, parts=parts, players=players, day=day)
    return Step(morning, f"Woke to day {day}", (Event("new-day", mood="happy"),))


class Sleep(Command, frozen=True):
    """Rest until eight hours have passed, and wake to a new day."""


@rules.on(Sleep)
def sleep(state: State, _: Sleep, moment: Moment) -> Step[State]:
    morning = wake(_pass(state, max(0, NIGHT - state.resting), moment), Wake(new_day=True))
    return Step(morning.state, f"Slept till the morning of day {morning.state.day}", morning.events)


class SetDay(Command, frozen=True):
    day: Annotated[int, Meta(ge=1, le=LAST_DAY)]


@rules.on(SetDay)
def set_day(state: State, command: SetDay) -> Step[State]:
    return Step(replace(state, day=command.day), f"Set the day to {command.day}")


class SetHours(Command, frozen=True):
    """Set the hours of rest that count toward the next step."""

    hours: Annotated[int, Meta(ge=0, le=NIGHT - 1)]


@rules.on(SetHours)
def set_hours(state: State, command: SetHours) -> Step[State]:
    return Step(replace(state, banked=command.hours), f"Set the rest in hand to {count(command.hours, 'hour')}")


@rules.offers
def offers(state: State, countdown: Countdown | None) -> Offers:
    if not state.busy() and not countdown:
        yield Offer("Sleep till morning", Sleep())
        yield Offer("Rest", Rest(NIGHT), ["hours"])
    if state.resting:
        usual = state.resting >= NIGHT
        for new_day in (usual, not usual):
            yield Offer("Wake to a new day" if new_day else "Wake on the same day", Wake(new_day))


@rules.edits
def edits(state: State) -> Offers:
    yield Offer("Set the day", SetDay(state.day), ["day"], group="Set a value")
    yield Offer("Set the rest in hand", SetHours(state.banked), ["hours"], group="Set a value")
