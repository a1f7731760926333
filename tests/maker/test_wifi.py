"""The Pi's Wi-Fi, on a whole robot and a stand-in for nmcli."""

import asyncio
import json
import logging
import sys
import threading
from contextlib import AsyncExitStack, closing

import psutil
import pytest

from bodyparts.cli.wifi import attach_wifi
from bodyparts.maker.wifi import control
from bodyparts.maker.wifi.dial import HotspotCode, HotspotPassword
from bodyparts.maker.wifi.nmcli import NmcliError, run_nmcli
from bodyparts.maker.wifi.settings import WifiSettings
from bodyparts.screens.frame import Frame
from bodyparts.table.commands import GM
from tests.legible import assert_legible
from tests.maker.nmcli import Nmcli
from tests.maker.pi import Pi

ODD_NAME, ODD_PASSWORD = ' Bob\'s "Café": 5G \\ -x', ' a\\b "c" $d: '


@pytest.fixture
def nmcli():
    return Nmcli()


@pytest.fixture
def pi(tmp_path, nmcli):
    with closing(Pi(tmp_path / "data", nmcli)) as pi:
        yield pi


@pytest.fixture
def at_home(pi, nmcli):
    """On Home, with the neighbour's network known too."""
    for name in ("Home", "Next door"):
        nmcli.broadcast(name, f"{name} secret")
        nmcli.remember(name, f"{name} secret")
    pi.idle(10)
    assert nmcli.on == "Home"
    return pi


@pytest.fixture
def away(pi, nmcli):
    """At a friend's, on its own hotspot."""
    nmcli.remember("Home", "Home secret")
    nmcli.broadcast(ODD_NAME, ODD_PASSWORD)
    pi.idle(60)
    assert nmcli.on == "hotspot"
    return pi


def test_with_no_known_network_the_chest_shows_the_hotspot_and_then_the_game(pi, nmcli):
    pi.idle(10)
    hotspot = nmcli.profiles[nmcli.active]
    assert hotspot["wifi-sec.pmf"] == "disable"
    assert pi.scanned() == [f"WIFI:T:WPA;S:{hotspot['ssid']};P:{hotspot['psk']};;"]
    pi.tap("dial")
    assert pi.scanned() == [pi.host.links.join_url]
    pi.wait(1)
    pi.tap("dial")
    assert pi.scanned() == []
    pi.menu("Wi-Fi", "password")
    assert pi.shows("chest", hotspot["psk"])


def test_the_hotspots_screens_can_be_read_from_a_chair():
    for picture in (HotspotCode, HotspotPassword):
        assert_legible(Frame(picture("Robot-WM23", "wm23wm23wm23")))


def test_a_known_network_gets_time_to_appear(tmp_path, nmcli):
    nmcli.remember("Home", "Home secret")
    with closing(Pi(tmp_path / "data", nmcli)) as pi:
        pi.idle(35)
        nmcli.broadcast("Home", "Home secret")
        pi.idle(60)
        assert (nmcli.on, len(nmcli.profiles), pi.fault) == ("Home", 1, None)


def test_a_cable_is_a_network(pi, nmcli):
    nmcli.cable = True
    pi.idle(60)
    assert (nmcli.on, pi.console()[1]["on"]) == (None, "cable")


def test_a_game_that_began_with_no_network_still_gets_the_hotspot(pi, nmcli):
    pi.move()
    pi.idle(10)
    assert nmcli.on == "hotspot"


def test_the_gm_picks_a_network_with_quotes_and_spaces(away, nmcli):
    assert [each["name"] for each in away.console()[1]["networks"]] == [ODD_NAME, "Home"]
    status = away.join(ODD_NAME, ODD_PASSWORD)
    assert (status["on"], status["name"], status["problem"]) == ("network", ODD_NAME, None)
    assert nmcli.profiles[nmcli.active].items() >= {"autoconnect": "yes", "save": "yes"}.items()
    assert away.scanned() == [away.host.links.join_url]


