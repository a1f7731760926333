"""Makes the old files that every later version must open, by playing a little of each game."""

import json
import random
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.table import transfer
from bodyparts.table.commands import GM
from bodyparts.table.keys import Keys, write_keys
from bodyparts.table.records import FORMAT
from bodyparts.table.setups import parse_setup, table_file
from bodyparts.table.toml_input import load_toml
from tests.games.test_every_game import move
from tests.hosting import GAMES, Hosting, seat

HERE = Path(__file__).parent
GM_TOKEN, SEAT_TOKEN = "the-gm-of-an-old-save", "player-1-of-an-old-save"


def shown(table):
    """What a save must still show. Choices and drawings may be reworded, so long as it plays on."""
    view = table.view(GM)
    prompt = view["prompt"] and {key: view["prompt"][key] for key in ("sides", "count", "owner")}
    kept = {key: view[key] for key in ("game", "state", "players", "story", "countdown", "notes")}
    return kept | {"prompt": prompt, "inbox": table.view(seat(1))["notes"]}


def _play(name, seed, folder):
    """Steps, a note where the game has them, one step replaced, an open prompt, and its roll waiting for redo."""
    game, luck = GAMES[name], random.Random(seed)
    text = table_file(game, game.ready_made(max(2, game.player_counts[0]))).replace('"Player 2"', '"Πλέιερ 2"')
    with closing(Hosting(folder, name, parse_setup(GAMES, load_toml(text, name), name)[1], seed)) as table:
        views = {"start": shown(table)}
        with suppress(Refusal):
            table.do("note", seat(2), to="player-1", text="Schrödinger knows")
        move(table, luck)
        table.do("undo")
        for _ in range(4):
            move(table, luck)
        views["undone"] = shown(table)
        move(table, luck)
        if not (prompt := table.host.table.scene.prompt) or table.host.table.countdown:
            return None
        table.do("roll", faces=[prompt.sides] * prompt.count)
        views["redone"] = shown(table)
        table.send({"do": "undo", "id": "the last command"})
        views |= {"saved": shown(table), "revision": table.view()["revision"]}
        export = transfer.export(table.host.save, with_notes=True)
    return {
        "table.toml": text.encode(),
        "export.json": export,
        "views.json": json.dumps(views, ensure_ascii=False).encode() + b"\n",
        "game-1.sqlite": table.host.save.path.read_bytes(),
        "game-1.last": table.host.save.trail.path.read_bytes(),
    }


def make():
    root = HERE / f"format-{FORMAT}"
    shutil.rmtree(root, ignore_errors=True)
    for name in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            files = next(filter(None, (_play(name, seed, Path(scratch, str(seed))) for seed in range(500))))
        (root / name).mkdir(parents=True)
        for file, content in files.items():
            (root / name / file).write_bytes(content)
    seats = {"player-1": SEAT_TOKEN}
    write_keys(
        root, Keys(gm_token=GM_TOKEN, join_code="ABC234", seats=seats, game="aliens", saves={"aliens": "Game 1"})
    )
    (root / "host.backup").unlink()
