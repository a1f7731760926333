"""Puts together what outlives a game: the saves, the seats, the links and the robot's health."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct

from bodyparts.gamekit import Choice, Dice
from bodyparts.table.commands import Viewer
from bodyparts.table.health import Health
from bodyparts.table.keys import Keys, KeyStore, lock_folder, mend_keys
from bodyparts.table.library import Library
from bodyparts.table.links import Links
from bodyparts.table.lobby.usher import Usher
from bodyparts.table.manager import Manager
from bodyparts.table.saves import Save
from bodyparts.table.seating import Seating
from bodyparts.table.setups import Games
from bodyparts.table.signals import Signal
from bodyparts.table.table import Services, Table
from bodyparts.table.timing import Clock
from bodyparts.table.turns import Turns
from bodyparts.table.views import HostView, Seat, View, gm_view, public_view


class Host:
    """Use it on the loop alone. A module that needs only one of its parts should be given that part."""

    def __init__(self, folder: Path, games: Games, clock: Clock, dice: Dice) -> None:
        self.folder = folder
        self.clock = clock
        self._lock = lock_folder(folder)
        self._services = Services(clock, dice, ThreadPoolExecutor(1, "disk"))
        self.changed = self._services.changed
        self.ticked = self._services.ticked
        # Seats, presence, sound or health changed. These make no revision.
        self.touched: Signal[[]] = Signal()
        self.health = Health(self.touched)
        self.turns = Turns()
        self._store = KeyStore(folder, self._write)
        self.links = Links(self._store)
        self.library = Library(folder, games, self._services, self._store, self.health)
        self.seating = Seating(self._store, lambda: self.library.table, self.touched)
        self.usher = Usher(self.library, self.seating, self._services)
        self.manager = Manager(self.library, self.seating, self._store, self.usher)
        self._services.wrote.connect(lambda fault: self.health.report("disk", fault))
        self._services.warned.connect(lambda fault: self.health.report("game", fault))
        # Before any listener that builds a view.
        self.changed.connect(lambda _: self.seating.follow())

    async def _write(self, work: Callable[[], None]) -> None:
        await self._services.on_disk(work)
        self.health.report("disk", None)

    async def open(
        self, default: str, game: str | None = None, name: str | None = None, setup: Struct | None = None
    ) -> None:
        """Resume or begin a game. Without `game` it is the last one played here, or else `default`."""
        self._store.keys, notice = await self._services.on_disk(lambda: mend_keys(self.folder))
        self.health.report("seats", notice)
        await self.library.start(default, game, name, setup)

    async def settled(self) -> None:
        """Wait until nothing is left to write."""
        await self.turns.settled()
        await self.library.settled()

    async def close(self) -> None:
        await self.turns.settled()
        await self.library.close()
        self._services.disk.shutdown()
        self._lock.close()

    def view(self, viewer: Viewer) -> View:
        match viewer.role:
            case "gm":
                return gm_view(self.table, self.host_view())
            case "public":
                return public_view(self.table)
        return self.seating.view(viewer)

    def host_view(self) -> HostView:
        return HostView(
            self.table.head.name,
            self.seating.seats(),
            self.links.join_code,
            self.links.join_url,
            self.keys.sound,
            dict(self.health.faults),
            self.manager.seat_choices(),
        )

    async def submit(self, viewer: Viewer, request: object, source: str = "page") -> int:
        """Apply one game command, and return its revision once it is on disk."""
        return await self.turns.take(lambda: self._submit(viewer, request, source))

    async def submit_when_ready(self, viewer: Viewer, decide: Callable[[], tuple[object, str] | None]) -> None:
        """Wait for the commands ahead, and only then ask `decide` for a command and its source, if it has one."""

        async def submit() -> None:
            if decided := decide():
                await self._submit(viewer, *decided)

        await self.turns.take(submit)

    async def _submit(self, viewer: Viewer, request: object, source: str) -> int:
        revision = await self.table.submit(self.seating.current(viewer), request, source)
        await self.seating.write_followed()
        await self.usher.follow()
        return revision

    async def manage(self, request: object) -> int:
        """Apply one of the GM's commands to the host, and return the revision."""
        await self.turns.take(lambda: self.manager.apply(request))
        self.touched.emit()
        return self.table.head.revision

    async def claim(self, code: str, player: str) -> str:
        """Take a free seat, and return its token."""
        return (await self.turns.take(lambda: self.usher.claim(code, player))).token

    # Short ways to the parts.

    @property
    def table(self) -> Table:
        """It is replaced when the GM opens another game, so never keep it."""
        return self.library.table

    @property
    def save(self) -> Save:
        return self.library.save

    @property
    def games(self) -> Games:
        return self.library.games

    @games.setter
    def games(self, games: Games) -> None:
        self.library.games = games

    @property
    def keys(self) -> Keys:
        return self._store.keys

    @property
    def address(self) -> str | None:
        return self.links.address

    @address.setter
    def address(self, address: str | None) -> None:
        self.links.address = address

    @property
    def join_url(self) -> str | None:
        return self.links.join_url

    @property
    def gm_url(self) -> str | None:
        return self.links.gm_url

    @property
    def power_off(self) -> Callable[[], Awaitable[None]] | None:
        return self.manager.power_off

    @power_off.setter
    def power_off(self, power_off: Callable[[], Awaitable[None]] | None) -> None:
        self.manager.power_off = power_off

    def seats(self) -> list[Seat]:
        return self.seating.seats()

    def choices(self) -> list[Choice]:
        return self.manager.choices()
