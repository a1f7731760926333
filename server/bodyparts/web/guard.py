"""What stands round every route: the Host and Origin checks, errors as JSON, and the browser's security headers."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bodyparts.gamekit import Refusal
from bodyparts.table.errors import Forbidden
from bodyparts.table.validate import Invalid
from bodyparts.web.access import answer, error_of, status_of
from bodyparts.web.address import is_address, name_in, own_names
from bodyparts.web.limits import TooFast

log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)


class Guard:
    def __init__(self) -> None:
        self._names = own_names()
        self._origin: str | None = None

    def admit(self, url: URL) -> None:
        """Answer to this name too."""
        self._names.add(name_in(url.raw_authority) or "")
        self._origin = str(url)

    def _check(self, request: web.Request) -> None:
        # Another site can point a name of its own at this machine, but it cannot be served from our bare address.
        authority = request.headers.get("Host", "localhost").lower()
        name = name_in(authority)
        if not name or not (name in self._names or is_address(name)):
            raise Forbidden("The table does not answer to that name. Use its address, or set `advertise` to the name.")
        origin = request.headers.get("Origin")
        if origin is not None and origin.lower() not in (f"http://{authority}", f"https://{authority}", self._origin):
            raise Forbidden("A page from another site cannot use the table.")

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check(request)
            return await handler(request)
        except Refusal as refusal:
            body: dict[str, object] = {**error_of(refusal)}
            if refusal.path and "explain" in request.query:
                body |= {"path": refusal.path, "problem": refusal.problem if isinstance(refusal, Invalid) else None}
            response = answer(body, status_of(refusal))
            if isinstance(refusal, TooFast):
                response.headers["Retry-After"] = str(refusal.seconds)
            if response.status == 401:
                response.headers["WWW-Authenticate"] = "Bearer"
            return response
        except web.HTTPMethodNotAllowed as error:
            response = answer({"error": f"This route takes {', '.join(sorted(error.allowed_methods))}."}, error.status)
            response.headers["Allow"] = error.headers["Allow"]
            return response
        except web.HTTPError as error:
            return answer({"error": f"{error.reason}."}, error.status)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            log.exception("A request failed")
            return answer({"error": "The table hit a fault of its own. Its log says more."}, 500)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Safari before 15.4 does not count a page's own WebSocket as 'self'.
    authority = request.headers.get("Host", "")
    sockets = f" ws://{authority}" if name_in(authority) and "[" not in authority else ""
    response.headers["Content-Security-Policy"] = _POLICY + sockets
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
