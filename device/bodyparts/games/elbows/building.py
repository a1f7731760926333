"""A player builds a Toa. A tap answers the open question, and a hold does the rest."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bodyparts.gamekit import (
    Ask,
    Command,
    Id,
    Moment,
    Name,
    Offer,
    Offers,
    Picker,
    Refusal,
    Rules,
    Step,
    its_player,
    same_name,
    slug,
)
from bodyparts.games.elbows import chances, turns
from bodyparts.games.elbows.making import (
    ASKS,
    BLANK,
    FIXED,
    build_of,
    progress,
    questions,
    rolled,
    said,
    samples,
    wording,
)
from bodyparts.games.elbows.setup import Build, Words
from bodyparts.games.elbows.state import Answer, Fighter, Question, State, whole

rules = Rules[State]()

# So that six players with a table file's longest lists still get a short list of choices.
_LISTED = 6

_GISTS = {
    "normal": "Joints go back",
    "sturdy": "Keeps its mask, but joints snap",
    "dual-tools": "Two uses each",
    "tools-and-weapon": "Strike + shoot",
    "two-weapons": "Best of 2 dice",
    "shooting-tool": "Phases 1 and 3",
    "sphere": "Any piece, 4 shots",
    "blaster": "Any piece + element",
    "disk": "Masks + a spell",
    "rocket": "All on a 20, 6 shots",
    "spinner": "A spell, hands free",
}
_GEAR: tuple[Question, ...] = ("loadout", "weapon", "spell", "tool")


def _draft(state: State, player: str) -> tuple[Answer, ...]:
    name = state.player(player)
    if (draft := state.fighters[player].draft) is None:
        raise Refusal(f"{name}'s Toa is built. The GM can let it evolve between fights.")
    return draft


def _finished(state: State, player: str, build: Build) -> Step[State]:
    label = f"{state.players[player]} built {build.name}, Toa of {build.element}"
    return Step(state.with_fighter(player, whole(build)), label, turns.event(state, "built", player, "proud"))


def _drafted(state: State, player: str, draft: tuple[Answer, ...]) -> State:
    return state.with_fighter(player, replace(state.fighters[player], draft=draft))


class Choose(Command, frozen=True):
    """Answer the open question of a build. A listed tool that is given no second function has its own."""

    player: Id
    question: Question
    answer: Name
    power: Annotated[Words, Meta(title="Second function")] = ""
    moves: Annotated[bool, Meta(title="Gives movement")] = False


@rules.on(Choose, by=its_player)
def choose(state: State, command: Choose) -> Step[State]:
    draft = _draft(state, command.player)
    question, text = progress(draft).question, command.answer
    if command.question != question:
        raise Refusal(f"The open question is '{question}': {ASKS[question]}")
    if question in FIXED and (text := slug(text)) not in FIXED[question]:
        raise Refusal(f"'{command.answer}' is no {question}. Choose from {', '.join(FIXED[question])}.")
    if question != "tool" and (command.power or command.moves):
        raise Refusal("Only a tool takes 'power' or 'moves'.")
    answer = Answer(question, text, command.power, command.moves)
    if question == "tool" and not (answer.power or answer.moves):
        listed = next((each for each in samples(draft, state.content) if same_name(each.answer, text)), answer)
        answer = replace(listed, answer=text)
    draft = (*draft, answer)
    if question == "tool" and bool(answer.power or answer.moves) != (said(draft, "loadout") == "dual-tools"):
        raise Refusal("Dual-function tools each need a second function, and tools beside a weapon have none.")
    if len(draft) == len(questions(draft)):
        return _finished(state, command.player, build_of(draft))
    return Step(_drafted(state, command.player, draft), f"{state.players[command.player]} chose {wording(draft[-1])}")


class StepBack(Command, frozen=True):
    """Take back the last answer of a build."""

    player: Id


@rules.on(StepBack, by=its_player)
def step_back(state: State, command: StepBack) -> Step[State]:
    if not (draft := _draft(state, command.player)):
        raise Refusal("This is the first question.")
    label = f"{state.players[command.player]} took back {wording(draft[-1])}"
    return Step(_drafted(state, command.player, draft[:-1]), label)


class RollToa(Command, frozen=True):
    """Answer the rest of a build's questions at random."""

    player: Id


@rules.on(RollToa, by=its_player)
def roll_toa(state: State, command: RollToa, moment: Moment) -> Step[State]:
    return _finished(state, command.player, rolled(state, _draft(state, command.player), moment.dice))


