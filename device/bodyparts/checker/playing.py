"""Random play on a game's bare rules: mostly what it offers, and now and then what it does not."""

from contextlib import suppress
from random import Random
from typing import Any

from msgspec import Struct, to_builtins
from msgspec import inspect as kinds

from bodyparts.checker import guesses
from bodyparts.checker.declaration import RESERVED_VERBS
from bodyparts.checker.states import Fault, check_drawing, check_state, check_step, check_table_file, require
from bodyparts.gamekit import ANY_PLAYER, GM, Cancel, Choice, Command, Countdown, Moment, Refusal, Roll, Step
from bodyparts.table.commands import by_verb, decode
from bodyparts.table.errors import Malformed
from bodyparts.table.setups import AnyGame, parse_setup
from bodyparts.table.validate import describe

Request = dict[str, Any]


class RandomGame:
    """One game from its start. Any method raises `Fault`, or whatever the game itself raised, at the first mistake."""

    def __init__(self, game: AnyGame, luck: Random) -> None:
        self.game = game
        self._luck = luck
        self._known = {name: each for name, each in by_verb(game.commands).items() if name not in RESERVED_VERBS}
        self._known |= by_verb([Roll, Cancel])
        # Every command that was applied, and last the one that is being tried.
        self.sent: list[Request] = []
        self.refused = 0
        self._countdown: Countdown | None = None
        # Each verb's commands as they were once offered, to send again when they no longer are.
        self._stale: dict[str, list[Choice]] = {}

    def start(self) -> None:
        self._arrive(self.game.start(self._setup(), self._dice))

    @property
    def over(self) -> bool:
        return not self._offered and not self._prompt

    def move(self) -> None:
        luck = self._luck
        if self._prompt and (not self._offered or luck.random() < 0.5):
            self._play({"do": "roll", "faces": [self._dice(self._prompt.sides) for _ in range(self._prompt.count)]})
        elif luck.random() < 0.25:
            self._try(self._stray(), luck.choice(list(self.game.players(self.state))))
        else:
            # Each kind of command is as likely as another, and the players' come up as often as the GM's.
            players = [name for name, choices in self._offered.items() if choices[0].owner]
            choice = luck.choice(self._offered[luck.choice(luck.choice([players, []]) or list(self._offered))])
            if choice.fields:
                self._try(guesses.filled(choice, luck), choice.owner or GM)
            else:
                self._play(choice.command, choice.owner or GM)

    def finish(self) -> None:
        check_table_file(self.game, self.state)

    def _dice(self, sides: int) -> int:
        return self._luck.randint(1, sides)

    def _setup(self) -> Struct:
        """A ready-made table, with some of its options and house rules changed if it will take that."""
        game, luck = self.game, self._luck
        ready: Struct = game.ready_made(luck.choice(game.player_counts))
        data, shape = to_builtins(ready), kinds.type_info(game.setup_type)
        assert isinstance(shape, kinds.StructType)
        for section in shape.fields:
            changes = guesses.any_value(section.type, luck, [guesses.ODD_WORDS])
            if section.name in ("options", "house") and isinstance(data.get(section.name), dict):
                data[section.name] |= {k: v for k, v in changes.items() if v is not None and luck.random() < 0.3}
        with suppress(Refusal):
            return parse_setup({game.name: game}, data, game.name)[1]
        return ready

    def _arrive(self, state: Struct) -> None:
        self.state = state
        check_state(self.game, state)
        self._prompt = self.game.prompt(state)
        choices = [each for each in self.game.choices(state, self._countdown) if each.command["do"] != "note"]
        self._offered: dict[str, list[Choice]] = {}
        for choice in choices:
            self._offered.setdefault(choice.command["do"], []).append(choice)
        self._stale |= self._offered
        for alike in self._offered.values():
            self._check_offer(self._luck.choice(alike))
        shown = [*self.game.stations(state), *(choice.picture for choice in choices if choice.picture)]
        for station in self._luck.sample(shown, min(2, len(shown))):
            check_drawing(self.game, station, self._luck.choice([0, 0.3, 99]))

    def _check_offer(self, choice: Choice) -> None:
        if len(choice.fields) == 1 and choice.fields[0].type == "option":
            [field] = choice.fields
            require(field.options, f"'{choice.label}' is offered with nothing to pick.")
            choice = choice.answered(field.name, self._luck.choice(field.options).value)
        if (request := guesses.untouched(choice)) is None:
            return
        require(request["do"] in self._known, f"'{choice.label}' is offered, but the game has no such command.")
        require(self._prompt or request["do"] != "cancel", f"'{choice.label}' is offered with no roll to cancel.")
        self.sent.append(request)
        try:
            command = decode(request, self._known)[0]
            if not isinstance(command, Roll | Cancel):
                owner = self.game.owner(self.state, command)
                fits = choice.owner is not None if owner == ANY_PLAYER else owner == choice.owner
                require(fits, f"'{choice.label}' is offered to {choice.owner or GM}, but is {owner or GM}'s to send.")
            self._step(command, choice.owner or GM)
        except Refusal as refusal:
            raise Fault(f"'{choice.label}' is offered, and then refused: {refusal}") from None
        self.sent.pop()

    def _stray(self) -> Request:
        luck, name = self._luck, self._luck.choice([each for each in self._known if each != "roll"])
        words = [guesses.ODD_WORDS, list(self.game.players(self.state)), [*guesses.words_in(to_builtins(self.state))]]
        request: Request = guesses.any_value(describe(self._known[name]), luck, words)
        earlier = guesses.filled(luck.choice(self._stale[name]), luck) if name in self._stale else {}
        return request | {key: value for key, value in earlier.items() if luck.random() < 0.7} | {"do": name}

    def _step(self, command: Command, sender: str) -> Step[Struct]:
        return check_step(self.game, self.game.step(self.state, command, Moment(self._countdown, self._dice, sender)))

    def _play(self, request: Request, sender: str = GM) -> None:
        """Send what has to be accepted."""
        if refusal := self._try(request, sender):
            self.sent.append(request)
            raise Fault(f"What was offered was then refused: {refusal}")

    def _try(self, request: Request, sender: str) -> Refusal | None:
        self.sent.append(request)
        try:
            command = decode(request, self._known)[0]
            if isinstance(command, Cancel) and not self._prompt:
                raise Malformed("No roll is awaited.")
            if not isinstance(command, Roll | Cancel):
                self.game.owner(self.state, command)
            step = self._step(command, sender)
        except Refusal as refusal:
            self.sent.pop()
            self.refused += 1
            return refusal
        self._countdown = step.countdown or (self._countdown if self._luck.random() < 0.7 else None)
        self._arrive(step.state)
        return None
