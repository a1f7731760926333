"""The table file, and the game's words."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bodyparts.gamekit import Name, up_to

Stat = Literal["smarts", "rwp", "driving", "cool", "bod", "luck", "looks", "bonk"]
Type = Literal["human", "near-human", "not-very-near-human", "real-weirdie"]

STATS: dict[Stat, str] = {
    "smarts": "Smarts",
    "rwp": "RWP",
    "driving": "Driving",
    "cool": "Cool",
    "bod": "Bod",
    "luck": "Luck",
    "looks": "Looks",
    "bonk": "Bonk",
}
TYPES: dict[Type, str] = {
    "human": "Human",
    "near-human": "Near Human",
    "not-very-near-human": "Not Very Near Human",
    "real-weirdie": "Real Weirdie",
}

SEATS = 6
BEST = 6
BEST_KNACK = 3
BEST_SCORE = BEST + BEST_KNACK
TRAITS = 3
POWERS = 3
# Creation buys six knacks at most; the rest is room for the GM's rewards.
KNACKS = 10
GADGETS = 20
LARGEST_ALLOWANCE = 999
RICHEST = 9999

Score = Annotated[int, Meta(ge=1, le=BEST)]
Bonus = Annotated[int, Meta(ge=1, le=BEST_KNACK)]
Words = Annotated[str, up_to(40)]
# The name of a power or a second ability, which is often a whole phrase.
LONGEST_GIFT = 60
Gift = Annotated[str, up_to(LONGEST_GIFT, least=1)]
Allowance = Annotated[int, Meta(ge=0, le=LARGEST_ALLOWANCE)]
Cash = Annotated[int, Meta(ge=0, le=RICHEST)]
Difficulty = Annotated[int, Meta(ge=2, le=15)]
About = Annotated[str, up_to(100), Meta(title="What it does", description="What it does, in a line.")]


class Stats(Struct, frozen=True):
    smarts: Annotated[Score, Meta(description="Wits.")]
    rwp: Annotated[Score, Meta(description="Standing with parents and authorities.")]
    driving: Annotated[Score, Meta(description="Car or saucer.")]
    cool: Annotated[Score, Meta(description="Poise and style.")]
    bod: Annotated[Score, Meta(description="Physical feats.")]
    luck: Annotated[Score, Meta(description="The last resort.")]
    looks: Annotated[Score, Meta(description="By the standards of their own species.")]
    bonk: Annotated[Score, Meta(description="Toughness, of body and of pride.")]


class Knack(Struct, frozen=True):
    name: Name
    bonus: Annotated[Bonus, Meta(description="Added to a check where it applies.")] = 1


class Description(Struct, frozen=True):
    name: Gift
    about: About


class TeenSetup(Struct, frozen=True, kw_only=True):
    name: Name
    type: Annotated[Type, Meta(description="Any but human is an alien.")] = "human"
    origin: Annotated[Words, Meta(description="Such as Robot kid. It changes no rule.")] = ""
    traits: Annotated[tuple[Name, ...], Meta(max_length=TRAITS, description="Three personality traits.")]
    powers: Annotated[tuple[Gift, ...], Meta(max_length=POWERS, description="An alien has up to three.")] = ()
    ability: Annotated[str, up_to(LONGEST_GIFT), Meta(description="A human's second ability, beside Fake Out.")] = ""
    allowance: Annotated[Allowance | None, Meta(description="Dollars a week: 2d6 x 5 if left out.")] = None
    cash: Annotated[Cash | None, Meta(description="Dollars: d6 allowances if left out.")] = None
    vehicle: Annotated[Words, Meta(description="What a human's car or an alien's saucer is like.")] = ""
    gadgets: Annotated[tuple[Name, ...], Meta(max_length=GADGETS, description="What they own already.")] = ()
    approved: Annotated[bool, Meta(description="The GM allows numbers that creation could not give.")] = False
    stats: Annotated[Stats, Meta(description="Each from 1 to 6.")]
    knacks: Annotated[tuple[Knack, ...], Meta(max_length=KNACKS, description="One to six points in all.")]
    descriptions: Annotated[
        tuple[Description, ...], Meta(max_length=POWERS, description="What their own powers or ability do.")
    ] = ()


class PlayerSetup(Struct, frozen=True):
    name: Name
    random: Annotated[bool, Meta(description="Roll a whole teen at the start, in place of any below.")] = False
    teen: Annotated[TeenSetup | None, Meta(description="Leave it out to make one at the table.")] = None


class Power(Struct, frozen=True):
    name: Gift
    about: About = ""
    row: Annotated[int, Meta(ge=0, le=10, description="The row of the d10 table that it takes over; 0 for none.")] = 0


class Ability(Struct, frozen=True):
    name: Gift
    about: About = ""


class Gadget(Struct, frozen=True):
    name: Name
    price: Annotated[int, Meta(ge=1, le=RICHEST, description="In dollars.")]
    about: About = ""


class Content(Struct, frozen=True):
    knacks: Annotated[tuple[Name, ...], Meta(max_length=60, description="More knacks to pick from.")] = ()
    traits: Annotated[tuple[Name, ...], Meta(max_length=60, description="More traits to pick from.")] = ()
    powers: Annotated[tuple[Power, ...], Meta(max_length=30, description="More powers for aliens.")] = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=30, description="More second abilities.")] = ()
    gadgets: Annotated[tuple[Gadget, ...], Meta(max_length=30, description="More stock for the shop.")] = ()


class Options(Struct, frozen=True):
    plain_stats: Annotated[bool, Meta(description="Stats are a plain 8d6, with no wait for a 5 or 6.")] = False


class House(Struct, frozen=True):
    difficulties: Annotated[
        tuple[Difficulty, ...],
        Meta(min_length=4, max_length=4, description="The totals for an easy, fair, hard and wild check."),
    ] = (5, 7, 9, 11)
    luck_checks: Annotated[int, Meta(ge=0, le=9, description="Each teen's Luck checks a scene; 0 for no limit.")] = 1
    backfire_at: Annotated[int, Meta(ge=0, le=15, description="The least total that backfires; 0 for never.")] = 13
    hardest_hit: Annotated[int, Meta(ge=1, le=BEST, description="The most Bonk that one hit takes.")] = 3
    dazed_checks: Annotated[int, Meta(ge=0, le=9, description="Others' checks that end a daze; 0 for a scene.")] = 3
    scenes_heal: Annotated[bool, Meta(description="A new scene also clears a lesser loss of Bonk.")] = True
    power_at: Annotated[int, Meta(ge=1, le=7, description="The least d6 that grants a power; 7 for never.")] = 4
    ability_at: Annotated[int, Meta(ge=2, le=13, description="The least 2d6 for a second ability; 13 for never.")] = 10
    paydays: Annotated[bool, Meta(description="The GM pays the allowance weekly.")] = True
    scene_deck: Annotated[bool, Meta(description="The GM has a deck of scenes.")] = True


class Setup(Struct, frozen=True):
    players: Annotated[tuple[PlayerSetup, ...], Meta(min_length=1, max_length=SEATS, description="One to six players.")]
    options: Annotated[Options, Meta(description="Where the rules can be read two ways.")] = Options()
    house: Annotated[House, Meta(description="House rules: ours, not the author's.")] = House()
    content: Annotated[Content, Meta(description="Your additions. One with a name of ours replaces it.")] = Content()
