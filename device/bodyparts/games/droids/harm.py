"""Hits, hacks and damage: a house rule, after Into the Odd."""

from collections.abc import Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Ask, Offer, Offers, Rules, Step, its_player
from bodyparts.games.droids import chances
from bodyparts.games.droids.rolls import DAMAGE, DEFENCES, Force, split
from bodyparts.games.droids.state import Attempt, ForDroid, Result, Stage, State, event, on_station

rules = Rules[State]()

_FORCES = {force: f"d{die} {force}".removesuffix(" normal") for force, die in DAMAGE.items()}


class Hit(ForDroid, frozen=True):
    """Ask for damage against a droid's Armor, HP and BODY."""

    force: Force = "normal"


class Hack(ForDroid, frozen=True):
    """Ask for damage against a droid's Firewall, HP and MIND."""

    force: Force = "normal"


@rules.on(Hit)
def hit(state: State, command: Hit) -> Step[State]:
    return _attack(state, command, "hit")


@rules.on(Hack)
def hack(state: State, command: Hack) -> Step[State]:
    return _attack(state, command, "hack")


def _attack(state: State, command: Hit | Hack, stage: Stage) -> Step[State]:
    state.require_house("harm")
    droid = state.free(command.player, "working", "disabled", "out")
    state.require_idle()
    attempt = Attempt(command.player, stage, die=DAMAGE[command.force])
    label = f"A d{attempt.die} {stage} came at {droid.name}"
    return Step(replace(state, attempt=attempt), label, event(command.player, stage, "worried"))


def attack_rolled(state: State, attempt: Attempt, faces: Sequence[int]) -> Step[State]:
    player, droid, face = attempt.player, state.droid(attempt.player), faces[0]
    kind, attribute = DEFENCES[attempt.stage]
    guard = state.guard(droid, kind)
    soaked, deep = split(face, guard, droid.score("hp"))
    hurt = droid.at("hp", droid.score("hp") - soaked) if soaked else droid
    hurt = hurt.at(attribute, hurt.score(attribute) - deep) if deep else hurt
    changes = [
        (score.upper(), droid.score(score), hurt.score(score))
        for score in ("hp", attribute)
        if droid.score(score) != hurt.score(score)
    ]
    told = ", ".join(f"{score} {old} to {new}" for score, old, new in changes) or "no harm"
    less = f" less {kind.capitalize()} {guard}" if guard else ""
    label = f"{droid.name} took a {attempt.stage} of {face}{less}: {told}{hurt.fate}"
    note = ", ".join(f"{score} {new}" for score, _, new in changes) or kind.capitalize()
    word = f"-{soaked + deep}" if changes else "SAFE"
    result = Result(player, word, note, attempt.die, face, tone="danger" if changes else "good")
    critical = Attempt(player, "save", attribute, critical=True) if deep and hurt.status == "working" else None
    after = replace(state.with_droid(player, hurt), attempt=critical, result=result)
    if hurt.status != droid.status:
        return Step(after, label, event(player, hurt.status, "dizzy"))
    return Step(after, label, event(player, "harm", "hurt") if changes else event(player, "blocked", "proud"))


class Strike(ForDroid, frozen=True):
    """Roll the damage that a droid deals."""

    force: Force = "normal"


@rules.on(Strike, by=its_player)
def strike(state: State, command: Strike) -> Step[State]:
    state.require_house("harm")
    droid = state.free(command.player, "working")
    state.require_idle()
    attempt = Attempt(command.player, "strike", die=DAMAGE[command.force])
    label = f"{droid.name} struck with a d{attempt.die}"
    return Step(replace(state, attempt=attempt), label, event(command.player, "strike", "strained"))


def strike_rolled(state: State, attempt: Attempt, faces: Sequence[int]) -> Step[State]:
    result = Result(attempt.player, "DEALT", "less their Armor", attempt.die, faces[0], tone="good")
    label = f"{state.droid(attempt.player).name} dealt {faces[0]} damage"
    return Step(replace(state, attempt=None, result=result), label, event(attempt.player, "damage", "proud"))


@rules.offers
def offers(state: State) -> Offers:
    if not state.house.harm or state.attempt:
        return
    for player in state.idle_droids("working"):
        ask = [Ask("force", "Damage die", options=_FORCES)]
        yield Offer("Deal damage", Strike(player), ask, group="Save", house=True, **on_station(state, player, "tap"))
    targets = state.idle_droids("working", "disabled", "out")
    for stage, (kind, _) in DEFENCES.items():
        for player, droid in targets.items():
            risks = chances.past_hp(state, droid, stage)
            forces = {force: f"{_FORCES[force]}: {risk} past HP" for force, risk in risks.items()}
            yield Offer(
                f"{stage.capitalize()} {droid.name}",
                Hit(player) if stage == "hit" else Hack(player),
                [Ask("force", "Damage die", options=forces)],
                cost=f"HP {droid.score('hp')}, {kind.capitalize()} {state.guard(droid, kind)}",
                subject=player,
                group=stage.capitalize(),
                house=True,
            )
