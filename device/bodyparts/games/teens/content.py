"""The lists to pick from, all of our own writing, and a table file's additions to them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bodyparts.gamekit import slug
from bodyparts.games.teens.setup import Ability, Content, Gadget, Power, Stat


def _list(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(","))


# A knack may help any stat. Its usual one only decides which knack a button offers first.
KNACKS: dict[Stat, tuple[str, ...]] = {
    "smarts": _list("Last-minute cramming, Fixing gadgets, Space trivia, Secret codes, Science fair, Spotting fibs"),
    "rwp": _list("Good excuses, Puppy eyes, Table manners, Teacher's pet, Doing chores, Babysitting"),
    "driving": _list("Reckless driving, Tight parking, Short cuts, Dodging asteroids, Roadside repairs, Reversing"),
    "cool": _list("Air guitar, Snappy comebacks, Dance moves, Poker face, Skateboarding, Arcade games"),
    "bod": _list("Dodgeball, Climbing fences, Food fights, Hallway sprints, Tiptoeing, Speed eating"),
    "luck": _list("Guessing answers, Finding coins, Raffles, Soft landings, Perfect timing"),
    "looks": _list("Big hair, Disguises, Winning smile, Thrift-shop style, Grand entrances, School photos"),
    "bonk": _list("Shrugging it off, Cafeteria stomach, Staying awake, Taking a joke, Roller coasters"),
}
USUAL_STAT = {name: stat for stat, names in KNACKS.items() for name in names}

TRAITS = _list(
    """Absent-minded, Always hungry, Big-hearted, Boastful, Bookish, Bossy, Brave, Chatty, Cheerful, Clumsy,
    Competitive, Curious, Daydreamer, Deadpan, Dramatic, Easily amazed, Fidgety, Generous, Gloomy, Gullible,
    Homesick, Honest to a fault, Impatient, Jumpy, Laid-back, Literal-minded, Loud, Loyal, Messy, Nosy,
    Never on time, Overprepared, Polite, Prankster, Rule follower, Schemer, Shy, Sleepy, Sporty, Stubborn,
    Superstitious, Thrifty, Tidy, Worrier"""
)
ORIGINS = _list("Magical, Robot kid, Cosmic ranger, Exchange student, Runaway royalty, Science project, Time tourist")
NICKNAMES = _list(
    """Biscuit, Blip, Comet, Dash, Doodle, Fizz, Gizmo, Glorp, Jinx, Moxie, Noodle, Nova, Orbit, Pixel, Quark,
    Scooter, Sprocket, Turbo, Wobble, Zib"""
)
CARS = _list("Dented hatchback, Borrowed minivan, Old pizza van, Tiny convertible, Rusty pickup, Wood-sided wagon")
SAUCERS = _list(
    "Hand-me-down saucer, Two-seat saucer, Wobbly saucer, Chrome sports saucer, Learner's saucer, Camper saucer"
)

POWERS = (
    Power("Hover", "Float as high as the gym ceiling. Coming down takes practice.", 1),
    Power("Stretchy limbs", "Reach across the classroom without leaving your seat.", 2),
    Power("Blink", "Pop to any spot that you can see. Your shoes arrive a moment later.", 3),
    Power("Copycat", "Look like anyone you have met, until you laugh.", 4),
    Power("Pocket size", "Shrink small enough to ride in a pencil case.", 5),
    Power("Talk to machines", "They answer. The photocopier knows all the gossip.", 6),
    Power("Frost breath", "Turn a hallway into a skating rink.", 7),
    Power("Spare self", "Split off a double, who has plans of its own.", 8),
    Power("See-through", "Vanish for as long as you can hold your breath.", 9),
    Power("Mighty lift", "Pick up the school bus. Passengers may complain.", 10),
)
ABILITIES = (
    Ability("Knows somebody", "Wherever you go, a cousin works there."),
    Ability("Bottomless backpack", "Any everyday thing is in there, near the bottom."),
    Ability("Not a scratch", "You walk out of any mess with spotless clothes."),
    Ability("Animal friend", "Every pet on every planet takes your side."),
    Ability("Part of the scenery", "Teachers never call on you unless you wave."),
    Ability("Trouble sense", "Your ears itch a minute before a grown-up arrives."),
)
GADGETS = (
    Gadget("Anti-gravity gum", 5, "Blow a bubble and hang on."),
    Gadget("Instant puddle", 10, "Unfold it anywhere. Deeper than it looks."),
    Gadget("Applause in a can", 15, "One standing ovation. Shake well."),
    Gadget("Mood socks", 20, "They announce how you feel, in a clear voice."),
    Gadget("Boomerang lunchbox", 25, "Always comes back, seldom with the same lunch."),
    Gadget("Excuse printer", 30, "Prints a note from a parent. Not always yours."),
    Gadget("Pocket rain cloud", 40, "Follows whoever fed it last."),
    Gadget("Translator straw", 45, "Speak any language until the drink runs out."),
    Gadget("Inflatable you", 50, "Sits in class and nods. Keep it away from pencils."),
    Gadget("Hairdo helmet", 60, "Ten thousand styles and no preview."),
    Gadget("Homework hamster", 75, "Does the sums, or eats them."),
    Gadget("Roll-up door", 90, "Stick it on a wall and knock first."),
    Gadget("Rocket sneakers", 110, "Brakes are sold separately."),
    Gadget("Mute remote", 130, "Silences one person for a minute. They notice."),
    Gadget("Locker stretcher", 150, "Adds three rooms and an echo."),
    Gadget("Shrink flashlight", 180, "Wears off at the worst moment."),
    Gadget("Robot chaperone", 220, "Counts as a grown-up. Acts like a toaster."),
    Gadget("Five-second rewinder", 300, "Take it back. Everyone still half remembers."),
    Gadget("Second-hand moon", 500, "Small, round and hard to park."),
)


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return slug(name) or name


def find(name: str, names: Iterable[str]) -> str | None:
    wanted = key(name)
    return next((each for each in names if key(each) == wanted), None)


class Lists(NamedTuple):
    knacks: tuple[str, ...]
    traits: tuple[str, ...]
    powers: tuple[str, ...]
    # The d10 table, from row 1.
    rows: tuple[str, ...]
    abilities: tuple[str, ...]
    prices: dict[str, int]
    # By each name's `key`.
    about: dict[str, str]


def _merged(*names: str) -> tuple[str, ...]:
    return tuple({key(name): name for name in names}.values())


@lru_cache(maxsize=8)
def lists(added: Content) -> Lists:
    powers, abilities = (*POWERS, *added.powers), (*ABILITIES, *added.abilities)
    gadgets = {key(gadget.name): gadget for gadget in (*GADGETS, *added.gadgets)}.values()
    described: list[Power | Ability | Gadget] = [*powers, *abilities, *gadgets]
    return Lists(
        knacks=tuple(sorted(_merged(*USUAL_STAT, *added.knacks), key=key)),
        traits=tuple(sorted(_merged(*TRAITS, *added.traits), key=key)),
        powers=_merged(*(power.name for power in powers)),
        rows=tuple({power.row: power.name for power in powers if power.row}.values()),
        abilities=_merged(*(ability.name for ability in abilities)),
        prices={gadget.name: gadget.price for gadget in sorted(gadgets, key=lambda gadget: gadget.price)},
        about={key(thing.name): thing.about for thing in described if thing.about},
    )
