"""The names of the topics, shared by the robot and its displays."""

from bodyparts.gamekit import Refusal
from bodyparts.gamekit.commands import stored_slug

ROOT = "bodyparts"
ONLINE = b"online"
OFFLINE = b"offline"
STATIONS = range(1, 7)
# After so many, a robot is taken for dead.
MISSED_HEARTBEATS = 3


def table_name(typed: str) -> str:
    """One level of a topic, whatever was typed: no slash, wildcard or space is left."""
    if not any(letter.isalnum() for letter in typed):
        raise Refusal("The MQTT table's name needs a letter or a digit, as in 'robot' or 'table-2'.")
    return stored_slug(typed)