def test_a_wrong_password_falls_back_to_the_same_hotspot_with_the_reason(away, nmcli):
    before = {uuid: dict(profile) for uuid, profile in nmcli.profiles.items()}
    status = away.join(ODD_NAME, "not the password")
    assert (status["on"], status["problem"]) == ("hotspot", f"{ODD_NAME} did not accept the password.")
    assert nmcli.profiles == before
    assert "did not accept" in away.reads("chest")
    away.tap("dial")
    assert away.scanned()[0].startswith("WIFI:")


def test_a_failed_join_from_a_working_network_returns_to_it(at_home, nmcli):
    status = at_home.join("Nowhere", "some password")
    assert (nmcli.on, status["problem"].partition(".")[0]) == ("Home", "Nowhere is not in range")


def test_a_changed_password_replaces_only_the_robots_own_profile(at_home, nmcli):
    for password in ("second secret", "third secret"):
        nmcli.broadcast("Next door", password)
        at_home.join("Next door", password)
    kept = [profile["psk"] for profile in nmcli.profiles.values()]
    assert kept == ["Home secret", "Next door secret", "third secret"]
    at_home.join("Home")
    assert at_home.join("Next door")["name"] == "Next door"


@pytest.mark.parametrize(("security", "password", "kind"), [("", "", None), ("WPA3", "12345678", "sae")])
def test_open_and_wpa3_networks(at_home, nmcli, security, password, kind):
    nmcli.broadcast("Cafe", password, security)
    assert at_home.join("Cafe", password)["name"] == "Cafe"
    assert nmcli.profiles[nmcli.active].get("wifi-sec.key-mgmt") == kind


def test_a_network_that_vanishes_in_mid_game_is_waited_for_even_through_a_crash(at_home, nmcli):
    at_home.move()
    at_home.idle(10)
    nmcli.vanish("Home")
    at_home.idle(10)
    assert "Wi-Fi is gone" in at_home.reads("chest")
    at_home.idle(120)
    assert (nmcli.on, at_home.fault.partition(".")[0]) == (None, "Home is gone")
    # A daemon that crashes says nothing more to NetworkManager.
    nmcli.running = False
    at_home.run(at_home.stop())
    nmcli.running = True
    at_home.run(at_home.start())
    at_home.idle(120)
    assert nmcli.on is None
    nmcli.broadcast("Home", "Home secret")
    at_home.idle(20)
    assert (nmcli.on, at_home.fault) == ("Home", None)


def test_a_daemon_that_is_stopped_gives_networkmanager_its_choice_back(at_home, nmcli):
    at_home.move()
    at_home.idle(10)
    assert not nmcli.autoconnect
    at_home.run(at_home.stop())
    assert nmcli.autoconnect
    at_home.run(at_home.start())


def test_once_the_game_is_over_the_robot_moves_on_by_itself(at_home, nmcli):
    at_home.move()
    at_home.idle(10)
    nmcli.vanish("Home")
    at_home.idle(control.QUIET_SECONDS + 10)
    assert nmcli.on == "Next door"
    nmcli.vanish("Next door")
    at_home.idle(60)
    assert nmcli.on == "hotspot"


def test_the_dial_switches_both_ways_and_asks_first(at_home, nmcli):
    at_home.move()
    for row, answer, on in (("hotspot", "No", "Home"), ("hotspot", "Yes", "hotspot"), ("Home", "Yes", "Home")):
        at_home.menu("Wi-Fi", row, answer)
        at_home.wait(1)
        assert nmcli.on == on
        at_home.hold("dial")


