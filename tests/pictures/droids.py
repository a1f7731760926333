"""Plays droids, and saves what the chips and the pages show: python -m tests.pictures.droids"""

import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from bodyparts.games.droids import GAME
from bodyparts.games.droids.setup import House
from tests.browser import Browsers, launched
from tests.pictures.sheet import IMAGES, save_sheet
from tests.robot import Play
from tests.web.serving import Serving


def screens(robot):
    frames = []

    def shot(caption, where):
        robot.wait(1)
        frames.append((caption, robot.image(where)))

    shot("A droid", 1)
    robot.tap(1)
    shot("A tap offers its saves", 1)
    robot.pick("BODY")
    shot("The d20 is awaited", 1)
    robot.dial_in(13)
    robot.wait(3)
    shot("A failed save, on the chest", "chest")
    for caption, n in (("Arm", 1), ("Leg", 2), ("Head", 4), ("Or let it fail", 6)):
        shot(caption, n)
    robot.tap(1)
    robot.dial_in(5)
    shot("A pass wears the part", 1)
    robot.menu("Hit", "Kettle", "d12")
    robot.dial_in(10)
    shot("A hit gets past HP", 3)
    robot.dial_in(19)
    robot.pick("No retry")
    shot("The save after it failed", 3)
    robot.menu("Rest", "Short")
    robot.do("set-condition", player="player-3", slot="arm", condition="d20")
    robot.do("set-condition", player="player-3", slot="torso", condition="d20")
    shot("Worn, with BODY harmed", 3)
    robot.do("save", player="player-3", attribute="body")
    robot.dial_in(17)
    robot.pick("FURNACE")
    shot("A d20 part may blow out", 6)
    robot.pick("Blow out", "Yes")
    robot.dial_in(2)
    shot("Scrap", 3)
    robot.menu("Salvage", "Find")
    robot.hold(3)
    robot.pick("Take a spare")
    robot.tap(1)
    robot.menu("Roll a scene")
    shot("A scene takes three stations", 2)
    for verb in ("new-droid", "roll-scores", "roll-part"):
        robot.do(verb, player="player-2")
    shot("A new droid takes shape", 2)
    save_sheet("droids-stations", frames)


def pages(served, browsers):
    def grab(page):
        page.wait_for_timeout(700)
        return Image.open(BytesIO(page.screenshot())).convert("RGB")

    def save(name, *images):
        sheet = Image.new("RGB", (sum(image.width + 12 for image in images) - 12, images[0].height), "#23262e")
        for n, image in enumerate(images):
            sheet.paste(image, (n * (image.width + 12), 0))
        sheet.thumbnail((1400, 1400))
        sheet.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / f"droids-{name}.png", optimize=True)

    phone = browsers.phone(served.url, served.join_code, "player-1")
    for verb in ("new-droid", "roll-scores", "roll-part"):
        served.do(verb, player="player-1")
    building = grab(phone)
    for _ in range(3):
        served.do("undo")
    served.do("set-condition", player="player-2", slot="head", condition="scrap")
    served.do("set-condition", player="player-3", slot="arm", condition="d20")
    served.do("set-score", player="player-3", score="hp", value=2)
    served.do("roll-scene")
    served.do("salvage")
    playing = grab(phone)
    save("console", grab(browsers.console(served.url, served.gm_token)))
    served.do("save", player="player-1", attribute="body")
    served.do("roll", faces=[13])
    save("phone", building, playing, grab(phone))
    save("tv", grab(browsers.tv(served.url)))


if __name__ == "__main__":
    setup = replace(GAME.ready_made(), house=House(blow_out=True))
    with tempfile.TemporaryDirectory() as folder:
        with closing(Play(Path(folder, "robot"), "droids", setup)) as play:
            screens(play)
        with closing(Serving(Path(folder, "pages"), "droids")) as serving, launched() as browser:
            pages(serving, Browsers(browser))
