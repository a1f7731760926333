"""Carries out `bodyparts setup`: the plan's files and, on the machine itself, the commands round them."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.maker import boot_config, plan
from bodyparts.maker.plan import Change, Options

VENV_PYTHON = "/opt/bodyparts/bin/python"
PACKAGES = ("python3-lgpio", "i2c-tools", "mosquitto")
# What lets the service ask NetworkManager, and gives phones on the hotspot their addresses.
WIFI_PACKAGES = ("polkitd", "dnsmasq-base")
# By the settings' kind of camera. They are large, so a robot without one does not get them.
CAMERA_PACKAGES = {"none": (), "webcam": ("python3-opencv",), "pi": ("python3-opencv", "python3-picamera2")}

# Runs a command, and returns its output if that is asked for.
Run = Callable[[Sequence[str], bool], str]


def run_command(command: Sequence[str], capture: bool) -> str:
    environment = os.environ | {"LC_ALL": "C", "DEBIAN_FRONTEND": "noninteractive"}
    done = subprocess.run(command, env=environment, capture_output=capture, text=True)
    if done.returncode and not capture:
        raise Refusal(f"`{shlex.join(command)}` failed. Mend what it says, and run the set-up again.")
    return done.stdout or ""


def service_python(root: Path | None) -> str:
    """An image's own venv, if it has one, or else the Python that is running."""
    return VENV_PYTHON if root and os.path.lexists(root / VENV_PYTHON[1:]) else sys.executable


def check_this_machine(*, dry_run: bool) -> None:
    if not Path("/", boot_config.PATH).is_file() or not shutil.which("apt-get"):
        raise Refusal(
            "This is not Raspberry Pi OS Bookworm or later. To write into a copy of one, give --root DIR. "
            "The USB board needs no set-up: see `bodyparts flash`."
        )
    if sys.maxsize < 2**32:
        raise Refusal("This system is 32-bit. Write the 64-bit Raspberry Pi OS to the card, and start again.")
    if any(Path(sys.prefix).is_relative_to(home) for home in ("/home", "/root")) and not dry_run:
        raise Refusal(f"The service may not read home folders, and {sys.prefix} is in one. Install in /opt/bodyparts.")
    if sys.platform == "linux" and os.geteuid() != 0:
        raise Refusal("Setting up needs root. Run it with sudo.")


@dataclass(frozen=True)
class Installer:
    root: Path
    dry_run: bool
    say: Callable[[str], None]
    # None for a tree that is not this machine's own, where no command may run.
    run: Run | None

    def install(self, options: Options, camera: str) -> None:
        changes = plan.install(self.root, options)
        packages = [*PACKAGES, *(WIFI_PACKAGES if options.wifi else ()), *CAMERA_PACKAGES[camera]]
        missing = self._missing(packages)
        if not self.run:
            self.say(f"That system also needs: sudo apt install {' '.join(packages)}")
        installed = self._apt(missing)
        if other := plan.other_broker(self.root):
            self.say(f"Mosquitto is left as {other} has it. To use it, set mqtt.broker in /{plan.SETTINGS}.")
        self._apply(changes)
        if not (changes or installed):
            self.say("Nothing to change.")
        # These are cheap and safe to repeat, and a run that was cut short may have missed them.
        self._command("systemd-sysusers", f"/{plan.SYSUSERS}")
        self._command("systemd-tmpfiles", "--create", f"/{plan.TMPFILES}")
        self._systemctl("daemon-reload")
        if any(change.path.startswith("etc/mosquitto") for change in changes):
            self._systemctl("restart", "mosquitto.service")
        # A running daemon picks up a new version, or a camera. One that is not running waits for the reboot.
        self._systemctl("try-restart", plan.UNITS[0])
        if changes and not self.dry_run:
            self.say(f"The robot starts at the next reboot. Its settings are in /{plan.SETTINGS}.")

    def undo(self) -> None:
        changes = plan.undo(self.root)
        if not changes:
            self.say("Nothing to change.")
            return
        removed = {Path(change.path).name for change in changes}
        for unit in plan.UNITS:
            if unit in removed:
                self._systemctl("stop", unit)
        self._apply(changes)
        self._systemctl("daemon-reload")
        if any(change.path.startswith("etc/mosquitto") for change in changes):
            self._systemctl("try-restart", "mosquitto.service")
        self.say(f"Kept: the saves in /{plan.SAVES}, the settings in /etc/bodyparts, their user, and apt's packages.")

    def _missing(self, packages: list[str]) -> list[str]:
        if not self.run:
            return []
        listed = self.run(["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *packages], True)
        return [package for package in packages if f"{package} installed" not in listed.splitlines()]

    def _apt(self, packages: list[str]) -> list[str]:
        if not (packages and self.run):
            return []
        self._command("apt-get", "update")
        known = self.run(["apt-cache", "pkgnames"], True).split()
        for package in packages:
            if package not in known:
                self.say(f"Warning: apt has no {package}, which Raspberry Pi OS has. The robot needs it.")
        if available := [package for package in packages if package in known]:
            self._command("apt-get", "install", "--yes", "--no-install-recommends", *available)
        return available

    def _systemctl(self, *arguments: str) -> None:
        # In a chroot there is no systemd to tell.
        if (self.root / "run/systemd/system").is_dir():
            self._command("systemctl", *arguments)

    def _command(self, *command: str) -> None:
        if self.run:
            self.say(f"{'Would run' if self.dry_run else 'Running'} {shlex.join(command)}")
            if not self.dry_run:
                self.run(command, False)

    def _apply(self, changes: list[Change]) -> None:
        for change in changes:
            # An image's absolute links point into this machine.
            if not (self.root / change.path).parent.resolve().is_relative_to(self.root.resolve()):
                raise Refusal(f"{self.root / change.path} lies behind a link that leads out of {self.root}. Remove it.")
        for change in changes:
            path, removal = self.root / change.path, change.content is None and change.link is None
            verbs = ("Would remove", "Removed") if removal else ("Would write", "Wrote")
            if removal and not self.dry_run:
                path.unlink()
            elif not self.dry_run:
                _write(path, change)
            self.say(f"{verbs[not self.dry_run]} {path}")


def _write(path: Path, change: Change) -> None:
    """In one step, since a torn config.txt would stop the Pi from starting."""
    # The service must be able to read these folders, however strict the owner's umask is.
    umask = os.umask(0o022)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.new")
        draft.unlink(missing_ok=True)
        if change.link:
            draft.symlink_to(change.link)
        else:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, change.mode)) as file:
                file.write(change.content or b"")
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        os.umask(umask)
