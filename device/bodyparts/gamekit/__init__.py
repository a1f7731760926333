"""What a game is made of. The names in `__all__` are the project's whole public Python interface."""

from bodyparts.gamekit.canvas import Canvas
from bodyparts.gamekit.choices import CHEST, Choice, Field, Option, Tone, boolean, integer, offer, option, text
from bodyparts.gamekit.commands import Cancel, Command, Id, Name, Note, Roll, slug
from bodyparts.gamekit.game import Game
from bodyparts.gamekit.odds import Odds, chance, expected_steps, outcomes
from bodyparts.gamekit.play import GM, Countdown, Dice, Event, Moment, Mood, Prompt, Refusal, Step
from bodyparts.gamekit.shown import Banner, Light, Station

__all__ = [
    "CHEST",
    "GM",
    "Banner",
    "Cancel",
    "Canvas",
    "Choice",
    "Command",
    "Countdown",
    "Dice",
    "Event",
    "Field",
    "Game",
    "Id",
    "Light",
    "Moment",
    "Mood",
    "Name",
    "Note",
    "Odds",
    "Option",
    "Prompt",
    "Refusal",
    "Roll",
    "Station",
    "Step",
    "Tone",
    "boolean",
    "chance",
    "expected_steps",
    "integer",
    "offer",
    "option",
    "outcomes",
    "slug",
    "text",
]
