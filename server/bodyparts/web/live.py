"""`/api/live`: a whole view at each change, for every open page."""

import asyncio
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from aiohttp import web
from msgspec import json

from bodyparts.table.commands import GM, Viewer
from bodyparts.table.errors import Unknown
from bodyparts.table.host import Host
from bodyparts.web import limits
from bodyparts.web.access import holder, open_socket, turn_away


class Follower:
    """One socket's outbox. Offering never waits, so no phone can slow the table."""

    def __init__(self, socket: web.WebSocketResponse, token: str | None, viewer: Viewer) -> None:
        self.token = token
        self.viewer = viewer
        self.dismissed: asyncio.Future[Unknown] = asyncio.get_running_loop().create_future()
        self._socket = socket
        self._outbox: deque[str] = deque()
        self._filled = asyncio.Event()
        self._stuck = False

    def offer(self, view: str) -> None:
        if self._stuck:
            self._outbox.clear()
        self._outbox.append(view)
        self._filled.set()

    async def deliver(self) -> None:
        with suppress(ConnectionError):
            while await self._filled.wait():
                self._filled.clear()
                while self._outbox:
                    # Seen by `offer` only if the send has to wait, which means that the reader has fallen behind.
                    self._stuck = True
                    await self._socket.send_str(self._outbox.popleft())
                    self._stuck = False


class Live:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._followers: set[Follower] = set()
        self._told_gm = host.host_view()
        self._refreshes = limits.Limiter(host.clock, limits.REFRESHES, "refreshes")
        self._listeners = [host.changed.connect(lambda _: self._changed()), host.touched.connect(self._touched)]

    def close(self) -> None:
        while self._listeners:
            self._listeners.pop()()

    def _view(self, viewer: Viewer) -> str:
        return json.encode(self._host.view(viewer)).decode()

    def _touched(self) -> None:
        """No revision was made, so only the GM and any phone that has been admitted need a view."""
        moved = self._follow_tokens()
        host_view, told = self._host.host_view(), self._told_gm
        self._told_gm = host_view
        self._send([each for each in self._followers if each in moved or (each.viewer == GM and host_view != told)])

    def _changed(self) -> None:
        self._follow_tokens()
        self._told_gm = self._host.host_view()
        self._send(self._followers)

    def _follow_tokens(self) -> set[Follower]:
        """Close the sockets of revoked tokens, and return those whose seat has changed."""
        moved = set()
        for follower in [each for each in self._followers if each.viewer.token]:
            try:
                viewer = self._host.seating.current(follower.viewer)
            except Unknown as refusal:
                self._followers.remove(follower)
                follower.dismissed.set_result(refusal)
                continue
            if viewer != follower.viewer:
                follower.viewer = viewer
                moved.add(follower)
        return moved

    def _send(self, followers: Collection[Follower]) -> None:
        viewers = {follower.token: follower.viewer for follower in followers}
        views = {token: self._view(viewer) for token, viewer in viewers.items()}
        for follower in followers:
            follower.offer(views[follower.token])

    async def follow(self, request: web.Request) -> web.StreamResponse:
        socket, token = await open_socket(request)
        if socket.closed:
            return socket
        follower = Follower(socket, token, holder(self._host, token))
        with self._host.seating.present(follower.viewer):
            self._followers.add(follower)
            follower.offer(self._view(follower.viewer))
            tasks = [asyncio.create_task(work) for work in (follower.deliver(), self._listen(socket, follower))]
            endings: list[asyncio.Future[Any]] = [*tasks, follower.dismissed]
            try:
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
                self._followers.discard(follower)
                if follower.dismissed.done():
                    await turn_away(socket, follower.dismissed.result())
            finally:
                self._followers.discard(follower)
                for task in tasks:
                    task.cancel()
        return socket

    async def _listen(self, socket: web.WebSocketResponse, follower: Follower) -> None:
        """A page cannot see pings, so it asks for a view to learn that its socket still lives."""
        async for _ in socket:
            if follower in self._followers and not self._refreshes.wait(follower):
                self._refreshes.spend(follower)
                follower.offer(self._view(follower.viewer))
