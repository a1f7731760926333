"""The settings file, composed of one struct from each package, and where files live by default."""

from pathlib import Path
from typing import Annotated

import click
from msgspec import Meta, Struct

from bodyparts.emulator.settings import EmulatorSettings
from bodyparts.maker.wifi.settings import WifiSettings
from bodyparts.mqtt.settings import MqttSettings
from bodyparts.prop.settings import PropSettings
from bodyparts.vision.settings import CameraSettings
from bodyparts.web.settings import WebSettings

FILE = click.Path(path_type=Path)


def _usual_data() -> Path:
    import platformdirs

    return platformdirs.user_data_path("bodyparts", appauthor=False)


config_option = click.option("--config", type=FILE, metavar="FILE", help="A settings file; see `bodyparts settings`.")
data_option = click.option(
    "--data",
    type=FILE,
    metavar="DIR",
    envvar="BODYPARTS_DATA",
    default=_usual_data,
    help="The folder of saves and seats. By default it is your user's data folder.",
)


class Settings(Struct, frozen=True):
    web: Annotated[WebSettings, Meta(description="The pages for phones, the GM and a TV.")] = WebSettings()
    mqtt: Annotated[MqttSettings, Meta(description="Public state for displays.")] = MqttSettings()
    camera: Annotated[CameraSettings, Meta(description="The camera over the tray.")] = CameraSettings()
    emulator: Annotated[EmulatorSettings, Meta(description="For `bodyparts emulate` alone.")] = EmulatorSettings()
    prop: Annotated[PropSettings, Meta(description="The robot.")] = PropSettings()
    wifi: Annotated[WifiSettings, Meta(description="The Wi-Fi of a Pi that has been set up.")] = WifiSettings()


def load_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    from bodyparts.table.errors import blaming
    from bodyparts.table.toml_input import read_toml
    from bodyparts.table.validate import parse

    data = read_toml(path)
    with blaming(path):
        return parse(data, Settings)
