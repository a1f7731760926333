"""The table file, and the ready-made bodies."""

from typing import Annotated

from msgspec import Meta, Struct

from bodyparts.gamekit import Name, up_to

MOST_SCRAPS = 40
LONGEST_TRACK = 12

Meal = Annotated[str, up_to(60), Meta(title="Last meal", description="Their last meal. The initials name the race.")]
Power = Annotated[str, up_to(80), Meta(description="What it can do that a human's cannot.")]


class PartSetup(Struct, frozen=True):
    name: Annotated[Name, Meta(description='"Left X" and "Right X" make a pair.')]
    power: Annotated[Power, Meta(description="One player with both of a pair has the first one's power.")] = ""
    station: Annotated[int, Meta(ge=0, le=6, description="Where it sits on the robot; 0 finds a place.")] = 0
    pair: Annotated[str, up_to(48), Meta(description="Pairs it with the part that names the same.")] = ""


class PlayerSetup(Struct, frozen=True, kw_only=True):
    name: Name
    meal: Meal = ""
    parts: Annotated[tuple[PartSetup, ...], Meta(max_length=6, description="The parts they run.")]


class Options(Struct, frozen=True):
    cap_donors: Annotated[bool, Meta(description="A donor cannot siphon past 6.")] = False
    revive_needs_rest: Annotated[bool, Meta(description="A shut-down part also waits for rest to reach 6.")] = False
    unbroken_rest: Annotated[bool, Meta(description="Only unbroken blocks of 8 hours count as rest.")] = False
    broadcast_seconds: Annotated[int, Meta(ge=1, le=600, description="The length of a broadcast.")] = 30


class House(Struct, frozen=True):
    phone_notes: Annotated[bool, Meta(description="Notes can be sent from phones.")] = True
    scraps: Annotated[int, Meta(ge=1, le=MOST_SCRAPS, description="The scraps in a card.")] = 12
    scrap_length: Annotated[int, Meta(ge=1, le=50, description="The characters on a scrap.")] = 20
    track_length: Annotated[
        int, Meta(ge=0, le=LONGEST_TRACK, description="Steps in Home and Suspicion; 0 for none.")
    ] = 6
    challenges: Annotated[bool, Meta(description="The GM has a deck of everyday challenges.")] = True
    strenuous: Annotated[bool, Meta(description="The GM can call a split pair to a strenuous act.")] = True


class Setup(Struct, frozen=True, kw_only=True):
    race: Annotated[str, Meta(max_length=12, description="The meals' initials in any order; empty for seat order.")] = (
        ""
    )
    players: Annotated[tuple[PlayerSetup, ...], Meta(min_length=2, max_length=6, description="Two to six players.")]
    options: Annotated[Options, Meta(description="Where the rules can be read two ways.")] = Options()
    house: Annotated[House, Meta(description="House rules: ours, not the author's.")] = House()


SAMPLES = {
    "hair": PartSetup("Hair", "Radio antenna", 1),
    "eyes": PartSetup("Eyes", "X-ray vision", 2),
    "left-arm": PartSetup("Left Arm", "Energy weapon", 3),
    "right-arm": PartSetup("Right Arm", "Secret compartment", 4),
    "left-leg": PartSetup("Left Leg", "Pogo stick", 5),
    "right-leg": PartSetup("Right Leg", "Radio jammer", 6),
}

_BODIES = {
    2: ("left-arm right-arm", "left-leg right-leg"),
    3: ("eyes", "left-arm right-arm", "left-leg right-leg"),
    4: ("eyes", "left-arm", "right-arm", "left-leg right-leg"),
    5: ("eyes", "left-arm", "right-arm", "left-leg", "right-leg"),
    6: tuple(SAMPLES),
}
_MEALS = ("Ziti", "Omelette", "Ramen", "Burrito", "Lentils", "Apple pie")


def ready_made(players: int) -> Setup:
    return Setup(
        players=tuple(
            PlayerSetup(name=f"Player {n}", meal=_MEALS[n - 1], parts=tuple(SAMPLES[p] for p in share.split()))
            for n, share in enumerate(_BODIES[players], 1)
        )
    )
