"""Gives the last roll other faces, and replays the steps since on top of the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import GM, Cancel, Moment, Refusal, Roll, Step
from bodyparts.table.commands import Hush, Pause, Resume, by_verb, known_commands
from bodyparts.table.desk.staging import prompt_for
from bodyparts.table.fingerprints import offered_as
from bodyparts.table.journal import UndoWindow
from bodyparts.table.mistakes import checked
from bodyparts.table.people import charged
from bodyparts.table.records import Asked, Entry, FreeRoll, SentNote
from bodyparts.table.setups import AnyGame

# These move only the countdown, which a correction leaves as it is.
_RETIMING = by_verb((Pause, Resume, Hush))


@dataclass(frozen=True)
class LastRoll:
    # The roll, or its latest correction.
    entry: Entry
    asked: Asked
    # Every step after the one that asked for it, oldest first. The first is the roll as it was made.
    since: Sequence[Entry]
    # Set if the GM asked for it. Nothing then has to be replayed.
    free: FreeRoll | None = None

    @property
    def later(self) -> list[Entry]:
        """The steps that a correction has to replay."""
        games = (entry for entry in self.since if not (entry.asked or entry.told))
        return [entry for entry in games if entry.command.get("do") not in _RETIMING]


def _free_roll(entry: Entry) -> FreeRoll | None:
    return entry.told if isinstance(entry.told, FreeRoll) and entry.told.faces else None


def last_roll(window: UndoWindow, people: Mapping[str, str]) -> LastRoll | None:
    """None if there has been no roll as far back as a view's story goes."""
    entry = next((each for each in window.past if each.asked or _free_roll(each)), None)
    if entry and (free := _free_roll(entry)):
        return LastRoll(entry, Asked(prompt_for(free.dice, people), entry.id), (), free)
    if not (entry and entry.asked and window.can_undo and window.past[-1].id <= entry.asked.step < entry.id):
        return None
    return LastRoll(entry, entry.asked, [each for each in reversed(window.past) if each.id > entry.asked.step])


class Correction:
    """Plays the old faces and the new side by side, and requires each later step to come out the same in both."""

    def __init__(self, game: AnyGame, roll: LastRoll, people: Mapping[str, str], notes: Sequence[SentNote]) -> None:
        self._game = game
        self._roll = roll
        self._notes = [note for note in notes if note.id > roll.asked.step]
        self._people_now = people
        self._people_before: dict[int, Mapping[str, str]] = {}
        for entry in reversed(roll.since):
            people = self._people_before[entry.id] = entry.people or people
        # Those who sat at the table when the dice fell.
        self.people = people
        # Once `step` has run: the new roll, and the states just before and after it.
        self.roll: tuple[Roll, tuple[Struct, Struct]] | None = None

    def step(self, state: Struct, faces: Roll, moment: Moment) -> Step[Struct]:
        """`state` is the stored one that asked for the roll."""
        game, roll = self._game, self._roll
        state = self._paid(state, roll.asked.step, roll.since[0])
        step = checked(game.step(state, faces, replace(moment, sender=roll.since[0].by or GM)))
        new, paid_to = step.state, roll.since[0].id
        self.roll = faces, (state, new)
        if roll.later:
            as_rolled = replace(roll.since[0], command={**roll.entry.command, "do": "roll"}, dice=roll.entry.dice)
            old = self._replay(state, as_rolled).state
        for entry in roll.later:
            old, new, paid_to = self._paid(old, paid_to, entry), self._paid(new, paid_to, entry), entry.id
            old, new = self._replay_both(old, new, entry)
        private = step.private and {viewer: f"Corrected: {words}" for viewer, words in step.private.items()}
        return Step(self._paid(new, paid_to, None), f"Corrected: {step.label}", step.events, step.countdown, private)

    def _paid(self, state: Struct, after: int, before: Entry | None) -> Struct:
        """With the notes between two steps paid for. Order matters, since a step may refill a card."""
        notes = [note for note in self._notes if after < note.id and (not before or note.id < before.id)]
        return charged(self._game, state, self._people_before[before.id] if before else self._people_now, notes)

    def _replay_both(self, old: Struct, new: Struct, entry: Entry) -> tuple[Struct, Struct]:
        was, now = self._replay(old, entry), self._replay(new, entry)
        if was.label != now.label:
            raise _in_the_way(entry, f"would become '{now.label}'")
        if was.private != now.private or self._terms(old, entry) != self._terms(new, entry):
            raise _in_the_way(entry, "would not be the choice that was made")
        return was.state, now.state

    def _terms(self, state: Struct, entry: Entry) -> set[object]:
        choices = offered_as(self._game.choices(state, entry.during), entry.command)
        return {(choice.owner, choice.label, choice.cost, choice.warning) for choice in choices}

    def _replay(self, state: Struct, entry: Entry) -> Step[Struct]:
        faces = list(entry.dice)

        def dice(sides: int) -> int:
            if not faces or faces[0] > sides:
                raise Refusal("It would need other dice.")
            return faces.pop(0)

        try:
            command = msgspec.convert(entry.command, known_commands(self._game.commands)[entry.command["do"]])
        except (KeyError, msgspec.ValidationError):
            raise _in_the_way(entry, "cannot be played again") from None
        try:
            if isinstance(command, Cancel) and not self._game.prompt(state):
                raise Refusal("No roll would be awaited.")
            return checked(self._game.step(state, command, Moment(entry.during, dice, entry.by or GM)))
        except Refusal as refusal:
            raise _in_the_way(entry, f"would no longer apply ({str(refusal).rstrip('.')})") from None


def _in_the_way(entry: Entry, why: str) -> Refusal:
    return Refusal(f"With those faces the later step '{entry.label}' {why}. Undo until the roll is the last step.")
