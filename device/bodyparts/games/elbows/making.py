"""The questions that make a Toa, and the build that their answers come to."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bodyparts.gamekit import Dice
from bodyparts.games.elbows import content, gear
from bodyparts.games.elbows.setup import Articulation, Build, Content, Frame, Gear
from bodyparts.games.elbows.state import Answer, Fighter, Question, State, whole

T = TypeVar("T")

BLANK = Build(name="New Toa", articulation="full", picked_up=True)
FRAMES: tuple[Frame, ...] = ("normal", "sturdy")
ARTICULATIONS: tuple[Articulation, ...] = ("full", "decent", "limited")

ASKS: dict[Question, str] = {
    "frame": "Normal or sturdy?",
    "articulation": "How bendy is it?",
    "loadout": "What does it carry?",
    "weapon": "What does it fire?",
    "spell": "What is its spell?",
    "tool": "Which tool?",
    "element": "Which element?",
    "mask": "Which mask power?",
    "name": "What is its name?",
}
HELP: dict[Question, str] = {
    "frame": "A normal Toa comes apart and snaps back together. A sturdy one keeps its mask, "
    "but a joint that is struck breaks, and needs a spare.",
    "articulation": "Steps are for a turn spent moving, then for one with an action. Safe is the share of blows "
    "that knock nothing off. You can rebuild this between fights.",
    "loadout": "Weapons fire in phase 1, and tools strike in phase 3. With two of a sort you roll twice and choose.",
    "weapon": "A weapon holds one shot unless it says otherwise, and spent shots can be picked up.",
    "spell": "Fire it in phase 1, and you may cast this in phase 2.",
    "tool": "A tool strikes at close quarters. If it has a second function, you may use that instead.",
    "element": "Its power acts close by, in phase 2. You say what it does.",
    "mask": "Its power works in phase 2, and only while the mask is on.",
    "name": "This is the last question.",
}
FIXED: dict[Question, Sequence[str]] = {
    "frame": FRAMES,
    "articulation": ARTICULATIONS,
    "loadout": tuple(gear.LOADOUTS),
    "weapon": tuple(gear.WEAPONS),
}
_GEAR: dict[str, tuple[Question, ...]] = {
    "dual-tools": ("tool", "tool"),
    "tools-and-weapon": ("weapon", "tool"),
    "two-weapons": ("weapon", "weapon"),
    "shooting-tool": ("weapon",),
}


class Progress(NamedTuple):
    question: Question
    number: int
    of: int


def said(draft: Sequence[Answer], question: Question) -> str:
    return next((each.answer for each in draft if each.question == question), "")


def questions(draft: Sequence[Answer]) -> list[Question]:
    """All that this build is asked, as far as its answers tell."""
    loadout = said(draft, "loadout") or "dual-tools"
    weapons = iter(each.answer for each in draft if each.question == "weapon")
    asked: list[Question] = ["frame", "articulation", "loadout"]
    for question in _GEAR[loadout]:
        asked.append(question)
        if question == "weapon" and next(weapons, "") in gear.SPELLBOUND:
            asked.append("spell")
    # A spinner leaves both hands free for tools.
    if loadout == "tools-and-weapon" and said(draft, "weapon") == "spinner":
        asked.append("tool")
    return [*asked, "element", "mask", "name"]


def progress(draft: Sequence[Answer]) -> Progress:
    asked = questions(draft)
    return Progress(asked[len(draft)], len(draft) + 1, len(asked))


def samples(draft: Sequence[Answer], extra: Content) -> list[Answer]:
    """The listed answers to the open question, with the table's own first."""
    question = progress(draft).question
    if question == "tool":
        dual = said(draft, "loadout") == "dual-tools"
        tools = (*extra.tools, *content.DUAL_TOOLS, *content.PLAIN_TOOLS)
        fitting = [tool for tool in tools if bool(gear.second_function(tool)) == dual]
        return [Answer("tool", gear.title(tool), tool.power, tool.moves) for tool in fitting]
    listed = FIXED | {
        "spell": (*extra.spells, *content.SPELLS),
        "element": (*extra.elements, *content.ELEMENTS),
        "mask": (*extra.masks, *content.MASKS),
        "name": content.NAMES,
    }
    return [Answer(question, each) for each in dict.fromkeys(listed[question])]


def _known(answer: str, listed: Sequence[T], default: T) -> T:
    return next((each for each in listed if each == answer), default)


def build_of(draft: Sequence[Answer]) -> Build:
    """The build as far as it has been answered."""
    shoots = said(draft, "loadout") == "shooting-tool"
    carried: list[Gear] = []
    for each in draft:
        if each.question == "tool":
            carried.append(Gear("tool", each.answer, each.power, each.moves))
        elif each.question == "weapon":
            carried.append(Gear(_known(each.answer, tuple(gear.WEAPONS), "sphere"), shooting_tool=shoots))
        elif each.question == "spell":
            carried[-1] = replace(carried[-1], power=each.answer)
    return Build(
        name=said(draft, "name") or BLANK.name,
        element=said(draft, "element"),
        mask=said(draft, "mask"),
        frame=_known(said(draft, "frame"), FRAMES, BLANK.frame),
        articulation=_known(said(draft, "articulation"), ARTICULATIONS, BLANK.articulation),
        gear=tuple(carried),
    )


def preview(draft: Sequence[Answer]) -> Fighter:
    return whole(build_of(draft))


def _any(listed: Sequence[T], dice: Dice) -> T:
    return listed[dice(len(listed)) - 1]


def rolled(state: State, draft: tuple[Answer, ...], dice: Dice) -> Build:
    taken = {fighter.name for fighter in state.fighters.values()}
    while len(draft) < len(questions(draft)):
        listed = samples(draft, state.content)
        unused = [each for each in listed if each.question != "name" or each.answer not in taken]
        draft = (*draft, _any(unused or listed, dice))
    return build_of(draft)


def wording(answer: Answer) -> str:
    if answer.question not in FIXED:
        return answer.answer
    names: dict[str, str] = {str(key): name for key, name in (*gear.LOADOUTS.items(), *gear.WEAPONS.items())}
    return names.get(answer.answer, answer.answer.capitalize())
