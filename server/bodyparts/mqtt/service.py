"""A table's MQTT side: its publisher, and the embedded broker unless an outside one is named."""

import asyncio
from typing import TYPE_CHECKING

from bodyparts.gamekit import Refusal
from bodyparts.mqtt.address import Address, parse_address
from bodyparts.mqtt.frame_publisher import Screens
from bodyparts.mqtt.listening import listen
from bodyparts.mqtt.publisher import Publisher
from bodyparts.mqtt.settings import MqttSettings
from bodyparts.mqtt.topics import ROOT, table_name
from bodyparts.table.host import Host

if TYPE_CHECKING:
    from bodyparts.mqtt.broker import EmbeddedBroker

START_SECONDS = 30.0


class MqttService:
    # Known once started. It never holds a user name or password.
    url: str

    def __init__(self, host: Host, settings: MqttSettings, screens: Screens | None = None) -> None:
        """`screens` are the robot's, for the setting `frames`."""
        self._host = host
        self._screens = screens if settings.frames else None
        self._settings = settings
        self._broker: EmbeddedBroker | None = None
        self._publisher: Publisher | None = None
        self.topic = f"{ROOT}/{table_name(settings.table)}"

    async def start(self) -> None:
        """Returns once the embedded broker holds the state. An outside broker is never waited for."""
        settings = self._settings
        outside = bool(settings.broker.strip())
        address = parse_address(settings.broker, settings.password_file, settings.ca_file) if outside else self._embed()
        self.url = address.url
        self._publisher = Publisher(self._host, address, self.topic, self._screens, settings.home_assistant)
        if not outside:
            try:
                await asyncio.wait_for(self._publisher.heard.wait(), START_SECONDS)
            except TimeoutError:
                await self.close()
                raise Refusal("The embedded MQTT broker did not start. Name an outside one with --broker.") from None

    def _embed(self) -> Address:
        listening = listen(self._settings.port)
        # amqtt is slow to import, and an outside broker needs none of it.
        from bodyparts.mqtt.broker import EmbeddedBroker

        address = Address(*listening.getsockname())
        self._broker = EmbeddedBroker(listening)
        return address

    async def close(self) -> None:
        """Says `offline`, and takes two seconds at most. Safe without a start, and twice."""
        publisher, broker, self._publisher, self._broker = self._publisher, self._broker, None, None
        if publisher:
            await publisher.close()
        if broker:
            await broker.close()
