"""`emulate` and `run`: choose the hardware, light its first screen, and hand over to the daemon."""

import gc
import logging
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from bodyparts.cli.options import Options, shared_options
from bodyparts.cli.settings import Settings
from bodyparts.prop.board import Board, light_panels

if TYPE_CHECKING:
    from bodyparts.emulator.rig import Rig


@click.command()
@click.option("--emulated-camera", is_flag=True, help="Render each dropped die, and let the real reader read it.")
@shared_options
def emulate(**flags: Any) -> None:
    """Play on an emulated robot, in the browser."""
    from bodyparts.emulator.rig import Rig

    options = Options(**flags)
    settings = options.settings("127.0.0.1")
    rig = Rig(settings.prop)
    _play(options, settings, rig.board, rig)


@click.command()
@click.option("--usb", is_flag=False, flag_value="", metavar="[PORT]", help="Use the USB board. Its port is found.")
@shared_options
def run(usb: str | None, **flags: Any) -> None:
    """Play on the real robot."""
    options = Options(**flags)
    settings = options.settings("0.0.0.0")
    if usb is None:
        from bodyparts.prop.gpio import pi_board

        _play(options, settings, pi_board(settings.prop), None)
    else:
        from bodyparts.prop.usb.board import UsbBoard

        _play(options, settings, UsbBoard(settings.prop, usb or None), None)


def _play(options: Options, settings: Settings, board: Board, rig: "Rig | None") -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    # The pins, the bus and the disk each need the interpreter often and briefly. At the usual 5 ms, every page of a
    # panel would wait that long while the loop is busy, as it is with imports at the start.
    sys.setswitchinterval(0.0005)
    # One step makes thousands of short-lived objects, so at the usual 700 the collector would run within every press.
    gc.set_threshold(20_000)
    with closing(board), closing(light_panels(board, settings.prop)) as panels:
        # The bus's thread would otherwise compete with the imports below, and the first screen would wait for them.
        panels.flush(timeout=0.5)
        from bodyparts.cli.daemon import serve

        serve(options, settings, board, panels, rig)
