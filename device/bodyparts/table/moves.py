"""Works out what a command would do, from where the table stands. Nothing here changes anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bodyparts.gamekit import (
    ANY_PLAYER,
    GM,
    Cancel,
    Command,
    Countdown,
    Dice,
    Event,
    Moment,
    Note,
    Prompt,
    Refusal,
    Roll,
    Step,
    words,
)
from bodyparts.table.commands import Correct, Hush, Pause, Redo, Resume, Undo, Viewer, verb
from bodyparts.table.correction import Correction, LastRoll, last_roll
from bodyparts.table.desk.commands import Keeping, Telling, Whisper
from bodyparts.table.desk.papers import Papers, keep
from bodyparts.table.desk.staging import THE_GM, Staged, Staging, prompt_for
from bodyparts.table.errors import Forbidden, Malformed
from bodyparts.table.journal import UndoWindow
from bodyparts.table.mistakes import checked, encoded
from bodyparts.table.people import charged, fits, lineup_at, matched, names_in
from bodyparts.table.recap.recording import Side, beat_of
from bodyparts.table.records import Asked, CountdownChange, Entry, Head, Loaded, SentNote, Write
from bodyparts.table.setups import AnyGame
from bodyparts.table.states import with_version

# "opened" is another game or save, and "admitted" a seat that has moved to another phone.
# "note" is anything private: also a whisper, or a change on the GM's desk.
ChangeKind = Literal["step", "roll", "correct", "undo", "redo", "note", "time-up", "opened", "admitted"]


@dataclass(frozen=True)
class Move:
    kind: ChangeKind
    write: Write
    state: Struct
    label: str
    events: tuple[Event, ...]
    # Set when the countdown is to be replaced.
    countdown_change: CountdownChange | None = None
    # It makes or takes back a roll, so any prompt after it is a new one.
    crosses_roll: bool = False
    # Set when the GM's desk or the adventure changes.
    papers: Papers | None = None


@dataclass(frozen=True)
class Position:
    game: AnyGame
    # Its countdown is the live one.
    head: Head
    state: Struct
    undo_window: UndoWindow
    notes: Sequence[SentNote]
    papers: Papers

    @cached_property
    def staging(self) -> Staging:
        return Staging(self.head.stage, self.papers, self.head.people, names_in(self.game, self.state))

    @property
    def revision(self) -> int:
        """The revision that the next move makes."""
        return self.head.revision + 1

    def check_rights(self, viewer: Viewer, command: Command) -> None:
        if isinstance(command, Note):
            if viewer.role != "seat":
                raise Forbidden("Only a player's own seat can send a note.")
            return
        if viewer.role == "gm":
            if self.is_for_seats_alone(command):
                raise Forbidden("Only a player's own seat can do that.")
            return
        owner, players = self._owner(command), self.game.players(self.state)
        if owner is None:
            raise Forbidden("Only the GM can do that.")
        if owner == ANY_PLAYER:
            if viewer.player not in players:
                raise Forbidden("Only a player who is in the game can do that.")
        elif owner != viewer.player:
            raise Forbidden(f"That is for {players.get(owner, 'another player')} to do.")

    def is_for_seats_alone(self, command: Command) -> bool:
        try:
            return isinstance(command, Note) or self._owner(command) == ANY_PLAYER
        except Exception:
            # The first release never asked who owns a command of the GM's, so a game need not have an answer.
            return False

    def _owner(self, command: Command) -> str | None:
        match command:
            case Roll() | Cancel():
                return self._prompt().owner
            case Hush():
                return self._countdown().player
        return self.game.owner(self.state, command) if self._is_the_games(command) else None

    def _is_the_games(self, command: Command) -> bool:
        return type(command) in self.game.commands

    def _prompt(self) -> Prompt:
        if dice := self.head.stage.dice:
            return prompt_for(dice, self.head.people)
        if prompt := self.game.prompt(self.state):
            return prompt
        raise Refusal("No roll is awaited.")

    def _countdown(self) -> Countdown:
        if self.head.countdown:
            return self.head.countdown
        raise Refusal("No countdown is running.")

    def _last_roll(self) -> LastRoll:
        if roll := last_roll(self.undo_window, self.head.people):
            return roll
        raise Refusal("There is no recent roll to correct. Undo until the roll is the last step.")

    def earlier_step(self, command: Command) -> int | None:
        """The step whose stored state this command starts from, when that is not the present state."""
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
            case Correct() if not self._last_roll().free:
                return self._last_roll().asked.step
        return None

    def move(self, command: Command, start: Struct, dice: Dice, by: Viewer, source: str) -> Move:
        """`start` is the state of `earlier_step`, or else the present one."""
        match command:
            case Undo() | Redo():
                return self._undo_or_redo(command, start)
            case Note():
                return self._note(str(by.player), command)
            case Whisper():
                return self._whisper(command)
        if isinstance(command, Keeping):
            return self._keep(command)
        return self._new_step(command, start, dice, by, source)

    def admission(self, seat: str, *, by_gm: bool) -> Move:
        """A line in the story that is no step, so that the GM cannot undo it."""
        name = names_in(self.game, self.state)[seat]
        moved = f"The GM moved the seat of {name}, with its notes, to another phone"
        label = moved if by_gm else f"A phone took the seat of {name}"
        line = SentNote(self.revision, seat, seat, 0, announcement=label)
        write = Write(replace(self.head, revision=self.revision), note=line)
        return Move("admitted", write, self.state, label, (Event("admit"),))

    def _people_in(self, state: Struct, earlier: Mapping[str, str] | None = None) -> dict[str, str]:
        before, after = names_in(self.game, self.state), names_in(self.game, state)
        return matched(self.head.people, before, after, self.revision, earlier)

    def _undo_or_redo(self, command: Undo | Redo, state: Struct) -> Move:
        undo, step = isinstance(command, Undo), self.earlier_step(command)
        crossed = self.undo_window.past[0] if undo else self.undo_window.ahead
        assert crossed is not None and step is not None
        people = crossed.people
        if not (people and fits(people, names_in(self.game, state))):
            people = self._people_in(state, lineup_at(self.head, step).people)
        amended = replace(
            crossed,
            countdown_change=crossed.countdown_change and CountdownChange(self.head.countdown),
            people=self.head.people if people != self.head.people else None,
            stage=crossed.stage and self.head.stage,
        )
        countdown = crossed.countdown_change.countdown if crossed.countdown_change else self.head.countdown
        head = replace(self.head, revision=self.revision, step=step, countdown=countdown, people=people)
        head = replace(head, stage=crossed.stage or head.stage)
        return Move(
            "undo" if undo else "redo",
            Write(head, amended=amended if amended != crossed else None),
            charged(self.game, state, people, [note for note in self.notes if note.id > step]),
            f"{'Undid' if undo else 'Redid'}: {crossed.label}",
            (Event(verb(command), mood="curious"),),
            crossed.countdown_change,
            crosses_roll=crossed.asked is not None or head.stage.dice != self.head.stage.dice,
        )

    def _note(self, sender: str, note: Note) -> Move:
        players, people = self.game.players(self.state), self.head.people
        if sender not in players:
            raise Refusal("Your seat has no character in this game.")
        if note.to == sender or note.to not in players:
            raise Refusal(f"A note goes to one other player: {', '.join(p for p in players if p != sender)}.")
        cost = self.game.note_cost(self.state, sender, len(words.characters(note.text)), self.head.countdown)
        parties = people[sender], people[note.to], players[sender], players[note.to]
        sent = SentNote(self.revision, sender, note.to, cost, note.text, *parties)
        write = Write(replace(self.head, revision=self.revision), note=sent)
        state = self.game.charge(self.state, sender, cost)
        return Move("note", write, state, f"{players[sender]} sent a note", (Event("note"),))

    def _whisper(self, whisper: Whisper) -> Move:
        names = self.staging.names
        if whisper.to not in names:
            raise Refusal(f"A whisper goes to one player: {', '.join(names)}.")
        parties = GM, self.head.people[whisper.to], THE_GM, names[whisper.to]
        sent = SentNote(self.revision, GM, whisper.to, 0, whisper.text, *parties)
        return Move("note", Write(replace(self.head, revision=self.revision), note=sent), self.state, "", ())

    def _keep(self, command: Keeping) -> Move:
        kept = keep(self.papers, command, self.game, self.revision)
        papers, news = kept.papers, kept.news
        write = Write(
            replace(self.head, revision=self.revision),
            note=SentNote(self.revision, "", "", 0, announcement=news) if news else None,
            desk=papers.desk,
            loaded=None if papers.adventure is self.papers.adventure else Loaded(papers.adventure),
        )
        events = (Event(verb(command), mood="curious"),) if news else ()
        return Move("step" if news else "note", write, self.state, news, events, papers=papers)

    def _staged(self, command: Command) -> Staged | None:
        """What the command does, if it is the desk's business and none of the game's. A roll has its faces."""
        dice = self.head.stage.dice
        match command:
            case Roll(faces) if dice:
                return self.staging.roll(dice, faces)
            case Cancel() if dice:
                return self.staging.withdraw(dice)
            case Correct(faces) if free := (roll := self._last_roll()).free:
                return self.staging.correct(free, _fitting(faces, roll.asked.prompt).faces)
        return self.staging.tell(command) if isinstance(command, Telling) else None

    def _new_step(self, command: Command, state: Struct, dice: Dice, by: Viewer, source: str) -> Move:
        rolled: list[int] = []

        def recorded(sides: int) -> int:
            rolled.append(dice(sides))
            return rolled[-1]

        moment = Moment(self.head.countdown, recorded, by.player or GM)
        kind: ChangeKind = "step"
        asked, earlier, crosses_roll, corrected = None, None, False, None
        if isinstance(command, Roll):
            kind, prompt, source = "roll", self._prompt(), source if command.faces else "software"
            command = _fitting(command.faces or [dice(prompt.sides) for _ in range(prompt.count)], prompt)
        staged = self._staged(command)
        stage = staged.stage if staged else self.head.stage
        match command:
            case _ if staged:
                kind = "correct" if isinstance(command, Correct) else kind
                step, crosses_roll = Step(state, staged.label, (staged.event,)), stage.dice != self.head.stage.dice
            case Pause() | Resume() | Hush():
                step = self._retime(command)
            case Roll():
                asked, crosses_roll = Asked(self._prompt(), self.head.step), True
                step = checked(self.game.step(state, command, moment))
            case Correct(faces):
                roll = self._last_roll()
                correction = Correction(self.game, roll, self.head.people, self.notes)
                kind, asked, earlier, crosses_roll = "correct", roll.asked, correction.people, not roll.later
                step = correction.step(state, _fitting(faces, asked.prompt), moment)
                corrected = correction.roll
            case _:
                if isinstance(command, Cancel):
                    self._prompt()
                step = checked(self.game.step(state, command, moment))
        countdown_change = CountdownChange(step.countdown) if step.countdown or isinstance(command, Hush) else None
        people = self._people_in(step.state, earlier)
        beat = None
        if not (staged or isinstance(command, Pause | Resume | Hush)):
            played, around = corrected or (command, None)
            beat = beat_of(self.game, Side(self.state, self.head.people), played, Side(step.state, people), around)
        entry = Entry(
            self.revision,
            step.label,
            msgspec.to_builtins(command),
            str(by),
            source,
            tuple(rolled),
            asked,
            countdown_change=countdown_change and CountdownChange(self.head.countdown),
            people=self.head.people if people != self.head.people else None,
            during=self.head.countdown,
            private=_by_person(step.private, {**self.head.people, **people, GM: GM}),
            told=staged.told if staged else None,
            mood=step.events[-1].mood if step.events else "calm",
            stage=self.head.stage if stage != self.head.stage else None,
            beat=beat,
        )
        countdown = countdown_change.countdown if countdown_change else self.head.countdown
        head = replace(self.head, revision=entry.id, step=entry.id, countdown=countdown, people=people, stage=stage)
        write = Write(head, entry, Raw(with_version(self.game, encoded(step.state, "its state"))))
        # The verb alone could give a secret away: "kill" or "protect".
        events = tuple(step.events) or (Event("step" if step.private else verb(command)),)
        return Move(kind, write, step.state, step.label, events, countdown_change, crosses_roll)

    def _retime(self, command: Pause | Resume | Hush) -> Step[Struct]:
        countdown = self._countdown()
        if isinstance(command, Hush):
            return Step(self.state, "The countdown was ended early", (Event("countdown-end"),))
        running = isinstance(command, Resume)
        if countdown.running == running:
            raise Refusal(f"The countdown is already {'running' if running else 'paused'}.")
        label = f"The countdown was {'resumed' if running else 'paused'}"
        return Step(self.state, label, countdown=replace(countdown, running=running))


def _by_person(private: Mapping[str, str] | None, people: Mapping[str, str]) -> dict[str, str] | None:
    return {people[viewer]: text for viewer, text in (private or {}).items() if viewer in people} or None


def _fitting(faces: Sequence[int], prompt: Prompt) -> Roll:
    if len(faces) != prompt.count or max(faces) > prompt.sides:
        many = f"{prompt.count} faces, each" if prompt.count > 1 else "one face"
        raise Malformed(f"This roll needs {many} from 1 to {prompt.sides}.")
    return Roll(tuple(faces))
