"""What the GM puts before the table: narration, scenes, reveals, and dice that the rules know nothing of.

Each is a step that leaves the game's state as it was. Nothing here changes anything.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bodyparts.gamekit import GM, Event, Prompt, Refusal
from bodyparts.table.desk import commands as do
from bodyparts.table.desk.adventure import Scene, flowed, secret_id
from bodyparts.table.desk.papers import Papers
from bodyparts.table.people import seat_of
from bodyparts.table.records import AskedDice, FreeRoll, Narration, Reveal, SceneShown, Stage, Told
from bodyparts.table.validate import pick

THE_GM = "The GM"


@dataclass(frozen=True)
class Staged:
    stage: Stage
    told: Told
    label: str
    event: Event


def dice_name(dice: AskedDice | Prompt) -> str:
    return f"{dice.count}d{dice.sides}" if dice.count > 1 else f"a d{dice.sides}"


def prompt_for(dice: AskedDice, people: Mapping[str, str]) -> Prompt:
    """It falls to the GM if the person who was asked has left."""
    return Prompt(sides=dice.sides, count=dice.count, owner=seat_of(people, dice.person), why=dice.why)


@dataclass(frozen=True)
class Staging:
    stored: Stage
    papers: Papers
    # The person and the name in each seat.
    people: Mapping[str, str]
    names: Mapping[str, str]

    @property
    def stage(self) -> Stage:
        """Undo can bring back the stage of an adventure that has since been replaced. Only its dice still count."""
        begun = self.papers.desk.begun
        return self.stored if self.stored.adventure == begun else Stage(begun, dice=self.stored.dice)

    @property
    def scene(self) -> Scene | None:
        """The one that is showing."""
        adventure, stage = self.papers.adventure, self.stage
        return adventure.scene(stage.scene) if adventure and stage.scene and not stage.hidden else None

    @property
    def next_scenes(self) -> list[Scene]:
        if not (adventure := self.papers.adventure):
            return []
        latest = adventure.scene(self.stage.scene)
        return adventure.after(latest) if latest else [adventure.scenes[0]]

    def is_revealed(self, secret: str) -> bool:
        return secret_id(secret) in self.stored.revealed and self.stored.adventure == self.papers.desk.begun

    def tell(self, command: do.Telling) -> Staged:
        match command:
            case do.Narrate(text):
                return Staged(self.stage, Narration(flowed(text)), " ".join(text.split()), Event("narrate"))
            case do.AskRoll():
                return self._ask(command)
            case do.ShowScene(name):
                return self._show(name)
            case do.HideScene():
                label = f"The scene was put away: {self._showing().title}"
                return Staged(replace(self.stage, hidden=True), SceneShown("", "", "", ""), label, Event("hide-scene"))
            case do.RevealSecret(number):
                return self._reveal(number)

    def _showing(self) -> Scene:
        if scene := self.scene:
            return scene
        raise Refusal("No scene is showing.")

    def _show(self, name: str) -> Staged:
        if not (adventure := self.papers.adventure):
            raise Refusal("No adventure is loaded.")
        by_title = {scene.title: scene for scene in adventure.scenes}
        scene = by_title[pick(name, by_title, "scene")]
        if scene == self.scene:
            raise Refusal("That scene is already showing.")
        visited = tuple(dict.fromkeys((*self.stage.visited, scene.id)))
        return Staged(
            replace(self.stage, scene=scene.id, hidden=False, visited=visited),
            SceneShown(adventure.title, scene.chapter, scene.title, flowed(scene.text), scene.ending),
            f"Scene: {scene.title}",
            Event("show-scene", mood="curious"),
        )

    def _reveal(self, number: int) -> Staged:
        secrets = self._showing().secrets
        if number > len(secrets):
            raise Refusal(f"This scene has no secret {number}.")
        if self.is_revealed(secret := secrets[number - 1]):
            raise Refusal("That secret is already revealed.")
        return Staged(
            replace(self.stage, revealed=(*self.stage.revealed, secret_id(secret))),
            Reveal(flowed(secret)),
            f"Revealed: {' '.join(secret.split())}",
            Event("reveal-secret", mood="curious"),
        )

    def roller(self, dice: AskedDice) -> str:
        """A player's name, or nothing for the GM."""
        return self.names.get(seat_of(self.people, dice.person) or "", "")

    def _ask(self, command: do.AskRoll) -> Staged:
        if self.stage.dice:
            raise Refusal("Dice have already been asked for. Roll them, or take that back.")
        seat = command.player or GM
        if seat != GM and seat not in self.people:
            raise Refusal(f"There is no such seat. The seats are {', '.join(self.people)}.")
        dice = AskedDice(command.sides, command.count, self.people.get(seat, ""), command.why)
        name = self.roller(dice)
        label = f"{name or THE_GM} is to roll {dice_name(dice)}{_reason(dice)}"
        return Staged(replace(self.stage, dice=dice), FreeRoll(dice, name), label, Event("ask-roll", mood="curious"))

    def withdraw(self, dice: AskedDice) -> Staged:
        told, label = FreeRoll(dice, self.roller(dice)), f"The roll of {dice_name(dice)} was called off"
        return Staged(replace(self.stage, dice=None), told, label, Event("cancel"))

    def roll(self, dice: AskedDice, faces: Sequence[int]) -> Staged:
        told = FreeRoll(dice, self.roller(dice), tuple(faces))
        return Staged(replace(self.stage, dice=None), told, _result(told), Event("roll", mood="curious"))

    def correct(self, roll: FreeRoll, faces: Sequence[int]) -> Staged:
        told = replace(roll, faces=tuple(faces))
        return Staged(self.stage, told, f"Corrected: {_result(told)}", Event("correct", mood="curious"))


def _reason(dice: AskedDice) -> str:
    return f" ({dice.why})" if dice.why else ""


def _result(roll: FreeRoll) -> str:
    total = f" = {sum(roll.faces)}" if len(roll.faces) > 1 else ""
    faces = " + ".join(map(str, roll.faces))
    return f"{roll.name or THE_GM} rolled {dice_name(roll.dice)}{_reason(roll.dice)}: {faces}{total}"
