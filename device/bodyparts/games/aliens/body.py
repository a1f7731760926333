"""Laying out a body: from a table file to stations and pairs, and back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bodyparts.gamekit import Refusal, checking, slug
from bodyparts.games.aliens.setup import SAMPLES, PartSetup, PlayerSetup, Setup
from bodyparts.games.aliens.state import FRESH, HIGHEST, Part, Player, State

# A part to place: its player, the part, and where the table file has it.
Wanted = tuple[str, PartSetup, tuple[str | int, ...]]

# What is printed round each station.
PLACES = {sample.station: sample.name.lower() for sample in SAMPLES.values()}


def start(setup: Setup) -> State:
    players = {f"player-{n}": Player(p.name, p.meal, setup.house.scraps) for n, p in enumerate(setup.players, 1)}
    wanted: list[Wanted] = [
        (f"player-{n + 1}", part, ("players", n, "parts", at))
        for n, player in enumerate(setup.players)
        for at, part in enumerate(player.parts)
    ]
    if not wanted:
        raise Refusal("Nobody runs a part. Give the players some.")
    state = State(players, place({}, wanted), setup.options, setup.house)
    with checking("race"):
        return named(state, setup.race) if setup.race else state


def setup_of(state: State) -> Setup:
    def share(player: str) -> tuple[PartSetup, ...]:
        return tuple(PartSetup(p.name, p.power, p.station, p.pair) for p in state.parts.values() if p.player == player)

    players = tuple(PlayerSetup(name=p.name, meal=p.meal, parts=share(key)) for key, p in state.players.items())
    return Setup(race=race(state) if state.race else "", players=players, options=state.options, house=state.house)


def part_id(name: str, station: int) -> str:
    return slug(name)[:40].rstrip("-") or f"part-{station}"


def place(placed: Mapping[str, Part], wanted: Sequence[Wanted]) -> dict[str, Part]:
    """Add parts: those that name a station first, then the samples on their own, then the rest."""
    if len(placed) + len(wanted) > len(PLACES):
        raise Refusal(f"The robot has six stations, and that makes {len(placed) + len(wanted)} parts.")
    parts = dict(placed)
    for player, part, path in sorted(wanted, key=lambda w: (not w[1].station, slug(w[1].name) not in SAMPLES)):
        with checking(*path):
            parts |= _placed(parts, player, part)
    return dict(sorted(parts.items(), key=lambda item: item[1].station))


def _placed(parts: Mapping[str, Part], player: str, part: PartSetup) -> dict[str, Part]:
    free = [n for n in PLACES if all(other.station != n for other in parts.values())]
    sample = SAMPLES.get(slug(part.name), part)
    station = part.station or (sample.station if sample.station in free else free[0])
    key = part_id(part.name, station)
    with checking("station"):
        if station not in free:
            raise Refusal(f"Two parts ask for station {station}. Give {part.name} another, or 0 to find one.")
    with checking("name"):
        if key in parts and parts[key].name.casefold() == part.name.casefold():
            raise Refusal(f"Two parts are called {part.name}. Give each its own name.")
    pair = part.pair or _pair_of(part.name)
    pair = next((other.pair for other in parts.values() if other.pair.casefold() == pair.casefold()), pair)
    with checking("pair"):
        if pair and (not slug(pair) or sum(other.pair == pair for other in parts.values()) == 2):
            raise Refusal(f"{part.name} cannot join the pair '{pair}': a pair is two parts, named by a word.")
    own = Part(part.name, part.power or sample.power, player, station, pair)
    return {f"{key}-{station}" if key in parts else key: own}


def _pair_of(name: str) -> str:
    side = re.fullmatch(r"(?:left|right)[\s_-]+(\w.*)", name, re.IGNORECASE)
    return {"Foot": "Feet"}.get(side[1].capitalize(), side[1].capitalize() + "s") if side else ""


def whereabouts(state: State, key: str) -> str:
    """Where a part went and what it is paired with, in a few words."""
    part = state.parts[key]
    twin = next((state.parts[other].name for other in state.pair(part.pair) if other != key), None)
    return f"on the robot's {PLACES[part.station]}, {f'paired with {twin}' if twin else 'not paired'}"


def describe(state: State) -> Iterator[str]:
    for key, part in state.parts.items():
        yield f"{part.name} is {whereabouts(state, key)}."
    if any(key not in SAMPLES and len(state.pair(part.pair)) < 2 for key, part in state.parts.items()):
        yield "To move a part, give it a `station`. To pair two, give both the same `pair`."


def race(state: State) -> str:
    """The chosen order of the initials while it still fits who is here; otherwise their order round the table."""
    initials = "".join(next((c for c in p.meal.lower() if c.isalnum()), "") for p in state.players.values())
    return state.race if sorted(state.race) == sorted(initials) else initials


def named(state: State, name: str) -> State:
    if sorted(name.lower()) != sorted(race(state)):
        letters = ", ".join(race(state)) or "no meals are given"
        raise Refusal(f"The race's name must use each meal's initial once ({letters}), and '{name}' does not.")
    return replace(state, race=name.lower())


def check(state: State) -> None:
    if not state.parts or len({part.station for part in state.parts.values()} & PLACES.keys()) < len(state.parts):
        raise Refusal("The body needs a part, and each part a station of its own from 1 to 6.")
    for part in state.parts.values():
        state.player(part.player)
        if not FRESH <= part.target <= HIGHEST:
            raise Refusal(f"The target of {part.name} must be from {FRESH} to {HIGHEST}.")
    if attempt := state.attempt:
        for key in (attempt.part, *attempt.pledges):
            state.part(key)
        if attempt.stage != "rolling" and not 1 <= attempt.face < state.parts[attempt.part].target:
            raise Refusal("The open attempt has missed with a face that does not miss.")


def with_clean_ids(stored: dict[str, Any]) -> dict[str, Any]:
    """A state of version 1, where the id of a part with an emoji in its name could hold an invisible mark."""
    ids: dict[str, str] = {}
    for old, part in sorted(stored["parts"].items(), key=lambda item: slug(item[0]) != item[0]):
        new = part_id(old, part["station"])
        ids[old] = f"{new}-{part['station']}" if new in ids.values() else new
    state = stored | {"parts": {ids[old]: part for old, part in stored["parts"].items()}}
    if attempt := stored.get("attempt"):
        pledges = {ids[old]: points for old, points in attempt.get("pledges", {}).items()}
        state["attempt"] = attempt | {"part": ids[attempt["part"]], "pledges": pledges}
    if result := stored.get("result"):
        state["result"] = result | {"part": ids[result["part"]]}
    if strain := stored.get("strain"):
        state["strain"] = strain | {"joined": [ids[old] for old in strain.get("joined", ())]}
    return state
