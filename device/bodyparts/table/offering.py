"""Who is offered which choices at one revision, each with its fingerprint."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from bodyparts.gamekit import Cancel, Choice, Command, Roll
from bodyparts.table.commands import ADDED, Correct, Hush, Pause, Redo, Resume, Undo, Viewer, takes_fingerprint, verb
from bodyparts.table.correction import last_roll
from bodyparts.table.desk.commands import CloseAdventure, Keeping, RevealSecret, Whisper
from bodyparts.table.desk.offers import desk_choices
from bodyparts.table.fingerprints import Context, Fingerprints
from bodyparts.table.moves import Position
from bodyparts.table.scene import Scene, history_choices


class Offering:
    """Everything is worked out when it is first asked for, so that it never delays a commit."""

    def __init__(self, position: Position, scene: Scene, known: Mapping[str, type[Command]]) -> None:
        self.revision = position.head.revision
        self._position = position
        self._scene = scene
        self._known = known
        self.last_roll = last_roll(position.undo_window, position.head.people)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        head, window, scene = self._position.head, self._position.undo_window, self._scene
        contexts = {verb(Undo): Context(window.past[0].id), verb(Redo): Context(window.ahead and window.ahead.id)}
        if self.last_roll:
            contexts[verb(Correct)] = Context(self.last_roll.entry.id)
        if scene.prompt:
            awaited = Context((head.prompt_since, scene.prompt), f"Another roll is awaited. {scene.prompt.why}".strip())
            contexts |= {verb(each): awaited for each in (Roll, Cancel)}
        if head.countdown:
            running = Context(head.people.get(head.countdown.player), scene.countdown_name or "")
            contexts |= {verb(each): running for each in (Pause, Resume, Hush)}
        staging = self._position.staging
        if showing := staging.scene:
            contexts[verb(RevealSecret)] = Context(showing.secrets, f"The scene is now: {showing.title}")
        if staging.papers.adventure:
            contexts[verb(CloseAdventure)] = Context(staging.papers.desk.begun)
        table = f"{self._position.game.title}: {head.name}"
        return Fingerprints(table, head.people, {**scene.away, **scene.players}, contexts, window.past[0].label)

    @cached_property
    def choices(self) -> list[Choice]:
        """Everyone's."""
        position = self._position
        # A game's own command of the same name takes the place of the desk's, and so of its choice.
        desk = (c for c in desk_choices(position.game, position.staging) if self._known.get(c.command["do"]) in ADDED)
        return [self._stamped(each) for each in (*history_choices(position.undo_window), *self._scene.choices, *desk)]

    @cached_property
    def correction(self) -> Choice | None:
        """It stands apart from the others, since its faces are no kind of field."""
        if not self.last_roll:
            return None
        return self._stamped(Choice(f"Correct: {self.last_roll.entry.label}", None, None, {"do": verb(Correct)}))

    def _stamped(self, choice: Choice) -> Choice:
        command = self._known.get(choice.command["do"])
        return self.fingerprints.stamped(choice) if command and takes_fingerprint(command) else choice

    @cached_property
    def _for_gm(self) -> list[Choice]:
        # One of each verb is enough to ask about.
        owned = {choice.command["do"]: choice.command for choice in self.choices if choice.owner}
        barred = {"note", *(name for name, command in owned.items() if self._is_for_seats_alone(command))}
        return [choice for choice in self.choices if choice.command["do"] not in barred]

    def _is_for_seats_alone(self, command: Mapping[str, Any]) -> bool:
        try:
            # Built and not converted, since a form may open on a value that its bounds refuse, such as no text.
            built = self._known[command["do"]](**{key: value for key, value in command.items() if key != "do"})
        except (KeyError, TypeError, ValueError):
            return False
        return self._position.is_for_seats_alone(built)

    def choices_for(self, viewer: Viewer) -> list[Choice]:
        if viewer.role == "gm":
            return list(self._for_gm)
        return [choice for choice in self.choices if viewer.player and choice.owner == viewer.player]

    def is_no_step(self, choice: Choice) -> bool:
        """Whether it is one of the desk's that undo does not reach."""
        return issubclass(self._known.get(choice.command["do"], Command), Whisper | Keeping)

    def check(self, viewer: Viewer, command: Mapping[str, Any], fingerprint: str) -> None:
        """Only among the sender's own choices, since a refusal quotes them."""
        choices = self.choices_for(viewer)
        if viewer.role == "gm" and self.correction:
            choices.append(self.correction)
        self.fingerprints.check(choices, command, fingerprint)
