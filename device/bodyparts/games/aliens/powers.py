"""Using a power: the roll, and forcing a miss."""

from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Cancel, Command, Id, Offer, Offers, Refusal, Roll, Rules, Step, count
from bodyparts.games.aliens.state import FRESH, LIMIT, Attempt, State

rules = Rules[State]()


class Use(Command, frozen=True):
    """Ask for a roll to use a part's power."""

    part: Id


@rules.on(Use, by=lambda state, command: state.part(command.part).player)
def use(state: State, command: Use) -> Step[State]:
    part = state.unit(command.part)[0]
    state.require_awake()
    state.require_idle()
    title = state.title(part)
    if not state.parts[part].online:
        raise Refusal(f"{title}: shut down until {returns(state, part)}, or a repair.")
    label = f"{title} tried {state.parts[part].power or 'a power'}"
    return Step(replace(state, attempt=Attempt(part)), label, state.event(part, "use", "curious"))


def returns(state: State, part: str) -> str:
    """When a shut-down part works again."""
    if not state.parts[part].burnt:
        return "rested to 6"
    return "a new day at 6" if state.options.revive_needs_rest else "a new day"


@rules.on(Cancel)
def cancel(state: State, _: Cancel) -> Step[State]:
    part = state.attempt_at("rolling").part
    return Step(replace(state, attempt=None), f"{state.title(part)} held back", state.event(part, "cancel", "calm"))


@rules.on(Roll)
def roll(state: State, command: Roll) -> Step[State]:
    attempt = replace(state.attempt_at("rolling"), face=command.faces[0])
    part, face, target = attempt.part, attempt.face, state.parts[attempt.part].target
    rolled = f"{state.title(part)} rolled {face}"
    if face < target:
        missed = replace(state, attempt=replace(attempt, stage="missed"))
        return Step(missed, f"{rolled}, needing {target}", state.event(part, "miss", "worried"))
    if face == 6 and target > FRESH:
        eased = state.ended(attempt, "EASED").with_targets({part: target - 1})
        return Step(eased, f"{rolled}: success, eased to {target - 1}", state.event(part, "six", "proud"))
    return Step(state.ended(attempt, "WORKS"), f"{rolled}: success", state.event(part, "success", "happy"))


def _who_missed(state: State, _: Command) -> str:
    return state.parts[state.attempt_at("missed").part].player


class Fail(Command, frozen=True):
    """Let a miss stand."""


@rules.on(Fail, by=_who_missed)
def fail(state: State, _: Fail) -> Step[State]:
    attempt = state.attempt_at("missed")
    label = f"{state.title(attempt.part)} let it fail"
    return Step(state.ended(attempt, "FAILS"), label, state.event(attempt.part, "fail", "hurt"))


class Force(Command, frozen=True):
    """Turn a miss into a success, at the cost of a higher target."""


@rules.on(Force, by=_who_missed)
def force(state: State, _: Force) -> Step[State]:
    attempt = state.attempt_at("missed")
    part, raised = attempt.part, state.forced_target(attempt)
    label = f"{state.title(part)} forced: {state.parts[part].target} to {raised}"
    forced = state.ended(attempt, "FORCED").with_targets({part: raised})
    if raised <= LIMIT:
        return Step(forced, label, state.event(part, "force", "strained"))
    overload = state.event(part, "overload", "strained")
    if state.donors(attempt):
        return Step(replace(state, attempt=replace(attempt, stage="overload")), f"{label}, overload", overload)
    return Step(forced, f"{label}, shut down", overload + state.event(part, "shutdown", "dizzy"))


def hits(target: int) -> int:
    """How many faces of the die succeed."""
    return max(0, 7 - target)


@rules.offers
def offers(state: State) -> Offers:
    if not (attempt := state.attempt):
        yield from (_offer_use(state, key) for key in state.usable())
    elif attempt.stage == "rolling":
        yield Offer("Cancel", Cancel(), gesture="tap", stations=[CHEST], hint="cancel")
    elif attempt.stage == "missed":
        yield _offer_force(state, attempt)
        yield Offer("Let it fail", Fail(), gesture="tap", stations=[CHEST], hint="let it fail", subject=attempt.part)


def _offer_use(state: State, key: str) -> Offer:
    part = state.parts[key]
    return Offer(
        f"Use {state.title(key)}: {part.power}" if part.power else f"Use {state.title(key)}",
        Use(key),
        cost=f"Needs {part.target} or more: {count(hits(part.target), 'chance')} in 6",
        chance=hits(part.target) / 6,
        subject=key,
        gesture="tap",
        stations=state.stations(key),
        hint="roll",
    )


def _offer_force(state: State, attempt: Attempt) -> Offer:
    key, raised = attempt.part, state.forced_target(attempt)
    rise = f"{state.parts[key].target}→{raised}"
    offer = Offer("Force it", Force(), subject=key, gesture="hold", stations=state.stations(key), tone="risky")
    if raised <= LIMIT:
        return offer.but(cost=f"Target {rise}", hint=f"force {rise}")
    if state.donors(attempt):
        return offer.but(cost=f"{rise} OVERLOAD", hint=f"{rise} OVERLOAD" if raised < 10 else "OVERLOAD")
    warning = f"{state.title(key)} will burn out: nobody can help."
    return offer.but(cost=f"{rise} BURNS OUT", hint="BURNS OUT", tone="danger", warning=warning, one_hold=True)
