"""Saves, and the retry that wears a part out."""

from collections.abc import Sequence

from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Command, Offer, Offers, Refusal, Rules, Step, its_player
from bodyparts.games.droids import chances, stations
from bodyparts.games.droids.parts import ATTRIBUTES, Attribute, Part, Slot, condition
from bodyparts.games.droids.rolls import BLOW_OUT_DIE, SAVE_DIE, kept, passes, retry_target, wear
from bodyparts.games.droids.state import Attempt, Droid, ForDroid, Result, State, event, on_station

rules = Rules[State]()


def failed(state: State) -> Attempt:
    if state.attempt is None or state.attempt.stage not in ("failed", "weighing"):
        raise Refusal("No failed save is waiting for a retry.")
    return state.attempt


def _roller(state: State, _: Command) -> str:
    return failed(state).player


def can_blow_out(state: State, part: Part) -> bool:
    return state.house.blow_out and part.die == SAVE_DIE


class Save(ForDroid, frozen=True):
    """Ask for a d20 under an attribute."""

    attribute: Attribute


@rules.on(Save, by=its_player)
def save(state: State, command: Save) -> Step[State]:
    droid = state.free(command.player, "working")
    state.require_idle()
    asked = replace(state, attempt=Attempt(command.player, "save", command.attribute))
    label = f"{droid.name} faced a {command.attribute.upper()} save"
    return Step(asked, label, event(command.player, "save", "curious"))


@rules.offers
def offer_saves(state: State) -> Offers:
    for player, droid in () if state.attempt else state.idle_droids("working").items():
        for attribute in ATTRIBUTES:
            picture = stations.save_key(state, player, attribute)
            yield Offer(
                f"{attribute.upper()} save",
                Save(player, attribute),
                cost=f"{picture.value} or less: {picture.note}",
                chance=chances.of_save(state, droid, attribute).value,
                subject=attribute,
                group="Save",
                hint=attribute.upper(),
                picture=picture,
                **on_station(state, player, "tap"),
            )


def save_rolled(state: State, attempt: Attempt, faces: Sequence[int]) -> Step[State]:
    droid, face = state.droid(attempt.player), faces[0]
    target = droid.score(attempt.attribute)
    against = f"{attempt.attribute.upper()} {target}"
    rolled = f"{droid.name} rolled {face} against {against}"
    if passes(face, target, state.options.strictly_under):
        result = Result(attempt.player, "PASS", against, SAVE_DIE, face, tone="good")
        return Step(_ended(state, droid, result), f"{rolled}: pass", event(attempt.player, "pass", "happy"))
    if all(part.scrap for part in droid.parts.values()):
        result = Result(attempt.player, "FAIL", "No part to try", SAVE_DIE, face)
        return _failure(state, attempt, droid, result, f"{rolled}: fail, with no part to try")
    waiting = replace(state, attempt=replace(attempt, stage="failed", face=face))
    return Step(waiting, f"{rolled}: fail", event(attempt.player, "miss", "worried"))


class NoRetry(Command, frozen=True):
    """Let a failed save stand."""


@rules.on(NoRetry, by=_roller)
def no_retry(state: State, _: NoRetry) -> Step[State]:
    attempt = failed(state)
    droid = state.droid(attempt.player)
    result = Result(attempt.player, "FAIL", "No retry", SAVE_DIE, attempt.face)
    return _failure(state, attempt, droid, result, f"{droid.name} let the save fail")


class Retry(Command, frozen=True):
    """Try a failed save again with a part's condition die."""

    slot: Slot


@rules.on(Retry, by=_roller)
def retry(state: State, command: Retry) -> Step[State]:
    attempt, droid, part = _picked(state, command.slot)
    asked = replace(state, attempt=replace(attempt, stage="retry", slot=command.slot))
    return Step(asked, f"{droid.name} tried again with {part.name}", event(attempt.player, "retry", "strained"))


def retry_rolled(state: State, attempt: Attempt, faces: Sequence[int]) -> Step[State]:
    droid, part = state.droid(attempt.player), state.in_use(attempt)
    face = kept(faces, part.effect)
    passed = passes(face, retry_target(droid, attempt.attribute, part), state.options.strictly_under)
    worn = part.worn(wear(face, passed, part.effect))
    after, changed = droid.with_part(worn), worn.die != part.die
    change = f"d{part.die} to {condition(worn.die)}" if changed else "no wear"
    label = f"{droid.name} rolled {face} with {part.name}: {'pass' if passed else 'fail'}, {change}"
    note = f"d{part.die}→{condition(worn.die)}" if changed else "No wear"
    result = Result(attempt.player, "PASS" if passed else "FAIL", note, part.die, face, part.slot if changed else None)
    if not passed:
        return _failure(state, attempt, after, result, label)
    result = replace(result, tone="good")
    if state.house.harm and part.effect in ("healing", "draining"):
        after = after.at("hp", after.score("hp") + (1 if part.effect == "healing" else -1))
        label += f", HP {after.score('hp')}"
    if worn.scrap:
        return Step(_ended(state, after, result), label + after.fate, event(attempt.player, "scrap", "dizzy"))
    return Step(_ended(state, after, result), label, event(attempt.player, "wear" if changed else "pass", "proud"))


class Weigh(Command, frozen=True):
    """Open the choice between rolling a d20 part and blowing it out. Without a slot, go back to the slots."""

    slot: Slot | None = None


