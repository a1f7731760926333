"""Decides which network the robot is on. A new address signs every phone out, so in mid-game only the GM changes it."""

import asyncio
import logging
import math
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bodyparts.gamekit import Refusal
from bodyparts.maker.wifi.nmcli import (
    HOTSPOT_PROFILE,
    OURS,
    Device,
    Network,
    NetworkManager,
    NmcliError,
    Profile,
    is_name,
)
from bodyparts.table.errors import Malformed
from bodyparts.table.host import Host
from bodyparts.table.signals import Signal

log = logging.getLogger(__name__)

# Set by the systemd unit alone, so that a laptop's radio is never taken over.
NETWORK_VARIABLE = "BODYPARTS_NETWORK_FILE"

POLL_SECONDS = 10
# How long NetworkManager gets to find a known network, and how long a failed hotspot waits for its next try.
SEARCH_SECONDS = 40
# A game is in play until nobody has moved, and no phone has been connected, for this long.
QUIET_SECONDS = 30 * 60
# The console's answer must get out before the radio changes.
REPLY_SECONDS = 1

# No 0, o, 1, i or l, which are misread on a small screen.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


class Wifi:
    """Make it on the loop. It emits the host's `touched` when what it shows has changed."""

    def __init__(self, host: Host, manager: NetworkManager, memory: Path) -> None:
        """`memory` names the network of the game in play, for a daemon that is restarted in the middle of it."""
        self._host, self._manager, self._memory = host, manager, memory
        self.current: Profile | None = None
        self.wired = False
        self.known: list[Profile] = []
        # The last scan. A radio cannot look for networks while it is a hotspot.
        self.nearby: list[Network] = []
        # For the chest alone.
        self.hotspot_password = ""
        self.switching = False
        # Why the last switch failed.
        self.problem: str | None = None
        # The GM has asked for a switch.
        self.switch_began: Signal[[]] = Signal()
        # A switch has ended, well or badly.
        self.switched: Signal[[]] = Signal()
        # The game's network has gone.
        self.lost: Signal[[]] = Signal()

        self._radio: Device | None = None
        # The profile whose address the phones have, and that profile if a game is being played on it.
        self._last = self._held = memory.read_text() if memory.exists() else ""
        self._played = host.clock.time() if self._held else -math.inf
        self._offline_since: float | None = None
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._disconnect = host.changed.connect(lambda _: self._note_play())
        self._poll()

    def join(self, ssid: str, password: str = "") -> None:
        """Returns once the switch is under way. With no password, a known network's own is used."""
        if not is_name(ssid):
            raise Malformed("A network's name has 1 to 32 bytes, and no control characters.")
        if password and not re.fullmatch(r"[ -~]{8,63}|[0-9a-fA-F]{64}", password):
            raise Malformed("A Wi-Fi password has 8 to 63 characters, with no accents and no curly quotes.")
        self._require_joinable(ssid, password)
        self._start_switch(partial(self._join, self._usable_radio(), ssid, password))

    def start_hotspot(self) -> None:
        self._start_switch(partial(self._hotspot, self._usable_radio()))

    async def scan(self) -> None:
        if not self.switching:
            async with self._turn:
                if not (self.current and self.current.hotspot):
                    self.nearby = await self._manager.scan(self._usable_radio(), fresh=True)

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        self._disconnect()
        self._alarm.cancel()
        for task in self._tasks:
            task.cancel()
        await self.settled()
        if self._radio and not self._radio.autoconnect:
            with suppress(NmcliError):
                await self._manager.set_autoconnect(self._radio, True)

    def _note_play(self) -> None:
        self._played = self._host.clock.time()

    def _in_play(self) -> bool:
        return self._host.clock.time() - self._played < QUIET_SECONDS

    def _usable_radio(self) -> Device:
        if self._radio is None:
            raise Refusal("No Wi-Fi radio is found.")
        if not self._radio.usable:
            raise Refusal("The Wi-Fi is off. Set its country with `sudo raspi-config`.")
        return self._radio

    def _require_joinable(self, ssid: str, password: str) -> None:
        security = next((network.security for network in self.nearby if network.ssid == ssid), None)
        if not password and any(profile.ssid == ssid for profile in self.known):
            return
        if security == "unsupported":
            raise Refusal(f"The robot cannot join {ssid}. It joins open networks, and those with one WPA password.")
        if security not in (None, "open") and not password:
            raise Refusal(f"{ssid} needs a password.")

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> None:
        async def in_turn() -> None:
            async with self._turn:
                try:
                    await work()
                except Refusal as refusal:
                    self._host.health.report("wifi", str(refusal))
                except Exception as error:
                    # A poll that keeps failing is logged once.
                    fault = f"The Wi-Fi cannot be checked ({type(error).__name__}). The log says more."
                    if self._host.health.faults.get("wifi") != fault:
                        log.exception("The Wi-Fi could not be checked")
                    self._host.health.report("wifi", fault)

        task = asyncio.create_task(in_turn())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _poll(self) -> None:
        clock = self._host.clock
        self._alarm = clock.call_at(clock.time() + POLL_SECONDS, self._poll)
        if any(seat.online for seat in self._host.seats()):
            self._note_play()
        if not (self._tasks or self.switching):
            self._spawn(self._check)

    async def _refresh(self) -> bool:
        """Catch up with NetworkManager, and say whether phones have any way to the robot."""
        before, shown = self._radio, (self.current, self.wired, self.known)
        radio, cable = await self._manager.devices()
        if radio and (self.switching or not before or (radio.uuid, radio.state) != (before.uuid, before.state)):
            profiles = await self._manager.profiles()
            current = next((each for each in profiles if radio.connected and each.uuid == radio.uuid), None)
            self.hotspot_password = await self._manager.password(current) if current and current.hotspot else ""
            self.current, self.known = current, [profile for profile in profiles if not profile.hotspot]
            if current and not current.hotspot:
                self.nearby = await self._manager.scan(radio, fresh=False)
        elif radio is None:
            self.current = None
        self._radio, self.wired = radio, cable is not None
        if link := self.current or cable:
            self._last = link.uuid
        if shown != (self.current, self.wired, self.known):
            self._host.touched.emit()
        return link is not None

    async def _check(self) -> None:
        now = self._host.clock.time()
        if self._offline_since is None:
            self._offline_since = now
        waited = now - self._offline_since
        try:
            online = await self._refresh()
            if not online:
                self._usable_radio()
        except Refusal:
            # NetworkManager and the radio may start after the robot does.
            if waited < SEARCH_SECONDS:
                return
            raise
        in_play = self._in_play()
        if not (online or in_play):
            # A game that begins now has no address to lose.
            self._last = ""
        await self._hold(self._last if in_play else "")
        if online:
            self._offline_since = None
            self._host.health.report("wifi", None)
        elif self._held:
            self._offline_since = None
            await self._wait_for_held()
        elif not self.switching and waited >= (SEARCH_SECONDS if self.known or self.problem else POLL_SECONDS):
            self._offline_since = None
            self.switching = True
            await self._switch(partial(self._hotspot, self._usable_radio()))

    async def _hold(self, uuid: str) -> None:
        """Left to itself, NetworkManager would move to another known network as soon as this one dropped."""
        if uuid != self._held:
            self._held = uuid
            # The file is in memory, so this does not wait for the card.
            self._memory.write_text(uuid)
        if self._radio and self._radio.autoconnect == bool(uuid):
            await self._set_autoconnect(self._radio, not uuid)

    async def _set_autoconnect(self, radio: Device, on: bool) -> None:
        self._radio = Device(radio.name, radio.state, radio.uuid, on)
        await self._manager.set_autoconnect(radio, on)

    async def _wait_for_held(self) -> None:
        radio, profiles = self._usable_radio(), await self._manager.profiles()
        held = next((profile for profile in profiles if profile.uuid == self._held), None)
        fault = f"{held.ssid if held else 'The network'} is gone. The robot waits for it. The dial's Wi-Fi can switch."
        if self._host.health.faults.get("wifi") != fault:
            self._host.health.report("wifi", fault)
            self.lost.emit()
        if held and radio.idle:
            with suppress(NmcliError):
                await self._manager.connect(radio, held, wait=False)

    def _start_switch(self, work: Callable[[], Awaitable[None]]) -> None:
        if self.switching:
            raise Refusal("The Wi-Fi is already switching. Wait for the chest to say how it went.")
        self.switching, self.problem = True, None
        self.switch_began.emit()
        self._host.touched.emit()
        clock = self._host.clock
        self._alarm.cancel()

        def start() -> None:
            self._spawn(partial(self._switch, work))
            self._poll()

        self._alarm = clock.call_at(clock.time() + REPLY_SECONDS, start)

    async def _switch(self, work: Callable[[], Awaitable[None]]) -> None:
        before, problem = self.problem, None
        try:
            try:
                await work()
            except Refusal as refusal:
                problem = str(refusal)
            self.problem = problem
            online = await self._refresh()
            self._last = self._last if online else ""
            await self._hold(self._last if self._in_play() else "")
            self._host.health.report("wifi", None if online else problem)
        finally:
            self.switching = False
            self._host.touched.emit()
        if problem is None or problem != before:
            self.switched.emit()

    async def _hotspot(self, radio: Device) -> None:
        manager = self._manager
        if not (self.current and self.current.hotspot):
            with suppress(NmcliError):
                self.nearby = await manager.scan(radio, fresh=True)
        try:
            profile = next((each for each in await manager.profiles() if each.title == HOTSPOT_PROFILE), None)
            profile = profile or await manager.add_hotspot(f"Robot-{_random(4).upper()}")
            await manager.connect(radio, profile, await manager.password(profile) or _random(12))
        except NmcliError as error:
            raise Refusal(f"The hotspot did not start. {error}") from None

    async def _join(self, radio: Device, ssid: str, password: str) -> None:
        before = self.current
        try:
            await self._set_autoconnect(radio, False)
            if before and before.hotspot:
                await self._manager.disconnect(before)
                self.current = None
            with suppress(NmcliError):
                self.nearby = await self._manager.scan(radio, fresh=True)
            self._require_joinable(ssid, password)
            await self._connect(radio, ssid, password)
        except Refusal as refusal:
            try:
                await self._fall_back(radio, before)
            except Refusal as second:
                raise Refusal(f"{refusal} {second}") from None
            raise

    async def _connect(self, radio: Device, ssid: str, password: str) -> None:
        manager, seen = self._manager, next((network for network in self.nearby if network.ssid == ssid), None)
        same = [profile for profile in self.known if profile.ssid == ssid]
        # Ours is the newer, where the owner's holds a password that has since changed.
        known = None if password else max(same, key=lambda profile: profile.title.endswith(OURS), default=None)
        security = seen.security if seen else "wpa-psk" if password else "open"
        profile = known or await manager.add_network(ssid, security, hidden=seen is None)
        try:
            await manager.connect(radio, profile, "" if security == "open" else password)
        except NmcliError as error:
            if not known:
                await manager.delete(profile)
            raise Refusal(_reason(ssid, seen, str(error))) from None
        if not known:
            await manager.keep(profile)
            for older in same:
                if older.title.endswith(OURS):
                    await manager.delete(older)

    async def _fall_back(self, radio: Device, before: Profile | None) -> None:
        """To where the GM's console was, so that it can show the reason."""
        if before:
            with suppress(NmcliError):
                await self._manager.connect(radio, before)
                return
        self.current = None
        await self._hotspot(radio)


def _reason(ssid: str, seen: Network | None, error: str) -> str:
    """NetworkManager often calls a wrong password a network that it could not find, so the scan decides."""
    if "IP configuration" in error:
        return f"{ssid} gave the robot no address."
    if seen is None and "Secrets" not in error:
        return f"{ssid} is not in range. A Pi Zero 2 W or 3B sees only 2.4 GHz networks."
    if seen and seen.security == "open":
        return f"{ssid} did not let the robot in. {error}"
    return f"{ssid} did not accept the password."


def _random(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
