"""The round: three phases, each taken by the Toa and then by the enemies."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Ask, Command, Event, Id, Mood, Offer, Offers, Picker, Refusal, Rules, Step
from bodyparts.games.elbows.state import LAST_ROUND, PHASES, Deed, Fighter, State, Team

rules = Rules[State]()

TEAMS = {"toa": "the Toa", "enemies": "the enemies"}
# The chest's offers share this heading, where there are several.
CHEST_GROUP = "Enemies"


class _HasFighter(Protocol):
    @property
    def fighter(self) -> str: ...


def its_fighter(state: State, command: _HasFighter) -> str | None:
    """For `by`: a Toa's command is its player's, and an enemy's is the GM's."""
    state.fighter(command.fighter)
    return state.owner(command.fighter)


class Actor(NamedTuple):
    """A fighter that can act now. A tap on its buttons is the phase's action, and a hold is anything else."""

    key: str
    fighter: Fighter
    buttons: Sequence[int]
    is_toa: bool

    def label(self, action: str) -> str:
        """A Toa's offers are on its own station and phone. The GM's have to say which enemy acts."""
        return action[0].upper() + action[1:] if self.is_toa else f"{self.fighter.name}: {action}"

    def offer(
        self,
        action: str,
        command: Command,
        hint: str,
        cost: str | None = None,
        ask: Sequence[str | Ask] = (),
        *,
        gesture: Literal["tap", "hold"] = "hold",
        group: str = "More",
    ) -> Offer:
        return Offer(
            self.label(action),
            command,
            ask,
            cost=cost,
            group=group,
            gesture=gesture,
            stations=self.buttons,
            hint=hint,
            subject=self.key,
        )


def actors(state: State) -> list[Actor]:
    """Every Toa that has yet to act, or the next enemy. Between fights it is all the Toa."""
    if state.attack:
        return []
    placed, waiting = state.stations(), state.waiting() if state.round else state.standing("toa")
    if not state.round or state.team == "toa":
        return [Actor(key, state.fighters[key], [placed[key]], True) for key in waiting]
    # An enemy with no station is held on any Toa's.
    on_any_toa = [placed[key] for key in state.standing("toa")]
    return [
        Actor(key, state.fighters[key], [placed[key]] if key in placed else on_any_toa, False) for key in waiting[:1]
    ]


def whose(state: State) -> str:
    return f"{state.team.capitalize()} to act: round {state.round}, phase {state.phase}"


def require_fight(state: State) -> None:
    state.require_idle()
    if not state.round:
        raise Refusal("No fight is on. The GM starts one.")


def actor(state: State, key: str, *, in_peace: bool = False) -> Fighter:
    """The fighter, if it may take a turn now. Between fights, what is allowed `in_peace` costs no turn."""
    fighter = state.built(key)
    state.require_idle()
    if fighter.defeated:
        raise Refusal(f"{fighter.name} is defeated.")
    if in_peace and not state.round:
        return fighter
    require_fight(state)
    if state.team_of(key) != state.team:
        raise Refusal(f"{fighter.name} must wait: it is the turn of {TEAMS[state.team]}.")
    if key in state.acted:
        raise Refusal(f"{fighter.name} has had a turn in this phase.")
    return fighter


def require_phase(state: State, phases: tuple[int, ...], what: str) -> None:
    if state.round and state.phase not in phases:
        raise Refusal(f"{what} in phase {' or '.join(map(str, phases))}, and this is phase {state.phase}.")


def advance(state: State) -> State:
    # The side whose turn begins has to see its shots and steps again.
    news = {key: deed for key, deed in state.news.items() if state.team_of(key) == state.team}
    state = replace(state, acted=(), called="", begun=True, news=news)
    if state.team == "toa":
        return replace(state, team="enemies")
    if state.phase < len(PHASES):
        return replace(state, team="toa", phase=state.phase + 1)
    fighters = {key: replace(fighter, fired=None) for key, fighter in state.fighters.items()}
    return replace(state, team="toa", phase=1, round=min(state.round + 1, LAST_ROUND), fighters=fighters)


def moved_on(state: State) -> State:
    """Pass the turn once nobody is left to take it."""
    return advance(state) if state.round and not state.waiting() else state


def spent(state: State, key: str) -> State:
    if not state.round:
        return state
    return moved_on(replace(state, acted=(*state.acted, key), attack=None, begun=True))


