"""Discovery, through the shipped access list. `python -m tests.home_assistant` tries it on the real thing."""

import json
import re

import pytest

from bodyparts.mqtt.home_assistant import discovery


def test_one_device_whose_entities_read_topics_that_are_really_sent(air, table, mosquitto):
    air.until(air.serve(mosquitto.url("robot"), home_assistant=True)._publisher.heard.is_set)
    heard = air.listen(mosquitto.url("display"), "#")
    air.overload()
    table.do("settle")
    table.do("broadcast", player="player-1")
    table.wait(5)
    air.until(lambda: heard.latest("heartbeat"))
    configs = [json.loads(payload) for payload in heard.payloads("config")]
    assert len({config["unique_id"] for config in configs}) == len(configs) == 10
    assert {config["device"]["name"] for config in configs} == {"Body Parts robot"}
    read = {value for config in configs for key, value in config.items() if key.endswith("_topic")}
    assert read == {message.topic for message in heard.messages if message.topic.startswith("bodyparts/")}
    assert table.host.health.faults == {}


def test_nothing_is_announced_unless_asked(air):
    heard = air.listen(air.serve().url, "#")
    air.overload()
    air.until(lambda: heard.latest("events"))
    assert not heard.payloads("config")


def test_an_access_list_from_the_first_release_is_named(air, table, mosquitto):
    acl = mosquitto.folder / "bodyparts.acl"
    mosquitto.stop()
    acl.write_text(re.sub(r"topic \w+ homeassistant/#\n", "", acl.read_text()))
    mosquitto.start()
    air.until(air.serve(mosquitto.url("robot"), home_assistant=True)._publisher.heard.is_set)
    assert list(table.host.health.faults) == ["home-assistant"]
    assert "homeassistant/#" in table.host.health.faults["home-assistant"]


@pytest.mark.parametrize("name", ["table-2", "café", "左腕"])
def test_any_tables_name_gives_ids_that_home_assistant_allows(name):
    assert all(
        re.fullmatch(r"homeassistant/\w+/[\w-]+/\w+/config", topic, re.ASCII) for topic in discovery(f"b/{name}")
    )
