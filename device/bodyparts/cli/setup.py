"""`setup`: make a Pi start the robot at power-on."""

from importlib.resources import files
from pathlib import Path

import click

from bodyparts.cli.settings import Settings, load_settings
from bodyparts.maker import plan
from bodyparts.maker.installing import Installer, check_this_machine, run_command, service_python
from bodyparts.mqtt.settings import MqttSettings
from bodyparts.prop.settings import spelled_out
from bodyparts.table.commented import as_toml


@click.command()
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Only write files, under DIR. It needs no privileges and runs no command.",
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--undo", is_flag=True, help="Take the service out again. Saves and settings stay.")
def setup(root: Path | None, dry_run: bool, undo: bool) -> None:
    """Make a Raspberry Pi start the robot at power-on. It is safe to repeat."""
    if root is None:
        check_this_machine(dry_run=dry_run)
    installer = Installer(root or Path("/"), dry_run, click.echo, None if root else run_command)
    if undo:
        installer.undo()
        return
    shipped = files("bodyparts.mqtt") / "mosquitto"
    mosquitto = {file.name: file.read_bytes() for file in shipped.iterdir()}
    own = installer.root / plan.SETTINGS
    settings = load_settings(own if own.exists() else None)
    options = plan.Options(service_python(root), _settings, mosquitto, settings.wifi.enabled)
    installer.install(options, settings.camera.kind)


def _settings(broker: str, password_file: str) -> str:
    settings = Settings(mqtt=MqttSettings(broker=broker, password_file=password_file), prop=spelled_out())
    return as_toml(settings, "The robot's settings. After a change, run: sudo bodyparts setup")
