"""Changing the body in play: parts that are added, moved, renamed and removed."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Ask, Command, Id, Name, Offer, Offers, Picker, Refusal, Rules, Step, same_name
from bodyparts.games.aliens import body
from bodyparts.games.aliens.setup import SAMPLES, PartSetup, Power
from bodyparts.games.aliens.state import State

GROUP = "Players and parts"

rules = Rules[State]()


def _sharing_damage(state: State) -> State:
    """A pair that comes into one player's hands has one target: the worse of the two."""
    parts = {}
    for key, part in state.parts.items():
        twins = [state.parts[twin] for twin in state.unit(key)]
        parts[key] = replace(part, target=max(t.target for t in twins), burnt=any(t.burnt for t in twins))
    return replace(state, parts=parts)


def handed(state: State, keys: Collection[str], player: str) -> State:
    parts = {key: replace(part, player=player) if key in keys else part for key, part in state.parts.items()}
    return _sharing_damage(replace(state, parts=parts))


def harm(before: State, after: State) -> str:
    """Which parts are the worse for joining their twins, as a sentence with no full stop."""
    clauses = [
        f"{part.name} joins its pair and {f'rises to {part.target}' if part.online else 'shuts down'}"
        for key, part in after.parts.items()
        if (was := before.parts.get(key)) and was.online and (was.target, was.burnt) != (part.target, part.burnt)
    ]
    return "; ".join(clauses)


def harm_of_handing(state: State, keys: Collection[str], player: str) -> str:
    """The same, ahead of time. It is asked for every part and player at every step, so it rules most out at once."""
    uneven = any(
        twin.pair == part.pair and twin.player == player and (twin.target, twin.burnt) != (part.target, part.burnt)
        for part in (state.parts[key] for key in keys)
        if part.pair
        for twin in state.parts.values()
    )
    return harm(state, handed(state, keys, player)) if uneven else ""


def told(*sentences: str) -> str:
    return ". ".join(filter(None, sentences))


class MovePart(Command, frozen=True):
    part: Id
    player: Id


@rules.on(MovePart)
def move_part(state: State, command: MovePart) -> Step[State]:
    part, player = state.part(command.part), state.player(command.player)
    state.require_idle()
    moved = handed(state, [command.part], command.player)
    return Step(moved, told(f"{player.name} took over {part.name}", harm(state, moved)))


class AddPart(Command, frozen=True):
    """Add a part on a free station."""

    player: Id
    name: Annotated[Name, Meta(title="Part")]
    power: Power = ""


@rules.on(AddPart)
def add_part(state: State, command: AddPart) -> Step[State]:
    player = state.player(command.player)
    state.require_idle()
    wanted = (command.player, PartSetup(command.name, command.power), ())
    added = replace(state, parts=body.place(state.parts, [wanted]))
    [key] = added.parts.keys() - state.parts.keys()
    label = f"{player.name} runs {command.name}, {body.whereabouts(added, key)}"
    return Step(shared := _sharing_damage(added), told(label, harm(added, shared)))


class RemovePart(Command, frozen=True):
    """Take a part off the robot, and free its station."""

    part: Id


@rules.on(RemovePart)
def remove_part(state: State, command: RemovePart) -> Step[State]:
    part = state.part(command.part)
    state.require_idle()
    if len(state.parts) == 1:
        raise Refusal("The robot needs at least one part.")
    parts = {key: other for key, other in state.parts.items() if key != command.part}
    return Step(replace(state, parts=parts), f"{part.name} was taken off the robot")


class RenamePart(Command, frozen=True):
    """Give a part another name. Its id, station and pair stay."""

    part: Id
    name: Name


@rules.on(RenamePart)
def rename_part(state: State, command: RenamePart) -> Step[State]:
    part = state.part(command.part)
    if any(same_name(other.name, command.name) for key, other in state.parts.items() if key != command.part):
        raise Refusal(f"Another part is already called {command.name}.")
    parts = {**state.parts, command.part: replace(part, name=command.name)}
    return Step(replace(state, parts=parts), f"{part.name} is now {command.name}")


class SetPower(Command, frozen=True):
    part: Id
    power: Power


@rules.on(SetPower)
def set_power(state: State, command: SetPower) -> Step[State]:
    key = state.unit(command.part)[0]
    parts = {**state.parts, key: replace(state.parts[key], power=command.power)}
    return Step(replace(state, parts=parts), f"The power of {state.title(key)} is now {command.power or 'unnamed'}")


@rules.edits
def edits(state: State) -> Offers:
    parts = state.parts.items()
    if not state.busy():
        moves = [Picker(part.name, Ask("player", "To"), _moves(state, key)) for key, part in parts]
        yield Picker("Move a part", "part", moves, group=GROUP)
        if len(parts) < len(body.PLACES):
            unused = [sample.name for key, sample in SAMPLES.items() if key not in state.parts]
            ask = [Ask("name", suggestions=unused), Ask("power")]
            takers = [Offer(player.name, AddPart(key, unused[-1]), ask) for key, player in state.players.items()]
            yield Picker("Add a part", "player", takers, group=GROUP)
        if len(parts) > 1:
            removals = [Offer(p.name, RemovePart(key), warning=f"{p.name} comes off for good.") for key, p in parts]
            yield Picker("Remove a part", "part", removals, group=GROUP, tone="danger")
    names = [Offer(part.name, RenamePart(key, part.name), ["name"]) for key, part in parts]
    yield Picker("Rename a part", "part", names, group=GROUP)
    powers = [Offer(state.title(key), SetPower(key, part.power), ["power"]) for key, part in state.units().items()]
    yield Picker("Change a power", "part", powers, group=GROUP)


def _moves(state: State, key: str) -> Offers:
    part = state.parts[key]
    for player, taker in state.players.items():
        if player != part.player:
            damage = harm_of_handing(state, [key], player)
            yield Offer(taker.name, MovePart(key, player), warning=damage and f"{damage}.")
