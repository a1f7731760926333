"""Draws a first evening's pictures, and the README's animation: `python -m tests.pictures.first_evening`."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bodyparts.gamekit.lettering import FONTS
from bodyparts.prop import pins
from tests.browser import TV, Browsers, launched
from tests.first_evening import gather, practise, press
from tests.pictures.pages import save, shot
from tests.pictures.sheet import IMAGES, save_sheet
from tests.robot import Play
from tests.web.serving import Serving

GROUND, GLASS = "#17130f", "#d6f3ff"
SIZE = (900, 600)
# Each panel's corner, as the robot wears them.
PANELS = {
    "station-1": (205, 76),
    "station-2": (205, 164),
    "chest": (141, 264),
    "station-3": (36, 424),
    "station-4": (374, 424),
    "station-5": (122, 514),
    "station-6": (288, 514),
}
# The caption of each moment that the animation shows, and its seconds.
MOMENTS = {
    "arrived": ("Scan the robot's chest", 2),
    "Ann is in": ("Give a name and a last meal, and pick a part", 1.2),
    "Cy is in": ("Give a name and a last meal, and pick a part", 1.2),
    "Ed is in": ("Or invent one", 2),
    "race": ("Name your race from the meals", 2.2),
    "rules": ("One great rule", 3.5),
    "roll": ("The robot teaches: roll", 2),
    "force": ("Miss, and force it", 2),
    "save": ("Save a friend", 2),
    "note": ("Pass a note", 2),
    "burn": ("Burn your card to speak", 2),
    "playing": ("And play", 3),
}


class Evening(Serving, Play):
    """The robot and its pages, on one host."""

    def glass(self):
        """Once the chest's reaction has passed."""
        self.wait(3)
        return {place: self.image(place) for place in pins.PLACES}


def compose(caption, panels, phone):
    picture = Image.new("RGB", SIZE, GROUND)
    pen = ImageDraw.Draw(picture)
    pen.text((269, 20), caption, "#b9ec4f", ImageFont.truetype(FONTS / "nunito-black-latin.ttf", 23), "ma")
    for box in (
        (187, 62, 351, 242),
        (121, 250, 417, 496),
        (22, 410, 516, 502),
        (108, 490, 264, 592),
        (274, 490, 430, 592),
    ):
        pen.rounded_rectangle(box, 16, "#54473a")
    for place, (x, y) in PANELS.items():
        glass = panels[place].resize((256, 128), Image.Resampling.NEAREST) if place == "chest" else panels[place]
        pen.rounded_rectangle((x - 6, y - 6, x + glass.width + 5, y + glass.height + 5), 6, "black")
        picture.paste(GLASS, (x, y), glass)
    pen.rounded_rectangle((576, 6, 867, 593), 14, "#54473a")
    picture.paste(phone.resize((280, 576), Image.Resampling.LANCZOS), (582, 12))
    return picture


def draw(evening, browsers):
    console = browsers.console(evening.url, evening.gm_token)
    tv = browsers.open(f"{evening.url}/tv#{evening.gm_token}", TV)
    chests = [("A new table", evening.glass()["chest"])]
    evening.tap("chest")
    phones, panels, stages = {}, {}, {}

    def look(moment, phone):
        if moment in MOMENTS:
            panels[moment], phones[moment] = evening.glass(), shot(evening, phone)
        if moment in ("Cy is in", "rules", "save"):
            stages[moment] = shot(evening, tv).resize((960, 540), Image.Resampling.LANCZOS)
        if moment == "Cy is in":
            save("lobby-console", shot(evening, console))

    players = gather(browsers, evening.url, evening.join_code, look)
    practise(players, look)
    press(players[0], "Use Eyes")
    press(players[0], "Rolled 4")
    players[0].locator("#dock").get_by_text("success").wait_for()
    players[0].evaluate("scrollTo(0, 0)")
    look("playing", players[0])

    save("lobby-phones", *(phones[each] for each in ("Cy is in", "race", "rules", "save")))
    save("lobby-tv", stages["Cy is in"], stages["rules"])
    shown = {
        "The lobby": ("Cy is in", "chest"),
        "A free limb": ("Cy is in", "station-5"),
        "A taken one": ("Cy is in", "station-2"),
        "Naming the race": ("race", "station-4"),
        "The great rule": ("rules", "chest"),
        "Another": ("rules", "station-3"),
        "The practice": ("save", "chest"),
    }
    save_sheet("first-evening", chests + [(words, panels[moment][place]) for words, (moment, place) in shown.items()])
    frames = [compose(caption, panels[moment], phones[moment]) for moment, (caption, _) in MOMENTS.items()]
    first, *rest = (frame.quantize(128, Image.Quantize.FASTOCTREE) for frame in frames)
    durations = [round(seconds * 1000) for _, seconds in MOMENTS.values()]
    first.save(IMAGES / "first-evening.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Evening(Path(data))) as evening,
        launched() as chromium,
        closing(Browsers(chromium)) as browsers,
    ):
        draw(evening, browsers)


if __name__ == "__main__":
    main()
