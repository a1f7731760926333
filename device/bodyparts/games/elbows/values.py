"""The GM sets any value."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Id, Offer, Offers, Picker, Refusal, Rules, Step, count
from bodyparts.games.elbows import gear, pieces
from bodyparts.games.elbows.anatomy import JOINTS, PIECES, Facing, Joint, Piece, in_the_way, words
from bodyparts.games.elbows.setup import Articulation, Frame, Projectile
from bodyparts.games.elbows.state import MOST_LYING, MOST_SPARES, Fighter, Item, Slot, State, counted

rules = Rules[State]()

_JOINTED = Ask("piece", options={piece: words(piece).capitalize() for piece in PIECES[1:]})


class SetPiece(Command, frozen=True):
    """Put a piece on, take it off, or break its joint."""

    fighter: Id
    piece: Piece
    to: Literal["on", "off", "broken"]


@rules.on(SetPiece)
def set_piece(state: State, command: SetPiece) -> Step[State]:
    fighter, piece = state.idle_fighter(command.fighter), command.piece
    if command.to == "on":
        while first := in_the_way(fighter.off, piece):
            fighter = pieces.snapped_on(fighter, first)
        after = state.with_fighter(command.fighter, pieces.snapped_on(fighter, piece))
    else:
        after = pieces.knock_off(state, command.fighter, piece, breaks=command.to == "broken")
    # A mask has no joint to break.
    now = "off" if piece == "mask" and command.to == "broken" else command.to
    return Step(after, f"{fighter.name}'s {words(piece)} is now {now}")


class SetHead(Command, frozen=True):
    """Lay a head on the ground, facing that way."""

    fighter: Id
    facing: Facing


@rules.on(SetHead)
def set_head(state: State, command: SetHead) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    state = pieces.knock_off(state, command.fighter, "head", breaks="head" in fighter.broken)
    after = state.with_fighter(command.fighter, replace(state.fighters[command.fighter], facing=command.facing))
    return Step(after, f"{fighter.name}'s head lies facing {command.facing}")


@rules.edits
def piece_edits(state: State) -> Offers:
    group, fighters = "Pieces", state.editable().items()
    off = [Offer(each.name, SetPiece(key, "mask", "off"), ["piece"]) for key, each in fighters]
    yield Picker("Take a piece off", "fighter", off, group=group)
    yield Picker(
        "Put a piece on", "fighter", [_putting_on(key, each) for key, each in fighters if each.off], group=group
    )
    snapped = [Offer(each.name, SetPiece(key, "head", "broken"), [_JOINTED]) for key, each in fighters]
    yield Picker("Snap a joint", "fighter", snapped, group=group)
    fallen = [(key, each) for key, each in fighters if "head" in each.off]
    heads = [Offer(each.name, SetHead(key, each.facing or "front"), ["facing"]) for key, each in fallen]
    yield Picker("Turn a fallen head", "fighter", heads, group=group)


def _putting_on(key: str, fighter: Fighter) -> Offer:
    fallen = Ask("piece", options={piece: words(piece).capitalize() for piece in fighter.off})
    return Offer(fighter.name, SetPiece(key, fighter.off[0], "on"), [fallen])


class SetShots(Command, frozen=True):
    """Set the shots in a weapon, or with no slot in each of a fighter's, up to what it holds."""

    fighter: Id
    shots: Annotated[int, Meta(ge=0, le=gear.MOST_SHOTS)]
    slot: Annotated[Slot, Meta(title="Weapon")] | None = None


@rules.on(SetShots)
def set_shots(state: State, command: SetShots) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    weapons = {
        slot: Item(item.gear, min(command.shots, gear.SHOTS[item.gear.kind]))
        for slot, item in fighter.carried().items()
        if item.gear.kind != "tool" and command.slot in (None, slot)
    }
    if not weapons:
        raise Refusal(f"{fighter.name} carries no projectile weapon{' there' * bool(command.slot)}.")
    after = state.with_fighter(command.fighter, replace(fighter, items=fighter.items | weapons))
    loads = ", ".join(f"{count(item.shots, 'shot')} in {gear.title(item.gear)}" for item in weapons.values())
    return Step(after, f"{fighter.name} now has {loads}")


def _loading(key: str, fighter: Fighter) -> Offers:
    for slot, item in fighter.carried().items():
        if holds := gear.SHOTS[item.gear.kind]:
            yield Offer(gear.title(item.gear), SetShots(key, item.shots, slot), [Ask("shots", max=holds)])


class SetSpares(Command, frozen=True):
    """Set how many unbroken joints of a kind a fighter carries."""

    fighter: Id
    joint: Joint
    count: Annotated[int, Meta(ge=0, le=MOST_SPARES, title="How many")]


@rules.on(SetSpares)
def set_spares(state: State, command: SetSpares) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    fighter = replace(fighter, spares=counted(fighter.spares, command.joint, command.count))
    label = f"{fighter.name} now has {count(command.count, f'spare {command.joint} joint')}"
    return Step(state.with_fighter(command.fighter, fighter), label)


def _sparing(key: str, fighter: Fighter) -> Offer | Picker:
    if not fighter.spares:
        # Every joint opens on 0, which needs no form for each.
        return Offer(fighter.name, SetSpares(key, JOINTS[0], 0), ["joint", "count"])
    each = [
        Offer(joint.capitalize(), SetSpares(key, joint, fighter.spares.get(joint, 0)), ["count"]) for joint in JOINTS
    ]
    return Picker(fighter.name, "joint", each)


class SetProjectiles(Command, frozen=True):
    """Set how many projectiles of a kind lie on the ground."""

    kind: Projectile
    count: Annotated[int, Meta(ge=0, le=MOST_LYING, title="How many")]


@rules.on(SetProjectiles)
def set_projectiles(state: State, command: SetProjectiles) -> Step[State]:
    label = f"On the ground: {count(command.count, f'{command.kind} shot')}"
    return Step(state.with_projectiles(command.kind, command.count), label)


class SetBuild(Command, frozen=True):
    """Change a fighter's first two build choices."""

    fighter: Id
    frame: Frame
    articulation: Articulation


@rules.on(SetBuild)
def set_build(state: State, command: SetBuild) -> Step[State]:
    fighter = state.idle_fighter(command.fighter)
    build = replace(fighter.build, frame=command.frame, articulation=command.articulation)
    label = f"{fighter.name} is now {command.frame}, with {command.articulation} articulation"
    return Step(state.with_fighter(command.fighter, replace(fighter, build=build)), label)


@rules.edits
def edits(state: State) -> Offers:
    if state.attack:
        return
    group, fighters = "Set a value", state.editable().items()
    loads = [Picker(each.name, "slot", _loading(key, each)) for key, each in fighters]
    yield Picker("Set shots", "fighter", loads, group=group)
    lying = [
        Offer(name, SetProjectiles(kind, state.projectiles.get(kind, 0)), ["count"])
        for kind, name in gear.WEAPONS.items()
    ]
    yield Picker("Set fallen shots", "kind", lying, group=group)
    yield Picker("Set spare joints", "fighter", [_sparing(key, each) for key, each in fighters], group=group)
    builds = [
        Offer(each.name, SetBuild(key, each.build.frame, each.build.articulation), ["frame", "articulation"])
        for key, each in fighters
    ]
    yield Picker("Set a build", "fighter", builds, group=group)
