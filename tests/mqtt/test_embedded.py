"""The embedded broker, and the faults of amqtt that it mends."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from bodyparts.mqtt.listening import PortInUse
from tests.mosquitto import PATIENCE

CONNECT = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x00\x00\x01x"
SUBSCRIBE_TO_BULK = b"\x82\x09\x00\x01\x00\x04bulk\x00"


def dial(air, service):
    client = air.stack.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(PATIENCE)
    client.connect(("127.0.0.1", urlsplit(service.url).port))
    return client


def read_to_the_end(client):
    total = 0
    with suppress(ConnectionError):
        while chunk := client.recv(1 << 16):
            total += len(chunk)
    return total


def stalled_subscriber(air, service):
    client = dial(air, service)
    client.sendall(CONNECT)
    assert client.recv(4) == b"\x20\x02\x00\x00"
    client.sendall(SUBSCRIBE_TO_BULK)
    assert client.recv(5)[0] == 0x90
    return client


def brokers():
    return {thread for thread in threading.enumerate() if thread.name == "mqtt-broker"}


def test_it_listens_on_loopback_alone_and_on_its_own_thread(air):
    before = brokers()
    service = air.serve()
    assert service._broker._listening.getsockname()[0] == "127.0.0.1"
    # The table's loop is not running here, and yet the broker answers.
    assert air.listen(service.url)
    assert len(brokers() - before) == 1


def test_a_port_in_use_names_the_cure(air):
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(PortInUse, match="--mqtt-port"):
        air.serve(port=other.getsockname()[1])


def test_the_same_port_serves_again_straight_after_closing(air, table):
    first = air.serve()
    air.listen(first.url)
    table.run(first.close())
    assert air.serve(port=urlsplit(first.url).port).url == first.url


def test_a_client_is_not_handed_what_others_subscribed_to(air):
    service = air.serve()
    air.listen(service.url, "#")
    heard = air.listen(service.url, "bodyparts/robot/stations/2")
    air.until(lambda: heard.latest("stations/2"))
    assert [message.topic for message in heard.messages] == ["bodyparts/robot/stations/2"]


def test_eight_clients_that_join_together_are_all_served(air, table):
    service = air.serve()
    air.listen(service.url, "#")
    filters = ["bodyparts/#", "+/robot/#", "+/+/#", "+/+/state", "+/robot/+", "bodyparts/+/+", "+/robot/state", "+/#"]
    clients = [dial(air, service) for _ in filters]
    # Each subscribes while the next is connecting, which is when stock amqtt trips.
    for n, client in enumerate(clients):
        client.sendall(CONNECT[:-1] + b"%d" % n)
        assert client.recv(4) == b"\x20\x02\x00\x00"
        topic = filters[n].encode()
        client.sendall(bytes([0x82, len(topic) + 5, 0, 1, 0, len(topic)]) + topic + b"\x00")
    table.do("set-power", part="eyes", power="Spots zebras")
    for client in clients:
        received = b""
        while b"zebras" not in received:
            chunk = client.recv(1 << 16)
            assert chunk, "The broker dropped it"
            received += chunk


@pytest.mark.parametrize(
    "sent",
    [
        CONNECT + b"\x30\xff\xff\xff\x7f\x00\x01t",
        b"\x10\x0e\x00\x04MQTT\x05\x02\x00\x00\x00\x00\x01x",
        b"GET / \r\n" * 20,
    ],
    ids=["too large", "MQTT 5", "not MQTT"],
)
def test_a_client_that_it_cannot_serve_is_turned_away_quietly(air, table, caplog, sent):
    service = air.serve()
    heard, client = air.listen(service.url), dial(air, service)
    client.sendall(sent)
    assert read_to_the_end(client) <= 4
    table.do("set-target", part="eyes", target=5)
    air.until(lambda: json.loads(heard.latest("state") or "{}") == table.view())
    assert not caplog.records


def test_a_subscriber_that_stops_reading_is_dropped(air):
    service = air.serve()
    stalled, sender = stalled_subscriber(air, service), air.listen(service.url)
    for _ in range(60):
        sender.publish("bulk", bytes(200_000))
    assert read_to_the_end(stalled) < 60 * 200_000


def test_a_backlogged_subscriber_does_not_hold_up_closing(air, table, monkeypatch):
    before = brokers()
    service = air.serve()
    monkeypatch.setattr("bodyparts.mqtt.broker.LARGEST_BACKLOG", 1 << 30)
    (thread,) = brokers() - before
    stalled_subscriber(air, service)
    sender = air.listen(service.url)
    for _ in range(60):
        sender.publish("bulk", bytes(200_000))
    table.run(service.close())
    thread.join(PATIENCE)
    assert not thread.is_alive()


def test_only_what_is_used_is_imported():
    script = """
import sys
import bodyparts.mqtt.settings
assert not {"paho", "amqtt"} & set(sys.modules)
import bodyparts.mqtt.service
assert "amqtt" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
