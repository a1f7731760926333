"""An outside broker: accounts, TLS, and play that goes on without it."""

import json
import logging
import signal
import socket

import pytest

from bodyparts.gamekit import Refusal
from bodyparts.mqtt import link, publisher
from bodyparts.mqtt.address import parse_address
from bodyparts.mqtt.settings import PASSWORD_VARIABLE
from tests.leaks import bounded
from tests.mosquitto import PASSWORDS, Mosquitto


def in_step(air, heard):
    air.until(lambda: heard.latest("status") == b"online" and json.loads(heard.latest("state")) == air.table.view())
    air.until(lambda: not air.fault())


@pytest.mark.parametrize("where", ["url", "file", "variable"])
def test_the_password_can_be_in_three_places(air, mosquitto, tmp_path, monkeypatch, where):
    settings = {}
    if where == "file":
        (tmp_path / "sécret .txt").write_bytes(f"\ufeff{PASSWORDS['robot']} \r\n\r\n".encode())
        settings["password_file"] = str(tmp_path / "sécret .txt")
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORDS["robot"] if where == "variable" else "outranked")
    service = air.serve(mosquitto.url("robot", None if where == "url" else ""), **settings)
    in_step(air, air.listen(mosquitto.url("display")))
    assert service.url == mosquitto.url()


@pytest.mark.parametrize(
    ("user", "password", "fault"),
    [("robot", "hunter2", "refused the user name or password"), ("robot", "", "wants a password"), (None, "", "USER@")],
)
def test_a_refused_account_is_named_once_and_the_password_never(air, table, mosquitto, caplog, user, password, fault):
    caplog.set_level(logging.DEBUG, "bodyparts")
    air.serve(mosquitto.url(user, password))
    assert fault in air.until(air.fault)
    air.until(lambda: (mosquitto.folder / "mosquitto.log").read_text().count("not authorised") > 1)
    table.do("use", part="eyes")
    assert caplog.text.count(fault) == 1
    assert "hunter2" not in caplog.text


def test_the_display_account_cannot_publish_and_the_robot_says_so(air, mosquitto, monkeypatch):
    monkeypatch.setattr(publisher, "ECHO_SECONDS", 0.2)
    heard = air.listen(mosquitto.url("robot"))
    air.serve(mosquitto.url("display"))
    assert "may read and write bodyparts/robot/#" in air.until(air.fault)
    heard.publish("bodyparts/proof", "x")
    assert [message.topic for message in air.until(lambda: heard.messages)] == ["bodyparts/proof"]


@pytest.fixture
def secure(air, tmp_path):
    return air.stack.enter_context(Mosquitto(tmp_path / "secure", tls=True))


def test_tls_carries_the_game(air, table, secure):
    air.serve(secure.url("robot"), ca_file=str(secure.ca_file))
    heard = air.listen(secure.url("display"), ca_file=secure.ca_file)
    in_step(air, heard)
    air.overload()
    in_step(air, heard)


def test_an_unknown_certificate_is_refused(air, secure):
    air.serve(secure.url("robot"))
    assert "certificate that cannot be trusted" in air.until(air.fault)


def test_a_certificate_for_another_host_is_refused(air, secure):
    air.serve(secure.url("robot").replace("127.0.0.1", "localhost"), ca_file=str(secure.ca_file))
    assert "mismatch" in air.until(air.fault)


def test_a_plain_url_for_a_tls_port_is_explained(air, secure):
    air.serve(secure.url("robot").replace("mqtts:", "mqtt:"))
    assert "mqtts:// if it wants TLS" in air.until(air.fault)


def test_a_tls_url_for_a_plain_port_is_explained(air, mosquitto):
    air.serve(mosquitto.url("robot").replace("mqtt:", "mqtts:"))
    assert "mqtt:// if it has no TLS" in air.until(air.fault)


def test_play_goes_on_with_no_broker_and_only_the_latest_state_follows(air, table, mosquitto, monkeypatch):
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.2)
    mosquitto.stop()
    air.serve(mosquitto.url("robot"))
    for target in (4, 5):
        assert "unreachable" in air.until(air.fault)
        table.do("set-target", part="hair", target=target)
        air.overload()
        table.do("settle")
        table.do("repair", part="eyes")
        mosquitto.start()
        heard = air.listen(mosquitto.url("display"))
        in_step(air, heard)
        assert (len(heard.payloads("state")), heard.payloads("events")) == (1, [])
        heard.close()
        mosquitto.stop()


@pytest.mark.parametrize("mishap", ["no broker", "wrong password", "no TLS"])
def test_a_broker_that_stays_useless_is_retried_without_leaks(air, mosquitto, monkeypatch, caplog, mishap):
    monkeypatch.setattr(link, "LAST_RETRY_SECONDS", 0.001)
    losses, lost = [], publisher.Publisher.lost
    monkeypatch.setattr(publisher.Publisher, "lost", lambda *args: losses.append(lost(*args)))
    if mishap == "no broker":
        mosquitto.stop()
    air.serve(mosquitto.url("robot", "hunter2").replace("mqtt:", "mqtts:" if mishap == "no TLS" else "mqtt:"))
    air.until(air.fault)
    with bounded(caplog):
        air.until(lambda: len(losses) > 50)


