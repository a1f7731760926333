"""A stand-in for nmcli. It answers as NetworkManager 1.52 does in guest/wifi.sh."""

import codecs
import uuid as uuids

from bodyparts.maker.wifi.nmcli import NmcliError


class Nmcli:
    def __init__(self):
        # The networks in range: each name's password and security.
        self.air = {}
        self.profiles = {}
        self.active = None
        self.autoconnect = True
        self.cable = False
        self.radio_on = True
        self.running = True
        self.hotspot_works = True
        self.calls = []

    def broadcast(self, ssid, password, security="WPA2"):
        self.air[ssid] = (password, security)
        self._choose()

    def vanish(self, ssid):
        del self.air[ssid]
        if self.on == ssid:
            self.active = None
        self._choose()

    def remember(self, ssid, password):
        """As Raspberry Pi Imager does."""
        self.profiles[str(uuids.uuid4())] = {"con-name": "preconfigured", "ssid": ssid, "psk": password}
        self._choose()

    @property
    def on(self):
        """The network's name, or "hotspot"."""
        profile = self.profiles.get(self.active)
        return profile and ("hotspot" if profile.get("wifi.mode") == "ap" else profile["ssid"])

    def _choose(self):
        for uuid, profile in self.profiles.items():
            wanted = self.autoconnect and profile.get("autoconnect", "yes") == "yes"
            if wanted and not self.active and self.air.get(profile["ssid"], [None])[0] == profile["psk"]:
                self.active = uuid

    async def __call__(self, arguments, given):
        self.calls.append(arguments)
        if not self.running:
            raise NmcliError("NetworkManager is not running.")
        start = next(n for n, word in enumerate(arguments) if word in ("device", "connection"))
        options, (noun, verb, *rest) = arguments[:start], arguments[start:]
        answer = getattr(self, f"_{noun}_{verb}")(rest, given)
        if "--fields" not in options:
            return answer or ""
        fields = options[options.index("--fields") + 1].split(",")
        return "".join(f"{field}:{row[field]}\n" for row in answer for field in fields)

    def _device_show(self, rest, given):
        radio = "100 (connected)" if self.active else "30 (disconnected)" if self.radio_on else "20 (unavailable)"
        rows = [
            ("lo", "loopback", "100 (connected (externally))", "lo-uuid", "yes"),
            ("eth0", "ethernet", *(("100 (connected)", "cable") if self.cable else ("20 (unavailable)", "")), "yes"),
            ("wlan0", "wifi", radio, self.active or "", "yes" if self.autoconnect else "no"),
        ]
        fields = [f"GENERAL.{name}" for name in ("DEVICE", "TYPE", "STATE", "CON-UUID", "AUTOCONNECT")]
        return [dict(zip(fields, row, strict=True)) for row in rows]

    def _device_set(self, rest, given):
        self.autoconnect = rest[-1] == "yes"
        self._choose()

    def _device_wifi(self, rest, given):
        seen = {} if self.on == "hotspot" else self.air
        return [
            {"SSID-HEX": ssid.encode().hex().upper(), "SIGNAL": 90 - 20 * n, "SECURITY": security}
            for n, (ssid, (_, security)) in enumerate(seen.items())
        ]

    def _connection_show(self, rest, given):
        return [
            {
                "UUID": uuid,
                "TYPE": "802-11-wireless",
                "connection.uuid": uuid,
                "connection.id": profile["con-name"],
                "802-11-wireless.ssid": profile["ssid"],
                "802-11-wireless.mode": profile.get("wifi.mode", "infrastructure"),
                "802-11-wireless-security.psk": profile["psk"],
            }
            for uuid, profile in self.profiles.items()
            if not rest or uuid in rest
        ]

    def _connection_add(self, rest, given):
        uuid = str(uuids.uuid4())
        self.profiles[uuid] = dict(zip(rest[::2], rest[1::2], strict=True)) | {"psk": ""}
        return f"Connection '{self.profiles[uuid]['con-name']}' ({uuid}) successfully added.\n"

    def _connection_modify(self, rest, given):
        self.profiles[rest[1]] |= {"autoconnect": rest[-1], "save": "yes"}

    def _connection_delete(self, rest, given):
        del self.profiles[rest[1]]
        self.active = self.active if self.active in self.profiles else None
        self._choose()

    def _connection_down(self, rest, given):
        self.active = None
        self._choose()

    def _connection_up(self, rest, given):
        profile, self.active = self.profiles[rest[1]], None
        if given:
            profile["psk"] = codecs.decode(given.strip().partition(":")[2], "unicode_escape")
        if profile.get("wifi.mode") == "ap":
            if not (self.hotspot_works and profile["psk"]):
                raise NmcliError("Connection activation failed: 802.1X supplicant took too long to authenticate.")
        elif self.air.get(profile["ssid"], [None])[0] != profile["psk"]:
            self._choose()
            raise NmcliError("Connection activation failed: The Wi-Fi network could not be found.")
        self.active = rest[1]