def test_no_password_reaches_an_argument_a_view_an_answer_or_the_log(away, nmcli, caplog):
    caplog.set_level(logging.DEBUG)
    secrets = [nmcli.profiles[nmcli.active]["psk"], "not the password", "shrt", "12345678"]
    nmcli.broadcast("Cafe", "12345678")
    seen = [away.console({"do": "join", "name": "Cafe", "password": "shrt"}), away.console({"do": "shrt"})]
    seen += [away.join("Cafe", "not the password"), away.view(GM), away.join("Cafe", "12345678"), away.view(GM)]
    everything = json.dumps([seen, nmcli.calls, caplog.text])
    assert [secret for secret in secrets if secret in everything] == []


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"do": "join", "name": ""}, 400, "1 to 32 bytes"),
        ({"do": "join", "name": "é" * 17}, 400, "1 to 32 bytes"),
        ({"do": "join", "name": "a\nb"}, 400, "control characters"),
        ({"do": "join", "name": "Cafe", "password": "it’s curly"}, 400, "curly quotes"),
        ({"do": "join", "name": "Cafe"}, 409, "Cafe needs a password"),
        ({"do": "join", "name": "Campus", "password": "12345678"}, 409, "cannot join Campus"),
        ({"do": "dance"}, 400, "Send"),
    ],
)
def test_what_cannot_work_is_refused_before_the_radio_changes(at_home, nmcli, body, status, words):
    nmcli.broadcast("Cafe", "12345678")
    nmcli.broadcast("Campus", None, "WPA2 802.1X")
    at_home.console({"do": "scan"})
    got, answer = at_home.console(body)
    at_home.wait(1)
    assert (got, nmcli.on) == (status, "Home")
    assert words in answer["error"]


def test_only_the_gm_may_look_or_switch_and_one_switch_at_a_time(at_home):
    assert at_home.console(token="guess")[0] == at_home.console({"do": "hotspot"}, "guess")[0] == 401
    assert [at_home.console({"do": "hotspot"})[0] for _ in range(2)] == [202, 409]


@pytest.mark.parametrize(("enabled", "service"), [(False, True), (True, False)])
def test_the_radio_is_left_alone_if_the_owner_says_so_and_outside_the_service(monkeypatch, enabled, service):
    monkeypatch.setenv(control.NETWORK_VARIABLE, "network" if service else "")
    monkeypatch.setattr("bodyparts.cli.wifi.Wifi", lambda *_: pytest.fail("the Wi-Fi was started"))
    attach_wifi(AsyncExitStack(), None, None, None, WifiSettings(enabled))


@pytest.mark.parametrize(
    ("broken", "words"), [("running", "is not running"), ("radio_on", "country"), ("hotspot_works", "did not start")]
)
def test_an_hour_of_retries_stays_bounded_and_then_recovers(pi, nmcli, caplog, broken, words):
    setattr(nmcli, broken, False)
    pi.idle(3600)
    assert words in pi.fault
    assert len(caplog.records) == 1
    assert len(nmcli.profiles) <= 1
    assert len(asyncio.all_tasks(pi.loop)) < 5
    setattr(nmcli, broken, True)
    pi.idle(60)
    assert (nmcli.on, pi.fault) == ("hotspot", None)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_failed_missing_and_abandoned_runs_of_nmcli_leave_no_descriptor_thread_or_child(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    script = '#!/bin/sh\n[ "$1" = hang ] && exec /bin/sleep 60\nread given; echo "Error: $given." >&2; exit 8\n'

    async def rounds(count):
        for _ in range(count):
            (tmp_path / "nmcli").unlink(missing_ok=True)
            with pytest.raises(NmcliError, match="does not run"):
                await run_nmcli([], "")
            (tmp_path / "nmcli").write_text(script)
            (tmp_path / "nmcli").chmod(0o755)
            with pytest.raises(NmcliError, match=r"^Not running\.$"):
                await run_nmcli([], "Not running\n")
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(run_nmcli(["hang"], ""), 0.01)
        for thread in threading.enumerate():
            if "waitpid" in thread.name:
                thread.join()
        return psutil.Process().num_fds(), threading.active_count(), len(psutil.Process().children())

    async def check():
        assert await rounds(1) == await rounds(20)

    asyncio.run(check())