def test_a_broker_that_hangs_up_on_every_connection_does_not_fill_the_log(air, mosquitto, monkeypatch, caplog):
    monkeypatch.setattr(link, "FIRST_RETRY_SECONDS", 0.001)
    robot = air.serve(mosquitto.url("robot"))._publisher
    air.until(robot.heard.is_set)
    with bounded(caplog, lines=2):
        for _ in range(20):
            robot.heard.clear()
            robot._link._client.socket().shutdown(socket.SHUT_RDWR)
            air.until(lambda: robot.heard.is_set() and robot._link._client)


def test_a_frozen_broker_is_not_queued_for_without_end(air, table, mosquitto, monkeypatch):
    if not hasattr(signal, "SIGSTOP"):
        pytest.skip("needs a process that can be frozen")
    monkeypatch.setattr(link, "WINDOW", 12)
    air.serve(mosquitto.url("robot"))
    heard = air.listen(mosquitto.url("display"))
    in_step(air, heard)
    mosquitto.process.send_signal(signal.SIGSTOP)
    for turn in range(30):
        table.do("set-scraps", player="player-1", scraps=turn % 12)
    mosquitto.process.send_signal(signal.SIGCONT)
    in_step(air, heard)
    assert len(heard.payloads("state")) <= 12


def test_a_peer_that_never_answers_holds_up_neither_start_nor_close(air, table):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        service = air.serve(f"127.0.0.1:{silent.getsockname()[1]}")
        with silent.accept()[0] as peer:
            assert b"MQTT" in peer.recv(100)
            table.do("use", part="eyes")
            table.run(service.close())
    assert not air.fault()


def test_the_will_says_offline_and_each_start_has_its_own_id_and_no_nagle(air, table, mosquitto):
    heard = air.listen(mosquitto.url("display"))
    first = air.serve(mosquitto.url("robot"))
    in_step(air, heard)
    old = first._publisher._link
    assert old._client.socket().getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    old._client.socket().shutdown(socket.SHUT_RDWR)
    air.until(lambda: heard.payloads("status") == [b"online", b"offline", b"online"])
    table.run(first.close())
    assert air.serve(mosquitto.url("robot"))._publisher._link._id != old._id


def test_a_late_will_from_before_a_power_cut_is_put_right(air, mosquitto):
    air.serve(mosquitto.url("robot"))
    heard = air.listen(mosquitto.url("robot"))
    in_step(air, heard)
    heard.publish("bodyparts/robot/status", "offline", retain=True)
    air.until(lambda: heard.payloads("status") == [b"online", b"offline", b"online"])


def test_two_robots_with_one_name_are_told_until_one_leaves(air, table, mosquitto):
    first = air.serve(mosquitto.url("robot"))
    air.until(first._publisher.heard.is_set)
    namesake = air.listen(mosquitto.url("robot"))
    namesake.publish("bodyparts/robot/state", "{}", retain=True)
    namesake.publish("bodyparts/robot/status", "online", retain=True)
    assert "Another robot" in air.until(air.fault)
    namesake.publish("bodyparts/robot/status", "offline", retain=True)
    in_step(air, namesake)


def test_a_fault_in_a_callback_does_not_end_the_link(air, table, mosquitto, monkeypatch):
    service = air.serve(mosquitto.url("robot"))
    heard, faults = air.listen(mosquitto.url("robot")), []
    in_step(air, heard)
    table.loop.set_exception_handler(lambda _, context: faults.append(context))
    with monkeypatch.context() as patch:
        patch.setattr(service._publisher, "received", lambda *_: 1 / 0)
        heard.publish("bodyparts/robot/status", "junk")
        air.until(lambda: faults)
    heard.publish("bodyparts/robot/status", "offline")
    air.until(lambda: heard.payloads("status")[-2:] == [b"offline", b"online"])


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" MQTT://Pi.local/ ", "mqtt://pi.local:1883"),
        ("pi:1884", "mqtt://pi:1884"),
        ("mqtts://robot:p@ss@pi", "mqtts://pi:8883"),
        ("mqtt://[::1]:99", "mqtt://[::1]:99"),
    ],
)
def test_urls_as_people_type_them(typed, url):
    address = parse_address(typed)
    assert address.url == url
    assert "p@ss" not in repr(address)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://robot:hunter2@pi", "must start with"),
        ("mqtt://robot:hunter2@pi:70000", "port"),
        ("mqtt://robot:hunter2@pi:0", "port"),
        ("mqtt://robot:hunter2", "port"),
        ("mqtt://robot:hunter2/x@pi", "%2F"),
        ("mqtt://robot:12#hunter2@pi", "%23"),
        ("mqtt://robot:hunter2@", "needs a host"),
        ("mqtt://robot:hunter2@a..b", "bad host"),
        ("mqtt://robot:hunter2@[::1", "bad host"),
        ("mqtt://:hunter2@pi", "needs a user name"),
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        parse_address(url)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("url", "key", "content", "cause"),
    [
        ("mqtt://robot@pi", "password_file", None, "Cannot read"),
        ("mqtt://robot@pi", "password_file", b"", "password alone"),
        ("mqtt://robot@pi", "password_file", b"robot\nhunter2", "password alone"),
        ("mqtt://robot@pi", "password_file", "hunter2".encode("utf-16"), "UTF-8"),
        ("mqtts://pi", "ca_file", None, "Cannot read"),
        ("mqtts://pi", "ca_file", b"hunter2", "no certificate"),
        ("mqtt://pi", "ca_file", b"", "has no TLS"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, url, key, content, cause):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        parse_address(url, **{key: str(tmp_path / "file")})
