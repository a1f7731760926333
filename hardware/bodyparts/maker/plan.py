"""What a Pi's files should hold once it is set up, or once that is undone. It only reads."""

import hashlib
import os
import re
import secrets
import shlex
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.maker import boot_config

USER = "bodyparts"
GROUPS = ("gpio", "i2c", "video", "dialout")
SETTINGS = "etc/bodyparts/settings.toml"
SAVES = "var/lib/bodyparts"
# Those that start at power-on.
UNITS = ("bodyparts.service", "bodyparts-power-off.path", "media-bodyparts.automount")
BROKER = "mqtt://robot@127.0.0.1"
PASSWORDS = {account: f"etc/bodyparts/mqtt-{account}.password" for account in ("robot", "display")}
SYSUSERS = "etc/sysusers.d/bodyparts.conf"
TMPFILES = "etc/tmpfiles.d/bodyparts.conf"

_SHIPPED = files("bodyparts.maker") / "system"
_SYSTEMD = "etc/systemd/system"
_WIFI_RIGHTS = "etc/polkit-1/rules.d/50-bodyparts.rules"
_COMMAND = "usr/local/bin/bodyparts"
_CONF, _ACL = "etc/mosquitto/conf.d/bodyparts.conf", "etc/mosquitto/bodyparts.acl"
_ACCOUNTS = "etc/mosquitto/bodyparts.passwords"
_MARK = "# Written by `bodyparts setup`.\n"
# The SHA-256 of the first release's access list, which kept Home Assistant's topics out.
_OUTDATED = {"c86a114137a213adceb25523131a47f02a86f176a409bdee914e091de7f95979"}
_BROKER_SETTING = re.compile(rb"^\s*(listener|port|allow_anonymous|password_file|acl_file)\s", re.MULTILINE)


@dataclass(frozen=True)
class Change:
    """To a path below the root. With neither content nor link, it is removed."""

    path: str
    content: bytes | None = None
    link: str | None = None
    mode: int = 0o644


@dataclass(frozen=True)
class Options:
    python: str
    # The text of a new settings file, given the broker's URL and its password file. Both may be empty.
    settings: Callable[[str, str], str]
    # Mosquitto's configuration and access list, by file name.
    mosquitto: Mapping[str, bytes]
    wifi: bool = True


def other_broker(root: Path) -> Path | None:
    """A file in which the owner has set Mosquitto up for something else. Ours would clash with it."""
    folder = root / "etc/mosquitto"
    others = sorted({*folder.glob("mosquitto.conf"), *folder.glob("conf.d/*.conf")} - {root / _CONF})
    return next((path for path in others if _BROKER_SETTING.search(path.read_bytes())), None)


def install(root: Path, options: Options) -> list[Change]:
    wanted = [Change(boot_config.PATH, boot_config.with_i2c(_config(root))), *_ours(root, options.python)]
    wanted.append(Change(_WIFI_RIGHTS, (_SHIPPED / "50-bodyparts.rules").read_bytes() if options.wifi else None))
    mosquitto = other_broker(root) is None
    settings = options.settings(*((BROKER, f"/{PASSWORDS['robot']}") if mosquitto else ("", "")))
    initial = [Change(SETTINGS, settings.encode())]
    if mosquitto:
        initial += _mosquitto(root, options.mosquitto, wanted)
    wanted += [each for each in initial if not _is_owners(root / each.path)]
    return [change for change in wanted if not _is_done(root, change)]


def undo(root: Path) -> list[Change]:
    """The settings, the passwords and the saves stay, and so does the user who owns them."""
    paths = [*(change.path for change in _ours(root, "python")), _WIFI_RIGHTS, _CONF, _ACL, _ACCOUNTS]
    wanted = [Change(boot_config.PATH, boot_config.without_i2c(_config(root))), *map(Change, paths)]
    return [change for change in wanted if not _is_done(root, change)]


def _is_owners(path: Path) -> bool:
    """It is once it exists, unless it is an earlier release's own, unedited."""
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() in _OUTDATED:
        return False
    return os.path.lexists(path)


def _config(root: Path) -> bytes:
    if not (root / boot_config.PATH).is_file():
        raise Refusal(
            f"There is no {root / boot_config.PATH}, so this is not Raspberry Pi OS Bookworm or later. "
            "The USB board needs no set-up: see `bodyparts flash`."
        )
    return (root / boot_config.PATH).read_bytes()


def _ours(root: Path, python: str) -> Iterator[Change]:
    in_unit = python.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    for name in (*UNITS, "bodyparts-power-off.service", "media-bodyparts.mount"):
        yield Change(f"{_SYSTEMD}/{name}", (_SHIPPED / name).read_text().replace("{python}", in_unit).encode())
    for name in UNITS:
        yield Change(f"{_SYSTEMD}/multi-user.target.wants/{name}", link=f"../{name}")
    yield Change("etc/udev/rules.d/70-bodyparts.rules", (_SHIPPED / "70-bodyparts.rules").read_bytes())
    yield _marked("etc/modules-load.d/bodyparts.conf", "i2c-dev")
    yield _marked(SYSUSERS, f'u {USER} - "Body Parts" /{SAVES}', *(f"m {USER} {group}" for group in GROUPS))
    # Owners are set by systemd at each start, because these users may not exist yet when the files are written.
    yield _marked(
        TMPFILES,
        f"z /{PASSWORDS['robot']} 0640 root {USER}",
        *(f"z /{path} 0600 mosquitto mosquitto" for path in (_ACL, _ACCOUNTS) if other_broker(root) is None),
    )
    command = root / _COMMAND
    if not os.path.lexists(command) or (command.is_file() and _MARK.encode() in command.read_bytes()):
        script = f'#!/bin/sh\n{_MARK}exec {shlex.quote(python)} -P -m bodyparts.cli "$@"\n'
        yield Change(_COMMAND, script.encode(), mode=0o755)


def _marked(path: str, *lines: str) -> Change:
    return Change(path, (_MARK + "".join(f"{line}\n" for line in lines)).encode())


def _mosquitto(root: Path, shipped: Mapping[str, bytes], wanted: list[Change]) -> list[Change]:
    """Returns the files to write once. The accounts go into `wanted`, as they must follow the password files."""
    initial = [Change(_CONF, shipped["bodyparts.conf"]), Change(_ACL, shipped["bodyparts.acl"], mode=0o600)]
    lines = (root / _ACCOUNTS).read_text().splitlines() if (root / _ACCOUNTS).exists() else []
    accounts = dict(line.split(":", 1) for line in lines if ":" in line)
    for account, path in PASSWORDS.items():
        password = (root / path).read_text("utf-8-sig").strip() if (root / path).exists() else secrets.token_hex(10)
        initial.append(Change(path, f"{password}\n".encode(), mode=0o600))
        accounts[account] = _hashed(account, password)
    text = "".join(f"{account}:{hashed}\n" for account, hashed in accounts.items())
    wanted.append(Change(_ACCOUNTS, text.encode(), mode=0o600))
    return initial


def _hashed(account: str, password: str) -> str:
    """As mosquitto_passwd writes it. The salt follows from the random password, so a second run changes nothing."""
    salt = hashlib.sha256(f"{account}:{password}".encode()).digest()[:12]
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, 101)
    return f"$7$101${b64encode(salt).decode()}${b64encode(digest).decode()}"


def _is_done(root: Path, change: Change) -> bool:
    path = root / change.path
    if change.link:
        # `systemctl enable` makes the same link, spelt another way.
        return path.is_symlink()
    if change.content is None:
        return not os.path.lexists(path)
    return path.is_file() and path.read_bytes() == change.content
