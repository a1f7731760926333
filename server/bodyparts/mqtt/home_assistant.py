"""Home Assistant's discovery: the table as one device, whose entities read the ordinary topics."""

from importlib.metadata import version

from msgspec import json

from bodyparts.mqtt.topics import MISSED_HEARTBEATS, STATIONS
from bodyparts.table.views import HEARTBEAT_SECONDS

PREFIX = "homeassistant"
# Home Assistant drops an event whose type was not announced, and a game may invent any kind. The rest are "other".
EVENT_TYPES = ["overload", "broadcast", "countdown-end", "game", "undo", "redo"]

_EVENT = f"""{{{{ dict(value_json, event_type=value_json.kind if value_json.kind in {EVENT_TYPES} else 'other')
    | tojson }}}}"""


def discovery(topic: str) -> dict[str, bytes]:
    """Each retained message, by its topic. `topic` is the table's own, such as bodyparts/robot."""
    table = topic.rpartition("/")[2]
    # An id must be ASCII. No table's name has an underscore, so the two forms never meet.
    node = f"bodyparts_{table}" if table.isascii() else f"bodyparts__{table.encode().hex()}"
    shared = {
        "availability_topic": f"{topic}/status",
        "device": {"identifiers": [node], "name": f"Body Parts {table}", "sw_version": version("bodyparts")},
        "origin": {"name": "Body Parts"},
    }
    return {
        f"{PREFIX}/{platform}/{node}/{key}/config": json.encode({"unique_id": f"{node}_{key}", **entity, **shared})
        for (platform, key), entity in _entities(topic).items()
    }


def _entities(topic: str) -> dict[tuple[str, str], dict[str, object]]:
    def reading(level: str, template: str, attributes: str) -> dict[str, object]:
        return {
            "state_topic": f"{topic}/{level}",
            "value_template": template,
            "json_attributes_topic": f"{topic}/{level}",
            "json_attributes_template": attributes,
        }

    entities: dict[tuple[str, str], dict[str, object]] = {
        ("sensor", f"station_{n}"): {
            "name": f"Station {n}",
            "icon": "mdi:robot",
            # A station that is not in use has an empty message.
            **reading(f"stations/{n}", "{{ value_json.value if value else None }}", "{{ value or '{}' }}"),
        }
        for n in STATIONS
    }
    entities["sensor", "game"] = {
        "name": "Game",
        "icon": "mdi:dice-multiple",
        **reading("state", "{{ value_json.title }}", "{{ value_json.banner | tojson }}"),
    }
    entities["sensor", "countdown"] = {
        "name": "Countdown",
        "device_class": "duration",
        "unit_of_measurement": "s",
        "suggested_display_precision": 0,
        **reading("countdown", "{{ (value_json.remaining_ms / 1000) | round(0, 'ceil') | int }}", "{{ value }}"),
    }
    entities["event", "event"] = {
        "name": "Event",
        "state_topic": f"{topic}/events",
        "event_types": [*EVENT_TYPES, "other"],
        "value_template": " ".join(_EVENT.split()),
    }
    # `status` can stay online after a power cut that took the broker too.
    entities["binary_sensor", "heartbeat"] = {
        "name": "Heartbeat",
        "device_class": "connectivity",
        "entity_category": "diagnostic",
        "state_topic": f"{topic}/heartbeat",
        "value_template": "ON",
        "off_delay": MISSED_HEARTBEATS * HEARTBEAT_SECONDS,
    }
    return entities
