"""Droids on mock pins alone: no phone, no console."""

from msgspec.structs import replace

from bodyparts.games.droids import GAME
from bodyparts.games.droids.setup import House
from bodyparts.prop.settings import PropSettings


def droid(robot, n):
    return robot.state["droids"][f"player-{n}"]


def part(robot, n, slot):
    return droid(robot, n)["parts"][slot]


def test_an_evening(build_robot):
    play_an_evening(build_robot("droids"))


def play_an_evening(robot):
    robot.menu("Roll a scene")
    assert robot.shows(1, "PLACE") and robot.shows(3, "PRIZE") and robot.shows(4, "Bobbin")

    # The author's example.
    robot.tap(1)
    assert robot.shows(1, "45%")
    robot.pick("BODY")
    robot.dial_in(13)
    assert robot.keys() == {
        1: "Retry with MAGNET",
        2: "Retry with TANK TREADS",
        4: "Retry with TRANSPARENT CRANIUM",
        6: "No retry",
    }
    assert robot.shows(3, "EMPTY")
    assert robot.shows(1, "d8→d10") and robot.shows_number(2, "90%", 20)
    robot.tap(1)
    robot.dial_in(5)
    assert robot.shows(1, "PASS") and part(robot, 1, "arm")["text"] == "MAGNET (Arm, B1) [D10]"

    # Flicker runs its mindchip into the ground, with the stations for faces.
    for die, answer in ((20, ()), (None, ("Yes",))):
        robot.tap("flicker")
        robot.pick("MIND")
        robot.tap(2)
        robot.pick("17 to 20", "19")
        robot.pick("MINDCHIP", *answer)
        robot.dial_in(3)
        assert part(robot, 2, "head")["die"] == die
    assert droid(robot, 2)["scores"]["mind"]["now"] == 9

    # A hit through the tower, and a failed save against being disabled.
    robot.menu("Hit", "Bobbin", "d6")
    robot.drop_die(6)
    robot.dial_in(18)
    robot.pick("No retry")
    assert robot.shows(4, "DISABLED")
    robot.menu("Rest", "Short rest")
    assert droid(robot, 4)["status"] == "working"

    # Salvage, a swap, a trade and a repair.
    robot.menu("Salvage", "Find a part")
    (found,) = robot.state["heap"].values()
    robot.hold("kettle")
    robot.pick("Take a spare", found["name"])
    robot.hold("kettle")
    robot.pick("Give", found["name"], "Flicker")
    robot.hold("flicker")
    robot.pick("Fit", found["name"])
    assert part(robot, 2, found["slot"]) == found
    robot.menu("Repair", "Tinpot", "MAGNET")
    assert part(robot, 1, "arm")["die"] == 8

    # Bobbin is destroyed, and its player builds another.
    robot.menu("Hit", "Bobbin", "d12")
    robot.dial_in(12)
    assert robot.shows(4, "DESTROYED")
    robot.tap(4)
    assert "piano-fingers" in robot.state["heap"]
    robot.tap(4)
    robot.pick("my own dice", "8 to 9", "8", "4 to 5", "5", "12", "3")
    robot.tap(4)
    robot.pick("Choose a slot", "Head")
    robot.hold(4)
    new = droid(robot, 4)
    assert new["status"] == "working" and new["parts"]["head"]
    assert [score["full"] - score["mods"] for score in new["scores"].values()] == [8, 5, 12, 3]

    # Software rolls a save, the GM takes it back, and the game survives the night.
    before = robot.state
    robot.tap(4)
    robot.pick("SPARK")
    robot.hold(4)
    assert "against SPARK" in robot.view()["story"][-1]["label"]
    robot.menu("Undo")
    robot.menu("Undo")
    robot.restart()
    assert robot.state == before
    robot.menu("Rest", "week")
    assert robot.state["week"] == 2


def test_a_blow_out_fits_the_stations_with_five_d20_parts(build_robot):
    setup = GAME.ready_made(1)
    parts = tuple(f"OLD {slot} ({slot}) [D20]" for slot in ("arm", "leg", "torso", "head", "other"))
    setup = replace(setup, players=(replace(setup.players[0], parts=parts),), house=House(blow_out=True))
    robot = build_robot("droids", setup)
    robot.tap(1)
    robot.pick("BODY")
    robot.dial_in(20)
    assert len(robot.keys()) == 6
    robot.pick("OLD LEG")
    robot.tap("chest")
    robot.pick("OLD HEAD", "Blow out", "Yes")
    robot.dial_in(2)
    assert part(robot, 1, "head")["die"] is None and droid(robot, 1)["scores"]["spark"]["now"] == 4


def test_building_a_new_droid_names_the_old_one_and_asks_on_its_own_station(build_robot):
    robot = build_robot("droids")
    robot.hold(3)
    [key] = (n for n, label in robot.keys().items() if label == "Build a new droid")
    robot.tap(key)
    assert robot.reads(key) == "Kettle and all its parts will be lost. Build a new droid? TAP no HOLD yes"
    robot.pick("No")
    assert droid(robot, 3)["name"] == "Kettle"
    robot.pick("Build a new droid", "Yes")
    assert droid(robot, 3)["status"] == "building"


def test_a_retry_on_a_robot_with_three_stations(build_robot):
    fitted = ("station-1", "station-2", "station-3", "chest", "dial")
    robot = build_robot("droids", GAME.ready_made(3), settings=PropSettings(fitted=fitted))
    robot.tap(1)
    robot.pick("More", "SPARK")
    robot.dial_in(20)
    robot.pick("More", "CRANIUM")
    robot.dial_in(2)
    assert part(robot, 1, "head")["die"] == 8
