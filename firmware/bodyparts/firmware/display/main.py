"""Where the display starts: it joins the Wi-Fi, follows one screen's frames, and tries again for ever."""

import gc
import json
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import network

from bodyparts.firmware.display.mqtt import Refused, Subscription
from bodyparts.firmware.display.panel import FRAME_BYTES, Panel
from bodyparts.firmware.display.table import Table

JOIN_MS = 20_000
RETRY_MS = 1000
# `bodyparts flash` opens the console at a moment of its own, so the state is repeated there.
REPORT_MS = 1000


class Display:
    def __init__(self) -> None:
        with open("display.json") as file:  # noqa: PTH123
            self._settings = settings = json.load(file)
        self._panel = Panel(settings["start_up"], settings["first_column"], settings["upside_down"])
        self._table = Table(settings["topic"], settings["screen"], settings["silence_ms"])
        self._state, self._notice, self._reported = "", b"", ticks_ms()
        self._show("joining")
        if settings["country"]:
            network.country(settings["country"])
        self._wifi = network.WLAN(network.STA_IF)
        self._wifi.active(True)
        # Power saving holds packets back, and a countdown would stutter.
        self._wifi.config(pm=network.WLAN.PM_NONE)

    def run(self) -> None:
        while True:
            try:
                if self._wifi.isconnected() or self._join():
                    self._follow()
            except Refused:
                self._show("refused")
            except Exception:
                # Also whatever comes of a peer that does not speak MQTT. Nobody is there to restart the board.
                self._show("no-broker" if self._wifi.isconnected() else "no-wifi")
            gc.collect()
            sleep_ms(RETRY_MS)

    def _join(self) -> bool:
        self._wifi.disconnect()
        self._wifi.connect(self._settings["wifi"], self._settings["wifi_password"] or None)
        began = ticks_ms()
        while not self._wifi.isconnected():
            status = self._wifi.status()
            if status < 0 or ticks_diff(ticks_ms(), began) > JOIN_MS:
                self._show("wifi-password" if status == network.STAT_WRONG_PASSWORD else "no-wifi")
                return False
            self._show(self._state)
            sleep_ms(100)
        self._show("connecting")
        return True

    def _follow(self) -> None:
        settings, table = self._settings, self._table
        subscription = Subscription(table.topics)
        try:
            subscription.connect(settings["host"], settings["port"], settings["user"], settings["password"])
            table.forget()
            while self._wifi.isconnected():
                for message in subscription.poll():
                    table.hear(*message)
                self._show(table.state() if subscription.accepted else self._state)
            self._show("no-wifi")
        finally:
            subscription.close()

    def _show(self, state: str) -> None:
        changed, self._state = state != self._state, state
        if changed and state != "live":
            with open("notices.bin", "rb") as file:  # noqa: PTH123
                file.seek(FRAME_BYTES * self._settings["notices"].index(state))
                self._notice = file.read(FRAME_BYTES)
        self._panel.show(self._table.frame if state == "live" else self._notice)
        if changed or ticks_diff(ticks_ms(), self._reported) >= REPORT_MS:
            self._reported = ticks_ms()
            print("display", state if self._panel.answers else "no-panel")


if __name__ == "__main__":
    Display().run()
