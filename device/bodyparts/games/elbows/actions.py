"""The turns that need no dice: moving, powers and second functions."""

from typing import Literal

from bodyparts.gamekit import Command, Id, Offers, Refusal, Rules, Step, count
from bodyparts.games.elbows import gear, turns
from bodyparts.games.elbows.anatomy import MOVEMENT_TOOL_STEPS
from bodyparts.games.elbows.setup import Gear
from bodyparts.games.elbows.state import Fighter, Slot, State

rules = Rules[State]()

Power = Literal["element", "mask", "shot"]


class Move(Command, frozen=True):
    """Spend the whole turn moving, or standing still."""

    fighter: Id


@rules.on(Move, by=turns.its_fighter)
def move(state: State, command: Move) -> Step[State]:
    steps = turns.actor(state, command.fighter).steps()[0]
    if not steps:
        return turns.done(state, command.fighter, "Stays put", "stayed put", "move")
    far = count(steps, "step")
    return turns.done(state, command.fighter, f"Moves {far}", f"moved up to {far}", "move")


def powers(fighter: Fighter) -> dict[Power, tuple[str, str]]:
    """The powers that it can use in phase 2: each one's name, and where it acts."""
    element, found = fighter.build.element or "Element", dict[Power, tuple[str, str]]()
    if shot := fighter.fired:
        spell = element if shot.kind == "blaster" else shot.power or "Spell"
        found["shot"] = (spell, "where it struck")
    found["element"] = (element, "close by")
    if fighter.has("mask"):
        found["mask"] = (fighter.build.mask or "Mask power", "from the mask")
    return found


class UsePower(Command, frozen=True):
    """Use the element, the mask, or the effect of this round's spinner, disk or blaster shot."""

    fighter: Id
    power: Power


@rules.on(UsePower, by=turns.its_fighter)
def use_power(state: State, command: UsePower) -> Step[State]:
    fighter = turns.actor(state, command.fighter)
    turns.require_phase(state, (2,), "Powers are used")
    if command.power not in (usable := powers(fighter)):
        if command.power == "mask":
            raise Refusal(f"{fighter.name} has no mask on, and so no mask power.")
        raise Refusal(f"{fighter.name} fired no spinner, disk or blaster in this round's phase 1.")
    name, where = usable[command.power]
    return turns.done(state, command.fighter, name, f"used {name} {where}", "power", "proud")


def steps_with(fighter: Fighter, tool: Gear) -> int:
    return fighter.steps()[1] + MOVEMENT_TOOL_STEPS * tool.moves


class UseTool(Command, frozen=True):
    """Use a tool's second function."""

    fighter: Id
    slot: Slot


@rules.on(UseTool, by=turns.its_fighter)
def use_tool(state: State, command: UseTool) -> Step[State]:
    fighter = turns.actor(state, command.fighter)
    turns.require_phase(state, (3,), "Tools are used")
    tool = fighter.item(command.slot).gear
    if not (function := gear.second_function(tool)):
        raise Refusal(f"{gear.title(tool)} has no second function.")
    what = f"{function}, {count(steps_with(fighter, tool), 'step')}" if tool.moves else function
    return turns.done(state, command.fighter, what, f"used {gear.title(tool)}: {what}", "tool", "happy")


@rules.offers
def offers(state: State) -> Offers:
    for actor in turns.actors(state) if state.round else ():
        key, fighter = actor.key, actor.fighter
        usable = powers(fighter) if state.phase == 2 else {}
        for power, (name, where) in usable.items():
            # Several open as soft keys, which have room for their names. A lone one is on the bottom line.
            hint, cost = name if len(usable) > 1 else "power", where.capitalize()
            yield actor.offer(f"use {name}", UsePower(key, power), hint, cost, gesture="tap", group="Power")
        # First among the holds, so that its soft key is always in the same place.
        if moving := fighter.steps()[0]:
            yield actor.offer("move", Move(key), "move", f"Up to {count(moving, 'step')}")
        else:
            yield actor.offer("stay put", Move(key), "stay")
        for slot, item in fighter.carried().items() if state.phase == 3 else ():
            if function := gear.second_function(item.gear):
                cost = f"With {count(steps_with(fighter, item.gear), 'step')}"
                yield actor.offer(f"{function} ({gear.title(item.gear)})", UseTool(key, slot), function, cost)
