"""The daemon: wires the host to the robot, the pages and MQTT, and runs until it is told to stop."""

import asyncio
import errno
import gc
import logging
import signal
from contextlib import AsyncExitStack
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import json

from bodyparts import vision
from bodyparts.cli.games import DEFAULT, InstalledGames
from bodyparts.cli.greeting import greet
from bodyparts.cli.importer import import_apart
from bodyparts.cli.options import Options
from bodyparts.cli.preflight import clear_ready_file, preflight
from bodyparts.cli.settings import Settings
from bodyparts.maker import service as systemd
from bodyparts.prop.board import Board
from bodyparts.prop.robot import Robot
from bodyparts.screens.panels import Panels
from bodyparts.table.files import write_whole
from bodyparts.table.host import Host
from bodyparts.table.setups import software_dice

if TYPE_CHECKING:
    from bodyparts.cli.camera import TrayCamera
    from bodyparts.emulator.rig import Rig


def serve(options: Options, settings: Settings, board: Board, panels: Panels, rig: "Rig | None") -> None:
    asyncio.run(_serve(options, settings, board, panels, rig))


async def _serve(options: Options, settings: Settings, board: Board, panels: Panels, rig: "Rig | None") -> None:
    stop = _stop_on_signals()
    _log_exhaustion_sparingly()
    games = InstalledGames()
    game, setup = games.chosen(options.game, options.table)
    async with AsyncExitStack() as stack:
        host = Host(options.data, games, asyncio.get_running_loop(), software_dice(options.seed))
        stack.push_async_callback(host.close)
        host.power_off = systemd.power_off()
        settings = preflight(settings, mqtt_port_given=options.mqtt_port is not None)
        if options.ready_file:
            clear_ready_file(options.ready_file)
        await host.open(DEFAULT, game, options.save, setup)

        camera = _camera(options, settings, host, emulated=rig is not None)
        reader = None
        if camera:
            stack.callback(camera.close)
        elif rig and settings.emulator.reader:
            from bodyparts.emulator.stand_in import StandInReader

            reader = StandInReader()
        robot = Robot(host, settings.prop, board, panels, camera.reader if camera else reader)
        stack.push_async_callback(robot.close)

        # The robot can already be played while the slow imports below are read.
        from bodyparts.cli.backup_wiring import attach_backups
        from bodyparts.cli.wifi import attach_wifi
        from bodyparts.mqtt.service import MqttService
        from bodyparts.web.server import WebServer

        server = WebServer(host, settings.web, partial(import_apart, options.data))
        stack.push_async_callback(server.close)
        attach_wifi(stack, host, robot, server, settings.wifi)
        attach_backups(stack, host, robot, server)
        bench = camera.attach(server, board, robot.rolling, rig) if camera else None
        if rig:
            from bodyparts.emulator.routes import Emulator

            land = reader.land if reader else None
            Emulator(host, rig, robot, land, software_dice(options.seed), bench).attach(server)
        url = await server.start()
        mqtt = MqttService(host, settings.mqtt, robot.outputs)
        stack.push_async_callback(mqtt.close)
        await mqtt.start()
        # What exists now lasts for good. A full collection that searched it all would hold up a press.
        gc.freeze()

        if options.ready_file:
            await robot.settled()
            keys = host.keys
            ready = {
                "url": url,
                "mqtt": mqtt.url,
                "topic": mqtt.topic,
                "gm_token": keys.gm_token,
                "join_code": keys.join_code,
            }
            write_whole(options.ready_file, json.encode(ready) + b"\n", durable=False)
        greet(host, url, f"{mqtt.url} under {mqtt.topic}", emulated=rig is not None, browser=not options.no_browser)
        with systemd.supervised():
            await stop.wait()


def _camera(options: Options, settings: Settings, host: Host, *, emulated: bool) -> "TrayCamera | None":
    # The settings describe the robot's camera, so a laptop's is opened only for a flag.
    if not ((options.camera or options.emulated_camera) if emulated else settings.camera.kind != "none"):
        return None
    try:
        from bodyparts.cli.camera import TrayCamera
    except ImportError as error:
        host.health.report("camera", f"The camera is off ({error}). {vision.INSTALL}")
        return None
    return TrayCamera(host, None if options.emulated_camera else settings.camera, options.seed)


def _log_exhaustion_sparingly() -> None:
    """Out of descriptors, an asyncio server such as the broker's logs a thousand tracebacks a second."""
    quiet_until = float("-inf")

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        nonlocal quiet_until
        if getattr(context.get("exception"), "errno", None) not in (errno.EMFILE, errno.ENFILE):
            loop.default_exception_handler(context)
        elif loop.time() >= quiet_until:
            quiet_until = loop.time() + 600
            logging.getLogger(__name__).warning("Too many files and connections are open.")

    asyncio.get_running_loop().set_exception_handler(handle)


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # Not the loop's own handlers, which Windows lacks. A hang-up that nohup ignores stays ignored.
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set) if not loop.is_closed() else None)
    return stop
