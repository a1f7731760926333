"""One labelled picture for each step of the build guides."""

from collections.abc import Iterator
from pathlib import Path

from schematics import IMAGES
from schematics.enclosure import pictures, plates
from schematics.enclosure.pictures import Point, View, moved, on, turned_over
from schematics.enclosure.scad import BOARDS, Item, Model
from schematics.tools import save_picture

SHELLS = ("hair", "head", "arm", "left-leg", "right-leg", "torso")
STATION = ("pinned-panel-module", "cap", "station-pcb-module", "station-parts-module")
PANEL_BLUE = "#3d6fc4"
LEAD_COLOURS = ("#ffe14d", "#ff4d4d", "#5be36b", "#4da3ff", "#b57bff", "#ff7ad1", "#ffffff", "#ff8a2b")

Views = Iterator[tuple[str, View]]


class Robot:
    def __init__(self, model: Model, board: str = "full", wired: bool = False) -> None:
        self.items = model.layout(board, wired)
        self.facts = model.facts_of(board, wired)

    def all(self, *names: str) -> list[Item]:
        return [item for name in names for item in self.items if item.name == name]

    def pcb(self, name: str) -> list[Item]:
        return self.all(f"{name}-pcb-module", f"{name}-parts-module")

    def last(self, *names: str) -> list[Item]:
        """Of a station's pieces, the chest's."""
        return [self.all(name)[-1] for name in names]

    def station(self, number: int, *names: str) -> list[Item]:
        return [self.all(name)[number - 1] for name in names]

    def part(self, board: Item, label: str, z: float) -> Point:
        x, y = dict(dict(self.facts["sockets"])[board.name.removesuffix("-pcb-module")])[label]
        return on(board, x, y, z)


def _alone(items: list[Item], x: float = 0, y: float = 0, z: float = 0, over: bool = False) -> list[Item]:
    return [item._replace(position=[x, y, z], rotation=[0, 180 * over, 0]) for item in items]


def _bench(robot: Robot) -> Views:
    coupon = Item("coupon", [0, 0, 0], [0, 180, 0], "#ff8a2b")
    labels = [
        ("The panel drops into the fence,\nand its picture fills the window", on(coupon, 18.5, 0, -2)),
        ("The station board's three holes\nline up with these", on(coupon, -12.3, 19.2, -2)),
        ("This ring slides through\nthe big hole", on(coupon, 43.5, -22, -2)),
        ("The dial's bush", on(coupon, 24.3, -44, -2)),
        ("An M3 screw bites here", on(coupon, -20, -44, -2)),
        ("An M2 screw bites here", on(coupon, -12, -24.5, -2)),
        ("The big hole, for a cap\nor an arcade button", on(coupon, -7, -55, -2)),
    ]
    yield "test-piece", View(25, 0, [coupon], labels)

    dial, beams, light = (
        _alone(robot.pcb("dial"), 42, 110),
        _alone(robot.pcb("beams"), -12, 60),
        _alone(robot.pcb("light"), 0, -20),
    )
    shaft = _alone(robot.all("shaft-module"), 42, 110, 8.5)
    labels = [
        ("Dial: the encoder on the front", on(dial[0], 5, -4, 6.5)),
        ("Its socket on the back", on(dial[0], 3, -14, -10)),
        ("Beams: an emitter's red\nand black wires", on(beams[0], -18.5, 5.5, 6)),
        ("A receiver's red, black\nand white wires", on(beams[0], -18.5, -4, 6)),
        ("Its socket", on(beams[0], 0, 0, 16)),
        ("Light: the socket on the front", robot.part(light[0], "TRAY LIGHT", 16)),
        ("Four LEDs on the back,\nlong leg to +", on(light[0], 20, -22, -9)),
    ]
    yield "small-boards", View(62, 0, [*dial, *shaft, *beams, *light], labels)

    board, panel = _alone(robot.last(*STATION[2:])), _alone(robot.last(STATION[0]), z=52)
    labels = [
        ("The panel goes in last,\nglass upwards", on(panel[0], -8, -8, -2)),
        ("Its socket. Pin 1 is on the left", on(board[0], -3.8, 13.25, 8.5)),
        ("Two jumpers: across if pin 1\nis GND, along if it is VCC", robot.part(board[0], "JUMPERS", 9)),
        ("The foam pad goes on top", on(board[0], 6, -6, 6.1)),
        ("The lead plugs in here", on(board[0], 10.2, -12, 3)),
        ("The switch, between two LEDs", robot.part(board[0], "BUTTON", 4.3)),
    ]
    yield "station", View(58, 20, [*board, panel[0]._replace(colour=PANEL_BLUE)], labels)


