"""Pulse: one limb of the fake human is a real human, and a spy.

Each limb touches another, and learns in secret whether it has a pulse. The spy has one, and so does
whichever limb the spy touched. Then all vote in secret. The spy wins unless they alone get the most votes.
"""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bodyparts import gamekit as kit

LIMBS = {f"player-{n}": limb for n, limb in enumerate(("Head", "Arms", "Legs", "Belly", "Hands", "Feet"), 1)}
LETTERS = "ABCDEF"


class Setup(Struct, frozen=True):
    players: Annotated[tuple[kit.Name, ...], Meta(min_length=3, max_length=6, description="Who plays.")]


class State(Struct, frozen=True):
    names: dict[str, str]
    spy: str
    # Everyone can see the robot's buttons, so a vote is a letter whose meaning only its voter knows.
    codes: dict[str, dict[str, str]]
    touches: dict[str, str] = {}
    votes: dict[str, str] = {}

    @property
    def to_touch(self) -> list[str]:
        return [player for player in self.names if player not in self.touches]

    @property
    def to_vote(self) -> list[str]:
        return [] if self.to_touch else [player for player in self.names if player not in self.votes]

    @property
    def over(self) -> bool:
        return len(self.votes) == len(self.names)

    @property
    def verdict(self) -> str:
        tally = Counter(self.votes.values())
        against_spy = tally.pop(self.spy, 0)
        return "The aliens win" if against_spy > max(tally.values(), default=0) else "The spy wins"

    def felt_by(self, player: str) -> str:
        target = self.touches[player]
        beats = target in (self.spy, self.touches[self.spy])
        return f"You felt {'a' if beats else 'no'} pulse in the {LIMBS[target]}"


rules = kit.Rules[State]()


class Touch(kit.Command, frozen=True):
    player: kit.Id
    target: kit.Id


@rules.on(Touch, by=kit.its_player)
def touch(state: State, command: Touch) -> kit.Step[State]:
    if command.player not in state.to_touch:
        raise kit.Refusal("Each limb touches once.")
    if command.target == command.player or command.target not in state.names:
        raise kit.Refusal("Touch another limb.")
    state = replace(state, touches={**state.touches, command.player: command.target})
    label = f"{LIMBS[command.player]} touched {LIMBS[command.target]}"
    if state.to_touch:
        return kit.Step(state, label)
    # Nobody feels anything until the last touch, which may be the spy's.
    return kit.Step(state, label, private={player: f"{label}. {state.felt_by(player)}" for player in state.names})


class Vote(kit.Command, frozen=True):
    player: kit.Id
    letter: Annotated[str, kit.up_to(1)]


@rules.on(Vote, by=kit.its_player)
def vote(state: State, command: Vote) -> kit.Step[State]:
    if command.player not in state.to_vote:
        raise kit.Refusal("Each limb votes once, after all have touched.")
    # A vote for yourself stands, since the robot's refusal would tell the table what that letter means.
    suspect = state.codes[command.player].get(command.letter)
    if suspect is None:
        raise kit.Refusal("That letter is not in your code.")
    state = replace(state, votes={**state.votes, command.player: suspect})
    if state.over:
        return kit.Step(state, f"{state.verdict}: it was the {LIMBS[state.spy]}")
    label = f"{LIMBS[command.player]} voted"
    return kit.Step(state, label, private={command.player: f"You accused the {LIMBS[suspect]}"})


@rules.offers
def offers(state: State) -> kit.Offers:
    for n, player in enumerate(state.names, 1):
        # Soft keys cover every station, so each label says whose move it is.
        limb = LIMBS[player]
        if player in state.to_touch:
            for other in state.names:
                if other != player:
                    yield kit.Offer(f"{limb}: touch {LIMBS[other]}", Touch(player, other), gesture="tap", stations=[n])
        if player in state.to_vote:
            for letter in LETTERS[: len(state.names)]:
                yield kit.Offer(f"{limb}: vote {letter}", Vote(player, letter), gesture="tap", stations=[n])


def secrets(state: State, player: str) -> list[str]:
    lines = [f"You are {'the human spy' if player == state.spy else 'an alien'} in the {LIMBS[player]}"]
    if not state.to_touch:
        lines.append(state.felt_by(player))
    if player in state.to_vote:
        lines += [f"{letter} accuses the {LIMBS[suspect]}" for letter, suspect in state.codes[player].items()]
    if player in state.votes:
        lines.append(f"You accused the {LIMBS[state.votes[player]]}")
    return lines


def station(state: State, n: int, player: str) -> kit.Station:
    limb = LIMBS[player]
    if state.over:
        role = "Spy" if player == state.spy else "Alien"
        return kit.Station(n=n, title=limb, value=role, detail=f"Voted {LIMBS[state.votes[player]]}", excuse="THE END")
    detail = f"Touched {LIMBS[state.touches[player]]}" if player in state.touches else ""
    if player in state.to_touch + state.to_vote:
        return kit.Station(n=n, title=limb, value="Touch" if state.to_touch else "Vote", detail=detail, light="slow")
    return kit.Station(n=n, title=limb, value="Done", detail=detail)


class Pulse(kit.Rulebook[State, Setup, kit.Station]):
    name = "pulse"
    title = "Pulse"
    credit = "An original game, written for this manual."
    state_type = State
    setup_type = Setup
    player_counts = range(3, 7)
    rules = (rules,)

    def ready_made(self, players: int | None = None) -> Setup:
        return Setup(tuple(f"Player {n + 1}" for n in range(players or 5)))

    def start(self, setup: Setup, dice: kit.Dice) -> State:
        names = dict(zip(LIMBS, setup.players, strict=False))
        seats = list(names)

        def code() -> dict[str, str]:
            left = seats.copy()
            return {letter: left.pop(dice(len(left)) - 1) for letter in LETTERS[: len(seats)]}

        return State(names, spy=seats[dice(len(seats)) - 1], codes={player: code() for player in seats})

    def setup_of(self, state: State) -> Setup:
        return Setup(tuple(state.names.values()))

    def players(self, state: State) -> dict[str, str]:
        return state.names

    def view(self, state: State) -> dict[str, object]:
        public: dict[str, object] = {"touches": state.touches, "to_vote": state.to_vote}
        return {**public, "spy": state.spy, "votes": state.votes} if state.over else public

    def briefing(self, state: State, viewer: str) -> list[str]:
        # With these the GM can write a slip for a player who has no phone.
        if viewer == kit.GM:
            return [f"To {name}: {'. '.join(secrets(state, player))}" for player, name in state.names.items()]
        return secrets(state, viewer)

    def stations(self, state: State) -> list[kit.Station]:
        return [station(state, n, player) for n, player in enumerate(state.names, 1)]

    def banner(self, state: State) -> kit.Banner:
        if state.over:
            return kit.Banner(state.verdict, f"Spy: {LIMBS[state.spy]}")
        return kit.Banner("Who is human?", "Touch a limb" if state.to_touch else "Vote in code", "worried")


GAME = Pulse()
