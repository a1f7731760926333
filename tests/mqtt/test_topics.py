"""What each topic carries."""

import json
import subprocess

import pytest
from click.testing import CliRunner

from bodyparts.cli.files import check
from bodyparts.gamekit import Refusal
from bodyparts.table.commands import GM
from tests.hosting import seat
from tests.programs import need


def caught_up(air, heard):
    """Wait for all that has been published: this goes through the broker behind it."""
    air.table.do("set-day", day=air.table.view()["revision"] + 1)
    air.until(lambda: json.loads(heard.latest("state") or "{}") == air.table.view())


def test_a_late_subscriber_gets_the_whole_table_at_once(air, table):
    service = air.serve()
    heard = air.listen(service.url)
    air.until(lambda: len(heard.messages) == 8)
    assert service.topic == "bodyparts/robot"
    assert all(message.retain for message in heard.messages)
    assert heard.latest("status") == b"online"
    assert json.loads(heard.latest("state")) == table.view()
    assert [json.loads(heard.latest(f"stations/{n}")) for n in range(1, 7)] == table.view()["stations"]


@pytest.mark.parametrize("outside", [False, True], ids=["embedded", "mosquitto"])
@pytest.mark.parametrize(("shared", "eyes", "arm"), [(False, (7, False), 3), (True, (6, True), 4)])
def test_mosquitto_sub_sees_the_authors_example(air, table, request, outside, shared, eyes, arm):
    broker = request.getfixturevalue("mosquitto") if outside else None
    service = air.serve(broker.url("robot") if broker else "")
    heard = air.listen(broker.url("display") if broker else service.url)
    for face in (2, 1):
        table.do("use", part="eyes")
        table.do("roll", faces=[face])
        table.do("force")
        if shared and face == 1:
            table.do("pledge", part="left-arm", points=1)
        if any(choice["command"]["do"] == "settle" for choice in table.view(seat(2))["choices"]):
            table.do("settle")
    air.until(lambda: json.loads(heard.latest("state") or "{}") == table.view())
    url = f"{broker.url('display') if broker else service.url}/bodyparts/robot/state"
    printed = subprocess.run([need("mosquitto_sub"), "-L", url, "-C", "1", "-W", "20"], capture_output=True).stdout
    parts = json.loads(printed)["state"]["parts"]
    assert (parts["eyes"]["target"], parts["eyes"]["online"]) == eyes
    assert parts["left-arm"]["target"] == arm


def test_a_change_sends_the_state_first_and_then_only_what_changed(air, table):
    heard = air.listen(air.serve().url)
    air.until(lambda: len(heard.messages) == 8)
    heard.messages.clear()
    table.do("set-target", part="eyes", target=5)
    table.do("set-target", part="hair", target=4)
    air.until(lambda: heard.latest("stations/1"))
    topics = [each.topic.removeprefix("bodyparts/robot/") for each in heard.messages if "events" not in each.topic]
    assert topics == ["state", "stations/2", "state", "stations/1"]


def test_an_event_says_what_happened_and_is_never_replayed(air, table):
    service = air.serve()
    heard = air.listen(service.url)
    air.overload()
    told = air.until(lambda: [each for each in heard.payloads("events") if b'"overload"' in each])
    change = table.changes[-1]
    assert json.loads(told[0]) == {"revision": change.revision, "kind": "overload", "station": 2, "label": change.label}
    table.do("settle")
    table.do("broadcast", player="player-1")
    table.wait(2)
    air.until(lambda: len(heard.payloads("countdown")) == 3)
    late = air.listen(service.url)
    caught_up(air, late)
    kept = {message.topic.split("/")[2] for message in late.messages if message.retain}
    assert kept == {"status", "state", "stations"}


def counted(heard):
    return [(each["remaining_ms"], each["running"]) for each in map(json.loads, heard.payloads("countdown"))]


def test_the_countdown_tells_its_start_each_second_and_its_end(air, table):
    heard = air.listen(air.serve().url)
    table.do("broadcast", player="player-3")
    table.wait(31)
    caught_up(air, heard)
    assert counted(heard) == [*((seconds * 1000, True) for seconds in range(30, 0, -1)), (0, False)]
    assert json.loads(heard.latest("countdown"))["player"] == "player-3"


@pytest.mark.parametrize("ending", ["hush", "undo"])
def test_the_countdown_tells_a_pause_and_an_early_end(air, table, ending):
    heard = air.listen(air.serve().url)
    table.do("broadcast", player="player-3")
    table.wait(1.5)
    table.do("pause")
    table.wait(5)
    table.do("resume")
    while table.view()["countdown"]:
        table.do(ending)
    caught_up(air, heard)
    assert counted(heard)[:4] == [(30000, True), (29000, True), (28500, False), (28500, True)]
    assert counted(heard)[-1] == (0, False)


