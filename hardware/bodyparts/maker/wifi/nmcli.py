"""NetworkManager, through its `nmcli`. A password goes in on standard input, since any user can read arguments."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bodyparts.gamekit import Refusal

CONNECT_SECONDS = 45
HOTSPOT_PROFILE = "bodyparts-hotspot"
# Marks the profiles that the robot made. It deletes no others.
OURS = " (Body Parts)"

Security = Literal["open", "wpa-psk", "sae", "unsupported"]
# Runs nmcli with these arguments and this input, and returns its output.
Run = Callable[[Sequence[str], str], Awaitable[str]]

_PASSWORD = "802-11-wireless-security.psk"
# nmcli's numbers for a device's state. Those in between are the stages of connecting.
_DISCONNECTED, _CONNECTED = 30, 100


class NmcliError(Refusal):
    """What nmcli said, which never holds a password."""


@dataclass(frozen=True)
class Device:
    name: str
    state: int
    # The profile that it is on, or is connecting with.
    uuid: str
    autoconnect: bool

    @property
    def usable(self) -> bool:
        return self.state >= _DISCONNECTED

    @property
    def idle(self) -> bool:
        return self.state == _DISCONNECTED

    @property
    def connected(self) -> bool:
        return self.state == _CONNECTED


@dataclass(frozen=True)
class Profile:
    uuid: str
    title: str
    ssid: str
    hotspot: bool


@dataclass(frozen=True)
class Network:
    ssid: str
    # From 0 to 100.
    signal: int
    security: Security


async def run_nmcli(arguments: Sequence[str], given: str) -> str:
    pipe = asyncio.subprocess.PIPE
    try:
        # Messages in English, and names in UTF-8.
        process = await asyncio.create_subprocess_exec(
            "nmcli", *arguments, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | {"LC_ALL": "C.UTF-8"}
        )
    except OSError as error:
        raise NmcliError(f"nmcli does not run: {error.strerror}.") from None
    try:
        async with asyncio.timeout(CONNECT_SECONDS + 15):
            output, errors = await process.communicate(given.encode())
    except TimeoutError:
        raise NmcliError("NetworkManager does not answer.") from None
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
    if process.returncode:
        said = re.findall(r"^Error: (.*)", errors.decode(errors="replace"), re.MULTILINE)
        raise NmcliError(f"{said[0].rstrip('.') if said else f'nmcli failed with {process.returncode}'}.")
    return output.decode(errors="replace")


class NetworkManager:
    def __init__(self, run: Run = run_nmcli) -> None:
        self._run = run

    async def _do(self, *arguments: str) -> str:
        return await self._run(arguments, "")

    async def _rows(self, fields: Sequence[str], *command: str) -> list[list[str]]:
        """Each value is on a line of its own, after its field's name, so no name needs unescaping."""
        options = ("--terse", "--mode", "multiline", "--escape", "no", "--fields", ",".join(fields))
        pairs = (line.partition(":") for line in (await self._do(*options, *command)).split("\n"))
        values = [value for field, _, value in pairs if field in fields]
        return [values[n : n + len(fields)] for n in range(0, len(values) - len(fields) + 1, len(fields))]

    async def devices(self) -> tuple[Device | None, Device | None]:
        """The radio, and a cable that is connected."""
        fields = ("GENERAL.DEVICE", "GENERAL.TYPE", "GENERAL.STATE", "GENERAL.CON-UUID", "GENERAL.AUTOCONNECT")
        found: dict[str, list[Device]] = {"wifi": [], "ethernet": []}
        for name, kind, state, uuid, autoconnect in await self._rows(fields, "device", "show"):
            found.get(kind, []).append(Device(name, int(state.split()[0]), uuid, autoconnect == "yes"))
        radios = sorted(found["wifi"], key=lambda radio: (not radio.connected, not radio.usable, radio.name))
        return next(iter(radios), None), next((cable for cable in found["ethernet"] if cable.connected), None)

    async def profiles(self) -> list[Profile]:
        listed = await self._rows(("UUID", "TYPE"), "connection", "show")
        wanted = [word for uuid, kind in listed if kind == "802-11-wireless" for word in ("uuid", uuid)]
        fields = ("connection.uuid", "connection.id", "802-11-wireless.ssid", "802-11-wireless.mode")
        rows = await self._rows(fields, "connection", "show", *wanted) if wanted else []
        return [Profile(uuid, title, ssid, mode == "ap") for uuid, title, ssid, mode in rows]

    async def password(self, profile: Profile) -> str:
        rows = await self._rows((_PASSWORD,), "--show-secrets", "connection", "show", "uuid", profile.uuid)
        return rows[0][0] if rows else ""

    async def scan(self, radio: Device, *, fresh: bool) -> list[Network]:
        """The strongest first, and each name once. A name that could not be typed is left out."""
        command = ("device", "wifi", "list", "ifname", radio.name, "--rescan", "yes" if fresh else "no")
        rows = await self._rows(("SSID-HEX", "SIGNAL", "SECURITY"), *command)
        found: dict[str, Network] = {}
        for name, signal, security in sorted(rows, key=lambda row: -int(row[1])):
            with suppress(ValueError):
                ssid = bytes.fromhex(name).decode()
                if is_name(ssid):
                    found.setdefault(ssid, Network(ssid, int(signal), _security(security.split())))
        return list(found.values())

    async def add_network(self, ssid: str, security: Security, *, hidden: bool) -> Profile:
        """Only in memory until it is kept, so a power cut leaves no untried profile behind."""
        lock = () if security == "open" else ("wifi-sec.key-mgmt", security)
        return await self._add(ssid + OURS, ssid, "wifi.hidden", "yes" if hidden else "no", *lock, hotspot=False)

    async def add_hotspot(self, ssid: str) -> Profile:
        properties = {
            "wifi.mode": "ap",
            "wifi.band": "bg",
            "ipv4.method": "shared",
            "ipv6.method": "disabled",
            "wifi-sec.key-mgmt": "wpa-psk",
            "wifi-sec.proto": "rsn",
            "wifi-sec.pairwise": "ccmp",
            "wifi-sec.group": "ccmp",
            # Some Pi radios refuse the key for protected management frames, and the hotspot then never starts.
            "wifi-sec.pmf": "disable",
        }
        words = (word for pair in properties.items() for word in pair)
        return await self._add(HOTSPOT_PROFILE, ssid, *words, hotspot=True)

    async def _add(self, title: str, ssid: str, *properties: str, hotspot: bool) -> Profile:
        save = "yes" if hotspot else "no"
        head = ("connection", "add", "save", save, "type", "wifi", "con-name", title, "autoconnect", "no")
        said = await self._do(*head, "ssid", ssid, *properties)
        return Profile(re.findall(r"\(([0-9a-f-]{36})\)", said)[-1], title, ssid, hotspot)

    async def keep(self, profile: Profile) -> None:
        await self._do("connection", "modify", "uuid", profile.uuid, "connection.autoconnect", "yes")

    async def delete(self, profile: Profile) -> None:
        await self._do("connection", "delete", "uuid", profile.uuid)

    async def connect(self, radio: Device, profile: Profile, password: str = "", *, wait: bool = True) -> None:
        """NetworkManager stores the password in the profile."""
        seconds = str(CONNECT_SECONDS if wait else 0)
        command = ("--wait", seconds, "connection", "up", "uuid", profile.uuid, "ifname", radio.name)
        if not password:
            await self._do(*command)
            return
        # nmcli trims spaces and reads backslashes in this file, so every byte goes as an octal escape.
        escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
        await self._run((*command, "passwd-file", "/dev/stdin"), f"{_PASSWORD}:{escaped}\n")

    async def disconnect(self, profile: Profile) -> None:
        await self._do("connection", "down", "uuid", profile.uuid)

    async def set_autoconnect(self, radio: Device, on: bool) -> None:
        """Whether NetworkManager may choose a network by itself. It forgets this at a reboot."""
        await self._do("device", "set", radio.name, "autoconnect", "yes" if on else "no")


def is_name(ssid: str) -> bool:
    return not re.search("[\x00-\x1f\x7f\ud800-\udfff]", ssid) and 0 < len(ssid.encode()) <= 32


def _security(flags: list[str]) -> Security:
    if {"802.1X", "WEP", "OWE"} & set(flags):
        return "unsupported"
    return "wpa-psk" if {"WPA1", "WPA2"} & set(flags) else "sae" if "WPA3" in flags else "open"
