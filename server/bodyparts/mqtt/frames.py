"""The robot's own drawings, from what MQTT brings."""

import logging
import math
from typing import Any

from msgspec import convert, json

from bodyparts.gamekit import Canvas, Station
from bodyparts.mqtt.follower import Follower
from bodyparts.mqtt.words import Trouble, plain
from bodyparts.screens.chest import Clock, Face
from bodyparts.screens.frame import Frame, Seconds
from bodyparts.screens.station import GameDrawing
from bodyparts.table.setups import Games

# Several times what a robot sends. A larger payload could keep a drawing busy for long.
LARGEST_DRAWN = 4096

log = logging.getLogger(__name__)


def station_frame(follower: Follower, fields: dict[str, Any], games: Games) -> Canvas:
    """In its game's drawing if this machine has one for it, and otherwise as title, value and detail."""
    seconds = Seconds.of(follower.countdown)
    if follower.shown and follower.shown.game in games and len(json.encode(fields)) <= LARGEST_DRAWN:
        try:
            game = games[follower.shown.game]
            return Frame(GameDrawing(convert(fields, game.station_type)), seconds=seconds).render(game)
        except Exception:
            # The robot may have another version of the game, whose payloads this one was never meant for.
            log.debug("The game could not draw a station", exc_info=True)
    shared = {key: plain(fields[key], 80) for key in ("title", "value", "detail")}
    return Frame(GameDrawing(convert({"n": fields["n"], **shared}, Station)), seconds=seconds).render()


def chest_frame(follower: Follower, age: float = math.inf) -> Canvas:
    """`age` is the seconds since it last changed, by which long words turn their pages."""
    shown, countdown = follower.shown, follower.countdown
    if not shown:
        return Canvas()
    if countdown and (seconds := Seconds.of(countdown)):
        name = shown.countdown_name or shown.players.get(countdown.player, "")
        return Frame(Clock(seconds, plain(name, 80))).render(age=age)
    return Frame(Face(shown.banner.mood, plain(shown.banner.title), plain(shown.banner.detail))).render(age=age)


def trouble_frame(trouble: Trouble, age: float = math.inf) -> Canvas:
    return Frame(Face("asleep", trouble.title, trouble.detail)).render(age=age)
