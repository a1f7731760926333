"""The `[mqtt]` section of the settings file. Importable without paho or amqtt."""

from typing import Annotated

from msgspec import Meta, Struct

PASSWORD_VARIABLE = "BODYPARTS_MQTT_PASSWORD"

_VERBATIM = {"verbatim": True}


class MqttSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the table's public state is published."""

    broker: Annotated[
        str,
        Meta(
            description='An outside broker, such as "mqtt://robot@192.168.1.20", or "mqtts://..." for TLS. '
            "Empty for the embedded one, which only this machine can reach.",
            max_length=1000,
            extra=_VERBATIM,
        ),
    ] = ""
    port: Annotated[int, Meta(description="The embedded broker's port; 0 for any free one.", ge=0, le=65535)] = 1883
    table: Annotated[
        str,
        Meta(
            description="The name in the topics, bodyparts/<table>. Each table on one broker needs its own.",
            min_length=1,
            max_length=40,
        ),
    ] = "robot"
    password_file: Annotated[
        str,
        Meta(
            description=f"A file that holds the outside broker's password. {PASSWORD_VARIABLE} can hold it instead.",
            max_length=1000,
            extra=_VERBATIM,
        ),
    ] = ""
    ca_file: Annotated[
        str,
        Meta(
            description="For mqtts: the PEM file of the authority that signed the broker's certificate. "
            "Empty for this machine's own list.",
            max_length=1000,
            extra=_VERBATIM,
        ),
    ] = ""
    frames: Annotated[bool, Meta(description="Also publish each screen's pixels, which a Pico W display needs.")] = (
        False
    )
    home_assistant: Annotated[bool, Meta(description="Announce the table to Home Assistant as a device.")] = False

    def __post_init__(self) -> None:
        if not any(letter.isalnum() for letter in self.table):
            raise ValueError("mqtt.table needs a letter or a digit, as in 'robot' or 'table-2'")
