"""The queue in which everything that changes the table, its seats or its saves takes its turn."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Turns:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._running: set[asyncio.Future[Any]] = set()

    async def take(self, work: Callable[[], Awaitable[T]]) -> T:
        """One at a time, and to the end: a caller that goes away must not leave a commit half announced."""

        async def locked() -> T:
            async with self._lock:
                return await work()

        task = asyncio.ensure_future(locked())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return await asyncio.shield(task)

    async def settled(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