def test_a_station_that_falls_out_of_use_is_forgotten(air, table):
    service = air.serve()
    early = air.listen(service.url)
    table.manage("new-game", game="aliens", players=2)
    caught_up(air, early)
    late = air.listen(service.url)
    caught_up(air, late)
    in_use = {station["n"] for station in table.view()["stations"]}
    assert len(in_use) < 6
    assert {n for n in range(1, 7) if late.payloads(f"stations/{n}")} == in_use
    assert {n for n in range(1, 7) if early.latest(f"stations/{n}") == b""} == {1, 2, 3, 4, 5, 6} - in_use


def test_so_is_one_left_by_an_earlier_run(air, table, mosquitto):
    first, heard = air.serve(mosquitto.url("robot")), air.listen(mosquitto.url("display"))
    air.until(lambda: heard.latest("status") == b"online")
    table.run(first.close())
    table.manage("new-game", game="aliens", players=2)
    air.serve(mosquitto.url("robot"))
    air.until(lambda: heard.payloads("status") == [b"online", b"offline", b"online"])
    late = air.listen(mosquitto.url("display"))
    caught_up(air, late)
    assert [n for n in range(1, 7) if late.payloads(f"stations/{n}")] == [s["n"] for s in table.view()["stations"]]


def test_a_station_with_the_longest_words_fits_a_microcontroller(air, table):
    heard = air.listen(air.serve().url)
    form = next(choice for choice in table.view(GM)["choices"] if choice["command"]["do"] == "set-power")
    longest = next(field["max"] for field in form["fields"] if field["name"] == "power")
    table.do("set-power", part="eyes", power="👾" * longest)
    air.overload()
    caught_up(air, heard)
    assert any("👾".encode() in payload for payload in heard.payloads("stations/2"))
    assert max(map(len, heard.payloads("stations/2"))) < 512


def test_nothing_private_is_published(air, table):
    heard = air.listen(air.serve(home_assistant=True).url, "#")
    table.do("draw-challenge")
    complication = table.view(GM)["state"]["challenge"]["complication"]
    table.do("note", seat(1), to="player-2", text="zebra")
    table.do("whisper", to="player-2", text="walrus")
    table.do("keep-note", text="ocelot")
    scenes = [{"title": "Shown", "notes": "gibbon", "secrets": ["tapir"]}, {"title": "marmot"}]
    table.do("load-adventure", adventure={"title": "Zoo", "tracks": [{"name": "lemur"}], "scenes": scenes})
    table.do("show-scene", scene="shown")
    table.do("set-target", part="eyes", target=5)
    table.do("undo")
    caught_up(air, heard)
    assert table.view(seat(2))["notes"][0]["text"] == "zebra"
    assert table.view(seat(2))["whispers"][0]["text"] == "walrus"
    everything = b" ".join(message.topic.encode() + message.payload for message in heard.messages)
    assert b"Scene: Shown" in everything
    for secret in (
        *("zebra", "walrus", "ocelot", "gibbon", "tapir", "marmot", "lemur"),
        json.dumps(complication, ensure_ascii=False)[1:-1],
        table.host.keys.gm_token,
        table.host.keys.join_code,
    ):
        assert secret.encode() not in everything


def test_closing_says_offline(air, table):
    service = air.serve()
    heard = air.listen(service.url)
    air.until(lambda: heard.latest("status"))
    table.run(service.close())
    air.until(lambda: heard.payloads("status") == [b"online", b"offline"])
    assert not air.fault()


@pytest.mark.parametrize(("typed", "level"), [(" Table 2 ", "table-2"), ("a/+/#", "a"), ("Café", "café")])
def test_a_tables_name_is_one_level_of_the_topic(air, typed, level):
    heard = air.listen(air.serve(table=typed).url, f"bodyparts/{level}/status")
    air.until(lambda: heard.latest("status") == b"online")


def test_a_name_with_no_letters_is_refused_by_check_as_by_the_daemon(tmp_path):
    (tmp_path / "settings.toml").write_text('[mqtt]\ntable = "###"\n')
    checked = CliRunner().invoke(check, [str(tmp_path / "settings.toml")])
    assert isinstance(checked.exception, Refusal)
    assert "mqtt.table needs a letter or a digit" in str(checked.exception)


def test_the_heartbeat_is_advertised_comes_every_five_seconds_and_is_not_kept(air, table):
    service = air.serve()
    heard, revision = air.listen(service.url), table.view()["revision"]
    table.wait(16)
    caught_up(air, heard)
    assert json.loads(heard.latest("state"))["heartbeat_seconds"] == 5
    assert [json.loads(each) for each in heard.payloads("heartbeat")] == [{"revision": revision}] * 3
    late = air.listen(service.url)
    caught_up(air, late)
    assert not late.payloads("heartbeat")
