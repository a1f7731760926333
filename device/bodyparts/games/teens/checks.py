"""A check up to its die: the stat, a knack, and a difficulty or a rival. All of it is house rules."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import CHEST, Ask, Command, Id, Offer, Offers, Refusal, Rules, Step, its_player
from bodyparts.games.teens import content, odds, scoring, stations
from bodyparts.games.teens import state as model
from bodyparts.games.teens.scoring import described, waiting
from bodyparts.games.teens.setup import BEST_SCORE, STATS, Difficulty, Stat, Words
from bodyparts.games.teens.state import Side, State
from bodyparts.games.teens.steps import ForTeen, OnStation, actors

rules = Rules[State]()

LEVELS = ("Easy", "Fair", "Hard", "Wild")
# One for each station. Luck and Bonk are rarer, and wait behind a hold.
EVERYDAY: tuple[Stat, ...] = ("smarts", "rwp", "driving", "cool", "bod", "looks")
KNACK_KEY = 5
RIVAL_KEY = 6
# The score that the GM's character starts from: an average teen's, rounded up.
USUAL_RIVAL = 4

_AWAITED = {"difficulty": "a difficulty", "rival": "a rival", "answer": "the rival's answer", "rolling": "its die"}


def under_way(state: State, *stages: str) -> model.Check:
    if state.check is None:
        raise Refusal("No check is under way.")
    if stages and state.check.stage not in stages:
        raise Refusal(f"The check is waiting for {_AWAITED[state.check.stage]}.")
    return state.check


def _whose_turn(state: State, _command: Command) -> str | None:
    return under_way(state).turn.player


def _side(state: State, player: str, stat: Stat, knack: str = "") -> Side:
    teen = state.able(player)
    if stat == "luck" and not state.lucky(teen):
        raise Refusal(f"{teen.name} has no Luck check left in this scene.")
    if not knack:
        return Side(player, stat, teen.stats[stat])
    if not (name := content.find(knack, teen.knacks)):
        raise Refusal(f"{teen.name} has no knack '{knack}'. The knacks are: {', '.join(teen.knacks) or 'none'}.")
    return Side(player, stat, teen.stats[stat], name, teen.knacks[name])


def _key(station: int) -> OnStation:
    return partial(Offer, gesture="key", stations=[station], house=True)


class Check(ForTeen, frozen=True):
    """Start a check. With a difficulty it goes straight to the die."""

    stat: Stat
    knack: Words = ""
    difficulty: Difficulty | None = None


@rules.on(Check, by=its_player)
def begin(state: State, command: Check) -> Step[State]:
    side = _side(state, command.player, command.stat, command.knack)
    state.require_idle()
    step = waiting(replace(state, bluff=None), model.Check((side,)), f"{state.title(side)} tries {described(side)}")
    return step if command.difficulty is None else against(step.state, Against(command.difficulty))


@rules.offers
def offer_checks(state: State) -> Offers:
    for player, teen, more in () if state.busy() else actors(state):
        for stat, name in STATS.items():
            label, picture = f"{name} {teen.stats[stat]}", stations.stat_key(teen, stat)
            offer = partial(more, label, Check(player, stat), house=True, picture=picture, subject=player)
            if stat in EVERYDAY:
                yield offer(group="Check", gesture="tap", hint=name)
            elif stat == "bonk":
                yield offer()
            elif state.lucky(teen):
                yield offer(cost="The last resort")


class Against(Command, frozen=True):
    """Name the difficulty, and ask for the die."""

    difficulty: Difficulty


@rules.on(Against, by=_whose_turn)
def against(state: State, command: Against) -> Step[State]:
    check = under_way(state, "difficulty")
    if command.difficulty not in state.house.difficulties:
        raise Refusal(f"The difficulties at this table are {', '.join(map(str, state.house.difficulties))}.")
    label = f"{state.title(check.turn)} tries {described(check.turn)} against {command.difficulty}"
    return waiting(state, replace(check, stage="rolling", difficulty=command.difficulty), label)


class Contest(Command, frozen=True):
    """Make it an opposed check, with the rival still to name."""


@rules.on(Contest, by=_whose_turn)
def contest(state: State, command: Contest) -> Step[State]:
    check = under_way(state, "difficulty")
    return Step(replace(state, check=replace(check, stage="rival")), f"{state.title(check.turn)} looks for a rival")


def _offer_difficulties(state: State, side: Side) -> Iterator[Offer]:
    for n, (level, difficulty) in enumerate(zip(LEVELS, state.house.difficulties, strict=True), 1):
        faces = scoring.by_face(side.score, difficulty, state.house)
        passing, risk = 6 - faces.count(0), faces.count(2)
        yield _key(n)(
            f"{level} {difficulty}",
            Against(difficulty),
            cost=f"{passing} in 6, backfire {risk}/6" if risk else f"{passing} in 6",
            chance=passing / 6,
            tone="risky" if risk else "plain",
            picture=stations.difficulty_key(n, level, difficulty, faces),
        )
    yield _key(RIVAL_KEY)("Against a rival", Contest(), cost="Higher wins")


class Oppose(Command, frozen=True):
    """Roll against another teen."""

    rival: Id


def _first_answer(stat: Stat) -> Stat:
    """A rival starts with the same stat, but is never handed their one Luck check unasked."""
    return "cool" if stat == "luck" else stat


@rules.on(Oppose, by=_whose_turn)
def oppose(state: State, command: Oppose) -> Step[State]:
    first = under_way(state, "difficulty", "rival").turn
    if command.rival == first.player:
        raise Refusal(f"{state.title(first)} needs somebody else for a rival.")
    rival = _side(state, command.rival, _first_answer(first.stat))
    return waiting(state, model.Check((first, rival), "answer"), f"{state.title(first)} takes on {state.title(rival)}")


class OpposeGm(Command, frozen=True):
    """Roll against a character of the GM's, with that score."""

    score: Annotated[int, Meta(ge=1, le=BEST_SCORE, title="Their score")]


