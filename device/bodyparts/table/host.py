"""What outlives a game: saves, seats, the join code and the robot's health. Everything else talks to this."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Choice, Dice, Event, Refusal, slug
from bodyparts.table import managing as do
from bodyparts.table.commands import Viewer, decode
from bodyparts.table.errors import Forbidden, Unsaved
from bodyparts.table.health import Health
from bodyparts.table.keys import Keys, lock_folder, matches, mend_keys, new_code, new_token, write_keys
from bodyparts.table.opening import Copier, Incompatible, Opened, open_save
from bodyparts.table.recovery import reached
from bodyparts.table.saves import Save, unused_name
from bodyparts.table.setups import AnyGame, Games, find_game, parse_setup, ready_made
from bodyparts.table.signals import Signal
from bodyparts.table.table import Change, Services, Table
from bodyparts.table.timing import Clock
from bodyparts.table.views import HostView, Seat, View, gm_view, public_view, seat_view

T = TypeVar("T")


class Host:
    """Use it on the loop alone. `table` is replaced when the GM opens another game, so never keep it."""

    table: Table
    save: Save

    def __init__(self, folder: Path, games: Games, clock: Clock, dice: Dice) -> None:
        self.folder = folder
        self.games = games
        self.clock = clock
        self._lock = lock_folder(folder)
        self._services = Services(clock, dice, ThreadPoolExecutor(1, "disk"))
        self.changed = self._services.changed
        self.ticked = self._services.ticked
        # Seats, presence, sound or health changed. These make no revision.
        self.touched: Signal[[]] = Signal()
        self.keys = Keys()
        self.health = Health(self.touched)
        # Where phones reach the pages, once they are served.
        self.address: str | None = None
        # Set where the machine can be shut down.
        self.power_off: Callable[[], Awaitable[None]] | None = None
        self._online: Counter[str] = Counter()
        self._copier = Copier()
        self._turn = asyncio.Lock()
        self._running: set[asyncio.Future[Any]] = set()
        self._services.wrote.connect(lambda fault: self.health.report("disk", fault))
        self.changed.connect(lambda _: self._copier.changed(self.save))

    async def open(
        self, default: str, game: str | None = None, name: str | None = None, setup: Struct | None = None
    ) -> None:
        """Resume or begin a game. Without `game` it is the last one played here, or else `default`."""
        self.keys, notice = await self._services.on_disk(lambda: mend_keys(self.folder))
        self.health.report("seats", notice)
        last = self.keys.game if self.keys.game in self.games else None
        chosen = find_game(self.games, game or last or default)
        try:
            opened = await self._start(chosen, name or self._latest(chosen), setup)
        except Incompatible as error:
            if name:
                raise
            # A robot with no keyboard has to start, whatever it finds.
            opened = await self._start(chosen, unused_name(self.folder, chosen.name), setup)
            opened.notices.append(f"The old save was kept. This is a new game. {error}")
        self._adopt(opened)

    async def _start(self, game: AnyGame, name: str, setup: Struct | None) -> Opened:
        save, floor, lost = Save(self.folder, game.name, name), self.keys.revision, False
        if self.keys.game:
            before = Save(self.folder, self.keys.game, self.keys.saves[self.keys.game])
            lost = before.path == save.path and not save.exists()
            if lost or before.path != save.path:
                floor = await self._services.on_disk(lambda: reached(before, self.keys.revision)) + 1
        opened = await self._open_save(game, name, setup, floor)
        if lost:
            opened.notices.append(f"The save is missing. This is a new game. No file of '{save.name}' was found.")
        return opened

    def _latest(self, game: AnyGame) -> str:
        return self.keys.saves.get(game.name, "Game 1")

    async def _open_save(self, game: AnyGame, name: str, setup: Struct | None, floor: int) -> Opened:
        save = Save(self.folder, game.name, name)
        opened = await self._services.on_disk(lambda: open_save(save, game, setup, self._services, floor))
        head = opened.table.head
        # A file that was copied or renamed by hand still holds its old name.
        name = head.name if slug(head.name) == slug(save.name) else save.name
        opened.table.head = replace(head, name=name)
        try:
            await self._keep(game=game.name, saves={**self.keys.saves, game.name: name}, revision=head.revision)
        except Unsaved:
            # The game that was being played can be shown while the disk is full. Another would be forgotten.
            if (self.keys.game, self._latest(game)) != (game.name, name):
                await opened.table.close()
                raise
        return opened

    def _adopt(self, opened: Opened) -> None:
        self.save, self.table = opened.save, opened.table
        self._copier.opened(self.save)
        if opened.unsaved:
            self.health.report("disk", opened.unsaved)
        self.health.report("save", " ".join(opened.notices) or None)

    async def _keep(self, **changes: object) -> None:
        keys = replace(self.keys, **changes)
        await self._services.on_disk(lambda: write_keys(self.folder, keys))
        self.keys = keys
        self.health.report("disk", None)

    async def settled(self) -> None:
        """Wait until nothing is left to write."""
        await asyncio.gather(*self._running, return_exceptions=True)
        await self.table.settled()
        await self._copier.settled()

    async def close(self) -> None:
        if hasattr(self, "table"):
            await self.settled()
            self._copier.back_up(self.save)
            await self._copier.settled()
            await self.table.close()
        self._copier.close()
        self._services.disk.shutdown()
        self._lock.close()

    def view(self, viewer: Viewer) -> View:
        if viewer.role == "gm":
            return gm_view(self.table, self.host_view())
        if viewer.player:
            return seat_view(self.table, viewer.player, self.keys.freed.get(viewer.player, 0))
        return public_view(self.table)

    def seats(self) -> list[Seat]:
        players = self.table.scene.players.items()
        return [Seat(player, name, player in self.keys.seats, self._online[player] > 0) for player, name in players]

    def host_view(self) -> HostView:
        keys = self.keys
        return HostView(
            self.table.head.name, self.seats(), keys.join_code, self.join_url, keys.sound, dict(self.health.faults)
        )

    @property
    def join_url(self) -> str | None:
        # Secrets go after the #, which browsers never send.
        return self.address and f"{self.address}/#{self.keys.join_code}"

    @property
    def gm_url(self) -> str | None:
        return self.address and f"{self.address}/gm#{self.keys.gm_token}"

    @contextmanager
    def present(self, viewer: Viewer) -> Iterator[None]:
        """Count a seat as online for as long as its socket lives."""
        self._count(viewer, 1)
        try:
            yield
        finally:
            self._count(viewer, -1)

    def _count(self, viewer: Viewer, change: int) -> None:
        if viewer.player:
            self._online[viewer.player] += change
            self.touched.emit()

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """One at a time, and to the end: a caller that goes away must not leave a commit half announced."""

        async def locked() -> T:
            async with self._turn:
                return await work()

        task = asyncio.ensure_future(locked())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return await asyncio.shield(task)

    async def submit(self, viewer: Viewer, request: object, source: str = "page") -> int:
        """Apply one game command, and return its revision once it is on disk."""
        return await self._in_turn(lambda: self.table.submit(viewer, request, source))

    async def submit_when_ready(self, viewer: Viewer, decide: Callable[[], tuple[object, str] | None]) -> None:
        """Wait for the commands ahead, and only then ask `decide` for a command and its source, if it has one."""

        async def submit() -> None:
            if decided := decide():
                await self.table.submit(viewer, *decided)

        await self._in_turn(submit)

    async def claim(self, code: str, player: str) -> str:
        """Take a free seat, and return its token."""

        async def claim() -> str:
            if not matches(self.keys.join_code, code.strip().upper()):
                raise Forbidden("That is not the join code. Ask the GM for it.")
            seat, players = slug(player), self.table.scene.players
            if seat not in players:
                raise Refusal(f"There is no such seat. The seats are {', '.join(players)}.")
            if seat in self.keys.seats:
                raise Refusal(f"The seat of {players[seat]} is taken. The GM can free it.")
            await self._keep(seats={**self.keys.seats, seat: new_token()})
            self.touched.emit()
            return self.keys.seats[seat]

        return await self._in_turn(claim)

    def choices(self) -> list[Choice]:
        """What `manage` would take now, for the dial's menu."""
        played, power = list(self.keys.saves), self.power_off is not None
        return list(do.host_choices(self.host_view(), self.games, self.table.game.name, played, power=power))

    async def manage(self, request: object) -> int:
        """Apply one of the GM's commands to the host, and return the revision."""
        command, _ = decode(request, do.HOST_COMMANDS)
        await self._in_turn(lambda: self._manage(command))
        self.touched.emit()
        return self.table.head.revision

    async def _manage(self, command: object) -> None:
        match command:
            case do.NewGame():
                await self._new_game(command)
            case do.OpenSave(name=name):
                game = find_game(self.games, command.game)
                save = Save(self.folder, game.name, name or self._latest(game))
                if name and not save.exists():
                    raise Refusal(f"There is no save '{name}' of {game.title}.")
                if save.path != self.save.path:
                    await self._switch(game, save.name, None)
            case do.FreeSeat(player):
                if player not in self.keys.seats:
                    raise Refusal("That seat is not taken.")
                seats = {seat: token for seat, token in self.keys.seats.items() if seat != player}
                await self._keep(seats=seats, freed={**self.keys.freed, player: self.table.head.revision})
            case do.NewCode():
                await self._keep(join_code=new_code())
            case do.Sound(on):
                await self._keep(sound=on)
            case do.PowerOff():
                if self.power_off is None:
                    raise Refusal("This machine is not the robot's to power off.")
                await self.power_off()

    async def _new_game(self, command: do.NewGame) -> None:
        game = find_game(self.games, command.game)
        if command.table is None:
            setup = ready_made(game, command.players)
        else:
            game, setup = parse_setup(self.games, command.table, game.name)
        save = Save(self.folder, game.name, command.name or unused_name(self.folder, game.name))
        save.require_unused()
        await self._switch(game, save.name, setup)

    async def _switch(self, game: AnyGame, name: str, setup: Struct | None) -> None:
        # Two ahead, since the old table's countdown may end while the new save opens.
        old, floor = self.table, self.table.head.revision + 1 + bool(self.table.countdown)
        self._copier.back_up(self.save)
        await self._copier.settled()
        opened = await self._open_save(game, name, setup, floor)
        await old.close()
        self._adopt(opened)
        head = self.table.head
        self.changed.emit(Change(head.revision, f"{game.title}: {head.name}", (Event("game", mood="happy"),)))
