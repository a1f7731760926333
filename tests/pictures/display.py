"""Draws the manual's pictures of `bodyparts display`: python -m tests.pictures.display"""

import asyncio
import io
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bodyparts.gamekit.lettering import FONTS
from bodyparts.mqtt import frames, pico, words
from bodyparts.mqtt.address import parse_address
from bodyparts.mqtt.follower import Follower
from bodyparts.mqtt.service import MqttService
from bodyparts.mqtt.settings import MqttSettings
from bodyparts.mqtt.terminal import _DOTS, Terminal
from tests.hosting import GAMES, Hosting
from tests.mosquitto import until
from tests.pictures.sheet import IMAGES, save_sheet

COLUMNS, LINES = 198, 39


def photograph(written):
    """What a terminal with cells of 8 x 16 pixels would show."""
    picture = Image.new("RGB", (COLUMNS * 8 + 24, LINES * 16 + 16), "#23262e")
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(FONTS / "terminus-bold.otb", 16)
    for row, line in enumerate(re.sub(r"\x1b\[[\d;?]*\w", "", written).split("\n")):
        for column, letter in enumerate(line):
            x, y = 16 + column * 8, 12 + row * 16
            if not "⠀" <= letter <= "⣿":
                pen.text((x, y), letter, font=font, fill="#e8ebf2")
                continue
            pen.rectangle((x, y, x + 7, y + 15), fill="black")
            for dot, (dx, dy) in enumerate(_DOTS):
                if ord(letter) >> dot & 1:
                    pen.rectangle((x + dx * 4, y + dy * 4, x + dx * 4 + 2, y + dy * 4 + 2), fill="#7fe9ff")
    picture.quantize(8).save(IMAGES / "display-terminal.png", optimize=True)


def main(table):
    service = MqttService(table.host, MqttSettings(port=0))

    async def start():
        await service.start()
        return Follower(parse_address(service.url), "robot", lambda: None)

    def wait(done):
        until(done, lambda seconds: table.run(asyncio.sleep(seconds)))

    follower = table.run(start())
    for part, target in (("hair", 5), ("eyes", 4), ("right-leg", 7)):
        table.do("set-target", part=part, target=target)
    table.do("use", part="eyes")
    revision = table.do("roll", faces=[2])
    wait(lambda: follower.online and follower.shown and follower.shown.revision == revision)
    os.environ.update(COLUMNS=str(COLUMNS), LINES=str(LINES))
    out = io.StringIO()
    Terminal(out, GAMES, None).show(follower)
    photograph(out.getvalue())
    (hair,) = words.stations(follower, 1)
    shots = {
        "--station 1": frames.station_frame(follower, hair, GAMES),
        "Without the game installed": frames.station_frame(follower, hair, {}),
        "Without --station": frames.chest_frame(follower),
    }
    table.run(service.close())
    wait(lambda: follower.fault)
    shots["The broker is away"] = frames.trouble_frame(words.trouble(follower, None))
    follower.close()
    save_sheet("display-oled", [(caption, canvas.image) for caption, canvas in shots.items()])
    save_sheet(
        "display-pico", [(name, frames.trouble_frame(each).image) for name, each in list(pico.NOTICES.items())[1:]]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Hosting(Path(folder))) as hosting:
        main(hosting)
