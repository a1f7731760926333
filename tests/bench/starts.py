"""Starting: the peer, a new game and a long save take turns. Then the opening of a save by itself."""

import shutil
import time
from contextlib import closing

from tests.bench import long_save
from tests.bench.ground import compare, emulate, summary
from tests.daemon import bodyparts
from tests.hosting import Hosting


def settings_flags(folder):
    """A robot is started with a settings file. This one is the longest, with every key in it."""
    folder.mkdir(parents=True, exist_ok=True)
    bodyparts("settings", "-o", folder / "robot.toml", check=True)
    return "--config", folder / "robot.toml"


def timed(probed):
    with probed:
        return {moment: at - probed.began for moment, at in probed.hear().items()}


def measure(folder, pinball, rounds):
    shutil.copytree(long_save.data_folder(), folder / "long" / "data")
    config = settings_flags(folder)
    sides = {
        "peer": lambda n: pinball.start(),
        "fresh": lambda n: emulate("start", folder / f"fresh-{n}", *config),
        "long": lambda n: emulate("start", folder / "long", "--save", long_save.NAME, *config),
    }
    # The first round only warms the system's caches, for every side.
    _, *taken = [{side: timed(start(n)) for side, start in sides.items()} for n in range(rounds + 1)]
    long_save.require_whole(folder / "long" / "data")

    def times(side, moment):
        return [each[side][moment] for each in taken]

    return {
        "first_screen_vs_mpf": compare(times("fresh", "lit"), times("peer", "ready")),
        "ready_vs_mpf": compare(times("fresh", "ready"), times("peer", "ready")),
        "resume_100k_vs_fresh": compare(times("long", "ready"), times("fresh", "ready")),
    }


def _opening(data):
    began = time.perf_counter()
    with closing(Hosting(data)):
        return time.perf_counter() - began


def resuming(folder, rounds):
    """With every module already imported, so that no start-up dilutes it."""
    long = shutil.copytree(long_save.data_folder(), folder / "long")
    _, *pairs = [(_opening(long), _opening(folder / f"fresh-{n}")) for n in range(rounds + 1)]
    long_save.require_whole(long)
    resumed, new = zip(*pairs, strict=True)
    return {"long_save_ms": summary(resumed), "new_game_ms": summary(new)}
