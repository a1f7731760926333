"""Runs a game's lessons on a scratch state."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Banner, Cancel, Choice, Command, Countdown, Lesson, Moment, Refusal, Roll, Step
from bodyparts.table.commands import verb
from bodyparts.table.lobby.seats import AnyLobby
from bodyparts.table.mistakes import checked
from bodyparts.table.setups import AnyGame


class Practice:
    def __init__(self, game: AnyGame, lessons: Sequence[Lesson[Any]]) -> None:
        self._game = game
        self.lessons = lessons

    def lesson(self, lobby: AnyLobby) -> Lesson[Any] | None:
        return self.lessons[lobby.lesson] if lobby.phase == "practice" else None

    def at(self, lobby: AnyLobby, number: int, state: Struct) -> AnyLobby:
        """At that lesson, or past the last."""
        if number == len(self.lessons):
            return replace(lobby.at("practised"), lesson=number, practice=state)
        return replace(lobby.at("practice"), lesson=number, practice=self.lessons[number].ready(state))

    def after(self, lobby: AnyLobby, state: Struct) -> AnyLobby:
        """Once the game's state has changed to this."""
        lesson = self.lesson(lobby)
        return self.at(lobby, lobby.lesson + bool(lesson and lesson.done(lobby.practice, state)), state)

    def _verbs(self, lobby: AnyLobby) -> set[str]:
        lesson = self.lesson(lobby)
        return {verb(Roll), verb(Cancel), *map(verb, lesson.commands if lesson else ())}

    def require(self, lobby: AnyLobby, command: type[Command]) -> None:
        if not lobby.practice or lobby.phase == "over":
            raise Refusal("The game has not begun. End the lobby first.")
        if verb(command) not in self._verbs(lobby):
            raise Refusal("That is no part of this step of the practice. Try it in the real game.")

    def choices(self, lobby: AnyLobby, countdown: Countdown | None) -> list[Choice]:
        verbs = self._verbs(lobby)
        return [each for each in self._game.choices(lobby.practice, countdown) if each.command["do"] in verbs]

    def step(self, lobby: AnyLobby, command: Command, moment: Moment) -> Step[AnyLobby]:
        self.require(lobby, type(command))
        lesson, pretence = self.lesson(lobby), ""
        if isinstance(command, Roll) and lesson and lesson.faces and command.faces != lesson.faces:
            command, pretence = Roll(lesson.faces), "Let's say "
        step = checked(self._game.step(lobby.practice, command, moment))
        return Step(self.after(lobby, step.state), pretence + step.label, step.events, step.countdown, step.private)

    def banner(self, lobby: AnyLobby) -> Banner:
        if lesson := self.lesson(lobby):
            return lesson.cue(lobby.practice) or self._game.banner(lobby.practice)
        return Banner("That is all!", "Now for real", "proud")