@rules.offers
def guide(state: State) -> Offers:
    for key in state.players:
        if (draft := state.fighters[key].draft) is None:
            continue
        builder = turns.Actor(key, state.fighters[key], [state.stations()[key]], True)
        yield from _answers(state, builder, draft)
        *most, last = dict.fromkeys("gear" if each in _GEAR else each for each in questions(draft)[len(draft) :])
        warning = f"Dice settle its {', '.join(most)}{' and ' * bool(most)}{last}."
        action = "roll the rest at random" if draft else "roll a Toa at random"
        yield builder.offer(action, RollToa(key), "random").but(warning=warning, tone="risky")
        if draft:
            typed = draft[-1] not in samples(draft[:-1], state.content)
            back = builder.offer("back a step", StepBack(key), "back", f"Undo {wording(draft[-1])}")
            yield back.but(warning=f"'{draft[-1].answer}' is wiped.") if typed else back


def _gist(draft: tuple[Answer, ...], answer: Answer) -> str | None:
    if answer.question == "articulation":
        build = build_of((*draft, answer))
        return chances.trade_off(build.frame, build.articulation)
    if answer.question == "tool":
        return f"{answer.power or 'Move'}{': +3 steps' * answer.moves}" if answer.power or answer.moves else None
    return _GISTS[answer.answer] if answer.question in ("frame", "loadout", "weapon") else None


def _answers(state: State, builder: turns.Actor, draft: tuple[Answer, ...]) -> Offers:
    key, question, listed = builder.key, progress(draft).question, samples(draft, state.content)
    if question == "name":
        others = {fighter.name for other, fighter in state.fighters.items() if other != key}
        evolving = [builder.fighter.name] * (builder.fighter.build != BLANK)
        names = dict.fromkeys([*evolving, *(each.answer for each in listed)])
        listed = [Answer("name", name) for name in names if name not in others]
    for each in listed[:_LISTED]:
        command, gist = Choose(key, question, each.answer, each.power, each.moves), _gist(draft, each)
        yield Offer(wording(each), command, cost=gist, group="Choose", gesture="tap", stations=builder.buttons)
    if question not in FIXED:
        # It opens empty, so that nothing is sent that the player did not write.
        ask = [Ask("answer", question.capitalize(), suggestions=[each.answer for each in listed])]
        if question == "tool" and said(draft, "loadout") == "dual-tools":
            ask += [Ask("power"), Ask("moves")]
        yield Offer("Write your own", Choose(key, question, ""), ask, group="Choose")


class NewToa(Command, frozen=True):
    """Before the first turn of the game, set a Toa aside to build another."""

    player: Id
    at_random: Annotated[bool, Meta(title="At random?")] = False


@rules.on(NewToa, by=its_player)
def new_toa(state: State, command: NewToa, moment: Moment) -> Step[State]:
    name = state.player(command.player)
    state.built(command.player)
    state.require_idle()
    if state.begun:
        raise Refusal("Play has begun, so only evolving changes a Toa. Ask the GM between fights.")
    if command.at_random:
        return _finished(state, command.player, rolled(state, (), moment.dice))
    after = replace(state.with_fighter(command.player, Fighter(BLANK, draft=())), round=0)
    return Step(after, f"{name} is building a Toa{', and the fight waits' * bool(state.round)}")


@rules.offers
def swaps(state: State) -> Offers:
    for actor in () if state.begun else turns.actors(state):
        if actor.is_toa:
            swap = actor.offer("swap for a new Toa", NewToa(actor.key), "new Toa", ask=["at_random"])
            yield swap.but(warning=f"{actor.fighter.name} is gone for good.", tone="danger")


class Evolve(Command, frozen=True):
    """Between fights, let a player make all the build choices again."""

    player: Id


@rules.on(Evolve)
def evolve(state: State, command: Evolve) -> Step[State]:
    state.player(command.player)
    fighter = state.built(command.player)
    if state.round:
        raise Refusal("Evolving has to wait until the fight is over.")
    after = state.with_fighter(command.player, Fighter(fighter.build, draft=()))
    return Step(after, f"{fighter.name} is evolving", turns.event(state, "evolve", command.player, "curious"))


@rules.edits
def evolving(state: State) -> Offers:
    names = {} if state.round else {key: state.fighters[key].name for key in state.standing("toa")}
    each = [
        Offer(name, Evolve(key), warning=f"{name} gives up its build, gear and spares.") for key, name in names.items()
    ]
    yield Picker("Evolve a Toa", Ask("player", "Which Toa?"), each, group="Fighters", tone="risky")
