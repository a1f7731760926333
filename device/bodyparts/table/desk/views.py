"""The desk's parts of a view: the stage for everyone, whispers for two, and the rest for the GM."""

from collections.abc import Sequence

from msgspec import Struct

from bodyparts.gamekit import Choice
from bodyparts.table.desk.adventure import Character, Scene, Track, flowed
from bodyparts.table.desk.staging import Staging
from bodyparts.table.records import GmNote


class Billing(Struct, frozen=True):
    title: str
    credit: str
    summary: str


class Present(Struct, frozen=True):
    """A character, as the players know them."""

    name: str
    about: str


class ShownScene(Struct, frozen=True):
    id: str
    chapter: str
    title: str
    text: str
    cast: list[Present]
    revealed: list[str]
    ending: bool


class StageView(Struct, frozen=True):
    adventure: Billing | None
    scene: ShownScene | None
    tracks: list[Track]
    # The view's `prompt` is one that the GM asked for, and not the game's.
    free_roll: bool


class OwnWhisper(Struct, frozen=True):
    id: int
    to: str
    # As it was when this was written.
    to_name: str
    text: str


class SceneLine(Struct, frozen=True):
    id: str
    chapter: str
    title: str
    when: str
    visited: bool


class GmSecret(Struct, frozen=True):
    text: str
    revealed: bool


class GmScene(Struct, frozen=True):
    """What the GM knows of the scene that is showing."""

    notes: str
    secrets: list[GmSecret]
    cast: list[Character]


class DeskView(Struct, frozen=True):
    notes: Sequence[GmNote]
    cast: Sequence[Character]
    tracks: Sequence[Track]
    # It changes whenever the adventure does, which is too large to send with every view.
    edition: str | None
    scenes: list[SceneLine]
    scene: GmScene | None
    # Those that make no step, such as a whisper.
    choices: list[Choice]


def stage_view(staging: Staging) -> StageView:
    adventure, scene, shown = staging.papers.adventure, staging.scene, None
    if adventure and scene:
        cast = [Present(each.name, each.about) for each in adventure.cast_of(scene)]
        revealed = [flowed(secret) for secret in scene.secrets if staging.is_revealed(secret)]
        shown = ShownScene(scene.id, scene.chapter, scene.title, flowed(scene.text), cast, revealed, scene.ending)
    return StageView(
        Billing(adventure.title, adventure.credit, adventure.summary) if adventure else None,
        shown,
        [track for track in staging.papers.desk.tracks if track.shown],
        staging.stage.dice is not None,
    )


def desk_view(staging: Staging, choices: list[Choice]) -> DeskView:
    desk, adventure = staging.papers.desk, staging.papers.adventure
    if not adventure:
        return DeskView(desk.notes, desk.cast, desk.tracks, None, [], None, choices)

    def line(scene: Scene) -> SceneLine:
        return SceneLine(scene.id, scene.chapter, scene.title, scene.when, scene.id in visited)

    visited, showing = staging.stage.visited, None
    if scene := staging.scene:
        secrets = [GmSecret(flowed(secret), staging.is_revealed(secret)) for secret in scene.secrets]
        showing = GmScene(scene.notes, secrets, adventure.cast_of(scene))
    lines = [line(scene) for scene in adventure.scenes]
    return DeskView(desk.notes, desk.cast, desk.tracks, staging.papers.edition, lines, showing, choices)
