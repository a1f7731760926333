"""The recap: days for chapters, one sentence for an attempt, and the targets as wear."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bodyparts.gamekit import Award, Cancel, Chronicle, Command, Deed, Gauge, Luck, Roll
from bodyparts.games.aliens import body, overload, powers, story, strain, telepathy
from bodyparts.games.aliens.state import FRESH, LIMIT, Attempt, State

FORCED = Award("forced", "Would not take no", "Forced {}", "roll")
SIPHONED = Award("siphoned", "Best friend", "Took {} of other people's overloads", "point")
BURNT = Award("burnt", "Smells of burning", "Burnt out {}", "time")
SPOKE = Award("spoke", "Loudest thoughts", "Burnt {} to be heard", "card")

# Any target past the limit is as bad as any other.
OUT = LIMIT + 1 - FRESH


class Days(Chronicle[State]):
    awards = (FORCED, SIPHONED, BURNT, SPOKE)

    def chapter(self, state: State) -> str:
        return f"Day {state.day}"

    def attempt(self, state: State) -> object:
        return state.attempt or state.strain

    def luck(self, state: State, faces: Sequence[int]) -> Luck:
        target = state.parts[state.attempt_at("rolling").part].target
        return Luck(Fraction(powers.hits(target), 6), faces[0] >= target)

    def deed(self, before: State, command: Command, after: State) -> Deed | None:
        match command:
            case Cancel() | strain.CallOff():
                return None
            case Roll() | powers.Fail() | powers.Force() | overload.Settle() if before.attempt and not after.attempt:
                return _ended(before, before.attempt, command, after)
            case strain.JoinStrain() if before.strain and not after.strain:
                names = " and ".join(_owner(before, key) for key in before.pair(before.strain.pair))
                return Deed(f"{names} heaved together with both {before.strain.pair}.", "good")
            case telepathy.Broadcast(player):
                line = f"{before.players[player].name} burnt a whole card to speak to everyone."
                return Deed(line, "risky", [(SPOKE, player, 1)])
            case story.SetTrack(track, value):
                return Deed(tone="good" if (track == "home") == (value > before.tracks.get(track, 0)) else "danger")
        return super().deed(before, command, after)

    def gauges(self, state: State) -> Sequence[Gauge]:
        return [
            Gauge(key, part.name, part.target - FRESH, OUT, f"needs {part.target}")
            if part.online
            else Gauge(key, part.name, OUT, OUT, "shut down")
            for key, part in state.parts.items()
        ]

    def role(self, state: State, player: str) -> str:
        own = {state.title(key): part.power for key, part in state.units().items() if part.player == player}
        return "; ".join(f"{title}: {power}" if power else title for title, power in own.items())

    def standing(self, state: State) -> Sequence[str]:
        return list(_standing(state))


def _owner(state: State, part: str) -> str:
    return state.players[state.parts[part].player].name


def _ended(before: State, attempt: Attempt, command: Command, after: State) -> Deed:
    key, part, now = attempt.part, before.parts[attempt.part], after.parts[attempt.part]
    tried = f"{_owner(before, key)} tried {part.power or before.title(key)}, needing {part.target}"
    if isinstance(command, Roll):
        eased = f" so well that the target eased to {now.target}" * (now.target < part.target)
        return Deed(f"{tried}, and it worked{eased}.", "good")
    if isinstance(command, powers.Fail):
        return Deed(f"{tried}, and let it fail.")
    earned = [(FORCED, part.player, 1)]
    if not now.online:
        line = f"{tried}, forced it, and burnt out the {before.title(key)}."
        return Deed(line, "danger", [*earned, (BURNT, part.player, 1)])
    if not attempt.pledges:
        return Deed(f"{tried}, and forced it: the target rose to {now.target}.", "risky", earned)
    shares = []
    for donor, points in attempt.pledges.items():
        player, fell = before.parts[donor].player, not after.parts[donor].online
        earned += [(SIPHONED, player, points), *[(BURNT, player, 1)] * fell]
        shares.append(f"{_owner(before, donor)} took {points}{f' and lost the {before.title(donor)}' * fell}")
    return Deed(f"{tried}, and forced it into an overload. {', and '.join(shares)}.", "risky", earned)


def _standing(state: State) -> Iterator[str]:
    race = body.race(state).capitalize()
    yield f"It is day {state.day} on Earth for the {race}." if race else f"It is day {state.day} on Earth."
    if length := state.house.track_length:
        home, suspicion = (state.tracks.get(track, 0) for track in story.ENDINGS)
        yield f"Home is at {home} of {length}, and Suspicion at {suspicion}."
    if down := [state.title(key) for key, part in state.units().items() if not part.online]:
        yield f"Shut down: {', '.join(down)}."
