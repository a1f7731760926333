"""Starting a table, writing it out again, and players who come and go."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from bodyparts.gamekit import Countdown, Dice, Refusal, RenamePlayer, Roster, Step, checking
from bodyparts.games.droids import building, notation, specials
from bodyparts.games.droids.parts import SCORES, Part
from bodyparts.games.droids.setup import Losses, PlayerSetup, Setup, SpecialSetup
from bodyparts.games.droids.state import Droid, Player, State, event

SEATS = tuple(f"player-{n}" for n in range(1, 7))


def start(setup: Setup, dice: Dice) -> State:
    names = tuple(replace(own, name=_usable(notation.name, own.name)) for own in setup.part_names)
    # Named first, so that a random name never repeats one that is written further down.
    players = {key: Player(p.name, Droid(p.droid)) for key, p in zip(SEATS, setup.players, strict=False)}
    state = State(players, setup.options, setup.house, _specials(setup.specials), names)
    if setup.heap and not setup.house.salvage:
        raise Refusal("There are parts on the heap, but the house rule 'salvage' is off. Empty it, or switch that on.")
    with checking("heap"):
        state = replace(state, heap=_read(state, setup.heap))
    for n, player in enumerate(setup.players):
        with checking("players", n):
            try:
                state = state.with_droid(SEATS[n], _droid(state, player, dice))
            except Refusal as fault:
                raise Refusal(f"{player.name}: {fault}") from None
    return state


def _usable(tidy: Callable[[str], str], words: str) -> str:
    try:
        return tidy(words)
    except Refusal as fault:
        raise Refusal(f"A part cannot have '{words}': {fault}") from None


def _specials(own: Sequence[SpecialSetup]) -> tuple[SpecialSetup, ...]:
    tidied = tuple(replace(special, text=_usable(notation.special, special.text)) for special in own)
    known = {specials.key(words) for words in specials.TABLE}
    for special in tidied:
        if not specials.key(special.text):
            raise Refusal(f"The special '{special.text}' has no letters or figures. Put it in words.")
        if specials.key(special.text) in known:
            raise Refusal(f"The special '{special.text}' is already in the table. Word yours differently.")
        known.add(specials.key(special.text))
    return tidied


def _read(state: State, written: Sequence[str]) -> tuple[Part, ...]:
    return tuple(state.admit(notation.read(text)) for text in written)


def _droid(state: State, setup: PlayerSetup, dice: Dice) -> Droid:
    if setup.guided:
        return building.BLANK
    room = state.house.spares if state.house.salvage else 0
    if len(setup.spares) > room:
        raise Refusal(f"The house rules 'salvage' and 'spares' allow {room} spares, and there are {len(setup.spares)}.")
    droid = Droid(setup.droid or building.random_name(state, dice), spares=_read(state, setup.spares))
    droid = building.installed(droid, _read(state, setup.parts))
    if not setup.parts and not any(getattr(setup, score) for score in SCORES):
        droid = building.with_rolled_parts(state, droid, dice)
    lost = setup.lost or Losses()
    return replace(
        droid,
        own={score: getattr(setup, score) or building.rolled_score(score, dice) for score in SCORES},
        lost={score: getattr(lost, score) for score in SCORES if getattr(lost, score)},
        disabled=lost.disabled,
    )


def setup_of(state: State) -> Setup:
    def written(player: Player) -> PlayerSetup:
        droid = player.droid
        if droid.building:
            return PlayerSetup(name=player.name, guided=True)
        body, mind, spark, hp = (droid.own[score] for score in SCORES)
        lost = replace(Losses(disabled=droid.disabled), **{str(score): n for score, n in droid.lost.items()})
        return PlayerSetup(
            name=player.name,
            droid=droid.name,
            body=body,
            mind=mind,
            spark=spark,
            hp=hp,
            parts=tuple(map(notation.write, droid.parts.values())),
            spares=tuple(map(notation.write, droid.spares)),
            lost=None if lost == Losses() else lost,
        )

    return Setup(
        players=tuple(map(written, state.players.values())),
        heap=tuple(map(notation.write, state.heap)),
        specials=state.specials,
        part_names=state.part_names,
        options=state.options,
        house=state.house,
    )


def describe(state: State) -> Iterator[str]:
    """A mistyped special is no mistake to the rules, so this says which ones they will ignore."""
    carried = (part for droid in state.droids().values() for part in (*droid.parts.values(), *droid.spares))
    for part in (*carried, *state.heap):
        if part.special and part.effect == "story":
            yield f"{part.name}: '{part.special}' has no rule, and is left to the story"


class SetName(RenamePlayer, frozen=True):
    """Rename a player."""


class Crew(Roster[State, Droid]):
    renaming = SetName

    def names(self, state: State) -> Mapping[str, str]:
        return {key: player.name for key, player in state.players.items()}

    def renamed(self, state: State, player: str, name: str) -> State:
        return self.seated(state, player, name, state.droid(player))

    def seated(self, state: State, player: str, name: str, character: Droid | None) -> State:
        players = {**state.players, player: Player(name, character or building.BLANK)}
        return replace(state, players=dict(sorted(players.items())))

    def unseated(self, state: State, player: str) -> tuple[State, Droid]:
        players = {key: other for key, other in state.players.items() if key != player}
        return replace(state, players=players), state.droid(player)

    def busy(self, state: State, player: str, countdown: Countdown | None) -> str | None:
        return state.busy() if state.rolling(player) else None

    def character_name(self, character: Droid) -> str:
        return "their unfinished droid" if character.building else character.name

    def arrive(self, state: State, name: str) -> Step[State]:
        step = super().arrive(state, name)
        [player] = step.state.players.keys() - state.players.keys()
        return replace(step, events=event(player, "build", "happy"))

    def leave(self, state: State, player: str, countdown: Countdown | None = None) -> Step[State]:
        step = super().leave(state, player, countdown)
        return replace(step, label=f"{step.label} with {self.character_name(state.all_droids()[player])}")


CREW = Crew()
