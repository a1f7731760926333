import io
from contextlib import closing

import pytest
from PIL import Image

from bodyparts.gamekit import lettering
from tests.daemon import Daemon
from tests.robot import contains


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For tests that change nothing."""
    with closing(Daemon(tmp_path_factory.mktemp("emulator"))) as daemon:
        yield daemon


def panel(daemon, place):
    return Image.open(io.BytesIO(daemon.ok(f"/api/emulator/panels/{place}.png")))


def test_the_stand_in_reads_the_face_and_the_png_is_the_chips_memory(daemon):
    daemon.tap("station-2")
    daemon.input("tower", faces=[2])
    daemon.hold("station-2")
    assert daemon.view()["state"]["parts"]["eyes"]["target"] == 4
    assert panel(daemon, "station-2").size == panel(daemon, "chest").size == (128, 64)
    assert contains(panel(daemon, "station-2"), lettering.numeral("4", 36))

    daemon.tap("station-1")
    [face] = daemon.input("tower")["faces"]
    assert f"Hair rolled {face}" in daemon.view()["story"][-1]["label"]


def test_with_the_stand_in_off_the_stations_ask(start_daemon, tmp_path):
    (tmp_path / "settings.toml").write_text("[emulator]\nreader = false\n")
    daemon = start_daemon("--config", tmp_path / "settings.toml")
    daemon.tap("station-2")
    daemon.input("tower", faces=[2])
    assert daemon.view()["prompt"]["sides"] == 6
    daemon.tap("station-1")
    assert daemon.view()["state"]["attempt"]["face"] == 1

    daemon.tap("chest")
    daemon.tap("station-2")
    daemon.input("dial", turn=-5)
    daemon.tap("dial")
    assert daemon.view()["state"]["attempt"]["face"] == 2


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"input": "station-7", "down": True},
        {"input": "station-1"},
        {"input": "station-1", "down": "yes"},
        {"input": "station-1", "turn": 1},
        {"input": "dial", "turn": 1, "down": True},
        {"input": "dial", "turn": 10**9},
        {"input": "tower", "faces": [7]},
        {"input": "tower", "faces": []},
        {"input": "tower", "down": True},
        {"input": "dial", "turn": 1, "ms": 0},
        {"input": "chest", "down": True, "cancel": True},
    ],
)
def test_a_malformed_input_is_refused(shared, body):
    status, answer = shared.request("/api/emulator/inputs", body)
    assert (status, list(answer)) == (400, ["error"])


def test_the_pins_and_panels_are_the_gms(shared):
    for token, status in ((None, 401), (shared.seat(1), 403)):
        assert shared.request("/api/emulator/inputs", {"input": "chest", "down": True}, token)[0] == status
        assert shared.request("/api/emulator/panels/chest.png", token=token)[0] == status
    assert shared.request("/api/emulator/panels/tail.png")[0] == 404