def _body(robot: Robot) -> Views:
    hair, head, left_arm, right_arm, left_leg, right_leg, torso = shells = turned_over(robot.all(*SHELLS))
    boots = turned_over(robot.all("boot"))
    labels = [
        *(
            (words, on(piece, 12, 2, 25))
            for words, piece in (("Hair", hair), ("Left arm", left_arm), ("Left leg", left_leg))
        ),
        *(
            (words, on(piece, -12, 2, 25))
            for words, piece in (("Head", head), ("Right arm", right_arm), ("Right leg", right_leg))
        ),
        ("A boot takes two\nscrews from inside", on(boots[0], 12, -2, 25)),
        ("Hatch", on(torso, -68, -28, 10)),
    ]
    yield "shells", View(18, 0, [*shells, *boots], labels)

    panel, cap, *board = turned_over(robot.station(5, *STATION))
    (cap,), (panel, *board) = (
        moved([cap._replace(colour="#ffe14d")], z=62),
        moved([panel._replace(colour=PANEL_BLUE), *board], z=120),
    )
    labels = [
        ("1. The cap drops\ninto its hole", on(cap, 0, 0, -11)),
        ("2. The panel goes\ninto its fence", on(panel, -16.5, 8, -4.8)),
        ("3. Three M2 screws\ninto the posts", on(board[0], 10.5, -24.5, -1.6)),
        ("4. The lead leaves\nby the arch", on(left_leg, 0, 1, 10)),
    ]
    yield "limb", View(36, 77, [left_leg, cap, panel, *board], labels)

    dial, (knob,) = moved([*robot.pcb("dial"), *robot.all("shaft-module")], z=-75), moved(robot.all("knob"), z=75)
    labels = [
        ("1. The dial goes in from inside,\nits socket towards the legs", robot.part(dial[0], "DIAL", -10)),
        ("2. Washer and nut", on(torso, 0, -33, 56)),
        ("3. The knob pushes on", on(knob, 6, 0, 16)),
    ]
    yield "dial", View(72, 25, [torso, *dial, knob], labels)


def _base(robot: Robot, pico: Robot) -> Views:
    base, pi, ribbon = robot.all("torso-base-full", "full-module", "ribbon-module")
    main = robot.pcb("main")
    labels = [
        ("Main board: four M2 screws", on(main[0], -44, -32.5)),
        ("The ribbon, with its red stripe on\nthe card's side at both ends", on(ribbon, -13, 45, 26)),
        ("Pi: four M2 screws", on(pi, 19, -26, 7.6)),
        ("USB and network", on(pi, 40, 0, 23.6)),
        ("Opening for the card", on(pi, -57, 0, 1)),
        ("Opening for the power plug", on(pi, -28, -44, 1)),
    ]
    yield "base", View(35, -12, [base, pi, ribbon, *main], labels)
    base, board = pico.all("torso-base-pico", "plugged-pico-module")
    labels = [
        ("The Pico, with its USB socket\nover the words USB end", on(board, 14, 9, 12)),
        ("The USB cable leaves\nby the hatch", on(board, -34, 9, 17)),
        ("The ribbon's header stays empty", pico.part(main[0], "PI", 17)),
    ]
    yield "base-pico", View(35, -12, [base, board, *main], labels)


def _tower(robot: Robot) -> Views:
    tower, cover, arm, tray, lamp, diffuser, camera = robot.all(
        "tower", "tower-cover", "camera-arm", "tray", "lamp", "diffuser", "camera-module"
    )
    (off,) = moved([cover], x=-25, y=75)
    labels = [
        ("1. The arm: two M3 x 16 bolts,\nheads inside", on(arm, -64, 0, 140)),
        ("2. The cover: three screws", on(off, -132.5, -28, 121)),
        ("3. The tray: two screws\non each side", on(tray, -87, -31, 5)),
        ("4. Felt", on(tray, 10, 0, 2)),
    ]
    yield (
        "tower",
        View(65, -70, [tower, tower._replace(name="section-module", colour="#ffe14d"), off, arm, tray], labels),
    )

    board, sensors, pods = robot.pcb("beams"), robot.all("beam-module"), robot.all("beam-pod")
    near = moved(pods[:1], x=-45)[0]
    sensors = [sensor._replace(colour="#8f9aa6") for sensor in sensors]
    labels = [
        (
            "An emitter above and a receiver\nbelow, lenses in the holes.\nOn the other side, swap them",
            on(sensors[0], 0, 0, 8),
        ),
        ("A pod covers each pair", on(near, 0, 0, 9.4)),
        ("The beam board: two M2 screws", on(board[0], 0, 13.5)),
    ]
    yield "beams", View(70, 222, [tower, cover, *board, *sensors, pods[1], near], labels)

    light, (camera,), (diffuser,) = moved(robot.pcb("light"), z=26), moved([camera], z=50), moved([diffuser], z=-26)
    labels = [
        ("1. The lamp: two screws\nup into the arm", on(lamp, -27, -7, 210)),
        ("2. The light board, LEDs down:\ntwo M2 screws", on(light[0], 0, -21)),
        ("3. The camera, lens down:\nfour M2 screws", on(camera, 6, 6, 213.5)),
        ("4. The diffuser is glued on", on(diffuser, 26, -26, 198)),
    ]
    yield "lamp", View(68, -60, [arm, lamp, *light, camera, diffuser], labels)


