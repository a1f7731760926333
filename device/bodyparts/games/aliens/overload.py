"""An overload: friends pledge to siphon it, and the roller settles it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Command, Id, Offer, Offers, Refusal, Rules, Step, count
from bodyparts.games.aliens.state import HIGHEST, LIMIT, Attempt, State

rules = Rules[State]()


def _largest_pledge(state: State, attempt: Attempt, donor: str) -> int:
    left = state.uncovered(attempt) + attempt.pledges.get(donor, 0)
    return min(left, LIMIT - state.parts[donor].target) if state.options.cap_donors else left


class Pledge(Command, frozen=True):
    """Offer to siphon points of an overload. It replaces that part's pledge, and 0 withdraws it."""

    part: Id
    points: Annotated[int, Meta(ge=0, le=HIGHEST - LIMIT)]


@rules.on(Pledge, by=lambda state, command: state.part(command.part).player)
def pledge(state: State, command: Pledge) -> Step[State]:
    donor = state.unit(command.part)[0]
    attempt = state.attempt_at("overload")
    title = state.title(donor)
    if state.parts[donor].player == state.parts[attempt.part].player:
        raise Refusal("Only another player's part can siphon an overload.")
    if not state.parts[donor].online:
        raise Refusal(f"{title}: a shut-down part cannot siphon.")
    if command.points > (most := _largest_pledge(state, attempt, donor)):
        raise Refusal(f"{title} can take at most {count(most, 'point')} of this overload.")
    pledges = {key: points for key, points in {**attempt.pledges, donor: command.points}.items() if points}
    label = f"{title} takes {command.points or 'none'}"
    pledged = replace(state, attempt=replace(attempt, pledges=pledges))
    return Step(pledged, label, state.event(donor, "pledge", "curious"))


def _roller(state: State, _: Command) -> str:
    return state.parts[state.attempt_at("overload").part].player


class ClearPledges(Command, frozen=True):
    """Return every pledge, and leave the overload open."""


@rules.on(ClearPledges, by=_roller)
def clear_pledges(state: State, _: ClearPledges) -> Step[State]:
    attempt = state.attempt_at("overload")
    cleared = replace(state, attempt=replace(attempt, pledges={}))
    return Step(cleared, "Points handed back", state.event(attempt.part, "pledge", "worried"))


class Settle(Command, frozen=True):
    """End an overload with the pledges as they stand."""


@rules.on(Settle, by=_roller)
def settle(state: State, _: Settle) -> Step[State]:
    attempt = state.attempt_at("overload")
    part, title = attempt.part, state.title(attempt.part)
    ended = state.ended(attempt, "FORCED")
    if state.uncovered(attempt):
        raised = state.forced_target(attempt)
        label = f"{title} burnt out at {raised}"
        return Step(ended.with_targets({part: raised}), label, state.event(part, "shutdown", "dizzy"))
    targets = {donor: state.parts[donor].target + points for donor, points in attempt.pledges.items()}
    fallen = [donor for donor, target in targets.items() if target > LIMIT]
    helpers = ", ".join(
        f"{state.title(donor)} to {target}{' and shut down' * (donor in fallen)}" for donor, target in targets.items()
    )
    events = state.event(part, "siphon", "proud")
    for donor in fallen:
        events += state.event(donor, "shutdown", "dizzy")
    return Step(ended.with_targets({**targets, part: LIMIT}), f"{title} saved at 6: {helpers}", events)


@rules.offers
def offers(state: State) -> Offers:
    if not (attempt := state.attempt) or attempt.stage != "overload":
        return
    settling = Offer("Settle", Settle(), subject=attempt.part, gesture="hold", stations=state.stations(attempt.part))
    if state.uncovered(attempt):
        warning = f"{state.title(attempt.part)} will burn out. A friend can still help."
        yield settling.but(cost="BURNS OUT", hint="BURNS OUT", tone="danger", warning=warning, one_hold=True)
    else:
        yield settling.but(cost="SAVED AT 6", hint="SAVED AT 6", tone="good")
    if attempt.pledges:
        yield Offer("Hand the points back", ClearPledges(), gesture="tap", stations=[CHEST], hint="clear all")
    for donor in state.donors(attempt):
        yield from _pledges(state, attempt, donor)


def _pledges(state: State, attempt: Attempt, donor: str) -> Offers:
    target, title, own = state.parts[donor].target, state.title(donor), state.stations(donor)
    now, most = attempt.pledges.get(donor, 0), _largest_pledge(state, attempt, donor)
    tapped = now + 1 if now < min(most, LIMIT - target) else 0
    for points in (points for points in range(most + 1) if points != now):
        offer = Offer(f"{title}: take {points or 'none'}", Pledge(donor, points), subject=donor)
        if fatal := target + points > LIMIT:
            warning = f"{title} will burn out if this is settled."
            offer = offer.but(cost=f"{target}→{target + points} BURNS OUT", tone="danger", warning=warning)
        elif points:
            offer = offer.but(cost=f"Target {target}→{target + points}", tone="risky")
        # A hold takes all that is left, so where one point is left a tap and a hold send the same pledge.
        if points == tapped:
            yield offer.but(gesture="tap", stations=own, hint="+1" if points else "none")
        if points == most and points > now:
            yield offer.but(gesture="hold", stations=own, hint="burnout" if fatal else "all", one_hold=fatal)
        elif points != tapped:
            yield offer
