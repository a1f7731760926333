"""A game that is put together from declared rules."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, cast

from bodyparts.gamekit.canvas import Canvas
from bodyparts.gamekit.choices import Choice
from bodyparts.gamekit.commands import Cancel, Command, Note, Roll
from bodyparts.gamekit.game import Game, Payload, Setup, State
from bodyparts.gamekit.offers import Forms
from bodyparts.gamekit.play import Countdown, Moment, Prompt, Step
from bodyparts.gamekit.roster import Roster
from bodyparts.gamekit.rules import Rule, Rules
from bodyparts.gamekit.shown import Station


def _verb(command: Command | type[Command]) -> object:
    return command.__struct_config__.tag


class Rulebook(Game[State, Setup, Payload]):
    """Its commands, owners, steps and choices all come from `rules` and `roster`."""

    # In the order of the menus.
    rules: Sequence[Rules[State]]
    # Without one the players are fixed, and the game has its own `players`.
    roster: Roster[Any, Any] | None = None
    large_type = True

    def __init__(self) -> None:
        if not hasattr(self, "station_type"):
            self.station_type = cast("type[Payload]", Station)
        self._forms = Forms()
        self._by_verb: dict[object, Rule[State, Any]] = {}
        for rule in (rule for rules in self.rules for rule in rules._declared):
            if self._by_verb.setdefault(_verb(rule.command), rule) is not rule:
                raise TypeError(f"{self.name} has two rules for '{_verb(rule.command)}'.")
        sets = list(self.rules)
        if self.roster:
            self.player_counts = self.roster.counts
            sets.append(self.roster.rules)
            # A game's own command takes the place of the roster's.
            for rule in self.roster.rules._declared:
                self._by_verb.setdefault(_verb(rule.command), rule)
        self.commands = tuple(rule.command for rule in self._by_verb.values() if rule.command not in (Roll, Cancel))
        self._offerings = [each for rules in sets for each in rules._offers]
        self._offerings += [each for rules in sets for each in rules._edits]

    def before(self, state: State, command: Command) -> State:
        """The state that a rule is given. Clear here whatever is shown only until the next step."""
        return state

    def players(self, state: State) -> Mapping[str, str]:
        if self.roster is None:
            raise TypeError(f"{self.name} needs a roster, or a players method of its own.")
        return self.roster.names(state)

    def away(self, state: State) -> Mapping[str, str]:
        return self.roster.absent(state) if self.roster else {}

    def prompt(self, state: State) -> Prompt | None:
        return None

    def choices(self, state: State, countdown: Countdown | None) -> Sequence[Choice]:
        offers = (offer for offering in self._offerings for offer in offering(state, countdown))
        return self._forms.choices(offers, partial(self.owner, state))

    def owner(self, state: State, command: Command) -> str | None:
        if isinstance(command, Roll | Cancel):
            prompt = self.prompt(state)
            return prompt.owner if prompt else None
        if isinstance(command, Note):
            raise TypeError("An offer of a Note needs its sender, as `owner`.")
        return self._rule(command).owner(state, command)

    def step(self, state: State, command: Command, moment: Moment) -> Step[State]:
        return self._rule(command).apply(self.before(state, command), command, moment)

    def _rule(self, command: Command) -> Rule[State, Any]:
        if _verb(command) not in self._by_verb:
            raise TypeError(f"{self.name} has no rule for {type(command).__name__}. Declare one with rules.on.")
        return self._by_verb[_verb(command)]

    def draw(self, station: Payload, canvas: Canvas) -> None:
        """The title, the value as large as it will go, and the detail."""
        canvas.write_name((0, 3, 127, 12), station.title)
        if station.value.isascii() and station.value.isdigit() and len(station.value) <= 2:
            canvas.number(128, 17, station.value, 30, align="right")
            canvas.write_name((0, 17, 74, 46), station.detail)
        else:
            canvas.write_name((0, 17, 127, 32), station.value, "large")
            canvas.write_name((0, 38, 127, 47), station.detail)
