"""A strenuous act, a house rule: both owners of a split pair must be in."""

from functools import partial

from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Command, Event, Id, Offer, Offers, Refusal, Rules, Step, slug
from bodyparts.games.aliens.state import Result, State, Strain

rules = Rules[State]()


def _split_pairs(state: State) -> dict[str, str]:
    pairs = dict.fromkeys(part.pair for part in state.parts.values())
    return {slug(pair): pair for pair in pairs if len({state.parts[key].player for key in state.pair(pair)}) == 2}


def _called(state: State) -> Strain:
    if state.strain is None:
        raise Refusal("No strenuous act has been called.")
    return state.strain


class CallStrain(Command, frozen=True):
    """Call the two owners of a split pair to a strenuous act."""

    pair: Id


@rules.on(CallStrain)
def call_strain(state: State, command: CallStrain) -> Step[State]:
    if not state.house.strenuous:
        raise Refusal("Strenuous acts are switched off at this table.")
    pairs = _split_pairs(state)
    if command.pair not in pairs:
        raise Refusal(f"Only a pair split between two players can be called: {', '.join(pairs) or 'there is none'}.")
    state.require_awake()
    state.require_idle()
    pair = pairs[command.pair]
    return Step(
        replace(state, strain=Strain(pair)), f"Strenuous act for the {pair}", (Event("strain", mood="strained"),)
    )


class JoinStrain(Command, frozen=True):
    """Put one part of the called pair in."""

    part: Id


@rules.on(JoinStrain, by=lambda state, command: state.part(command.part).player)
def join_strain(state: State, command: JoinStrain) -> Step[State]:
    part, strain = state.part(command.part), _called(state)
    if part.pair != strain.pair:
        raise Refusal(f"This strenuous act is for the {strain.pair}.")
    if command.part in strain.joined:
        raise Refusal(f"{part.name} is in already.")
    if not strain.joined:
        half = replace(state, strain=Strain(strain.pair, (command.part,)))
        return Step(half, f"{part.name} is in", state.event(command.part, "strain", "strained"))
    done = replace(state, strain=None, result=Result(command.part, 0, "BOTH IN"))
    return Step(done, f"Both {strain.pair} are in", state.event(command.part, "both-in", "proud"))


class CallOff(Command, frozen=True):
    """Drop the strenuous act."""


@rules.on(CallOff)
def call_off(state: State, _: CallOff) -> Step[State]:
    return Step(replace(state, strain=None), f"The {_called(state).pair} were called off")


@rules.offers
def offers(state: State) -> Offers:
    if strain := state.strain:
        tap = partial(Offer, gesture="tap", house=True)
        for key in state.pair(strain.pair):
            if key not in strain.joined:
                part = state.parts[key]
                label = f"{part.name}: I am in"
                yield tap(label, JoinStrain(key), stations=[part.station], hint="I am in", tone="good", subject=key)
        yield tap("Call it off", CallOff(), stations=[CHEST], hint="call it off")
    elif state.house.strenuous and not state.busy() and not state.resting:
        for key, pair in _split_pairs(state).items():
            yield Offer(f"Call the {pair}", CallStrain(key), group="Strenuous act", house=True)
