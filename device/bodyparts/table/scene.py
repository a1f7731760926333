"""All that a state shows and offers, worked out once for every viewer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from bodyparts.gamekit import CHEST, GM, Banner, Cancel, Choice, Countdown, Game, Prompt, Roll, Station, offer, shorten
from bodyparts.table.commands import Hush, Pause, Redo, Resume, Undo, verb
from bodyparts.table.desk.staging import THE_GM, dice_name
from bodyparts.table.journal import UndoWindow
from bodyparts.table.records import Entry
from bodyparts.table.setups import AnyGame

_LONGEST_QUOTE = 80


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


def with_free_roll(scene: Scene, prompt: Prompt) -> Scene:
    """Dice that the GM has asked for lie over the game's own prompt, which is there again once they have fallen."""
    name = {**scene.away, **scene.players}.get(prompt.owner or "", THE_GM)
    others = (choice for choice in scene.choices if choice.command["do"] not in (verb(Roll), verb(Cancel)))
    return replace(
        scene,
        prompt=prompt,
        banner=Banner(f"{name} rolls {dice_name(prompt)}", prompt.why, "curious"),
        choices=[*_dice(prompt), offer("Call off the roll", Cancel(), owner=prompt.owner), *others],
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
        yield offer(f"Roll {dice_name(prompt)} for me", Roll(), owner=prompt.owner)


def _countdown(countdown: Countdown | None) -> Iterator[Choice]:
    if countdown:
        yield offer("Pause the countdown", Pause()) if countdown.running else offer("Resume the countdown", Resume())
        yield offer("End the countdown", Hush(), owner=countdown.player, gesture="hold", stations=[CHEST], hint="end")


def _quoted(entry: Entry) -> str:
    """Narration and secrets can run to paragraphs."""
    return shorten(entry.label, _LONGEST_QUOTE) if entry.told else entry.label


def history_choices(undo_window: UndoWindow) -> Iterator[Choice]:
    if undo_window.can_undo:
        yield offer(f"Undo: {_quoted(undo_window.past[0])}", Undo())
    if undo_window.ahead:
        yield offer(f"Redo: {_quoted(undo_window.ahead)}", Redo())
