"""The GM's house tools for the story: the two tracks and the challenge deck."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import Command, Event, Moment, Offer, Offers, Refusal, Rules, Step
from bodyparts.games.aliens.deck import DECK
from bodyparts.games.aliens.setup import LONGEST_TRACK
from bodyparts.games.aliens.state import State

Track = Literal["home", "suspicion"]

ENDINGS: dict[Track, str] = {"home": "The way home is open", "suspicion": "The humans know"}

rules = Rules[State]()


def full_track(state: State) -> Track | None:
    length = state.house.track_length
    return next((track for track in ENDINGS if length and state.tracks.get(track) == length), None)


def challenge(state: State) -> str | None:
    """The title of the card in play."""
    return next((title for title in state.drawn[-1:] if title in DECK), None)


class SetTrack(Command, frozen=True):
    track: Track
    value: Annotated[int, Meta(ge=0, le=LONGEST_TRACK)]


@rules.on(SetTrack)
def set_track(state: State, command: SetTrack) -> Step[State]:
    length = state.house.track_length
    if not length:
        raise Refusal("The tracks are switched off at this table.")
    if command.value > length:
        raise Refusal(f"A track runs from 0 to {length} at this table.")
    moved = replace(state, tracks={**state.tracks, command.track: command.value})
    label = f"{command.track.capitalize()} at {command.value} of {length}"
    good = (command.track == "home") == (command.value > state.tracks.get(command.track, 0))
    if command.value == length:
        return Step(moved, f"{label}: time for an ending", (Event("ending", mood="proud" if good else "dizzy"),))
    return Step(moved, label, (Event("track", mood="happy" if good else "worried"),))


class DrawChallenge(Command, frozen=True):
    """Turn over the next card of the deck. Its complication is the GM's secret."""


@rules.on(DrawChallenge)
def draw_challenge(state: State, _: DrawChallenge, moment: Moment) -> Step[State]:
    if not state.house.challenges:
        raise Refusal("The challenge deck is switched off at this table.")
    drawn = state.drawn if len(state.drawn) < len(DECK) else state.drawn[-1:]
    left = [title for title in DECK if title not in drawn]
    title = left[moment.dice(len(left)) - 1]
    turned = replace(state, drawn=(*drawn, title), revealed=False)
    return Step(turned, f"Challenge: {title}", (Event("challenge", mood="curious"),))


class RevealComplication(Command, frozen=True):
    """Tell everyone the complication of the challenge in play."""


@rules.on(RevealComplication)
def reveal_complication(state: State, _: RevealComplication) -> Step[State]:
    if not (title := challenge(state)) or state.revealed:
        raise Refusal("No complication is waiting. Draw a challenge first.")
    return Step(replace(state, revealed=True), f"Complication: {DECK[title][1]}", (Event("challenge", mood="worried"),))


@rules.offers
def offers(state: State) -> Offers:
    for track in ENDINGS:
        for change in (1, -1):
            if 0 <= (value := state.tracks.get(track, 0) + change) <= state.house.track_length:
                label = f"{track.capitalize()} {change:+}"
                yield Offer(label, SetTrack(track, value), group="Tracks", house=True, subject=track)
    if state.house.challenges:
        yield Offer("Draw a challenge", DrawChallenge(), house=True)
    if challenge(state) and not state.revealed:
        yield Offer("Reveal the complication", RevealComplication(), house=True)
