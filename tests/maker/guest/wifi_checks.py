"""Run by wifi.sh inside its guest: the installed service against real NetworkManager, and a real USB stick."""

import hashlib
import json
import os
import signal
import subprocess
import time
import traceback
from pathlib import Path

from tests.maker.guest.inside import move, passed, robot, run, service, until

NAME, PASSWORD = 'Bob\'s "Café": 5G \\ -x ', ' a\\b "c" $d: #e '
WRONG = "not the password"
NEIGHBOUR = ("Next door", "neighbourly")


def psk(name, password):
    return hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()


def start(namespace, *command):
    return subprocess.Popen(["ip", "netns", "exec", namespace, *command], stdout=subprocess.DEVNULL)


class Router:
    def __init__(self, namespace, n, name, password):
        self.namespace, self.config = namespace, Path(f"/run/{namespace}.conf")
        lines = f"interface=wlan{n} ssid2={name.encode().hex()} hw_mode=g channel={n} wpa=2 rsn_pairwise=CCMP"
        self.config.write_text("\n".join([*lines.split(), f"wpa_psk={psk(name, password)}", ""]))
        run("ip", "-n", namespace, "address", "add", f"192.168.{n}.1/24", "dev", f"wlan{n}")
        self.on()
        leases = f"--dhcp-range=192.168.{n}.10,192.168.{n}.99"
        start(
            namespace,
            "dnsmasq",
            "--keep-in-foreground",
            "--port=0",
            "--leasefile-ro",
            "--no-ping",
            "--pid-file=",
            leases,
        )

    def on(self):
        self.process = start(self.namespace, "hostapd", self.config)

    def off(self):
        self.process.terminate()
        self.process.wait()


def status():
    return robot().ok("/api/wifi")


def switch(**command):
    assert robot().request("/api/wifi", command)[0] == 202
    return until(lambda: not (now := status())["switching"] and now, "the switch")


def fault():
    return robot().view()["host"]["faults"].get("wifi")


def address():
    return robot().view()["host"]["join_url"].split("/")[2].partition(":")[0]


def hotspot(field):
    return run("nmcli", "--show-secrets", "--get-values", field, "connection", "show", "bodyparts-hotspot").strip()


def phone_plays():
    """A phone joins the hotspot, is given an address, and fetches the game."""
    name = hotspot("802-11-wireless.ssid")
    config = Path("/run/phone.conf")
    config.write_text(f'network={{\nssid="{name}"\npsk={psk(name, hotspot("802-11-wireless-security.psk"))}\n}}\n')
    phone = start("phone", "wpa_supplicant", "-i", "wlan3", "-c", config)
    try:
        until(lambda: "Connected" in run("ip", "netns", "exec", "phone", "iw", "wlan3", "link"), "the phone")
        run("ip", "netns", "exec", "phone", "/usr/lib/klibc/bin/ipconfig", "-t", "90", "wlan3")
        until(lambda: address() == "10.42.0.1", "the hotspot's address")
        fetch = "import urllib.request as u; print(u.urlopen('http://10.42.0.1:8080/api/view').read().decode())"
        assert json.loads(run("ip", "netns", "exec", "phone", "python3", "-c", fetch))["game"] == "aliens"
    finally:
        phone.terminate()
        phone.wait()


def no_network():
    until(lambda: status()["on"] == "hotspot" and not status()["switching"], "the hotspot")
    phone_plays()
    assert hotspot("802-11-wireless-security.pmf") in ("1", "disable")
    assert {NAME, NEIGHBOUR[0]} <= {each["name"] for each in status()["networks"]}, status()
    passed(f"with no known network it starts a hotspot, and a phone plays on it ({run('nmcli', '--version').strip()})")


def wrong_password():
    before = hotspot("802-11-wireless-security.psk")
    now = switch(do="join", name=NAME, password=WRONG)
    assert (now["on"], now["problem"]) == ("hotspot", f"{NAME} did not accept the password."), now
    assert hotspot("802-11-wireless-security.psk") == before
    assert "Body Parts" not in run("nmcli", "connection")
    passed("a wrong password falls back to the same hotspot, with the reason")


