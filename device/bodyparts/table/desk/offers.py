"""The desk's choices. The dial shows them on a public panel, so none quotes a secret or names a hidden track."""

from collections.abc import Iterator

from msgspec.structs import replace

from bodyparts.gamekit import GM, Choice, Field, Option, integer, offer, option, text
from bodyparts.gamekit.commands import LONGEST_NOTE
from bodyparts.table.desk import commands as do
from bodyparts.table.desk.adventure import Adventure, Track
from bodyparts.table.desk.adventure_files import shipped
from bodyparts.table.desk.staging import THE_GM, Staging
from bodyparts.table.lobby.prelude import Prelude
from bodyparts.table.setups import AnyGame

ADVENTURE = "Adventure"
DESK = "Desk"


def desk_choices(game: AnyGame, staging: Staging) -> Iterator[Choice]:
    if adventure := staging.papers.adventure:
        # A lobby's steps are thrown away when the game begins, and a scene would go with them.
        if not isinstance(game, Prelude):
            yield from _scenes(adventure, staging)
        yield _closing(adventure)
    else:
        for name, each in shipped(game).items():
            yield offer(f"Start: {each.title}", do.StartAdventure(name), group=ADVENTURE)
    yield from _at_hand(staging)
    yield from (_move(track) for track in staging.papers.desk.tracks if track.shown)


def _words(label: str) -> Field:
    return replace(text("text", label, LONGEST_NOTE), multiline=True)


def _at_hand(staging: Staging) -> Iterator[Choice]:
    names = staging.names
    yield offer("Narrate", do.Narrate(""), fields=[_words("For everyone")], group=DESK)
    if names:
        fields = [option("to", "To", names), _words("For them alone")]
        yield offer("Whisper", do.Whisper(next(iter(names)), ""), fields=fields, group=DESK)
    if not staging.stage.dice:
        fields = [
            option("player", "Who rolls", {**names, GM: THE_GM}),
            integer("sides", "Sides", 2, do.MOST_SIDES),
            integer("count", "How many", 1, do.MOST_DICE),
            text("why", "What for", do.LONGEST_REASON, shortest=0),
        ]
        yield offer("Ask for dice", do.AskRoll(6, 1, next(iter(names), GM)), fields=fields, group=DESK)


def _move(track: Track) -> Choice:
    command = do.MoveTrack(track.name, min(track.steps, track.at + 1))
    return offer(f"Track: {track.name}", command, fields=[integer("at", "Filled to", 0, track.steps)], group=DESK)


def _scenes(adventure: Adventure, staging: Staging) -> Iterator[Choice]:
    showing = staging.scene
    for scene in staging.next_scenes:
        if scene is not showing:
            yield offer(f"Next: {scene.title}", do.ShowScene(scene.id), group=ADVENTURE)
    for number, secret in enumerate(showing.secrets if showing else (), 1):
        if not staging.is_revealed(secret):
            label, cost = f"Reveal secret {number}", "Everyone sees it"
            yield offer(label, do.RevealSecret(number), cost=cost, confirm=True, group=ADVENTURE)
    if others := tuple(Option(scene.id, scene.title) for scene in adventure.scenes if scene is not showing):
        fields = [Field("scene", "Scene", "option", options=others)]
        yield offer("Go to a scene", do.ShowScene(others[0].value), fields=fields, group=ADVENTURE)
    if showing:
        yield offer("Put the scene away", do.HideScene(), group=ADVENTURE)


def _closing(adventure: Adventure) -> Choice:
    closing = offer("Close the adventure", do.CloseAdventure(), confirm=True, group=ADVENTURE)
    return replace(closing, warning=f"{adventure.title} is removed, with your edits, its tracks and your place in it.")
