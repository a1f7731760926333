"""What a game is made of. The names in `__all__` are the project's whole public Python interface."""

from bodyparts.gamekit.canvas import Canvas
from bodyparts.gamekit.choices import CHEST, Choice, Field, Option, Tone, boolean, integer, offer, option, text
from bodyparts.gamekit.chronicle import Award, Chronicle, Deed, Gauge, Luck
from bodyparts.gamekit.commands import Cancel, Command, Id, Name, Note, Roll, slug, up_to
from bodyparts.gamekit.first_evening import FirstEvening, Gathering, Guest, Lesson, Tip
from bodyparts.gamekit.game import Game
from bodyparts.gamekit.house import house_rules
from bodyparts.gamekit.odds import Odds, chance, expected_steps, outcomes
from bodyparts.gamekit.offers import Ask, Offer, Offers, Picker
from bodyparts.gamekit.play import ANY_PLAYER, GM, Countdown, Dice, Event, Moment, Mood, Prompt, Refusal, Step, checking
from bodyparts.gamekit.roster import Arrive, Leave, RenamePlayer, Roster, RosterState, SitOut
from bodyparts.gamekit.rulebook import Rulebook
from bodyparts.gamekit.rules import Rules, its_player
from bodyparts.gamekit.shown import Banner, Light, Station
from bodyparts.gamekit.words import count, same_name, shorten

__all__ = [
    "ANY_PLAYER",
    "CHEST",
    "GM",
    "Arrive",
    "Ask",
    "Award",
    "Banner",
    "Cancel",
    "Canvas",
    "Choice",
    "Chronicle",
    "Command",
    "Countdown",
    "Deed",
    "Dice",
    "Event",
    "Field",
    "FirstEvening",
    "Game",
    "Gathering",
    "Gauge",
    "Guest",
    "Id",
    "Leave",
    "Lesson",
    "Light",
    "Luck",
    "Moment",
    "Mood",
    "Name",
    "Note",
    "Odds",
    "Offer",
    "Offers",
    "Option",
    "Picker",
    "Prompt",
    "Refusal",
    "RenamePlayer",
    "Roll",
    "Roster",
    "RosterState",
    "Rulebook",
    "Rules",
    "SitOut",
    "Station",
    "Step",
    "Tip",
    "Tone",
    "boolean",
    "chance",
    "checking",
    "count",
    "expected_steps",
    "house_rules",
    "integer",
    "its_player",
    "offer",
    "option",
    "outcomes",
    "same_name",
    "shorten",
    "slug",
    "text",
    "up_to",
]
