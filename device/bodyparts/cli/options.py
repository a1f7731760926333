"""The flags that `emulate` and `run` share, and how they override the settings file."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import click
from msgspec import Struct
from msgspec.structs import replace

from bodyparts import vision
from bodyparts.cli.settings import FILE, Settings, config_option, data_option, load_settings

PORT = click.IntRange(0, 65535)

_OPTIONS = (
    click.option("--game", metavar="GAME", help="The game to play. By default, the last one played, or aliens."),
    click.option("--table", type=FILE, metavar="FILE", help="The table file that a new save starts from."),
    config_option,
    data_option,
    click.option("--save", metavar="NAME", help="The save to resume. A new name starts a new game, and keeps the old."),
    click.option("--host", metavar="ADDRESS", help="Where the pages listen: 0.0.0.0 is the whole network."),
    click.option("--port", type=PORT, metavar="N", help="The pages' port: 8080 by default, and 0 for any free one."),
    click.option("--mqtt-port", type=PORT, metavar="N", help="The embedded broker's port: 1883, or 0 for any."),
    click.option("--broker", metavar="URL", help="An outside MQTT broker, in place of the embedded one."),
    click.option(
        "--camera",
        type=click.Choice(["webcam", "pi"], case_sensitive=False),
        is_flag=False,
        flag_value="webcam",
        help="Read real dice with a camera: a webcam, unless you say pi.",
    ),
    click.option("--seed", type=click.IntRange(0, 2**64 - 1), metavar="N", help="Make the software dice repeatable."),
    click.option("--no-browser", is_flag=True, help="Do not open a browser."),
    click.option("--ready-file", type=FILE, metavar="FILE", help="Write the addresses and the GM's token here."),
)


class Options(Struct, frozen=True):
    game: str | None
    table: Path | None
    config: Path | None
    data: Path
    save: str | None
    host: str | None
    port: int | None
    mqtt_port: int | None
    broker: str | None
    seed: int | None
    no_browser: bool
    ready_file: Path | None
    camera: Literal["webcam", "pi"] | None = None
    emulated_camera: bool = False

    def settings(self, default_host: str) -> Settings:
        """The settings file, with the flags laid over it."""
        settings = load_settings(self.config)
        web, mqtt = settings.web, settings.mqtt
        web = replace(
            web, host=self.host or web.host or default_host, port=web.port if self.port is None else self.port
        )
        mqtt = replace(
            mqtt, broker=self.broker or mqtt.broker, port=mqtt.port if self.mqtt_port is None else self.mqtt_port
        )
        if self.camera and self.emulated_camera:
            raise click.UsageError("Give --camera for real dice or --emulated-camera for rendered ones, not both.")
        if (self.camera or self.emulated_camera) and not vision.installed():
            raise click.ClickException(vision.INSTALL)
        camera = replace(settings.camera, kind=self.camera or settings.camera.kind)
        return replace(settings, web=web, mqtt=mqtt, camera=camera)


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
