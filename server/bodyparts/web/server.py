"""The web server: puts the routes together, listens, and keeps the advertised address true."""

import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError
from yarl import URL

from bodyparts.gamekit import Refusal
from bodyparts.table.host import Host
from bodyparts.table.timing import Alarm
from bodyparts.web import address, adventures, files, library, limits
from bodyparts.web.access import HOST, TRANSPORTS, answer, require_gm
from bodyparts.web.connections import Connections
from bodyparts.web.guard import Guard, add_headers
from bodyparts.web.listening import listen
from bodyparts.web.live import Live
from bodyparts.web.play import Play
from bodyparts.web.recaps import Recaps
from bodyparts.web.settings import WebSettings
from bodyparts.web.transfers import Importer, Transfers

# How often to look whether the machine's address has changed.
ADDRESS_SECONDS = 5


def _ours(record: logging.LogRecord) -> bool:
    """aiohttp logs a broken request with its bytes, which may hold a token or a note."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


log = logging.getLogger(__name__)
log.addFilter(_ours)


class WebServer:
    """Make it once the host is open. Other packages add their routes to `app` before `start`."""

    def __init__(self, host: Host, settings: WebSettings, importer: Importer | None = None) -> None:
        self._host = host
        self._settings = settings
        self._bind = settings.host.strip().strip("[]") or address.LOOPBACK
        self._guard = Guard()
        self._connections = Connections()
        self._transfers = Transfers(host, importer)
        self._live = Live(host)
        self._recaps = Recaps(host)
        self._links: list[dict[str, str]] = []
        self._panels: list[dict[str, str]] = []
        self._runner: web.AppRunner | None = None
        self._alarm: Alarm | None = None
        self.app = web.Application(middlewares=[self._connections.middleware, self._guard.middleware])
        self.app[HOST] = host
        self.app[TRANSPORTS] = {}
        self.app.on_response_prepare.append(add_headers)
        self.app.add_routes([*Play(host).routes(), *self._recaps.routes()])
        self.app.add_routes([web.get("/api/live", self._live.follow), web.get("/api/console", self._console)])
        self.app.add_routes([*library.routes, *adventures.routes, *self._transfers.routes(), *files.routes()])

    def add_link(self, label: str, path: str) -> None:
        """Put a page in the console's navigation."""
        self._links.append({"label": label, "path": path})

    def add_panel(self, title: str, module: str) -> None:
        """Put a panel on the console's Robot tab, filled by the default export of the ES module at that path."""
        self._panels.append({"title": title, "module": module})

    async def _console(self, request: web.Request) -> web.Response:
        require_gm(request)
        return answer({"links": self._links, "panels": self._panels, "power_off": self._host.power_off is not None})

    async def start(self) -> str:
        """Listen, and return the address for a browser on this machine."""
        self._runner = web.AppRunner(
            self.app,
            access_log=None,
            logger=log,
            shutdown_timeout=0.5,
            auto_decompress=False,
            keepalive_timeout=limits.KEEP_ALIVE_SECONDS,
        )
        await self._runner.setup()
        assert self._runner.server
        try:
            listener = listen(self._settings)
            self._connections.start(listener, self._runner.server)
            port = int(listener.getsockname()[1])
            near = {"0.0.0.0": address.LOOPBACK, "::": "::1"}.get(self._bind, self._bind)
            local = URL.build(scheme="http", host=near, port=port)
            self._guard.admit(local)
            if self._settings.advertise.strip():
                url = address.advertised(self._settings.advertise, port)
                self._guard.admit(url)
                self._advertise(url)
            elif self._bind == "0.0.0.0":
                self._follow_network(local)
            else:
                self._advertise(local)
        except Refusal:
            await self.close()
            raise
        return str(local)

    def _advertise(self, url: URL) -> None:
        if self._host.address != str(url):
            self._host.address = str(url)
            self._host.touched.emit()

    def _follow_network(self, local: URL) -> None:
        """A Pi is often up before its Wi-Fi is, and a laptop moves between networks."""
        clock = self._host.clock
        self._alarm = clock.call_at(clock.time() + ADDRESS_SECONDS, lambda: self._follow_network(local))
        self._advertise(local.with_host(address.network_address() or address.LOOPBACK))

    async def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._live.close()
        self._recaps.close()
        await self._connections.close()
        for transport in list(self.app[TRANSPORTS]):
            transport.abort()
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()
        self._transfers.close()
