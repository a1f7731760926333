"""The GM's routes beside play: games, table files, the list of saves and the QR code."""

import asyncio
import io
from typing import Any

import msgspec
from aiohttp import web
from msgspec import Struct

from bodyparts.table import setups
from bodyparts.table.errors import Malformed
from bodyparts.table.saves import list_saves
from bodyparts.table.toml_input import LARGEST_TOML, load_toml
from bodyparts.web.access import HOST, Missing, answer, read_json, read_text, require_gm

routes = web.RouteTableDef()


def _table(game: setups.AnyGame, setup: Struct) -> dict[str, Any]:
    return {"game": game.name, **msgspec.to_builtins(setup)}


def _checked(request: web.Request, table: object) -> tuple[setups.AnyGame, Struct]:
    if not isinstance(table, dict):
        raise Malformed("A table is a JSON object, as `GET /api/table` gives.")
    host = request.app[HOST]
    return setups.parse_setup(host.games, table, host.table.game.name)


def _in_play(request: web.Request) -> tuple[setups.AnyGame, Struct]:
    table = request.app[HOST].table
    return table.game, table.game.setup_of(table.state)


@routes.get("/api/games")
async def games(request: web.Request) -> web.Response:
    require_gm(request)
    listed = [
        {"name": name, "title": game.title, "credit": game.credit, "players": list(game.player_counts)}
        for name, game in setups.playable(request.app[HOST].games).items()
    ]
    return answer({"games": listed})


@routes.get("/api/games/{name}")
async def ready_made(request: web.Request) -> web.Response:
    require_gm(request)
    game = setups.find_game(request.app[HOST].games, request.match_info["name"])
    try:
        players = int(request.query["players"]) if "players" in request.query else None
    except ValueError:
        raise Malformed("players must be a whole number.") from None
    setup = setups.ready_made(game, players)
    return answer({"schema": msgspec.json.schema(game.setup_type), "table": _table(game, setup)})


@routes.get("/api/table")
async def table_in_play(request: web.Request) -> web.Response:
    require_gm(request)
    return answer(_table(*_in_play(request)))


@routes.post("/api/table/from-toml")
async def from_toml(request: web.Request) -> web.Response:
    require_gm(request)
    return answer(_table(*_checked(request, load_toml(await read_text(request, LARGEST_TOML), "The file"))))


@routes.post("/api/table/to-toml")
async def to_toml(request: web.Request) -> web.Response:
    require_gm(request)
    game, setup = _checked(request, await read_json(request, LARGEST_TOML))
    return web.Response(text=setups.table_file(game, setup), content_type="application/toml")


@routes.get("/api/saves")
async def saves(request: web.Request) -> web.Response:
    require_gm(request)
    return answer({"saves": await asyncio.to_thread(list_saves, request.app[HOST].folder)})


@routes.get("/api/join.svg")
async def join_picture(request: web.Request) -> web.Response:
    require_gm(request)
    import segno

    if not (url := request.app[HOST].join_url):
        raise Missing("The table has no address yet.")
    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")