def event(state: State, kind: str, key: str, mood: Mood) -> tuple[Event, ...]:
    return (Event(kind, state.stations().get(key), mood),)


def done(state: State, key: str, shown: str, label: str, kind: str, mood: Mood = "calm") -> Step[State]:
    """The end of a turn with no dice. `shown` goes on the fighter's station."""
    after = replace(spent(state, key), deeds=(*state.deeds, Deed(key, shown)))
    return Step(after, f"{state.fighters[key].name} {label}", event(state, kind, key, mood))


def with_news(state: State, command: Command) -> State:
    """The last step's deeds become news, which a station shows until its fighter is next in a command."""
    fresh = {key: deed for deed in state.deeds for key in (deed.fighter, deed.target) if key}
    named = getattr(command, "fighter", None)
    return replace(
        state, deeds=(), news={key: deed for key, deed in (state.news | fresh).items() if key != named and state.round}
    )


class Next(Command, frozen=True):
    """End this side's turn. Whoever has not acted only moves."""


@rules.on(Next)
def next_turn(state: State, _: Next) -> Step[State]:
    require_fight(state)
    after = advance(state)
    return Step(after, whose(after), (Event("turn"),))


class Call(Command, frozen=True):
    """Let an enemy act before the others."""

    fighter: Id


@rules.on(Call)
def call(state: State, command: Call) -> Step[State]:
    fighter = actor(state, command.fighter)
    if state.team != "enemies":
        raise Refusal("The Toa act in any order, with no need to be called.")
    return Step(replace(state, called=command.fighter), f"{fighter.name} is next")


@rules.offers
def offers(state: State) -> Offers:
    if not state.round or state.attack:
        return
    after = advance(state)
    coming = "enemies" if after.team == "enemies" else PHASES[after.phase].lower()
    coming = f"round {after.round}" if after.round != state.round else coming
    # The words name the turn that comes, and not who has yet to act, so only a change of turn makes them stale.
    cost = f"Phase {after.phase} of {len(PHASES)}"
    group = CHEST_GROUP if state.team == "enemies" else ""
    yield Offer(f"Next: {coming}", Next(), cost=cost, group=group, gesture="tap", stations=[CHEST], hint="next turn")
    if state.team == "enemies":
        placed = state.stations()
        for key in state.waiting()[1:]:
            early = Offer(f"{state.fighters[key].name} goes next", Call(key), group="Who goes next", subject=key)
            yield early.but(gesture="tap", stations=[placed[key]], hint="go next") if key in placed else early


class SetTurn(Command, frozen=True):
    """Jump to a turn, with all of that side still to act."""

    round: Annotated[int, Meta(ge=1, le=LAST_ROUND)]
    phase: Annotated[int, Meta(ge=1, le=len(PHASES))]
    team: Annotated[Team, Meta(title="Side")]


@rules.on(SetTurn)
def set_turn(state: State, command: SetTurn) -> Step[State]:
    require_fight(state)
    if command.round != state.round:
        state = replace(state, fighters={key: replace(each, fired=None) for key, each in state.fighters.items()})
    after = replace(state, round=command.round, phase=command.phase, team=command.team, acted=(), called="", news={})
    return Step(after, whose(after))


class SetActed(Command, frozen=True):
    """Mark one fighter as having taken this turn, or give it the turn back."""

    fighter: Id
    acted: bool = True


@rules.on(SetActed)
def set_acted(state: State, command: SetActed) -> Step[State]:
    key = command.fighter
    if command.acted:
        name = actor(state, key).name
        return Step(spent(state, key), f"{name} has acted")
    require_fight(state)
    name = state.built(key).name
    if key not in state.acted:
        raise Refusal(f"{name} has not acted in this turn. To go back to an earlier one, set the turn.")
    return Step(replace(state, acted=tuple(each for each in state.acted if each != key)), f"{name} acts again")


@rules.edits
def edits(state: State) -> Offers:
    if not state.round or state.attack:
        return
    group, side = "Set the turn", state.standing(state.team)
    for label, acted in (("Mark as acted", True), ("Give a turn back", False)):
        each = [Offer(state.fighters[key].name, SetActed(key, acted)) for key in side if (key in state.acted) != acted]
        yield Picker(label, "fighter", each, group=group)
    yield Offer(
        "Jump to a turn", SetTurn(state.round, state.phase, state.team), ["round", "phase", "team"], group=group
    )
