"""Draws the manual's pictures of the camera: `python -m tests.vision.pictures`."""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from bodyparts.vision.photos import jpeg
from tests.browser import Browsers, launched
from tests.daemon import Daemon, until
from training.scenes import scene

FOLDER = Path(__file__).parents[2] / "docs" / "images" / "camera"


def draw(daemon, browsers):
    robot = browsers.open(f"{daemon.url}/emulator#{daemon.gm_token}")
    robot.get_by_alt_text("What the tray's camera sees").wait_for()
    daemon.do("use", part="eyes")
    daemon.input("tower", faces=[2])
    until(lambda: daemon.view()["prompt"] is None, "the reading")
    robot.wait_for_timeout(1500)
    robot.screenshot(path=FOLDER / "emulator.jpg", quality=80)
    robot.close()

    daemon.ok("/api/camera/tray", {"left": 0.1, "top": 0.11, "right": 0.9, "bottom": 0.89})
    daemon.do("ask-roll", sides=8, count=1)
    daemon.input("tower", faces=[3])
    console = browsers.console(daemon.url, daemon.gm_token)
    console.get_by_text("Robot", exact=True).click()
    console.get_by_role("button", name="Show the camera").click()
    console.get_by_text("Reads 3").wait_for()
    console.locator("section", has=console.locator(".camera")).last.screenshot(path=FOLDER / "console.jpg", quality=85)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    rows = [np.hstack([scene(100, 5 * row + column)[0] for column in range(5)]) for row in range(2)]
    (FOLDER / "training.jpg").write_bytes(jpeg(np.vstack(rows)))
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder), "--emulated-camera")) as daemon,
        launched() as browser,
        closing(Browsers(browser)) as browsers,
    ):
        draw(daemon, browsers)
