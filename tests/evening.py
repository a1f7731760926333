"""A whole evening of Body Parts on pins alone. Every board, and the bus benchmark, plays this same one."""

STATIONS = {"hair": 1, "eyes": 2, "left-arm": 3, "right-arm": 4, "left-leg": 5, "right-leg": 6}


def expect(robot, **targets):
    """These parts have these targets, in the view and in their chips' memory."""
    for part, target in ((name.replace("_", "-"), target) for name, target in targets.items()):
        assert robot.state["parts"][part]["target"] == target
        assert robot.state["parts"][part]["online"] == (target <= 6)
        assert robot.shows_number(STATIONS[part], target)


def roll(robot, part, face):
    robot.tap(part)
    robot.drop_die(face)
    if robot.keys():
        robot.tap(face)


def play_an_evening(robot):
    roll(robot, "hair", 4)
    assert robot.shows("hair", "WORKS")
    expect(robot, hair=3)

    roll(robot, "eyes", 1)
    assert robot.shows("eyes", "force 3→5")
    robot.hold("eyes")
    expect(robot, eyes=5)

    roll(robot, "eyes", 6)
    expect(robot, eyes=4)

    roll(robot, "left-leg", 2)
    robot.tap("chest")
    assert robot.shows("left-leg", "FAILS")
    expect(robot, left_leg=3)

    roll(robot, "eyes", 3)
    robot.hold("eyes")
    roll(robot, "eyes", 1)
    assert robot.shows("eyes", "5→9 OVERLOAD")
    robot.hold("eyes")
    robot.tap("left-arm")
    assert robot.shows("eyes", "BURNS OUT")
    robot.hold("right-leg")
    assert robot.shows("eyes", "SAVED AT 6")
    robot.hold("eyes")
    expect(robot, eyes=6, left_arm=4, right_leg=5)

    roll(robot, "eyes", 2)
    robot.hold("eyes")
    robot.hold("eyes")
    expect(robot, eyes=10)
    robot.tap("eyes")
    assert robot.view()["prompt"] is None
    assert robot.shows("eyes", "new day")

    robot.chord("eyes")
    assert robot.view()["countdown"]["player"] == "player-2"
    assert robot.state["players"]["player-2"]["scraps"] == 0
    robot.wait(10)
    assert robot.shows_number("chest", 20)
    assert all(robot.shows_number(n, 20, 20) for n in STATIONS.values())
    robot.wait(20)
    assert robot.view()["countdown"] is None

    robot.menu("Strenuous act", "Arms")
    robot.tap("left-arm")
    robot.tap("right-arm")
    assert robot.shows("left-arm", "BOTH IN")
    expect(robot, left_arm=4, right_arm=3)

    robot.menu("Rest", "8")
    expect(robot, eyes=9, left_arm=3, right_leg=4)
    robot.menu("Wake to a new day")
    assert robot.state["day"] == 2
    assert robot.state["players"]["player-2"]["scraps"] == 12
    expect(robot, eyes=6)

    robot.menu("Repair", "Repair every part")
    expect(robot, eyes=3, right_leg=3)
    robot.menu("Undo: Repaired every part")
    expect(robot, eyes=6, right_leg=4)

    before = robot.view()
    robot.restart()
    assert robot.view() == before
    expect(robot, hair=3, eyes=6, left_arm=3, right_arm=3, left_leg=3, right_leg=4)
    roll(robot, "eyes", 6)
    expect(robot, eyes=5)
