"""All that a state shows and offers, worked out once for every viewer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from bodyparts.gamekit import CHEST, Banner, Choice, Countdown, Prompt, Roll, Station, offer
from bodyparts.table.commands import Hush, Pause, Redo, Resume, Undo
from bodyparts.table.journal import UndoWindow
from bodyparts.table.setups import AnyGame


@dataclass(frozen=True)
class Scene:
    state: object
    players: Mapping[str, str]
    stations: Sequence[Station]
    banner: Banner
    prompt: Prompt | None
    choices: Sequence[Choice]


def scene_of(game: AnyGame, state: Struct, countdown: Countdown | None) -> Scene:
    prompt = game.prompt(state)
    choices = [*_countdown(countdown), *_dice(prompt), *game.choices(state, countdown)]
    return Scene(game.view(state), game.players(state), game.stations(state), game.banner(state), prompt, choices)


def _dice(prompt: Prompt | None) -> Iterator[Choice]:
    if prompt:
        dice = f"{prompt.count}d{prompt.sides}" if prompt.count > 1 else f"a d{prompt.sides}"
        yield offer(f"Roll {dice} for me", Roll(), owner=prompt.owner)


def _countdown(countdown: Countdown | None) -> Iterator[Choice]:
    if countdown:
        yield offer("Pause the countdown", Pause()) if countdown.running else offer("Resume the countdown", Resume())
        yield offer("End the countdown", Hush(), owner=countdown.player, gesture="hold", stations=[CHEST], hint="end")


def history_choices(undo_window: UndoWindow) -> Iterator[Choice]:
    if undo_window.can_undo:
        yield offer(f"Undo: {undo_window.past[0].label}", Undo())
    if undo_window.ahead:
        yield offer(f"Redo: {undo_window.ahead.label}", Redo())
