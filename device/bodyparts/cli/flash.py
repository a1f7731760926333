"""`flash`: put the firmware on the USB board, or on a Pico W display."""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from bodyparts.maker import flashing

if TYPE_CHECKING:
    from bodyparts.screens.oled import Driver

WIFI_PASSWORD_VARIABLE = "BODYPARTS_WIFI_PASSWORD"


@click.command()
@click.argument("port", required=False)
@click.option("--display", is_flag=True, help="Make a player display of a Pico W. The options below are for that.")
@click.option("--wifi", metavar="NAME", help=f"The network. Its password is asked for, or in {WIFI_PASSWORD_VARIABLE}.")
@click.option(
    "--country", default="", metavar="XX", help="Where the Wi-Fi is, such as GB, if it uses channel 12 or 13."
)
@click.option("--broker", metavar="URL", help="Such as mqtt://display@192.168.1.20.")
@click.option("--password-file", default="", metavar="FILE", help="The broker's password. Otherwise it is asked for.")
@click.option("--table", default="robot", metavar="NAME", help="Which table; usually robot.")
@click.option("--station", type=click.IntRange(1, 6), metavar="N", help="The station to show, or else the chest.")
@click.option(
    "--oled",
    type=click.Choice(["ssd1306", "ssd1309", "sh1106"], case_sensitive=False),
    default="ssd1306",
    help="The OLED's chip; usually ssd1306.",
)
@click.option("--upside-down", is_flag=True, help="For an OLED that is mounted so.")
@click.pass_context
def flash(
    context: click.Context,
    port: str | None,
    display: bool,
    wifi: str | None,
    country: str,
    broker: str | None,
    password_file: str,
    table: str,
    station: int | None,
    oled: "Driver",
    upside_down: bool,
) -> None:
    """Copy the firmware to a Pico that has MicroPython, in place of its main.py. PORT is found if left out."""
    if not display:
        for name in context.params.keys() - {"port"}:
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise click.UsageError(f"--{name.replace('_', '-')} is for a display. Add --display.")
        click.echo(f"The firmware answers on {flashing.flash(port)}. Try `bodyparts doctor --usb`.")
        return
    if wifi is None or broker is None:
        raise click.UsageError("A display needs --wifi NAME and --broker URL.")

    from bodyparts.mqtt import pico
    from bodyparts.mqtt.address import parse_address
    from bodyparts.mqtt.topics import table_name
    from bodyparts.screens.panels import Fitting

    address, table = parse_address(broker, password_file), table_name(table)
    if address.host == "localhost" or address.host.startswith("127."):
        click.echo(
            f"Warning: to the display, {address.host} is the display itself. Use the broker's address.", err=True
        )
    network = pico.Wifi(wifi, os.environ.get(WIFI_PASSWORD_VARIABLE) or _ask(f"The password of {wifi}"), country)
    if address.user and not address.password:
        address = replace(address, password=_ask(f"The broker's password for {address.user}"))
    state = flashing.flash_display(
        port, pico.display_files(network, address, table, station, Fitting(oled, upside_down))
    )
    outcomes = {name: notice.sentence for name, notice in pico.NOTICES.items()} | {
        "live": f"It shows {f'station {station}' if station else 'the chest'}, and now needs only USB power.",
        "no-panel": "No OLED answers at address 0x3C. Wire SDA to GP0 and SCL to GP1; it will be tried again.",
    }
    click.echo(f"The display's firmware is running. {outcomes.get(state, '')}")


def _ask(what: str) -> str:
    if not sys.stdin.isatty():
        return ""
    return str(click.prompt(f"{what} (Enter for none)", default="", show_default=False, hide_input=True))
