"""Wires the Pi's Wi-Fi to the dial and the GM's console."""

import os
from contextlib import AsyncExitStack
from pathlib import Path

import msgspec
from aiohttp import web
from msgspec import Struct

from bodyparts.maker.wifi.control import NETWORK_VARIABLE, Wifi
from bodyparts.maker.wifi.dial import WifiDial
from bodyparts.maker.wifi.nmcli import NetworkManager
from bodyparts.maker.wifi.settings import WifiSettings
from bodyparts.prop.robot import Robot
from bodyparts.table.errors import Malformed
from bodyparts.table.host import Host
from bodyparts.web.access import answer, read_text, require_gm
from bodyparts.web.server import WebServer


class Join(Struct, tag="join", tag_field="do", forbid_unknown_fields=True):
    name: str
    password: str = ""


class Hotspot(Struct, tag="hotspot", tag_field="do", forbid_unknown_fields=True):
    pass


class Scan(Struct, tag="scan", tag_field="do", forbid_unknown_fields=True):
    pass


def attach_wifi(stack: AsyncExitStack, host: Host, robot: Robot, server: WebServer, settings: WifiSettings) -> None:
    """It does nothing unless the daemon is the Pi's service."""
    if settings.enabled and (memory := os.environ.get(NETWORK_VARIABLE)):
        wifi = Wifi(host, NetworkManager(), Path(memory))
        stack.push_async_callback(wifi.close)
        WifiDial(host, wifi, robot)
        WifiRoutes(wifi, server)


class WifiRoutes:
    def __init__(self, wifi: Wifi, server: WebServer) -> None:
        self._wifi = wifi
        server.add_panel("Wi-Fi", "/static/console/wifi.js")
        server.app.add_routes([web.get("/api/wifi", self._get), web.post("/api/wifi", self._post)])

    async def _get(self, request: web.Request) -> web.Response:
        require_gm(request)
        return answer(self._status())

    async def _post(self, request: web.Request) -> web.Response:
        require_gm(request)
        try:
            command = msgspec.json.decode(await read_text(request), type=Join | Hotspot | Scan)
        except (msgspec.DecodeError, RecursionError):
            # Not the decoder's own words, which may quote a password.
            raise Malformed('Send {"do": "scan"}, {"do": "hotspot"} or {"do": "join", "name", "password"}.') from None
        match command:
            case Scan():
                await self._wifi.scan()
                return answer(self._status())
            case Hotspot():
                self._wifi.start_hotspot()
            case Join(name, password):
                self._wifi.join(name, password)
        return answer(self._status(), 202)

    def _status(self) -> dict[str, object]:
        wifi, current = self._wifi, self._wifi.current
        known = {profile.ssid for profile in wifi.known}
        networks: list[dict[str, object]] = [
            {"name": each.ssid, "signal": each.signal, "security": each.security, "known": each.ssid in known}
            for each in wifi.nearby
        ]
        for name in sorted(known - {each.ssid for each in wifi.nearby}):
            networks.append({"name": name, "signal": None, "security": None, "known": True})
        return {
            "on": ("hotspot" if current.hotspot else "network") if current else "cable" if wifi.wired else None,
            "name": current and current.ssid,
            "switching": wifi.switching,
            "problem": wifi.problem,
            "networks": networks,
        }