@rules.on(OpposeGm, by=_whose_turn)
def oppose_gm(state: State, command: OpposeGm) -> Step[State]:
    first = under_way(state, "difficulty", "rival").turn
    check = model.Check((first, Side(None, first.stat, command.score)), "rolling")
    return waiting(state, check, f"{state.title(first)} takes on the GM's {command.score}")


def _offer_duel(state: State, station: int, label: str, command: Command, player: str, lead: int) -> Offer:
    """A key with that player's portrait, and the odds for a side whose score is `lead` higher."""
    ends = odds.contest(lead)
    wins, ties = int(ends["win"] * 36), int(ends["tie"] * 36)
    picture = stations.portrait_key(state.teens[player], label, f"Win {wins}/36")
    cost = f"Win {wins}, tie {ties} in 36"
    return _key(station)(label, command, cost=cost, chance=wins / 36, picture=picture, subject=player)


def _offer_rivals(state: State, side: Side) -> Iterator[Offer]:
    for player, teen, _ in actors(state):
        if player == side.player:
            yield _key(teen.station)("The GM's character", OpposeGm(USUAL_RIVAL), ["score"])
        else:
            lead = side.score - teen.stats[_first_answer(side.stat)]
            yield _offer_duel(state, teen.station, teen.name, Oppose(player), player, lead)


def _changed(state: State, check: model.Check, stat: Stat, knack: str) -> Step[State]:
    assert check.turn.player, "the GM's side is complete as soon as it is named"
    side = _side(state, check.turn.player, stat, knack)
    changed = replace(check, sides=(*check.sides[:-1], side))
    return Step(replace(state, check=changed), f"{state.title(side)} uses {described(side)}")


class Answer(Command, frozen=True):
    """Choose the stat with which the rival resists."""

    stat: Stat


@rules.on(Answer, by=_whose_turn)
def answer(state: State, command: Answer) -> Step[State]:
    check = under_way(state, "answer")
    return _changed(state, check, command.stat, check.turn.knack)


class Accept(Command, frozen=True):
    """The rival is ready: ask for both dice."""


@rules.on(Accept, by=_whose_turn)
def accept(state: State, command: Accept) -> Step[State]:
    check = under_way(state, "answer")
    label = f"{state.title(check.turn)} answers with {described(check.turn)}"
    return waiting(state, replace(check, stage="rolling"), label)


def _offer_answers(state: State, first: Side, side: Side) -> Iterator[Offer]:
    teen, label = state.teens[player := str(side.player)], f"Roll {STATS[side.stat]}\N{NO-BREAK SPACE}{side.score}"
    yield _offer_duel(state, 1, label, Accept(), player, side.score - first.score).but(tone="good")
    stats = [stat for stat in STATS if stat != side.stat and (stat != "luck" or state.lucky(teen))]
    ask = Ask("stat", "Answer with", options={stat: f"{STATS[stat]} {teen.stats[stat]}" for stat in stats})
    yield _key(2)("Another stat", Answer(stats[0]), [ask])


class UseKnack(Command, frozen=True):
    """Apply a knack in place of any other. An empty name applies none."""

    knack: Words


@rules.on(UseKnack, by=_whose_turn)
def use_knack(state: State, command: UseKnack) -> Step[State]:
    check = under_way(state, "difficulty", "rival", "answer")
    return _changed(state, check, check.turn.stat, command.knack)


def _offer_knacks(state: State, side: Side) -> Iterator[Offer]:
    """Every knack for the pages, and one key that steps through them, those usual for this stat first."""
    knacks = state.teens[str(side.player)].knacks
    ring = ["", *sorted(knacks, key=lambda name: content.USUAL_STAT.get(name) != side.stat)]
    following = ring[(ring.index(side.knack) + 1) % len(ring)]
    for name in filter(lambda name: name != side.knack, ring):
        label, score = f"{name} +{knacks[name]}" if name else "No knack", side.base + knacks.get(name, 0)
        offer = Offer(label, UseKnack(name), cost=f"Score {side.score}→{score}", group="Knack")
        if name == following:
            offer = offer.but(gesture="key", stations=[KNACK_KEY], picture=stations.knack_key(KNACK_KEY, side, label))
        yield offer


class CallOff(Command, frozen=True):
    """Drop a check that has not yet asked for a die. `player` backs out, or else whoever has the turn."""

    player: Id | None = None


@rules.on(CallOff, by=lambda state, command: command.player or _whose_turn(state, command))
def call_off(state: State, command: CallOff) -> Step[State]:
    check = under_way(state, "difficulty", "rival", "answer")
    player = command.player or str(check.turn.player)
    if all(side.player != player for side in check.sides):
        raise Refusal(f"{state.teen(player).title} has no part in this check.")
    return Step(replace(state, check=None), f"{state.teens[player].name} backs out")


@rules.offers
def offer_decisions(state: State) -> Offers:
    if not (check := state.check) or check.stage == "rolling":
        return
    if check.stage == "difficulty":
        yield from _offer_difficulties(state, check.turn)
    elif check.stage == "rival":
        yield from _offer_rivals(state, check.turn)
    else:
        yield from _offer_answers(state, *check.sides)
        yield Offer("Take it back", CallOff(check.sides[0].player))
    if check.stage != "rival":
        yield from _offer_knacks(state, check.turn)
    yield Offer("Back out", CallOff(), gesture="tap", stations=[CHEST], hint="back out")
