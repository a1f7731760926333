"""A first evening of Body Parts: its rules in brief, with the lobby and the practice."""

from collections.abc import Iterator, Sequence

from bodyparts.gamekit import Banner, Canvas, FirstEvening, Guest, Station, Tip
from bodyparts.games.aliens import lobby, practice
from bodyparts.games.aliens.lobby import Lobby, Wishes
from bodyparts.games.aliens.setup import Setup, ready_made
from bodyparts.games.aliens.state import State

HOW_TO_PLAY = (
    Tip(
        "Speak with care",
        "What you say, the robot says!",
        "You are small aliens in one robot, passing for a human until you can get home. "
        "Whatever you say aloud, the robot says aloud.",
    ),
    Tip(
        "Use your power",
        "Roll your target or more",
        "Tap your part and roll a die. Your target or more works. It starts at 3, and a 6 eases it by 1.",
    ),
    Tip(
        "Force a miss",
        "It works, but the target rises",
        "Let a miss fail, or force it to work. Forcing raises your target by as much as you fell short.",
    ),
    Tip(
        "Past 6 burns out",
        "Unless friends take the extra",
        "A target past 6 shuts your power down for the day, unless friends take the extra points onto their own.",
    ),
    Tip(
        "Pass notes",
        "Each costs a bit of your card",
        "To tell one friend something, spend a piece of your note card. You get a new card each morning.",
    ),
    Tip(
        "Burn your card",
        "to speak to all. Nobody answers",
        "Burn the rest of your card to speak to everyone as yourself, for a short while. Nobody may answer.",
    ),
)

TIPS = {
    "missed": HOW_TO_PLAY[2],
    "overload": Tip(
        "Overload",
        "Friends can take the extra points",
        "The target would pass 6. Friends can take the extra points onto their own parts. If they take too few, "
        "they keep nothing and this part burns out.",
    ),
    "strain": Tip(
        "Heave together",
        "Both of the pair must tap",
        "Anything strenuous takes both arms or both legs. Each of the two taps, and nobody rolls.",
    ),
    "burnt": Tip(
        "Burnt out",
        "It still moves, with no power",
        "A burnt-out part still moves, but has no power until a new day or a repair.",
    ),
    "silent": Tip(
        "No card left",
        "No more notes until morning",
        "With no card a player can send no notes until the next day. All that they say aloud is still the robot's.",
    ),
    "rest": Tip(
        "Rest mends",
        "8 hours lower all targets by 1",
        "Each 8 hours of rest lower every target by 1. A night's sleep also brings new cards.",
    ),
}


class Evening(FirstEvening[State, Setup, Wishes]):
    how_to_play = HOW_TO_PLAY
    tips = TIPS
    lessons = practice.LESSONS
    wishes = Wishes()
    rules = (lobby.rules,)

    def has_own_players(self, table: Setup) -> bool:
        return table.players != ready_made(len(table.players)).players

    def setup(self, guests: Sequence[Guest[Wishes]], table: Setup) -> Setup:
        return lobby.setup(guests, table)

    def matters(self, state: State) -> Iterator[str]:
        if state.attempt and state.attempt.stage != "rolling":
            yield state.attempt.stage
        if state.strain:
            yield "strain"
        if state.resting:
            yield "rest"
        if any(part.burnt for part in state.parts.values()):
            yield "burnt"
        if not all(player.scraps for player in state.players.values()):
            yield "silent"

    def question(self, gathering: Lobby) -> Banner:
        return lobby.question(gathering)

    def holder(self, gathering: Lobby, station: int) -> str | None:
        return lobby.holder(gathering, station)

    def pressed(self, station: int) -> Wishes:
        return Wishes(part=lobby.AT[station])

    def place(self, gathering: Lobby, station: int) -> Station:
        return lobby.place(gathering, station)

    def draw(self, place: Station, canvas: Canvas) -> None:
        lobby.draw(place, canvas)
