"""Runs a display: follows a table, and keeps one screen in step with it."""

import asyncio
from contextlib import closing, suppress
from typing import Protocol

from bodyparts.mqtt.address import Address
from bodyparts.mqtt.follower import Follower


class Screen(Protocol):
    @property
    def refresh_in(self) -> float | None:
        """Seconds after which it wants to be shown again, though nothing has changed."""

    def show(self, follower: Follower) -> None: ...

    def close(self) -> None: ...


async def follow(address: Address, table: str | None, screen: Screen) -> None:
    """Until cancelled. A screen that is slower than the game skips to the latest state."""
    changed = asyncio.Event()
    with closing(screen), closing(Follower(address, table, changed.set)) as follower:
        while True:
            changed.clear()
            screen.show(follower)
            with suppress(TimeoutError):
                async with asyncio.timeout(screen.refresh_in):
                    await changed.wait()
