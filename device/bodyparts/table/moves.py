"""Works out what a command would do, from where the table stands. Nothing here changes anything."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import replace

from bodyparts.gamekit import Cancel, Command, Countdown, Dice, Event, Moment, Note, Prompt, Refusal, Roll, Step
from bodyparts.table.commands import Correct, Hush, Pause, Redo, Resume, Undo, Viewer, verb
from bodyparts.table.errors import Forbidden, Malformed
from bodyparts.table.journal import UndoWindow
from bodyparts.table.records import Asked, CountdownChange, Entry, Head, SentNote, Write
from bodyparts.table.setups import AnyGame


@dataclass(frozen=True)
class Move:
    write: Write
    state: Struct
    label: str
    events: tuple[Event, ...]
    # Set when the countdown is to be replaced.
    swap: CountdownChange | None = None


@dataclass(frozen=True)
class Position:
    game: AnyGame
    # Its countdown is the live one.
    head: Head
    state: Struct
    undo_window: UndoWindow
    notes: Sequence[SentNote]

    @property
    def revision(self) -> int:
        """The revision that the next move makes."""
        return self.head.revision + 1

    def check_rights(self, viewer: Viewer, command: Command) -> None:
        if isinstance(command, Note):
            if viewer.role != "seat":
                raise Forbidden("Only a player's own seat can send a note.")
        elif viewer.role != "gm":
            owner = self._owner(command)
            if owner is None:
                raise Forbidden("Only the GM can do that.")
            if owner != viewer.player:
                raise Forbidden(f"That is for {self.game.players(self.state).get(owner, 'another player')} to do.")

    def _owner(self, command: Command) -> str | None:
        match command:
            case Roll() | Cancel():
                return self._prompt().owner
            case Hush():
                return self._countdown().player
            case Undo() | Redo() | Correct() | Pause() | Resume():
                return None
        return self.game.owner(self.state, command)

    def _prompt(self) -> Prompt:
        if prompt := self.game.prompt(self.state):
            return prompt
        raise Refusal("No roll is awaited.")

    def _countdown(self) -> Countdown:
        if self.head.countdown:
            return self.head.countdown
        raise Refusal("No countdown is running.")

    def revisits(self, command: Command) -> int | None:
        """The step whose state this command starts from, when that is not the present one."""
        match command:
            case Undo() if self.undo_window.can_undo:
                return self.undo_window.past[1].id
            case Undo() if len(self.undo_window.past) > 1:
                raise Refusal("Undo reaches back to here, and no further.")
            case Undo():
                raise Refusal("There is nothing to undo.")
            case Redo() if self.undo_window.ahead:
                return self.undo_window.ahead.id
            case Redo():
                raise Refusal("There is nothing to redo.")
            case Correct() if (asked := self.undo_window.past[0].asked) and self.undo_window.can_undo:
                return asked.step
            case Correct():
                raise Refusal("Only a roll that was the last step can be corrected. Undo back to it first.")
        return None

    def travel(self, command: Undo | Redo, step: int, state: Struct) -> Move:
        crossed = self.undo_window.past[0] if isinstance(command, Undo) else self.undo_window.ahead
        assert crossed is not None
        countdown = crossed.swap.countdown if crossed.swap else self.head.countdown
        amended = replace(crossed, swap=CountdownChange(self.head.countdown)) if crossed.swap else None
        head = replace(self.head, revision=self.revision, step=step, countdown=countdown)
        label = f"{'Undid' if isinstance(command, Undo) else 'Redid'}: {crossed.label}"
        return Move(Write(head, amended=amended), state, label, (Event(verb(command), mood="curious"),), crossed.swap)

    def note(self, sender: str, note: Note) -> Move:
        players = self.game.players(self.state)
        if sender not in players:
            raise Refusal("Your seat has no character in this game.")
        if note.to == sender or note.to not in players:
            raise Refusal(f"A note goes to one other player: {', '.join(p for p in players if p != sender)}.")
        cost = self.game.note_cost(self.state, sender, len(note.text), self.head.countdown)
        letter = SentNote(self.revision, sender, note.to, cost, note.text)
        write = Write(replace(self.head, revision=self.revision), letter=letter)
        return Move(
            write, self.game.charge(self.state, sender, cost), f"{players[sender]} sent a note", (Event("note"),)
        )

    def play(self, command: Command, state: Struct, dice: Dice, by: Viewer, source: str) -> Move:
        """A new step from `state`, which is the present one unless a roll is being corrected."""
        rolled: list[int] = []

        def recorded(sides: int) -> int:
            rolled.append(dice(sides))
            return rolled[-1]

        moment = Moment(self.head.countdown, recorded)
        asked = None
        match command:
            case Pause() | Resume() | Hush():
                step = self._retime(command)
            case Roll(faces):
                asked = Asked(self._prompt(), self.head.step)
                source = source if faces else "software"
                command = _fitting(faces or [dice(asked.prompt.sides) for _ in range(asked.prompt.count)], asked.prompt)
                step = self.game.step(state, command, moment)
            case Correct(faces):
                asked = self.undo_window.past[0].asked
                assert asked is not None
                step = self.game.step(state, _fitting(faces, asked.prompt), moment)
                step = Step(step.state, f"Corrected: {step.label}", step.events, step.countdown)
            case _:
                if isinstance(command, Cancel):
                    self._prompt()
                step = self.game.step(state, command, moment)
        swap = CountdownChange(step.countdown) if step.countdown or isinstance(command, Hush) else None
        before = swap and CountdownChange(self.head.countdown)
        entry = Entry(
            self.revision, step.label, msgspec.to_builtins(command), str(by), source, tuple(rolled), asked, before
        )
        countdown = swap.countdown if swap else self.head.countdown
        head = replace(self.head, revision=entry.id, step=entry.id, countdown=countdown)
        events = step.events or (Event(verb(command)),)
        return Move(Write(head, entry, Raw(json.encode(step.state))), step.state, step.label, events, swap)

    def _retime(self, command: Pause | Resume | Hush) -> Step[Struct]:
        countdown = self._countdown()
        if isinstance(command, Hush):
            return Step(self.state, "The countdown was ended early", (Event("countdown-end"),))
        running = isinstance(command, Resume)
        if countdown.running == running:
            raise Refusal(f"The countdown is already {'running' if running else 'paused'}.")
        label = f"The countdown was {'resumed' if running else 'paused'}"
        return Step(self.state, label, countdown=replace(countdown, running=running))


def restore(game: AnyGame, step: int, saved: bytes, notes: Sequence[SentNote]) -> Struct:
    """A step's state, with the notes sent since paid for."""
    try:
        state: Struct = json.decode(saved, type=game.state_type)
    except msgspec.ValidationError as error:
        raise Refusal(f"That step was saved by another version of the game: {error}.") from None
    for note in notes:
        if note.id > step:
            state = game.charge(state, note.sender, note.cost)
    return state


def _fitting(faces: Sequence[int], prompt: Prompt) -> Roll:
    if len(faces) != prompt.count or max(faces) > prompt.sides:
        many = f"{prompt.count} faces, each" if prompt.count > 1 else "one face"
        raise Malformed(f"This roll needs {many} from 1 to {prompt.sides}.")
    return Roll(tuple(faces))
