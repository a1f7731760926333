"""Names and scenes for the dice to pick from, all of our own writing."""

from bodyparts.games.droids.parts import Slot


def _listed(text: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in text.split(","))


DROID_NAMES = _listed(
    """Tinpot, Ratchet-9, Dustpan, Old Reliable, Flicker, Unit Unknown, Gasket, Second Hand, Clank, Mothball,
    Toggle, Last Model, Kettle, Odd Socket, Rivet, Do Not Stack, Static, Lefty Loosey, Bobbin, Void Warranty"""
)

PART_NAMES: dict[Slot, tuple[str, ...]] = {
    "arm": _listed(
        """WELDING TORCH, CARGO CLAW, PIANO FINGERS, GRAPPLING WINCH, FIRE HOSE, ROCK DRILL, SURGEON'S HAND,
        PAINT SPRAYER, HEDGE SHEARS, TELESCOPIC GRAB, RIVET GUN, FOLDING UMBRELLA"""
    ),
    "leg": _listed(
        """TANK TREADS, SPRING HEELS, SUCTION FEET, TROLLEY WHEELS, STILTS, HOVER SKIRT, SPIDER LEGS,
        ANCHOR SPIKES, FELT SLIPPERS, PADDLE WHEEL, DANCER'S ANKLES, SNOW PLOUGH"""
    ),
    "torso": _listed(
        """POTBELLY FURNACE, VENDING CHEST, BANK SAFE, JUKEBOX, CRASH AIRBAG, SEED FRIDGE, DIVING BELL,
        CEMENT MIXER, SOLAR WAISTCOAT, ACCORDION SPINE, PARCEL LOCKER, LEAD APRON"""
    ),
    "head": _listed(
        """SEARCHLIGHT, PERISCOPE, PHRASEBOOK CHIP, FOGHORN, SMILING SCREEN, HEAT CAMERA, CHESS ENGINE,
        SMOKE SNIFFER, RADAR DISH, JEWELLER'S LENS, JUDGE'S VOICE BOX, BAT EARS"""
    ),
    "other": _listed(
        """JUMP LEADS, TINY DRONE, PARACHUTE, LIGHTNING ROD, CABLE TAIL, MUSIC BOX, DISTRESS BEACON,
        FOG MACHINE, MASTER KEY, WEATHER BALLOON, PHOTO ALBUM, LEAF BLOWER"""
    ),
}

PLACES = (
    "A flooded car park, nine floors deep",
    "A factory that still builds left hands",
    "A cargo ship stranded on a salt flat",
    "A hotel kept spotless for no guests",
    "A wind farm with one turbine turning",
    "A library of tapes, slowly unspooling",
    "A funfair sunk to its knees in sand",
    "A train that has not stopped in a century",
    "A greenhouse burst open by its own trees",
    "A fallen satellite with a town inside",
    "A dam that groans at night",
    "A showroom of droids that were never woken",
)
TROUBLES = (
    "Acid rain is ten minutes away",
    "A recycler has listed you as waste",
    "Rust mites are nesting in the walls",
    "The floor holds one droid at a time",
    "A guard wants a long-lost password",
    "A signal tells you to switch off",
    "Rivals got here first, and one is trapped",
    "A great magnet wakes every few minutes",
    "The caretaker wants to wipe your memory",
    "A fire creeps toward the battery store",
    "Something is copying your voices",
    "The only door takes a part as its toll",
)
PRIZES = (
    "a battery that has never been used",
    "the last drum of clean oil",
    "a map to a working repair shop",
    "a recording of your maker's voice",
    "a living seedling",
    "a friend's memory core",
    "a crate of parts, still sealed",
    "a radio that somebody answers",
    "the plans for a droid that does not wear out",
    "a roof that does not leak",
    "a small droid that wants to come along",
    "the order that would let you all retire",
)
