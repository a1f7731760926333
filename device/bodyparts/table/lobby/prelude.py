"""The lobby and the practice as one game, which stands in for the real one on every screen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import (
    CHEST,
    Banner,
    Canvas,
    Choice,
    Command,
    Countdown,
    Dice,
    Event,
    Guest,
    Moment,
    Note,
    Offer,
    Offers,
    Prompt,
    Refusal,
    Rulebook,
    Rules,
    Station,
    Step,
    shorten,
)
from bodyparts.gamekit.first_evening import draw_tip
from bodyparts.gamekit.offers import Forms
from bodyparts.table.commands import verb
from bodyparts.table.lobby.practice import Practice
from bodyparts.table.lobby.seats import AnyLobby, Seats
from bodyparts.table.lobby.state import STATIONS, Lobby, MoveOn, Place, PlayNow, Poster
from bodyparts.table.setups import AnyGame, software_dice

# In bytes, so that a place stays within what a display takes.
_LONGEST_WORDS = 120


class Prelude(Rulebook[AnyLobby, Any, Station]):
    def __init__(self, game: AnyGame, table: Struct) -> None:
        """`table` is the setup that the lobby was opened on. Its house rules are kept."""
        assert game.first_evening
        self.game, self.table, self.evening = game, table, game.first_evening
        self.name, self.title, self.credit, self.pages = game.name, game.title, game.credit, game.pages
        self.adventures, self.large_type, self.setup_type = game.adventures, game.large_type, game.setup_type
        generic: Any = Lobby
        self.state_type = generic[type(self.evening.wishes), game.state_type]
        self.seats = Seats(self.evening, game.player_counts[-1])
        self.practice = Practice(game, self.evening.lessons)
        self._moving = Forms()
        moving = Rules[AnyLobby]()
        moving.on(MoveOn, by=lambda _, command: command.player)(self._move_on)
        moving.on(PlayNow, by=lambda _, command: command.player)(self._play_now)
        games_own: Any = self.evening.rules
        self.rules = (self.seats.rules, moving, *games_own)
        super().__init__()
        self._wishing = {verb(rule.command) for rules in self.evening.rules for rule in rules._declared}
        self._own = {verb(command) for command in self.commands}
        self.commands = (*self.commands, *(each for each in game.commands if verb(each) not in self._own))

    def ready_made(self, players: int | None = None) -> Struct:
        return self.table

    def start(self, setup: Struct, dice: Dice) -> AnyLobby:
        if not self.evening.has_own_players(setup):
            return Lobby()
        names = self.game.players(self.game.start(setup, dice))
        return Lobby(guests={seat: Guest(name, self.evening.wishes) for seat, name in names.items()}, fixed=True)

    def setup_of(self, state: AnyLobby) -> Struct:
        """The table that would begin now."""
        if not state.guests:
            return self.table
        guests = list(self._company(state).guests.values())
        setup: Struct = self._renamed(guests) if state.fixed else self.evening.setup(guests, self.table)
        return setup

    def _renamed(self, guests: Sequence[Guest[Any]]) -> Any:
        state = self.game.start(self.table, software_dice(0))
        changed = self._with_names(state, guests)
        return self.table if changed == state else self.game.setup_of(changed)

    def _with_names(self, state: Struct, guests: Sequence[Guest[Any]]) -> Struct:
        if isinstance(self.game, Rulebook) and self.game.roster:
            for seat, guest in zip(self.game.players(state), guests, strict=True):
                state = self.game.roster.renamed(state, seat, guest.name)
        return state

    def _company(self, lobby: AnyLobby) -> AnyLobby:
        """With the seats as the game will have them, and a stand-in for each player that it is short of."""
        while len(lobby.guests) < self.game.player_counts[0]:
            seat = self.seats.empty(lobby.at("gathering"))[0]
            lobby = lobby.with_guest(seat, Guest(lobby.stand_in(seat), self.evening.wishes))
        return lobby.closed_up()

    def _shown(self, lobby: AnyLobby) -> Struct:
        """Before the practice it is the game as it would begin, so a wish that the game refuses is never taken."""
        state: Struct = lobby.practice or self.game.start(self.setup_of(lobby), software_dice(0))
        return state

    def _practising(self, lobby: AnyLobby, lesson: int) -> AnyLobby:
        lobby = self._company(lobby)
        state = self.game.start(self.evening.practice_setup(self.setup_of(lobby)), software_dice(0))
        return self.practice.at(lobby, lesson, self._with_names(state, list(lobby.guests.values())))

    def _move_on(self, lobby: AnyLobby, command: MoveOn) -> Step[AnyLobby]:
        if command.page != lobby.page:
            raise Refusal("The table has already moved on.")
        if not lobby.guests:
            raise Refusal("Nobody is in yet.")
        question = None if lobby.fixed else self.evening.question(lobby)
        if lobby.phase == "gathering" and question:
            return Step(lobby.at("deciding"), "Everyone is in", _ONWARD)
        if lobby.phase in ("gathering", "deciding"):
            return Step(lobby.at("rules"), "How to play", _ONWARD)
        if lobby.phase == "rules" and self.practice.lessons:
            return Step(self._practising(lobby, 0), "A practice. Nothing counts!", _ONWARD)
        if lobby.phase == "practice":
            return Step(self._practising(lobby, lobby.lesson + 1), "On to the next step", _ONWARD)
        return self._play_now(lobby, PlayNow())

    def _play_now(self, lobby: AnyLobby, _: PlayNow) -> Step[AnyLobby]:
        company = self._company(lobby) if lobby.guests else lobby
        return Step(company.at("over"), "The game begins", (Event("lobby-end", mood="happy"),))

    def _ways_on(self, lobby: AnyLobby, others: Sequence[Choice], countdown: Countdown | None) -> Offers:
        """For the chest, where the game has left a gesture free, and for each phone."""
        used = {choice.gesture for choice in others if CHEST in choice.stations}
        # A chord that is made slowly begins as a hold on the chest.
        can_hold = not (countdown or "hold" in used or any(choice.gesture == "chord" for choice in others))
        label, hint = _ONWARD_WORDS.get(lobby.phase, _BEGIN)
        if lobby.phase == "rules" and not self.practice.lessons:
            label, hint = _BEGIN
        for player in (None, *lobby.guests):
            if lobby.guests or lobby.phase == "over":
                offer = Offer(label, MoveOn(lobby.page, player), tone="plain" if lobby.phase == "practice" else "good")
                yield offer if player or "tap" in used else offer.but(gesture="tap", stations=[CHEST], hint=hint)
            if (label, hint) != _BEGIN:
                # One of many phones is easily brushed, and this cannot be undone.
                warning = "The game begins for everyone, with those who are in." if player else ""
                offer = Offer("Skip to the game", PlayNow(player), warning=warning)
                yield offer if player or not can_hold else offer.but(gesture="hold", stations=[CHEST], hint="end")

    def choices(self, state: AnyLobby, countdown: Countdown | None) -> Sequence[Choice]:
        choices = [each for each in super().choices(state, countdown) if self._is_open(state, each.command["do"])]
        if state.practice and state.phase != "over":
            choices += self.practice.choices(state, countdown)
        ways_on = self._ways_on(state, choices, countdown)
        return [*self._moving.choices(ways_on, lambda command: self.owner(state, command)), *choices]

    def _is_open(self, lobby: AnyLobby, name: str) -> bool:
        return name not in self._wishing or not (lobby.fixed or lobby.practice or lobby.phase == "over")

    def owner(self, state: AnyLobby, command: Command) -> str | None:
        if verb(command) in self._own:
            return super().owner(state, command)
        self.practice.require(state, type(command))
        return self.game.owner(state.practice, command)

    def step(self, state: AnyLobby, command: Command, moment: Moment) -> Step[AnyLobby]:
        if verb(command) not in self._own:
            return self.practice.step(state, command, moment)
        if not self._is_open(state, verb(command)):
            raise Refusal("The characters are settled. Once the game has begun, the GM can change them.")
        step = super().step(state, command, moment)
        lobby = step.state
        if not (state.practice and lobby.practice) or lobby.guests == state.guests or lobby.phase == "over":
            return step
        if len(lobby.guests) > len(state.guests):
            # A latecomer: the lesson starts again with them in it.
            return replace(step, state=self._practising(lobby, lobby.lesson))
        named = self._with_names(lobby.practice, list(lobby.guests.values()))
        return replace(step, state=replace(lobby, practice=named))

    def note_cost(self, state: AnyLobby, sender: str, length: int, countdown: Countdown | None) -> int:
        self.practice.require(state, Note)
        return self.game.note_cost(state.practice, sender, length, countdown)

    def charge(self, state: AnyLobby, sender: str, cost: int) -> AnyLobby:
        if state.phase != "practice":
            return state
        return self.practice.after(state, self.game.charge(state.practice, sender, cost))

    def players(self, state: AnyLobby) -> Mapping[str, str]:
        return self.seats.names(state)

    def prompt(self, state: AnyLobby) -> Prompt | None:
        return self.game.prompt(state.practice) if state.practice and state.phase != "over" else None

    def view(self, state: AnyLobby) -> Struct | Mapping[str, object]:
        return self.game.view(self._shown(state))

    def view_for(self, state: AnyLobby, viewer: str) -> Struct | Mapping[str, object]:
        return self.game.view_for(state.practice, viewer) if state.practice else self.view(state)

    def countdown_name(self, state: AnyLobby, countdown: Countdown) -> str:
        return self.game.countdown_name(self._shown(state), countdown)

    def stations(self, state: AnyLobby) -> Sequence[Station]:
        if state.phase == "rules":
            return list(self._posters())
        if state.practice or state.fixed:
            return self.game.stations(self._shown(state))
        return [_as_place(self.evening.place(state, n)) for n in STATIONS]

    def _posters(self) -> Iterator[Poster]:
        for n, tip in zip(STATIONS, self.evening.how_to_play, strict=False):
            yield Poster(n=n, title=tip.title, value="", detail=tip.gist, excuse="Tap the heart")

    def draw(self, station: Station, canvas: Canvas) -> None:
        if isinstance(station, Poster):
            draw_tip(canvas, station.title, station.detail)
        else:
            (self.evening if isinstance(station, Place) else self.game).draw(station, canvas)

    def banner(self, state: AnyLobby) -> Banner:
        if state.phase == "rules":
            return Banner(self.evening.how_to_play[0].gist, mood="talking")
        if state.phase in ("practice", "practised"):
            return self.practice.banner(state)
        question = self.evening.question(state) if state.deciding else None
        return question or Banner("Who is playing?", f"{len(state.guests) or 'Nobody'} in so far", "happy")


def _as_place(station: Station) -> Place:
    title, value, detail = (shorten(each, _LONGEST_WORDS) for each in (station.title, station.value, station.detail))
    return Place(n=station.n, title=title, value=value, detail=detail, light=station.light, excuse=station.excuse)


_ONWARD = (Event("move-on", mood="curious"),)
_BEGIN = "Begin the game", "begin"
# The label and the hint of the way on from each phase.
_ONWARD_WORDS = {
    "gathering": ("Everyone is in", "next"),
    "deciding": ("That will do", "next"),
    "rules": ("Practise first", "try it"),
    "practice": ("Skip this step", "next"),
}
