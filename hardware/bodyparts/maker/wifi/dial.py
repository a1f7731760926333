"""The Wi-Fi on the robot itself: the dial's rows, and the chest's QR codes."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from bodyparts.gamekit import Canvas
from bodyparts.maker.wifi.control import Wifi
from bodyparts.prop.menus import Node
from bodyparts.prop.robot import Robot
from bodyparts.screens.chest import Message
from bodyparts.screens.frame import AnyGame, Picture
from bodyparts.screens.qr import Invitation, draw_qr
from bodyparts.table.host import Host

NEWS_SECONDS = 10
SWITCHING = Message("Switching Wi-Fi")


class HotspotCode(Struct, frozen=True):
    """A QR code that puts a phone on the hotspot."""

    ssid: str
    password: str

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        from segno.helpers import make_wifi_data

        left = draw_qr(canvas, make_wifi_data(self.ssid, self.password, "WPA" if self.password else None))
        canvas.write((left, 0, 127, 63), "Join Wi-Fi, then push", align="centre")


class HotspotPassword(Struct, frozen=True):
    """The same for typing, as on a laptop."""

    ssid: str
    password: str

    def draw(self, canvas: Canvas, game: AnyGame | None) -> None:
        canvas.write_name((0, 2, 127, 13), self.ssid, align="centre")
        canvas.pen.line((0, 19, 127, 19), fill=1)
        canvas.write((0, 23, 127, 34), "Password", "small", align="centre")
        canvas.write((0, 37, 127, 61), self.password or "none", align="centre")


class WifiDial:
    def __init__(self, host: Host, wifi: Wifi, robot: Robot) -> None:
        self._host, self._wifi, self._robot = host, wifi, robot
        robot.add_rows(lambda: [Node("Wi-Fi", key="wifi", children=self._rows)])
        wifi.switched.connect(lambda: robot.present(self._pages))
        wifi.switch_began.connect(lambda: robot.present(self._pages))
        wifi.lost.connect(self._tell_of_loss)

    def _tell_of_loss(self) -> None:
        self._robot.outputs.say("The Wi-Fi is gone. The buttons play on.", NEWS_SECONDS)
        self._robot.outputs.show()

    def _pages(self) -> list[Picture]:
        host, wifi = self._host, self._wifi
        if wifi.switching:
            return [SWITCHING]
        pages: list[Picture] = [Message(f"{wifi.problem} Push the dial.")] if wifi.problem else []
        if wifi.current and wifi.current.hotspot:
            pages.append(HotspotCode(wifi.current.ssid, wifi.hotspot_password))
        if wifi.current and host.links.join_url:
            pages.append(Invitation(host.links.join_url, "Scan to join", host.links.join_code))
        return pages

    def _rows(self) -> list[Node]:
        wifi, current = self._wifi, self._wifi.current
        if wifi.switching:
            return [Node("Switching", key="wifi-status", picture=SWITCHING)]
        if current and current.hotspot:
            credentials = (current.ssid, wifi.hotspot_password)
            rows = [
                Node("Hotspot's QR code", key="wifi-code", picture=HotspotCode(*credentials)),
                Node("Hotspot's password", key="wifi-password", picture=HotspotPassword(*credentials)),
            ]
        else:
            status = f"On {current.ssid}" if current else "On a cable" if wifi.wired else "No network"
            rows = [
                Node(status, key="wifi-status", picture=Message(self._host.health.faults.get("wifi", status))),
                self._switch("Start the hotspot", "wifi-hotspot", wifi.start_hotspot),
            ]
        others = sorted({profile.ssid for profile in wifi.known} - {current and current.ssid})
        return rows + [self._switch(f"Join {ssid}", f"wifi-join-{ssid}", partial(wifi.join, ssid)) for ssid in others]

    def _switch(self, label: str, key: str, run: Callable[[], None]) -> Node:
        return Node(label, key=key, run=run, question="Sign all phones out and switch?")
