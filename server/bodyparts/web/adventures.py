"""The GM's routes for adventures, which are too large for a view or a command."""

import msgspec
from aiohttp import web

from bodyparts.table.commands import GM
from bodyparts.table.desk.adventure import Adventure, parse_adventure
from bodyparts.table.desk.adventure_files import adventure_file, check_is_for, shipped
from bodyparts.table.desk.commands import LoadAdventure
from bodyparts.table.toml_input import LARGEST_TOML, load_toml
from bodyparts.web.access import HOST, answer, read_json, read_text, require_gm

routes = web.RouteTableDef()


@routes.get("/api/adventure")
async def in_play(request: web.Request) -> web.Response:
    require_gm(request)
    table = request.app[HOST].table
    listed = [
        {"id": name, "title": each.title, "credit": each.credit, "summary": each.summary}
        for name, each in shipped(table.game).items()
    ]
    return answer({"adventure": table.papers.adventure, "shipped": listed, "schema": msgspec.json.schema(Adventure)})


@routes.post("/api/adventure")
async def load(request: web.Request) -> web.Response:
    require_gm(request)
    command = LoadAdventure(
        msgspec.to_builtins(parse_adventure(await read_json(request, LARGEST_TOML))), "edit" in request.query
    )
    return answer({"revision": await request.app[HOST].submit(GM, command)})


@routes.post("/api/adventure/from-toml")
async def from_toml(request: web.Request) -> web.Response:
    require_gm(request)
    adventure = parse_adventure(load_toml(await read_text(request, LARGEST_TOML), "The file"))
    return answer(check_is_for(request.app[HOST].table.game, adventure))


@routes.post("/api/adventure/to-toml")
async def to_toml(request: web.Request) -> web.Response:
    require_gm(request)
    adventure = parse_adventure(await read_json(request, LARGEST_TOML))
    return web.Response(text=adventure_file(adventure), content_type="application/toml")
