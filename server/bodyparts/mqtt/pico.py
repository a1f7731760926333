"""The settings and ready-drawn notices that the Pico W display is flashed with. It has no font of its own."""

from dataclasses import dataclass, field

from msgspec import json

from bodyparts.gamekit import Refusal
from bodyparts.mqtt.address import Address
from bodyparts.mqtt.frames import trouble_frame
from bodyparts.mqtt.topics import MISSED_HEARTBEATS, ROOT
from bodyparts.mqtt.words import Trouble
from bodyparts.screens.oled import first_column, pack, start_up_commands
from bodyparts.screens.panels import Fitting
from bodyparts.table.views import HEARTBEAT_SECONDS

# By the state that the firmware reports. A sentence ends the message of `bodyparts flash --display`.
NOTICES = {
    "joining": Trouble("Joining Wi-Fi", "", "It is still trying to join the Wi-Fi."),
    "no-wifi": Trouble("No Wi-Fi", "Trying again", "It cannot join the Wi-Fi. Check the name, and that it is 2.4 GHz."),
    "wifi-password": Trouble("Wi-Fi refused", "Wrong password", "The Wi-Fi refused its password."),
    "connecting": Trouble("Connecting", "", "It is on the Wi-Fi, and still connecting to the broker."),
    "no-broker": Trouble("No broker", "Trying again", "It is on the Wi-Fi, but cannot reach the broker."),
    "refused": Trouble("Broker refused", "Wrong password", "The broker refused its user name or password."),
    "no-table": Trouble("No table", "Is the robot on?", "The broker has no such table yet. Start it, or see --table."),
    "offline": Trouble("Robot offline", "Waiting for it", "It has reached the broker, and waits for the robot."),
    "no-frames": Trouble("No picture", "frames = true", "The robot sends no frames. Set frames = true under [mqtt]."),
}


@dataclass(frozen=True)
class Wifi:
    name: str
    password: str = field(default="", repr=False)
    # Two letters. Without them channels 12 and 13 are not searched.
    country: str = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.name.encode()) <= 32:
            raise Refusal("A Wi-Fi network's name has 1 to 32 bytes. Give it with --wifi.")
        if self.password and not 8 <= len(self.password.encode()) <= 64:
            raise Refusal("A Wi-Fi password has 8 to 64 characters, or none for an open network.")
        if self.country and not (len(self.country) == 2 and self.country.isascii() and self.country.isalpha()):
            raise Refusal("--country takes two letters, such as GB.")


def display_files(wifi: Wifi, address: Address, table: str, station: int | None, fitting: Fitting) -> dict[str, bytes]:
    """By their paths on the board."""
    if address.tls:
        raise Refusal("The Pico W display has no TLS. Give Mosquitto a plain listener too, and use mqtt://.")
    settings = {
        "wifi": wifi.name,
        "wifi_password": wifi.password,
        "country": wifi.country.upper(),
        "host": address.host.encode("idna").decode(),
        "port": address.port,
        "user": address.user or "",
        "password": address.password or "",
        "topic": f"{ROOT}/{table}",
        "screen": str(station or "chest"),
        "silence_ms": 1000 * MISSED_HEARTBEATS * HEARTBEAT_SECONDS,
        "start_up": start_up_commands(fitting.driver),
        "first_column": first_column(fitting.driver),
        "upside_down": fitting.upside_down,
        "notices": list(NOTICES),
    }
    notices = b"".join(page for trouble in NOTICES.values() for page in pack(trouble_frame(trouble).image))
    return {"notices.bin": notices, "display.json": json.encode(settings)}
