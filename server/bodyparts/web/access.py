"""What any route needs: who is asking, what they sent, and an answer. A route refuses by raising `Refusal`."""

import asyncio
from typing import Any

from aiohttp import WSMsgType, web
from msgspec import json

from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM, PUBLIC, Viewer
from bodyparts.table.errors import Forbidden, Malformed, TooLarge, Unknown, Unsaved
from bodyparts.table.host import Host
from bodyparts.table.json_input import load_json
from bodyparts.web import limits

HOST = web.AppKey("host", Host)
# Whatever is in here is cut off when the server closes.
TRANSPORTS = web.AppKey("transports", dict[asyncio.Transport, str | None])

HEARTBEAT_SECONDS = 20


class Missing(Refusal):
    """There is no such thing."""


def holder(host: Host, token: str | None) -> Viewer:
    return host.seating.viewer(token)


def viewer_of(request: web.Request) -> Viewer:
    header = request.headers.get("Authorization")
    if header is None:
        return PUBLIC
    scheme, _, token = header.strip().partition(" ")
    if scheme.casefold() != "bearer":
        raise Unknown("Send the token as `Authorization: Bearer TOKEN`.")
    return holder(request.app[HOST], token.strip())


def require_token(request: web.Request) -> Viewer:
    viewer = viewer_of(request)
    if viewer == PUBLIC:
        raise Unknown("This needs a token, as `Authorization: Bearer TOKEN`.")
    return viewer


def require_gm(request: web.Request) -> None:
    if require_token(request) != GM:
        raise Forbidden("Only the GM can do that.")


async def read_text(request: web.Request, limit: int = limits.LARGEST_BODY) -> str:
    too_large = TooLarge(f"The request is larger than the limit of {limit // 1024:,} KB.")
    if (request.content_length or 0) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit:
                    raise too_large
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("That is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except (OSError, web.RequestPayloadError):
        raise Malformed("The request did not arrive whole. Send it again.") from None


async def read_json(request: web.Request, limit: int = limits.LARGEST_BODY) -> Any:
    return load_json(await read_text(request, limit))


def answer(value: object, status: int = 200) -> web.Response:
    """Any msgspec or built-in value, as JSON."""
    return web.Response(body=json.encode(value), status=status, content_type="application/json", charset="utf-8")


def error_of(refusal: Refusal) -> dict[str, str]:
    # A message may quote half of a surrogate pair, which JSON allows and UTF-8 does not.
    return {"error": str(refusal).encode(errors="replace").decode()}


async def open_socket(request: web.Request, *, gm_only: bool = False) -> tuple[web.WebSocketResponse, str | None]:
    """Accept a WebSocket that opens with `{"token": ...}`, and return it with that token.

    A browser cannot put a token in a socket's headers. If the greeting is refused, the client is told why and the
    socket comes back closed: return it from the route.
    """
    transports, transport = request.app[TRANSPORTS], request.transport
    if list(transports.values()).count(request.remote) >= limits.SOCKETS_PER_ADDRESS:
        raise limits.TooFast("open pages on this device", 5)
    # Without compression a send waits for nothing but a full buffer, and a Pi is spared the work.
    socket = web.WebSocketResponse(
        timeout=1, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=limits.LARGEST_MESSAGE
    )
    task = asyncio.current_task()
    if not socket.can_prepare(request) or transport is None or task is None:
        raise Malformed('This route is a WebSocket. Open it with {"token": ...}.')
    transports[transport] = request.remote
    task.add_done_callback(lambda _: _release(transports, transport))
    await socket.prepare(request)
    try:
        token = await _greeting(socket)
        if holder(request.app[HOST], token) != GM and gm_only:
            raise Forbidden("Only the GM can do that.")
    except Refusal as refusal:
        await turn_away(socket, refusal)
        return socket, None
    return socket, token


def _release(transports: dict[asyncio.Transport, str | None], transport: asyncio.Transport) -> None:
    transports.pop(transport, None)
    # A closing transport waits for its buffer to drain, which a sleeping phone's never does.
    if transport.get_write_buffer_size():
        transport.abort()


async def _greeting(socket: web.WebSocketResponse) -> str | None:
    try:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            message = await socket.receive()
        greeting = load_json(message.data) if message.type is WSMsgType.TEXT else None
    except TimeoutError:
        greeting = None
    match greeting:
        case {"token": str() | None as token}:
            return token
    raise Malformed('Open with {"token": "..."}, or {"token": null} for the public view.')


async def turn_away(socket: web.WebSocketResponse, refusal: Refusal) -> None:
    """Say why, and close with 4000 plus the HTTP status."""
    try:
        async with asyncio.timeout(2):
            await socket.send_json(error_of(refusal))
            await socket.close(code=4000 + status_of(refusal))
    except OSError:
        await socket.close(drain=False)


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 409)


_STATUSES = {
    Malformed: 400,
    Unknown: 401,
    Forbidden: 403,
    Missing: 404,
    TooLarge: 413,
    limits.TooFast: 429,
    Unsaved: 503,
}
