"""The Pico W's `network`. The bench's file `air` holds the name and password of the one network in reach."""

import os

import machine

STA_IF = 0
# The driver's link states.
STAT_IDLE, STAT_GOT_IP, STAT_NO_AP_FOUND, STAT_WRONG_PASSWORD = 0, 3, -2, -3

if "air" not in os.listdir(".."):  # noqa: PTH208
    raise ImportError("no module named 'network'")


def country(code):
    assert len(code) == 2


class WLAN:
    PM_NONE = 0x10

    def __init__(self, interface):
        assert interface == STA_IF
        self._active, self._joined, self._status = False, None, STAT_IDLE

    def active(self, on):
        self._active = on

    def config(self, *, pm):
        assert self._active

    def connect(self, name, key=None):
        assert self._active
        self._joined, air = [name, key or ""], _air()
        self._status = (
            STAT_GOT_IP if air == self._joined else STAT_WRONG_PASSWORD if air[0] == name else STAT_NO_AP_FOUND
        )

    def disconnect(self):
        self._status = STAT_IDLE

    def status(self):
        machine.attend()
        if self._status == STAT_GOT_IP and _air() != self._joined:
            self._status = STAT_IDLE
        return self._status

    def isconnected(self):
        return self.status() == STAT_GOT_IP


def _air():
    with open("../air") as file:  # noqa: PTH123
        return file.read().split("\n")
