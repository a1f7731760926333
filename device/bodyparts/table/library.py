"""Which save is open, and the way from one to another. The host calls each in its turn."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bodyparts.gamekit import Event, Refusal
from bodyparts.gamekit.commands import stored_slug
from bodyparts.table import phones
from bodyparts.table.errors import Malformed, Unsaved
from bodyparts.table.health import Health
from bodyparts.table.keys import Keys, KeyStore
from bodyparts.table.lobby import scratch
from bodyparts.table.managing import NewGame, OpenSave
from bodyparts.table.mistakes import naming_mistakes
from bodyparts.table.opening import Copier, Incompatible, Opened
from bodyparts.table.recovery import reached
from bodyparts.table.saves import Save, list_saves, unused_name
from bodyparts.table.setups import AnyGame, Games, find_game, parse_setup, ready_made
from bodyparts.table.table import Change, Services, Table


class Library:
    """`table` is replaced when the GM opens another game, so never keep it."""

    table: Table
    save: Save

    def __init__(self, folder: Path, games: Games, services: Services, store: KeyStore, health: Health) -> None:
        self.folder = folder
        self.games = games
        self._services = services
        self._store = store
        self._health = health
        self._copier = Copier()
        self._listed: tuple[set[Path], list[Save]] = set(), []
        services.changed.connect(lambda _: self._copier.changed(self.save))

    async def start(self, default: str, game: str | None, name: str | None, setup: Struct | None) -> None:
        last = self._store.keys.game if self._store.keys.game in self.games else None
        chosen = find_game(self.games, game or last or default)
        try:
            opened, keys = await self._resume(chosen, name or self._latest(chosen), setup)
        except Incompatible as error:
            if name:
                raise
            # A robot with no keyboard has to start, whatever it finds.
            opened, keys = await self._resume(chosen, unused_name(self.folder, chosen.name), setup)
            opened.notices.append(f"The old save was kept. This is a new game. {error}")
        self._adopt(opened, keys)

    async def _resume(self, game: AnyGame, name: str, setup: Struct | None) -> tuple[Opened, Keys]:
        last = self._store.keys
        save, floor, lost = Save(self.folder, game.name, name), last.revision, False
        if last.game:
            before = Save(self.folder, last.game, last.saves[last.game])
            lost = before.path == save.path and not save.exists()
            if lost or before.path != save.path:
                floor = (
                    await self._services.on_disk(lambda: reached(before, scratch.reached(before, last.revision))) + 1
                )
        opened, keys = await self._open(game, name, setup, floor)
        if lost:
            opened.notices.append(f"The save is missing. This is a new game. No file of '{save.name}' was found.")
        return opened, keys

    def _latest(self, game: AnyGame) -> str:
        return self._store.keys.saves.get(game.name, "Game 1")

    async def _open(self, game: AnyGame, name: str, setup: Struct | None, floor: int) -> tuple[Opened, Keys]:
        """The save, and the keys that go with it. They are on disk, and in force only once both are adopted."""
        save = Save(self.folder, game.name, name)
        opened = await self._services.on_disk(lambda: scratch.open_table(save, game, setup, self._services, floor))
        table, keys = opened.table, self._store.keys
        # A file that was copied or renamed by hand still holds its old name.
        name = table.head.name if stored_slug(table.head.name) == stored_slug(save.name) else save.name
        table.head = replace(table.head, name=name)
        await table.start_lineage()
        same, seats = (keys.game, self._latest(game)) == (game.name, name), phones.Seats.at(table)
        keys = phones.followed(keys, seats) if same and keys.lineage == seats.lineage else phones.carried(keys, seats)
        keys = replace(keys, game=game.name, saves={**keys.saves, game.name: name}, revision=table.head.revision)
        try:
            await self._store.write(keys)
        except Unsaved:
            # The game that was being played can be shown while the disk is full. Another would be forgotten.
            if not same:
                await table.close()
                raise
        return opened, keys

    def _adopt(self, opened: Opened, keys: Keys) -> None:
        self.save, self.table, self._store.keys = opened.save, opened.table, keys
        self._copier.opened(self.save)
        if opened.unsaved:
            self._health.report("disk", opened.unsaved)
        self._health.report("save", " ".join(opened.notices) or None)
        self._health.report("game", None)

    async def new_game(self, command: NewGame) -> None:
        game = find_game(self.games, command.game)
        with naming_mistakes(game):
            if command.table is None:
                setup = ready_made(game, command.players)
            else:
                game, setup = parse_setup(self.games, command.table, game.name)
        save = Save(self.folder, game.name, command.name or unused_name(self.folder, game.name))
        save.require_unused()
        await self._switch(game, save.name, setup)

    async def open_save(self, command: OpenSave) -> None:
        game = find_game(self.games, command.game)
        save = Save(self.folder, game.name, command.name or self._latest(game))
        if command.name and not save.exists():
            raise Refusal(f"There is no save '{command.name}' of {game.title}.")
        if save.path != self.save.path:
            await self._switch(game, save.name, None)

    async def reopen(self) -> None:
        """Open the same save again, once its lobby has opened or is over."""
        await self._switch(find_game(self.games, self.save.game), self.save.name, None)

    async def _switch(self, game: AnyGame, name: str, setup: Struct | None) -> None:
        # Two ahead, since the old table's countdown may end while the new save opens.
        old, floor = self.table, self.table.head.revision + 1 + bool(self.table.countdown)
        self._copier.back_up(self.save)
        await self._copier.settled()
        with naming_mistakes(game):
            opened, keys = await self._open(game, name, setup, floor)
        await old.close()
        self._adopt(opened, keys)
        head, events = self.table.head, (Event("game", mood="happy"),)
        self._services.changed.emit(Change(head.revision, f"{game.title}: {head.name}", events, "opened", True))

    def other_saves(self) -> list[Save]:
        """The latest played first. Their names are read again only when the files, or the open save, have changed."""
        files = {*self.folder.glob("saves/*/[!.]*.sqlite"), self.save.backup}
        if files != self._listed[0]:
            self._listed = files, [save for save in self._readable_saves() if save.path != self.save.path]
        return self._listed[1]

    def _readable_saves(self) -> Iterator[Save]:
        for each in sorted(list_saves(self.folder), key=lambda each: -each.revision):
            # One that is damaged or too new has no revision, and a file renamed by hand may have no usable name.
            if each.revision:
                with suppress(Malformed):
                    yield Save(self.folder, each.game, each.name)

    async def settled(self) -> None:
        await self.table.settled()
        await self._copier.settled()

    async def close(self) -> None:
        if hasattr(self, "table"):
            await self.settled()
            self._copier.back_up(self.save)
            await self._copier.settled()
            await self.table.close()
        self._copier.close()
