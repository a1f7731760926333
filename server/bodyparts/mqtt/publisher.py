"""Keeps one table's topics in step with its public view."""

import asyncio
from contextlib import suppress

from msgspec import json

from bodyparts.gamekit import Countdown
from bodyparts.mqtt.address import Address
from bodyparts.mqtt.frame_publisher import FramePublisher, Screens
from bodyparts.mqtt.link import Link
from bodyparts.mqtt.topics import OFFLINE, ONLINE, STATIONS
from bodyparts.table.commands import PUBLIC
from bodyparts.table.host import Host
from bodyparts.table.table import Change
from bodyparts.table.views import HEARTBEAT_SECONDS, View

ECHO_SECONDS = 5.0
GOODBYE_SECONDS = 1.0


class Publisher:
    """It listens to its own `status`. MQTT 3.1.1 acknowledges even a message that the broker forbids and drops, so
    only the echo shows that the topics are up. It also shows a late will, and a second robot with the same name.
    """

    def __init__(self, host: Host, address: Address, topic: str, screens: Screens | None, home_assistant: bool) -> None:
        self._host = host
        self._url = address.url
        self._topic = topic
        self._status = f"{topic}/status"
        self._link = Link(address, self, will=(self._status, OFFLINE))
        self._up = False
        self._closing = False
        # What the broker holds for each station.
        self._stations: dict[int, bytes] = {}
        self._countdown: Countdown | None = None
        self._echoes_due = 0
        self._echo_timeout: asyncio.TimerHandle | None = None
        # Set once the broker has passed on the latest status, and so all that went before it.
        self.heard = asyncio.Event()
        self._disconnects = [host.changed.connect(self._changed), host.ticked.connect(self._ticked)]
        self._frames = FramePublisher(host, screens, self._link, topic) if screens else None
        self._discovery: dict[str, bytes] = {}
        self._discovery_echoed = False
        if home_assistant:
            # Imported late, since it reads the package's metadata.
            from bodyparts.mqtt.home_assistant import discovery

            self._discovery = discovery(topic)
        self._heartbeat = host.clock.call_at(host.clock.time() + HEARTBEAT_SECONDS, self._beat)
        self._link.start()

    async def close(self) -> None:
        for disconnect in self._disconnects:
            disconnect()
        self._closing = True
        self._heartbeat.cancel()
        if self._frames:
            self._frames.close()
        self._stop_waiting()
        if self._up:
            self.heard.clear()
            self._link.publish(self._status, OFFLINE, retain=True)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.heard.wait(), GOODBYE_SECONDS)
        self._link.close()

    def connected(self) -> None:
        if not self._closing:
            self._up, self._echoes_due = True, 0
            # Frames left by an earlier run must be found and cleared, or a display would take them for live.
            leftovers = [] if self._frames else [f"{self._topic}/frames/+"]
            self._link.subscribe(self._status, *leftovers, *list(self._discovery)[:1])
            self._announce()

    def lost(self, fault: str) -> None:
        self._up = False
        self._stop_waiting()
        if not self._closing:
            self._host.health.report("broker", fault)

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic in self._discovery:
            self._discovery_echoed |= not retained
        elif topic != self._status and retained and payload:
            self._link.publish(topic, b"", retain=True)
        if topic != self._status or retained:
            return
        if self._closing:
            if payload == OFFLINE:
                self.heard.set()
        elif payload == OFFLINE:
            # The will of an earlier run that lost its power, or the goodbye of another robot with this name.
            self._announce()
        elif payload == ONLINE and self._echoes_due:
            self._echoes_due -= 1
            self._stop_waiting()
            self._host.health.report("broker", None)
            self._check_discovery()
            self.heard.set()
        elif payload == ONLINE:
            self._host.health.report(
                "broker", f"Another robot also publishes as {self._topic}. Give each its own `table` under [mqtt]."
            )

    def _announce(self) -> None:
        """Everything, since the broker may have lost it, or hold an earlier run's. `online` last: then all is there."""
        self._stations.clear()
        self._catch_up()
        if self._frames:
            self._frames.announce()
        self._discovery_echoed = False
        for topic, config in self._discovery.items():
            self._link.publish(topic, config, retain=True)
        self._echoes_due += 1
        self._link.publish(self._status, ONLINE, retain=True)
        self._stop_waiting()
        fault = f"The broker at {self._url} drops what is published. Use an account that may read and write "
        self._echo_timeout = asyncio.get_running_loop().call_later(
            ECHO_SECONDS, self._host.health.report, "broker", f"{fault}{self._topic}/#."
        )

    def _check_discovery(self) -> None:
        """It was sent before `online`, so its echo has come by now or never will."""
        if self._discovery and not self._echoes_due:
            fault = (
                f"The broker at {self._url} drops Home Assistant's discovery. "
                "Let the robot's account read and write homeassistant/#."
            )
            self._host.health.report("home-assistant", None if self._discovery_echoed else fault)

    def _beat(self) -> None:
        clock = self._host.clock
        self._heartbeat = clock.call_at(clock.time() + HEARTBEAT_SECONDS, self._beat)
        if self._has_room():
            self._link.publish(f"{self._topic}/heartbeat", json.encode({"revision": self._host.table.head.revision}))

    def _stop_waiting(self) -> None:
        if self._echo_timeout:
            self._echo_timeout.cancel()

    def _has_room(self) -> bool:
        return self._up and self._link.has_room(self._catch_up)

    def _catch_up(self) -> None:
        if not self._closing:
            self._publish(self._host.view(PUBLIC))

    def _changed(self, change: Change) -> None:
        if not self._has_room():
            return
        self._publish(self._host.view(PUBLIC))
        for event in change.events:
            message = {"revision": change.revision, "kind": event.kind, "station": event.station, "label": change.label}
            self._link.publish(f"{self._topic}/events", json.encode(message))

    def _publish(self, view: View) -> None:
        self._link.publish(f"{self._topic}/state", json.encode(view), retain=True)
        in_use = {station.n: json.encode(station) for station in view.stations}
        for n in STATIONS:
            # An empty message makes the broker forget the topic.
            payload = in_use.get(n, b"")
            if self._stations.get(n) != payload:
                self._stations[n] = payload
                self._link.publish(f"{self._topic}/stations/{n}", payload, retain=True)
        before, now = self._countdown, view.countdown
        if now and (not before or (before.player, before.running) != (now.player, now.running)):
            self._count(now)
        elif before and not now:
            self._count(Countdown(before.player, 0))

    def _ticked(self, countdown: Countdown) -> None:
        if self._has_room():
            self._count(countdown)

    def _count(self, countdown: Countdown) -> None:
        self._countdown = countdown if countdown.remaining_ms else None
        message = self._countdown or Countdown(countdown.player, 0, running=False)
        self._link.publish(f"{self._topic}/countdown", json.encode(message))
