"""Carries out `bodyparts update`.

Each version is a whole venv, and `/opt/bodyparts` is a link to one of them. The new one is built while the robot plays,
and takes over in one rename, so a power cut leaves one version or the other.
"""

import itertools
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bodyparts.gamekit import Refusal
from bodyparts.maker import plan
from bodyparts.maker.installing import Run

VENV = "opt/bodyparts"
VERSIONS = "opt/bodyparts-versions"
SNAPSHOTS = "var/backups/bodyparts"

_SERVICE = plan.UNITS[0]


def last_source() -> str | None:
    """The folder, file or git URL that pip installed this version from."""
    origin = json.loads(metadata.distribution("bodyparts").read_text("direct_url.json") or "{}")
    url: str | None = origin.get("url")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{url}" + (f"@{vcs['requested_revision']}" if "requested_revision" in vcs else "")
    return unquote(urlsplit(url).path) if url and url.startswith("file:") else url


@dataclass(frozen=True)
class Updater:
    root: Path
    say: Callable[[str], None]
    run: Run

    def update(self, source: str) -> None:
        old = self._current()
        new = old.with_name(str(max(self._numbers()) + 1))
        self.say(f"Installing {source} beside the present version. The robot plays on.")
        self._build(old, new, source)
        was_running = self._is_running()
        try:
            self._stop()
            self._take_snapshot(old)
        except BaseException:
            shutil.rmtree(new)
            self._start(was_running)
            raise
        try:
            self._activate(new, was_running)
        except BaseException as error:
            # Nobody has played on it, but it may have rewritten the saves in a newer form.
            self._stop()
            self._return_to_snapshot(old)
            self._activate(old, was_running)
            shutil.rmtree(new)
            if not isinstance(error, Refusal):
                raise
            raise Refusal(
                "The new version did not start, so the robot is back on the old one with its saves. "
                "`journalctl -u bodyparts` says why."
            ) from None
        self._prune(old, new)
        self.say("Updated. To go back, run: sudo bodyparts update --back")

    def back(self, *, with_saves: bool) -> None:
        new = self._current()
        earlier = [n for n in self._numbers() if n < int(new.name) and self._snapshot(n).exists()]
        if not earlier:
            raise Refusal("There is no earlier version to go back to.")
        old, was_running = new.with_name(str(max(earlier))), self._is_running()
        self._stop()
        if not with_saves:
            try:
                self._activate(old, was_running)
            except Refusal:
                self._stop()
                self._activate(new, was_running)
                raise Refusal(
                    "The earlier version does not start with today's saves and settings, so nothing has changed. "
                    "Add --with-saves to go back to those from before the update."
                ) from None
        else:
            self._return_to_snapshot(old)
            self._activate(old, was_running)
        self.say(f"The robot is back on the earlier version, with {'its' if with_saves else 'the latest'} saves.")

    def _numbers(self) -> list[int]:
        return [int(path.name) for path in (self.root / VERSIONS).iterdir() if path.name.isdecimal()]

    def _snapshot(self, version: int | str) -> Path:
        return self.root / SNAPSHOTS / f"version-{version}"

    def _current(self) -> Path:
        """The first update moves the plain venv in among the versions."""
        venv, versions = self.root / VENV, self.root / VERSIONS
        if not (venv / "pyvenv.cfg").exists():
            raise Refusal(f"There is no robot in {venv} to update. Elsewhere, update with pip.")
        if not venv.is_symlink():
            versions.mkdir(exist_ok=True)
            versions.chmod(0o755)
            first = versions / str(max(self._numbers(), default=0) + 1)
            link = self._draft_link(first)
            # A link cannot replace a folder, so this alone takes two renames.
            venv.rename(first)
            link.rename(venv)
        return versions / venv.readlink().name

    def _draft_link(self, version: Path) -> Path:
        link = (self.root / VENV).with_suffix(".new")
        link.unlink(missing_ok=True)
        link.symlink_to(version.relative_to(link.parent))
        return link

    def _build(self, old: Path, new: Path, source: str) -> None:
        """From a copy of the old venv, so that games which the owner has added stay, and little is fetched."""
        python = str(new / "bin/python")
        try:
            self.run(["cp", "-a", str(old), str(new)], False)
            # pip would skip a source whose version number is the installed one.
            self.run([python, "-m", "pip", "uninstall", "--quiet", "--yes", "bodyparts"], False)
            self.run([python, "-m", "pip", "install", "--quiet", "--", source], False)
            self.run([python, "-P", "-m", "bodyparts.cli", "check", str(self.root / plan.SETTINGS)], False)
        except BaseException as error:
            shutil.rmtree(new, ignore_errors=True)
            if not isinstance(error, Refusal):
                raise
            raise Refusal("The new version cannot be installed, as is said above. Nothing has changed.") from None

    def _take_snapshot(self, version: Path) -> None:
        snapshot = self._snapshot(version.name)
        draft = snapshot.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True, mode=0o700)
        sources = [str(path) for path in (self.root / plan.SAVES, self.root / plan.SETTINGS) if path.exists()]
        self.run(["cp", "-a", *sources, str(draft)], False)
        shutil.rmtree(snapshot, ignore_errors=True)
        draft.rename(snapshot)
        self.say(f"The saves and settings are backed up in {snapshot}.")

    def _return_to_snapshot(self, version: Path) -> None:
        """What it replaces is set aside, and never deleted."""
        folder = self.root / SNAPSHOTS
        aside = next(path for n in itertools.count(1) if not (path := folder / f"set-aside-{n}").exists())
        aside.mkdir(mode=0o700)
        for path in (self.root / plan.SAVES, self.root / plan.SETTINGS):
            kept, draft = self._snapshot(version.name) / path.name, path.with_name(f".{path.name}.new")
            if kept.exists():
                shutil.rmtree(draft, ignore_errors=True)
                self.run(["cp", "-a", str(kept), str(draft)], False)
                self.run(["sync"], False)
                if path.exists():
                    self.run(["mv", str(path), str(aside)], False)
                draft.rename(path)
        self.say(f"The newer saves and settings are set aside in {aside}.")

    def _activate(self, version: Path, start: bool) -> None:
        self.run(["sync"], False)
        self._draft_link(version).replace(self.root / VENV)
        self.run([str(self.root / VENV / "bin/python"), "-P", "-m", "bodyparts.cli", "setup"], False)
        self._start(start)

    def _is_running(self) -> bool:
        return self.run(["systemctl", "is-active", _SERVICE], True).strip() == "active"

    def _stop(self) -> None:
        self.run(["systemctl", "stop", _SERVICE], False)

    def _start(self, wanted: bool) -> None:
        """systemctl waits until the daemon says that the table is served."""
        if wanted:
            self.run(["systemctl", "start", _SERVICE], False)
        else:
            self.say("The robot was not running, and is not started. Start it with: sudo systemctl start bodyparts")

    def _prune(self, *kept: Path) -> None:
        for number in set(self._numbers()) - {int(version.name) for version in kept}:
            shutil.rmtree(self.root / VERSIONS / str(number))
            shutil.rmtree(self._snapshot(number), ignore_errors=True)