def _finish(robot: Robot) -> Views:
    ways = {label: way for label, way in robot.facts["leads"] if label not in ("PI", "CAMERA")}
    leads = [(LEAD_COLOURS[index % len(LEAD_COLOURS)], way) for index, way in enumerate(ways.values())]
    bases = [item for item in robot.items if "-base" in item.name]
    inside = [*robot.pcb("station"), *robot.pcb("dial"), *robot.pcb("main"), *robot.pcb("beams"), *robot.pcb("light")]
    seen = [*(base._replace(colour="#8f9aa6") for base in bases), *inside, *robot.all("tower", "camera-arm", "lamp")]
    labels: list[tuple[str, Point]] = [(label, way[-1]) for label, way in ways.items()]
    yield "leads", View(0, 0, seen, labels, leads)

    bases = moved(turned_over(bases), z=50)
    labels = [
        ("Tie a limb's lead\nthrough these slots", on(bases[2], 5, 14)),
        ("M3 screws\ninto the posts", on(bases[1], -48, 108)),
        ("Card", on(bases[-1], -34, -25)),
        ("Power plug", on(bases[-1], 12, -67)),
        ("Four rubber feet\non each base", on(bases[5], 10, 70)),
    ]
    yield "closing", View(40, 0, [*turned_over(robot.all(*SHELLS, "boot")), *bases], labels)

    trims = [item for item in robot.items if item.name.endswith("-trim") and "tower" not in item.name]
    whites, pupils = robot.all("whites", "pupils")
    labels = [
        ("1. A trim for\neach shell", on(trims[-1], 46, 70, 1.6)),
        ("2. Whites and teeth", on(whites, 45, 102, 1.6)),
        ("3. Pupils", on(pupils, -33, 89, 1.6)),
    ]
    yield "trims", View(15, 0, [*robot.all(*SHELLS, "boot", "knob", *STATION[:2]), *trims, whites, pupils], labels)

    torso, pi = robot.all("torso", "full-module")
    labels = [
        ("USB and network", on(pi, 45, -18, 14)),
        ("The GM's dial", on(robot.all("knob")[0], 0, 0, 16)),
        ("The chest lights\nwhen it is ready", on(torso, 10, 58, 54)),
        ("Power and the tower's leads\nleave by the hatch", on(torso, -68, -28, 56)),
    ]
    yield "switch-on", View(52, 40, robot.items, labels, lit=True)
    yield "robot", View(38, 12, robot.items, lit=True)


def _wired(robot: Robot) -> Views:
    inside = turned_over(robot.all("panel-module", "button-module", "dial-module", "piezo-module"))
    labels = [
        ("A panel in its fence,\npins to the gap", on(inside[2], 0, 0, -10)),
        ("A button, with its nut", on(inside[9], 0, 0, -30)),
        ("The dial", on(inside[-2], -10, 0, -14)),
        ("The piezo,\nbehind the teeth", on(inside[-1], -4, 0, -10)),
    ]
    yield "wired-modules", View(10, 0, [*turned_over(robot.all(*SHELLS, "boot")), *inside], labels)
    base, hub, pi = robot.all("torso-base-zero", "hub-module", "zero-module")
    labels = [
        ("The hub: four M2 screws", on(hub, -40, 0, 26)),
        ("One jumper wire\nfor each header pin", on(pi, 5, 24.5, 24.6)),
        ("Opening for the power plug", on(pi, 10, -18, 1)),
        ("Opening for the card", on(pi, -57, 13, 1)),
    ]
    yield "wired-base", View(35, -12, [base, hub, pi], labels)


def make(model: Model) -> list[Path]:
    robot = Robot(model)
    views = (
        *_bench(robot),
        *_body(robot),
        *_base(robot, Robot(model, "pico")),
        *_tower(robot),
        *_finish(robot),
        *_wired(Robot(model, "zero", wired=True)),
    )
    images = {name: pictures.draw(model, view) for name, view in views}
    colours = {item.name: item.colour for board in BOARDS for item in model.layout(board)}
    images["plates"] = plates.picture(plates.committed(), colours | {"coupon": "#ff8a2b"})
    paths = {IMAGES / f"{name}.png": image for name, image in images.items()}
    for path, image in paths.items():
        save_picture(image, path)
    return list(paths)