def odd_name():
    assert switch(do="join", name=NEIGHBOUR[0], password=NEIGHBOUR[1])["name"] == NEIGHBOUR[0], status()
    now = switch(do="join", name=NAME, password=PASSWORD)
    assert (now["on"], now["name"], now["problem"]) == ("network", NAME, None), now
    until(lambda: address().startswith("192.168.1."), "the new address")
    stored = [path.read_text() for path in Path("/etc/NetworkManager/system-connections").iterdir()]
    assert [("psk=" in text, "autoconnect=false" in text) for text in stored if "Body Parts" in text] == [
        (True, False)
    ] * 2
    passed("it joins a name and a password with quotes, spaces and backslashes, and stores them for the next boot")


def vanishing(router):
    move()
    until(lambda: "no" in run("nmcli", "-g", "GENERAL.AUTOCONNECT", "device", "show", "wlan0"), "the game to be seen")
    before = address()
    router.off()
    until(lambda: "is gone" in (fault() or ""), "the fault")
    os.kill(int(service("MainPID")), signal.SIGKILL)
    until(lambda: service("NRestarts") == "1" and service("ActiveState") == "active", "the restart")
    time.sleep(60)
    assert (status()["on"], "is gone" in fault()) == (None, True), status()
    router.on()
    until(lambda: status()["name"] == NAME and not fault() and address() == before, "the network's return")
    passed("a network that vanishes in mid-game is waited for, through a crash too, though another is in range")


def back_and_forth():
    assert switch(do="hotspot")["on"] == "hotspot"
    assert switch(do="join", name=NAME)["name"] == NAME, status()
    passed("it switches to the hotspot, and back to a known network with no password")


def rights():
    granted = run("runuser", "-u", "bodyparts", "--", "nmcli", "--terse", "general", "permissions").split()
    allowed = {line.removeprefix("org.freedesktop.NetworkManager.")[:-4] for line in granted if line.endswith(":yes")}
    assert allowed == {"wifi.scan", "settings.modify.system", "network-control", "wifi.share.protected"}, allowed
    journal = run("journalctl", "--output", "cat")
    assert not [
        each for each in (PASSWORD, WRONG, NEIGHBOUR[1], hotspot("802-11-wireless-security.psk")) if each in journal
    ]
    passed("the service has four of NetworkManager's rights, and no password is in any log")


def usb_stick():
    run("/opt/bodyparts/bin/python", "-m", "tests.maker.guest.dial", "USB stick", "Back up", "Backed up")
    until(lambda: " vfat " not in Path("/proc/1/mounts").read_text(), "the stick to be let go")
    move()
    run("/opt/bodyparts/bin/python", "-m", "tests.maker.guest.dial", "USB stick", "Restore", "Restored")
    assert [save["name"] for save in robot().ok("/api/saves")["saves"]] == ["Game 1 (2)", "Game 1"]
    passed("the dial backs up to a USB stick, which is then unmounted, and restores from it")


def attempt(check, *arguments):
    try:
        check(*arguments)
    except Exception:
        print(f"FAILED: {check.__name__}")
        traceback.print_exc()
        print(run("journalctl", "-u", "bodyparts", "-u", "NetworkManager", "-u", "media-*", "-n", "60", "-o", "cat"))
        return False
    return True


if __name__ == "__main__":
    friend = Router("friend", 1, NAME, PASSWORD)
    Router("neighbour", 2, *NEIGHBOUR)
    run("systemctl", "start", "bodyparts")
    steps = [(no_network,), (wrong_password,), (odd_name,), (vanishing, friend), (back_and_forth,), (rights,)]
    wifi = all(attempt(*step) for step in steps)
    if attempt(usb_stick) and wifi:
        print("All checks passed")
