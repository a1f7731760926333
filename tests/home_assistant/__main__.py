"""Real Home Assistant discovers the robot and follows a game: python -m tests.home_assistant PYTHON

PYTHON is that of an environment with Home Assistant, which needs a newer Python than ours and 650 MB:

    python3.14 -m venv ha
    ha/bin/pip install homeassistant==2026.12.3 paho-mqtt==2.1.0 aiohasupervisor==0.11.0
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.daemon import Daemon
from tests.mosquitto import PASSWORDS, Mosquitto

HERE = Path(__file__).parent
AUTOMATION = HERE.parents[1] / "docs" / "examples" / "overload.yaml"
PATIENCE = 60


class Home:
    def __init__(self, python, folder, broker):
        folder.mkdir()
        (folder / "configuration.yaml").touch()
        command = [python, "-P", HERE / "inside.py", folder, str(broker.port), PASSWORDS["display"], AUTOMATION]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.known = {}

    def look(self):
        print(file=self.process.stdin, flush=True)
        self.known = json.loads(self.process.stdout.readline() or sys.exit("Home Assistant has stopped."))
        return self.known

    def expect(self, what, check):
        deadline = time.monotonic() + PATIENCE
        while not check(self.look()):
            assert time.monotonic() < deadline, f"{what}: {json.dumps(self.known, indent=1)}"
            time.sleep(0.1)
        print("ok ", what)

    def shows(self, entity, **wanted):
        entity = entity.replace(".", ".body_parts_robot_")
        self.expect(f"{entity} {wanted}", lambda known: wanted.items() <= known["states"].get(entity, {}).items())

    def close(self):
        self.process.communicate(timeout=PATIENCE)


def follow_a_game(home, robot, broker):
    home.expect("one device", lambda known: known["devices"] == ["Body Parts robot"])
    home.shows("sensor.station_2", state="3", title="Eyes", detail="X-ray vision")
    home.shows("sensor.game", state="Body Parts")
    home.shows("binary_sensor.heartbeat", state="on")
    robot.do("set-target", part="eyes", target=4)
    home.shows("sensor.station_2", state="4")
    robot.do("use", part="eyes")
    robot.do("roll", faces=[1])
    home.shows("event.event", event_type="other")
    assert home.look()["lights"] == []
    robot.do("force")
    home.shows("event.event", event_type="overload", station=2)
    home.expect("a red room", lambda known: [call["rgb_color"] for call in known["lights"]] == [[255, 0, 0]])

    robot.kill()
    home.shows("sensor.station_2", state="unavailable")
    robot.start()
    home.shows("event.event", event_type="overload")
    robot.do("settle")
    home.shows("sensor.station_2", state="7")
    robot.do("broadcast", player="player-3")
    home.shows("sensor.countdown", state="28", player="player-3", running=True)
    robot.do("hush")
    home.shows("sensor.countdown", state="0")
    assert len(home.look()["lights"]) == 1

    robot.ok("/api/host", {"do": "new-game", "game": "aliens", "players": 2})
    home.expect("a station out of use", lambda known: "unknown" in stations(known))
    robot.ok("/api/host", {"do": "new-game", "game": "droids"})
    home.shows("event.event", event_type="game")

    home.shows("binary_sensor.heartbeat", state="on")
    broker.save()
    broker.stop()
    robot.kill()
    home.shows("sensor.game", state="unavailable")
    broker.start()
    home.shows("binary_sensor.heartbeat", state="off")


def stations(known):
    return [each["state"] for entity, each in known["states"].items() if "station" in entity]


def main(python):
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "settings.toml").write_text("[mqtt]\nhome_assistant = true\n")
        broker = stack.enter_context(Mosquitto(folder / "broker", persistence=True))
        flags = ("--config", folder / "settings.toml", "--broker", broker.url("robot"))
        robot = stack.enter_context(closing(Daemon(folder / "robot", *flags)))
        home = stack.enter_context(closing(Home(python, folder / "home", broker)))
        follow_a_game(home, robot, broker)
        # The power cut is complained of, and nothing else may be.
        complaints = [line for line in home.look()["complaints"] if "MQTT server" not in line]
        assert not complaints, "\n".join(complaints)
        print(f"Home Assistant {home.known['version']} accepted the discovery and followed the game.")


main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
