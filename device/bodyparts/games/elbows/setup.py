"""The table file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bodyparts.gamekit import Name, up_to

MOST_PLAYERS = 6
MOST_ENEMIES = 12

Frame = Literal["normal", "sturdy"]
Articulation = Literal["full", "decent", "limited"]
Projectile = Literal["spinner", "disk", "sphere", "rocket", "blaster"]
Kind = Literal["tool", "spinner", "disk", "sphere", "rocket", "blaster"]

Words = Annotated[str, up_to(40)]
Names = Annotated[tuple[Name, ...], Meta(max_length=12)]


class Gear(Struct, frozen=True, omit_defaults=True):
    kind: Annotated[Kind, Meta(description="A melee tool, or one of the five projectile weapons.")]
    name: Annotated[Words, Meta(description="What it is called; empty for its kind.")] = ""
    power: Annotated[Words, Meta(description="A tool's second function, or a spinner's or disk's spell.")] = ""
    moves: Annotated[bool, Meta(description="The tool's second function is movement: 3 more steps.")] = False
    shooting_tool: Annotated[bool, Meta(description="The weapon is a tool too, and fires in phases 1 and 3.")] = False


class Build(Struct, frozen=True, kw_only=True):
    name: Annotated[Name, Meta(description="The fighter's name.")]
    element: Annotated[Words, Meta(description="The elemental power, which acts close by.")] = ""
    mask: Annotated[Words, Meta(description="The mask's power.")] = ""
    frame: Annotated[Frame, Meta(description="Normal joints go back on. Sturdy keeps its mask, but joints snap.")] = (
        "normal"
    )
    articulation: Annotated[Articulation, Meta(description="The stiffer, the slower and the harder to hit.")] = "decent"
    gear: Annotated[
        tuple[Gear, ...],
        Meta(
            max_length=4,
            description="Dual-function tools; single-function tools and a weapon; two weapons; or one shooting tool.",
        ),
    ] = ()
    picked_up: Annotated[bool, Meta(description="The gear was picked up in play, so any that fits will do.")] = False


class PlayerSetup(Struct, frozen=True):
    name: Annotated[Name, Meta(description="The player's name.")]
    toa: Annotated[Build | None, Meta(description="Leave it out to build one at the table.")] = None


class Options(Struct, frozen=True):
    random_side: Annotated[bool, Meta(description="Chance, not the attacker, picks the left or right joint.")] = False


class House(Struct, frozen=True):
    quick_enemies: Annotated[bool, Meta(description="The GM can let the robot take the enemies' turns.")] = True
    regroup: Annotated[bool, Meta(description="After a fight the Toa gather their pieces and gear at once.")] = True


class Content(Struct, frozen=True):
    elements: Annotated[Names, Meta(description="More elements to pick from.")] = ()
    masks: Annotated[Names, Meta(description="More mask powers.")] = ()
    spells: Annotated[Names, Meta(description="More spells for spinners and disks.")] = ()
    tools: Annotated[tuple[Gear, ...], Meta(max_length=12, description="More tools.")] = ()
    enemies: Annotated[tuple[Build, ...], Meta(max_length=12, description="More kinds of enemy to call in.")] = ()


class Setup(Struct, frozen=True, kw_only=True):
    players: Annotated[
        tuple[PlayerSetup, ...], Meta(min_length=1, max_length=MOST_PLAYERS, description="One to six players.")
    ]
    enemies: Annotated[
        tuple[Build, ...], Meta(max_length=MOST_ENEMIES, description="The first fight's enemies, up to twelve.")
    ] = ()
    options: Annotated[Options, Meta(description="Where the rules can be read two ways.")] = Options()
    house: Annotated[House, Meta(description="House rules: ours, not the author's.")] = House()
    content: Annotated[Content, Meta(description="Additions to the lists that come with the game.")] = Content()
