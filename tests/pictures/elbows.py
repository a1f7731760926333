"""Plays Lime Green Elbows on mock pins and in Chromium, and saves the pictures: python -m tests.pictures.elbows"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.browser import Browsers, launched
from tests.pictures.sheet import IMAGES, save_sheet
from tests.robot import Play
from tests.web.serving import Serving


def stations(robot):
    frames = []

    def shot(caption, where):
        frames.append((caption, robot.image(where)))

    shot("Your turn: tap to shoot", "ripple")
    robot.tap("ripple")
    shot("The targets, with odds", 1)
    robot.pick("Raider")
    robot.dial_in(9, 12)
    shot("Two dice: this arm...", 2)
    shot("...or the mask", 3)
    robot.pick("right shoulder")
    robot.wait(0.15)
    shot("The piece flies off", 5)
    robot.wait(1)
    shot("What it lost", 5)
    robot.tap("flint")
    robot.pick("Brute")
    robot.dial_in(20)
    robot.wait(0.2)
    shot("A rocket's 20", 6)
    robot.dial_in(7)
    shot("Snapped joints, and a fallen head", 6)
    robot.tap("chest")
    robot.wait(3)
    shot("The GM taps a Toa to aim at it", "gale")
    shot("Whose turn it is", "chest")
    robot.tap("chest")
    shot("Or the robot runs them all", 1)
    robot.pick("Next")
    robot.menu("End the fight", "Yes")
    robot.menu("Fighters", "Evolve", "Ember", "Yes")
    robot.tap(1)
    robot.pick("Sturdy")
    shot("Building a Toa", 1)
    save_sheet("elbows-stations", frames)


def _saved(name, *shots):
    """Screenshots side by side."""
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    sheet = Image.new("RGB", (sum(each.width + 16 for each in images) - 16, images[0].height), "#5a5f6b")
    for n, image in enumerate(images):
        sheet.paste(image, (n * (image.width + 16), 0))
    sheet.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / f"elbows-{name}.png", optimize=True
    )


def pages(served, browsers):
    phone = browsers.phone(served.url, served.join_code, "player-1")
    shots = []

    def shot(words):
        phone.get_by_text(words).first.wait_for()
        shots.append(phone.screenshot())

    served.do("new-toa", player="player-1")
    served.do("choose", player="player-1", question="frame", answer="normal")
    shot("Steps 4/2")
    served.do("undo")
    served.do("undo")
    served.do("set-piece", fighter="player-1", piece="left-knee", to="off")
    served.do("set-piece", fighter="player-3", piece="mask", to="off")
    served.do("set-piece", fighter="player-4", piece="right-elbow", to="broken")
    served.do("set-head", fighter="enemy-2", facing="left")
    served.do("add-enemy", kind="skitter")
    shot("Shoot Skitter")
    served.do("attack", fighter="player-1", target="enemy-1")
    served.do("roll", faces=[9])
    shot("Drops Cleaver")
    _saved("phones", *shots)
    served.do("pick", side="right")
    console = browsers.console(served.url, served.gm_token, {"viewport": {"width": 1366, "height": 840}})
    console.get_by_text("Right shoulder off").wait_for()
    _saved("console", console.screenshot())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with closing(Play(Path(folder, "robot"), "elbows")) as play:
            stations(play)
        with (
            closing(Serving(Path(folder, "pages"), "elbows")) as serving,
            launched() as chromium,
            closing(Browsers(chromium)) as opened,
        ):
            pages(serving, opened)
