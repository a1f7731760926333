"""An attack: the dice, the choice of die and side, what falls, and which way a head lands."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import (
    CHEST,
    Ask,
    Cancel,
    Command,
    Id,
    Moment,
    Mood,
    Offer,
    Offers,
    Prompt,
    Refusal,
    Roll,
    Rules,
    Step,
    count,
)
from bodyparts.games.elbows import anatomy, chances, gear, pieces, turns
from bodyparts.games.elbows.anatomy import ARMS, D20, SIDES, Piece, Side, side_of, words
from bodyparts.games.elbows.card import packed, portrait
from bodyparts.games.elbows.setup import MOST_PLAYERS, Kind
from bodyparts.games.elbows.state import Deed, Fighter, OpenAttack, State

rules = Rules[State]()

_FIRING_ALLOWS_A_POWER = (*gear.SPELLBOUND, "blaster")


class Outcome(NamedTuple):
    """One thing that the attacker may make of the dice."""

    die: int
    # Only where there is a side to choose.
    side: Side | None
    # What falls. With several, chance picks between them.
    falls: tuple[tuple[Piece, ...], ...]
    words: str


def unarmed(fighter: Fighter, phase: int) -> str:
    """Why a fighter with nothing ready cannot attack."""
    if any(phase in gear.phases(item.gear) for item in fighter.items.values()):
        return "no shots left"
    return "no weapon to fire" if phase == 1 else "no tool in hand"


class Attack(Command, frozen=True):
    """Ask for a d20 for each weapon or tool that is ready in this phase."""

    fighter: Id
    target: Id


@rules.on(Attack, by=turns.its_fighter)
def begin(state: State, command: Attack) -> Step[State]:
    fighter, target = turns.actor(state, command.fighter), state.built(command.target)
    turns.require_phase(state, (1, 3), "Attacks are made")
    if command.target == command.fighter or target.defeated:
        raise Refusal(f"{fighter.name} needs another target, and one that is still in the fight.")
    if not (slots := fighter.ready(state.phase)):
        raise Refusal(f"{fighter.name} has {unarmed(fighter, state.phase)}.")
    after = replace(state, attack=OpenAttack(command.fighter, command.target, tuple(slots)))
    return Step(after, f"{fighter.name} attacks {target.name}", turns.event(state, "aim", command.fighter, "curious"))


@rules.offers
def targets(state: State) -> Offers:
    for actor in turns.actors(state) if state.round else ():
        if slots := actor.fighter.ready(state.phase):
            yield from _targets(state, actor, [actor.fighter.items[slot].gear.kind for slot in slots])


def _targets(state: State, actor: turns.Actor, kinds: list[Kind]) -> Offers:
    verb = "strike" if set(kinds) == {"tool"} else "shoot"
    foes = {key: state.fighters[key] for key in state.foes(actor.key)}
    odds = {key: chances.to_hit(kinds, foe) for key, foe in foes.items()}
    if len(foes) > MOST_PLAYERS:
        ask = Ask("target", options={key: f"{foe.name}, {chances.percent(odds[key])}" for key, foe in foes.items()})
        yield actor.offer(verb, Attack(actor.key, next(iter(foes))), verb, ask=[ask], gesture="tap", group="")
        return
    placed = state.stations()
    for key, foe in foes.items():
        percent = chances.percent(odds[key])
        yield Offer(
            actor.label(f"{verb} {foe.name}"),
            Attack(actor.key, key),
            cost=f"Hits {percent}",
            chance=float(odds[key]),
            subject=key,
            gesture="tap",
            # The GM aims an enemy with one tap on its victim's station.
            stations=actor.buttons if actor.is_toa else [placed[each] for each in (actor.key, key) if each in placed],
            hint=verb if actor.is_toa or len(foes) == 1 else "aim",
            group=verb.capitalize(),
            picture=replace(portrait(foe, percent, "to hit", enemy=actor.is_toa), doing="key"),
        )


def prompt(state: State) -> Prompt | None:
    if not (blow := state.attack) or blow.stage == "choosing":
        return None
    fighter, target, placed = state.fighters[blow.fighter], state.fighters[blow.target], state.stations()
    owner = state.owner(blow.fighter)
    # The GM aimed an enemy on its victim's station, and rolls there too.
    own = tuple(placed[key] for key in (blow.fighter, blow.target)[: 1 if owner else 2] if key in placed)
    if blow.stage == "head":
        return Prompt(sides=D20, owner=owner, why=f"Where {target.name}'s head faces", stations=own)
    weapons = ", then ".join(dict.fromkeys(gear.title(fighter.items[slot].gear) for slot in blow.slots))
    return Prompt(sides=D20, count=len(blow.slots), owner=owner, why=f"{weapons} at {target.name}", stations=own)


def open_attack(state: State) -> OpenAttack:
    if not state.attack:
        raise Refusal("Nobody is attacking.")
    return state.attack


@rules.on(Cancel)
def cancel(state: State, _: Cancel) -> Step[State]:
    attack = open_attack(state)
    if attack.stage != "rolling":
        raise Refusal("The head is already in the air. Roll to see which way it lands.")
    return Step(replace(state, attack=None), f"{state.fighters[attack.fighter].name} held back")


def named(fallen: tuple[Piece, ...]) -> str:
    return words(fallen[0]) if len(fallen) == 1 else "every piece"


def outcomes(state: State, attack: OpenAttack) -> list[Outcome]:
    fighter, target = state.fighters[attack.fighter], state.fighters[attack.target]
    found = []
    for die, (slot, face) in enumerate(zip(attack.slots, attack.faces, strict=True), 1):
        kind = fighter.items[slot].gear.kind
        falls, excuse = anatomy.blow(kind, face, target.build.frame, target.build.articulation, target.off)
        if len(falls) < 2:
            found.append(Outcome(die, None, falls, named(falls[0]) if falls else excuse))
        elif state.options.random_side:
            found.append(Outcome(die, None, falls, f"either {anatomy.joint_of(falls[0][0])}"))
        else:
            found += [Outcome(die, side, (fall,), named(fall)) for side, fall in zip(SIDES, falls, strict=True)]
    return found


def distinct(state: State, attack: OpenAttack) -> list[Outcome]:
    """The outcomes worth asking about. A melee tool spends nothing, so two that do the same are one."""
    items = state.fighters[attack.fighter].items
    seen: dict[object, Outcome] = {}
    for outcome in outcomes(state, attack):
        melee = items[attack.slots[outcome.die - 1]].gear.kind == "tool"
        seen.setdefault((0 if melee else outcome.die, outcome.falls), outcome)
    return list(seen.values())


@rules.on(Roll)
def roll(state: State, command: Roll, moment: Moment) -> Step[State]:
    attack = open_attack(state)
    if attack.stage == "head":
        return _land_head(state, attack, command.faces[0])
    attack = replace(attack, stage="choosing", faces=command.faces)
    first, *others = distinct(state, attack)
    if not others:
        return _strike(state, attack, first, moment)
    label = f"{state.fighters[attack.fighter].name} rolled {' and '.join(map(str, attack.faces))}"
    return Step(replace(state, attack=attack), label, turns.event(state, "rolled", attack.fighter, "curious"))


class Pick(Command, frozen=True):
    """Choose which die counts and, where both are attached, which side it strikes."""

    die: Annotated[int, Meta(ge=1, le=2)] = 1
    side: Side | None = None


@rules.on(Pick, by=lambda state, _: state.owner(open_attack(state).fighter))
def pick(state: State, command: Pick, moment: Moment) -> Step[State]:
    attack = open_attack(state)
    if attack.stage != "choosing":
        raise Refusal("Roll first.")
    options = [outcome for outcome in outcomes(state, attack) if outcome.die == command.die]
    if not options:
        raise Refusal("Only one die was rolled.")
    if command.side is None and len(options) == 1:
        return _strike(state, attack, options[0], moment)
    for outcome in options:
        if len(outcome.falls) == 1 and side_of(outcome.falls[0][0]) == command.side:
            return _strike(state, attack, outcome, moment)
    cure = "Say which side." if len(options) > 1 else "Leave the side out."
    raise Refusal(f"That die offers: {' or '.join(outcome.words for outcome in options)}. {cure}")


@rules.offers
def picks(state: State) -> Offers:
    if not (attack := state.attack):
        return
    if attack.stage == "rolling":
        yield Offer("Cancel", Cancel(), gesture="tap", stations=[CHEST], hint="cancel")
    elif attack.stage == "choosing":
        yield from (_offer_pick(state, attack, outcome) for outcome in distinct(state, attack))


def _offer_pick(state: State, attack: OpenAttack, outcome: Outcome) -> Offer:
    fighter, target = state.fighters[attack.fighter], state.fighters[attack.target]
    face, item = attack.faces[outcome.die - 1], fighter.items[attack.slots[outcome.die - 1]]
    falls, name = outcome.falls[0] if len(outcome.falls) == 1 else (), gear.title(item.gear)
    cost = None if item.gear.kind == "tool" else f"Leaves {count(item.shots - 1, 'shot')}"
    if len(falls) == 1 and (side := outcome.side) and side in target.items and falls[0] in ARMS[side]:
        cost = f"Drops {gear.title(target.items[side].gear)}"
    for piece in falls:
        state = pieces.knock_off(state, attack.target, piece, breaks=False)
    picture = portrait(state.fighters[attack.target], name, outcome.words, enemy=attack.target not in state.players)
    return Offer(
        f"{name} {face}: {outcome.words}",
        Pick(outcome.die, outcome.side),
        cost=cost,
        tone="good" if outcome.falls else "plain",
        subject=attack.target,
        gesture="key",
        hint=outcome.words,
        picture=replace(picture, face=face, struck=packed(falls), doing="key"),
    )


def _strike(state: State, attack: OpenAttack, outcome: Outcome, moment: Moment) -> Step[State]:
    fighter, target = state.fighters[attack.fighter], state.fighters[attack.target]
    slot, face = attack.slots[outcome.die - 1], attack.faces[outcome.die - 1]
    item = fighter.items[slot]
    if item.gear.kind != "tool":
        fired = item.gear if state.phase == 1 and item.gear.kind in _FIRING_ALLOWS_A_POWER else fighter.fired
        spent = replace(fighter.holding(slot, replace(item, shots=item.shots - 1)), fired=fired)
        lying = state.projectiles.get(item.gear.kind, 0) + 1
        state = state.with_fighter(attack.fighter, spent).with_projectiles(item.gear.kind, lying)
    falls = outcome.falls or ((),)
    fallen = falls[moment.dice(len(falls)) - 1] if len(falls) > 1 else falls[0]
    snaps = target.build.frame == "sturdy"
    for piece in fallen:
        state = pieces.knock_off(state, attack.target, piece, breaks=snaps)

    deed = Deed(attack.fighter, named(fallen) if fallen else outcome.words, attack.target, face, fallen)
    state = replace(state, deeds=(*state.deeds, deed), attack=replace(attack, stage="head"))
    after = state if "head" in fallen else turns.spent(state, attack.fighter)
    how = f"{gear.title(item.gear)} {face}"
    if not fallen:
        label = f"{fighter.name} missed {target.name} ({how}: {outcome.words})"
        return Step(after, label, turns.event(state, "miss", attack.fighter, "calm"))
    if len(fallen) > 1:
        label = f"{fighter.name} blew {target.name} apart ({how})"
    else:
        label = f"{fighter.name} {'snapped' if snaps else 'knocked off'} {target.name}'s {deed.words} ({how})"
    mood: Mood = "hurt" if attack.target in state.players else "proud"
    return Step(after, label, turns.event(state, "hit", attack.target, mood))


def _land_head(state: State, attack: OpenAttack, face: int) -> Step[State]:
    target = replace(state.fighters[attack.target], facing=anatomy.facing(face))
    after = turns.spent(state.with_fighter(attack.target, target), attack.fighter)
    after = replace(after, deeds=(*state.deeds, Deed(attack.target, f"Facing {target.facing}")))
    label = f"{target.name}'s head landed facing {target.facing}"
    return Step(after, label, turns.event(state, "head", attack.target, "dizzy"))
