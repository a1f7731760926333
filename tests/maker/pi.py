"""A whole robot with its Wi-Fi and its console, on a stand-in for nmcli."""

import aiohttp
import zxingcpp
from PIL import ImageOps

from bodyparts.cli.backup_wiring import Backups
from bodyparts.cli.wifi import WifiRoutes
from bodyparts.maker.wifi.control import Wifi
from bodyparts.maker.wifi.dial import WifiDial
from bodyparts.maker.wifi.nmcli import NetworkManager
from bodyparts.web.server import WebServer
from bodyparts.web.settings import WebSettings
from tests.robot import Play


class Pi(Play):
    def __init__(self, folder, nmcli):
        self.nmcli, self.wifi = nmcli, None
        super().__init__(folder)

    async def start(self, game=None, setup=None):
        await super().start(game, setup)
        self.wifi = Wifi(self.host, NetworkManager(self.nmcli), self.folder / "network")
        WifiDial(self.host, self.wifi, self.robot)
        self.server = WebServer(self.host, WebSettings(host="127.0.0.1", port=0))
        WifiRoutes(self.wifi, self.server)
        Backups(self.host, self.robot, None).attach(self.server)
        self.url = await self.server.start()
        await self.settle()

    async def stop(self):
        await self.server.close()
        await self.wifi.close()
        await super().stop()

    async def settle(self):
        if self.wifi:
            await self.wifi.settled()
        await super().settle()

    def idle(self, seconds):
        """As `wait`, but much cheaper over a long time."""
        self.run(self.clock.advance(seconds, self.wifi.settled))
        self.run(self.settle())

    def console(self, body=None, token=None):
        async def ask():
            headers = {"Authorization": f"Bearer {token or self.host.keys.gm_token}"}
            async with aiohttp.request(
                "POST" if body else "GET", f"{self.url}/api/wifi", json=body, headers=headers
            ) as r:
                return r.status, await r.json()

        return self.run(ask())

    def join(self, name, password=""):
        assert self.console({"do": "join", "name": name, "password": password})[0] == 202
        self.wait(1)
        return self.console()[1]

    def move(self):
        self.tap("eyes")
        self.drop_die(6)

    def scanned(self):
        """What a phone's camera reads off the chest."""
        glass = self.image("chest").convert("L").crop((0, 0, 68, 64))
        return [code.text for code in zxingcpp.read_barcodes(ImageOps.expand(glass, 8, 255).resize((336, 320), 0))]

    @property
    def fault(self):
        return self.host.health.faults.get("wifi")
