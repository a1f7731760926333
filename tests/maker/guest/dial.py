"""Works the emulated dial in a guest: pushes each row that is named, and waits for the last words on the chest."""

import io
import sys
import time

from PIL import Image

from bodyparts.gamekit import lettering
from tests.maker.guest.inside import robot, until
from tests.robot import contains

client = robot()


def shows(words):

    chest = Image.open(io.BytesIO(client.ok("/api/emulator/panels/chest.png")))
    return any(contains(chest, lettering.stamp(words, size)) for size in ("bold", "large"))


def turn_to(row):
    for _ in range(40):
        client.input("dial", turn=1)
        if shows(row):
            return
    raise AssertionError(f"The menu has no {row}")


if __name__ == "__main__":
    *rows, outcome = sys.argv[1:]
    for row in rows:
        turn_to(row)
        # A row that has only just appeared takes no push.
        time.sleep(1.1)
        client.tap("dial")
    until(lambda: shows(outcome), outcome, 60)
