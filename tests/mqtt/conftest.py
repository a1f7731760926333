import asyncio
from contextlib import ExitStack, closing

import pytest

from bodyparts.mqtt.service import MqttService
from bodyparts.mqtt.settings import PASSWORD_VARIABLE, MqttSettings
from tests.mosquitto import Mosquitto, Subscriber, until


class Air:
    """Starts services and subscribers round one table, and closes them after the test."""

    def __init__(self, table, stack):
        self.table = table
        self.stack = stack

    def serve(self, broker="", **settings):
        screens = self.table.robot.outputs if hasattr(self.table, "robot") else None
        service = MqttService(self.table.host, MqttSettings(broker, **{"port": 0, **settings}), screens)
        self.stack.callback(lambda: self.table.run(service.close()))
        self.table.run(service.start())
        return service

    def listen(self, *args, **kwargs):
        return self.stack.enter_context(closing(Subscriber(*args, **kwargs)))

    def until(self, done):
        return until(done, lambda seconds: self.table.run(asyncio.sleep(seconds)))

    def fault(self):
        return self.table.host.health.faults.get("broker", "")

    def overload(self):
        """Eyes at 4 roll 1 and force, which would make 7."""
        self.table.do("set-target", part="eyes", target=4)
        self.table.do("use", part="eyes")
        self.table.do("roll", faces=[1])
        self.table.do("force")


@pytest.fixture(autouse=True)
def _no_password_from_outside(monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)


@pytest.fixture
def air(table):
    with ExitStack() as stack:
        yield Air(table, stack)


@pytest.fixture
def mosquitto(tmp_path, air):
    return air.stack.enter_context(Mosquitto(tmp_path / "mosquitto"))
