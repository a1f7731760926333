"""`bodyparts display`: a player display fed by MQTT alone."""

import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from bodyparts.mqtt.display import Screen
    from bodyparts.screens.oled import Bus, Driver


@click.command()
@click.option(
    "--broker", required=True, metavar="URL", help="Such as mqtt://display@192.168.1.20, or mqtts:// for TLS."
)
@click.option("--table", metavar="NAME", help="Which table, when the broker has several.")
@click.option("--station", type=click.IntRange(1, 6), metavar="N", help="Show this station alone.")
@click.option("--password-file", default="", metavar="FILE", help="Or set BODYPARTS_MQTT_PASSWORD.")
@click.option("--ca-file", default="", metavar="FILE", help="The authority that signed the broker's certificate.")
@click.option(
    "--oled",
    type=click.Choice(["ssd1306", "ssd1309", "sh1106"], case_sensitive=False),
    is_flag=False,
    flag_value="ssd1306",
    help="Draw on an OLED wired to this Pi: the station, or else the robot's face. The chip is ssd1306 unless named.",
)
@click.option("--upside-down", is_flag=True, help="For an OLED that is mounted so.")
@click.option("--i2c-bus", type=click.IntRange(0, 99), default=1, metavar="N", help="The OLED's /dev/i2c-N; usually 1.")
def display(
    broker: str,
    table: str | None,
    station: int | None,
    password_file: str,
    ca_file: str,
    oled: "Driver | None",
    upside_down: bool,
    i2c_bus: int,
) -> None:
    """Follow a table over MQTT, in this terminal or on an OLED."""
    import asyncio

    from bodyparts.cli.games import InstalledGames
    from bodyparts.mqtt.address import parse_address
    from bodyparts.mqtt.display import follow
    from bodyparts.mqtt.terminal import Pipe, Terminal
    from bodyparts.mqtt.topics import table_name

    address = parse_address(broker, password_file, ca_file)
    name = None if table is None else table_name(table)
    screen: Screen
    if oled:
        from bodyparts.mqtt.panel import Panel
        from bodyparts.screens.panels import Fitting

        screen = Panel(_open_bus(i2c_bus), Fitting(oled, upside_down), InstalledGames(), station)
    elif sys.stdout.isatty():
        screen = Terminal(sys.stdout, InstalledGames(), station)
    else:
        screen = Pipe(sys.stdout, station)
    # Stopped as a service, it must also blank its panel or give the terminal back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(follow(address, name, screen))


def _open_bus(number: int) -> "Bus":
    try:
        import smbus2

        bus: Bus = smbus2.SMBus(number)
    except PermissionError:
        raise click.ClickException(f"Cannot open /dev/i2c-{number}. Add this user to the group i2c.") from None
    except (ImportError, OSError):
        raise click.ClickException(
            f"This machine has no I2C bus {number}. On a Pi, turn I2C on in raspi-config; elsewhere leave out --oled."
        ) from None
    return bus
