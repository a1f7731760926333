"""A real Mosquitto on loopback, with the shipped configuration, and a client that listens to any broker."""

import signal
import socket
import subprocess
import threading
import time
from importlib.resources import files
from urllib.parse import quote, urlsplit

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.programs import need

SHIPPED = files("bodyparts.mqtt") / "mosquitto"
PASSWORDS = {"robot": "gears/and#cogs@9", "display": "only-looking"}
PATIENCE = 20


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(done, pause=time.sleep):
    """Wait for something that another thread or process does, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := done()):
        assert time.monotonic() < deadline, "It never happened"
        pause(0.005)
    return result


class Mosquitto:
    """Only the shipped file's paths and listener are changed. Use it in a `with`, or call `start` and `stop`."""

    def __init__(self, folder, tls=False, persistence=False):
        self._program = need("mosquitto")
        self.folder = folder
        self.port = free_port()
        self.scheme = "mqtts" if tls else "mqtt"
        self.process = None
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "bodyparts.acl").write_bytes((SHIPPED / "bodyparts.acl").read_bytes())
        passwords = folder / "bodyparts.passwords"
        passwords.write_text("".join(f"{user}:{password}\n" for user, password in PASSWORDS.items()))
        subprocess.run([need("mosquitto_passwd"), "-U", passwords], check=True, capture_output=True)
        shipped = (SHIPPED / "bodyparts.conf").read_text()
        assert "\nlistener 1883\n" in shipped
        listener = f"\nlistener {self.port} 127.0.0.1\n{self._certify() if tls else ''}"
        conf = shipped.replace("/etc/mosquitto", str(folder)).replace("\nlistener 1883\n", listener)
        if persistence:
            # As in Debian's own configuration.
            conf = conf.replace("persistence false", f"persistence true\npersistence_location {folder}/")
        # Started by root, it would become a user who cannot read the folder. For anyone else this does nothing.
        (folder / "mosquitto.conf").write_text(f"user root\n{conf}")

    def _certify(self):
        self.ca_file, key = self.folder / "broker.crt", self.folder / "broker.key"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=broker"
        names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.ca_file]
        subprocess.run([need("openssl"), *request.split(), *names], check=True, capture_output=True)
        return f"certfile {self.ca_file}\nkeyfile {key}\n"

    def url(self, user=None, password=None):
        """With that account's right password, unless another is given. "" leaves it out."""
        password = PASSWORDS.get(user) if password is None else password
        account = f"{user}{':' + quote(password, safe='') if password else ''}@" if user else ""
        return f"{self.scheme}://{account}127.0.0.1:{self.port}"

    def start(self):
        with (self.folder / "mosquitto.log").open("ab") as log:
            self.process = subprocess.Popen([self._program, "-c", self.folder / "mosquitto.conf"], stderr=log)
        until(self._listening)

    def _listening(self):
        assert self.process.poll() is None, (self.folder / "mosquitto.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def save(self):
        """Write the retained messages to disk, as it does by itself every half hour."""
        self.process.send_signal(signal.SIGUSR1)
        until((self.folder / "mosquitto.db").exists)

    def stop(self):
        """As a power cut would."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Subscriber:
    """Stock paho, subscribed by the time that it is made. `messages` holds all that it has been sent."""

    def __init__(self, url, topic="bodyparts/#", ca_file=None):
        parts, subscribed = urlsplit(url), threading.Event()
        self.messages = []
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        if parts.username:
            client.username_pw_set(parts.username, PASSWORDS[parts.username])
        if ca_file:
            client.tls_set(str(ca_file))
        client.reconnect_delay_set(0.05, 0.05)
        client.on_connect = lambda *_: client.subscribe(topic, 1)
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _client, _data, message: self.messages.append(message)
        client.connect(parts.hostname, parts.port)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.loop_start()
        assert subscribed.wait(PATIENCE)

    def payloads(self, ending):
        return [message.payload for message in list(self.messages) if message.topic.endswith(f"/{ending}")]

    def latest(self, ending):
        return next(reversed(self.payloads(ending)), None)

    def publish(self, topic, payload, retain=False):
        self.client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(PATIENCE)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()
