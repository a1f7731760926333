"""The table file, and the ready-made crew."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bodyparts.gamekit import Name, up_to
from bodyparts.games.droids.notation import EXAMPLE, LONGEST_NAME, LONGEST_PART, LONGEST_SPECIAL, MOST_PARTS
from bodyparts.games.droids.parts import Slot
from bodyparts.games.droids.specials import Effect

HIGHEST_SCORE = 20
# The highest score under five mods of 9.
HIGHEST_TOTAL = 65
MOST_SPARES = 6

# Empty for a random one.
DroidName = Annotated[str, up_to(40)]
Written = Annotated[str, Meta(min_length=1, max_length=LONGEST_PART)]
Own = Annotated[int, Meta(ge=0, le=HIGHEST_SCORE)]
Loss = Annotated[int, Meta(ge=0, le=HIGHEST_TOTAL)]


class Losses(Struct, frozen=True):
    body: Loss = 0
    mind: Loss = 0
    spark: Loss = 0
    hp: Loss = 0
    disabled: bool = False


class PlayerSetup(Struct, frozen=True, kw_only=True):
    name: Name
    droid: Annotated[DroidName, Meta(description="The droid's name; empty for a random one.")] = ""
    guided: Annotated[bool, Meta(description="Ignore the droid given here, and build one at the table.")] = False
    body: Annotated[Own, Meta(description="BODY before mods; 0 rolls 2d6.")] = 0
    mind: Annotated[Own, Meta(description="MIND before mods; 0 rolls 2d6.")] = 0
    spark: Annotated[Own, Meta(description="SPARK before mods; 0 rolls 2d6.")] = 0
    hp: Annotated[Own, Meta(description="HP before mods; 0 rolls a d6.")] = 0
    parts: Annotated[
        tuple[Written, ...],
        Meta(max_length=5, description=f"One for each slot, as {EXAMPLE}. With no parts and no scores, all is rolled."),
    ] = ()
    spares: Annotated[tuple[Written, ...], Meta(max_length=MOST_SPARES, description="Parts carried loose.")] = ()
    lost: Annotated[Losses | None, Meta(description="Harm that it has yet to recover from.")] = None


class SpecialSetup(Struct, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_SPECIAL, description="The words after the die.")]
    effect: Annotated[Effect, Meta(description="What the rules do with it.")] = "story"


class NameSetup(Struct, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    slot: Slot


class Options(Struct, frozen=True):
    strictly_under: Annotated[bool, Meta(description="A roll equal to the attribute fails.")] = False


class House(Struct, frozen=True):
    blow_out: Annotated[bool, Meta(description="A d20 part buys a sure pass, for Scrap and d4 SPARK.")] = False
    harm: Annotated[bool, Meta(description="HP, hits and hacks, after Into the Odd.")] = True
    armor_cap: Annotated[int, Meta(ge=0, le=9, description="The most Armor, or Firewall, that counts.")] = 3
    salvage: Annotated[bool, Meta(description="Parts can be salvaged, swapped, traded and carried.")] = True
    spares: Annotated[int, Meta(ge=0, le=MOST_SPARES, description="The spares that a droid can carry.")] = 3
    repairs: Annotated[bool, Meta(description="A repair improves a part one step.")] = True
    starting_parts: Annotated[int, Meta(ge=0, le=5, description="The parts of a new droid.")] = 3
    conditions: Annotated[
        tuple[Literal[4, 6, 8, 10, 12, 20], ...],
        Meta(min_length=6, max_length=6, description="A rolled part's die, for each face of a d6."),
    ] = (6, 8, 8, 10, 10, 12)
    specials: Annotated[bool, Meta(description="Our d20 table of specials is rolled on and applied.")] = True
    special_chance: Annotated[int, Meta(ge=0, le=6, description="In 6, that a rolled part has a special.")] = 1
    scenes: Annotated[bool, Meta(description="The GM can roll a place, a trouble and a prize.")] = True


class Setup(Struct, frozen=True, kw_only=True):
    players: Annotated[tuple[PlayerSetup, ...], Meta(min_length=1, max_length=6, description="One to six players.")]
    heap: Annotated[tuple[Written, ...], Meta(max_length=MOST_PARTS, description="Salvage that anyone may take.")] = ()
    specials: Annotated[tuple[SpecialSetup, ...], Meta(max_length=80, description="Your own specials.")] = ()
    part_names: Annotated[tuple[NameSetup, ...], Meta(max_length=200, description="Your own names for parts.")] = ()
    options: Annotated[Options, Meta(description="Where the rules can be read two ways.")] = Options()
    house: Annotated[House, Meta(description="House rules: ours, not the author's.")] = House()


_CREW = {
    ("Tinpot", 8, 7, 6, 4): (
        EXAMPLE,
        "TRANSPARENT CRANIUM (Head, A1) [D6, wears on evens only]",
        "TANK TREADS (Leg, B0) [D10]",
    ),
    ("Flicker", 5, 9, 8, 3): (
        "GLOWING MINDCHIP (Head, M1) [D12]",
        "SPRING HEELS (Leg, S0) [D6]",
        "TINY DRONE (Other, F1) [D8]",
    ),
    ("Kettle", 10, 5, 7, 5): (
        "POTBELLY FURNACE (Torso, HP2) [D8]",
        "FIRE HOSE (Arm, A0) [D10]",
        "FOGHORN (Head, S1) [D10]",
    ),
    ("Bobbin", 6, 7, 10, 2): (
        "PIANO FINGERS (Arm, M1) [D6]",
        "SPIDER LEGS (Leg, B1) [D10]",
        "MUSIC BOX (Other, S0) [D12, mends a step each week]",
    ),
    ("Dustpan", 7, 8, 6, 6): (
        "LEAF BLOWER (Other, B0) [D8]",
        "PARCEL LOCKER (Torso, A1) [D8]",
        "SMOKE SNIFFER (Head, M0) [D10]",
    ),
    ("Mothball", 7, 6, 9, 3): (
        "GRAPPLING WINCH (Arm, B2) [D12]",
        "JUKEBOX (Torso, F0) [D8]",
        "STILTS (Leg, HP1) [D6]",
    ),
}


def ready_made(players: int) -> Setup:
    return Setup(
        players=tuple(
            PlayerSetup(name=f"Player {n}", droid=name, body=body, mind=mind, spark=spark, hp=hp, parts=parts)
            for n, ((name, body, mind, spark, hp), parts) in enumerate(list(_CREW.items())[:players], 1)
        )
    )
