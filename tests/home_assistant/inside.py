"""Runs in Home Assistant's own environment: its core, its MQTT integration, and the manual's automation.

It answers each line of its input with all that it knows, as JSON. No web server or network discovery starts.
"""

import asyncio
import json
import logging
import sys
from pathlib import Path

from homeassistant import bootstrap, config_entries, const, core, loader
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers import device_registry
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


async def main(folder, port, password, automation):
    complaints, lights = Complaints(), []
    logging.getLogger("homeassistant").addHandler(complaints)
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    await async_process_ha_core_config(hass, {})
    hass.config.components.update(("http", "file_upload"))
    hass.services.async_register("light", "turn_on", lambda call: lights.append(dict(call.data)))
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "automation", {"automation": [load_yaml(Path(automation))]})
    await hass.async_start()
    account = {"broker": "127.0.0.1", "port": int(port), "username": "display", "password": password}
    entry = config_entries.ConfigEntry(
        domain="mqtt", title="Mosquitto", source="user", data=account | {"protocol": "5"}, options={},
        version=2, minor_version=1, unique_id=None, discovery_keys={}, subentries_data=None,
    )  # fmt: skip
    await hass.config_entries.async_add(entry)
    assert entry.state is config_entries.ConfigEntryState.LOADED, "\n".join(complaints.lines)
    devices = device_registry.async_get(hass)
    while await asyncio.to_thread(sys.stdin.readline):
        known = {
            "version": const.__version__,
            "devices": [each.name for each in device_registry.async_entries_for_config_entry(devices, entry.entry_id)],
            "states": {each.entity_id: {**each.attributes, "state": each.state} for each in hass.states.async_all()},
            "lights": lights,
            "complaints": complaints.lines,
        }
        print(json.dumps(known, default=str), flush=True)
    await hass.async_stop()


asyncio.run(main(*sys.argv[1:]))
