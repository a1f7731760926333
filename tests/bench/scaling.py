"""Time and memory at the usual size of each file, and at ten times that: `python -m tests.bench.scaling`."""

import asyncio
import itertools
import json
import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from bodyparts.cli.main import main
from bodyparts.table import transfer
from bodyparts.table.commands import GM, Viewer
from bodyparts.table.journal import Journal
from bodyparts.table.recovery import mend
from bodyparts.table.saves import Save, opening
from bodyparts.table.setups import software_dice, table_file
from bodyparts.table.table import Services, Table
from bodyparts.table.toml_input import load_toml
from tests.bench.long_save import _AtOnce
from tests.clock import FakeClock
from tests.faults.night import night
from tests.hosting import GAMES

EVENING = 500
REPEATS = 3


def _commands(count):
    return [command for _, command in itertools.islice(night(), count)]


async def _play(journal, count):
    game, dice = GAMES["aliens"], software_dice(1)
    journal.fill(opening(game, "Game 1", game.ready_made(), dice, 1))
    table = Table(game, journal, Services(FakeClock(), dice, _AtOnce()))
    for command in _commands(count):
        await table.submit(Viewer("seat", "player-1") if command["do"] == "note" else GM, command, "page")


def _jobs(folder, times):
    """Each job, ready to run on `times` the usual size."""
    save = Save(folder, "aliens", "Game 1")
    save.path.parent.mkdir(parents=True)
    with closing(Journal(None)) as journal:
        asyncio.run(_play(journal, EVENING * times))
        journal.copy_to(save.path)
    save.back_up()
    exported, names = transfer.export(save).decode(), map(str, itertools.count())

    lines = (
        command | ({"as": "player-1"} if command["do"] == "note" else {}) for command in _commands(EVENING * times)
    )
    (folder / "replay.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")

    # No game takes sixty players, so it is the reading of the file that is measured.
    head, mark, rest = table_file(GAMES["teens"], GAMES["teens"].ready_made()).partition("[[players]]")
    table = head + (mark + rest.partition("\n[options]")[0].partition("\n[house]")[0] + "\n") * times

    def replay():
        assert CliRunner().invoke(main, ["replay", str(folder / "replay.jsonl")]).exit_code == 0

    def recover():
        save.path.unlink()
        assert "state is back" in mend(save, 0, None)

    return {
        "table_file": lambda: load_toml(table, "table"),
        "replay": replay,
        "export": lambda: transfer.export(save),
        "import": lambda: transfer.import_save(folder, GAMES, exported, next(names)),
        "recap": lambda: transfer.recap(save, GAMES["aliens"]),
        "recovery": recover,
    }


def _cost(job):
    """The least processor time of a few runs, and the peak of Python's own memory in one more."""
    spent = []
    for _ in range(REPEATS):
        start = time.process_time()
        job()
        spent.append(time.process_time() - start)
    tracemalloc.start()
    try:
        job()
        return min(spent) * 1000, tracemalloc.get_traced_memory()[1] / 1024
    finally:
        tracemalloc.stop()


def measure() -> dict:
    """For each job, its cost at both sizes and their ratios. Growing with the work makes a ratio of 10."""
    with tempfile.TemporaryDirectory() as scratch:
        usual, large = (_jobs(Path(scratch, str(times)), times) for times in (1, 10))
        figures = {}
        for name in usual:
            (ms, kb), (large_ms, large_kb) = _cost(usual[name]), _cost(large[name])
            figures[name] = {
                "ms": [round(ms, 1), round(large_ms, 1)],
                "kb": [round(kb), round(large_kb)],
                "time_ratio": round(large_ms / ms, 1),
                "memory_ratio": round(large_kb / kb, 1),
            }
        return figures


if __name__ == "__main__":
    print(json.dumps(measure()))
