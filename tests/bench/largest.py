"""The largest exports that an import takes, and the daemon's memory while it handles them."""

import http.client
import itertools
import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from bodyparts.table import transfer
from bodyparts.table.importing import LARGEST_IMPORT, LARGEST_NOTES, MOST_NOTES
from bodyparts.table.journal import UNDO_DEPTH
from bodyparts.table.json_stream import MOST_PARTS
from tests.bench.ground import LONGEST_LIFE, MB, TURN
from tests.daemon import Daemon
from tests.hosting import Hosting

# Every id then has as many digits, so a size can be worked out.
FIRST_ID = 1_000_000


def _compact(value):
    return json.dumps(value, separators=(",", ":"))


class Exports:
    """A real game's export, with a long past put before it."""

    def __init__(self, folder, size=LARGEST_IMPORT):
        self._folder, self._size = folder, size
        with closing(Hosting(folder / "source")) as table:
            for command in itertools.islice(itertools.cycle(TURN), UNDO_DEPTH):
                table.send(command)
            self._export = json.loads(transfer.export(table.host.save))
        self._played = [step["entry"] for step in self._export["steps"][1:]]
        for step in self._export["steps"]:
            step["entry"]["id"] += 2 * FIRST_ID
        for key in ("revision", "step"):
            self._export["head"][key] += 2 * FIRST_ID
        self._room = size - len(_compact(self._export))

    def _write(self, name, key, records):
        text, room, kept = _compact(self._export), self._room, []
        for record in map(_compact, records):
            if (room := room - len(record) - 1) < 0:
                break
            kept.append(record)
        opening = f'"{key}":['
        text = text.replace(opening, opening + ",".join(kept) + "," * bool(self._export[key]), 1)
        (path := self._folder / f"{name}.json").write_text(text.ljust(self._size), encoding="ascii")
        return path

    def of_steps(self):
        entries = zip(itertools.count(FIRST_ID), itertools.cycle(self._played))
        return self._write("steps", "steps", ({"entry": {**entry, "id": n}} for n, entry in entries))

    def of_notes(self):
        note = {"id": FIRST_ID, "sender": "player-1", "to": "player-2", "cost": 1, "text": ""}
        text = "x" * max(1, min(self._room, LARGEST_NOTES) // MOST_NOTES - len(_compact(note)) - 1)
        return self._write("notes", "notes", ({**note, "id": FIRST_ID + n, "text": text} for n in range(MOST_NOTES)))

    def crowded(self):
        """One step of empty lists, which cost the most memory for their bytes. It is parsed, and then refused."""
        step = {"entry": {"id": 1, "label": "", "command": {"do": [[[[[[[[[]]]]]]]]] * (MOST_PARTS // 9)}}}
        return self._write("crowded", "steps", [step])


def request(client, path, file=None):
    """The status and the size of the answer. Neither body is ever held whole."""
    headers = {"Authorization": f"Bearer {client.gm_token}"}
    with closing(http.client.HTTPConnection(urlsplit(client.url).netloc, timeout=LONGEST_LIFE)) as connection:
        if file:
            with file.open("rb") as body:
                connection.request("POST", path, body, headers | {"Content-Length": str(file.stat().st_size)})
        else:
            connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, sum(map(len, iter(lambda: response.read(2**16), b"")))


class PeakMemory:
    """The most that a process and its children held, as the sum of the peak of each one that is alive. Linux only."""

    def __init__(self, pid):
        self._process, self._peak = psutil.Process(pid), 0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()

    def _watch(self):
        while not self._done.wait(0.02):
            self._look()
        self._look()

    def _look(self):
        # A child may end at any moment. Until it has run its own program, it shares its parent's memory.
        with suppress(psutil.Error, OSError, TypeError):
            own = self._process.cmdline()
            children = [each for each in self._process.children(recursive=True) if each.cmdline() != own]
            statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in (self._process, *children)]
            self._peak = max(self._peak, sum(1024 * int(re.search(r"VmHWM:\s*(\d+)", each)[1]) for each in statuses))

    @property
    def mb(self):
        time.sleep(0.05)
        return round(self._peak / MB, 1)

    def close(self):
        self._done.set()
        self._thread.join()


def measure(folder, size=LARGEST_IMPORT):
    """One daemon does it all in turn, so each figure is the peak up to then."""
    exports, peaks = Exports(folder, size), {}
    with closing(Daemon(folder)) as daemon, closing(PeakMemory(daemon.process.pid)) as memory:
        assert request(daemon, "/api/saves?name=Steps", exports.of_steps())[0] == 200
        peaks["import_of_steps"] = memory.mb
        daemon.ok("/api/host", {"do": "open-save", "game": "aliens", "name": "Steps"})
        with ThreadPoolExecutor(5) as pool:
            downloads = list(pool.map(lambda path: request(daemon, path), [*["/api/export"] * 4, "/api/recap"]))
        assert request(daemon, "/api/recap.html")[0] == 200
        # An export gives back all that came in. The recap has only each step's label, about a twelfth of it.
        least = [*[0.9 * size] * 4, size / 20]
        assert all(status == 200 and got > low for (status, got), low in zip(downloads, least, strict=True)), downloads
        peaks["four_exports_and_a_recap"] = memory.mb
        assert request(daemon, "/api/saves?name=Crowded", exports.crowded())[0] in (400, 413)
        peaks["import_of_one_crowded_step"] = memory.mb
        assert request(daemon, "/api/saves?name=Notes", exports.of_notes())[0] == 200
        daemon.ok("/api/host", {"do": "open-save", "game": "aliens", "name": "Notes"})
        peaks["import_and_opening_of_notes"] = memory.mb
    return {"import_mb": round(size / 2**20), "peak_mb": peaks}
