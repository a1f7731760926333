"""All that a state shows and offers, worked out once for every viewer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from bodyparts.gamekit import CHEST, GM, Banner, Choice, Countdown, Game, Prompt, Roll, Station, offer
from bodyparts.table.commands import Hush, Pause, Redo, Resume, Undo
from bodyparts.table.journal import UndoWindow
from bodyparts.table.setups import AnyGame


@dataclass(frozen=True)
class Scene:
    # What the public may see.
    state: object
    players: Mapping[str, str]
    stations: Sequence[Station]
    banner: Banner
    prompt: Prompt | None
    choices: Sequence[Choice]
    away: Mapping[str, str]
    countdown_name: str | None


@dataclass(frozen=True)
class Secrets:
    """What the GM or one player may see."""

    state: object
    briefing: Sequence[str]


def scene_of(game: AnyGame, state: Struct, countdown: Countdown | None) -> Scene:
    prompt = game.prompt(state)
    return Scene(
        game.view(state),
        game.players(state),
        game.stations(state),
        game.banner(state),
        prompt,
        [*_countdown(countdown), *_dice(prompt), *game.choices(state, countdown)],
        game.away(state),
        game.countdown_name(state, countdown) if countdown else None,
    )


def secrets_of(game: AnyGame, state: Struct, scene: Scene) -> dict[str, Secrets]:
    """By viewer. A player who is sitting out is not in the game's state, and sees what the public does."""
    alike = type(game).view_for is Game.view_for
    return {
        viewer: Secrets(scene.state if alike else game.view_for(state, viewer), list(game.briefing(state, viewer)))
        for viewer in (GM, *scene.players)
    }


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
