"""A whole robot on mock pins and a fake clock. Tests touch only its pins, and read only its chips and views."""

import asyncio

from msgspec.structs import replace
from PIL import ImageChops

from bodyparts.cli.games import DEFAULT
from bodyparts.emulator.rig import Rig
from bodyparts.emulator.stand_in import StandInReader
from bodyparts.gamekit import lettering, slug
from bodyparts.gamekit.canvas import written
from bodyparts.prop import pins
from bodyparts.prop.board import light_panels
from bodyparts.prop.dial import DOUBLE_PUSH
from bodyparts.prop.robot import Robot
from bodyparts.prop.settings import PropSettings
from tests.hosting import Hosting


def contains(image, stamp):
    """Whether the stamp's ink stands anywhere in the image, lit on dark or dark on lit, with nothing else among it."""
    box = stamp.getbbox()
    if box is None:
        return False
    stamp = stamp.crop(box)

    def rows(picture):
        data = picture.convert("L").tobytes()
        return [data[y * picture.width : (y + 1) * picture.width] for y in range(picture.height)]

    wanted = rows(stamp)
    for lines in (rows(image), rows(ImageChops.invert(image.convert("L")))):
        for y in range(len(lines) - len(wanted) + 1):
            x = lines[y].find(wanted[0])
            while x >= 0:
                if all(lines[y + n][x : x + stamp.width] == row for n, row in enumerate(wanted)):
                    return True
                x = lines[y].find(wanted[0], x + 1)
    return False


class Play(Hosting):
    """A place is a station's number, "chest", "dial", or the title on a station, such as "left-arm"."""

    def __init__(self, folder, game=DEFAULT, setup=None, seed=1, *, settings=None, reader=True):
        self.settings = settings or PropSettings()
        self.reader = StandInReader() if reader is True else reader or None
        super().__init__(folder, game, setup, seed)

    def build(self):
        """The hardware: anything with the methods of `Rig`."""
        return Rig(self.settings)

    async def start(self, game=None, setup=None):
        await super().start(game, setup)
        self.rig = self.build()
        self.panels = light_panels(self.rig.board, self.settings)
        self.robot = Robot(self.host, self.settings, self.rig.board, self.panels, self.reader)
        await self.settle()

    async def stop(self):
        await self.robot.close()
        await asyncio.to_thread(self.panels.close)
        self.rig.board.close()
        await super().stop()

    async def settle(self):
        await super().settle()
        await self.robot.settled()
        await super().settle()
        await asyncio.sleep(0)

    def place(self, where):
        if where in (*pins.PLACES, pins.DIAL):
            return where
        if isinstance(where, int):
            return f"station-{where}"
        return next(f"station-{each.n}" for each in self.host.table.scene.stations if slug(each.title) == slug(where))

    def edge(self, where, down):
        self.rig.ground(pins.button(self.place(where)), down)
        self.run(self.settle())

    def press(self, where, seconds=0.05):
        self.edge(where, True)
        self.wait(seconds)

    def release(self, where):
        self.edge(where, False)
        self.wait(0.05)

    def tap(self, where):
        place = self.place(where)
        self.press(place)
        self.release(place)

    def hold(self, where):
        place = self.place(where)
        self.press(place, 1.05)
        self.release(place)

    def chord(self, where):
        self.press("chest")
        self.hold(where)
        self.release("chest")

    def turn(self, steps):
        self.rig.turn(steps)
        self.run(self.settle())

    def drop_die(self, *faces):
        if isinstance(self.reader, StandInReader):
            self.reader.land(faces)
        self.rig.cross_beam()
        self.run(self.settle())

    def dial_in(self, *faces):
        """Answer the open prompt on the dial."""
        for face in faces:
            self.turn(face)
            self.tap("dial")

    def keys(self):
        """The label of each soft key, by its station's number."""
        keys = {n: self.robot.controls.keys.at(place) for n, place in enumerate(pins.STATIONS, 1)}
        return {n: node.label for n, node in keys.items() if node}

    def pick(self, *labels):
        """Tap the soft keys whose labels hold these words, one after another. "Yes" and "No" answer a question."""
        for label in labels:
            asking = [place for place in pins.PLACES if self.robot.controls.question(place)]
            if asking and label in ("Yes", "No"):
                (self.hold if label == "Yes" else self.tap)(asking[0])
            else:
                self.tap(_best(self.keys(), label))

    def menu(self, *labels):
        """Open the GM's menu, and turn to and push each row in turn."""
        self.hold("dial")
        for label in labels:
            self.turn_to(label)
            self.tap("dial")

    def turn_to(self, label):
        """Bring the row whose label holds these words under the cursor, or else pause as a hand would."""
        dial = self.robot.controls.dial
        if dial.answer is not None:
            self.turn({"Yes": 1, "No": -1}[label])
        elif clicks := _best(dict(enumerate(self.rows())), label) - dial.menu.row:
            self.turn(clicks + bool(dial.between and clicks > 0))
        elif dial.between:
            self.turn(1)
        else:
            self.wait(DOUBLE_PUSH)

    def rows(self):
        """The labels at the menu's present level."""
        return [node.label for node in self.robot.controls.dial.menu.nodes]

    def frame(self, where):
        return self.robot.outputs.layout.frame(self.place(where), self.clock.time())

    def reads(self, where):
        """All the text that the place is showing, with every page of it, as one line."""
        frame = self.frame(where)
        texts = written(replace(frame, hints=()).render(self.host.table.game))
        words = [*(text.words for text in texts), *(" ".join(hint) for hint in frame.hints)]
        return " ".join(" ".join(words).split())

    def image(self, where):
        """What the chip's memory holds."""
        return self.rig.chips[self.place(where)].image()

    def shows(self, where, words):
        """Whether the words are on the glass, or on another page of a text or a bottom line that is."""
        image, frame = self.image(where), self.frame(where)

        def is_lit(line):
            return any(contains(image, lettering.stamp(line, size)) for size in lettering.FACES)

        if is_lit(words):
            return True
        if any(words in hint for _, hint in frame.hints):
            return any(is_lit(hint) for _, hint in frame.hints)
        texts = [text for text in written(frame.render(self.host.table.game)) if not text.users]
        spelt = [text.words.split() for text in texts if words in " ".join(text.words.split())]
        return any(is_lit(word) for text in spelt for word in text if len(word) > 2)

    def shows_number(self, where, number, height=None):
        """In big figures of that height, or of any."""
        heights = [height] if height else range(48, 19, -1)
        return any(contains(self.image(where), lettering.numeral(str(number), each)) for each in heights)


def _best(labels, words):
    found = [key for key, label in labels.items() if str(words).casefold() in label.casefold()]
    assert found, f"{words!r} is not among {list(labels.values())}"
    return min(found, key=lambda key: labels[key].casefold() != str(words).casefold())