@rules.on(Weigh, by=_roller)
def weigh(state: State, command: Weigh) -> Step[State]:
    if command.slot is None:
        attempt = replace(failed(state), stage="failed", slot=None)
        return Step(replace(state, attempt=attempt), f"{state.droid(attempt.player).name} thought again")
    attempt, droid, part = _blowable(state, command.slot)
    weighing = replace(state, attempt=replace(attempt, stage="weighing", slot=command.slot))
    return Step(weighing, f"{droid.name} reached for {part.name}")


class BlowOut(Command, frozen=True):
    """Pass a failed save for certain, at the cost of a d20 part and d4 SPARK."""

    slot: Slot


@rules.on(BlowOut, by=_roller)
def blow_out(state: State, command: BlowOut) -> Step[State]:
    attempt, droid, part = _blowable(state, command.slot)
    asked = replace(state, attempt=replace(attempt, stage="blow-out", slot=command.slot))
    return Step(asked, f"{droid.name} overloaded {part.name}", event(attempt.player, "retry", "strained"))


def blow_out_rolled(state: State, attempt: Attempt, faces: Sequence[int]) -> Step[State]:
    part, face = state.in_use(attempt), faces[0]
    droid = state.droid(attempt.player).with_part(part.worn(1))
    droid = droid.at("spark", droid.score("spark") - face)
    result = Result(attempt.player, "PASS", f"Scrap, SPARK -{face}", BLOW_OUT_DIE, face, part.slot, "good")
    label = f"{droid.name} blew out {part.name}: pass, for Scrap and {face} SPARK{droid.fate}"
    return Step(_ended(state, droid, result), label, event(attempt.player, "blow-out", "dizzy"))


@rules.offers
def offer_retries(state: State) -> Offers:
    attempt = state.attempt
    if attempt and attempt.stage == "failed":
        parts = state.droid(attempt.player).parts.values()
        yield from (_offer_retry(state, attempt, part) for part in parts if not part.scrap)
        decline = Offer("No retry", NoRetry(), cost="The save fails", hint="no retry")
        if attempt.critical:
            decline = decline.but(cost="Disabled", hint="be disabled", tone="danger")
        picture = stations.no_retry_key(state, attempt)
        yield decline.but(gesture="key", stations=[picture.n], picture=picture)
        yield decline.but(gesture="tap", stations=[CHEST])
    elif attempt and attempt.stage == "weighing":
        droid, part = state.droid(attempt.player), state.in_use(attempt)
        yield _offer_retry(state, attempt, part)
        picture = stations.blow_out_key(state, attempt, part)
        yield Offer(
            f"Blow out {part.name}",
            BlowOut(part.slot),
            cost=f"100%, Scrap and d4 SPARK; {picture.note} to stop the droid",
            warning=f"{part.name} becomes Scrap, and {droid.name} loses d4 SPARK.",
            tone="danger",
            chance=1.0,
            subject=part.slot,
            gesture="key",
            stations=[picture.n],
            hint="blow out",
            picture=picture,
            house=True,
        )
        yield Offer("Pick another part", Weigh(), hint="back", gesture="tap", stations=[CHEST])


def _offer_retry(state: State, attempt: Attempt, part: Part) -> Offer:
    droid = state.droid(attempt.player)
    gamble = chances.of_retry(state, droid, attempt.attribute, part)
    weighs = attempt.stage == "failed" and can_blow_out(state, part)
    picture = stations.slot_key(state, attempt, part.slot)
    return Offer(
        f"Retry or blow out {part.name}" if weighs else f"Retry with {part.name}",
        Weigh(part.slot) if weighs else Retry(part.slot),
        cost=f"{gamble.passing.percent}, d{part.die}→{gamble.becomes}{', which stops the droid' * gamble.fatal}",
        warning="" if weighs else _scrap_warning(droid, part, gamble),
        tone="danger" if gamble.scraps else "risky",
        chance=gamble.passing.value,
        subject=part.slot,
        gesture="key",
        stations=[picture.n],
        hint=part.slot,
        picture=picture,
    )


def _scrap_warning(droid: Droid, part: Part, gamble: chances.Gamble) -> str:
    if gamble.fatal:
        return f"If {part.name} becomes Scrap, {droid.name} stops."
    return f"{part.name} may become Scrap, beyond repair." if gamble.scraps else ""


def _picked(state: State, slot: Slot) -> tuple[Attempt, Droid, Part]:
    attempt = failed(state)
    droid = state.droid(attempt.player)
    part = droid.part(slot)
    if part.scrap:
        raise Refusal(f"{part.name} is Scrap. Pick another part, or no retry.")
    return attempt, droid, part


def _blowable(state: State, slot: Slot) -> tuple[Attempt, Droid, Part]:
    state.require_house("blow_out")
    attempt, droid, part = _picked(state, slot)
    if not can_blow_out(state, part):
        raise Refusal(f"Only a d20 part can blow out, and {part.name} is a d{part.die}.")
    return attempt, droid, part


def _ended(state: State, droid: Droid, result: Result) -> State:
    return replace(state.with_droid(result.player, droid), attempt=None, result=result)


def _failure(state: State, attempt: Attempt, droid: Droid, result: Result, label: str) -> Step[State]:
    droid = replace(droid, disabled=attempt.critical)
    events = event(attempt.player, "fail", "hurt")
    if droid.status != "working":
        events = event(attempt.player, droid.status, "dizzy")
    return Step(_ended(state, droid, replace(result, tone="danger")), label + droid.fate, events)
